// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-ahead.h"

#include "formats/limits.h"

#define SMALLEST_HALF ((guint64)2 << 20)

// The band events of a census: all of one tag, in order of time, and with nothing between them.
typedef struct {
  guint64 start, end; // offsets
  guint64 latest;
  guint16 tag;
} Run;

struct TsLogAhead {
  guint64 middle; // where the other core starts; 0 until that is decided
  GThread *thread;
  TsEvents events;
  TsCensuses sums; // one for each run
  GArray *runs;
  guint next_run;
};

TsLogAhead *ts_log_ahead_new(void) {
  TsLogAhead *ahead = g_new0(TsLogAhead, 1);
  ts_censuses_init(&ahead->sums);
  ahead->runs = g_array_new(FALSE, FALSE, sizeof(Run));
  return ahead;
}

static gboolean extends(const Run *run, const TsEvent *event) {
  return (event->tag == TS_TAG_STACK_BAND || event->tag == TS_TAG_STRING_BAND) &&
         (run->end == 0 || event->tag == run->tag) && event->time >= run->latest;
}

static gpointer sum_runs(gpointer data) {
  TsLogAhead *ahead = data;
  TsEvents *events = &ahead->events;
  TsEvent event;
  Run run = {0};
  for (TsStep step; ahead->sums.keys.count <= TS_MAX_BANDS &&
                    (step = ts_events_next(events, &event)) != TS_STEP_STOP;) {
    gboolean is_open = step == TS_STEP_EVENT && run.start > 0;
    if (is_open && extends(&run, &event) && ts_log_band_add(&ahead->sums, &event)) {
      run = (Run){run.start, ts_events_position(events), event.time, event.tag};
      continue;
    }
    if (is_open && run.end > 0 && event.tag == TS_TAG_CENSUS_END && event.time >= run.latest) {
      ts_censuses_close(&ahead->sums, 0);
      g_array_append_val(ahead->runs, run);
    } else if (run.end > 0) {
      ts_censuses_discard(&ahead->sums);
    }
    run = step == TS_STEP_EVENT && ts_event_begins_census(&event)
              ? (Run){.start = ts_events_position(events), .latest = event.time}
              : (Run){0};
  }
  ts_input_free(events->input);
  return NULL;
}

static void start(TsLogAhead *ahead, const TsEvents *events) {
  guint64 position = ts_events_position(events);
  guint64 half = (MAX(ts_input_seekable_size(events->input), position) - position) / 2;
  ahead->middle = half < SMALLEST_HALF ? G_MAXUINT64 : position + half;
  if (half < SMALLEST_HALF)
    return;
  ts_events_fork(events, ahead->middle, &ahead->events);
  ahead->thread = g_thread_new("eventlog", sum_runs, ahead);
}

void ts_log_ahead_skip(TsLogAhead *ahead, TsEvents *events, TsLogHeap *heap) {
  if (ahead->middle == 0)
    start(ahead, events);
  guint64 position = ts_events_position(events);
  if (position < ahead->middle)
    return;
  g_clear_pointer(&ahead->thread, g_thread_join);
  for (; ahead->next_run < ahead->runs->len; ahead->next_run++) {
    const Run *run = &g_array_index(ahead->runs, Run, ahead->next_run);
    if (run->start > position)
      return;
    if (run->start == position) {
      ts_log_heap_take(heap, &ahead->sums, ahead->next_run, run->tag);
      ts_events_jump(events, run->end, run->latest);
    }
  }
}

void ts_log_ahead_free(TsLogAhead *ahead) {
  g_clear_pointer(&ahead->thread, g_thread_join);
  ts_censuses_clear(&ahead->sums);
  g_array_unref(ahead->runs);
  g_free(ahead);
}
