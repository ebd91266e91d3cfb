// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-heap.h"

#include "formats/labels.h"
#include "formats/limits.h"

#include <glib/gi18n.h>

typedef struct {
  TsBand band;
  gboolean complete; // no definition is still to come
} Named;

struct TsLogHeap {
  TsCensuses censuses; // in order of time
  GArray *named;       // Named, for the bands so far
  gboolean profiling;
  TsBreakdown breakdown;
  gboolean filtered, filtered_by_biography;
  gboolean has_stacks, has_ends, has_own_times;

  gboolean open;
  double time;
  guint64 last_written;
  GArray *dropped; // the times of censuses that were begun and not closed
};

TsLogHeap *ts_log_heap_new(void) {
  TsLogHeap *heap = g_new0(TsLogHeap, 1);
  ts_censuses_init(&heap->censuses);
  heap->named = g_array_new(FALSE, TRUE, sizeof(Named));
  heap->dropped = g_array_new(FALSE, FALSE, sizeof(double));
  return heap;
}

void ts_log_heap_free(TsLogHeap *heap) {
  ts_censuses_clear(&heap->censuses);
  g_array_unref(heap->named);
  g_array_unref(heap->dropped);
  g_free(heap);
}

void ts_log_heap_break(TsLogHeap *heap) {
  if (heap->open)
    g_array_append_val(heap->dropped, heap->time);
  heap->open = FALSE;
  ts_censuses_discard(&heap->censuses);
}

static const TsCensus *census_at(const TsLogHeap *heap, double time) {
  const GArray *times = heap->censuses.times;
  guint32 index = ts_times_search((double *)(gpointer)times->data, times->len, time);
  if (index == times->len || g_array_index(times, double, index) != time)
    return NULL;
  return &g_array_index(heap->censuses.censuses, TsCensus, index);
}

// When GHC damages a buffer it can also write it twice, so that a census comes again, or comes
// whole after later ones.
static gboolean is_repeated(const TsLogHeap *heap, guint64 total, guint32 count) {
  const TsCensus *twin = census_at(heap, heap->time);
  return twin && twin->total == total && twin->count == count;
}

static void sort_in_last_census(TsLogHeap *heap) {
  double *times = (double *)(gpointer)heap->censuses.times->data;
  TsCensus *censuses = (TsCensus *)(gpointer)heap->censuses.censuses->data;
  guint index = heap->censuses.times->len - 1;
  TsCensus census = censuses[index];
  for (; index > 0 && times[index - 1] > heap->time; index--) {
    times[index] = times[index - 1];
    censuses[index] = censuses[index - 1];
  }
  times[index] = heap->time;
  censuses[index] = census;
}

static void close_census(TsLogHeap *heap) {
  heap->open = FALSE;
  if (is_repeated(heap, heap->censuses.total, heap->censuses.count)) {
    ts_censuses_discard(&heap->censuses);
    return;
  }
  ts_censuses_close(&heap->censuses, heap->time);
  sort_in_last_census(heap);
}

gboolean ts_log_heap_take(TsLogHeap *heap, TsCensuses *sums, guint32 index, guint16 tag) {
  const TsCensus *census = &g_array_index(sums->censuses, TsCensus, index);
  if (!heap->open || heap->censuses.count > 0)
    return FALSE;
  heap->open = FALSE;
  heap->has_stacks = tag == TS_TAG_STACK_BAND;
  if (is_repeated(heap, census->total, census->count))
    return TRUE;
  ts_censuses_take(&heap->censuses, sums, index, heap->time);
  sort_in_last_census(heap);
  return TRUE;
}

// Before 8.10 a census has no end of its own.
static void close_if_endless(TsLogHeap *heap) {
  if (heap->open && !heap->has_ends)
    close_census(heap);
  ts_log_heap_break(heap);
}

static void begin_census(TsLogHeap *heap, const TsEvent *event) {
  close_if_endless(heap);
  heap->has_own_times = event->tag == TS_TAG_BIOGRAPHY_BEGIN && event->length >= 16;
  heap->time =
      ts_event_seconds(heap->has_own_times ? ts_read_u64(event->payload + 8) : event->time);
  heap->open = heap->profiling = TRUE;
}

gboolean ts_log_band_add(TsCensuses *censuses, const TsEvent *event) {
  gboolean is_stack = event->tag == TS_TAG_STACK_BAND;
  const guint8 *key = event->payload + 9 + is_stack;
  gsize length = event->length - 9 - is_stack;
  if (!is_stack)
    length = strnlen((const char *)key, length);
  return ts_censuses_add(censuses, key, length, ts_read_u64(event->payload + 1));
}

static void add_band(TsLogHeap *heap, const TsEvent *event) {
  heap->has_stacks = event->tag == TS_TAG_STACK_BAND;
  if (!ts_log_band_add(&heap->censuses, event))
    ts_log_heap_break(heap);
}

