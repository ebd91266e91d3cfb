// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"

#include <math.h>

#define COMPACT_HEIGHT 240
#define HEADROOM 1.08
#define LINE_REACH 8 // how near the pointer has to be to a line

static const TsRun *run_of(const TsChartSpec *spec) {
  return spec->slice->profile->run;
}

static const TsTimeline *timeline_of(const TsChartSpec *spec) {
  const TsRun *run = run_of(spec);
  return ts_run_can_convert(run, TS_CLOCK_ELAPSED, spec->slice->query->clock) ? run->timeline
                                                                              : NULL;
}

void ts_chart_extent(const TsSlice *slice, double *from, double *to) {
  guint32 count = slice->n_censuses;
  *from = count > 0 ? MIN(slice->times[0], 0) : 0;
  *to = count > 0 ? slice->times[count - 1] : 0;
  if (count > 0 && slice->times[0] == *to)
    *to += (*to - *from) / 4;
  const TsTimeline *timeline = slice->profile->run->timeline;
  if (timeline && slice->query->clock == TS_CLOCK_ELAPSED) {
    if (count == 0 || slice->profile->heap_is_live_gauge)
      *to = MAX(*to, timeline->end);
    if (timeline->markers->len > 0)
      *to = MAX(*to, ts_times_at(ts_times_of(timeline->markers), timeline->markers->len - 1));
  }
  if (*to <= *from)
    *to = *from + 1;
}

gboolean ts_chart_shows_gauge(const TsChartSpec *spec, TsGauge gauge) {
  const TsTimeline *timeline = timeline_of(spec);
  return spec->show_gauges && !spec->overlay && spec->slice->query->mode != TS_MODE_SHARE &&
         timeline && timeline->gauges[gauge]->len > 0 &&
         !(gauge == spec->slice->profile->gauge && spec->slice->profile->heap_is_live_gauge);
}

static double *column_edges(double from, double to, guint n_columns) {
  double *edges = g_new(double, n_columns + 1);
  for (guint i = 0; i < n_columns; i++)
    edges[i] = from + (to - from) * i / n_columns;
  edges[n_columns] = to;
  return edges;
}

static double *elapsed_edges(const TsChartSpec *spec, guint n_columns) {
  double *edges = column_edges(spec->from, spec->to, n_columns);
  for (guint i = 0; i <= n_columns; i++)
    edges[i] =
        ts_run_convert_time(run_of(spec), spec->slice->query->clock, TS_CLOCK_ELAPSED, edges[i]);
  return edges;
}

gboolean ts_chart_layer_is_lit(const TsChart *chart, guint32 layer) {
  return !chart->spec.highlight || chart->spec.highlight->lit_layers[layer];
}

static TsCurves layer_curves(const TsChart *chart, guint n_columns) {
  const TsChartSpec *spec = &chart->spec;
  g_autofree double *edges = column_edges(spec->from, spec->to, n_columns);
  TsTrace *trace = ts_trace_layers(spec->slice, spec->highlight, (TsColumns){edges, n_columns});
  gboolean lines = ts_chart_mode(chart) == TS_MODE_LINES;
  TsCurves curves = {trace, g_new(TsColour, trace->width), lines ? 1.8 : 0};
  TsColour *next = curves.colours;
  for (guint32 i = 0; i < spec->slice->n_layers; i++) {
    const TsLayer *layer = &spec->slice->layers[i];
    TsColour colour = ts_palette_colour(spec->palette, spec->theme, layer);
    // The quiet grey would not stand out as a line or a chosen part.
    TsColour lit =
        (lines || spec->highlight) && layer->group == TS_NONE ? spec->theme->dim_text : colour;
    if (!lines || ts_chart_layer_is_lit(chart, i))
      *next++ = lit;
    if (lines ? !ts_chart_layer_is_lit(chart, i) : spec->highlight != NULL)
      *next++ = ts_theme_dimmed(spec->theme, colour);
  }
  return curves;
}

static TsCurves single_curve(TsTrace *trace, TsColour colour, double stroke) {
  return (TsCurves){trace, g_memdup2(&colour, sizeof colour), stroke};
}

static TsTrace *overlay_trace(const TsChartSpec *spec, guint n_columns) {
  double stretch = 1;
  if (spec->relative_time) {
    double start, own_end, other_end;
    ts_chart_extent(spec->slice, &start, &own_end);
    ts_chart_extent(spec->overlay, &start, &other_end);
    stretch = other_end / own_end;
  }
  g_autofree double *edges = column_edges(spec->from * stretch, spec->to * stretch, n_columns);
  return ts_trace_total(spec->overlay, (TsColumns){edges, n_columns});
}

