// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-memory.h"

// One capability's part in a collection or, once merged, the whole collection.
typedef struct {
  double start, end;
  gboolean major;
  gboolean leads; // it reported the collection's statistics, as exactly one part does
} Span;

typedef struct {
  Span span;
  gboolean collecting;
  guint64 allocated;
} Capability;

struct TsLogMemory {
  GArray *capabilities; // Capability
  GArray *spans;        // Span
  guint merge_at;
  GArray *gauges[TS_N_GAUGES];
  guint generations;
  guint64 nursery_bytes;
  guint64 copied, slop, collections, major_collections, parallel_collections;
};

TsLogMemory *ts_log_memory_new(void) {
  TsLogMemory *memory = g_new0(TsLogMemory, 1);
  memory->capabilities = g_array_new(FALSE, TRUE, sizeof(Capability));
  memory->spans = g_array_new(FALSE, FALSE, sizeof(Span));
  for (guint gauge = 0; gauge < TS_N_GAUGES; gauge++)
    memory->gauges[gauge] = g_array_new(FALSE, FALSE, sizeof(TsReading));
  return memory;
}

void ts_log_memory_free(TsLogMemory *memory) {
  g_array_unref(memory->capabilities);
  g_array_unref(memory->spans);
  for (guint gauge = 0; gauge < TS_N_GAUGES; gauge++)
    g_array_unref(memory->gauges[gauge]);
  g_free(memory);
}

