// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/subject.h"

#include "app/cli/console.h"
#include "formats/loader.h"

#include <glib/gi18n.h>
#include <math.h>

// More layers than this are thinner than a pixel, and each costs memory at every census.
#define MAX_LAYERS 200

static gpointer diagnose(gpointer profile) {
  return ts_diagnosis_new(profile);
}

void ts_subject_warn(TsSubject *subject, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (g_ptr_array_find_with_equal_func(subject->warnings, text, g_str_equal, NULL))
    return;
  g_autofree char *line = subject->role ? g_strjoin(": ", subject->role, text, NULL) : NULL;
  ts_console_warning(line ? line : text);
  g_ptr_array_add(subject->warnings, g_steal_pointer(&text));
}

static void warn_of_options(TsSubject *subject, const TsOptions *options) {
  const TsQuery *query = options->query;
  const TsHeap *heap = subject->profile->heap;
  if (!heap) {
    if (query->filter || query->exclude || isfinite(query->from) || isfinite(query->to) ||
        query->grouping > TS_GROUPING_NONE)
      ts_subject_warn(subject, _("The run has no heap profile, so the options that select bands "
                                 "and times have no effect."));
    return;
  }
  if (options->clock_given && !heap->times[query->clock])
    ts_subject_warn(subject,
                    _("The censuses have no times for --clock %s, which takes both the .hp file "
                      "and the eventlog. They are shown on the %s clock."),
                    ts_clock_id(query->clock), ts_clock_id(heap->clock));
  if (query->grouping > TS_GROUPING_NONE && !ts_grouping_applies(query->grouping, subject->profile))
    ts_subject_warn(subject,
                    _("The run’s files do not say enough about its bands for --group %s, so they "
                      "are not grouped."),
                    ts_grouping_id(query->grouping));
}

static TsRun *read_run(const char *const *paths, gboolean alone, GError **error) {
  g_autoptr(TsLoader) loader = ts_loader_new(alone);
  for (; *paths; paths++)
    ts_loader_add_path(loader, *paths);
  g_autoptr(TsProgress) progress = ts_progress_new();
  return ts_loader_read(loader, ts_progress_update, progress, NULL, error);
}

TsSubject *ts_subject_load(const TsOptions *options, const char *const *paths, const char *role,
                           GError **error) {
  g_autoptr(TsRun) run = read_run(paths, options->alone, error);
  if (!run)
    return NULL;
  TsSubject *subject = g_new0(TsSubject, 1);
  subject->profile = ts_profile_new(run);
  subject->diagnosing = g_thread_new("diagnosis", diagnose, subject->profile);
  subject->role = role;
  subject->warnings = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < subject->profile->warnings->len; i++)
    ts_subject_warn(subject, "%s", (const char *)subject->profile->warnings->pdata[i]);
  warn_of_options(subject, options);
  return subject;
}

TsDiagnosis *ts_subject_diagnosis(TsSubject *subject) {
  if (subject->diagnosing)
    subject->diagnosis = g_thread_join(g_steal_pointer(&subject->diagnosing));
  return subject->diagnosis;
}

void ts_subject_free(TsSubject *subject) {
  ts_diagnosis_unref(ts_subject_diagnosis(subject));
  ts_profile_unref(subject->profile);
  g_ptr_array_unref(subject->warnings);
  g_free(subject);
}

static void warn_if_empty(TsSubject *subject, const TsSlice *slice) {
  if (slice->n_censuses > 0 && slice->first >= slice->end)
    ts_subject_warn(
        subject, _("No census lies between --from and --to. The censuses run from %s to %s."),
        ts_seconds(slice->times[0]).text, ts_seconds(slice->times[slice->n_censuses - 1]).text);
  if (slice->n_groups == 0 && slice->profile->heap->n_bands > 0)
    ts_subject_warn(subject, _("No band is left after --filter and --exclude."));
}

