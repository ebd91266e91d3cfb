// SPDX-License-Identifier: BSD-3-Clause

#include "render/trace.h"

#include "render/peaks.h"

#include <math.h>

// Censuses that share one instant are drawn as a bar of this half-width, to be seen at all.
#define LONE_HALF_WIDTH 0.004

TsTimes ts_times_of(GArray *events) {
  return (TsTimes){events->data, g_array_get_element_size(events), events->len};
}

double ts_times_at(TsTimes times, guint32 index) {
  return *(const double *)(gconstpointer)((const char *)times.first + index * times.stride);
}

guint32 ts_times_seek(TsTimes times, guint32 start, double time) {
  // The answer is usually near `start`, so the search widens from there.
  guint64 reach = 1;
  while (start + reach < times.count && ts_times_at(times, start + reach - 1) < time) {
    start += reach;
    reach *= 2;
  }
  guint32 end = MIN(start + reach, times.count);
  while (start < end) {
    guint32 middle = start + (end - start) / 2;
    if (ts_times_at(times, middle) < time)
      start = middle + 1;
    else
      end = middle;
  }
  return start;
}

typedef struct Series Series;
struct Series {
  TsTimes times;
  guint width;
  // Sets the values that stand for the rows from `first` to before `end`, and returns their row.
  guint32 (*read)(const Series *series, guint32 first, guint32 end, double *values);
  const TsSlice *slice;
  const TsHighlight *highlight;
  const TsPeaks *peaks;
};

static double *add_point(TsTrace *trace, double x) {
  trace->x[trace->count] = x;
  return trace->values + (gsize)trace->count++ * trace->width;
}

static void add_rows(TsTrace *trace, const Series *series, TsColumns columns, guint column,
                     guint32 first, guint32 end) {
  guint32 row = series->read(series, first, end, add_point(trace, 0));
  double start = columns.edges[column], span = columns.edges[column + 1] - start;
  double within = span > 0 ? (ts_times_at(series->times, row) - start) / span : 0;
  trace->x[trace->count - 1] = (column + CLAMP(within, 0, 0.999)) / columns.count;
}

// Where the line from the row before `next` to that row crosses an end of the view.
static void add_crossing(TsTrace *trace, const Series *series, guint32 next, double time,
                         double x) {
  if (next == 0 || next == series->times.count)
    return;
  g_autofree double *later = g_new(double, series->width);
  double *values = add_point(trace, x);
  series->read(series, next - 1, next, values);
  series->read(series, next, next + 1, later);
  double start = ts_times_at(series->times, next - 1);
  double span = ts_times_at(series->times, next) - start;
  for (guint i = 0; span > 0 && i < series->width; i++)
    values[i] += (later[i] - values[i]) * (time - start) / span;
}

static void widen_lone_instant(TsTrace *trace, const Series *series) {
  guint32 count = series->times.count;
  if (trace->count == 0 || ts_times_at(series->times, 0) < ts_times_at(series->times, count - 1))
    return;
  double x = trace->x[0];
  trace->count = 0;
  series->read(series, 0, count, add_point(trace, MAX(x - LONE_HALF_WIDTH, 0)));
  series->read(series, 0, count, add_point(trace, MIN(x + LONE_HALF_WIDTH, 1)));
}

static TsTrace *reduce(const Series *series, TsColumns columns) {
  TsTimes times = series->times;
  // Columns with three points have empty ones beside them, so they average under two.
  gsize capacity = MIN(2 * (gsize)columns.count + 2, 2 * (gsize)times.count) + 2;
  TsTrace *trace = g_new(TsTrace, 1);
  *trace =
      (TsTrace){series->width, 0, g_new(double, capacity), g_new(double, capacity * series->width)};
  if (series->width == 0)
    return trace;

  g_autofree guint32 *starts = g_new(guint32, columns.count + 1);
  for (guint column = 0; column <= columns.count; column++) {
    double edge = columns.edges[column];
    // The view includes its last instant.
    if (column > 0 && edge >= columns.edges[columns.count])
      edge = nextafter(edge, INFINITY);
    starts[column] = ts_times_seek(times, column > 0 ? starts[column - 1] : 0, edge);
  }

  add_crossing(trace, series, starts[0], columns.edges[0], 0);
  for (guint column = 0; column < columns.count; column++) {
    guint32 first = starts[column], end = starts[column + 1];
    if (first == end)
      continue;
    // A line across empty columns has to join the rows that really border them.
    gboolean several = end - first > 1;
    if (several && column > 0 && starts[column - 1] == first)
      add_rows(trace, series, columns, column, first, first + 1);
    add_rows(trace, series, columns, column, first, end);
    if (several && column + 1 < columns.count && starts[column + 2] == end)
      add_rows(trace, series, columns, column, end - 1, end);
  }
  add_crossing(trace, series, starts[columns.count], columns.edges[columns.count], 1);
  widen_lone_instant(trace, series);
  return trace;
}

