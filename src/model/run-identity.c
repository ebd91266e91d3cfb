// SPDX-License-Identifier: BSD-3-Clause

#include "model/run-identity.h"

#include <math.h>

#define MOST_POINTS 4096

typedef enum {
  SERIES_MUTATOR,
  SERIES_ELAPSED,
  SERIES_LIVE,
  SERIES_SIZE,
  N_SERIES
} Series;

static const char *const series_names[N_SERIES] = {"mutator", "elapsed", "live", "heap-size"};

static const GArray *readings_of(const TsRun *run, Series series) {
  return run->timeline->gauges[series == SERIES_LIVE ? TS_GAUGE_LIVE : TS_GAUGE_HEAP_SIZE];
}

static const double *census_times(const TsRun *run, Series series) {
  return run->heap->times[series == SERIES_MUTATOR ? TS_CLOCK_MUTATOR : TS_CLOCK_ELAPSED];
}

static guint count_points(const TsRun *run, Series series) {
  if (series >= SERIES_LIVE)
    return run->timeline ? MIN(readings_of(run, series)->len, MOST_POINTS) : 0;
  return run->heap && census_times(run, series) ? MIN(run->heap->n_censuses, MOST_POINTS) : 0;
}

static TsReading point_at(const TsRun *run, Series series, guint index) {
  if (series >= SERIES_LIVE)
    return g_array_index(readings_of(run, series), TsReading, index);
  // An eventlog's totals can differ from the .hp file's, and its times are exact enough alone.
  guint64 total = series == SERIES_MUTATOR ? run->heap->censuses[index].total : 0;
  return (TsReading){census_times(run, series)[index], total};
}

// Stored notes depend on this text, so it must never change.
static char *checksum_of(const TsRun *run, Series series, guint count) {
  g_autoptr(GString) text = g_string_new(series == SERIES_MUTATOR ? run->date : NULL);
  for (guint i = 0; i < count; i++) {
    TsReading point = point_at(run, series, i);
    g_string_append_printf(text, "\n%.0f %" G_GUINT64_FORMAT, round(point.time * 1e9), point.bytes);
  }
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

JsonArray *ts_run_identity_new(const TsRun *run) {
  JsonArray *identity = json_array_new();
  for (Series series = 0; series < N_SERIES; series++) {
    guint count = count_points(run, series);
    if (count == 0)
      continue;
    g_autofree char *checksum = checksum_of(run, series, count);
    g_autofree char *mark = g_strdup_printf("%s:%u:%s", series_names[series], count, checksum);
    json_array_add_string_element(identity, mark);
  }
  return identity;
}

gboolean ts_run_identity_matches(JsonArray *identity, const TsRun *run) {
  // The marks go from strongest to weakest, and the first that the run can be tested by decides.
  for (guint i = 0; i < json_array_get_length(identity); i++) {
    JsonNode *mark = json_array_get_element(identity, i);
    if (json_node_get_value_type(mark) != G_TYPE_STRING)
      continue;
    g_auto(GStrv) fields = g_strsplit(json_node_get_string(mark), ":", 3);
    guint64 count = 0;
    if (g_strv_length(fields) != 3 ||
        !g_ascii_string_to_unsigned(fields[1], 10, 1, MOST_POINTS, &count, NULL))
      continue;
    for (Series series = 0; series < N_SERIES; series++) {
      if (!g_str_equal(fields[0], series_names[series]) || count_points(run, series) == 0)
        continue;
      if (count_points(run, series) < count)
        return FALSE;
      g_autofree char *checksum = checksum_of(run, series, count);
      return g_str_equal(checksum, fields[2]);
    }
  }
  return FALSE;
}