static TsSlice *slice_on_clock(TsSubject *subject, const TsOptions *options, TsGrouping grouping,
                               TsClock clock) {
  if (!subject->profile->heap)
    return NULL;
  g_autoptr(TsQuery) query = ts_query_copy(options->query);
  if (!options->clock_given)
    query->clock = clock;
  if (query->grouping == TS_GROUPING_AUTO)
    query->grouping = grouping;
  if (query->grouping != TS_GROUPING_AUTO &&
      !ts_grouping_applies(query->grouping, subject->profile))
    query->grouping = TS_GROUPING_NONE;
  if (options->bands && options->output)
    query->n_layers = MIN(options->bands, MAX_LAYERS);
  if (options->bands > MAX_LAYERS && options->output &&
      subject->profile->heap->n_bands > MAX_LAYERS)
    ts_subject_warn(subject, _("A chart has room for %d bands by name."), MAX_LAYERS);
  // It fails only on a bad pattern, and the options have none.
  TsSlice *slice = ts_slice_new(subject->profile, query, NULL);
  warn_if_empty(subject, slice);
  return slice;
}

TsSlice *ts_subject_slice(TsSubject *subject, const TsOptions *options, TsGrouping grouping) {
  const TsHeap *heap = subject->profile->heap;
  return heap ? slice_on_clock(subject, options, grouping, heap->clock) : NULL;
}

static TsClock shared_clock(const TsHeap *before, const TsHeap *after) {
  return before->times[after->clock] ? after->clock : before->clock;
}

TsPair ts_subjects_compare(TsSubject *before, TsSubject *after, const TsOptions *options,
                           TsGrouping grouping) {
  TsPair pair = {0};
  if (before->profile->heap && after->profile->heap) {
    TsClock clock = shared_clock(before->profile->heap, after->profile->heap);
    pair.after = slice_on_clock(after, options, grouping, clock);
    TsGrouping chosen = pair.after->query->grouping;
    if (!ts_grouping_applies(chosen, before->profile) && pair.after->grouping_note) {
      ts_slice_unref(pair.after);
      pair.after = slice_on_clock(after, options, chosen = TS_GROUPING_NONE, clock);
    }
    pair.before = slice_on_clock(before, options, chosen, clock);
  } else {
    pair.before = ts_subject_slice(before, options, grouping);
    pair.after = ts_subject_slice(after, options, grouping);
  }
  pair.comparison = ts_comparison_new(ts_subject_diagnosis(before), pair.before,
                                      ts_subject_diagnosis(after), pair.after);
  return pair;
}

void ts_pair_clear(TsPair *pair) {
  g_clear_pointer(&pair->before, ts_slice_unref);
  g_clear_pointer(&pair->after, ts_slice_unref);
  g_clear_pointer(&pair->comparison, ts_comparison_unref);
}

static gboolean is_in_slice(const TsFinding *finding, const TsSlice *slice) {
  if (!finding->is_shape || !slice)
    return TRUE;
  gboolean has_band = finding->n_bands == 0;
  for (guint i = 0; i < finding->n_bands; i++)
    has_band |= slice->group_of_band[finding->bands[i]] != TS_NONE;
  return has_band && finding->last_census >= slice->first && finding->first_census < slice->end;
}

GPtrArray *ts_findings_in_slice(const TsDiagnosis *diagnosis, const TsSlice *slice) {
  GPtrArray *findings = g_ptr_array_new();
  for (guint i = 0; i < diagnosis->findings->len; i++)
    if (is_in_slice(diagnosis->findings->pdata[i], slice))
      g_ptr_array_add(findings, diagnosis->findings->pdata[i]);
  return findings;
}

double ts_marker_time(const TsRun *run, const TsSlice *slice, const TsMarker *marker) {
  if (!slice || !ts_run_can_convert(run, TS_CLOCK_ELAPSED, slice->query->clock))
    return marker->time;
  return ts_run_convert_time(run, TS_CLOCK_ELAPSED, slice->query->clock, marker->time);
}
