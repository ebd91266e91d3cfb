// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"

#include "core/units.h"

#include <glib/gi18n.h>
#include <math.h>

#define THINNEST_SEEN 1.5
#define DOT_SPACING 14 // censuses get dots when they average this far apart
#define MAX_DOTS 600

// These two bound the size of a vector picture.
#define MAX_OUTLINED_LAYERS 64
#define MAX_OUTLINED_POINTS 15000

static void describe_layer(TsPainter *painter, const TsLayer *layer) {
  g_autofree char *name = g_strjoin(" ", layer->name, layer->context, NULL);
  /* Translators: a band's name and its highest size. */
  g_autofree char *text =
      g_strdup_printf(_("%s: peak %s"), name, ts_bytes(layer->figures.peak).text);
  ts_paint_describe(painter, text);
}

static int by_falling_peak(gconstpointer a, gconstpointer b, gpointer data) {
  const TsLayer *layers = data;
  guint64 first = layers[*(const guint32 *)a].figures.peak;
  guint64 second = layers[*(const guint32 *)b].figures.peak;
  return (first < second) - (first > second);
}

// A mask of the layers that get an outline of their own.
static guint8 *largest_layers(const TsSlice *slice) {
  g_autofree guint32 *order = g_new(guint32, slice->n_layers);
  for (guint32 i = 0; i < slice->n_layers; i++)
    order[i] = i;
  g_qsort_with_data(order, slice->n_layers, sizeof *order, by_falling_peak, slice->layers);
  guint8 *chosen = g_new0(guint8, slice->n_layers);
  for (guint32 i = 0; i < MIN(slice->n_layers, MAX_OUTLINED_LAYERS); i++)
    chosen[order[i]] = TRUE;
  return chosen;
}

// Paints a run of small layers as one grey area, and returns the lowest of them.
static guint32 outline_small_layers(const TsChart *chart, TsPainter *painter, TsCurves *curves,
                                    const guint8 *chosen, guint32 highest) {
  guint32 lowest = highest;
  while (lowest > 0 && !chosen[lowest - 1])
    lowest--;
  if (curves->stroke > 0)
    return lowest;
  const TsTrace *trace = curves->trace;
  guint curve = (highest + 1) * (trace->width / chart->spec.slice->n_layers) - 1;
  TsTrace edge = {1, trace->count, trace->x, g_new(double, trace->count)};
  for (guint i = 0; i < trace->count; i++)
    edge.values[i] = trace->values[(gsize)i * trace->width + curve];
  TsColour grey = chart->spec.theme->other;
  ts_curve_outline(&(TsCurves){&edge, &grey, 0}, 0, painter, chart->plot, chart->top);
  g_free(edge.values);
  return lowest;
}

static void outline_curves(const TsChart *chart, TsPainter *painter) {
  const TsSlice *slice = chart->spec.slice;
  guint parts = chart->layers.width / MAX(slice->n_layers, 1);
  guint n_outlines = MIN(slice->n_layers, 2 * MAX_OUTLINED_LAYERS) * parts + chart->n_curves;
  guint n_columns = chart->n_columns;
  gsize n_points = (gsize)chart->curves[0].trace->count * n_outlines;
  for (guint i = 1; i < chart->n_curves; i++)
    n_points += chart->curves[i].trace->count;
  if (n_points > MAX_OUTLINED_POINTS)
    n_columns = MIN(n_columns, MAX_OUTLINED_POINTS / n_outlines);
  TsCurves curves[G_N_ELEMENTS(chart->curves)];
  guint count = ts_chart_trace(chart, n_columns, curves);

  g_autofree guint8 *chosen = largest_layers(slice);
  for (guint32 layer = slice->n_layers; layer-- > 0;) {
    if (!chosen[layer]) {
      layer = outline_small_layers(chart, painter, curves, chosen, layer);
      continue;
    }
    describe_layer(painter, &slice->layers[layer]);
    for (guint part = parts; part-- > 0;)
      ts_curve_outline(curves, layer * parts + part, painter, chart->plot, chart->top);
    ts_paint_describe(painter, NULL);
  }
  for (guint i = 1; i < count; i++)
    ts_curve_outline(&curves[i], 0, painter, chart->plot, chart->top);
  ts_curves_clear(curves, count);
}

