// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/measures.h"

#include <glib/gi18n.h>

static void add_whole(GArray *measures, const char *path, const char *label, TsUnit unit,
                      gint64 value) {
  TsMeasure measure = {path, label, unit, (double)value, value};
  if (value >= 0)
    g_array_append_val(measures, measure);
}

static void add_bytes(GArray *measures, const char *path, const char *label, gint64 value) {
  add_whole(measures, path, label, TS_UNIT_BYTES, value);
}

static void add_real(GArray *measures, const char *path, const char *label, TsUnit unit,
                     double value) {
  TsMeasure measure = {path, label, unit, value, 0};
  if (value >= 0)
    g_array_append_val(measures, measure);
}

static void add_seconds(GArray *measures, const char *path, const char *label, double value) {
  add_real(measures, path, label, TS_UNIT_SECONDS, value);
}

static void add_rts(GArray *measures, const TsRtsStats *rts) {
  add_bytes(measures, "rts.max_residency_bytes", _("Maximum residency"), rts->max_residency_bytes);
  add_bytes(measures, "rts.avg_residency_bytes", _("Average residency"), rts->avg_residency_bytes);
  add_bytes(measures, "rts.total_memory_bytes", _("Total memory in use"), rts->total_memory_bytes);
  add_bytes(measures, "rts.allocated_bytes", _("Allocated"), rts->allocated_bytes);
  add_bytes(measures, "rts.copied_bytes", _("Copied by the collector"), rts->copied_bytes);
  add_whole(measures, "rts.collections", _("Collections"), TS_UNIT_COUNT, rts->collections);
  add_seconds(measures, "rts.total_s", _("Total time"), rts->cpu[TS_PHASE_TOTAL]);
  add_seconds(measures, "rts.mut_s", _("Program time"), rts->cpu[TS_PHASE_MUT]);
  add_seconds(measures, "rts.gc_s", _("Collection time"), rts->cpu[TS_PHASE_GC]);
  add_seconds(measures, "rts.prof_s", _("Profiling time"), rts->cpu[TS_PHASE_PROF]);
  add_seconds(measures, "rts.init_s", _("Start-up time"), rts->cpu[TS_PHASE_INIT]);
  add_seconds(measures, "rts.exit_s", _("Exit time"), rts->cpu[TS_PHASE_EXIT]);
}

gboolean ts_is_time_profile(const TsTree *tree) {
  return tree && (tree->origin == TS_TREE_REPORT || tree->origin == TS_TREE_SAMPLES);
}

char *ts_group_full_name(const TsSlice *slice, const TsGroup *group) {
  if (slice->query->grouping == TS_GROUPING_NONE)
    return ts_profile_band_full_name(slice->profile, group->bands[0]);
  return group->context ? g_strdup_printf("%s (%s)", group->name, group->context)
                        : g_strdup(group->name);
}

gboolean ts_slice_has_censuses(const TsSlice *slice) {
  return slice && !slice->profile->heap_is_live_gauge && slice->first < slice->end;
}

GArray *ts_measures_new(const TsRun *run, const TsSlice *slice) {
  GArray *measures = g_array_new(FALSE, FALSE, sizeof(TsMeasure));
  if (ts_slice_has_censuses(slice)) {
    add_bytes(measures, "heap.peak_bytes", _("Census peak"), (gint64)slice->total.peak);
    add_real(measures, "heap.byte_seconds", _("Area under the chart"), TS_UNIT_BYTE_SECONDS,
             slice->total.byte_seconds);
  }
  add_rts(measures, &run->rts);
  add_bytes(measures, "os.max_rss_bytes", _("Peak resident set size"), run->os.max_rss_bytes);
  add_seconds(measures, "os.elapsed_s", _("Elapsed time"), run->os.elapsed);
  const TsTree *tree = run->tree;
  if (ts_is_time_profile(tree)) {
    add_seconds(measures, "time_profile.seconds", _("Time in the time profile"), tree->seconds);
    add_whole(measures, "time_profile.ticks", _("Ticks in the time profile"), TS_UNIT_COUNT,
              tree->ticks);
    add_bytes(measures, "time_profile.alloc_bytes", _("Allocated in the time profile"),
              tree->alloc_bytes);
  }
  return measures;
}

const TsMeasure *ts_measures_find(const GArray *measures, const char *path) {
  for (guint i = 0; i < measures->len; i++)
    if (g_str_equal(g_array_index(measures, TsMeasure, i).path, path))
      return &g_array_index(measures, TsMeasure, i);
  return NULL;
}

char *ts_measure_to_text(const TsMeasure *measure) {
  switch (measure->unit) {
  case TS_UNIT_BYTES:
    return g_strdup(ts_bytes(measure->value).text);
  case TS_UNIT_COUNT:
    return g_strdup(ts_count(measure->exact).text);
  case TS_UNIT_SECONDS:
    return g_strdup(ts_seconds(measure->value).text);
  default:
    return g_strconcat(ts_bytes(measure->value).text, "·s", NULL);
  }
}
