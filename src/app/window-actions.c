// SPDX-License-Identifier: BSD-3-Clause

#include "app/window-private.h"

#include "model/commands.h"
#include "model/work.h"
#include "views/export-dialog.h"
#include "views/export-job.h"
#include "views/viewport.h"

#include <glib/gi18n.h>

#define ZOOM_STEP 2.0

static void on_exported(TsWindow *self, const char *path) {
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *text = g_strdup_printf(_("Exported to %s"), name);
  ts_window_toast(self, text);
}

static gboolean shows_flame(TsWindow *self) {
  return g_str_equal(ts_run_view_get_page(self->run_view), "flame");
}

static void on_export(TsWindow *self) {
  TsExportDialog *dialog = ts_export_dialog_new(GTK_WINDOW(self), self->state, shows_flame(self));
  g_signal_connect_object(dialog, "exported", G_CALLBACK(on_exported), self, G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void finish_copying(gpointer self, gpointer result, G_GNUC_UNUSED const GError *error) {
  g_autoptr(GdkTexture) texture = result;
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(self), texture);
  ts_window_toast(self, _("Image copied"));
}

static void on_copy_image(TsWindow *self) {
  static const TsWorkKind kind = {ts_export_job_draw, finish_copying,
                                  (GDestroyNotify)ts_export_job_free, g_object_unref};
  ts_work_start(&self->copying, &kind, ts_export_job_new(self->state, ts_theme(FALSE), NULL), self);
}

static void on_copy_name(TsWindow *self) {
  const TsChoice *choice = ts_view_state_get_choice(self->state);
  if (!choice)
    return;
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), choice->name);
  ts_window_toast(self, _("Name copied"));
}

static void on_search(TsWindow *self) {
  ts_run_view_start_search(self->run_view);
}

static void on_show_page(TsWindow *self, GVariant *name) {
  ts_run_view_show_page(self->run_view, g_variant_get_string(name, NULL));
}

static void on_show_source(TsWindow *self) {
  ts_run_view_show_page(self->run_view, "source");
}

static void on_zoom_in(TsWindow *self) {
  ts_viewport_zoom(self->state, ZOOM_STEP, NAN);
}

static void on_zoom_out(TsWindow *self) {
  ts_viewport_zoom(self->state, 1 / ZOOM_STEP, NAN);
}

static void on_zoom_fit(TsWindow *self) {
  ts_view_state_set_visible(self->state, TS_WHOLE_RUN);
}

static void on_zoom_to_range(TsWindow *self) {
  const TsQuery *query = ts_view_state_get_query(self->state);
  ts_viewport_show(self->state, query->from, query->to - query->from);
}

// Each press of Escape undoes one thing.
static void on_clear(TsWindow *self) {
  if (ts_opener_is_busy(self->opener))
    ts_opener_cancel(self->opener);
  else if (ts_view_state_get_choice(self->state))
    ts_view_state_choose(self->state, NULL);
  else
    ts_view_state_set_range(self->state, TS_WHOLE_RUN);
}

static void on_open_choice(TsWindow *self) {
  ts_open_choice(self->state);
}

static void on_hide_choice(TsWindow *self) {
  ts_hide_choice(self->state);
}

static void on_back(TsWindow *self) {
  ts_go_back_to(self->state, ts_view_state_get_query(self->state)->focus->len - 1);
}

static void on_add_note(TsWindow *self) {
  ts_view_state_request_note(self->state, TS_NONE);
}

static void on_undo(TsWindow *self) {
  ts_notes_undo(ts_view_state_get_notes(self->state, TS_SIDE_RUN));
}

static void on_redo(TsWindow *self) {
  ts_notes_redo(ts_view_state_get_notes(self->state, TS_SIDE_RUN));
}

static void on_swap(TsWindow *self) {
  ts_view_state_set_documents(self->state,
                              ts_view_state_get_document(self->state, TS_SIDE_BASELINE),
                              ts_view_state_get_document(self->state, TS_SIDE_RUN), TRUE);
  ts_window_update_actions(self);
}

static void on_stop_comparing(TsWindow *self) {
  ts_view_state_set_documents(self->state, ts_view_state_get_document(self->state, TS_SIDE_RUN),
                              NULL, TRUE);
  ts_window_update_actions(self);
}

