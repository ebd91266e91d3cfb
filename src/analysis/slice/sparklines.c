// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/slice.h"

#include <math.h>

typedef struct {
  const TsSlice *slice;
  guint8 *points;
  gboolean measured[TS_SPARK_POINTS];
  guint64 *bytes;
  guint32 *raised;
} Sparklines;

static void add_census(Sparklines *lines, guint32 census, guint point) {
  const TsSlice *slice = lines->slice;
  guint32 n_raised = ts_census_gather(slice->profile->heap->censuses[census], slice->group_of_band,
                                      lines->bytes, lines->raised);
  lines->measured[point] = TRUE;
  for (guint32 i = 0; i < n_raised; i++) {
    gsize group = lines->raised[i];
    double share = (double)lines->bytes[group] / (double)slice->groups[group].figures.peak;
    guint8 height = (guint8)(share * G_MAXUINT8 + 0.5);
    guint8 *highest = &lines->points[group * TS_SPARK_POINTS + point];
    *highest = MAX(*highest, height);
    lines->bytes[group] = 0;
  }
}

// A step without a census lies on the line between its neighbours, as on the chart.
static void bridge_gaps(const gboolean *measured, guint8 *line) {
  for (int before = 0, after = 1; after <= TS_SPARK_POINTS; after++) {
    if (after < TS_SPARK_POINTS && !measured[after])
      continue;
    int rise = after < TS_SPARK_POINTS ? line[after] - line[before] : 0;
    for (int point = before + 1; point < after; point++)
      line[point] = line[before] + rise * (point - before) / (after - before);
    before = after;
  }
}

guint8 *ts_slice_sparklines(const TsSlice *slice) {
  g_autofree guint64 *bytes = g_new0(guint64, slice->n_groups + 1);
  g_autofree guint32 *raised = g_new(guint32, slice->n_groups + 1);
  Sparklines lines = {.slice = slice,
                      .points = g_new0(guint8, (gsize)slice->n_groups * TS_SPARK_POINTS + 1),
                      .bytes = bytes,
                      .raised = raised};
  for (guint32 census = slice->first; census < slice->end; census++) {
    double start = slice->times[slice->first];
    double duration = slice->times[slice->end - 1] - start;
    double point = duration > 0 ? (slice->times[census] - start) / duration * TS_SPARK_POINTS : 0;
    add_census(&lines, census, (guint)fmin(point, TS_SPARK_POINTS - 1));
  }
  for (gsize group = 0; group < slice->n_groups; group++)
    bridge_gaps(lines.measured, lines.points + group * TS_SPARK_POINTS);
  return lines.points;
}
