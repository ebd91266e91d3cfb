// SPDX-License-Identifier: BSD-3-Clause

#include "render/columns.h"

#include <math.h>

#define GUTTER 36

static double column_width(const TsTextColumns *columns) {
  return floor((columns->width - GUTTER * (columns->count - 1)) / columns->count);
}

// The end of the strips that the columns hold at a height.
static guint fill(const TsTextColumns *columns, double height, gboolean *sections_whole) {
  guint end = 0;
  *sections_whole = TRUE;
  for (guint i = 0; i < columns->count && end < ts_flow_length(columns->flow); i++) {
    end = ts_flow_fit(columns->flow, end, height, TS_BREAK_SECTION);
    *sections_whole &= ts_flow_break(columns->flow, end) == TS_BREAK_SECTION;
  }
  return end;
}

// Finds the least height that holds everything, if it can without splitting a section.
static gboolean balance(TsTextColumns *columns, double max_height) {
  guint length = ts_flow_length(columns->flow);
  double total = ts_flow_height(columns->flow, 0, length);
  gboolean sections_whole;
  for (int height = MAX(total / columns->count - GUTTER, 20); height < max_height; height++)
    if (fill(columns, height, &sections_whole) == length && sections_whole) {
      columns->height = MIN(height, total);
      return TRUE;
    }
  columns->height = max_height;
  return fill(columns, max_height, &sections_whole) == length;
}

TsTextColumns ts_text_columns(const GPtrArray *blocks, const TsTheme *theme, guint count,
                              double width, double max_height) {
  static const guint line_limits[] = {12, 4, 3, 2, 1, 0};
  TsTextColumns columns = {.count = count, .width = width};
  for (guint i = 0; i < G_N_ELEMENTS(line_limits) && !columns.complete; i++) {
    g_clear_pointer(&columns.flow, ts_flow_free);
    columns.flow = ts_flow_new(blocks, theme, column_width(&columns), line_limits[i]);
    columns.complete = balance(&columns, max_height);
    columns.whole = columns.complete && i == 0;
    columns.terse = line_limits[i] <= 1;
  }
  return columns;
}

void ts_text_columns_paint(const TsTextColumns *columns, TsPainter *painter, TsPoint origin) {
  for (guint i = 0, first = 0; i < columns->count && first < ts_flow_length(columns->flow); i++) {
    guint end = ts_flow_fit(columns->flow, first, columns->height, TS_BREAK_SECTION);
    ts_flow_paint(columns->flow, painter, first, end, origin);
    origin.x += column_width(columns) + GUTTER;
    first = end;
  }
}

void ts_text_columns_clear(TsTextColumns *columns) {
  g_clear_pointer(&columns->flow, ts_flow_free);
}
