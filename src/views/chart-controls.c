// SPDX-License-Identifier: BSD-3-Clause

#include "views/chart-controls.h"

struct _TsChartControls {
  TsView parent_instance;
  GtkDropDown *grouping, *mode, *sort, *clock;
  GtkSpinButton *layers;
  GtkWidget *gauges;
  TsGrouping groupings[TS_N_GROUPINGS]; // those on offer
  gboolean updating;
};

G_DEFINE_FINAL_TYPE(TsChartControls, ts_chart_controls, TS_TYPE_VIEW)

static void on_control_changed(TsChartControls *self, G_GNUC_UNUSED GParamSpec *spec,
                               gpointer control) {
  TsViewState *state = ts_view_state_of(self);
  if (self->updating || !state)
    return;
  if (control == self->clock) {
    ts_view_state_set_clock(state, gtk_drop_down_get_selected(control));
    return;
  }
  TsQuery *query = ts_view_state_edit_query(state);
  if (control == self->grouping)
    query->grouping = self->groupings[gtk_drop_down_get_selected(control)];
  else if (control == self->mode)
    query->mode = gtk_drop_down_get_selected(control);
  else if (control == self->sort)
    query->sort = gtk_drop_down_get_selected(control);
  else
    query->n_layers = gtk_spin_button_get_value_as_int(control);
}

static void offer_groupings(TsChartControls *self, const TsSlice *slice) {
  TsGrouping offered[TS_N_GROUPINGS] = {0};
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  guint count = 0;
  guint selected = 0;
  for (TsGrouping grouping = TS_GROUPING_NONE; grouping < TS_N_GROUPINGS; grouping++) {
    if (grouping == slice->query->grouping)
      selected = count;
    else if (!ts_grouping_applies(grouping, slice->profile))
      continue;
    offered[count++] = grouping;
    gtk_string_list_append(titles, ts_grouping_title(grouping));
  }
  if (memcmp(offered, self->groupings, sizeof offered) != 0) {
    memcpy(self->groupings, offered, sizeof offered);
    gtk_drop_down_set_model(self->grouping, G_LIST_MODEL(titles));
  }
  gtk_drop_down_set_selected(self->grouping, selected);
  gtk_widget_set_sensitive(GTK_WIDGET(self->grouping), count > 1);
}

static void ts_chart_controls_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsChartControls *self = TS_CHART_CONTROLS(view);
  const TsSlice *slice = scene->sides[TS_SIDE_RUN].slice;
  if (!slice || !(aspects & TS_ASPECT_SLICE))
    return;
  const TsRun *run = slice->profile->run;
  const TsQuery *query = ts_view_state_get_query(ts_view_state_of(self));
  self->updating = TRUE;
  offer_groupings(self, slice);
  gtk_drop_down_set_selected(self->mode, query->mode);
  gtk_drop_down_set_selected(self->sort, query->sort);
  gtk_drop_down_set_selected(self->clock, slice->query->clock);
  gtk_spin_button_set_value(self->layers, query->n_layers);
  gtk_widget_set_sensitive(GTK_WIDGET(self->clock),
                           ts_run_can_convert(run, TS_CLOCK_MUTATOR, TS_CLOCK_ELAPSED));
  gtk_widget_set_sensitive(self->gauges, run->timeline && ts_run_can_convert(run, TS_CLOCK_ELAPSED,
                                                                             slice->query->clock));
  self->updating = FALSE;
}

static void ts_chart_controls_class_init(TsChartControlsClass *klass) {
  TS_VIEW_CLASS(klass)->changed = ts_chart_controls_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("chart-controls.ui"));
  TS_BIND_CHILD(klass, TsChartControls, grouping);
  TS_BIND_CHILD(klass, TsChartControls, mode);
  TS_BIND_CHILD(klass, TsChartControls, sort);
  TS_BIND_CHILD(klass, TsChartControls, clock);
  TS_BIND_CHILD(klass, TsChartControls, layers);
  TS_BIND_CHILD(klass, TsChartControls, gauges);
  TS_BIND_CALLBACK(klass, on_control_changed);
}

static void ts_chart_controls_init(TsChartControls *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
