// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The chart's layers, largest first, with their peaks in the range.
#define TS_TYPE_LEGEND (ts_legend_get_type())
G_DECLARE_FINAL_TYPE(TsLegend, ts_legend, TS, LEGEND, TsView)
