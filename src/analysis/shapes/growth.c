// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/shape.h"

#include <math.h>

// Growth is judged on the lowest point of each of some equal windows of time. What a program never
// lets go of is in every census, while working data and spikes are not.
#define MAX_WINDOWS 16
#define MIN_WINDOWS 4
// The end of the run in which a fall is the program finishing.
#define TEARDOWN 0.07

typedef struct {
  const TsPoint *lows[MAX_WINDOWS];
  double totals[MAX_WINDOWS]; // the whole heap's lowest
  guint count;
} Floor;

const TsPoint *ts_series_last_held(const TsSeries *series) {
  const TsPoint *end = series->points + series->n_points - 1, *highest = end;
  for (const TsPoint *point = end; point-- > series->points;) {
    // With few censuses, the last alone can be the teardown.
    if (1 - point->at > (point == end - 1 ? 3 * TEARDOWN : TEARDOWN))
      break;
    if (point->bytes > highest->bytes)
      highest = point;
  }
  while (end->bytes < 0.9 * highest->bytes)
    end--;
  return end;
}

static Floor measure_floor(const TsPoint *first, const TsPoint *last) {
  Floor floor = {.count = MIN(MAX_WINDOWS, last - first + 1)};
  const TsPoint *point = first;
  for (guint window = 0; window < floor.count; window++) {
    double end = first->at + (last->at - first->at) * (window + 1) / floor.count;
    // A window with no census of its own takes the next one.
    const TsPoint *low = point;
    double total = point->total;
    for (; point < last && point->at < end; point++) {
      low = point->bytes < low->bytes ? point : low;
      total = MIN(total, point->total);
    }
    floor.lows[window] = low;
    floor.totals[window] = total;
  }
  return floor;
}

static double gain(const Floor *floor, guint from, guint to) {
  return floor->lows[to]->bytes - floor->lows[from]->bytes;
}

// Whether the floor climbs all along and has not levelled off, with at least `late_share` of the
// climb in its second half.
static gboolean climbs(const Floor *floor, double late_share) {
  guint steps = floor->count - 1;
  double whole = gain(floor, 0, steps), lost = 0, largest = 0;
  guint rises = 0, treads = 0, stall = 0, longest_stall = 0;
  for (guint step = 0; step < steps; step++) {
    double change = gain(floor, step, step + 1);
    lost += MAX(0, -change);
    largest = MAX(largest, change);
    stall++;
    if (change >= 0.25 * whole / steps) {
      longest_stall = MAX(longest_stall, stall - 1);
      treads += stall > 1;
      stall = 0;
      rises++;
    }
  }
  double late = (gain(floor, steps / 2, steps) + gain(floor, (steps + 1) / 2, steps)) / 2;
  // A staircase may end on a tread, if that is not much longer than those before it.
  gboolean levelled = stall > MAX(steps / 10, treads >= 2 ? MIN(2 * longest_stall, steps / 3) : 0);
  return whole > 0 && lost <= 0.015 * steps * whole && largest <= 0.6 * whole &&
         rises >= MAX(3, floor->count / 4) && !levelled && late >= late_share * whole;
}

// A band that grows while the heap stays level is only taking the place of older data. The ends are
// left out, as they can hold loading and teardown.
static gboolean replaces_other_bands(const Floor *floor) {
  guint first = floor->count / 4, last = floor->count - 1 - floor->count / 8;
  double lowest = INFINITY, highest = 0;
  for (guint window = first; window <= last; window++) {
    lowest = MIN(lowest, floor->totals[window]);
    highest = MAX(highest, floor->totals[window]);
  }
  return highest - lowest < 0.4 * gain(floor, first, last);
}

// The latest point that is in line with the floor, and so free of working data.
static const TsPoint *find_top(const Floor *floor, const TsPoint *last) {
  guint steps = floor->count - 1;
  double pace = MAX(gain(floor, 0, steps) / steps, gain(floor, steps - 1, steps));
  while (last->bytes > floor->lows[steps]->bytes + 2 * pace)
    last--;
  return last;
}

