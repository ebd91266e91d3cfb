// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/check.h"

#include "analysis/shapes/episode.h"

#include <glib/gi18n.h>
#include <math.h>

// Fewer censuses cannot show that a heap does not grow.
#define MIN_CENSUSES_FOR_GROWTH 10

static TsCheck no_data(const char *text) {
  return (TsCheck){TS_CHECK_NO_DATA, g_strdup(text)};
}

static TsCheck conclude(gboolean passed, GString *text) {
  return (TsCheck){passed ? TS_CHECK_PASSED : TS_CHECK_FAILED, g_string_free(text, FALSE)};
}

// Takes the name.
static void append_band(GString *text, const char *amount, char *name, const char *source) {
  g_string_append_printf(text, "\n%12s  %s", amount, name);
  if (source && !strstr(name, source))
    g_string_append_printf(text, "  %s", source);
  g_free(name);
}

static void append_bands_at_peak(GString *text, const TsSlice *slice) {
  if (!ts_slice_has_censuses(slice))
    return;
  guint32 peak = ts_slice_highest_census(slice, slice->first, slice->end);
  const TsCensus *census = &slice->profile->heap->censuses[peak];
  g_autofree guint64 *bytes = g_new0(guint64, slice->n_groups);
  for (guint32 i = 0; i < census->count; i++)
    if (slice->group_of_band[census->bands[i]] != TS_NONE)
      bytes[slice->group_of_band[census->bands[i]]] += census->bytes[i];

  g_string_append_c(text, '\n');
  g_string_append_printf(text, _("The largest bands at the highest census, at %s:"),
                         ts_seconds(slice->times[peak]).text);
  for (guint listed = 0; listed < MIN(TS_MAX_FINDING_BANDS, slice->n_groups); listed++) {
    guint32 largest = 0;
    for (guint32 group = 1; group < slice->n_groups; group++)
      if (bytes[group] > bytes[largest])
        largest = group;
    if (bytes[largest] == 0 || bytes[largest] < slice->totals[peak] / 100)
      break;
    const TsGroup *group = &slice->groups[largest];
    append_band(text, ts_bytes(bytes[largest]).text, ts_group_full_name(slice, group),
                group->source);
    bytes[largest] = 0;
  }
}

static TsCheck check_size(const char *label, guint64 bytes, guint64 limit, const TsSlice *slice) {
  GString *text = g_string_new(NULL);
  // Translators: the first %s is the name of a figure, such as “Maximum residency”.
  g_string_printf(text,
                  bytes <= limit ? _("%s is %s (%s), within the limit of %s.")
                                 : _("%s is %s (%s), over the limit of %s."),
                  label, ts_bytes(bytes).text, ts_exact_bytes(bytes).text, ts_bytes(limit).text);
  if (bytes > limit)
    append_bands_at_peak(text, slice);
  return conclude(bytes <= limit, text);
}

TsCheck ts_check_peak(const TsSlice *slice, guint64 limit) {
  if (!ts_slice_has_censuses(slice))
    return no_data(_("The run has no heap censuses, so it has no peak to check. Run it with +RTS "
                     "-hT or -hc, and a smaller -i if it is short."));
  return check_size(_("Census peak"), slice->total.peak, limit, slice);
}

TsCheck ts_check_residency(const TsRun *run, const TsSlice *slice, guint64 limit) {
  if (run->rts.max_residency_bytes < 0)
    return no_data(_("The run has no maximum residency to check. Run it with +RTS -sFILE.stats, "
                     "and name that file too."));
  // Every census is taken at a major collection, so a higher one shows that the log lost some.
  guint64 peak = ts_slice_has_censuses(slice) ? slice->profile->total.peak : 0;
  if (run->rts.from_events && peak > (guint64)run->rts.max_residency_bytes && !run->heap->finished)
    return peak > limit ? check_size(_("Census peak"), peak, limit, slice)
                        : no_data(_("The eventlog ends before the heap profile does, so the "
                                    "maximum residency is not known. Use --max-peak instead."));
  return check_size(_("Maximum residency"), run->rts.max_residency_bytes, limit, slice);
}

