// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/shapes/shape.h"

// A turn counts when it is this much of the series' deepest fall.
#define TS_TURN 0.35
// The share of a run, at either end, that is its start or its exit.
#define TS_EDGE 0.1

// A peak with the troughs on either side.
typedef struct {
  const TsPoint *before, *peak, *after;
} TsHump;

static inline double ts_hump_fall(const TsHump *hump) {
  return hump->peak->bytes - hump->after->bytes;
}

// Splits a series into TsHumps where it turns by more than `turn` bytes.
GArray *ts_find_humps(const TsSeries *series, double turn);
// Walks from `start` towards `limit` until the series is down at `level`.
const TsPoint *ts_descend(const TsPoint *start, const TsPoint *limit, double level);
// Where one side of a hump meets its base, to within `share` of its height.
const TsPoint *ts_hump_foot(const TsHump *hump, const TsPoint *limit, double share, double noise);

// Whether noise is unlikely to have drawn one of a series' `n_humps` humps.
gboolean ts_hump_stands_out(const TsSeries *series, const TsHump *hump, guint n_humps);
// If the heap does not fall with a band, its data only moved to another.
gboolean ts_heap_falls_too(const TsPoint *high, const TsPoint *low);
// Whether a shape made of humps is large enough to report.
gboolean ts_shape_matters(const TsShape *shape);

// Appends a sawtooth and its troughs, if two or more humps make one.
void ts_find_sawtooth(const TsSeries *series, const GArray *humps, GArray *shapes,
                      GPtrArray *troughs);
