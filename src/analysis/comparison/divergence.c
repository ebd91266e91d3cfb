// SPDX-License-Identifier: BSD-3-Clause

// Finds where two runs stop looking alike. No two runs keep the same pace or take their censuses at
// the same moments, so they are walked side by side, either being allowed to wait for the other,
// for as long as their heaps hold about the same things.

#include "analysis/comparison/private.h"

#include <math.h>

#define MAX_STEPS 160
#define MIN_STEPS 4
// The bands that changed most are followed one by one, and the rest as one.
#define N_PARTS 12
// Heaps look alike while they differ by less than this share of the higher peak.
#define TOLERANCE 0.15
// A run can get this many times as far as the other in the same time.
#define MAX_PACE 3
// This many unlike steps in a row are noise.
#define FORGIVEN 2

// A run cut into steps of equally many censuses.
typedef struct {
  const TsSlice *slice;
  guint count;
  double time[MAX_STEPS];           // since the first census
  double bytes[MAX_STEPS][N_PARTS]; // means
} Steps;

typedef struct {
  guint before, after;
} Pair;

static guint cell(Pair pair) {
  return pair.before * MAX_STEPS + pair.after;
}

static guint32 first_census(const Steps *steps, guint step) {
  const TsSlice *slice = steps->slice;
  return slice->first + (guint32)((guint64)(slice->end - slice->first) * step / steps->count);
}

static Steps *steps_new(const TsSlice *slice, const guint32 *change_of_group) {
  const TsHeap *heap = slice->profile->heap;
  g_autofree guint8 *part_of_band = g_new(guint8, heap->n_bands + 1);
  for (guint32 band = 0; band < heap->n_bands; band++) {
    guint32 change = ts_change_of_band(slice, change_of_group, band);
    part_of_band[band] = change == TS_NONE ? N_PARTS : MIN(change, N_PARTS - 1);
  }
  Steps *steps = g_new0(Steps, 1);
  steps->slice = slice;
  steps->count = MIN(slice->end - slice->first, MAX_STEPS);
  for (guint step = 0; step < steps->count; step++) {
    guint32 first = first_census(steps, step), end = first_census(steps, step + 1);
    double sums[N_PARTS + 1] = {0};
    for (const TsCensus *census = heap->censuses + first; census < heap->censuses + end; census++)
      for (guint32 i = 0; i < census->count; i++)
        sums[part_of_band[census->bands[i]]] += (double)census->bytes[i];
    for (guint part = 0; part < N_PARTS; part++)
      steps->bytes[step][part] = sums[part] / (end - first);
    steps->time[step] = slice->times[first] - slice->times[slice->first];
  }
  return steps;
}

static double gap(const Steps *before, const Steps *after, Pair pair, guint part) {
  return fabs(before->bytes[pair.before][part] - after->bytes[pair.after][part]);
}

static double distance(const Steps *before, const Steps *after, Pair pair) {
  double sum = 0;
  for (guint part = 0; part < N_PARTS; part++)
    sum += gap(before, after, pair, part);
  return sum;
}

static gboolean keeps_pace(const Steps *before, const Steps *after, Pair pair) {
  return before->time[pair.before] <= MAX_PACE * after->time[MAX(pair.after, FORGIVEN)] &&
         after->time[pair.after] <= MAX_PACE * before->time[MAX(pair.before, FORGIVEN)];
}

static gboolean follows_reached(const guint8 *reached, Pair pair) {
  if (pair.before <= FORGIVEN && pair.after <= FORGIVEN)
    return TRUE;
  for (guint before = 0; before <= MIN(pair.before, FORGIVEN + 1); before++)
    for (guint after = 0; after <= MIN(pair.after, FORGIVEN + 1); after++)
      if (reached[cell((Pair){pair.before - before, pair.after - after})])
        return TRUE;
  return FALSE;
}

// The furthest that both runs get while they look alike.
static Pair walk(const Steps *before, const Steps *after, double tolerance) {
  g_autofree guint8 *reached = g_new0(guint8, MAX_STEPS * MAX_STEPS);
  Pair furthest = {0, 0};
  double best = 0;
  for (Pair pair = {0, 0}; pair.before < before->count; pair.before++)
    for (pair.after = 0; pair.after < after->count; pair.after++) {
      if (!keeps_pace(before, after, pair) || distance(before, after, pair) > tolerance ||
          !follows_reached(reached, pair))
        continue;
      reached[cell(pair)] = TRUE;
      double progress = (pair.before + 1.0) * (pair.after + 1.0);
      if (progress > best) {
        best = progress;
        furthest = pair;
      }
    }
  return furthest;
}

