// SPDX-License-Identifier: BSD-3-Clause

#include "render/figure.h"

#include "render/figure-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define TITLE_SIZE 20
#define MIN_TITLE_SIZE 15
#define MAX_HEADER_LINES 2
#define COMMAND_FONT ((TsFont){.size = 11, .mono = TRUE})
#define MAX_SIDE 4000 // of the layout
#define MIN_SECTIONS_HEIGHT 160
#define FLAME_COST_CENTRES 6

static void take_top(Figure *figure, double height) {
  figure->room.y += height;
  figure->room.height -= height;
}

static void paint_top_text(Figure *figure, const char *text, TsFont font, TsColour colour) {
  if (!text)
    return;
  gboolean cut;
  g_auto(GStrv) lines = ts_text_wrap(text, font, figure->room.width, MAX_HEADER_LINES, &cut);
  figure->abridged |= cut;
  double height = round(font.size * 1.3);
  for (GStrv line = lines; *line; line++) {
    ts_paint_text(figure->painter, figure->room.x, figure->room.y + 2 + height / 2, *line, font,
                  colour, TS_ALIGN_START);
    take_top(figure, height);
  }
  take_top(figure, 4);
}

// A long title gets smaller before it gets a second line.
static void paint_title(Figure *figure) {
  g_autofree char *title = ts_content_title(figure->export);
  TsFont font = {.size = TITLE_SIZE, .bold = TRUE};
  while (font.size > MIN_TITLE_SIZE && ts_text_measure(title, font) > figure->room.width)
    font.size--;
  paint_top_text(figure, title, font, figure->theme->text);
}

static void paint_verdict(Figure *figure) {
  const TsComparison *comparison = figure->export->comparison;
  g_autoptr(GPtrArray) blocks = ts_blocks_new();
  ts_blocks_add(blocks, TS_BLOCK_TEXT, comparison->verdict);
  for (guint i = 0; i < MIN(comparison->warnings->len, 2); i++)
    ts_blocks_add(blocks, TS_BLOCK_ASIDE, g_ptr_array_index(comparison->warnings, i));
  g_auto(TsTextColumns) text =
      ts_text_columns(blocks, figure->theme, 1, figure->room.width, figure->room.height / 5);
  figure->abridged |= !text.whole;
  take_top(figure, 5);
  ts_text_columns_paint(&text, figure->painter, (TsPoint){figure->room.x, figure->room.y});
  take_top(figure, ceil(text.height));
}

static void paint_header(Figure *figure) {
  const TsExport *export = figure->export;
  TsFigureKind kind = ts_figure_kind(export);
  if (!figure->in_report) {
    paint_title(figure);
    g_autofree char *commands = ts_content_commands(export);
    paint_top_text(figure, commands, COMMAND_FONT, figure->theme->dim_text);
  }
  g_autofree char *scope = ts_content_scope(export);
  if (kind == TS_FIGURE_FLAME)
    paint_top_text(figure, ts_flame_caption(export->flame.weight), SCOPE_FONT,
                   figure->theme->dim_text);
  else if (kind != TS_FIGURE_STATISTICS)
    paint_top_text(figure, scope, SCOPE_FONT, figure->theme->dim_text);
  if (export->comparison && !figure->in_report)
    paint_verdict(figure);
  take_top(figure, GAP);
}

TsTextColumns ts_figure_footer(const Figure *figure, const GPtrArray *blocks, double share) {
  double column = blocks->len > 6 ? 240 : 350; // many items are mostly short notes
  guint count = blocks->len > 1 ? CLAMP(figure->room.width / column, 1, MIN(blocks->len, 3)) : 1;
  return ts_text_columns(blocks, figure->theme, count, figure->room.width,
                         floor(figure->room.height * share));
}

double ts_footer_room(const TsTextColumns *footer) {
  return footer->height > 0 ? ceil(footer->height) + 1.5 * GAP : 0;
}

void ts_figure_paint_footer(Figure *figure, const TsTextColumns *footer) {
  if (footer->height == 0)
    return;
  figure->abridged |= !footer->whole;
  figure->room.height -= ts_footer_room(footer);
  TsBox room = figure->room;
  double y = round(room.y + room.height + GAP / 2.0);
  ts_paint_rectangle(figure->painter, (TsBox){room.x, y, room.width, 1}, figure->theme->grid);
  ts_text_columns_paint(footer, figure->painter, (TsPoint){room.x, y + GAP});
  if (!footer->complete)
    ts_paint_text(figure->painter, room.x + room.width, y + GAP + footer->height + MARGIN / 2.0,
                  _("The full report has more."), (TsFont){.size = 11}, figure->theme->dim_text,
                  TS_ALIGN_END);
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
    ts_content_add_section(blocks, section, NULL, figure->theme);
  }
}

static GPtrArray *statistics_blocks(const Figure *figure, guint n_sections) {
  const TsExport *export = figure->export;
  GPtrArray *blocks = ts_blocks_new();
  if (export->comparison) {
    ts_content_add_changes(blocks, export->comparison, G_MAXUINT);
    ts_content_add_paired_sections(blocks, export->comparison, figure->theme, n_sections);
    return blocks;
  }
  if (ts_figure_kind(export) == TS_FIGURE_FLAME)
    ts_content_add_cost_centres(blocks, export->diagnosis->profile->run, NULL, FLAME_COST_CENTRES);
  add_sections(blocks, figure, n_sections);
  if (blocks->len == 0 && export->diagnosis->missing)
    ts_blocks_add(blocks, TS_BLOCK_TEXT, export->diagnosis->missing);
  return blocks;
}

