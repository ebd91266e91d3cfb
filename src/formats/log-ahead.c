// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-ahead.h"

#include "formats/limits.h"

#define SMALLEST_HALF ((guint64)2 << 20)

// Band events with nothing between them. The first span of a census starts where the census has
// begun, even if it is then empty.
typedef struct {
  guint64 start, end; // offsets
  guint64 latest;
  guint32 census;
  guint16 tag; // of the census's bands, on its first span; otherwise 0
} Span;

struct TsLogAhead {
  guint64 middle; // where the other core starts; 0 until that is decided
  GThread *thread;
  TsEvents events;
  TsCensuses sums;
  GArray *spans;
  guint next_span;
  guint32 taken; // the last census
};

TsLogAhead *ts_log_ahead_new(void) {
  TsLogAhead *ahead = g_new0(TsLogAhead, 1);
  ts_censuses_init(&ahead->sums);
  ahead->spans = g_array_new(FALSE, FALSE, sizeof(Span));
  ahead->taken = TS_NONE;
  return ahead;
}

// Reads on from the `event` that begins a census, and leaves the event that ends the attempt in it.
// Keeps the census only if it ends, has bands of one kind, and its times never go back.
static TsStep sum_census(TsLogAhead *ahead, TsEvent *event) {
  TsEvents *events = &ahead->events;
  guint first_span = ahead->spans->len;
  guint64 position = ts_events_position(events);
  Span span = {position, position, event->time, ahead->sums.censuses->len, 0};
  guint16 tag = 0;
  TsStep step = TS_STEP_EVENT;
  while ((step = ts_events_next(events, event)) == TS_STEP_EVENT) {
    position = ts_events_position(events);
    if (!ts_event_is_of_heap(event)) {
      if (span.end > span.start || ahead->spans->len == first_span)
        g_array_append_val(ahead->spans, span);
      span.start = span.end = position;
    } else if (ts_event_is_band(event) && (tag == 0 || event->tag == tag) &&
               event->time >= span.latest && ahead->sums.keys.count <= TS_MAX_BANDS &&
               ts_log_band_add(&ahead->sums, event)) {
      tag = event->tag;
      span.end = position;
      span.latest = event->time;
    } else {
      break;
    }
  }
  if (step == TS_STEP_EVENT && event->tag == TS_TAG_CENSUS_END && event->time >= span.latest &&
      tag) {
    g_array_append_val(ahead->spans, span);
    g_array_index(ahead->spans, Span, first_span).tag = tag;
    ts_censuses_close(&ahead->sums, 0);
  } else {
    g_array_set_size(ahead->spans, first_span);
    ts_censuses_discard(&ahead->sums);
  }
  return step;
}

static gpointer sum_censuses(gpointer data) {
  TsLogAhead *ahead = data;
  TsEvent event;
  for (TsStep step = TS_STEP_BREAK; step != TS_STEP_STOP;)
    step = step == TS_STEP_EVENT && ts_event_begins_census(&event)
               ? sum_census(ahead, &event)
               : ts_events_next(&ahead->events, &event);
  ts_input_free(ahead->events.input);
  return NULL;
}

static guint64 start(TsLogAhead *ahead, const TsEvents *events) {
  guint64 position = ts_events_position(events);
  guint64 half = (MAX(ts_input_seekable_size(events->input), position) - position) / 2;
  if (half < SMALLEST_HALF)
    return G_MAXUINT64;
  ahead->middle = position + half;
  ts_events_fork(events, ahead->middle, &ahead->events);
  ahead->thread = g_thread_new("eventlog", sum_censuses, ahead);
  return ahead->middle;
}

guint64 ts_log_ahead_skip(TsLogAhead *ahead, TsEvents *events, TsLogHeap *heap) {
  if (ahead->middle == 0)
    return start(ahead, events);
  g_clear_pointer(&ahead->thread, g_thread_join);
  for (; ahead->next_span < ahead->spans->len; ahead->next_span++) {
    const Span *span = &g_array_index(ahead->spans, Span, ahead->next_span);
    if (span->start > ts_events_position(events))
      return span->start;
    if (span->start < ts_events_position(events))
      continue;
    if (span->tag && ts_log_heap_take(heap, &ahead->sums, span->census, span->tag))
      ahead->taken = span->census;
    if (span->census == ahead->taken)
      ts_events_jump(events, span->end, span->latest);
  }
  return G_MAXUINT64;
}

void ts_log_ahead_free(TsLogAhead *ahead) {
  g_clear_pointer(&ahead->thread, g_thread_join);
  ts_censuses_clear(&ahead->sums);
  g_array_unref(ahead->spans);
  g_free(ahead);
}
