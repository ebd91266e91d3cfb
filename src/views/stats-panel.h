// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The run's figures and its findings: one at a time beside a chart, and side by side without one.
#define TS_TYPE_STATS_PANEL (ts_stats_panel_get_type())
G_DECLARE_FINAL_TYPE(TsStatsPanel, ts_stats_panel, TS, STATS_PANEL, TsView)
