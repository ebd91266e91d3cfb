// SPDX-License-Identifier: BSD-3-Clause

#include "render/figure-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define AXIS_TITLE_WIDTH 12
#define TIME_TITLE_HEIGHT 18
#define LEGEND_ROW 21 // at its tightest
#define COMPARISON_FOOTER_SHARE 0.24
#define MAX_FOOTER_SHARE 0.42 // when notes would otherwise be left out
#define FIGURE_CHANGES 4

static double widest_name(const TsSlice *slice) {
  double widest = 0;
  for (guint32 i = 0; i < MIN(slice->n_layers, 40); i++) {
    const TsLayer *layer = &slice->layers[i];
    g_autofree char *name = ts_text_line(layer->name, 100);
    // Roughly, for the context can wrap.
    double context = layer->context ? strnlen(layer->context, 100) * 5.5 - 70 : 0;
    widest = MAX(widest, MAX(ts_text_measure(name, (TsFont){.size = 13}), context));
  }
  return widest;
}

static double legend_width(const Figure *figure) {
  const TsExport *export = figure->export;
  double wanted = widest_name(export->chart.slice) + 110;
  if (ts_figure_kind(export) == TS_FIGURE_COMPARISON)
    wanted = MAX(wanted, widest_name(export->before.slice) + 110) + 80;
  return ceil(MIN(MAX(wanted, 210), figure->room.width * 0.32));
}

static void paint_legend(const Figure *figure, TsBox room) {
  const TsExport *export = figure->export;
  for (int limit = room.height / LEGEND_ROW; limit >= 0; limit--) {
    g_autoptr(GPtrArray) blocks = ts_blocks_new();
    ts_content_add_legend(blocks, export, limit);
    const TsBlock *table = g_ptr_array_index(blocks, 0);
    if (table->rows->len * LEGEND_ROW > room.height && limit > 0)
      continue;
    g_auto(TsTextColumns) legend =
        ts_text_columns(blocks, figure->theme, 1, room.width, room.height);
    ts_text_columns_paint(&legend, figure->painter, (TsPoint){room.x, room.y});
    break;
  }
}

// The charts of a figure, from the top down.
typedef struct {
  TsChartSpec specs[2];
  TsChart *charts[2];
  guint count;
  double height;      // of each
  gboolean one_clock; // so the time axis has one title, under them all
} Charts;

static void clear_charts(Charts *charts) {
  for (guint i = 0; i < charts->count; i++)
    g_clear_pointer(&charts->charts[i], ts_chart_free);
}

static Charts choose_charts(const TsExport *export) {
  Charts charts = {0};
  if (ts_figure_kind(export) == TS_FIGURE_COMPARISON) {
    charts.specs[charts.count] = export->before;
    charts.specs[charts.count++].findings = NULL;
  }
  charts.specs[charts.count] = export->chart;
  charts.specs[charts.count++].findings = ts_content_findings(export);
  charts.one_clock = charts.specs[0].slice->query->clock == export->chart.slice->query->clock;
  for (guint i = 0; i < charts.count; i++) {
    TsChartSpec *spec = &charts.specs[i];
    spec->omit_time_title = charts.one_clock;
    spec->theme = export->theme;
    if (charts.count == 2 && !spec->caption)
      spec->caption = i == 0 ? _("Before") : _("After");
  }
  return charts;
}

static void lay_out_charts(Charts *charts, double width, double height) {
  clear_charts(charts);
  charts->height = floor((height - charts->one_clock * TIME_TITLE_HEIGHT) / charts->count);
  for (guint i = 0; i < charts->count; i++)
    charts->charts[i] = ts_chart_new(&charts->specs[i], width - AXIS_TITLE_WIDTH, charts->height);
}

static gboolean abridges_notes(const Charts *charts) {
  for (guint i = 0; i < charts->count && charts->charts[i]; i++)
    for (guint note = 0; charts->specs[i].notes && note < charts->specs[i].notes->len; note++)
      if (ts_chart_abridges_note(charts->charts[i], note))
        return TRUE;
  return FALSE;
}