// The gauges or the overlay.
static guint trace_lines(const TsChartSpec *spec, guint n_columns, TsCurves *curves) {
  guint count = 0;
  if (spec->overlay && spec->slice->query->mode != TS_MODE_SHARE)
    curves[count++] = single_curve(overlay_trace(spec, n_columns), spec->theme->text, 1.8);
  g_autofree double *edges = NULL;
  for (TsGauge gauge = TS_N_GAUGES; gauge-- > 0;) {
    if (!ts_chart_shows_gauge(spec, gauge))
      continue;
    if (!edges)
      edges = elapsed_edges(spec, n_columns);
    TsTrace *trace = ts_trace_gauge(timeline_of(spec), gauge, (TsColumns){edges, n_columns});
    // Past the last census the clocks no longer convert, and the edges stand still.
    if (trace->count > 0 && n_columns > 1 && edges[n_columns - 1] == edges[n_columns] &&
        trace->x[trace->count - 1] == 1)
      trace->count--;
    curves[count++] = single_curve(trace, ts_gauge_colour(spec->theme, gauge), 1.3);
  }
  return count;
}

guint ts_chart_trace(const TsChart *chart, guint n_columns, TsCurves *curves) {
  curves[0] = layer_curves(chart, n_columns);
  return 1 + trace_lines(&chart->spec, n_columns, curves + 1);
}

void ts_curves_clear(TsCurves *curves, guint count) {
  for (guint i = 0; i < count; i++) {
    ts_trace_free(curves[i].trace);
    g_free(curves[i].colours);
  }
}

static double highest_of(const TsCurves *curves, guint count) {
  double highest = 0;
  for (guint i = 0; i < count; i++)
    highest = MAX(highest, ts_trace_highest(curves[i].trace));
  return highest;
}

double ts_chart_highest(const TsChartSpec *spec) {
  TsColumns whole = {(double[]){spec->from, spec->to}, 1};
  TsCurves curves[1 + TS_N_GAUGES] = {0};
  curves[0].trace = spec->slice->query->mode == TS_MODE_LINES
                        ? ts_trace_layers(spec->slice, NULL, whole)
                        : ts_trace_total(spec->slice, whole);
  guint count = 1 + trace_lines(spec, 1, curves + 1);
  double highest = highest_of(curves, count);
  ts_curves_clear(curves, count);
  return highest;
}

static void lay_out_plot(TsChart *chart) {
  const TsTimeline *timeline = chart->timeline;
  // Compared charts have captions. They keep room for everything, so that their scales are equal.
  gboolean compared = chart->spec.caption != NULL;
  double above = compared || (timeline && timeline->markers->len > 0) ? 4 + TS_ROW_HEIGHT : 10;
  double strip = timeline && timeline->pauses->len > 0 ? TS_PAUSE_HEIGHT : 0;
  guint rows = chart->compact || chart->spec.omit_time_title ? 1 : 2;
  double below = (compared ? TS_PAUSE_HEIGHT : strip) + 5 + TS_ROW_HEIGHT * rows;
  chart->n_columns = MAX(chart->width - TS_PLOT_LEFT - TS_PLOT_RIGHT, 1);
  chart->plot =
      (TsBox){TS_PLOT_LEFT, above, chart->n_columns, MAX(floor(chart->height - above - below), 1)};
  chart->pauses = (TsBox){TS_PLOT_LEFT, ts_chart_base(chart) + 1, chart->n_columns, strip};
}

TsChart *ts_chart_new(const TsChartSpec *spec, double width, double height) {
  TsChart *chart = g_new(TsChart, 1);
  *chart = (TsChart){*spec, width, height, height < COMPACT_HEIGHT, .timeline = timeline_of(spec)};
  if (!(spec->to > spec->from) || !isfinite(spec->to - spec->from))
    ts_chart_extent(spec->slice, &chart->spec.from, &chart->spec.to);
  lay_out_plot(chart);
  if (chart->timeline)
    chart->elapsed = elapsed_edges(&chart->spec, chart->n_columns);
  chart->n_curves = ts_chart_trace(chart, chart->n_columns, chart->curves);
  double highest = MAX(spec->top, highest_of(chart->curves, chart->n_curves));
  chart->top =
      ts_chart_mode(chart) == TS_MODE_SHARE ? 100 : (highest > 0 ? highest : 1024) * HEADROOM;
  chart->layers =
      ts_trace_sample(chart->curves[0].trace, chart->n_columns, chart->top, chart->plot.height);
  ts_chart_place_markers(chart);
  ts_chart_place_remarks(chart);
  ts_chart_place_labels(chart);
  return chart;
}

void ts_chart_free(TsChart *chart) {
  ts_curves_clear(chart->curves, chart->n_curves);
  g_free(chart->layers.y);
  g_free(chart->elapsed);
  g_array_unref(chart->markers);
  g_array_unref(chart->remarks);
  g_array_unref(chart->labels);
  g_free(chart);
}

TsBox ts_chart_plot(const TsChart *chart) {
  return chart->plot;
}

double ts_chart_x(const TsChart *chart, double time) {
  const TsChartSpec *spec = &chart->spec;
  return chart->plot.x + (time - spec->from) / (spec->to - spec->from) * chart->plot.width;
}

