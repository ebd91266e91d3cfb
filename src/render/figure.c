// SPDX-License-Identifier: BSD-3-Clause

#include "render/figure.h"

#include "render/columns.h"
#include "render/content.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 28
#define GAP 14
#define AXIS_TITLE_WIDTH 12
#define TITLE_FONT ((TsFont){.size = 20, .bold = TRUE})
#define COMMAND_FONT ((TsFont){.size = 11, .mono = TRUE})
#define SCOPE_FONT ((TsFont){.size = 12})
#define LEGEND_ROW 21 // at its tightest
#define FOOTER_SHARE 0.32
#define COMPARISON_FOOTER_SHARE 0.24
#define MAX_SIDE 4000 // of the layout
#define FIGURE_CHANGES 4
#define MIN_SECTIONS_HEIGHT 160

typedef struct {
  const TsExport *export;
  const TsTheme *theme;
  TsPainter *painter;
  gboolean in_report;
  TsBox room; // what is not yet painted on
} Figure;

TsFigureSize ts_figure_size(const TsExport *export, gboolean in_report) {
  double width = MAX(export->width, 1), height = MAX(export->height, 1);
  double shrink = MIN(width / 800, height / 450), grow = MIN(width / 1600, height / 900);
  double scale = MAX(MAX(MIN(shrink, 1), grow), MAX(width, height) / MAX_SIDE);
  TsFigureSize size = {width / scale, height / scale, scale};
  // On a page, a shallow flame graph leaves no gap under it.
  if (in_report && ts_figure_kind(export) == TS_FIGURE_FLAME) {
    g_autoptr(TsFlame) flame = ts_flame_new(&export->flame, size.width);
    size.height = MIN(size.height, ts_flame_height(flame) + 3 * GAP);
  }
  return size;
}

static void take_top(Figure *figure, double height) {
  figure->room.y += height;
  figure->room.height -= height;
}

static void paint_top_line(Figure *figure, const char *text, TsFont font, TsColour colour) {
  if (!text)
    return;
  double height = round(font.size * 1.3 + 4);
  g_autofree char *line = ts_text_fit(text, font, figure->room.width);
  ts_paint_text(figure->painter, figure->room.x, figure->room.y + height / 2, line, font, colour,
                TS_ALIGN_START);
  take_top(figure, height);
}

static void paint_verdict(Figure *figure) {
  const TsComparison *comparison = figure->export->comparison;
  g_autoptr(GPtrArray) blocks = ts_blocks_new();
  ts_blocks_add(blocks, TS_BLOCK_TEXT, comparison->verdict);
  for (guint i = 0; i < MIN(comparison->warnings->len, 2); i++)
    ts_blocks_add(blocks, TS_BLOCK_ASIDE, g_ptr_array_index(comparison->warnings, i));
  g_auto(TsTextColumns) text =
      ts_text_columns(blocks, figure->theme, 1, figure->room.width, figure->room.height / 5);
  take_top(figure, 5);
  ts_text_columns_paint(&text, figure->painter, (TsPoint){figure->room.x, figure->room.y});
  take_top(figure, ceil(text.height));
}

static void paint_header(Figure *figure) {
  const TsExport *export = figure->export;
  TsFigureKind kind = ts_figure_kind(export);
  if (!figure->in_report) {
    g_autofree char *title = ts_content_title(export);
    paint_top_line(figure, title, TITLE_FONT, figure->theme->text);
    g_autofree char *commands = ts_content_commands(export);
    paint_top_line(figure, commands, COMMAND_FONT, figure->theme->dim_text);
  }
  g_autofree char *scope = ts_content_scope(export);
  if (kind == TS_FIGURE_FLAME)
    paint_top_line(figure, ts_flame_caption(export->flame.weight), SCOPE_FONT,
                   figure->theme->dim_text);
  else if (kind != TS_FIGURE_STATISTICS)
    paint_top_line(figure, scope, SCOPE_FONT, figure->theme->dim_text);
  if (export->comparison && !figure->in_report)
    paint_verdict(figure);
  take_top(figure, GAP);
}

static TsTextColumns lay_out_footer(const Figure *figure, const GPtrArray *blocks, double share) {
  guint count = blocks->len > 1 ? CLAMP(figure->room.width / 350, 1, MIN(blocks->len, 3)) : 1;

  return ts_text_columns(blocks, figure->theme, count, figure->room.width,
                         floor(figure->room.height * share));
}

static double footer_room(const TsTextColumns *footer) {
  return footer->height > 0 ? ceil(footer->height) + 1.5 * GAP : 0;
}

static void paint_footer(Figure *figure, const TsTextColumns *footer) {
  if (footer->height == 0)
    return;
  figure->room.height -= footer_room(footer);
  TsBox room = figure->room;
  double y = round(room.y + room.height + GAP / 2.0);
  ts_paint_rectangle(figure->painter, (TsBox){room.x, y, room.width, 1}, figure->theme->grid);
  ts_text_columns_paint(footer, figure->painter, (TsPoint){room.x, y + GAP});
  if (!footer->complete)
    ts_paint_text(figure->painter, room.x + room.width, y + GAP + footer->height + MARGIN / 2.0,
                  _("The full report has more."), (TsFont){.size = 11}, figure->theme->dim_text,
                  TS_ALIGN_END);
}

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

