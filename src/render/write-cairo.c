// SPDX-License-Identifier: BSD-3-Clause

#include "core/error.h"
#include "render/content.h"
#include "render/figure.h"
#include "render/flow.h"
#include "render/writers.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>
#include <math.h>

#define POINTS_PER_PIXEL 0.75

// A4, in pixels.
#define PAGE_WIDTH 793.7
#define PAGE_HEIGHT 1122.5
#define PAGE_MARGIN 64
#define TEXT_WIDTH (PAGE_WIDTH - 2 * PAGE_MARGIN)
#define PAGE_FIGURE_WIDTH 860 // so that the figure's text stays legible on the page

static cairo_status_t append_bytes(void *out, const unsigned char *data, unsigned int length) {
  g_string_append_len(out, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean check_status(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error(error, TS_ERROR, TS_ERROR_OUTPUT, _("The picture cannot be drawn: %s"),
                cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *ts_export_image(const TsExport *export, double scale) {
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, MAX(lround(export->width * scale), 1),
                                 MAX(lround(export->height * scale), 1));
  if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
    return image;
  cairo_t *cr = cairo_create(image);
  TsColour paper = export->theme->background;
  cairo_set_source_rgb(cr, paper.red, paper.green, paper.blue);
  cairo_paint(cr);
  cairo_scale(cr, scale, scale);
  ts_figure_draw(export, cr, scale, FALSE);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  return image;
}

gboolean ts_write_png(const TsExport *export, GString *out, GError **error) {
  cairo_surface_t *image = ts_export_image(export, 1);
  cairo_status_t status = cairo_surface_write_to_png_stream(image, append_bytes, out);
  cairo_surface_destroy(image);
  return check_status(status, error);
}

static void begin_page(TsPainter *painter, const TsTheme *theme, guint page) {
  ts_paint_rectangle(painter, (TsBox){0, 0, PAGE_WIDTH, PAGE_HEIGHT}, theme->background);
  ts_paint_text(painter, PAGE_WIDTH / 2, PAGE_HEIGHT - PAGE_MARGIN * 0.6, ts_count(page).text,
                (TsFont){.size = 11}, theme->dim_text, TS_ALIGN_CENTRE);
}

// Each of these returns the y below what it painted.
static double paint_paragraph(TsPainter *painter, const char *text, TsFont font, TsColour colour,
                              double y) {
  g_auto(GStrv) lines = text ? ts_text_wrap(text, font, TEXT_WIDTH, 3, NULL) : NULL;
  for (GStrv line = lines; line && *line; line++) {
    ts_paint_text(painter, PAGE_MARGIN, y + font.size * 0.7, *line, font, colour, TS_ALIGN_START);
    y += font.size * 1.4;
  }
  return y + 2;
}

static double paint_figure(const TsExport *export, cairo_t *cr, double y) {
  // The report's own tables already hold all that such a figure would.
  if (ts_figure_kind(export) == TS_FIGURE_STATISTICS)
    return y;
  TsExport on_page = *export;
  on_page.width = PAGE_FIGURE_WIDTH;
  on_page.height = ts_figure_kind(export) == TS_FIGURE_COMPARISON ? 640 : 520;
  double scale = TEXT_WIDTH / on_page.width;
  cairo_save(cr);
  cairo_translate(cr, PAGE_MARGIN, y);
  cairo_scale(cr, scale, scale);
  ts_figure_draw(&on_page, cr, 0, TRUE);
  cairo_restore(cr);
  return y + ts_figure_size(&on_page, TRUE).height * scale + 18;
}

static void draw_report(const TsExport *export, const char *title, cairo_t *cr) {
  const TsTheme *theme = export->theme;
  TsPainter painter = ts_cairo_painter(cr, 0);
  begin_page(&painter, theme, 1);
  g_autofree char *command = ts_content_commands(export);
  double y = paint_paragraph(&painter, title, (TsFont){.size = 23, .bold = TRUE}, theme->text,
                             PAGE_MARGIN);
  y = paint_paragraph(&painter, command, (TsFont){.size = 11, .mono = TRUE}, theme->dim_text, y);
  y = paint_figure(export, cr, y + 12);

  g_autoptr(GPtrArray) blocks = ts_content_report(export);
  g_autoptr(TsFlow) flow = ts_flow_new(blocks, theme, TEXT_WIDTH, TS_FLOW_ALL_LINES);
  for (guint first = 0, page = 1; first < ts_flow_length(flow); page++) {
    if (page > 1) {
      cairo_show_page(cr);
      begin_page(&painter, theme, page);
      y = PAGE_MARGIN;
    }
    double room = PAGE_HEIGHT - PAGE_MARGIN - y;
    guint end = ts_flow_fit(flow, first, room, TS_BREAK_SECTION);
    if (ts_flow_height(flow, first, end) < room - PAGE_HEIGHT / 3)
      end = ts_flow_fit(flow, first, room, TS_BREAK_BLOCK);
    ts_flow_paint(flow, &painter, first, end, (TsPoint){PAGE_MARGIN, y});
    first = end;
  }
}

gboolean ts_write_pdf(const TsExport *export, GString *out, GError **error) {
  double width = export->report ? PAGE_WIDTH : export->width;
  double height = export->report ? PAGE_HEIGHT : export->height;
  cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(
      append_bytes, out, width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL);
  g_autofree char *title = ts_content_title(export);
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, "Thunkscope " TS_VERSION);
  cairo_t *cr = cairo_create(pdf);
  cairo_scale(cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  if (export->report)
    draw_report(export, title, cr);
  else
    ts_figure_draw(export, cr, 0, FALSE);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  cairo_surface_finish(pdf);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(pdf);
  cairo_surface_destroy(pdf);
  return check_status(status, error);
}
