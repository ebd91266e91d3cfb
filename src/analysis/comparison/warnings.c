// SPDX-License-Identifier: BSD-3-Clause

// Says what, besides the change under test, differs between two runs.

#include "analysis/comparison/private.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_CENSUS_INTERVAL 0.1

static void G_GNUC_PRINTF(2, 3) warn(TsComparison *comparison, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(comparison->warnings, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

// A profiled build always prints a PROF line above its total, and no flags are in the JOB line of
// an unprofiled one.
static gboolean is_unprofiled(const TsRun *run) {
  if (run->profiled)
    return FALSE;
  if (run->rts.cpu[TS_PHASE_TOTAL] >= 0 && !run->rts.from_events)
    return run->rts.cpu[TS_PHASE_PROF] < 0;
  return run->ghc_version || (run->heap && (run->heap->breakdown == TS_BREAKDOWN_CLOSURE_TYPE ||
                                            run->heap->breakdown == TS_BREAKDOWN_INFO_TABLE));
}

// What follows the program's name, up to the runtime's flags. NULL when it is not recorded.
static char *program_arguments(const TsRun *run) {
  const char *flags = run->command ? strstr(run->command, " +RTS") : NULL;
  if (!flags)
    return NULL;
  const char *first = strchr(run->command, ' ');
  return g_strstrip(g_strndup(first, flags - first));
}

// The last -i among the runtime's flags, or its default. NAN when the flags are not recorded.
static double census_interval(const TsRun *run) {
  const char *flags = run->command ? strstr(run->command, " +RTS") : NULL;
  if (!flags)
    return NAN;
  const char *flag = g_strrstr(flags, " -i");
  return flag ? g_ascii_strtod(flag + strlen(" -i"), NULL) : DEFAULT_CENSUS_INTERVAL;
}

static void compare_builds(TsComparison *comparison, const TsRun *before, const TsRun *after) {
  if ((before->profiled && is_unprofiled(after)) || (after->profiled && is_unprofiled(before)))
    warn(comparison, _("One run is of a profiled build and the other is not. Profiling alone makes "
                       "a program slower and its heap larger, so they are not comparable."));
  if (before->ghc_version && after->ghc_version &&
      !g_str_equal(before->ghc_version, after->ghc_version))
    warn(comparison, _("The runs were built with different compilers: GHC %s and GHC %s."),
         before->ghc_version, after->ghc_version);
}

static void compare_settings(TsComparison *comparison, const TsRun *before, const TsRun *after) {
  g_autofree char *was = program_arguments(before);
  g_autofree char *now = program_arguments(after);
  if (was && now && !g_str_equal(was, now))
    warn(comparison,
         _("The runs had different arguments, “%s” and “%s”, so they may not have done the same "
           "work."),
         was, now);
  if (before->capabilities && after->capabilities && before->capabilities != after->capabilities)
    warn(comparison, _("The runs had different numbers of capabilities: -N%u and -N%u."),
         before->capabilities, after->capabilities);
  if (before->nursery_bytes && after->nursery_bytes &&
      before->nursery_bytes != after->nursery_bytes)
    warn(comparison,
         _("The runs had different nurseries (-A), %s and %s, which changes collection time and "
           "total memory."),
         ts_bytes(before->nursery_bytes).text, ts_bytes(after->nursery_bytes).text);
}

static gboolean has_bare_addresses(const TsHeap *heap) {
  if (heap->breakdown != TS_BREAKDOWN_INFO_TABLE)
    return FALSE;
  for (guint32 band = 0; band < heap->n_bands; band++)
    if (heap->bands[band].info)
      return FALSE;
  return TRUE;
}

static gboolean share_little(const TsComparison *comparison) {
  double before = 0, after = 0, shared = 0;
  for (guint i = 0; i < comparison->bands->len; i++) {
    const TsBandChange *band = &g_array_index(comparison->bands, TsBandChange, i);
    before += (double)band->before_peak;
    after += (double)band->after_peak;
    shared += (double)MIN(band->before_peak, band->after_peak);
  }
  return shared < MIN(before, after) / 5;
}

static void compare_heaps(TsComparison *comparison, const TsSlice *before, const TsSlice *after) {
  const TsHeap *was = before->profile->heap, *now = after->profile->heap;
  if (!comparison->after_slice)
    warn(comparison,
         _("The runs have different break-downs, %s and %s, so their bands are not comparable."),
         ts_breakdown_flag(was->breakdown), ts_breakdown_flag(now->breakdown));
  else if (has_bare_addresses(was) || has_bare_addresses(now))
    warn(comparison, _("Bands without info-table entries are matched by address, which holds only "
                       "if both runs are of the same executable."));
  else if (before->query->grouping != after->query->grouping)
    warn(comparison, _("The runs cannot be grouped in the same way, so few bands match."));
  else if (share_little(comparison))
    warn(comparison,
         _("The runs have few bands in common. Check that they are of the same program."));

  double intervals[] = {census_interval(before->profile->run),
                        census_interval(after->profile->run)};
  if (islessgreater(intervals[0], intervals[1]))
    warn(comparison,
         _("The runs asked for censuses at different intervals (-i), %s and %s, which changes "
           "collection and profiling time, and the peaks that are caught."),
         ts_seconds(intervals[0]).text, ts_seconds(intervals[1]).text);
  if (was->filtered != now->filtered)
    warn(comparison, _("A profiling filter left out part of the heap in one run only, so their "
                       "totals are not comparable."));
  if (before->query->clock != after->query->clock)
    warn(comparison, _("One run’s censuses are on mutator CPU time and the other’s on elapsed "
                       "time, so their time axes are not comparable."));
  if (!was->finished || !now->finished)
    warn(comparison, _("At least one of the runs did not finish, so it covers only part of the "
                       "work."));
}

void ts_comparison_warn(TsComparison *comparison, const TsSlice *before, const TsSlice *after) {
  const TsRun *was = comparison->before->profile->run, *now = comparison->after->profile->run;
  compare_builds(comparison, was, now);
  compare_settings(comparison, was, now);
  gboolean had_censuses = before && !before->profile->heap_is_live_gauge;
  gboolean has_censuses = after && !after->profile->heap_is_live_gauge;
  if (had_censuses && has_censuses)
    compare_heaps(comparison, before, after);
  else if (had_censuses || has_censuses)
    warn(comparison, _("Only one of the runs has a heap profile, so no bands are compared. Taking "
                       "censuses also adds collections and time."));
  if (was->tree && now->tree && was->tree->includes_builtins != now->tree->includes_builtins)
    warn(comparison, _("One time profile counts the collector and the profiler (-pa, -pj or an "
                       "eventlog) and the other does not, so their shares are not comparable."));
}