static guint32 read_stack(const Series *series, guint32 first, guint32 end, double *values) {
  const TsSlice *slice = series->slice;
  guint32 census = ts_slice_highest_census(slice, first, end);
  gsize row = (gsize)census * slice->n_layers;
  double unit = slice->query->mode == TS_MODE_SHARE ? 100.0 / MAX(slice->totals[census], 1) : 1;
  guint64 below = 0;
  for (guint32 layer = 0; layer < slice->n_layers; layer++) {
    if (series->highlight)
      *values++ = (below + series->highlight->values[row + layer]) * unit;
    below += slice->values[row + layer];
    *values++ = below * unit;
  }
  return census;
}

static guint32 read_total(const Series *series, guint32 first, guint32 end, double *values) {
  guint32 census = ts_slice_highest_census(series->slice, first, end);
  *values = series->slice->totals[census];
  return census;
}

static guint32 read_peaks(const Series *series, guint32 first, guint32 end, double *values) {
  ts_peaks_find(series->peaks, first, end, values);
  return first + (end - first) / 2;
}

static gpointer index_layers(gconstpointer data) {
  const TsSlice *slice = data;
  return ts_peaks_new(slice->values, slice->n_censuses, slice->n_layers, slice->n_layers);
}

static gpointer index_readings(gconstpointer data) {
  const GArray *readings = data;
  return ts_peaks_new(&g_array_index(readings, TsReading, 0).bytes, readings->len, 1,
                      sizeof(TsReading) / sizeof(guint64));
}

static TsTimes census_times(const TsSlice *slice) {
  return (TsTimes){slice->times, sizeof(double), slice->n_censuses};
}

TsTrace *ts_trace_layers(const TsSlice *slice, const TsHighlight *highlight, TsColumns columns) {
  Series series = {census_times(slice), slice->n_layers, read_stack, slice, highlight, NULL};
  if (slice->query->mode == TS_MODE_LINES) {
    series.read = read_peaks;
    series.peaks = ts_index_get(&slice->indexes, "layer-peaks", index_layers, slice,
                                (GDestroyNotify)ts_peaks_free);
  } else if (highlight) {
    series.width *= 2;
  }
  return reduce(&series, columns);
}

TsTrace *ts_trace_total(const TsSlice *slice, TsColumns columns) {
  return reduce(&(Series){census_times(slice), 1, read_total, .slice = slice}, columns);
}

TsTrace *ts_trace_gauge(const TsTimeline *timeline, TsGauge gauge, TsColumns columns) {
  static const char *const names[TS_N_GAUGES] = {"live-peaks", "blocks-peaks", "size-peaks"};
  GArray *readings = timeline->gauges[gauge];
  const TsPeaks *peaks = ts_index_get(&timeline->indexes, names[gauge], index_readings, readings,
                                      (GDestroyNotify)ts_peaks_free);
  return reduce(&(Series){ts_times_of(readings), 1, read_peaks, .peaks = peaks}, columns);
}

void ts_trace_free(TsTrace *trace) {
  g_free(trace->x);
  g_free(trace->values);
  g_free(trace);
}

double ts_trace_highest(const TsTrace *trace) {
  double highest = 0;
  for (gsize i = 0; i < (gsize)trace->count * trace->width; i++)
    highest = MAX(highest, trace->values[i]);
  return highest;
}

static guint column_of(const TsTrace *trace, guint point, guint n_columns) {
  return MIN((guint)(trace->x[point] * n_columns + 1e-6), n_columns - 1);
}

// The value of a curve at `x`, on the line from the point before `next` to that point.
static double value_between(const TsTrace *trace, guint next, guint curve, double x) {
  const double *after = trace->values + (gsize)next * trace->width + curve;
  double before = *(after - trace->width);
  return before +
         (*after - before) * (x - trace->x[next - 1]) / (trace->x[next] - trace->x[next - 1]);
}

// The value for a column whose middle is `x` and which holds the points from `first` to `end`.
static double column_value(const TsTrace *trace, guint first, guint end, guint curve, double x) {
  if (first == end)
    return value_between(trace, first, curve, x);
  const double *value = trace->values + (gsize)first * trace->width + curve;
  // On a slope, moving a point to the middle of its column would make the edge wobble.
  if (end == first + 1 && first > 0 && end < trace->count &&
      (*value - *(value - trace->width)) * (value[trace->width] - *value) > 0)
    return value_between(trace, x < trace->x[first] ? first : end, curve, x);
  double highest = 0;
  for (guint point = first; point < end; point++, value += trace->width)
    highest = MAX(highest, *value);
  return highest;
}

TsSamples ts_trace_sample(const TsTrace *trace, guint n_columns, double top, double height) {
  TsSamples samples = {.width = trace->width};
  if (trace->count == 0)
    return samples;
  samples.first = column_of(trace, 0, n_columns);
  samples.end = column_of(trace, trace->count - 1, n_columns) + 1;
  samples.y = g_new(float, (gsize)(samples.end - samples.first) * trace->width);
  float *y = samples.y;
  double unit = height / top;
  for (guint column = samples.first, end = 0; column < samples.end; column++) {
    guint first = end;
    while (end < trace->count && column_of(trace, end, n_columns) == column)
      end++;
    double x = (column + 0.5) / n_columns;
    for (guint curve = 0; curve < trace->width; curve++)
      *y++ = height - column_value(trace, first, end, curve, x) * unit;
  }
  return samples;
}
