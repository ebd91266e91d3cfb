// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/selection.h"

// Times that lie `stride` bytes apart, in ascending order.
typedef struct {
  gconstpointer first;
  gsize stride;
  guint32 count;
} TsTimes;

// Of an array whose elements start with their time.
TsTimes ts_times_of(GArray *events);
double ts_times_at(TsTimes times, guint32 index);
// The first index from `start` on whose time is at least `time`, or the count.
guint32 ts_times_seek(TsTimes times, guint32 start, double time);

// The columns that a series is reduced to. `edges` has one more time than there are columns.
typedef struct {
  const double *edges;
  guint count;
} TsColumns;

// One or more curves reduced to at most three points a column, among them the column's peak.
typedef struct {
  guint width;    // curves
  guint count;    // points
  double *x;      // from 0 to 1 across the columns
  double *values; // [point * width + curve]
} TsTrace;

// The layers of a slice, as its mode draws them. Stacked curves are the layers' upper edges, in
// bytes or percent. With a highlight each layer has two curves: its chosen part, then the whole.
TsTrace *ts_trace_layers(const TsSlice *slice, const TsHighlight *highlight, TsColumns columns);
TsTrace *ts_trace_total(const TsSlice *slice, TsColumns columns);
TsTrace *ts_trace_gauge(const TsTimeline *timeline, TsGauge gauge, TsColumns columns);
void ts_trace_free(TsTrace *trace);

double ts_trace_highest(const TsTrace *trace);

// A trace as a y in each column of pixels.
typedef struct {
  guint width;
  guint first, end; // the columns that have data
  float *y;         // [(column - first) * width + curve]
} TsSamples;

// `top` is the value at y = 0, and 0 is at y = `height`.
TsSamples ts_trace_sample(const TsTrace *trace, guint n_columns, double top, double height);

static inline const float *ts_samples_at(const TsSamples *samples, guint column) {
  return samples->y + (gsize)(column - samples->first) * samples->width;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTrace, ts_trace_free)
