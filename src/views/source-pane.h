// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The source of the selected cost centre or info table.
#define TS_TYPE_SOURCE_PANE (ts_source_pane_get_type())
G_DECLARE_FINAL_TYPE(TsSourcePane, ts_source_pane, TS, SOURCE_PANE, TsView)
