// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/shapes/series.h"

// Fewer censuses than this have no shape.
#define TS_MIN_SHAPE_CENSUSES 6

typedef enum {
  TS_SHAPE_GROWTH,
  TS_SHAPE_BUILD_UP,
  TS_SHAPE_CLIFF,
  TS_SHAPE_SAWTOOTH,
  TS_SHAPE_SPIKE,
  TS_N_SHAPES,
  TS_SHAPE_LOAD = TS_N_SHAPES, // most of the heap arrives and is then held, which is healthy
} TsShapeKind;

// One shape in one series. Every rule that finds one is a ratio of the series' own sizes or of the
// run's length; only TS_SIZE_FLOOR is absolute.
typedef struct {
  TsShapeKind kind;
  const TsSeries *series;
  const TsPoint *first, *last; // its span
  const TsPoint *high, *low;   // its size is the difference; for a sawtooth, of a typical tooth
  guint teeth;
} TsShape;

static inline double ts_shape_bytes(const TsShape *shape) {
  return shape->high->bytes - shape->low->bytes;
}

// The last point before the program lets go of its data on the way out, which is no shape.
const TsPoint *ts_series_last_held(const TsSeries *series);

// Appends the build-ups, cliffs and spikes of a series to `shapes`, or else its sawtooth, whose
// troughs (const TsPoint *, never the last point) then go into `troughs`.
void ts_find_falls(const TsSeries *series, GArray *shapes, GPtrArray *troughs);
// Appends growth that lasts to the end of the run. Under a sawtooth only the troughs count.
void ts_find_growth(const TsSeries *series, const GPtrArray *troughs, GArray *shapes);
// The climb to the level that the series holds at its end, however small.
TsShape ts_find_load(const TsSeries *series);
