// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The whole run in a strip. Dragging it moves the visible part, or marks one out.
#define TS_TYPE_OVERVIEW (ts_overview_get_type())
G_DECLARE_FINAL_TYPE(TsOverview, ts_overview, TS, OVERVIEW, TsView)
