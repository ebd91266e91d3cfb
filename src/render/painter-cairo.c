// SPDX-License-Identifier: BSD-3-Clause

#include "render/painter.h"

static void begin(TsPainter *painter, TsColour colour) {
  cairo_save(painter->cr);
  cairo_new_path(painter->cr);
  cairo_translate(painter->cr, painter->origin.x, painter->origin.y);
  cairo_set_source_rgba(painter->cr, colour.red, colour.green, colour.blue, colour.alpha);
}

static void finish(cairo_t *cr, double stroke) {
  if (stroke > 0) {
    cairo_set_line_width(cr, stroke);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
  } else {
    cairo_fill(cr);
  }
  cairo_restore(cr);
}

static void paint_path(TsPainter *painter, const TsPoint *points, guint count, TsColour colour,
                       double stroke) {
  begin(painter, colour);
  for (guint i = 0; i < count; i++)
    cairo_line_to(painter->cr, points[i].x, points[i].y);
  finish(painter->cr, stroke);
}

static void paint_box(TsPainter *painter, TsBox box, double radius, TsColour colour,
                      double stroke) {
  cairo_t *cr = painter->cr;
  begin(painter, colour);
  radius = MIN(radius, MIN(box.width, box.height) / 2);
  if (radius > 0) {
    TsBox inner = ts_box_grown(box, -radius);
    cairo_arc(cr, inner.x + inner.width, inner.y, radius, -G_PI_2, 0);
    cairo_arc(cr, inner.x + inner.width, inner.y + inner.height, radius, 0, G_PI_2);
    cairo_arc(cr, inner.x, inner.y + inner.height, radius, G_PI_2, G_PI);
    cairo_arc(cr, inner.x, inner.y, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
  } else {
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  }
  finish(cr, stroke);
}

static void paint_text(TsPainter *painter, TsPoint baseline, const char *line, TsFont font,
                       TsColour colour, TsAlign align) {
  begin(painter, colour);
  cairo_translate(painter->cr, baseline.x, baseline.y);
  if (align == TS_ALIGN_UPWARD)
    cairo_rotate(painter->cr, -G_PI_2);
  if (align != TS_ALIGN_START)
    cairo_translate(painter->cr, -ts_text_measure(line, font) / (align == TS_ALIGN_END ? 1 : 2), 0);
  ts_text_show(painter->cr, line, font, painter->pixels != (int)painter->pixels);
  cairo_restore(painter->cr);
}

TsPainter ts_cairo_painter(cairo_t *cr, double pixels) {
  return (TsPainter){
      .path = paint_path, .box = paint_box, .text = paint_text, .cr = cr, .pixels = pixels};
}