static void paint_findings(Figure *figure) {
  g_autoptr(GPtrArray) findings = ts_blocks_new();
  if (!figure->in_report)
    ts_content_add_findings(findings, figure->export, FALSE);
  g_auto(TsTextColumns) footer = ts_figure_footer(figure, findings, FOOTER_SHARE);
  ts_figure_paint_footer(figure, &footer);
}

static void paint_sections(Figure *figure) {
  TsBox room = figure->room;
  // Fewer sections in whole sentences read better than all of them cut short.
  for (guint n_sections = figure->export->diagnosis->sections->len;; n_sections--) {
    g_autoptr(GPtrArray) blocks = statistics_blocks(figure, n_sections);
    guint count = CLAMP(room.width / 320, 1, figure->export->comparison ? 2 : 3);
    g_auto(TsTextColumns) text =
        ts_text_columns(blocks, figure->theme, count, room.width, room.height);
    if (text.whole || (text.complete && n_sections <= 3) || n_sections <= 1) {
      figure->abridged |= !text.whole;
      ts_text_columns_paint(&text, figure->painter, (TsPoint){room.x, room.y});
      return;
    }
    figure->abridged = TRUE;
    if (figure->trial)
      return;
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
  figure->abridged |= cut;
  if (cut && figure->trial)
    return;
  figure->painter->origin = (TsPoint){room.x, room.y};
  ts_flame_paint(flame, figure->painter, 0, room.height - (cut ? GAP : 0));
  if (cut)
    ts_paint_text(figure->painter, 0, room.height - 5, _("Deeper calls are not shown."), SCOPE_FONT,
                  figure->theme->dim_text, TS_ALIGN_START);
  figure->painter->origin = (TsPoint){0};
  take_top(figure, ts_flame_height(flame) + 1.5 * GAP);
  if (whole_run && figure->room.height > MIN_SECTIONS_HEIGHT)
    paint_sections(figure);
  else
    figure->abridged |= whole_run;
}

// FALSE when something had to be cut short or left out.
static gboolean paint_figure(Figure figure, TsFigureSize size) {
  static void (*const bodies[])(Figure *) = {[TS_FIGURE_CHART] = ts_figure_paint_charts,
                                             [TS_FIGURE_COMPARISON] = ts_figure_paint_charts,
                                             [TS_FIGURE_FLAME] = paint_flame,
                                             [TS_FIGURE_STATISTICS] = paint_statistics};
  ts_paint_rectangle(figure.painter, (TsBox){0, 0, ceil(size.width), ceil(size.height)},
                     figure.theme->background);
  figure.room = ts_box_grown((TsBox){0, 0, floor(size.width), floor(size.height)},
                             figure.in_report ? -2 : -MARGIN);
  if (!figure.in_report)
    take_top(&figure, -6); // the title's own leading
  paint_header(&figure);
  bodies[ts_figure_kind(figure.export)](&figure);
  return !figure.abridged;
}

static TsFigureSize scaled(const TsExport *export, double scale) {
  return (TsFigureSize){MAX(export->width, 1) / scale, MAX(export->height, 1) / scale, scale};
}

// The scale at which a layout of the given size just fits.
static double scale_to_fit(const TsExport *export, double width, double height) {
  return MIN(MAX(export->width, 1) / width, MAX(export->height, 1) / height);
}

// Tables and a flame graph do not stretch as a chart does, so they are magnified to fill the room.
static TsFigureSize magnified(const TsExport *export, TsFigureSize size) {
  static const double zooms[] = {1.15, 1.3, 1.5};
  double scale = size.scale;
  for (guint i = 0; i < G_N_ELEMENTS(zooms); i++) {
    TsFigureSize larger = scaled(export, scale * zooms[i]);
    g_autoptr(GString) draft = g_string_new(NULL);
    TsPainter painter = ts_svg_painter(draft);
    Figure trial = {export, export->theme, &painter, .trial = TRUE};
    if (larger.scale > scale_to_fit(export, 800, 450) || !paint_figure(trial, larger))
      break;
    size = larger;
  }
  return size;
}

TsFigureSize ts_figure_size(const TsExport *export, gboolean in_report) {
  TsFigureKind kind = ts_figure_kind(export);
  double shrink = kind == TS_FIGURE_COMPARISON && !in_report ? scale_to_fit(export, 1000, 640)
                                                             : scale_to_fit(export, 800, 450);
  double least = MAX(export->width, export->height) / (double)MAX_SIDE;
  TsFigureSize size =
      scaled(export, MAX(MAX(MIN(shrink, 1), scale_to_fit(export, 1600, 900)), least));
  if (!in_report && (kind == TS_FIGURE_FLAME || kind == TS_FIGURE_STATISTICS))
    return magnified(export, size);
  // On a page, a shallow flame graph leaves no gap under it.
  if (kind == TS_FIGURE_FLAME) {
    g_autoptr(TsFlame) flame = ts_flame_new(&export->flame, size.width);
    size.height = MIN(size.height, ts_flame_height(flame) + 4 * GAP);
  }
  return size;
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
  paint_figure((Figure){export, export->theme, &painter, .in_report = in_report}, size);
  g_string_append(svg, "</svg>\n");
}

void ts_figure_draw(const TsExport *export, cairo_t *cr, double pixels, gboolean in_report) {
  TsFigureSize size = ts_figure_size(export, in_report);
  cairo_save(cr);
  cairo_scale(cr, size.scale, size.scale);
  TsPainter painter = ts_cairo_painter(cr, pixels * size.scale);
  paint_figure((Figure){export, export->theme, &painter, .in_report = in_report}, size);
  cairo_restore(cr);
}
