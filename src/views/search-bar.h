// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// One search over bands and cost centres.
#define TS_TYPE_SEARCH_BAR (ts_search_bar_get_type())
G_DECLARE_FINAL_TYPE(TsSearchBar, ts_search_bar, TS, SEARCH_BAR, TsView)

void ts_search_bar_start(TsSearchBar *self);
