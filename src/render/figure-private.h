// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/columns.h"
#include "render/content.h"

#define MARGIN 28
#define GAP 14
#define FOOTER_SHARE 0.32
#define SCOPE_FONT ((TsFont){.size = 12})

// A figure as it is being painted.
typedef struct {
  const TsExport *export;
  const TsTheme *theme;
  TsPainter *painter;
  gboolean in_report;
  gboolean trial;    // it is only tried for size, and can be given up once it is abridged
  TsBox room;        // what is not yet painted on
  gboolean abridged; // some text or part of a flame graph found no room
} Figure;

// `share` is the most of the room's height that it may take.
TsTextColumns ts_figure_footer(const Figure *figure, const GPtrArray *blocks, double share);
double ts_footer_room(const TsTextColumns *footer);
// Takes its room from the bottom.
void ts_figure_paint_footer(Figure *figure, const TsTextColumns *footer);

// One chart or two, with legend and footer, in all of the room.
void ts_figure_paint_charts(Figure *figure);
