// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/statistics.h"

// What the total has beyond the phases that are listed.
#define TS_PART_OTHER TS_PHASE_TOTAL

// A run's time by phase, derived from the raw times, since GHC's own percentages mislead.
typedef struct {
  gboolean known;
  gboolean is_elapsed; // there are no CPU times
  double total;        // seconds; 0 when only GHC's percentages are known
  double seconds[TS_N_PHASES];
  double percent[TS_N_PHASES]; // in tenths, adding up to exactly 100
} TsTimeSplit;

TsTimeSplit ts_time_split(const TsRtsStats *rts);
// The Total line, or the sum of the phases when both MUT and GC are there, or else negative.
double ts_total_time(const double phases[TS_N_PHASES]);
