// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/input.h"

#include <string.h>

typedef enum {
  TS_TAG_CREATE_THREAD = 0,
  TS_TAG_RUN_THREAD = 1,
  TS_TAG_STOP_THREAD = 2,
  TS_TAG_GC_START = 9,
  TS_TAG_GC_END = 10,
  TS_TAG_STARTUP = 17,
  TS_TAG_BLOCK = 18,
  TS_TAG_USER_MESSAGE = 19,
  TS_TAG_RTS_IDENTIFIER = 29,
  TS_TAG_ARGUMENTS = 30,
  TS_TAG_WALL_CLOCK = 43,
  TS_TAG_CAPABILITY = 45,
  TS_TAG_ALLOCATED = 49,
  TS_TAG_HEAP_SIZE = 50,
  TS_TAG_LIVE = 51,
  TS_TAG_HEAP_PARAMETERS = 52,
  TS_TAG_GC_STATISTICS = 53,
  TS_TAG_MARKER = 58,
  TS_TAG_BLOCKS_SIZE = 91,
  TS_TAG_HEAP_PROFILE = 160,
  TS_TAG_COST_CENTRE = 161,
  TS_TAG_CENSUS_BEGIN = 162,
  TS_TAG_STACK_BAND = 163,
  TS_TAG_STRING_BAND = 164,
  TS_TAG_CENSUS_END = 165,
  TS_TAG_BIOGRAPHY_BEGIN = 166,
  TS_TAG_TIME_SAMPLE = 167,
  TS_TAG_TIME_PROFILE = 168,
  TS_TAG_INFO_TABLE = 169,
  TS_TAG_END = 0xFFFF,
} TsTag;

typedef struct {
  guint16 tag;
  guint16 capability;
  guint32 length;        // of the payload
  guint64 time;          // in nanoseconds
  const guint8 *payload; // lasts until the next event
} TsEvent;

typedef enum {
  TS_STEP_EVENT,
  TS_STEP_BREAK, // something is missing here
  TS_STEP_STOP,  // there are no more whole events
} TsStep;

// Cuts an eventlog into events, and finds its way back after damage.
typedef struct {
  gboolean finished;  // the end marker was read
  gboolean cut;       // the data stops inside an event
  gboolean restarted; // a second log follows the end marker
  guint64 breaks, skipped_bytes, first_break;
  guint64 latest; // the time of the last event

  // The rest is private.
  gint32 *sizes; // by tag
  guint32 n_tags;
  gboolean predates_blocks;
  TsInput *input;
  const guint8 *window, *at, *end;
  guint64 offset; // of `window`
  guint16 capability;
  gboolean lost;
  guint64 block_end, missing_bytes, breaks_at_newlines;
} TsEvents;

// Reads the header, or goes back to where the last reading stopped. `events` starts zeroed.
gboolean ts_events_open(TsEvents *events, TsInput *input, GError **error);
TsStep ts_events_next(TsEvents *events, TsEvent *event);
// Makes `fork` find its own way in from `offset` on. It borrows the header, so free only its input.
void ts_events_fork(const TsEvents *events, guint64 offset, TsEvents *fork);
// Passes over events that were read elsewhere, up to `offset`. The last of them has `time`.
void ts_events_jump(TsEvents *events, guint64 offset, guint64 time);
// Follows TS_STEP_STOP.
gboolean ts_events_close(TsEvents *events, GError **error);
void ts_events_clear(TsEvents *events);

// The offset of the next event.
static inline guint64 ts_events_position(const TsEvents *events) {
  return events->offset + (guint64)(events->at - events->window);
}

static inline gboolean ts_event_begins_census(const TsEvent *event) {
  return event->tag == TS_TAG_CENSUS_BEGIN || event->tag == TS_TAG_BIOGRAPHY_BEGIN;
}

static inline gboolean ts_event_is_band(const TsEvent *event) {
  return event->tag == TS_TAG_STACK_BAND || event->tag == TS_TAG_STRING_BAND;
}

static inline gboolean ts_event_is_of_heap(const TsEvent *event) {
  return ts_event_is_band(event) || ts_event_begins_census(event) ||
         event->tag == TS_TAG_CENSUS_END || event->tag == TS_TAG_HEAP_PROFILE;
}

static inline guint16 ts_read_u16(const guint8 *bytes) {
  guint16 value = 0;
  memcpy(&value, bytes, sizeof value);
  return GUINT16_FROM_BE(value);
}

static inline guint32 ts_read_u32(const guint8 *bytes) {
  guint32 value = 0;
  memcpy(&value, bytes, sizeof value);
  return GUINT32_FROM_BE(value);
}

static inline guint64 ts_read_u64(const guint8 *bytes) {
  guint64 value = 0;
  memcpy(&value, bytes, sizeof value);
  return GUINT64_FROM_BE(value);
}

static inline double ts_event_seconds(guint64 nanoseconds) {
  return (double)nanoseconds / 1e9;
}

// Finds `count` terminated strings from `offset` on. Returns the offset after them, or 0.
guint32 ts_event_strings(const TsEvent *event, guint32 offset, guint count, TsLine *strings);
