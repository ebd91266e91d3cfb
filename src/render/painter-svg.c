// SPDX-License-Identifier: BSD-3-Clause

#include "render/painter.h"

#include <math.h>

#define MAX_DESCRIPTION 200

// To a tenth, without printf: that is slow, and its decimal mark depends on the locale.
void ts_svg_append_number(GString *svg, double number) {
  char digits[24];
  char *start = digits + sizeof digits;
  long long tenths = llround(fabs(number) * 10);
  if (tenths % 10) {
    *--start = '0' + tenths % 10;
    *--start = '.';
  }
  long long whole = tenths / 10;
  do {
    *--start = '0' + whole % 10;
    whole /= 10;
  } while (whole > 0);
  if (number < 0 && tenths > 0)
    *--start = '-';
  g_string_append_len(svg, start, digits + sizeof digits - start);
}

static void append_attribute(GString *svg, const char *name, double number) {
  g_string_append_c(svg, ' ');
  g_string_append(svg, name);
  g_string_append(svg, "=\"");
  ts_svg_append_number(svg, number);
  g_string_append_c(svg, '"');
}

static void append_paint(GString *svg, TsColour colour, double stroke) {
  const char *property = stroke > 0 ? "stroke" : "fill";
  g_string_append_printf(svg, " %s=\"%s\"", property, ts_colour_hex(colour).text);
  if (colour.alpha < 1)
    g_string_append_printf(svg, " %s-opacity=\".%02d\"", property, (int)(colour.alpha * 100));
  if (stroke > 0) {
    g_string_append(svg, " fill=\"none\"");
    append_attribute(svg, "stroke-width", stroke);
  }
}

static void append_escaped(GString *svg, const char *line) {
  g_autofree char *escaped = g_markup_escape_text(line, -1);
  g_string_append(svg, escaped);
}

static void paint_path(TsPainter *painter, const TsPoint *points, guint count, TsColour colour,
                       double stroke) {
  GString *svg = painter->svg;
  g_string_append(svg, "<path d=\"");
  for (guint i = 0; i < count; i++) {
    g_string_append_c(svg, i == 0 ? 'M' : ' ');
    ts_svg_append_number(svg, painter->origin.x + points[i].x);
    g_string_append_c(svg, ' ');
    ts_svg_append_number(svg, painter->origin.y + points[i].y);
  }
  g_string_append_c(svg, '"');
  append_paint(svg, colour, stroke);
  g_string_append(svg, "/>\n");
}

static void paint_box(TsPainter *painter, TsBox box, double radius, TsColour colour,
                      double stroke) {
  GString *svg = painter->svg;
  g_string_append(svg, "<rect");
  append_attribute(svg, "x", painter->origin.x + box.x);
  append_attribute(svg, "y", painter->origin.y + box.y);
  append_attribute(svg, "width", box.width);
  append_attribute(svg, "height", box.height);
  if (radius > 0)
    append_attribute(svg, "rx", MIN(radius, MIN(box.width, box.height) / 2));
  append_paint(svg, colour, stroke);
  g_string_append(svg, "/>\n");
}

static void paint_text(TsPainter *painter, TsPoint baseline, const char *line, TsFont font,
                       TsColour colour, TsAlign align) {
  GString *svg = painter->svg;
  double x = painter->origin.x + baseline.x, y = painter->origin.y + baseline.y;
  g_string_append(svg, align == TS_ALIGN_UPWARD ? "<text transform=\"rotate(-90)\"" : "<text");
  append_attribute(svg, "x", align == TS_ALIGN_UPWARD ? -y : x);
  append_attribute(svg, "y", align == TS_ALIGN_UPWARD ? x : y);
  append_attribute(svg, "font-size", font.size);
  // A viewer without the font then keeps its own to the room that was measured.
  append_attribute(svg, "textLength", ts_text_measure(line, font));
  g_string_append(svg, " lengthAdjust=\"spacingAndGlyphs\"");
  if (align != TS_ALIGN_START)
    g_string_append(svg,
                    align == TS_ALIGN_END ? " text-anchor=\"end\"" : " text-anchor=\"middle\"");
  if (font.bold)
    g_string_append(svg, " font-weight=\"bold\"");
  if (font.mono)
    g_string_append(svg, " font-family=\"monospace\"");
  append_paint(svg, colour, 0);
  g_string_append_c(svg, '>');
  append_escaped(svg, line);
  g_string_append(svg, "</text>\n");
}

static void describe(TsPainter *painter, const char *text) {
  if (!text) {
    g_string_append(painter->svg, "</g>\n");
    return;
  }
  g_autofree char *line = ts_text_line(text, MAX_DESCRIPTION);
  g_string_append(painter->svg, "<g><title>");
  append_escaped(painter->svg, line);
  g_string_append(painter->svg, "</title>");
}

TsPainter ts_svg_painter(GString *svg) {
  return (TsPainter){
      .path = paint_path, .box = paint_box, .text = paint_text, .describe = describe, .svg = svg};
}