static gboolean try_span(TsShape *shape, double shortest, double late_share) {
  if (shape->last - shape->first + 1 < MIN_WINDOWS || shape->last->at - shape->first->at < shortest)
    return FALSE;
  Floor floor = measure_floor(shape->first, shape->last);
  if (!climbs(&floor, late_share) || replaces_other_bands(&floor))
    return FALSE;
  shape->low = floor.lows[0];
  shape->high = find_top(&floor, shape->last);
  return TRUE;
}

// The last point that is still within 2% of the lowest.
static const TsPoint *find_onset(const TsPoint *first, const TsPoint *last) {
  double lowest = last->bytes;
  for (const TsPoint *point = first; point < last; point++)
    lowest = MIN(lowest, point->bytes);
  const TsPoint *onset = last;
  while (onset->bytes > lowest + 0.02 * (last->bytes - lowest))
    onset--;
  return onset;
}

static gboolean find_climb(TsShape *shape) {
  const TsPoint *onset = find_onset(shape->series->points, shape->last);
  shape->first = onset;
  if (try_span(shape, 0.25, 0.25))
    return TRUE;
  // The climb may follow a phase of loading. It must then be straight, since the tail of a cache
  // that is filling up would otherwise pass.
  for (guint skipped = 1; skipped < MAX_WINDOWS; skipped++) {
    while (shape->first < shape->last && shape->first->at < onset->at + 1.0 * skipped / MAX_WINDOWS)
      shape->first++;
    if (try_span(shape, 0.45, 0.44))
      return TRUE;
  }
  return FALSE;
}

static gboolean find_rising_troughs(TsShape *shape, const GPtrArray *troughs) {
  if (troughs->len < MIN_WINDOWS)
    return FALSE;
  Floor floor = {.count = CLAMP(troughs->len / 3, MIN_WINDOWS, MAX_WINDOWS)};
  // A census misses the true trough by up to one step of the climb out of it.
  double blur = 0;
  for (guint i = 0; i < troughs->len; i++) {
    const TsPoint *trough = g_ptr_array_index(troughs, i);
    const TsPoint **low = &floor.lows[(guint64)i * floor.count / troughs->len];
    if (!*low || trough->bytes < (*low)->bytes)
      *low = trough;
    blur += (trough[1].bytes - trough->bytes) / troughs->len;
  }
  if (!climbs(&floor, 0.25) || gain(&floor, 0, floor.count - 1) <= blur)
    return FALSE;
  shape->first = shape->low = floor.lows[0];
  shape->high = floor.lows[floor.count - 1];

  shape->last = MAX(shape->last, shape->high);
  shape->teeth = troughs->len - 1;
  return shape->high->total - shape->low->total >= 0.4 * ts_shape_bytes(shape);
}

void ts_find_growth(const TsSeries *series, const GPtrArray *troughs, GArray *shapes) {
  TsShape shape = {.kind = TS_SHAPE_GROWTH, .series = series, .last = ts_series_last_held(series)};
  gboolean found = troughs->len > 0 ? find_rising_troughs(&shape, troughs) : find_climb(&shape);
  if (found && ts_shape_bytes(&shape) >= TS_SIZE_FLOOR)
    g_array_append_val(shapes, shape);
}

void ts_find_load(const TsSeries *series, GArray *shapes) {
  const TsPoint *last = ts_series_last_held(series);
  double held = last->bytes;
  for (const TsPoint *point = last; point > series->points && point->at >= 0.75; point--)
    held = MIN(held, point->bytes);
  TsShape shape = {.kind = TS_SHAPE_LOAD, .series = series, .last = last};
  while (shape.last > series->points && shape.last[-1].bytes >= 0.9 * held)
    shape.last--;
  while (shape.last < last && shape.last[1].bytes > 1.02 * shape.last->bytes)
    shape.last++;
  // It starts where the heap is furthest behind an even climb over the whole run.
  shape.first = shape.last;
  for (const TsPoint *point = series->points; point < shape.last; point++)
    if (point->bytes - held * point->at < shape.first->bytes - held * shape.first->at)
      shape.first = point;
  shape.low = shape.first;
  shape.high = shape.last;
  if (ts_shape_bytes(&shape) >= MAX(TS_SIZE_FLOOR, 0.5 * series->heap->peak))
    g_array_append_val(shapes, shape);
}
