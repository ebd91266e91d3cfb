// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/hump.h"

#include <math.h>

#define FEW_TEETH 4
#define MANY_TEETH 10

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

static gboolean all_stand_out(const TsSeries *series, const GArray *humps) {
  for (guint i = 0; i < humps->len; i++)
    if (!ts_hump_stands_out(series, &g_array_index(humps, TsHump, i), humps->len))
      return FALSE;
  return TRUE;
}

static double longest_gap(const GArray *humps) {
  double longest = 0;
  for (guint i = 1; i < humps->len; i++)
    longest = MAX(longest, g_array_index(humps, TsHump, i).peak->at -
                               g_array_index(humps, TsHump, i - 1).peak->at);
  return longest;
}

static gboolean keeps_a_beat(const GArray *humps) {
  guint count = humps->len - 1;
  g_autofree double *periods = g_new(double, count);
  for (guint i = 0; i < count; i++)
    periods[i] =
        g_array_index(humps, TsHump, i + 1).peak->at - g_array_index(humps, TsHump, i).peak->at;
  // A few batches can well differ in length; dozens must be more alike.
  return count_alike(periods, count, humps->len > 2 * MANY_TEETH ? 0.2 : 0.3) >= 0.7 * count;
}

static gboolean has_one_height(const GArray *humps) {
  g_autofree double *heights = g_new(double, humps->len);
  for (guint i = 0; i < humps->len; i++)
    heights[i] = ts_hump_fall(&g_array_index(humps, TsHump, i));
  return count_alike(heights, humps->len, 0.15) >= 0.7 * humps->len;
}

// Whether humps are batches. Noise is not, nor the working data of requests of all sizes, nor a
// queue that fills and empties as threads take turns.
static gboolean are_teeth(const TsShape *shape, const GArray *humps) {
  gboolean is_regular = humps->len <= FEW_TEETH || keeps_a_beat(humps);
  if (is_lopsided(shape->first, shape->last) || rises_evenly(shape->first, shape->last))
    return is_regular || humps->len <= MANY_TEETH || has_one_height(humps);
  return is_regular && (is_smooth(shape->first, shape->last, shape->teeth) ||
                        all_stand_out(shape->series, humps));
}

static int compare_falls(gconstpointer a, gconstpointer b) {
  return (ts_hump_fall(a) > ts_hump_fall(b)) - (ts_hump_fall(a) < ts_hump_fall(b));
}

void ts_find_sawtooth(const TsSeries *series, const GArray *humps, GArray *shapes,
                      GPtrArray *troughs) {
  const TsHump *first = &g_array_index(humps, TsHump, 0), *last = first + humps->len - 1;
  const TsPoint *end = series->points + series->n_points - 1;
  g_autoptr(GArray) by_fall = g_array_copy((GArray *)humps);
  g_array_sort(by_fall, compare_falls);
  const TsHump *typical = &g_array_index(by_fall, TsHump, humps->len / 2);
  gboolean ends_rising = end->bytes - last->after->bytes > TS_TURN * ts_hump_fall(typical);
  TsShape shape = {.kind = TS_SHAPE_SAWTOOTH,
                   .series = series,
                   .first = ts_hump_foot(first, first->before, 0.02, series->noise),
                   .last = ends_rising ? end : ts_hump_foot(last, last->after, 0.02, series->noise),
                   .high = typical->peak,
                   .low = typical->after,
                   .teeth = humps->len};
  if (!are_teeth(&shape, humps) || longest_gap(humps) > 0.55 * (shape.last->at - shape.first->at) ||
      !ts_shape_matters(&shape))
    return;
  g_array_append_val(shapes, shape);
  for (const TsHump *hump = first; hump <= last; hump++)
    if (hump->after < end)
      g_ptr_array_add(troughs, (gpointer)hump->after);
}
