// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/shape.h"

#include <math.h>

// A turn counts when it is this much of the series' deepest fall.
#define TURN 0.35
// A single shape stands this many standard deviations clear of the noise.
#define CLEAR_OF_NOISE 6
// One with this many censuses, and this far clear of the noise, is not drawn by chance.
#define WELL_SAMPLED 16
#define FAR_CLEAR_OF_NOISE 9
#define MANY_TEETH 10

// Shares of the run's length.
#define CLIFF_WIDTH 0.02
#define SPIKE_WIDTH 0.15
#define LONG_GAP 0.25
#define EDGE 0.1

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

// A peak with the troughs on either side.
typedef struct {
  const TsPoint *before, *peak, *after;
} Hump;

static double fall_of(const Hump *hump) {
  return hump->peak->bytes - hump->after->bytes;
}

// Splits a series where it turns by more than `turn` bytes.
static GArray *find_humps(const TsSeries *series, double turn) {
  GArray *humps = g_array_new(FALSE, FALSE, sizeof(Hump));
  Hump hump = {series->points, series->points, NULL};
  for (const TsPoint *point = series->points; point < series->points + series->n_points; point++) {
    if (hump.after && point->bytes > hump.after->bytes + turn) {
      g_array_append_val(humps, hump);
      hump = (Hump){hump.after, point, NULL};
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

// Walks from `start` towards `limit` until the series is down at `level`.
static const TsPoint *descend(const TsPoint *start, const TsPoint *limit, double level) {
  while (start != limit && start->bytes > level)
    start += limit > start ? 1 : -1;
  return start;
}

// Where one side of a hump meets its base, to within `share` of its height.
static const TsPoint *find_foot(const Hump *hump, const TsPoint *limit, double share,
                                double noise) {
  // Below the level that remains afterwards, the climb was loading something else.
  double base = hump->peak->bytes;
  for (const TsPoint *point = MIN(limit, hump->peak); point <= MAX(limit, hump->peak); point++)
    base = MAX(MIN(base, point->bytes), hump->after->bytes);
  double height = hump->peak->bytes - base;
  return descend(hump->peak, limit, base + MIN(share * height + 3 * noise, 0.3 * height));
}

// Whether a series loses little more in the tenth of the run on either side of a drop.
static gboolean is_lone_drop(const TsSeries *series, const TsPoint *top, const TsPoint *bottom) {
  const TsPoint *before = top, *after = bottom, *end = series->points + series->n_points - 1;
  while (before > series->points && top->at - before->at < EDGE)
    before--;
  while (after < end && after->at - bottom->at < EDGE)
    after++;
  return after < end && ts_deepest_fall(before, after) <= 1.15 * (top->bytes - bottom->bytes);
}

// The steepest part of a hump's fall, if it is most of the fall or one of a few separate drops.
static gboolean find_cliff(const Hump *hump, TsShape *shape) {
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
  if (drop < (is_lone_drop(shape->series, top, bottom) ? 0.35 : 0.7) * fall_of(hump))
    return FALSE;
  shape->first = shape->high = descend(top, bottom, top->bytes - 0.1 * drop) - 1;
  shape->last = shape->low = descend(top, bottom, bottom->bytes + 0.03 * drop);
  return TRUE;
}

static gboolean is_brief(const Hump *hump, guint n_points, double noise) {
  const TsPoint *start = find_foot(hump, hump->before, 0.1, noise);
  const TsPoint *end = find_foot(hump, hump->after, 0.1, noise);
  gboolean rose = hump->peak->bytes - start->bytes >= 0.5 * fall_of(hump);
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

// If the heap does not fall with a band, its data only moved to another.
static gboolean frees(const TsPoint *high, const TsPoint *low) {
  return high->total - low->total >= 0.4 * (high->bytes - low->bytes);
}

static gboolean classify_hump(const Hump *hump, TsShape *shape) {
  const TsSeries *series = shape->series;
  double noise = series->noise;
  shape->first = find_foot(hump, hump->before, 0.02, noise);
  shape->last = shape->low = find_foot(hump, hump->after, 0.02, noise);
  shape->high = hump->peak;
  if (is_brief(hump, series->n_points, noise)) {
    shape->kind = TS_SHAPE_SPIKE;
    // A low skirt around the spike is not part of it.
    const TsPoint *start = find_foot(hump, hump->before, 0.1, noise);
    shape->first = start - (start > shape->first);
    shape->last = shape->low = MIN(shape->last, find_foot(hump, hump->after, 0.1, noise) + 1);
    return frees(hump->peak, shape->first);
  }
  const TsPoint *halfway = descend(hump->peak, hump->after, hump->peak->bytes - fall_of(hump) / 2);
  const TsPoint *shoulder = hump->after;
  while (shoulder->bytes < hump->peak->bytes - 0.1 * fall_of(hump))
    shoulder--;
  gboolean falls_with_exit = series->bands && halfway->at > ts_series_last_held(series->total)->at;
  if (shoulder >= ts_series_last_held(series) || falls_with_exit ||
      halfway == series->points + series->n_points - 1)
    return FALSE;
  shape->kind = find_cliff(hump, shape) ? TS_SHAPE_CLIFF : TS_SHAPE_BUILD_UP;
  // Across a long gap between censuses, nothing shows that a fall was sudden.
  if (shape->kind == TS_SHAPE_CLIFF)
    return shape->last->at - shape->first->at <= LONG_GAP;
  return !is_plateau(shape) && frees(hump->peak, halfway);
}

static gboolean matters(const TsShape *shape) {
  double bytes = ts_shape_bytes(shape);
  double heap = MAX(shape->series->heap->mean, shape->high->total);
  // Loading and writing out often need some scratch space.
  gboolean is_at_edge = shape->last->at <= EDGE || shape->first->at >= 1 - EDGE;
  gboolean is_scratch = is_at_edge && bytes < 0.5 * shape->series->heap->peak;
  return bytes >= TS_SIZE_FLOOR && bytes >= least_share[shape->kind].series * shape->high->bytes &&
         bytes >= least_share[shape->kind].heap * heap && frees(shape->high, shape->low) &&
         !is_scratch;
}

// Whether teeth have one steep side and one gentle one. Noise rises as often and as steeply as it
// falls.
static gboolean is_lopsided(const TsPoint *first, const TsPoint *last) {
  double count = last - first, drift = (last->bytes - first->bytes) / count;
  double squares = 0, cubes = 0, lean = 0;
  for (const TsPoint *point = first; point < last; point++) {
    double step = point[1].bytes - point[0].bytes;
    lean += (step > 0) - (step < 0);
    squares += pow(step - drift, 2) / count;
    cubes += pow(step - drift, 2) * (step - drift) / count;
  }
  double skew = cubes / pow(squares, 1.5), lean_score = lean / sqrt((count + 2) / 3);
  return (fabs(lean_score) >= 2.7 && fabs(skew) >= 0.7 && skew * lean < 0) ||
         fabs(skew) >= MAX(1.2, 8 / sqrt(count));
}

// Whether a series keeps its direction or its level from one census to the next. Noise does
// neither.
static gboolean is_smooth(const TsPoint *first, const TsPoint *last, guint teeth) {
  double count = last - first, mean = 0, steady = 0, variance = 0, covariance = 0;
  for (const TsPoint *point = first; point < last; point++)
    mean += point->bytes / count;
  for (const TsPoint *point = first + 1; point < last; point++) {
    steady += (point[1].bytes - point[0].bytes) * (point[0].bytes - point[-1].bytes) > 0;
    variance += pow(point[0].bytes - mean, 2);
    covariance += (point[0].bytes - mean) * (point[1].bytes - mean);
  }
  return steady / count >= 0.5 + 1.2 / sqrt(count) ||
         (count >= 10 * teeth && covariance >= 0.8 * variance);
}

// How many of the values are within `tolerance` of their median, as a share of it.
static guint count_alike(double *values, guint count, double tolerance) {
  double median = ts_median(values, count);
  guint alike = 0;
  for (guint i = 0; i < count; i++)
    alike += fabs(values[i] - median) <= tolerance * median;
  return alike;
}

// Whether a series rises at one pace between its falls, which shows even with three censuses to a
// tooth. Noise that jumps between two levels has one pace too, but never rises twice running.
static gboolean rises_evenly(const TsPoint *first, const TsPoint *last) {
  g_autofree double *paces = g_new(double, last - first);
  guint rises = 0, repeated = 0;
  for (const TsPoint *point = first; point < last; point++)
    if (point[1].bytes > point[0].bytes && point[1].at > point[0].at) {
      paces[rises++] = (point[1].bytes - point[0].bytes) / (point[1].at - point[0].at);
      repeated += point > first && point[0].bytes > point[-1].bytes;
    }
  return rises > 0 && count_alike(paces, rises, 0.15) >= MAX(8, 0.7 * rises) &&
         repeated >= 0.2 * rises;
}

// Whether a third of the censuses of a hump lie in line with their neighbours.
static gboolean has_straight_sides(const TsPoint *first, const TsPoint *last, double height) {
  guint straight = 0;
  for (const TsPoint *point = first + 1; point < last; point++)
    straight += fabs(ts_bend(point)) <= 0.12 * height;
  return straight >= MAX(2, (last - first) / 3);
}

static gboolean stands_out(const TsSeries *series, const Hump *hump, guint n_humps) {
  double fall = fall_of(hump);
  if (fall < CLEAR_OF_NOISE * series->noise)
    return FALSE;
  const TsPoint *first = find_foot(hump, hump->before, 0.1, 0);
  const TsPoint *last = find_foot(hump, hump->after, 0.1, 0);
  guint width = last - first;
  if (width >= WELL_SAMPLED && fall >= FAR_CLEAR_OF_NOISE * series->noise)
    return TRUE;
  // A few censuses can line up by chance. They need an orderly form or a long calm around them,
  // and nothing else may come near them.
  gboolean is_rare = series->n_points >= WELL_SAMPLED * n_humps && 4 * width <= series->n_points;
  if (!is_rare && !has_straight_sides(first, last, fall))
    return FALSE;
  g_autoptr(GArray) lesser = find_humps(series, 0.22 * fall);
  return lesser->len <= n_humps && (n_humps == 1 || width > MIN(n_humps, 3)) &&
         fall >= CLEAR_OF_NOISE * series->total->noise;
}

static gboolean all_stand_out(const TsSeries *series, const GArray *humps) {
  for (guint i = 0; i < humps->len; i++)
    if (!stands_out(series, &g_array_index(humps, Hump, i), humps->len))
      return FALSE;
  return TRUE;
}

static double longest_gap(const GArray *humps) {
  double longest = 0;
  for (guint i = 1; i < humps->len; i++)
    longest = MAX(longest, g_array_index(humps, Hump, i).peak->at -
                               g_array_index(humps, Hump, i - 1).peak->at);
  return longest;
}

// Many teeth of no one height or period are the working data of requests or items, not batches.
static gboolean is_churn(const GArray *humps) {
  if (humps->len <= MANY_TEETH)
    return FALSE;
  guint count = humps->len - 1;
  g_autofree double *periods = g_new(double, count);
  g_autofree double *heights = g_new(double, count);
  for (guint i = 0; i < count; i++) {
    const Hump *hump = &g_array_index(humps, Hump, i);
    periods[i] = hump[1].peak->at - hump[0].peak->at;
    heights[i] = fall_of(hump);
  }
  // A few batches can well differ in length; dozens must keep a beat.
  guint on_beat = count_alike(periods, count, humps->len > 2 * MANY_TEETH ? 0.2 : 0.3);
  return MAX(on_beat, count_alike(heights, count, 0.15)) < 0.7 * count;
}

static int compare_falls(gconstpointer a, gconstpointer b) {
  return (fall_of(a) > fall_of(b)) - (fall_of(a) < fall_of(b));
}

static void find_sawtooth(const TsSeries *series, const GArray *humps, GArray *shapes,
                          GPtrArray *troughs) {
  const Hump *first = &g_array_index(humps, Hump, 0), *last = first + humps->len - 1;
  const TsPoint *end = series->points + series->n_points - 1;
  g_autoptr(GArray) by_fall = g_array_copy((GArray *)humps);
  g_array_sort(by_fall, compare_falls);
  const Hump *typical = &g_array_index(by_fall, Hump, humps->len / 2);
  gboolean ends_rising = end->bytes - last->after->bytes > TURN * fall_of(typical);
  TsShape shape = {.kind = TS_SHAPE_SAWTOOTH,
                   .series = series,
                   .first = find_foot(first, first->before, 0.02, series->noise),
                   .last = ends_rising ? end : find_foot(last, last->after, 0.02, series->noise),
                   .high = typical->peak,
                   .low = typical->after,
                   .teeth = humps->len};
  gboolean has_order = is_lopsided(shape.first, shape.last) ||
                       is_smooth(shape.first, shape.last, shape.teeth) ||
                       rises_evenly(shape.first, shape.last) || all_stand_out(series, humps);
  if (!has_order || is_churn(humps) ||
      longest_gap(humps) > 0.55 * (shape.last->at - shape.first->at) || !matters(&shape))
    return;
  g_array_append_val(shapes, shape);
  for (const Hump *hump = first; hump <= last; hump++)
    if (hump->after < end)
      g_ptr_array_add(troughs, (gpointer)hump->after);
}

// Two teeth and most of a third are enough.
static gboolean repeats(const TsSeries *series, const GArray *humps) {
  if (humps->len != 2)
    return humps->len > 2;
  const Hump *second = &g_array_index(humps, Hump, 1);
  return series->points[series->n_points - 1].bytes - second->after->bytes > 0.5 * fall_of(second);
}

void ts_find_falls(const TsSeries *series, GArray *shapes, GPtrArray *troughs) {
  double deepest = ts_deepest_fall(series->points, series->points + series->n_points - 1);
  if (deepest < TS_SIZE_FLOOR)
    return;

  g_autoptr(GArray) humps = find_humps(series, TURN * deepest);
  if (repeats(series, humps))
    find_sawtooth(series, humps, shapes, troughs);
  if (troughs->len > 0 || humps->len > 2)
    return;
  for (guint i = 0; i < humps->len; i++) {
    const Hump *hump = &g_array_index(humps, Hump, i);
    TsShape shape = {.series = series};
    if (classify_hump(hump, &shape) && stands_out(series, hump, humps->len) && matters(&shape))
      g_array_append_val(shapes, shape);
  }
}
