// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/chart.h"
#include "views/canvas.h"

typedef enum {
  TS_DRAG_NONE,
  TS_DRAG_RANGE,
  TS_DRAG_NOTE
} TsDragKind;

struct _TsCanvas {
  TsView parent_instance;
  TsSide side;

  // Made when first needed, and dropped on any change.
  TsChartSpec spec, rival;
  TsChart *chart;
  GPtrArray *notes;
  int width, height;
  GskRenderNode *chart_node, *glow_node;
  int node_scale;
  guint32 glow_layer;

  gboolean pointed; // this canvas has the pointer, or the keyboard's cursor
  gboolean by_keyboard;
  double x, y;
  TsChartHit hit;
  PangoLayout *card;

  TsDragKind drag;
  double drag_start_x;
  guint32 drag_note;
  double note_dx, note_dy; // before the drag
  GPtrArray *dragged_notes;
  TsInterval gesture_start; // what was visible when a pan or a pinch began

  guint32 cursor_census, cursor_layer; // the keyboard's
  guint32 range_anchor;
};

// NULL when there is nothing to draw.
const TsChart *ts_canvas_get_chart(TsCanvas *self);
void ts_canvas_invalidate(TsCanvas *self);
// The moment at an x, on the main run's axis.
double ts_canvas_time(TsCanvas *self, double x);
double ts_canvas_time_scale(TsCanvas *self);
void ts_canvas_show_hit(TsCanvas *self, TsChartHit hit, double x, double y);
void ts_canvas_leave(TsCanvas *self);
// Selects what the last hit is on.
void ts_canvas_choose_hit(TsCanvas *self);

void ts_canvas_add_pointer_controllers(TsCanvas *self);
void ts_canvas_add_key_controller(TsCanvas *self);
