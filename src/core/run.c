// SPDX-License-Identifier: BSD-3-Clause

#include "core/run.h"

#include <math.h>

static void clear_retainer_set(gpointer data) {
  g_free(((TsRetainerSet *)data)->stacks);
}

static TsRtsStats unreported_rts_stats(void) {
  TsRtsStats rts = {0};
  rts.allocated_bytes = rts.copied_bytes = rts.max_residency_bytes = rts.avg_residency_bytes = -1;
  rts.slop_bytes = rts.total_memory_bytes = rts.fragmentation_bytes = -1;
  rts.collections = rts.major_collections = rts.parallel_collections = rts.residency_samples = -1;
  rts.minor_cpu = rts.major_cpu = rts.max_pause = -1;
  rts.printed_gc_percent = rts.printed_productivity = -1;
  for (guint phase = 0; phase < TS_N_PHASES; phase++)
    rts.cpu[phase] = rts.elapsed[phase] = -1;
  return rts;
}

TsRun *ts_run_new(void) {
  TsRun *run = g_atomic_rc_box_new0(TsRun);
  run->pools = g_ptr_array_new_with_free_func((GDestroyNotify)ts_strings_unref);
  g_ptr_array_add(run->pools, ts_strings_new());
  run->files = g_array_new(FALSE, FALSE, sizeof(TsRunFile));
  run->retainer_sets = g_array_new(FALSE, FALSE, sizeof(TsRetainerSet));
  g_array_set_clear_func(run->retainer_sets, clear_retainer_set);
  run->symbols = g_array_new(FALSE, FALSE, sizeof(TsSymbol));
  run->rts = unreported_rts_stats();
  run->os = (TsOsStats){.max_rss_bytes = -1, .elapsed = -1, .user = -1, .system = -1};
  run->warnings = g_ptr_array_new_with_free_func(g_free);
  return run;
}

TsRun *ts_run_ref(TsRun *run) {
  return g_atomic_rc_box_acquire(run);
}

static void clear_run(gpointer data) {
  TsRun *run = data;
  g_ptr_array_unref(run->pools);
  g_array_unref(run->files);
  g_clear_pointer(&run->heap, ts_heap_unref);
  g_clear_pointer(&run->tree, ts_tree_unref);
  g_clear_pointer(&run->timeline, ts_timeline_unref);
  g_array_unref(run->retainer_sets);
  g_array_unref(run->symbols);
  g_ptr_array_unref(run->warnings);
}

void ts_run_unref(TsRun *run) {
  g_atomic_rc_box_release_full(run, clear_run);
}

const char *ts_run_intern(TsRun *run, const char *text, gssize length) {
  return ts_strings_intern(g_ptr_array_index(run->pools, 0), text, length);
}

void ts_run_warn(TsRun *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(run->warnings, g_utf8_make_valid(text, -1));
}

gboolean ts_run_can_convert(const TsRun *run, TsClock from, TsClock to) {
  const TsHeap *heap = run->heap;
  return from == to || (heap && heap->n_censuses > 0 && heap->times[from] && heap->times[to]);
}

double ts_run_convert_time(const TsRun *run, TsClock from, TsClock to, double time) {
  if (from == to)
    return time;
  if (!ts_run_can_convert(run, from, to))
    return NAN;
  const double *source = run->heap->times[from];
  const double *target = run->heap->times[to];
  guint32 next = ts_times_search(source, run->heap->n_censuses, time);
  if (next == run->heap->n_censuses)
    return target[next - 1];
  double source_start = next > 0 ? source[next - 1] : 0;
  double target_start = next > 0 ? target[next - 1] : 0;
  if (source[next] <= source_start)
    return target[next];
  return target_start +
         (target[next] - target_start) * (time - source_start) / (source[next] - source_start);
}
