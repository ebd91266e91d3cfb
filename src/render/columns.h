// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/flow.h"

// Blocks set in columns of even height, with their texts cut only as far as the room demands.
typedef struct {
  TsFlow *flow;
  guint count;
  double width;      // of all columns
  double height;     // that they take up
  gboolean complete; // no block is left out
  gboolean whole;    // nor any text cut
  gboolean terse;    // texts are down to a line, or to their titles
} TsTextColumns;

TsTextColumns ts_text_columns(const GPtrArray *blocks, const TsTheme *theme, guint count,
                              double width, double max_height);
void ts_text_columns_paint(const TsTextColumns *columns, TsPainter *painter, TsPoint origin);
void ts_text_columns_clear(TsTextColumns *columns);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsTextColumns, ts_text_columns_clear)
