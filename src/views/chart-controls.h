// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The one row of controls above the chart.
#define TS_TYPE_CHART_CONTROLS (ts_chart_controls_get_type())
G_DECLARE_FINAL_TYPE(TsChartControls, ts_chart_controls, TS, CHART_CONTROLS, TsView)
