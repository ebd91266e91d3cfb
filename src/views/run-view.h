// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The chart, the tables and the stats panel together. A pane with no data is hidden.
#define TS_TYPE_RUN_VIEW (ts_run_view_get_type())
G_DECLARE_FINAL_TYPE(TsRunView, ts_run_view, TS, RUN_VIEW, TsView)

// "tree", "bands", "flame" or "source".
void ts_run_view_show_page(TsRunView *self, const char *name);
const char *ts_run_view_get_page(TsRunView *self);
void ts_run_view_focus_chart(TsRunView *self);
void ts_run_view_start_search(TsRunView *self);
