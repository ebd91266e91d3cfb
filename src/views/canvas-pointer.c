// SPDX-License-Identifier: BSD-3-Clause

#include "views/canvas-private.h"

#include "views/viewport.h"

#define DRAG_THRESHOLD 5
#define ZOOM_PER_NOTCH 1.25
#define PAN_PER_NOTCH 0.08
#define PIXELS_PER_NOTCH 30

static void on_motion(TsCanvas *self, double x, double y) {
  if (self->drag == TS_DRAG_NONE)
    ts_canvas_point_at(self, x, y);
}

static void on_pressed(TsCanvas *self, int presses, double x, double y) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  ts_canvas_point_at(self, x, y);
  self->drag_note = self->hit.note;
  if (presses != 2)
    return;
  if (self->hit.note == TS_NONE)
    ts_view_state_set_visible(ts_view_state_of(self), TS_WHOLE_RUN);
  else if (self->side == TS_SIDE_RUN)
    ts_view_state_request_note(ts_view_state_of(self), self->hit.note);
}

static void on_released(TsCanvas *self, int presses, double x, double y) {
  if (presses != 1 || self->drag != TS_DRAG_NONE || !ts_canvas_get_chart(self))
    return;
  ts_canvas_point_at(self, x, y);
  if (self->hit.note != TS_NONE)
    return;
  if (self->hit.layer == TS_NONE && self->hit.finding == TS_NONE)
    ts_view_state_set_range(ts_view_state_of(self), TS_WHOLE_RUN);
  ts_canvas_choose_hit(self);
}

static void on_secondary_pressed(TsCanvas *self, G_GNUC_UNUSED int presses, double x, double y) {
  if (!ts_canvas_get_chart(self))
    return;
  ts_canvas_point_at(self, x, y);
  ts_canvas_choose_hit(self);
  ts_view_popup_menu(self, GTK_WIDGET(self), x, y);
}

static void begin_drag(TsCanvas *self, GtkGestureDrag *gesture) {
  gtk_gesture_drag_get_start_point(gesture, &self->drag_start_x, NULL);
  gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  self->drag = self->notes && self->drag_note < self->notes->len ? TS_DRAG_NOTE : TS_DRAG_RANGE;
  if (self->drag != TS_DRAG_NOTE)
    return;
  ts_chart_note_offset(self->chart, self->drag_note, &self->note_dx, &self->note_dy);
  self->dragged_notes = ts_note_array_copy(self->notes);
}

static void on_drag_update(TsCanvas *self, double dx, double dy, GtkGestureDrag *gesture) {
  if (!ts_canvas_get_chart(self))
    return;
  if (self->drag == TS_DRAG_NONE && hypot(dx, dy) >= DRAG_THRESHOLD)
    begin_drag(self, gesture);
  if (self->drag == TS_DRAG_RANGE) {
    self->x = self->drag_start_x + dx;
    gtk_widget_queue_draw(GTK_WIDGET(self));
  } else if (self->drag == TS_DRAG_NOTE) {
    TsNote *note = g_ptr_array_index(self->dragged_notes, self->drag_note);
    note->dx = self->note_dx + dx;
    note->dy = self->note_dy + dy;
    ts_canvas_invalidate(self);
  }
}

static void on_drag_end(TsCanvas *self) {
  TsViewState *state = ts_view_state_of(self);
  TsNotes *notes = ts_view_state_get_notes(state, self->side);
  g_autoptr(GPtrArray) moved = g_steal_pointer(&self->dragged_notes);
  TsDragKind kind = self->drag;
  self->drag = TS_DRAG_NONE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (kind == TS_DRAG_NOTE && notes && self->drag_note < ts_notes_get(notes)->len)
    ts_notes_put(notes, self->drag_note, g_ptr_array_index(moved, self->drag_note));
  if (kind != TS_DRAG_RANGE)
    return;
  TsInterval range = {ts_canvas_time(self, fmin(self->drag_start_x, self->x)),
                      ts_canvas_time(self, fmax(self->drag_start_x, self->x))};
  if (range.from < range.to)
    ts_view_state_set_range(state, range);
}

static void remember_visible(TsCanvas *self) {
  self->gesture_start = ts_viewport_visible(ts_view_state_of(self));
}

static void on_pan_update(TsCanvas *self, double dx) {
  const TsChart *chart = ts_canvas_get_chart(self);
  double length = self->gesture_start.to - self->gesture_start.from;
  if (chart)
    ts_viewport_show(ts_view_state_of(self),
                     self->gesture_start.from - dx / ts_chart_plot(chart).width * length, length);
}

static void on_pinch(TsCanvas *self, double scale, GtkGesture *gesture) {
  TsInterval visible = ts_viewport_visible(ts_view_state_of(self));
  double wanted = (self->gesture_start.to - self->gesture_start.from) / scale;
  double x = self->x;
  double y = 0;
  gtk_gesture_get_bounding_box_center(gesture, &x, &y);
  ts_viewport_zoom(ts_view_state_of(self), (visible.to - visible.from) / wanted,
                   ts_canvas_time(self, x));
}

static gboolean on_scroll(TsCanvas *self, double dx, double dy,
                          GtkEventControllerScroll *controller) {
  TsViewState *state = ts_view_state_of(self);
  if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE) {
    dx /= PIXELS_PER_NOTCH;
    dy /= PIXELS_PER_NOTCH;
  }
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
  if (modifiers & GDK_SHIFT_MASK || fabs(dx) > fabs(dy)) {
    TsInterval visible = ts_viewport_visible(state);
    double length = visible.to - visible.from;
    ts_viewport_show(state, visible.from + (dx + dy) * PAN_PER_NOTCH * length, length);
  } else {
    ts_viewport_zoom(state, pow(ZOOM_PER_NOTCH, -dy), ts_canvas_time(self, self->x));
  }
  return TRUE;
}

static gpointer add_controller(TsCanvas *self, gpointer controller) {
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  return controller;
}

void ts_canvas_add_pointer_controllers(TsCanvas *self) {
  GtkEventController *motion = add_controller(self, gtk_event_controller_motion_new());
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(ts_canvas_leave), self);

  GtkGesture *click = add_controller(self, gtk_gesture_click_new());
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);

  GtkGestureSingle *secondary = add_controller(self, gtk_gesture_click_new());
  gtk_gesture_single_set_button(secondary, GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(secondary, "pressed", G_CALLBACK(on_secondary_pressed), self);

  GtkGesture *drag = add_controller(self, gtk_gesture_drag_new());
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);

  GtkGestureSingle *pan = add_controller(self, gtk_gesture_drag_new());
  gtk_gesture_single_set_button(pan, GDK_BUTTON_MIDDLE);
  g_signal_connect_swapped(pan, "drag-begin", G_CALLBACK(remember_visible), self);
  g_signal_connect_swapped(pan, "drag-update", G_CALLBACK(on_pan_update), self);

  GtkGesture *pinch = add_controller(self, gtk_gesture_zoom_new());
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(remember_visible), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);

  GtkEventController *scroll =
      add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
}
