// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice.h"

// Live bytes add up a subtree, so they are taken at one census (the range's highest) or as a mean.
typedef enum {
  TS_COST_LIVE_AT_PEAK, // bytes
  TS_COST_LIVE_MEAN,    // bytes
  TS_COST_TIME,         // percent
  TS_COST_ALLOC,        // percent
  TS_N_COSTS,
} TsCost;

// What each node of a profile's tree costs in a slice's range. Immutable, and shared between
// threads.
typedef struct {
  TsProfile *profile;
  // For each node. NULL for a cost that was not measured.
  double *individual[TS_N_COSTS], *inherited[TS_N_COSTS];
  double whole[TS_N_COSTS];     // what a full bar stands for
  gboolean time_follows_range;  // from time samples; otherwise time and allocation are whole-run
  double *of_bands[TS_N_COSTS]; // the live costs of each band, or NULL; -hm has only these
} TsCosts;

// `slice` is NULL for a profile without a heap.
TsCosts *ts_costs_new(TsProfile *profile, const TsSlice *slice);
TsCosts *ts_costs_ref(TsCosts *costs);
void ts_costs_unref(TsCosts *costs);

// The cost centres with the most time, then allocation: the report's own flat table where it has
// one, else sums over the tree. TsFlatCost.
GArray *ts_top_cost_centres(const TsTree *tree, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsCosts, ts_costs_unref)
