// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/painter.h"
#include "render/trace.h"

// A trace, and how to draw it.
typedef struct {
  TsTrace *trace;
  TsColour *colours; // of each curve, opaque
  double stroke;     // the width of its lines, or 0 for areas stacked on one another
} TsCurves;

// Both draw in `box`, whose upper edge stands for the value `top`.

// Sets pixels directly, since filling jagged polygons takes cairo a hundred times longer. Only the
// first of `curves` can be areas.
void ts_curves_rasterise(const TsCurves *curves, guint count, TsPainter *painter, TsBox box,
                         double top);
// One curve as paths. Areas reach down to the axis, so that no seams show: paint the highest first.
void ts_curve_outline(const TsCurves *curves, guint curve, TsPainter *painter, TsBox box,
                      double top);
