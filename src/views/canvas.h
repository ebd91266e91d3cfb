// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// The zoomable chart of one run. The "baseline" property picks the run of a comparison.
#define TS_TYPE_CANVAS (ts_canvas_get_type())
G_DECLARE_FINAL_TYPE(TsCanvas, ts_canvas, TS, CANVAS, TsView)

// Shows the crosshair and the card for a point, as the pointer does.
void ts_canvas_point_at(TsCanvas *self, double x, double y);
// The x of a moment on the main run's axis, kept inside the plot.
double ts_canvas_x(TsCanvas *self, double time);
