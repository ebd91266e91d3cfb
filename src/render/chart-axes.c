// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"

#include <glib/gi18n.h>
#include <math.h>

// The least of 1, 2, 5, 10, 20… that is at least `least`.
static double round_step(double least) {
  double power = pow(10, floor(log10(least)));
  double digits = least / power;
  return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

static TsText tick_text(double value, double step, const char *unit) {
  gboolean zero = fabs(value) < step / 2;
  int decimals = zero ? 0 : (int)MAX(ceil(-log10(step) - 1e-9), 0);
  TsText label;
  g_snprintf(label.text, sizeof label.text, "%.*f%s", decimals, zero ? 0 : value, unit);
  return label;
}

void ts_chart_paint_grid(const TsChart *chart, TsPainter *painter) {
  static const char *const units[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
  const TsTheme *theme = chart->spec.theme;
  TsBox plot = chart->plot;
  guint unit = 0;
  double top = chart->top;
  for (; top >= 1200 && unit + 1 < G_N_ELEMENTS(units); unit++)
    top /= 1024;
  double spacing = CLAMP(plot.height / 9, 19, 60);
  double step = round_step(MAX(top * spacing / plot.height, unit == 0 ? 1 : 0));
  const char *suffix = ts_chart_mode(chart) == TS_MODE_SHARE ? "%" : units[unit];
  for (guint i = 0; i * step <= top; i++) {
    double y = round(ts_chart_base(chart) - i * step / top * plot.height);
    if (i > 0)
      ts_paint_rectangle(painter, (TsBox){plot.x, y, plot.width, 1}, theme->grid);
    ts_paint_text(painter, plot.x - 8, y, tick_text(i * step, step, suffix).text, TS_AXIS_FONT,
                  theme->dim_text, TS_ALIGN_END);
  }
}

char *ts_chart_time_title(const TsChartSpec *spec) {
  const char *clock = ts_clock_title(spec->slice->query->clock);
  /* Translators: the title of the time axis. %s is a clock, such as "Elapsed time". */
  return spec->relative_time ? g_strdup_printf(_("%s, as a share of the run"), clock)
                             : g_strdup(clock);
}

// Returns the x up to which ticks can be labelled.
static double paint_time_title(const TsChart *chart, TsPainter *painter, double tick_y) {
  const TsChartSpec *spec = &chart->spec;
  if (spec->omit_time_title)
    return chart->width + TS_PLOT_RIGHT; // a figure has a gap before its legend
  g_autofree char *title = ts_chart_time_title(spec);
  double right = chart->plot.x + chart->plot.width;
  if (!chart->compact) {
    ts_paint_text(painter, ts_box_centre(chart->plot).x, tick_y + TS_ROW_HEIGHT, title,
                  TS_AXIS_FONT, spec->theme->dim_text, TS_ALIGN_CENTRE);
    return chart->width;
  }
  ts_paint_text(painter, right, tick_y, title, TS_AXIS_FONT, spec->theme->dim_text, TS_ALIGN_END);
  return right - ts_text_measure(title, TS_AXIS_FONT) - 14;
}

void ts_chart_paint_time_axis(const TsChart *chart, TsPainter *painter) {
  const TsChartSpec *spec = &chart->spec;
  TsColour rule = ts_colour_mix(spec->theme->dim_text, spec->theme->background, 0.35);
  double base = ts_chart_base(chart), below = base + chart->pauses.height;
  double label_y = below + 5 + TS_ROW_HEIGHT / 2.0;
  ts_paint_rectangle(painter, (TsBox){chart->plot.x, base, chart->plot.width, 1}, rule);
  double limit = paint_time_title(chart, painter, label_y);

  double unit = 1; // in seconds
  if (spec->relative_time) {
    double start;
    ts_chart_extent(spec->slice, &start, &unit);
    unit /= 100;
  }
  double from = spec->from / unit, to = spec->to / unit;
  double digits = log10(MAX(fabs(to), 1) / MIN(to - from, 1));
  double step = round_step((to - from) * (60 + 7 * digits) / chart->plot.width);
  double first = ceil(from / step - 1e-9);
  for (guint i = 0; i <= chart->n_columns / 60 && (first + i) * step <= to + step * 1e-9; i++) {
    double value = (first + i) * step;
    double x = MIN(round(ts_chart_x(chart, value * unit)), chart->plot.x + chart->plot.width - 1);
    TsText label = tick_text(value, step, spec->relative_time ? "%" : " s");
    if (x + ts_text_measure(label.text, TS_AXIS_FONT) / 2 > limit)
      break;
    ts_paint_rectangle(painter, (TsBox){x, below + 1, 1, 4}, rule);
    ts_paint_text(painter, x, label_y, label.text, TS_AXIS_FONT, spec->theme->dim_text,
                  TS_ALIGN_CENTRE);
  }
}