static gboolean is_near_end(const Steps *steps, guint step) {
  return step + MAX(FORGIVEN + 1, steps->count / 20) >= steps->count;
}

static guint step_at(const Steps *steps, double time) {
  return MIN(ts_times_search(steps->time, steps->count, time), steps->count - 1);
}

// The pairs from the start to `end` along which the heaps differ least in all: dynamic time
// warping.
static GArray *align(const Steps *before, const Steps *after, Pair end) {
  g_autofree double *costs = g_new(double, MAX_STEPS *MAX_STEPS);
  g_autofree Pair *previous = g_new0(Pair, MAX_STEPS * MAX_STEPS);
  for (Pair pair = {0, 0}; pair.before <= end.before; pair.before++)
    for (pair.after = 0; pair.after <= end.after; pair.after++) {
      static const Pair moves[] = {{1, 1}, {1, 0}, {0, 1}};
      double here = distance(before, after, pair);
      costs[cell(pair)] = cell(pair) == 0 ? 0 : INFINITY;
      for (const Pair *move = moves; move < moves + G_N_ELEMENTS(moves); move++) {
        if (move->before > pair.before || move->after > pair.after)
          continue;
        Pair from = {pair.before - move->before, pair.after - move->after};
        double cost = costs[cell(from)] + here * (move->before + move->after);
        if (cost < costs[cell(pair)]) {
          costs[cell(pair)] = cost;
          previous[cell(pair)] = from;
        }
      }
    }
  GArray *path = g_array_new(FALSE, FALSE, sizeof(Pair));
  g_array_append_val(path, end);
  for (Pair pair = end; cell(pair) != 0; pair = previous[cell(pair)])
    g_array_prepend_val(path, previous[cell(pair)]);
  return path;
}

// Fits a line that is level up to one of the values and then rises by at least `least`. Returns
// that value's index, or the last when there is no such rise.
static guint find_knee(const double *values, guint count, double least) {
  guint knee = count - 1;
  double best = 0;
  for (guint candidate = 0; candidate + 1 < count; candidate++) {
    double span = count - 1 - candidate, mean = span * (span + 1) / 2 / count;
    double covariance = 0, variance = 0;
    for (guint i = 0; i < count; i++) {
      double x = (i > candidate ? i - candidate : 0) - mean;
      covariance += x * values[i];
      variance += x * x;
    }
    double slope = covariance / variance;
    if (slope * span >= least && slope * covariance > best) {
      best = slope * covariance;
      knee = candidate;
    }
  }
  return knee;
}

// The walk ends once a difference has outgrown the tolerance. This is where that difference began.
static Pair find_onset(const Steps *before, const Steps *after, Pair end, double tolerance) {
  g_autoptr(GArray) path = align(before, after, end);
  g_autofree double *distances = g_new(double, path->len);
  for (guint i = 0; i < path->len; i++)
    distances[i] = distance(before, after, g_array_index(path, Pair, i));
  Pair onset = g_array_index(path, Pair, find_knee(distances, path->len, tolerance / 3));

  // A run that stays flat can get ahead for nothing, so equal times are preferred.
  double time = MIN(before->time[onset.before], after->time[onset.after]);
  Pair level = {step_at(before, time), step_at(after, time)};
  return distance(before, after, level) <= distance(before, after, onset) + tolerance / 2 ? level
                                                                                          : onset;
}

void ts_comparison_find_divergence(TsComparison *comparison) {
  const TsSlice *was = comparison->before_slice, *now = comparison->after_slice;
  // Runs part only once, and a range that starts later would put it at its own start.
  if (was->first > 0 || now->first > 0 || was->end < MIN_STEPS || now->end < MIN_STEPS)
    return;
  g_autofree Steps *before = steps_new(was, comparison->before_change);
  g_autofree Steps *after = steps_new(now, comparison->after_change);
  double peak = (double)MAX(was->total.peak, now->total.peak);
  double tolerance = MAX(TOLERANCE * peak, TS_NOTABLE_BYTES);
  Pair pair = walk(before, after, tolerance);
  if (is_near_end(before, pair.before) && is_near_end(after, pair.after))
    return;
  pair = find_onset(before, after, pair, tolerance);
  // That runs differ from the start adds nothing to the change of a band.
  if (first_census(after, pair.after) <= now->end / 25)
    return;
  comparison->before_divergence = first_census(before, pair.before);
  comparison->after_divergence = first_census(after, pair.after);
}
