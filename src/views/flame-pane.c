// SPDX-License-Identifier: BSD-3-Clause

#include "views/flame-pane.h"

#include "views/flame-area.h"

struct _TsFlamePane {
  TsView parent_instance;
  TsFlameArea *area;
  GtkScrollbar *scrollbar;
  GtkWidget *zoom_out;
  GtkWidget *weights; // a toggle button for each TsCost, in order
};

G_DEFINE_FINAL_TYPE(TsFlamePane, ts_flame_pane, TS_TYPE_VIEW)

static void on_weight_clicked(TsFlamePane *self, GtkWidget *button) {
  TsFlameFocus focus = ts_view_state_get_flame(ts_view_state_of(self));
  for (focus.weight = 0; (button = gtk_widget_get_prev_sibling(button));)
    focus.weight++;
  ts_view_state_set_flame(ts_view_state_of(self), focus);
}

static void on_zoom_out(TsFlamePane *self) {
  TsViewState *state = ts_view_state_of(self);
  ts_view_state_set_flame(state, (TsFlameFocus){ts_view_state_get_flame(state).weight, 0});
}

static void ts_flame_pane_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsFlamePane *self = TS_FLAME_PANE(view);
  const TsCosts *costs = scene->sides[TS_SIDE_RUN].costs;
  if (!costs || !(aspects & (TS_ASPECT_SLICE | TS_ASPECT_FLAME)))
    return;
  TsFlameFocus focus = ts_view_state_get_flame(ts_view_state_of(self));
  GtkWidget *button = gtk_widget_get_first_child(self->weights);
  for (TsCost cost = 0; cost < TS_N_COSTS; cost++, button = gtk_widget_get_next_sibling(button)) {
    gtk_widget_set_sensitive(button, costs->inherited[cost] != NULL);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), cost == focus.weight);
  }
  gtk_widget_set_sensitive(self->zoom_out, focus.root != 0);
}

static void ts_flame_pane_class_init(TsFlamePaneClass *klass) {
  g_type_ensure(TS_TYPE_FLAME_AREA);
  TS_VIEW_CLASS(klass)->changed = ts_flame_pane_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("flame-pane.ui"));
  TS_BIND_CHILD(klass, TsFlamePane, area);
  TS_BIND_CHILD(klass, TsFlamePane, scrollbar);
  TS_BIND_CHILD(klass, TsFlamePane, zoom_out);
  TS_BIND_CHILD(klass, TsFlamePane, weights);
  TS_BIND_CALLBACK(klass, on_weight_clicked);
  TS_BIND_CALLBACK(klass, on_zoom_out);
}

static void ts_flame_pane_init(TsFlamePane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_scrollbar_set_adjustment(self->scrollbar, ts_flame_area_get_adjustment(self->area));
}
