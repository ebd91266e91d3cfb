// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/comparison/private.h"

#include <math.h>

static void clear_change(gpointer data) {
  TsChange *change = data;
  g_free(change->before_text);
  g_free(change->after_text);
}

static GArray *list_changes(const GArray *before, const GArray *after) {
  GArray *changes = g_array_new(FALSE, FALSE, sizeof(TsChange));
  g_array_set_clear_func(changes, clear_change);
  for (guint i = 0; i < before->len; i++) {
    const TsMeasure *was = &g_array_index(before, TsMeasure, i);
    const TsMeasure *now = ts_measures_find(after, was->path);
    if (!now)
      continue;
    TsChange change = {
        .figure = was->path,
        .label = was->label,
        .before = was->value,
        .after = now->value,
        .percent = was->value > 0 ? 100 * (now->value - was->value) / was->value : NAN,
        .before_text = ts_measure_to_text(was),
        .after_text = ts_measure_to_text(now),
        .before_measure = *was,
        .after_measure = *now,
    };
    g_array_append_val(changes, change);
  }
  return changes;
}

static gboolean bands_are_comparable(const TsSlice *before, const TsSlice *after) {
  if (!before || !after || before->profile->heap_is_live_gauge ||
      after->profile->heap_is_live_gauge)
    return FALSE;
  TsBreakdown was = before->profile->heap->breakdown;
  TsBreakdown now = after->profile->heap->breakdown;
  return was == now || was == TS_BREAKDOWN_UNKNOWN || now == TS_BREAKDOWN_UNKNOWN;
}

TsComparison *ts_comparison_new(TsDiagnosis *before, const TsSlice *before_slice,
                                TsDiagnosis *after, const TsSlice *after_slice) {
  TsComparison *comparison = g_atomic_rc_box_new0(TsComparison);
  comparison->before = ts_diagnosis_ref(before);
  comparison->after = ts_diagnosis_ref(after);
  comparison->bands = g_array_new(FALSE, TRUE, sizeof(TsBandChange));
  comparison->findings = g_ptr_array_new_with_free_func((GDestroyNotify)ts_finding_free);
  comparison->warnings = g_ptr_array_new_with_free_func(g_free);
  comparison->before_divergence = comparison->after_divergence = TS_NONE;

  g_autoptr(GArray) was = ts_measures_new(before->profile->run, before_slice);
  g_autoptr(GArray) now = ts_measures_new(after->profile->run, after_slice);
  comparison->changes = list_changes(was, now);
  if (bands_are_comparable(before_slice, after_slice)) {
    comparison->before_slice = ts_slice_ref((TsSlice *)before_slice);
    comparison->after_slice = ts_slice_ref((TsSlice *)after_slice);
    ts_comparison_match_bands(comparison);
    ts_comparison_find_divergence(comparison);
  }
  ts_comparison_match_nodes(comparison);
  ts_comparison_warn(comparison, before_slice, after_slice);
  ts_comparison_conclude(comparison);
  return comparison;
}

TsComparison *ts_comparison_ref(TsComparison *comparison) {
  return g_atomic_rc_box_acquire(comparison);
}

static void clear_comparison(gpointer data) {
  TsComparison *comparison = data;
  ts_diagnosis_unref(comparison->before);
  ts_diagnosis_unref(comparison->after);
  g_clear_pointer(&comparison->before_slice, ts_slice_unref);
  g_clear_pointer(&comparison->after_slice, ts_slice_unref);
  g_free(comparison->verdict);
  g_array_unref(comparison->changes);
  g_array_unref(comparison->bands);
  g_free(comparison->before_change);
  g_free(comparison->after_change);
  g_ptr_array_unref(comparison->findings);
  g_ptr_array_unref(comparison->warnings);
  g_free(comparison->before_node);
}

void ts_comparison_unref(TsComparison *comparison) {
  g_atomic_rc_box_release_full(comparison, clear_comparison);
}

const TsChange *ts_comparison_change(const TsComparison *comparison, const char *figure) {
  for (guint i = 0; i < comparison->changes->len; i++)
    if (g_str_equal(g_array_index(comparison->changes, TsChange, i).figure, figure))
      return &g_array_index(comparison->changes, TsChange, i);
  return NULL;
}

const char *ts_band_status_id(TsBandStatus status) {
  static const char *const ids[] = {"kept", "new", "gone"};
  return ids[status];
}
