// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/hump.h"

// Shares of the run's length.
#define CLIFF_WIDTH 0.02
#define SPIKE_WIDTH 0.15
#define LONG_GAP 0.25

// Whether a series loses little more in the tenth of the run on either side of a drop.
static gboolean is_lone_drop(const TsSeries *series, const TsPoint *top, const TsPoint *bottom) {
  const TsPoint *before = top, *after = bottom, *end = series->points + series->n_points - 1;
  while (before > series->points && top->at - before->at < TS_EDGE)
    before--;
  while (after < end && after->at - bottom->at < TS_EDGE)
    after++;
  return after < end && ts_deepest_fall(before, after) <= 1.15 * (top->bytes - bottom->bytes);
}

// The steepest part of a hump's fall, if it is most of the fall or one of a few separate drops.
static gboolean find_cliff(const TsHump *hump, TsShape *shape) {
  // Where censuses are few, a fall over two steps may well have been gradual.
  int steps = shape->series->n_points < 24 ? 1 : 2;
  const TsPoint *top = hump->peak, *bottom = hump->peak, *end = hump->peak;
  const TsPoint *last_held = ts_series_last_held(shape->series);
  for (const TsPoint *start = hump->peak; start < MIN(hump->after, last_held); start++) {
    while (end < hump->after && (end - start < steps || end[1].at - start->at <= CLIFF_WIDTH))
      end++;
    if (start->bytes - end->bytes > top->bytes - bottom->bytes) {
      top = start;
      bottom = end;
    }
  }
  double drop = top->bytes - bottom->bytes;
  if (drop < (is_lone_drop(shape->series, top, bottom) ? 0.35 : 0.7) * ts_hump_fall(hump))
    return FALSE;
  shape->first = shape->high = ts_descend(top, bottom, top->bytes - 0.1 * drop) - 1;
  shape->last = shape->low = ts_descend(top, bottom, bottom->bytes + 0.03 * drop);
  return TRUE;
}

static gboolean is_brief(const TsHump *hump, guint n_points, double noise) {
  const TsPoint *start = ts_hump_foot(hump, hump->before, 0.1, noise);
  const TsPoint *end = ts_hump_foot(hump, hump->after, 0.1, noise);
  gboolean rose = hump->peak->bytes - start->bytes >= 0.5 * ts_hump_fall(hump);
  // The feet lie half a step outside the hump, on average.
  return rose && end->at - start->at - 1.0 / n_points <= SPIKE_WIDTH;
}

static gboolean is_plateau(const TsShape *shape) {
  double level = shape->high->bytes - 0.15 * ts_shape_bytes(shape), time = 0;
  for (const TsPoint *point = shape->first; point < shape->last; point++)
    if (MIN(point[0].bytes, point[1].bytes) >= level)
      time += point[1].at - point[0].at;
  return time > 0.6 * (shape->last->at - shape->first->at);
}

static gboolean classify_hump(const TsHump *hump, TsShape *shape) {
  const TsSeries *series = shape->series;
  double noise = series->noise;
  shape->first = ts_hump_foot(hump, hump->before, 0.02, noise);
  shape->last = shape->low = ts_hump_foot(hump, hump->after, 0.02, noise);
  shape->high = hump->peak;
  if (is_brief(hump, series->n_points, noise)) {
    shape->kind = TS_SHAPE_SPIKE;
    // A low skirt around the spike is not part of it.
    const TsPoint *start = ts_hump_foot(hump, hump->before, 0.1, noise);
    shape->first = start - (start > shape->first);
    shape->last = shape->low = MIN(shape->last, ts_hump_foot(hump, hump->after, 0.1, noise) + 1);
    return ts_heap_falls_too(hump->peak, shape->first);
  }
  const TsPoint *halfway =
      ts_descend(hump->peak, hump->after, hump->peak->bytes - ts_hump_fall(hump) / 2);
  const TsPoint *shoulder = hump->after;
  while (shoulder->bytes < hump->peak->bytes - 0.1 * ts_hump_fall(hump))
    shoulder--;
  gboolean falls_with_exit = series->bands && halfway->at > ts_series_last_held(series->total)->at;
  if (shoulder >= ts_series_last_held(series) || falls_with_exit ||
      halfway == series->points + series->n_points - 1)
    return FALSE;
  shape->kind = find_cliff(hump, shape) ? TS_SHAPE_CLIFF : TS_SHAPE_BUILD_UP;
  // Across a long gap between censuses, nothing shows that a fall was sudden.
  if (shape->kind == TS_SHAPE_CLIFF)
    return shape->last->at - shape->first->at <= LONG_GAP;
  return !is_plateau(shape) && ts_heap_falls_too(hump->peak, halfway);
}

// Two teeth and most of a third are enough.
static gboolean repeats(const TsSeries *series, const GArray *humps) {
  if (humps->len != 2)
    return humps->len > 2;
  const TsHump *second = &g_array_index(humps, TsHump, 1);
  return series->points[series->n_points - 1].bytes - second->after->bytes >
         0.5 * ts_hump_fall(second);
}

void ts_find_falls(const TsSeries *series, GArray *shapes, GPtrArray *troughs) {
  double deepest = ts_deepest_fall(series->points, series->points + series->n_points - 1);
  if (deepest < TS_SIZE_FLOOR)
    return;

  g_autoptr(GArray) humps = ts_find_humps(series, TS_TURN * deepest);
  if (repeats(series, humps))
    ts_find_sawtooth(series, humps, shapes, troughs);
  if (troughs->len > 0 || humps->len > 2)
    return;
  for (guint i = 0; i < humps->len; i++) {
    const TsHump *hump = &g_array_index(humps, TsHump, i);
    TsShape shape = {.series = series};
    if (classify_hump(hump, &shape) && ts_hump_stands_out(series, hump, humps->len) &&
        ts_shape_matters(&shape))
      g_array_append_val(shapes, shape);
  }
}
