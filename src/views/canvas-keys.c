// SPDX-License-Identifier: BSD-3-Clause

#include "views/canvas-private.h"

#include "views/viewport.h"

#define STEPS_ACROSS_RUN 20

static void show_cursor(TsCanvas *self) {
  TsViewState *state = ts_view_state_of(self);
  double time = self->spec.slice->times[self->cursor_census] / ts_canvas_time_scale(self);
  TsInterval visible = ts_viewport_visible(state);
  double length = visible.to - visible.from;
  if (time < visible.from || time > visible.to)
    ts_viewport_show(state, time - length / 2, length);
  ts_view_state_set_pin(state, time);
  const TsChart *chart = ts_canvas_get_chart(self);
  TsChartHit hit = {.census = self->cursor_census,
                    .layer = self->cursor_layer,
                    .note = TS_NONE,
                    .finding = TS_NONE};
  self->by_keyboard = TRUE;
  ts_canvas_show_hit(self, hit, ts_canvas_x(self, time),
                     ts_chart_layer_y(chart, hit.census, hit.layer));
}

static void step_census(TsCanvas *self, gint64 step, gboolean extend_range) {
  const TsSlice *slice = self->spec.slice;
  if (!extend_range)
    self->range_anchor = TS_NONE;
  else if (self->range_anchor >= slice->n_censuses)
    self->range_anchor = self->cursor_census;
  self->cursor_census = CLAMP(self->cursor_census + step, 0, (gint64)slice->n_censuses - 1);
  if (extend_range) {
    double anchor = slice->times[self->range_anchor] / ts_canvas_time_scale(self);
    double cursor = slice->times[self->cursor_census] / ts_canvas_time_scale(self);
    ts_view_state_set_range(
        ts_view_state_of(self),
        anchor == cursor ? TS_WHOLE_RUN : (TsInterval){fmin(anchor, cursor), fmax(anchor, cursor)});
  }
  show_cursor(self);
}

static void step_layer(TsCanvas *self, gint64 step) {
  self->cursor_layer = CLAMP(self->cursor_layer + step, 0, (gint64)self->spec.slice->n_layers - 1);
  show_cursor(self);
}

// The cursor carries on from the pointer, or else starts at the peak.
static void place_cursor(TsCanvas *self) {
  const TsSlice *slice = self->spec.slice;
  if (self->hit.census != TS_NONE)
    self->cursor_census = self->hit.census;
  if (self->hit.layer != TS_NONE)
    self->cursor_layer = self->hit.layer;
  if (self->cursor_census >= slice->n_censuses)
    self->cursor_census = ts_slice_highest_census(slice, 0, slice->n_censuses);
  self->cursor_layer = MIN(self->cursor_layer, slice->n_layers - 1);
}

static gboolean on_key(TsCanvas *self, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType modifiers) {
  if (!ts_canvas_get_chart(self) || self->spec.slice->n_layers == 0 || modifiers & GDK_ALT_MASK)
    return FALSE;
  place_cursor(self);
  gint64 count = self->spec.slice->n_censuses;
  gint64 stride = modifiers & GDK_CONTROL_MASK ? MAX(count / STEPS_ACROSS_RUN, 1) : 1;
  gboolean extend = modifiers & GDK_SHIFT_MASK;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right) {
    step_census(self, key == GDK_KEY_Left ? -stride : stride, extend);
  } else if (key == GDK_KEY_Home || key == GDK_KEY_End) {
    step_census(self, key == GDK_KEY_Home ? -count : count, extend);
  } else if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
    step_layer(self, key == GDK_KEY_Up ? 1 : -1);
  } else if (key == GDK_KEY_space || key == GDK_KEY_Return || ts_is_menu_key(key, modifiers)) {
    show_cursor(self);
    ts_canvas_choose_hit(self);
    if (ts_is_menu_key(key, modifiers))
      ts_view_popup_menu(self, GTK_WIDGET(self), self->x, self->y);
  } else {
    return FALSE;
  }
  return TRUE;
}

void ts_canvas_add_key_controller(TsCanvas *self) {
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(ts_canvas_leave), self);
  gtk_widget_add_controller(GTK_WIDGET(self), focus);
}
