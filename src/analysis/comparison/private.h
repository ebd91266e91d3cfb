// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/comparison.h"

// Two runs of one program differ by this much through the timing of their censuses alone.
#define TS_NOTABLE_BYTES (512.0 * 1024)

// The steps of ts_comparison_new, in its order. Each fills its own part of the comparison.
void ts_comparison_match_bands(TsComparison *comparison);
void ts_comparison_find_divergence(TsComparison *comparison);
void ts_comparison_match_nodes(TsComparison *comparison);
void ts_comparison_warn(TsComparison *comparison, const TsSlice *before, const TsSlice *after);
void ts_comparison_conclude(TsComparison *comparison);

// The place in `bands` of a band of one slice, or TS_NONE when the slice leaves it out.
static inline guint32 ts_change_of_band(const TsSlice *slice, const guint32 *change_of_group,
                                        guint32 band) {
  guint32 group = slice->group_of_band[band];
  return group == TS_NONE ? TS_NONE : change_of_group[group];
}