void ts_window_add_action_table(TsWindow *self, const TsWindowAction *actions, guint count) {
  for (guint i = 0; i < count; i++) {
    g_autoptr(GSimpleAction) action =
        g_simple_action_new(actions[i].name, (const GVariantType *)actions[i].parameter);
    g_signal_connect_swapped(action, "activate", actions[i].activate, self);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
  }
}

void ts_window_add_actions(TsWindow *self) {
  static const char *const options[] = {"gauges", "own-scales", "overlay", "relative-time"};
  static const TsWindowAction actions[] = {
      {"export", G_CALLBACK(on_export), NULL},
      {"copy-image", G_CALLBACK(on_copy_image), NULL},
      {"copy-name", G_CALLBACK(on_copy_name), NULL},
      {"search", G_CALLBACK(on_search), NULL},
      {"show-page", G_CALLBACK(on_show_page), "s"},
      {"show-source", G_CALLBACK(on_show_source), NULL},
      {"zoom-in", G_CALLBACK(on_zoom_in), NULL},
      {"zoom-out", G_CALLBACK(on_zoom_out), NULL},
      {"zoom-fit", G_CALLBACK(on_zoom_fit), NULL},
      {"zoom-to-range", G_CALLBACK(on_zoom_to_range), NULL},
      {"clear", G_CALLBACK(on_clear), NULL},
      {"open-choice", G_CALLBACK(on_open_choice), NULL},
      {"hide-choice", G_CALLBACK(on_hide_choice), NULL},
      {"back", G_CALLBACK(on_back), NULL},
      {"add-note", G_CALLBACK(on_add_note), NULL},
      {"undo", G_CALLBACK(on_undo), NULL},
      {"redo", G_CALLBACK(on_redo), NULL},
      {"swap", G_CALLBACK(on_swap), NULL},
      {"stop-comparing", G_CALLBACK(on_stop_comparing), NULL},
  };
  ts_window_add_action_table(self, actions, G_N_ELEMENTS(actions));
  ts_window_add_open_actions(self);
  for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
    g_autoptr(GPropertyAction) action = g_property_action_new(options[i], self->state, options[i]);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
  }
  ts_window_update_actions(self);
}

// GTK 4.8 keeps a closed window's actions, and they would keep its run in memory.
void ts_window_remove_actions(TsWindow *self) {
  g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(self));
  for (char **name = names; *name; name++)
    g_action_map_remove_action(G_ACTION_MAP(self), *name);
}

static void enable(TsWindow *self, const char *names, gboolean enabled) {
  g_auto(GStrv) list = g_strsplit(names, " ", -1);
  for (char **name = list; *name; name++)
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), *name)), enabled);
}

void ts_window_update_actions(TsWindow *self) {
  TsViewState *state = self->state;
  const TsScene *scene = ts_view_state_get_scene(state);
  const TsSideScene *side = &scene->sides[TS_SIDE_RUN];
  const TsChoice *choice = ts_view_state_get_choice(state);
  TsNotes *notes = ts_view_state_get_notes(state, TS_SIDE_RUN);
  enable(self, "export copy-image reload close-run compare paste-to-compare compare-previous",
         side->profile && notes);
  enable(self, "search", side->slice || side->costs);
  enable(self, "zoom-in", ts_scene_has_chart(scene));
  enable(self, "zoom-out zoom-fit", isfinite(ts_view_state_get_visible(state).from));
  enable(self, "zoom-to-range", ts_view_state_has_range(state));
  enable(self, "add-note", side->slice && notes);
  enable(self, "copy-name", choice != NULL);
  enable(self, "show-source", choice && choice->source && *choice->source != '<');
  enable(self, "open-choice", ts_can_open_choice(state));
  enable(self, "hide-choice", ts_can_hide_choice(state));
  enable(self, "back", ts_view_state_get_query(state)->focus->len > 0);
  enable(self, "undo", notes && ts_notes_can_undo(notes));
  enable(self, "redo", notes && ts_notes_can_redo(notes));
  enable(self, "swap stop-comparing", ts_view_state_get_document(state, TS_SIDE_BASELINE) != NULL);
}