static void paint_census_dots(const TsChart *chart, TsPainter *painter) {
  const TsChartSpec *spec = &chart->spec;
  const TsSlice *slice = spec->slice;
  guint32 first = ts_times_search(slice->times, slice->n_censuses, spec->from);
  guint32 end = ts_times_search(slice->times, slice->n_censuses, nextafter(spec->to, INFINITY));
  gboolean lines = ts_chart_mode(chart) == TS_MODE_LINES;
  guint32 lowest = lines ? 0 : slice->n_layers - 1;
  if (slice->n_layers == 0 ||
      (end - first - 1.0) * DOT_SPACING > chart->layers.end - chart->layers.first ||
      (gsize)(end - first) * (slice->n_layers - lowest) > MAX_DOTS)
    return;
  for (guint32 layer = slice->n_layers; layer-- > lowest;) {
    TsColour colour =
        lines ? chart->curves[0].colours[layer] : ts_colour_faded(spec->theme->text, 0.7);
    for (guint32 census = first; census < end; census++)
      ts_paint_dot(painter,
                   (TsPoint){ts_chart_x(chart, slice->times[census]),
                             ts_chart_layer_y(chart, census, layer)},
                   lines ? 2.4 : 1.8, colour);
  }
}

// Veils what lies outside the range that the figures cover.
static void paint_range(const TsChart *chart, TsPainter *painter) {
  const TsChartSpec *spec = &chart->spec;
  const TsQuery *query = spec->slice->query;
  TsBox plot = chart->plot;
  for (int later = 0; later < 2; later++) {
    double time = later ? query->to : query->from;
    if (later ? time >= spec->to : time <= spec->from)
      continue;
    double x = round(ts_chart_x(chart, CLAMP(time, spec->from, spec->to)));
    double left = later ? x : plot.x, right = later ? plot.x + plot.width : x;
    ts_paint_rectangle(painter, (TsBox){left, plot.y, right - left, plot.height},
                       ts_colour_faded(spec->theme->background, 0.62));
    if (time > spec->from && time < spec->to)
      ts_paint_rectangle(painter, (TsBox){x, plot.y, 1, plot.height}, spec->theme->accent);
  }
}

static void paint_divergence(const TsChart *chart, TsPainter *painter) {
  const TsChartSpec *spec = &chart->spec;
  if (!(spec->divergence > spec->from && spec->divergence < spec->to))
    return;
  TsBox plot = chart->plot;
  double x = round(ts_chart_x(chart, spec->divergence));
  for (int y = 0; y < plot.height; y += 8)
    ts_paint_rectangle(painter, (TsBox){x, plot.y + y, 1, MIN(4, plot.height - y)},
                       spec->theme->text);
  const char *text = _("runs diverge");
  double width = ts_text_measure(text, TS_AXIS_FONT) + 8;
  TsBox box = {x - width - 2 >= plot.x ? x - width - 2 : x + 3, plot.y + 1, width, 16};
  if (ts_chart_remarks_cover(chart, box))
    return;
  painter->box(painter, box, 3, ts_colour_faded(spec->theme->background, 0.85), 0);
  ts_paint_text(painter, box.x + 4, box.y + 8, text, TS_AXIS_FONT, spec->theme->text,
                TS_ALIGN_START);
}

// On a scale shared with a far larger run, the bands are thinner than a pixel.
static void paint_size_if_unseen(const TsChart *chart, TsPainter *painter) {
  const TsSlice *slice = chart->spec.slice;
  if (chart->spec.top <= 0 || ts_chart_mode(chart) == TS_MODE_SHARE || slice->n_censuses == 0)
    return;
  guint64 peak = slice->totals[ts_slice_highest_census(slice, 0, slice->n_censuses)];
  if (ts_chart_base(chart) - ts_chart_y(chart, peak) >= THINNEST_SEEN)
    return;
  g_autofree char *text =
      g_strdup_printf(_("At most %s: too small to see on this scale"), ts_bytes(peak).text);
  ts_paint_text(painter, chart->plot.x + chart->plot.width / 2, ts_chart_base(chart) - 12, text,
                TS_AXIS_FONT, chart->spec.theme->text, TS_ALIGN_CENTRE);
}

void ts_chart_paint(const TsChart *chart, TsPainter *painter) {
  ts_chart_paint_grid(chart, painter);
  if (painter->pixels > 0)
    ts_curves_rasterise(chart->curves, chart->n_curves, painter, chart->plot, chart->top);
  else
    outline_curves(chart, painter);
  paint_census_dots(chart, painter);
  ts_chart_paint_events(chart, painter);
  ts_chart_paint_pauses(chart, painter);
  ts_chart_paint_labels(chart, painter);
  paint_range(chart, painter);
  paint_divergence(chart, painter);
  paint_size_if_unseen(chart, painter);
  ts_chart_paint_time_axis(chart, painter);
  ts_chart_paint_remarks(chart, painter);
}

void ts_chart_draw(const TsChart *chart, cairo_t *cr, int scale) {
  TsPainter painter = ts_cairo_painter(cr, MAX(scale, 1));
  ts_chart_paint(chart, &painter);
}
