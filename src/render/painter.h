// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/text.h"
#include "render/theme.h"

typedef struct {
  double x, y;
} TsPoint;

typedef struct {
  double x, y, width, height;
} TsBox;

gboolean ts_box_contains(TsBox box, TsPoint point);
gboolean ts_box_overlaps(TsBox a, TsBox b);
TsBox ts_box_grown(TsBox box, double margin);
TsPoint ts_box_centre(TsBox box);

typedef enum {
  TS_ALIGN_START,
  TS_ALIGN_CENTRE,
  TS_ALIGN_END,
  TS_ALIGN_UPWARD, // centred, and turned to read from the bottom up
} TsAlign;

// The few shapes that every picture is made of, so that one layout serves the window and each
// format. A `stroke` is the width of an outline, or 0 to fill.
typedef struct TsPainter TsPainter;
struct TsPainter {
  void (*path)(TsPainter *painter, const TsPoint *points, guint count, TsColour colour,
               double stroke);
  void (*box)(TsPainter *painter, TsBox box, double radius, TsColour colour, double stroke);
  void (*text)(TsPainter *painter, TsPoint baseline, const char *line, TsFont font, TsColour colour,
               TsAlign align);
  // Names what is painted next for a reader who points at it, until a call with NULL.
  void (*describe)(TsPainter *painter, const char *text);

  TsPoint origin; // added to every position
  cairo_t *cr;    // of the cairo back end
  double pixels;  // device pixels to the unit, or 0 when the output is vector
  GString *svg;   // of the SVG back end
};

TsPainter ts_cairo_painter(cairo_t *cr, double pixels);
// Appends elements to `svg`, which the caller wraps in an <svg>.
TsPainter ts_svg_painter(GString *svg);
void ts_svg_append_number(GString *svg, double number);

void ts_paint_rectangle(TsPainter *painter, TsBox box, TsColour colour);
void ts_paint_line(TsPainter *painter, TsPoint from, TsPoint to, TsColour colour, double stroke);
void ts_paint_dot(TsPainter *painter, TsPoint centre, double radius, TsColour colour);
// `y` is the middle of the line.
void ts_paint_text(TsPainter *painter, double x, double y, const char *line, TsFont font,
                   TsColour colour, TsAlign align);
// A finding's number in a disc.
#define TS_BADGE_SIZE 18
void ts_paint_badge(TsPainter *painter, TsPoint centre, const char *number, const TsTheme *theme);
// Runs `describe` on a back end that has it.
void ts_paint_describe(TsPainter *painter, const char *text);
