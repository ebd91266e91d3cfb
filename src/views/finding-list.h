// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The findings, numbered as on the chart, and the user's notes.
#define TS_TYPE_FINDING_LIST (ts_finding_list_get_type())
G_DECLARE_FINAL_TYPE(TsFindingList, ts_finding_list, TS, FINDING_LIST, TsView)
