// SPDX-License-Identifier: BSD-3-Clause

#include "views/overview.h"

#include "views/viewport.h"

#define DRAG_THRESHOLD 4

struct _TsOverview {
  TsView parent_instance;
  double start_x;
  double moved_length; // of the visible part while it is dragged; 0 while one is marked out
  double grip;         // from its start to the pointer
};

G_DEFINE_FINAL_TYPE(TsOverview, ts_overview, TS_TYPE_VIEW)

static void ts_overview_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  TsChartSpec spec =
      ts_viewport_chart_spec(ts_view_state_of(widget), TS_SIDE_RUN, ts_view_theme(widget));
  if (!spec.slice)
    return;
  TsBox box = {0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, box.width, box.height));
  ts_overview_draw(&spec, cr, box);
  cairo_destroy(cr);
}

static double time_at(TsOverview *self, double x) {
  const TsSlice *slice = ts_view_scene(self)->sides[TS_SIDE_RUN].slice;
  TsInterval extent = {0, 1};
  if (slice)
    ts_chart_extent(slice, &extent.from, &extent.to);
  return extent.from + (extent.to - extent.from) * x / gtk_widget_get_width(GTK_WIDGET(self));
}

static void on_drag_update(TsOverview *self, double dx) {
  TsViewState *state = ts_view_state_of(self);
  double start = time_at(self, self->start_x);
  double now = time_at(self, self->start_x + dx);
  if (self->moved_length > 0)
    ts_viewport_show(state, now - self->grip, self->moved_length);
  else if (fabs(dx) >= DRAG_THRESHOLD)
    ts_viewport_show(state, fmin(start, now), fabs(now - start));
}

static void on_drag_begin(TsOverview *self, double x) {
  TsInterval visible = ts_view_state_get_visible(ts_view_state_of(self));
  double time = time_at(self, x);
  self->start_x = x;
  self->moved_length = isfinite(visible.from) ? visible.to - visible.from : 0;
  self->grip =
      time >= visible.from && time <= visible.to ? time - visible.from : self->moved_length / 2;
  on_drag_update(self, 0);
}

static void ts_overview_changed(TsView *view, G_GNUC_UNUSED const TsScene *scene,
                                G_GNUC_UNUSED TsAspect aspects) {
  gtk_widget_queue_draw(GTK_WIDGET(view));
}

static void ts_overview_class_init(TsOverviewClass *klass) {
  GTK_WIDGET_CLASS(klass)->snapshot = ts_overview_snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "overview");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
  TS_VIEW_CLASS(klass)->changed = ts_overview_changed;
}

static void ts_overview_init(TsOverview *self) {
  g_object_set(self, "margin-start", TS_PLOT_LEFT, "margin-end", TS_PLOT_RIGHT, NULL);
  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}
