// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/report-reader.h"

// Totals the samples of any native profiler by symbol, and sorts the symbols into classes.
typedef struct TsNativeProfile TsNativeProfile;

// Where a sample fell. `process` and `image` are empty when the report names none.
typedef struct {
  TsLine process, image, symbol;
  gboolean in_kernel;
} TsNativeSite;

TsNativeProfile *ts_native_profile_new(void);
void ts_native_profile_free(TsNativeProfile *profile);

// Returns the site's number, counted from 0 in the order of first sight.
guint32 ts_native_profile_add(TsNativeProfile *profile, const TsNativeSite *where, double weight);
double ts_native_profile_total(const TsNativeProfile *profile);

// Sets the run's symbols, unless it has some. `whole` is the weight that stands for 100%.
void ts_native_profile_store_symbols(TsNativeProfile *profile, double whole, TsReport *report);
// The same, with a tree of the symbols by class and module.
void ts_native_profile_store(TsNativeProfile *profile, double whole, TsReport *report);
// The same for a table of percentages, which is often cut short and is never rescaled.
void ts_native_profile_store_table(TsNativeProfile *profile, TsReport *report);

// For a tree of real stacks.
guint32 ts_native_profile_centre(const TsNativeProfile *profile, guint32 site,
                                 TsTreeBuilder *builder);
guint32 ts_native_tree_add_root(TsTreeBuilder *builder);
// Orders the nodes, sums their time, and gives the tree to the run unless it has one.
void ts_native_tree_finish(TsTreeBuilder *builder, TsTree *tree, TsRun *run);