static void begin_profile(TsLogHeap *heap, const TsEvent *event) {
  TsLine filters[7];
  heap->profiling = TRUE;
  if (!ts_event_strings(event, 13, G_N_ELEMENTS(filters), filters))
    return;
  guint32 breakdown = ts_read_u32(event->payload + 9);
  heap->breakdown = breakdown < TS_N_BREAKDOWNS ? breakdown : TS_BREAKDOWN_UNKNOWN;
  for (gsize i = 0; i < G_N_ELEMENTS(filters); i++)
    heap->filtered |= filters[i].length > 0;
  heap->filtered_by_biography = filters[6].length > 0;
}

gboolean ts_log_heap_add(TsLogHeap *heap, const TsEvent *event) {
  // A step back in time is the seam between two copies of a buffer.
  if (G_UNLIKELY(event->time < heap->last_written) && event->tag != TS_TAG_HEAP_PROFILE &&
      !ts_event_begins_census(event))
    ts_log_heap_break(heap);
  switch (event->tag) {
  case TS_TAG_HEAP_PROFILE:
    begin_profile(heap, event);
    break;
  case TS_TAG_CENSUS_BEGIN:
  case TS_TAG_BIOGRAPHY_BEGIN:
    begin_census(heap, event);
    heap->last_written = event->time;
    break;
  case TS_TAG_CENSUS_END:
    heap->has_ends = TRUE;
    if (heap->open)
      close_census(heap);
    break;
  default:
    if (heap->open)
      add_band(heap, event);
  }
  return heap->censuses.keys.count <= TS_MAX_BANDS;
}

// The label is spelled as a .hp would, but whole and without a number.
static Named name_stack(const TsKey *key, TsLogNames *names, TsArena *arena) {
  guint32 depth = key->length / 4;
  const TsCostCentre **stack = ts_arena_alloc(arena, depth * sizeof *stack);
  gboolean undefined = FALSE;
  g_autoptr(GString) label = g_string_sized_new(1024);
  for (guint32 i = 0; i < depth; i++) {
    stack[i] = ts_log_names_centre(names, key->bytes + (gsize)4 * i, &undefined);
    if (i > 0)
      g_string_append_c(label, '/');
    if (g_str_equal(stack[i]->label, "CAF"))
      g_string_append_c(g_string_append(label, stack[i]->module), '.');
    g_string_append(label, stack[i]->label);
  }
  const char *text = depth > 0 ? ts_arena_copy(arena, label->str, label->len + 1) : "MAIN";
  return (Named){{.label = text, .id = TS_NONE, .stack = stack, .depth = depth}, !undefined};
}

static Named name_string(const TsKey *key, TsArena *arena) {
  const char *label = ts_arena_text(arena, (const char *)key->bytes, key->length);
  return (Named){{.label = label, .id = ts_label_id(label, NULL)}, TRUE};
}

// FALSE when a stack has a cost centre that the log does not define.
static gboolean name_bands(TsLogHeap *heap, TsLogNames *names, TsBand *bands) {
  gboolean complete = TRUE;
  g_array_set_size(heap->named, heap->censuses.n_bands);
  for (guint32 i = 0; i < heap->named->len; i++) {
    Named *named = &g_array_index(heap->named, Named, i);
    const TsKey *key = &heap->censuses.keys.keys[i];
    if (!named->complete)
      *named = heap->has_stacks ? name_stack(key, names, heap->censuses.arena)
                                : name_string(key, heap->censuses.arena);
    bands[i] = named->band;
    complete &= named->complete;
  }
  return complete;
}

gboolean ts_log_heap_fill(TsLogHeap *heap, TsLogNames *names, gboolean finished, const char *name,
                          TsRun *part, GError **error) {
  if (!ts_censuses_check_limit(&heap->censuses, name, error))
    return FALSE;
  if (!heap->profiling)
    return TRUE;
  if (finished)
    close_if_endless(heap);
  TsHeap *result = part->heap =
      ts_censuses_to_heap(&heap->censuses, 0, heap->censuses.times->len, TS_CLOCK_ELAPSED);
  ts_log_names_share(names, result);
  if (!name_bands(heap, names, result->bands))
    ts_run_warn(part, _("%s does not define all of its cost centres. Those are shown by number."),
                name);
  result->finished = finished;
  result->filtered = heap->filtered;
  result->breakdown = heap->has_stacks ? TS_BREAKDOWN_COST_CENTRE : heap->breakdown;
  if (result->breakdown == TS_BREAKDOWN_UNKNOWN)
    result->breakdown = ts_labels_guess_breakdown(result->bands, result->n_bands);
  for (guint32 i = 0; result->breakdown == TS_BREAKDOWN_INFO_TABLE && i < result->n_bands; i++)
    result->bands[i].info = ts_log_names_info_table(names, result->bands[i].label);
  return TRUE;
}

guint ts_log_heap_count_lost(const TsLogHeap *heap) {
  g_autoptr(GHashTable) lost = g_hash_table_new(g_double_hash, g_double_equal);
  for (guint i = 0; i < heap->dropped->len; i++) {
    double *time = &g_array_index(heap->dropped, double, i);
    if (!census_at(heap, *time))
      g_hash_table_add(lost, time);
  }
  return g_hash_table_size(lost);
}

gboolean ts_log_heap_has_true_times(const TsLogHeap *heap) {
  return heap->has_own_times ||
         !(heap->filtered_by_biography || heap->breakdown == TS_BREAKDOWN_BIOGRAPHY);
}
