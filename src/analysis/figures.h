// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"
#include "core/units.h"

// What one series of bytes did over a span of censuses.
typedef struct {
  guint64 peak;
  double peak_time;
  double byte_seconds;
  double mean;         // over time
  double share;        // percent of the whole heap in the span
  double growth;       // bytes a second, by least squares
  double fit;          // r² of that line
  double variation;    // standard deviation
  guint64 first, last; // at the span's ends
} TsFigures;

// "+1.2 MiB/s", for a table with no room for the fit. It is a dash when the series is far from a
// straight line, as a step, a triangle or noise is, since the slope would then mislead.
TsText ts_figures_steady_growth(const TsFigures *figures);

// The censuses from `first` to before `end`, on one clock.
typedef struct {
  const TsHeap *heap;
  const double *times;
  guint32 first, end;
} TsCensusRange;

// The figures of each group's sum. `group_of_band` holds TS_NONE for a band to leave out, and is
// NULL when each band is its own group.
TsFigures *ts_figures_of_groups(TsCensusRange range, const guint32 *group_of_band,
                                guint32 n_groups);
// The figures of values[census * stride].
TsFigures ts_figures_of_series(TsCensusRange range, const guint64 *values, gsize stride);
TsFigures ts_figures_of_heap(TsCensusRange range);

// Adds a census to the `bytes` of each group. Lists the groups that it raised from zero in
// `raised`, which needs room for one more than all of them, and returns their number.
guint32 ts_census_gather(TsCensus census, const guint32 *group_of_band, guint64 *bytes,
                         guint32 *raised);

// Calls `work` for part 0 and part 1 of the range, on two cores when it is large enough to pay.
typedef void (*TsRangeWork)(gpointer data, guint part, guint32 first, guint32 end);
void ts_census_range_share(TsCensusRange range, TsRangeWork work, gpointer data);

// Whether a straight line fits well enough for its slope to mean something. One step in the
// middle of a run has an r² of 0.75.
static inline gboolean ts_growth_is_steady(const TsFigures *figures) {
  return figures->fit >= 0.8;
}