static int compare_times(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void ts_sort_by_time(GArray *array) {
  gsize size = g_array_get_element_size(array);
  for (gsize i = 1; i < array->len; i++) {
    if (compare_times(array->data + (i - 1) * size, array->data + i * size) > 0) {
      g_array_sort(array, compare_times);
      return;
    }
  }
}

// Sums stop at the largest figure that the statistics can hold.
static guint64 add_bytes(guint64 sum, guint64 bytes) {
  return bytes > G_MAXINT64 - sum ? G_MAXINT64 : sum + bytes;
}

// Every capability that takes part logs its own start and end.
static void merge_spans(TsLogMemory *memory) {
  ts_sort_by_time(memory->spans);
  Span *spans = (Span *)(gpointer)memory->spans->data;
  guint count = 0;
  for (guint i = 0; i < memory->spans->len; i++) {
    Span *last = count > 0 && spans[i].start < spans[count - 1].end ? &spans[count - 1] : NULL;
    if (last && !(last->leads && spans[i].leads)) {
      last->end = MAX(last->end, spans[i].end);
      last->major |= spans[i].major;
      last->leads |= spans[i].leads;
      continue;
    }
    // A helper can be slow to log its end, until after the next collection has begun.
    if (last)
      last->end = spans[i].start;
    spans[count++] = spans[i];
  }
  g_array_set_size(memory->spans, count);
  memory->merge_at = MAX(2 * count, 1U << 18);
}

static Capability *capability_of(TsLogMemory *memory, const TsEvent *event) {
  guint index = (guint16)(event->capability + 1); // "none" is 0xFFFF
  if (index >= memory->capabilities->len)
    g_array_set_size(memory->capabilities, index + 1);
  return &g_array_index(memory->capabilities, Capability, index);
}

static void end_collection(TsLogMemory *memory, Capability *capability, double time) {
  if (!capability->collecting)
    return;
  capability->collecting = FALSE;
  capability->span.end = MAX(time, capability->span.start);
  g_array_append_val(memory->spans, capability->span);
  if (memory->spans->len >= memory->merge_at)
    merge_spans(memory);
}

static void add_statistics(TsLogMemory *memory, Capability *capability, const guint8 *payload) {
  gboolean major = ts_read_u16(payload + 4) + 1U >= (memory->generations ? memory->generations : 2);
  capability->span.leads = TRUE;
  capability->span.major = major;
  memory->collections++;
  memory->major_collections += major;
  memory->parallel_collections += ts_read_u32(payload + 30) > 1;
  memory->copied = add_bytes(memory->copied, ts_read_u64(payload + 6));
  if (major)
    memory->slop = MAX(memory->slop, add_bytes(0, ts_read_u64(payload + 14)));
}

static void add_reading(GArray *gauge, const TsEvent *event) {
  TsReading reading = {ts_event_seconds(event->time),
                       add_bytes(0, ts_read_u64(event->payload + 4))};
  g_array_append_val(gauge, reading);
}

void ts_log_memory_add(TsLogMemory *memory, const TsEvent *event) {
  Capability *capability = capability_of(memory, event);
  if (event->tag == TS_TAG_GC_START) {
    capability->span = (Span){.start = ts_event_seconds(event->time)};
    capability->collecting = TRUE;
  } else if (event->tag == TS_TAG_GC_END) {
    end_collection(memory, capability, ts_event_seconds(event->time));
  } else if (event->length < 12) {
    return;
  } else if (event->tag == TS_TAG_ALLOCATED) {
    capability->allocated = ts_read_u64(event->payload + 4);
  } else if (event->tag == TS_TAG_LIVE) {
    add_reading(memory->gauges[TS_GAUGE_LIVE], event);
  } else if (event->tag == TS_TAG_BLOCKS_SIZE) {
    add_reading(memory->gauges[TS_GAUGE_BLOCKS], event);
  } else if (event->tag == TS_TAG_HEAP_SIZE) {
    add_reading(memory->gauges[TS_GAUGE_HEAP_SIZE], event);
  } else if (event->tag == TS_TAG_GC_STATISTICS && event->length >= 34) {
    add_statistics(memory, capability, event->payload);
  } else if (event->tag == TS_TAG_HEAP_PARAMETERS && event->length >= 22) {
    memory->generations = ts_read_u16(event->payload + 4);
    memory->nursery_bytes = ts_read_u64(event->payload + 14);
  }
}

// -1 without readings.
static gint64 peak_of(const GArray *gauge) {
  gint64 peak = -1;
  for (guint i = 0; i < gauge->len; i++)
    peak = MAX(peak, (gint64)g_array_index(gauge, TsReading, i).bytes);
  return peak;
}

static void fill_sizes(const TsLogMemory *memory, TsRtsStats *rts) {
  guint64 allocated = 0;
  for (guint i = 0; i < memory->capabilities->len; i++)
    allocated = add_bytes(allocated, g_array_index(memory->capabilities, Capability, i).allocated);
  if (allocated > 0)
    rts->allocated_bytes = (gint64)allocated;
  rts->total_memory_bytes = peak_of(memory->gauges[TS_GAUGE_HEAP_SIZE]);

  const GArray *live = memory->gauges[TS_GAUGE_LIVE];
  guint64 sum = 0;
  for (guint i = 0; i < live->len; i++)
    sum = add_bytes(sum, g_array_index(live, TsReading, i).bytes);
  if (live->len > 0) {
    rts->max_residency_bytes = peak_of(live);
    rts->avg_residency_bytes = (gint64)(sum / live->len);
    rts->residency_samples = live->len;
  }
}

static void fill_collections(const TsLogMemory *memory, TsRtsStats *rts) {
  // Before 7.6 there are only starts and ends.
  rts->collections = memory->collections ? (gint64)memory->collections : memory->spans->len;
  if (memory->collections == 0)
    return;
  rts->major_collections = (gint64)memory->major_collections;
  rts->parallel_collections = (gint64)memory->parallel_collections;
  rts->copied_bytes = (gint64)memory->copied;
  if (memory->major_collections > 0)
    rts->slop_bytes = (gint64)memory->slop;
}

static void fill_pauses(const TsLogMemory *memory, TsTimeline *timeline, TsRtsStats *rts) {
  double total = 0;
  g_array_set_size(timeline->pauses, memory->spans->len);
  for (guint i = 0; i < memory->spans->len; i++) {
    const Span *span = &g_array_index(memory->spans, Span, i);
    g_array_index(timeline->pauses, TsPause, i) = (TsPause){span->start, span->end, span->major};
    total += span->end - span->start;
    rts->max_pause = MAX(rts->max_pause, span->end - span->start);
  }
  rts->elapsed[TS_PHASE_GC] = total;
  rts->elapsed[TS_PHASE_MUT] = MAX(timeline->end - total, 0);
  rts->elapsed[TS_PHASE_TOTAL] = timeline->end;
}

void ts_log_memory_fill(TsLogMemory *memory, TsRun *part) {
  for (guint gauge = 0; gauge < TS_N_GAUGES; gauge++) {
    GArray *readings = memory->gauges[gauge];
    ts_sort_by_time(readings);
    g_array_append_vals(part->timeline->gauges[gauge], readings->data, readings->len);
  }
  merge_spans(memory);
  part->nursery_bytes = memory->nursery_bytes;
  TsRtsStats *rts = &part->rts;
  fill_sizes(memory, rts);
  if (memory->spans->len > 0 || memory->collections > 0)
    fill_collections(memory, rts);
  rts->present = rts->from_events = rts->collections > 0 || rts->allocated_bytes > 0 ||
                                    rts->max_residency_bytes >= 0 || rts->total_memory_bytes >= 0;
  if (memory->spans->len > 0)
    fill_pauses(memory, part->timeline, rts);
}
