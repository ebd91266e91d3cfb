// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/profile.h"

// Below this, a shape or a band is not worth reporting.
#define TS_SIZE_FLOOR (512.0 * 1024)

typedef struct {
  double at; // from 0 at the first census to 1 at the last
  double bytes;
  double total; // of the whole heap
  guint32 census;
} TsPoint;

// What the whole heap, one band or a family of bands held over a run. A long run is reduced to the
// lowest and highest census of each stretch, which keeps its peaks and its troughs.
typedef struct TsSeries {
  const struct TsSeries *total;
  GArray *bands;         // guint32; NULL for the whole heap
  const TsFigures *heap; // of the whole heap
  TsPoint *points;
  guint n_points;
  double noise; // a standard deviation
} TsSeries;

// The series worth searching for shapes, from one pass over the heap: the total, then the bands and
// the families of bands with one name that vary or grow most. The heap has at least three censuses.
GPtrArray *ts_series_collect(const TsProfile *profile);

// How far a point lies off the line between its neighbours, doubled: the second difference.
static inline double ts_bend(const TsPoint *point) {
  return point[-1].bytes - 2 * point[0].bytes + point[1].bytes;
}

// Sorts the values, of which there is at least one.
double ts_median(double *values, guint count);
// The most that a series loses between a point and any later one.
double ts_deepest_fall(const TsPoint *first, const TsPoint *last);
