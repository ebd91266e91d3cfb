// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// Names the two runs of a comparison, with its options. Hidden when there is none.
#define TS_TYPE_COMPARE_BAR (ts_compare_bar_get_type())
G_DECLARE_FINAL_TYPE(TsCompareBar, ts_compare_bar, TS, COMPARE_BAR, TsView)
