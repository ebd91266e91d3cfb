// SPDX-License-Identifier: BSD-3-Clause

#include "views/chart-pane.h"

#include "model/commands.h"
#include "views/breadcrumbs.h"
#include "views/canvas.h"
#include "views/chart-controls.h"
#include "views/legend.h"
#include "views/note-editor.h"
#include "views/overview.h"

struct _TsChartPane {
  TsView parent_instance;
  GtkWidget *canvas, *baseline_canvas, *overview, *legend;
  TsNoteEditor *note_editor;
};

G_DEFINE_FINAL_TYPE(TsChartPane, ts_chart_pane, TS_TYPE_VIEW)

static void on_note_requested(TsChartPane *self, guint index) {
  TsViewState *state = ts_view_state_of(self);
  const TsSlice *slice = ts_view_scene(self)->sides[TS_SIDE_RUN].slice;
  TsNotes *notes = ts_view_state_get_notes(state, TS_SIDE_RUN);
  if (!slice)
    return;
  g_autoptr(TsNote) note =
      index == TS_NONE ? ts_draft_note(state) : ts_note_copy(ts_notes_get(notes)->pdata[index]);
  double time = isnan(note->end) ? note->time : (note->time + note->end) / 2;
  time = ts_run_convert_time(slice->profile->run, note->clock, slice->query->clock, time);
  double x = ts_canvas_x(TS_CANVAS(self->canvas), time);
  double y = gtk_widget_get_height(self->canvas) / 3.0;
  gtk_widget_translate_coordinates(self->canvas, GTK_WIDGET(self), x, y, &x, &y);
  gtk_popover_set_pointing_to(GTK_POPOVER(self->note_editor),
                              &(GdkRectangle){(int)x, (int)y, 1, 1});
  ts_note_editor_edit(self->note_editor, notes, index, note);
}

static void ts_chart_pane_attached(TsView *view, TsViewState *state) {
  g_signal_connect_swapped(state, "note-requested", G_CALLBACK(on_note_requested), view);
}

static void ts_chart_pane_changed(TsView *view, const TsScene *scene,
                                  G_GNUC_UNUSED TsAspect aspects) {
  TsChartPane *self = TS_CHART_PANE(view);
  gboolean has_run = scene->sides[TS_SIDE_RUN].slice != NULL;
  gboolean has_baseline = scene->sides[TS_SIDE_BASELINE].slice != NULL;
  gboolean overlaid =
      has_run && ts_view_state_get_option(ts_view_state_of(self), TS_OPTION_OVERLAY);
  gtk_widget_set_visible(self->canvas, has_run);
  gtk_widget_set_visible(self->baseline_canvas, has_baseline && !overlaid);
  gtk_widget_set_visible(self->overview, !has_baseline);
  gtk_widget_set_size_request(self->legend, has_baseline ? 330 : 256, -1);
}

static gboolean ts_chart_pane_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(TS_CHART_PANE(widget)->canvas);
}

static void ts_chart_pane_class_init(TsChartPaneClass *klass) {
  g_type_ensure(TS_TYPE_BREADCRUMBS);
  g_type_ensure(TS_TYPE_CANVAS);
  g_type_ensure(TS_TYPE_CHART_CONTROLS);
  g_type_ensure(TS_TYPE_LEGEND);
  g_type_ensure(TS_TYPE_NOTE_EDITOR);
  g_type_ensure(TS_TYPE_OVERVIEW);
  GTK_WIDGET_CLASS(klass)->grab_focus = ts_chart_pane_grab_focus;
  TS_VIEW_CLASS(klass)->attached = ts_chart_pane_attached;
  TS_VIEW_CLASS(klass)->changed = ts_chart_pane_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("chart-pane.ui"));
  TS_BIND_CHILD(klass, TsChartPane, canvas);
  TS_BIND_CHILD(klass, TsChartPane, baseline_canvas);
  TS_BIND_CHILD(klass, TsChartPane, overview);
  TS_BIND_CHILD(klass, TsChartPane, legend);
  TS_BIND_CHILD(klass, TsChartPane, note_editor);
}

static void ts_chart_pane_init(TsChartPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
