// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/figures.h"

#include <math.h>

#define CELLS_WORTH_A_THREAD 400000

// Sums over the censuses that hold a series. They are taken about its first value and
// the mean time, or a small trend in a large band would be lost to rounding.
typedef struct {
  guint64 first, peak;
  guint32 count, peak_census;
  double weighted, offsets, squares, products, times;
} Sums;

// What every series in a range has in common.
typedef struct {
  TsCensusRange range;
  double duration, mean_time, time_squares;
  double whole; // the heap's weighted sum
} Axis;

// A census's place in the sums.
typedef struct {
  guint32 census;
  double weight, time;
} Moment;

static Moment moment_at(const Axis *axis, guint32 census) {
  const TsCensusRange *range = &axis->range;
  double before = range->times[census > range->first ? census - 1 : census];
  double after = range->times[census + 1 < range->end ? census + 1 : census];
  // This weight makes a sum the area of the trapezoids. Censuses at one instant count equally.
  double weight = axis->duration > 0 ? (after - before) / 2 : 1;
  return (Moment){census, weight, range->times[census] - axis->mean_time};
}

static Axis axis_of(TsCensusRange range) {
  Axis axis = {.range = range, .duration = range.times[range.end - 1] - range.times[range.first]};
  for (guint32 census = range.first; census < range.end; census++)
    axis.mean_time += range.times[census];
  axis.mean_time /= range.end - range.first;
  for (guint32 census = range.first; census < range.end; census++) {
    Moment moment = moment_at(&axis, census);
    axis.time_squares += moment.time * moment.time;
    axis.whole += moment.weight * (double)range.heap->censuses[census].total;
  }
  return axis;
}

static inline void add(Sums *sums, Moment moment, guint64 bytes) {
  double offset = (double)((gint64)bytes - (gint64)sums->first);
  sums->count++;
  sums->weighted += moment.weight * (double)(gint64)bytes;
  sums->offsets += offset;
  sums->squares += offset * offset;
  sums->products += offset * moment.time;
  sums->times += moment.time;
  if (bytes > sums->peak) {
    sums->peak = bytes;
    sums->peak_census = moment.census;
  }
}

static void add_later(Sums *sums, const Sums *later) {
  sums->count += later->count;
  sums->weighted += later->weighted;
  sums->offsets += later->offsets;
  sums->squares += later->squares;
  sums->products += later->products;
  sums->times += later->times;
  if (later->peak > sums->peak) {
    sums->peak = later->peak;
    sums->peak_census = later->peak_census;
  }
}

static TsFigures conclude(const Axis *axis, Sums sums, guint64 last) {
  double count = axis->range.end - axis->range.first;
  double zeros = count - sums.count;
  if (zeros > 0) {
    double first = (double)sums.first;
    sums.offsets -= zeros * first;
    sums.squares += zeros * first * first;
    sums.products += first * sums.times; // all the times add up to 0
  }
  double spread = MAX(sums.squares - sums.offsets * sums.offsets / count, 0);
  TsFigures figures = {
      .peak = sums.peak,
      .peak_time = axis->range.times[MAX(sums.peak_census, axis->range.first)],
      .byte_seconds = axis->duration > 0 ? sums.weighted : 0,
      .mean = sums.weighted / (axis->duration > 0 ? axis->duration : count),
      .share = axis->whole > 0 ? 100 * sums.weighted / axis->whole : 0,
      .variation = sqrt(spread / count),
      .first = sums.first,
      .last = last,
  };
  if (axis->duration > 0 && axis->time_squares > 0 && spread > 0) {
    figures.growth = sums.products / axis->time_squares;
    figures.fit = MIN(figures.growth * sums.products / spread, 1);
  }
  return figures;
}

TsFigures ts_figures_of_series(TsCensusRange range, const guint64 *values, gsize stride) {
  if (range.first >= range.end)
    return (TsFigures){0};
  Axis axis = axis_of(range);
  Sums sums = {.first = values[range.first * stride]};
  for (guint32 census = range.first; census < range.end; census++)
    add(&sums, moment_at(&axis, census), values[census * stride]);
  return conclude(&axis, sums, values[(range.end - 1) * stride]);
}

TsFigures ts_figures_of_heap(TsCensusRange range) {
  g_autofree guint64 *totals = g_new(guint64, range.end);
  for (guint32 census = range.first; census < range.end; census++)
    totals[census] = range.heap->censuses[census].total;
  return ts_figures_of_series(range, totals, 1);
}

