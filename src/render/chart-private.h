// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/callouts.h"
#include "render/chart.h"
#include "render/curves.h"

#define TS_AXIS_FONT ((TsFont){.size = 12})
#define TS_ROW_HEIGHT 18   // of the caption, the markers' names and each line under the plot
#define TS_PAUSE_HEIGHT 14 // of the strip of collections

struct TsChart {
  TsChartSpec spec;
  double width, height;
  gboolean compact; // too low for the name of the clock to have a row of its own
  TsBox plot;
  TsBox pauses; // without height when there is no strip
  guint n_columns;
  double top;                       // the value at the plot's upper edge
  TsCurves curves[1 + TS_N_GAUGES]; // the layers, then gauges or the overlay
  guint n_curves;
  TsSamples layers;                   // the first of `curves` in each column, from the plot's top
  const TsTimeline *timeline;         // NULL unless its times can be placed on the chart's clock
  double *elapsed;                    // with a timeline, its time at the edge of each column
  GArray *markers, *remarks, *labels; // private to the files that lay them out
};

static inline double ts_chart_y(const TsChart *chart, double value) {
  return chart->plot.y + chart->plot.height * (1 - value / chart->top);
}

static inline double ts_chart_base(const TsChart *chart) {
  return chart->plot.y + chart->plot.height;
}

static inline TsMode ts_chart_mode(const TsChart *chart) {
  return chart->spec.slice->query->mode;
}

// Whether a layer keeps its full colour under the highlight.
gboolean ts_chart_layer_is_lit(const TsChart *chart, guint32 layer);
// Fills `curves` for a number of columns, and returns how many there are.
guint ts_chart_trace(const TsChart *chart, guint n_columns, TsCurves *curves);
void ts_curves_clear(TsCurves *curves, guint count);

// chart-axes.c
void ts_chart_paint_grid(const TsChart *chart, TsPainter *painter);
void ts_chart_paint_time_axis(const TsChart *chart, TsPainter *painter);

// chart-pauses.c: the strip of collections
void ts_chart_paint_pauses(const TsChart *chart, TsPainter *painter);
const TsPause *ts_chart_pause_at(const TsChart *chart, TsPoint point);

// chart-events.c: markers and messages
void ts_chart_place_markers(TsChart *chart);
gboolean ts_chart_markers_cross(const TsChart *chart, TsBox box);
void ts_chart_paint_events(const TsChart *chart, TsPainter *painter);
const TsMarker *ts_chart_marker_at(const TsChart *chart, TsPoint point);

// chart-remarks.c: findings and notes
void ts_chart_place_remarks(TsChart *chart);
void ts_chart_paint_remarks(const TsChart *chart, TsPainter *painter);
void ts_chart_hit_remarks(const TsChart *chart, TsPoint point, TsChartHit *hit);
gboolean ts_chart_remarks_cover(const TsChart *chart, TsBox box);

// chart-labels.c: names on large bands
void ts_chart_place_labels(TsChart *chart);
void ts_chart_paint_labels(const TsChart *chart, TsPainter *painter);
