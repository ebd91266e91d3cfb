// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The flame graph itself. It scrolls by drawing only the part in view, since a tree can be
// thousands of rows deep.
#define TS_TYPE_FLAME_AREA (ts_flame_area_get_type())
G_DECLARE_FINAL_TYPE(TsFlameArea, ts_flame_area, TS, FLAME_AREA, TsView)

GtkAdjustment *ts_flame_area_get_adjustment(TsFlameArea *self);
