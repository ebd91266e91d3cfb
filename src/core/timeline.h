// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"

// What an eventlog or -S records besides censuses. Times are elapsed seconds, ascending.

typedef enum {
  TS_GAUGE_LIVE,
  TS_GAUGE_BLOCKS,
  TS_GAUGE_HEAP_SIZE,
  TS_N_GAUGES,
} TsGauge;

typedef struct {
  double time;
  guint64 bytes;
} TsReading;

typedef struct {
  double start, end;
  gboolean major;
} TsPause;

typedef struct {
  double time;
  const char *text;
} TsMarker;

typedef struct {
  double time;
  guint32 node; // in `sample_tree`
} TsTimeSample;

typedef struct {
  TsStrings *strings;
  GArray *gauges[TS_N_GAUGES]; // TsReading; live readings come from major collections only
  GArray *pauses;              // TsPause, one for each collection
  GArray *markers;             // TsMarker, from traceMarker
  GArray *messages;            // TsMarker, from traceEvent
  GArray *samples;             // TsTimeSample
  TsTree *sample_tree;         // NULL without samples
  double end;                  // of the last event
  GData *indexes;              // built on demand for drawing, and freed with the timeline
} TsTimeline;

TsTimeline *ts_timeline_new(void);
TsTimeline *ts_timeline_ref(TsTimeline *timeline);
void ts_timeline_unref(TsTimeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTimeline, ts_timeline_unref)
