// SPDX-License-Identifier: BSD-3-Clause

#include "render/curves.h"

#include <math.h>

#define TOLERANCE 0.05 // how far a dropped point may lie from the line that replaces it

// Drops the points that lie on a straight line, and returns how many are left.
static guint simplify(TsPoint *points, guint count) {
  guint kept = 1;
  double lowest = -INFINITY, highest = INFINITY; // the slopes that pass every dropped point
  for (guint i = 1; i + 1 < count; i++) {
    TsPoint from = points[kept - 1], point = points[i], next = points[i + 1];
    if (point.x > from.x && next.x > point.x) {
      lowest = MAX(lowest, (point.y - TOLERANCE - from.y) / (point.x - from.x));
      highest = MIN(highest, (point.y + TOLERANCE - from.y) / (point.x - from.x));
      double slope = (next.y - from.y) / (next.x - from.x);
      if (slope >= lowest && slope <= highest)
        continue;
    }
    points[kept++] = point;
    lowest = -INFINITY;
    highest = INFINITY;
  }
  if (count > 1)
    points[kept++] = points[count - 1];
  return kept;
}

static gboolean has_thickness(const TsTrace *trace, guint point, guint curve, double least) {
  const double *values = trace->values + (gsize)point * trace->width;
  return values[curve] - (curve > 0 ? values[curve - 1] : 0) > least;
}

void ts_curve_outline(const TsCurves *curves, guint curve, TsPainter *painter, TsBox box,
                      double top) {
  const TsTrace *trace = curves->trace;
  g_autofree TsPoint *points = g_new(TsPoint, trace->count + 2);
  double base = box.y + box.height;
  // An area is left out before it begins and after it ends, where it would only fringe the others.
  guint first = 0, end = trace->count;
  if (curves->stroke == 0) {
    double least = TOLERANCE * top / box.height;
    while (first < end && !has_thickness(trace, first, curve, least))
      first++;
    while (first < end && !has_thickness(trace, end - 1, curve, least))
      end--;
  }
  if (first == end)
    return;
  guint count = 0;
  for (guint i = first - (first > 0); i < MIN(end + 1, trace->count); i++)
    points[count++] =
        (TsPoint){box.x + trace->x[i] * box.width,
                  base - trace->values[(gsize)i * trace->width + curve] / top * box.height};
  count = simplify(points, count);
  if (curves->stroke == 0) {
    points[count] = (TsPoint){points[count - 1].x, base};
    points[count + 1] = (TsPoint){points[0].x, base};
    count += 2;
  }
  painter->path(painter, points, count, curves->colours[curve], curves->stroke);
}
