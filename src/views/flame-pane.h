// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The flame graph with its controls.
#define TS_TYPE_FLAME_PANE (ts_flame_pane_get_type())
G_DECLARE_FINAL_TYPE(TsFlamePane, ts_flame_pane, TS, FLAME_PANE, TsView)
