// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// Says how the chart is narrowed or grouped, with a way back from each step. Hidden when it is not.
#define TS_TYPE_BREADCRUMBS (ts_breadcrumbs_get_type())
G_DECLARE_FINAL_TYPE(TsBreadcrumbs, ts_breadcrumbs, TS, BREADCRUMBS, TsView)
