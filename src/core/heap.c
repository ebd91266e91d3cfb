// SPDX-License-Identifier: BSD-3-Clause

#include "core/heap.h"

#include <glib/gi18n.h>

static const struct {
  const char *flag, *id, *title;
} breakdowns[TS_N_BREAKDOWNS] = {
    {"-h", "unknown", N_("heap profile")},
    {"-hc", "cost-centre", N_("heap by cost centre")},
    {"-hm", "module", N_("heap by module")},
    {"-hd", "closure-description", N_("heap by closure description")},
    {"-hy", "type", N_("heap by type")},
    {"-hr", "retainer", N_("heap by retainer set")},
    {"-hb", "biography", N_("heap by biography")},
    {"-hT", "closure-type", N_("heap by closure type")},
    {"-hi", "info-table", N_("heap by info table")},
    {"-he", "era", N_("heap by era")},
};

const char *ts_breakdown_flag(TsBreakdown breakdown) {
  return breakdowns[breakdown].flag;
}

gboolean ts_breakdown_needs_profiling(TsBreakdown breakdown) {
  return breakdown != TS_BREAKDOWN_UNKNOWN && breakdown != TS_BREAKDOWN_CLOSURE_TYPE &&
         breakdown != TS_BREAKDOWN_INFO_TABLE;
}

const char *ts_breakdown_id(TsBreakdown breakdown) {
  return breakdowns[breakdown].id;
}

const char *ts_breakdown_title(TsBreakdown breakdown) {
  return _(breakdowns[breakdown].title);
}

const char *ts_clock_id(TsClock clock) {
  return clock == TS_CLOCK_MUTATOR ? "mutator" : "elapsed";
}

const char *ts_clock_title(TsClock clock) {
  return clock == TS_CLOCK_MUTATOR ? _("Mutator CPU time") : _("Elapsed time");
}

TsHeap *ts_heap_new(void) {
  TsHeap *heap = g_atomic_rc_box_new0(TsHeap);
  heap->storage = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  return heap;
}

TsHeap *ts_heap_ref(TsHeap *heap) {
  return g_atomic_rc_box_acquire(heap);
}

static void clear_heap(gpointer data) {
  TsHeap *heap = data;
  g_free(heap->bands);
  g_free(heap->censuses);
  for (guint clock = 0; clock < TS_N_CLOCKS; clock++)
    g_free(heap->times[clock]);
  g_ptr_array_unref(heap->storage);
}

void ts_heap_unref(TsHeap *heap) {
  g_atomic_rc_box_release_full(heap, clear_heap);
}

void ts_heap_keep(TsHeap *heap, gpointer owner, GDestroyNotify release) {
  g_ptr_array_add(heap->storage, g_bytes_new_with_free_func(NULL, 0, release, owner));
}

guint32 ts_times_search(const double *times, guint32 count, double time) {
  guint32 low = 0;
  while (low < count) {
    guint32 middle = low + (count - low) / 2;
    if (times[middle] < time)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}