TsText ts_figures_steady_growth(const TsFigures *figures) {
  TsText text = {"–"};
  if (ts_growth_is_steady(figures))
    g_snprintf(text.text, sizeof text.text, "%s/s", ts_signed_bytes(figures->growth).text);
  return text;
}

guint32 ts_census_gather(TsCensus census, const guint32 *group_of_band, guint64 *bytes,
                         guint32 *raised) {
  guint32 n_raised = 0;
  for (guint32 i = 0; i < census.count; i++) {
    guint32 group = group_of_band ? group_of_band[census.bands[i]] : census.bands[i];
    if (group == TS_NONE || census.bytes[i] == 0)
      continue;
    raised[n_raised] = group;
    n_raised += bytes[group] == 0;
    bytes[group] += census.bytes[i];
  }
  return n_raised;
}

typedef struct {
  Axis axis;
  const guint32 *group_of_band;
  guint32 n_groups;
  Sums *sums[2];
} Pass;

static void sum_bands(gpointer data, guint part, guint32 first, guint32 end) {
  const Pass *pass = data;
  Sums *sums = pass->sums[part];
  for (guint32 index = first; index < end; index++) {
    Moment moment = moment_at(&pass->axis, index);
    TsCensus census = pass->axis.range.heap->censuses[index];
    for (guint32 cell = 0; cell < census.count; cell++)
      add(&sums[census.bands[cell]], moment, census.bytes[cell]);
  }
}

static void sum_groups(gpointer data, guint part, guint32 first, guint32 end) {
  const Pass *pass = data;
  Sums *sums = pass->sums[part];
  g_autofree guint64 *bytes = g_new0(guint64, pass->n_groups);
  g_autofree guint32 *raised = g_new0(guint32, pass->n_groups + 1);
  for (guint32 census = first; census < end; census++) {
    Moment moment = moment_at(&pass->axis, census);
    guint32 n_raised = ts_census_gather(pass->axis.range.heap->censuses[census],
                                        pass->group_of_band, bytes, raised);
    for (guint32 i = 0; i < n_raised; i++) {
      add(&sums[raised[i]], moment, bytes[raised[i]]);
      bytes[raised[i]] = 0;
    }
  }
}

static guint64 *bytes_of_groups(const Pass *pass, guint32 census) {
  guint64 *bytes = g_new0(guint64, pass->n_groups);
  g_autofree guint32 *raised = g_new(guint32, pass->n_groups + 1);
  ts_census_gather(pass->axis.range.heap->censuses[census], pass->group_of_band, bytes, raised);
  return bytes;
}

TsFigures *ts_figures_of_groups(TsCensusRange range, const guint32 *group_of_band,
                                guint32 n_groups) {
  TsFigures *figures = g_new0(TsFigures, n_groups);
  if (range.first >= range.end || n_groups == 0)
    return figures;
  g_autofree Sums *early = g_new0(Sums, n_groups);
  g_autofree Sums *late = g_new0(Sums, n_groups);
  Pass pass = {axis_of(range), group_of_band, n_groups, {early, late}};
  g_autofree guint64 *first = bytes_of_groups(&pass, range.first);
  g_autofree guint64 *last = bytes_of_groups(&pass, range.end - 1);
  for (guint32 group = 0; group < n_groups; group++)
    early[group].first = late[group].first = first[group];
  ts_census_range_share(range, group_of_band ? sum_groups : sum_bands, &pass);
  for (guint32 group = 0; group < n_groups; group++) {
    add_later(&early[group], &late[group]);
    figures[group] = conclude(&pass.axis, early[group], last[group]);
  }
  return figures;
}

typedef struct {
  TsRangeWork work;
  gpointer data;
  guint32 first, end;
} SecondPart;

static gpointer do_second_part(gpointer data) {
  const SecondPart *part = data;
  part->work(part->data, 1, part->first, part->end);
  return NULL;
}

void ts_census_range_share(TsCensusRange range, TsRangeWork work, gpointer data) {
  guint64 cells = 0;
  for (guint32 census = range.first; census < range.end; census++)
    cells += range.heap->censuses[census].count;
  SecondPart second = {work, data, range.first, range.end};
  for (guint64 seen = 0; seen < cells / 2; second.first++)
    seen += range.heap->censuses[second.first].count;

  GThread *thread = NULL;
  if (cells >= CELLS_WORTH_A_THREAD)
    thread = g_thread_try_new("censuses", do_second_part, &second, NULL);
  work(data, 0, range.first, second.first);
  if (thread)
    g_thread_join(thread);
  else
    do_second_part(&second);
}
