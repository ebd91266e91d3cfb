// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The cost centres, top-down, as callers, flat or by module.
#define TS_TYPE_COST_TREE (ts_cost_tree_get_type())
G_DECLARE_FINAL_TYPE(TsCostTree, ts_cost_tree, TS, COST_TREE, TsView)

void ts_cost_tree_expand_all(TsCostTree *self, gboolean expanded);