static void paint_legend(Figure *figure, double width) {
  const TsExport *export = figure->export;
  TsBox room = figure->room;
  for (int limit = room.height / LEGEND_ROW; limit >= 0; limit--) {
    g_autoptr(GPtrArray) blocks = ts_blocks_new();
    ts_content_add_legend(blocks, export, limit);
    const TsBlock *table = g_ptr_array_index(blocks, 0);
    if (table->rows->len * LEGEND_ROW > room.height && limit > 0)
      continue;
    g_auto(TsTextColumns) legend = ts_text_columns(blocks, figure->theme, 1, width, room.height);
    ts_text_columns_paint(&legend, figure->painter, (TsPoint){room.x + room.width - width, room.y});
    break;
  }
  figure->room.width -= width + 1.5 * GAP;
}

// The charts of a figure, from the top down.
typedef struct {
  TsChartSpec specs[2];
  TsChart *charts[2];
  guint count;
  double height; // of each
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
  for (guint i = 0; i < charts.count; i++) {
    TsChartSpec *spec = &charts.specs[i];
    spec->theme = export->theme;
    if (charts.count == 2 && !spec->caption)
      spec->caption = i == 0 ? _("Before") : _("After");
  }
  return charts;
}

static void lay_out_charts(Charts *charts, double width, double height) {
  clear_charts(charts);
  charts->height = floor(height / charts->count);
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

static GPtrArray *footer_blocks(const Figure *figure, const Charts *charts) {
  GPtrArray *blocks = ts_blocks_new();
  if (figure->in_report)
    return blocks;
  if (figure->export->comparison && !abridges_notes(charts))
    ts_content_add_changes(blocks, figure->export->comparison, FIGURE_CHANGES);
  ts_content_add_findings(blocks, figure->export, FALSE);
  for (guint i = 0; i < charts->count && charts->charts[i]; i++)
    ts_content_add_notes(blocks, &charts->specs[i], charts->charts[i]);
  return blocks;
}

static const char *axis_title(const TsSlice *slice) {
  return slice->query->mode == TS_MODE_SHARE ? _("Share of the heap") : _("Heap memory");
}

static void paint_charts(Figure *figure) {
  Charts charts = choose_charts(figure->export);
  // Two charts need the height that a footer across the whole figure saves.
  double legend = legend_width(figure), width = figure->room.width - legend - 1.5 * GAP;
  if (charts.count == 1)
    paint_legend(figure, legend);
  g_auto(TsTextColumns) footer = {0};
  // Notes that the chart cuts short go to the footer, which leaves the chart less room in turn.
  for (double reserved = -1; reserved < 0 || abridges_notes(&charts);) {
    g_autoptr(GPtrArray) blocks = footer_blocks(figure, &charts);
    ts_text_columns_clear(&footer);
    gboolean tight = charts.count == 2 && !abridges_notes(&charts);
    footer = lay_out_footer(figure, blocks, tight ? COMPARISON_FOOTER_SHARE : FOOTER_SHARE);
    if (footer_room(&footer) <= reserved)
      break;
    reserved = footer_room(&footer);
    lay_out_charts(&charts, width, figure->room.height - reserved);
  }
  paint_footer(figure, &footer);
  if (charts.count == 2)
    paint_legend(figure, legend);

  TsPainter *painter = figure->painter;
  for (guint i = 0; i < charts.count; i++) {
    painter->origin =
        (TsPoint){figure->room.x + AXIS_TITLE_WIDTH, round(figure->room.y + i * charts.height)};
    ts_chart_paint(charts.charts[i], painter);
    painter->text(painter, (TsPoint){-2, round(ts_box_centre(ts_chart_plot(charts.charts[i])).y)},
                  axis_title(charts.specs[i].slice), SCOPE_FONT, figure->theme->dim_text,
                  TS_ALIGN_UPWARD);
  }
  painter->origin = (TsPoint){0};
  clear_charts(&charts);
}

static void add_sections(GPtrArray *blocks, const Figure *figure, guint limit) {
  const GPtrArray *sections = figure->export->diagnosis->sections;
  // Those with bars are the last to go.
  guint lists = limit;
  for (guint i = 0; i < sections->len; i++)
    lists -=
        lists > 0 && ((const TsSection *)g_ptr_array_index(sections, i))->style != TS_SECTION_LIST;
  for (guint i = 0; i < sections->len && limit > 0; i++) {
    const TsSection *section = g_ptr_array_index(sections, i);
    if (section->style == TS_SECTION_LIST && lists == 0)
      continue;
    lists -= section->style == TS_SECTION_LIST;
    limit--;
    ts_content_add_section(blocks, section, figure->theme);
  }
}

static GPtrArray *statistics_blocks(const Figure *figure, guint n_sections) {
  const TsExport *export = figure->export;
  GPtrArray *blocks = ts_blocks_new();
  if (export->comparison) {
    ts_content_add_changes(blocks, export->comparison, G_MAXUINT);
    ts_content_add_paired_sections(blocks, export->comparison, figure->theme, n_sections);
  } else {
    add_sections(blocks, figure, n_sections);
  }
  return blocks;
}

static void paint_findings(Figure *figure) {
  g_autoptr(GPtrArray) findings = ts_blocks_new();
  if (!figure->in_report)
    ts_content_add_findings(findings, figure->export, FALSE);
  g_auto(TsTextColumns) footer = lay_out_footer(figure, findings, FOOTER_SHARE);
  paint_footer(figure, &footer);
}

static void paint_sections(Figure *figure) {
  TsBox room = figure->room;
  // Fewer sections in whole sentences read better than all of them cut short.
  for (guint n_sections = figure->export->diagnosis->sections->len;; n_sections--) {
    g_autoptr(GPtrArray) blocks = statistics_blocks(figure, n_sections);
    guint count = CLAMP(room.width / 360, 1, figure->export->comparison ? 2 : 3);
    g_auto(TsTextColumns) text =
        ts_text_columns(blocks, figure->theme, count, room.width, room.height);
    if (text.whole || (text.complete && n_sections <= 3) || n_sections <= 1) {
      ts_text_columns_paint(&text, figure->painter, (TsPoint){room.x, room.y});
      return;
    }
  }
}

static void paint_statistics(Figure *figure) {
  paint_findings(figure);
  paint_sections(figure);
}

static void paint_flame(Figure *figure) {
  // Unless the flame graph was asked for, the figure stands for the whole run.
  gboolean whole_run = !figure->export->show_flame && !figure->in_report;
  if (whole_run)
    paint_findings(figure);
  TsFlameSpec spec = figure->export->flame;
  spec.theme = figure->theme;
  TsBox room = figure->room;
  g_autoptr(TsFlame) flame = ts_flame_new(&spec, room.width);
  gboolean cut = ts_flame_height(flame) > room.height;
  figure->painter->origin = (TsPoint){room.x, room.y};
  ts_flame_paint(flame, figure->painter, 0, room.height - (cut ? GAP : 0));
  if (cut)
    ts_paint_text(figure->painter, 0, room.height - 5, _("Deeper calls are not shown."), SCOPE_FONT,
                  figure->theme->dim_text, TS_ALIGN_START);
  figure->painter->origin = (TsPoint){0};
  take_top(figure, ts_flame_height(flame) + 1.5 * GAP);
  if (whole_run && figure->room.height > MIN_SECTIONS_HEIGHT)
    paint_sections(figure);
}

static void paint_figure(const TsExport *export, TsPainter *painter, gboolean in_report) {
  static void (*const bodies[])(Figure *) = {[TS_FIGURE_CHART] = paint_charts,
                                             [TS_FIGURE_COMPARISON] = paint_charts,
                                             [TS_FIGURE_FLAME] = paint_flame,
                                             [TS_FIGURE_STATISTICS] = paint_statistics};
  TsFigureSize size = ts_figure_size(export, in_report);
  ts_paint_rectangle(painter, (TsBox){0, 0, ceil(size.width), ceil(size.height)},
                     export->theme->background);
  TsBox room =
      ts_box_grown((TsBox){0, 0, floor(size.width), floor(size.height)}, in_report ? -2 : -MARGIN);
  Figure figure = {export, export->theme, painter, in_report, room};
  if (!in_report)
    take_top(&figure, -6); // the title's own leading
  paint_header(&figure);
  bodies[ts_figure_kind(export)](&figure);
}

void ts_figure_append_svg(const TsExport *export, GString *svg, gboolean in_report) {
  TsFigureSize size = ts_figure_size(export, in_report);
  g_string_append_printf(
      svg, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 ",
      export->width, (int)lround(size.height * size.scale));
  ts_svg_append_number(svg, size.width);
  g_string_append_c(svg, ' ');
  ts_svg_append_number(svg, size.height);
  g_autofree char *title = ts_content_title(export);
  g_autofree char *family = ts_text_family();
  g_autofree char *rest = g_markup_printf_escaped(
      "\" role=\"img\" aria-label=\"%s\" font-family=\"%s\" stroke-linejoin=\"round\">\n", title,
      family);
  g_string_append(svg, rest);
  TsPainter painter = ts_svg_painter(svg);
  paint_figure(export, &painter, in_report);
  g_string_append(svg, "</svg>\n");
}

void ts_figure_draw(const TsExport *export, cairo_t *cr, double pixels, gboolean in_report) {
  double scale = ts_figure_size(export, in_report).scale;
  cairo_save(cr);
  cairo_scale(cr, scale, scale);
  TsPainter painter = ts_cairo_painter(cr, pixels * scale);
  paint_figure(export, &painter, in_report);
  cairo_restore(cr);
}
