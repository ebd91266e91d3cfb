// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/cell.h"
#include "views/view.h"

// How a view fills its table and hears of the user's actions. All but `fill` are optional.
typedef struct {
  void (*fill)(gpointer view, guint position, guint column, TsCellContent *content);
  void (*selected)(gpointer view, guint position);
  void (*activated)(gpointer view, guint position);
  // Names (the first column) ascend and figures descend, unless `reversed`.
  void (*sorted)(gpointer view, guint column, gboolean reversed);
  // `open` is 1 to open the row, -1 to close it and 0 to do the opposite of what it is.
  void (*toggled)(gpointer view, guint position, int open);
  // Other rows have come into view.
  void (*scrolled)(gpointer view, guint first, guint end);
} TsGridFuncs;

// Drives the GtkColumnView of a view's template. It lives as long as that widget.
typedef struct TsGrid TsGrid;

TsGrid *ts_grid_new(GtkColumnView *widget, const TsGridFuncs *funcs, gpointer view);
GtkColumnViewColumn *ts_grid_column(TsGrid *grid, guint column);
void ts_grid_show_column(TsGrid *grid, guint column, gboolean shown);

// Redraws every row, of which there are now `length`.
void ts_grid_update(TsGrid *grid, guint length);
// TS_NONE for no row. Neither calls `selected`.
void ts_grid_select(TsGrid *grid, guint position);
guint ts_grid_get_selected(TsGrid *grid);
void ts_grid_scroll_to(TsGrid *grid, guint position);
// Shows a column as sorted, without calling `sorted`.
void ts_grid_show_sorted(TsGrid *grid, guint column);
// Selects the next (1) or previous (-1) row that passes `test`, as the user would, wrapping round.
gboolean ts_grid_step(TsGrid *grid, int step, gboolean (*test)(gpointer view, guint position));