double ts_chart_time(const TsChart *chart, double x) {
  const TsChartSpec *spec = &chart->spec;
  return spec->from + (x - chart->plot.x) / chart->plot.width * (spec->to - spec->from);
}

void ts_chart_layer_extent(const TsChart *chart, guint32 layer, guint column, double *top,
                           double *bottom) {
  *top = *bottom = ts_chart_base(chart);
  guint32 n_layers = chart->spec.slice->n_layers;
  if (column < chart->layers.first || column >= chart->layers.end || layer >= n_layers)
    return;
  const float *y = ts_samples_at(&chart->layers, column);
  guint parts = chart->layers.width / n_layers;
  *top = chart->plot.y + y[(layer + 1) * parts - 1];
  if (ts_chart_mode(chart) == TS_MODE_LINES) {
    *bottom = *top + 1.5;
    *top -= 1.5;
  } else if (layer > 0) {
    *bottom = chart->plot.y + y[layer * parts - 1];
  }
}

double ts_chart_layer_y(const TsChart *chart, guint32 census, guint32 layer) {
  const TsSlice *slice = chart->spec.slice;
  const guint64 *values = slice->values + (gsize)census * slice->n_layers;
  double value = 0;
  for (guint32 i = ts_chart_mode(chart) == TS_MODE_LINES ? layer : 0;
       i <= layer && i < slice->n_layers; i++)
    value += values[i];
  if (ts_chart_mode(chart) == TS_MODE_SHARE)
    value *= 100.0 / MAX(slice->totals[census], 1);
  return ts_chart_y(chart, value);
}

// The census that the column under `x` shows, or else the nearest.
static guint32 census_at(const TsChart *chart, double x) {
  const TsSlice *slice = chart->spec.slice;
  if (slice->n_censuses == 0)
    return TS_NONE;
  guint32 first = ts_times_search(slice->times, slice->n_censuses, ts_chart_time(chart, floor(x)));
  guint32 end =
      ts_times_search(slice->times, slice->n_censuses, ts_chart_time(chart, floor(x) + 1));
  if (first < end)
    return ts_slice_highest_census(slice, first, end);
  if (first == 0 || first == slice->n_censuses)
    return first - (first > 0);
  double time = ts_chart_time(chart, x);
  return time - slice->times[first - 1] < slice->times[first] - time ? first - 1 : first;
}

static guint32 layer_at(const TsChart *chart, TsPoint point) {
  guint column = MIN(point.x - chart->plot.x, chart->n_columns - 1);
  guint32 nearest = TS_NONE;
  double least = ts_chart_mode(chart) == TS_MODE_LINES ? LINE_REACH : 1e-9;
  for (guint32 layer = 0; layer < chart->spec.slice->n_layers; layer++) {
    double top, bottom;
    ts_chart_layer_extent(chart, layer, column, &top, &bottom);
    double distance = MAX(top - point.y, point.y - bottom);
    if (bottom > top && distance < least) {
      least = distance;
      nearest = layer;
    }
  }
  return nearest;
}

TsChartHit ts_chart_hit(const TsChart *chart, double x, double y) {
  TsChartHit hit = {TS_NONE, TS_NONE, TS_NONE, TS_NONE, NULL, NULL};
  TsPoint point = {x, y};
  if (ts_box_contains(chart->plot, point)) {
    hit.census = census_at(chart, x);
    hit.layer = layer_at(chart, point);
  }
  hit.marker = ts_chart_marker_at(chart, point);
  hit.pause = ts_chart_pause_at(chart, point);
  ts_chart_hit_remarks(chart, point, &hit);
  return hit;
}

void ts_overview_draw(const TsChartSpec *spec, cairo_t *cr, TsBox box) {
  if (box.width < 1 || box.height < 1)
    return;
  const TsTheme *theme = spec->theme;
  double from, to;
  ts_chart_extent(spec->slice, &from, &to);
  // A widget's context does not tell the screen's scale, and a strip is cheap to draw for the
  // finer.
  TsPainter painter = ts_cairo_painter(cr, 2);
  painter.box(&painter, box, 3, ts_colour_faded(theme->grid, 0.5), 0);

  g_autofree double *edges = column_edges(from, to, box.width);
  TsCurves total = single_curve(ts_trace_total(spec->slice, (TsColumns){edges, box.width}),
                                ts_colour_mix(theme->other, theme->dim_text, 0.2), 0);
  ts_curves_rasterise(&total, 1, &painter, box, MAX(ts_trace_highest(total.trace), 1) * 1.15);
  ts_curves_clear(&total, 1);

  if (spec->from <= from && spec->to >= to)
    return;
  double left = round(CLAMP((spec->from - from) / (to - from) * box.width, 0, box.width - 3));
  double right = round(CLAMP((spec->to - from) / (to - from) * box.width, left + 3, box.width));
  TsBox view = {box.x + left, box.y, right - left, box.height};
  painter.box(&painter, view, 3, ts_colour_faded(theme->accent, 0.16), 0);
  painter.box(&painter, ts_box_grown(view, -0.5), 3, theme->accent, 1);
}
