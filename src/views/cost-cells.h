// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/outline.h"
#include "model/scene.h"
#include "render/theme.h"
#include "views/cell.h"

// The columns of the cost-centre tree, in the order of its template.
typedef enum {
  TS_COLUMN_NAME,
  TS_COLUMN_LIVE_AT_PEAK,
  TS_COLUMN_LIVE_MEAN,
  TS_COLUMN_TIME,
  TS_COLUMN_ALLOC,
  TS_COLUMN_OWN_TIME,
  TS_COLUMN_OWN_ALLOC,
  TS_COLUMN_ENTRIES,
  TS_COLUMN_LIVE_CHANGE,
  TS_COLUMN_TIME_CHANGE,
  TS_COLUMN_ALLOC_CHANGE,
  TS_N_COST_COLUMNS,
} TsCostColumn;

// Whether the scene has data for a column.
gboolean ts_cost_column_applies(TsCostColumn column, const TsScene *scene, TsOutlineShape shape);
TsOutlineOrder ts_cost_column_order(TsCostColumn column);
// For every column but the name.
void ts_cost_cell_fill(TsCostColumn column, const TsScene *scene, const TsOutlineRow *row,
                       const TsTheme *theme, TsCellContent *content);

TsText ts_cost_text(TsCost cost, double amount);
