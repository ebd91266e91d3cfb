// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/shape.h"

#include <math.h>

// Growth is judged on the lowest point of each of some equal windows of time. What a program never
// lets go of is in every census, while working data and spikes are not.
#define MAX_WINDOWS 16
#define MIN_WINDOWS 4
#define MIN_RESOLVED_WINDOWS 6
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
  // The last census can catch the teardown just as it starts.
  if (end->bytes >= 0.9 * highest->bytes && highest != end - 1)
    return end;
  while (end->bytes < 0.99 * highest->bytes)
    end--;
  return end;
}

static Floor measure_floor(const TsPoint *first, const TsPoint *last, guint windows) {
  Floor floor = {.count = windows};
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

static double fastest_gain(const Floor *floor, guint steps) {
  double fastest = 0;
  for (guint window = 0; window + steps < floor->count; window++)
    fastest = MAX(fastest, gain(floor, window, window + steps));
  return fastest;
}

// How the steps from one window to the next divide into rises and level treads.
typedef struct {
  guint rises, treads, longest_tread, final_tread;
  double lost; // bytes
} Stairs;

static Stairs count_stairs(const Floor *floor) {
  guint steps = floor->count - 1;
  Stairs stairs = {0};
  for (guint step = 0; step < steps; step++) {
    double change = gain(floor, step, step + 1);
    stairs.lost += MAX(0, -change);
    if (change < 0.25 * gain(floor, 0, steps) / steps) {
      stairs.final_tread++;
      continue;
    }
    stairs.rises++;
    stairs.treads += stairs.final_tread > 0;
    stairs.longest_tread = MAX(stairs.longest_tread, stairs.final_tread);
    stairs.final_tread = 0;
  }
  return stairs;
}

static gboolean has_levelled_off(const Floor *floor, const Stairs *stairs) {
  guint steps = floor->count - 1, stretch = MAX(1, floor->count / 8);
  // A staircase may end on a tread, if that is not much longer than those before it.
  if (stairs->treads >= 2 && fastest_gain(floor, MAX(1, steps / 5)) <= 0.6 * gain(floor, 0, steps))
    return stairs->final_tread > MIN(2 * stairs->longest_tread, steps / 3);
  return stairs->final_tread > steps / 10 ||
         gain(floor, steps - stretch, steps) < fastest_gain(floor, stretch) / 6;
}

// Whether most of a climb is one phase of loading, whatever creeps on after it.
static gboolean is_s_curve(const Floor *floor) {
  guint steps = floor->count - 1, quarter = MAX(1, floor->count / 4);
  double steepest = fastest_gain(floor, quarter);
  return steepest > 0.6 * gain(floor, 0, steps) &&
         gain(floor, steps - quarter, steps) < steepest / 2;
}

// Whether the floor climbs all along, with at least `late_share` of the climb in its second half.
static gboolean climbs(const Floor *floor, double late_share) {
  guint steps = floor->count - 1;
  double whole = gain(floor, 0, steps);
  double late = (gain(floor, steps / 2, steps) + gain(floor, (steps + 1) / 2, steps)) / 2;
  Stairs stairs = count_stairs(floor);
  gboolean is_spread =
      stairs.rises >= MAX(3, floor->count / 4) && fastest_gain(floor, 1) <= 0.6 * whole;
  gboolean starts_by_loading = stairs.treads < 2 && gain(floor, 0, 1) > 2 * gain(floor, 1, 3);
  return whole > 0 && stairs.lost <= 0.015 * steps * whole && is_spread && !starts_by_loading &&
         late >= late_share * whole && !has_levelled_off(floor, &stairs) && !is_s_curve(floor);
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

// The low of the last quarter that lies furthest under the line of the climb.
static const TsPoint *find_late_trough(const Floor *floor) {
  guint last = floor->count - 1, lowest = last;
  double pace = gain(floor, 0, last) / last;
  for (guint window = last - last / 4; window < last; window++)
    if (gain(floor, window, lowest) > pace * ((double)lowest - window))
      lowest = window;
  return floor->lows[lowest];
}

// The latest point that is in line with the floor, and so free of working data.
static const TsPoint *find_top(const Floor *floor, const TsPoint *last) {
  guint steps = floor->count - 1;
  if (ts_deepest_fall(floor->lows[steps / 2], last) > 0.25 * gain(floor, 0, steps))
    return find_late_trough(floor);
  double pace = MAX(gain(floor, 0, steps) / steps, gain(floor, steps - 1, steps));
  while (last->bytes > floor->lows[steps]->bytes + 2 * pace)
    last--;
  return last;
}

static gboolean try_span(TsShape *shape, double shortest, double late_share) {
  double points = shape->last - shape->first + 1, rise = shape->last->bytes - shape->first->bytes;
  // Noise needs wider windows, for the climb from one to the next to show through it.
  double resolved = sqrt(MAX(0, rise) * points / (4 * MAX(1, shape->series->noise)));
  if (points < MIN_WINDOWS || resolved < MIN_RESOLVED_WINDOWS ||
      shape->last->at - shape->first->at < shortest)
    return FALSE;
  Floor floor = measure_floor(shape->first, shape->last, MIN(MAX_WINDOWS, MIN(points, resolved)));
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
  guint points = shape->last - onset + 1;
  if (points < MIN_WINDOWS)
    return FALSE;
  // Wide windows over the whole climb see this through more noise than a later span would.
  Floor whole = measure_floor(onset, shape->last, MIN(points, MAX_WINDOWS / 2));
  if (replaces_other_bands(&whole))
    return FALSE;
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

TsShape ts_find_load(const TsSeries *series) {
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
  // The lowest point soon after, which is free of the loading's scratch space.
  shape.high = shape.last;
  for (const TsPoint *point = shape.last; point <= last && point->at <= shape.last->at + 0.1;
       point++)
    if (point->bytes < shape.high->bytes)
      shape.high = point;
  return shape;
}