static void append_growth(GString *text, const TsProfile *profile, const TsEpisode *growth) {
  const double *times = profile->heap->times[profile->heap->clock];
  g_string_append_printf(text, _("%s accumulated between %s and %s, and did not level off:"),
                         ts_bytes(growth->high - growth->low).text,
                         ts_seconds(times[growth->first]).text,
                         ts_seconds(times[growth->last]).text);
  for (guint i = 0; i < MIN(growth->culprits->len, TS_MAX_FINDING_BANDS); i++) {
    const TsCulprit *culprit = &g_array_index(growth->culprits, TsCulprit, i);
    append_band(text, ts_signed_bytes(culprit->bytes).text,
                ts_profile_band_full_name(profile, culprit->band),
                profile->bands[culprit->band].source);
  }
}

TsCheck ts_check_no_growth(const TsProfile *profile) {
  // Findings are capped, so larger shapes could crowd a growth out of them.
  g_autoptr(GPtrArray) episodes = ts_find_episodes(profile);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < episodes->len; i++) {
    const TsEpisode *episode = episodes->pdata[i];
    if (episode->kind != TS_SHAPE_GROWTH)
      continue;
    g_string_append(text, text->len > 0 ? "\n" : "");
    append_growth(text, profile, episode);
  }
  if (text->len > 0)
    return conclude(FALSE, text);
  g_string_free(text, TRUE);
  if (!profile->heap || profile->heap->n_censuses < MIN_CENSUSES_FOR_GROWTH ||
      (profile->heap_is_live_gauge && profile->gauge != TS_GAUGE_LIVE))
    return no_data(_("The run has too few heap censuses to show whether it grows. Run it with "
                     "+RTS -hT or -hc, and a smaller -i if it is short."));
  return conclude(TRUE, g_string_new(_("No growth was found in the heap or in any band.")));
}

static void append_grown_bands(GString *text, const TsComparison *comparison, double gained) {
  guint listed = 0;
  for (guint i = 0; i < comparison->bands->len && listed < TS_MAX_FINDING_BANDS; i++) {
    const TsBandChange *band = &g_array_index(comparison->bands, TsBandChange, i);
    if (ts_band_change_bytes(band) <= gained / 100)
      continue;
    if (listed++ == 0)
      g_string_append_printf(text, "\n%s", _("The bands whose peaks grew most:"));
    append_band(text, ts_signed_bytes(ts_band_change_bytes(band)).text,
                ts_group_full_name(band->slice, band->group), band->source);
  }
}

TsCheck ts_check_baseline(const TsComparison *comparison, double tolerance_percent) {
  const TsChange *change = ts_comparison_change(comparison, "heap.peak_bytes");
  if (!change)
    change = ts_comparison_change(comparison, "rts.max_residency_bytes");
  if (!change)
    return no_data(_("The run and its baseline have neither heap censuses nor maximum residency in "
                     "common, so there is nothing to check."));
  double gained = change->after - change->before;
  gboolean passed = 100 * gained <= tolerance_percent * change->before;
  TsText difference =
      isnan(change->percent) ? ts_signed_bytes(gained) : ts_signed_percent(change->percent);
  GString *text = g_string_new(NULL);
  // Translators: the first %s is the name of a figure, such as “Maximum residency”.
  g_string_printf(text,
                  passed ? _("%s is %s against the baseline’s %s (%s), within the tolerance of %s.")
                         : _("%s is %s against the baseline’s %s (%s), over the tolerance of %s."),
                  change->label, change->after_text, change->before_text, difference.text,
                  ts_percent(tolerance_percent).text);
  if (!passed)
    append_grown_bands(text, comparison, gained);
  return conclude(passed, text);
}
