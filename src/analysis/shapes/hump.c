// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/hump.h"

#include <math.h>

// A single shape stands this many standard deviations clear of the noise.
#define CLEAR_OF_NOISE 6
// One with this many censuses, and this far clear of the noise, is not drawn by chance.
#define WELL_SAMPLED 16
#define FAR_CLEAR_OF_NOISE 9
// Around a shape this far clear of the noise the heap is still, so half as long a calm will do.
#define STILL 50

// The least that a shape must be of its own series at its peak, and of the whole heap: there, or on
// average if that is more.
static const struct {
  double series, heap;
} least_share[TS_N_SHAPES] = {
    [TS_SHAPE_BUILD_UP] = {0.33, 0.1},
    [TS_SHAPE_CLIFF] = {0.2, 0.05},
    [TS_SHAPE_SAWTOOTH] = {0.25, 0.12},
    [TS_SHAPE_SPIKE] = {0.4, 0.15},
};

GArray *ts_find_humps(const TsSeries *series, double turn) {
  GArray *humps = g_array_new(FALSE, FALSE, sizeof(TsHump));
  TsHump hump = {series->points, series->points, NULL};
  for (const TsPoint *point = series->points; point < series->points + series->n_points; point++) {
    if (hump.after && point->bytes > hump.after->bytes + turn) {
      g_array_append_val(humps, hump);
      hump = (TsHump){hump.after, point, NULL};
    } else if (hump.after ? point->bytes < hump.after->bytes
                          : point->bytes < hump.peak->bytes - turn) {
      hump.after = point;
    } else if (!hump.after && point->bytes > hump.peak->bytes) {
      hump.peak = point;
    }
  }
  if (hump.after)
    g_array_append_val(humps, hump);
  return humps;
}

const TsPoint *ts_descend(const TsPoint *start, const TsPoint *limit, double level) {
  while (start != limit && start->bytes > level)
    start += limit > start ? 1 : -1;
  return start;
}

const TsPoint *ts_hump_foot(const TsHump *hump, const TsPoint *limit, double share, double noise) {
  // Below the level that remains afterwards, the climb was loading something else.
  double base = hump->peak->bytes;
  for (const TsPoint *point = MIN(limit, hump->peak); point <= MAX(limit, hump->peak); point++)
    base = MAX(MIN(base, point->bytes), hump->after->bytes);
  double height = hump->peak->bytes - base;
  return ts_descend(hump->peak, limit, base + MIN(share * height + 3 * noise, 0.3 * height));
}

// Whether a third of the censuses of a hump lie in line with their neighbours.
static gboolean has_straight_sides(const TsPoint *first, const TsPoint *last, double height) {
  guint straight = 0;
  for (const TsPoint *point = first + 1; point < last; point++)
    straight += fabs(ts_bend(point)) <= 0.12 * height;
  return straight >= MAX(2, (last - first) / 3);
}

gboolean ts_hump_stands_out(const TsSeries *series, const TsHump *hump, guint n_humps) {
  double fall = ts_hump_fall(hump);
  if (fall < CLEAR_OF_NOISE * series->noise)
    return FALSE;
  const TsPoint *first = ts_hump_foot(hump, hump->before, 0.1, 0);
  const TsPoint *last = ts_hump_foot(hump, hump->after, 0.1, 0);
  guint width = last - first;
  if (width >= WELL_SAMPLED && fall >= FAR_CLEAR_OF_NOISE * series->noise)
    return TRUE;
  // A few censuses can line up by chance. They need an orderly form or a long calm around them,
  // and nothing else may come near them.
  guint calm = fall >= STILL * series->total->noise ? WELL_SAMPLED / 2 : WELL_SAMPLED;
  gboolean is_rare = series->n_points >= calm * n_humps && 4 * width <= series->n_points;
  if (!is_rare && !has_straight_sides(first, last, fall))
    return FALSE;
  g_autoptr(GArray) lesser = ts_find_humps(series, 0.22 * fall);
  return lesser->len <= n_humps && (n_humps == 1 || width > MIN(n_humps, 3)) &&
         fall >= CLEAR_OF_NOISE * series->total->noise;
}

gboolean ts_heap_falls_too(const TsPoint *high, const TsPoint *low) {
  return high->total - low->total >= 0.4 * (high->bytes - low->bytes);
}

gboolean ts_shape_matters(const TsShape *shape) {
  double bytes = ts_shape_bytes(shape);
  double heap = MAX(shape->series->heap->mean, shape->high->total);
  // Loading and writing out often need some scratch space.
  gboolean is_at_edge = shape->last->at <= TS_EDGE || shape->first->at >= 1 - TS_EDGE;
  gboolean is_scratch = is_at_edge && bytes < 0.5 * shape->series->heap->peak;
  return bytes >= TS_SIZE_FLOOR && bytes >= least_share[shape->kind].series * shape->high->bytes &&
         bytes >= least_share[shape->kind].heap * heap &&
         ts_heap_falls_too(shape->high, shape->low) && !is_scratch;
}
