// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The chart, or the two of a comparison, with controls, legend, overview and note editor.
#define TS_TYPE_CHART_PANE (ts_chart_pane_get_type())
G_DECLARE_FINAL_TYPE(TsChartPane, ts_chart_pane, TS, CHART_PANE, TsView)
