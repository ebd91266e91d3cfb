// SPDX-License-Identifier: BSD-3-Clause

#include "render/painter.h"

#include <math.h>

gboolean ts_box_contains(TsBox box, TsPoint point) {
  return point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y &&
         point.y <= box.y + box.height;
}

gboolean ts_box_overlaps(TsBox a, TsBox b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

TsBox ts_box_grown(TsBox box, double margin) {
  return (TsBox){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

TsPoint ts_box_centre(TsBox box) {
  return (TsPoint){box.x + box.width / 2, box.y + box.height / 2};
}

void ts_paint_rectangle(TsPainter *painter, TsBox box, TsColour colour) {
  if (box.width > 0 && box.height > 0)
    painter->box(painter, box, 0, colour, 0);
}

void ts_paint_line(TsPainter *painter, TsPoint from, TsPoint to, TsColour colour, double stroke) {
  painter->path(painter, (TsPoint[]){from, to}, 2, colour, stroke);
}

void ts_paint_dot(TsPainter *painter, TsPoint centre, double radius, TsColour colour) {
  painter->box(painter, ts_box_grown((TsBox){centre.x, centre.y, 0, 0}, radius), radius, colour, 0);
}

void ts_paint_text(TsPainter *painter, double x, double y, const char *line, TsFont font,
                   TsColour colour, TsAlign align) {
  if (*line)
    painter->text(painter, (TsPoint){x, round(y + font.size * 0.35)}, line, font, colour, align);
}

void ts_paint_badge(TsPainter *painter, TsPoint centre, const char *number, const TsTheme *theme) {
  ts_paint_dot(painter, centre, TS_BADGE_SIZE / 2.0 + 1, theme->background);
  ts_paint_dot(painter, centre, TS_BADGE_SIZE / 2.0, theme->text);
  ts_paint_text(painter, centre.x, centre.y, number, (TsFont){.size = 12, .bold = TRUE},
                theme->background, TS_ALIGN_CENTRE);
}

void ts_paint_describe(TsPainter *painter, const char *text) {
  if (painter->describe)
    painter->describe(painter, text);
}