static GPtrArray *footer_blocks(const Figure *figure, const Charts *charts, gboolean with_changes) {
  GPtrArray *blocks = ts_blocks_new();
  if (figure->in_report)
    return blocks;
  if (with_changes)
    ts_content_add_changes(blocks, figure->export->comparison, FIGURE_CHANGES);
  ts_content_add_findings(blocks, figure->export, FALSE);
  for (guint i = 0; i < charts->count && charts->charts[i]; i++)
    ts_content_add_notes(blocks, &charts->specs[i], charts->charts[i]);
  return blocks;
}

static void paint_axis_titles(const Figure *figure, const Charts *charts) {
  TsBox room = figure->room, plot = ts_chart_plot(charts->charts[0]);
  TsColour colour = figure->theme->dim_text;
  TsPoint middle = ts_box_centre(plot);
  middle.y += (charts->count - 1) * charts->height / 2;
  gboolean share = charts->specs[0].slice->query->mode == TS_MODE_SHARE;
  figure->painter->text(
      figure->painter, (TsPoint){room.x + AXIS_TITLE_WIDTH - 2, round(room.y + middle.y)},
      share ? _("Share of the heap") : _("Heap memory"), SCOPE_FONT, colour, TS_ALIGN_UPWARD);
  if (!charts->one_clock)
    return;
  g_autofree char *title = ts_chart_time_title(&charts->specs[0]);
  ts_paint_text(figure->painter, room.x + AXIS_TITLE_WIDTH + middle.x,
                room.y + charts->count * charts->height + TIME_TITLE_HEIGHT / 2.0, title,
                SCOPE_FONT, colour, TS_ALIGN_CENTRE);
}

static TsTextColumns try_footer(const Figure *figure, const Charts *charts, gboolean with_changes,
                                double share) {
  g_autoptr(GPtrArray) blocks = footer_blocks(figure, charts, with_changes);
  return ts_figure_footer(figure, blocks, share);
}

// The table of changes gives way to the findings' sentences, and the charts' height to notes.
static TsTextColumns lay_out_footer(const Figure *figure, const Charts *charts) {
  gboolean has_notes = abridges_notes(charts), compared = charts->count == 2 && !has_notes;
  double share = compared ? COMPARISON_FOOTER_SHARE : FOOTER_SHARE;
  TsTextColumns footer = try_footer(figure, charts, compared, share);
  if (compared ? !footer.terse : footer.complete || !has_notes)
    return footer;
  ts_text_columns_clear(&footer);
  return try_footer(figure, charts, FALSE, has_notes ? MAX_FOOTER_SHARE : share);
}

void ts_figure_paint_charts(Figure *figure) {
  Charts charts = choose_charts(figure->export);
  TsBox whole = figure->room;
  double legend = legend_width(figure), width = whole.width - legend - 1.5 * GAP;
  gboolean wide = FALSE; // the footer runs on under the legend, to save the charts some height
  g_auto(TsTextColumns) footer = {0};
  // Notes that the chart cuts short go to the footer, which leaves the chart less room in turn.
  for (double reserved = -1; reserved < 0 || abridges_notes(&charts);) {
    wide = charts.count == 2 || abridges_notes(&charts);
    figure->room.width = wide ? whole.width : width;
    ts_text_columns_clear(&footer);
    footer = lay_out_footer(figure, &charts);
    if (ts_footer_room(&footer) <= reserved)
      break;
    reserved = ts_footer_room(&footer);
    lay_out_charts(&charts, width, whole.height - reserved);
  }
  ts_figure_paint_footer(figure, &footer);
  paint_legend(figure, (TsBox){whole.x + whole.width - legend, whole.y, legend,
                               wide ? figure->room.height : whole.height});

  TsPainter *painter = figure->painter;
  for (guint i = 0; i < charts.count; i++) {
    painter->origin =
        (TsPoint){figure->room.x + AXIS_TITLE_WIDTH, round(figure->room.y + i * charts.height)};
    ts_chart_paint(charts.charts[i], painter);
  }
  painter->origin = (TsPoint){0};
  paint_axis_titles(figure, &charts);
  clear_charts(&charts);
}
