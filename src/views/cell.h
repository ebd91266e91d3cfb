// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/units.h"

#include <gtk/gtk.h>

typedef enum {
  TS_EXPANDER_NONE,
  TS_EXPANDER_LEAF,
  TS_EXPANDER_CLOSED,
  TS_EXPANDER_OPEN
} TsExpander;

typedef enum {
  TS_SWATCH_NONE,
  TS_SWATCH_AREA,
  TS_SWATCH_LINE
} TsSwatch;

// What one cell of a table shows. Every part is optional.
typedef struct {
  const char *text;
  const char *detail;          // dimmed, after the text
  gboolean detail_tells_apart; // from rows of the same text, by its end, so that is never cut
  TsText figure;               // right-aligned, in place of text
  TsText tooltip;              // for a figure; text is its own tooltip
  gboolean strong, faint;
  double bar;     // from 0 to 1
  GdkRGBA colour; // of the bar, the swatch and the sparkline
  TsSwatch swatch;
  const guint8 *sparkline; // TS_SPARK_POINTS heights
  double indent;
  TsExpander expander;
  GdkRGBA tint; // behind everything
} TsCellContent;

#define TS_EXPANDER_WIDTH 18

// FALSE leaves the cell blank.
typedef gboolean (*TsCellFunc)(gpointer data, guint position, guint column, TsCellContent *content);

// Draws whatever `func` gives for its list item's position at that moment.
#define TS_TYPE_CELL (ts_cell_get_type())
G_DECLARE_FINAL_TYPE(TsCell, ts_cell, TS, CELL, GtkWidget)

TsCell *ts_cell_new(GtkListItem *item, guint column, TsCellFunc func, gpointer data);
guint ts_cell_get_position(TsCell *self);
gboolean ts_cell_has_expander_at(TsCell *self, double x);
