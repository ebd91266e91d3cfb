// SPDX-License-Identifier: BSD-3-Clause

#include "app/window-private.h"

#include "model/settings.h"
#include "model/work.h"
#include "views/start-page.h"

#include <glib/gi18n.h>

#define TOAST_MS 3000

G_DEFINE_FINAL_TYPE(TsWindow, ts_window, GTK_TYPE_APPLICATION_WINDOW)

static void hide_toast(gpointer data) {
  TsWindow *self = data;
  self->toast_source = 0;
  gtk_widget_set_visible(GTK_WIDGET(self->toast), FALSE);
}

void ts_window_toast(TsWindow *self, const char *text) {
  gtk_label_set_text(self->toast, text);
  gtk_widget_set_visible(GTK_WIDGET(self->toast), TRUE);
  g_clear_handle_id(&self->toast_source, g_source_remove);
  self->toast_source = g_timeout_add_once(TOAST_MS, hide_toast, self);
}

static void show_title(TsWindow *self, const TsProfile *profile) {
  const TsRun *run = profile->run;
  const char *name = run->program ? run->program : g_array_index(run->files, TsRunFile, 0).name;
  gboolean has_bands = profile->heap && !profile->heap_is_live_gauge;
  g_autofree char *title =
      g_strjoin(" · ", name, has_bands ? ts_breakdown_title(profile->heap->breakdown) : NULL, NULL);
  g_autoptr(GString) files = g_string_new(NULL);
  for (guint i = 0; i < run->files->len; i++) {
    g_autofree char *file = g_path_get_basename(g_array_index(run->files, TsRunFile, i).name);
    g_string_append_printf(files, "%s%s", i > 0 ? ", " : "", file);
  }
  gtk_window_set_title(GTK_WINDOW(self), title);
  gtk_label_set_text(self->subtitle, files->str);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->subtitle), run->command);
  gtk_widget_set_visible(GTK_WIDGET(self->subtitle), TRUE);
}

static void append_lines(GString *text, const GPtrArray *lines) {
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", (const char *)lines->pdata[i]);
}

static void show_warnings(TsWindow *self, const TsScene *scene, gboolean even_if_dismissed) {
  g_autoptr(GString) text = g_string_new(NULL);
  if (scene->comparison)
    append_lines(text, scene->comparison->warnings);
  for (TsSide side = 0; side < TS_N_SIDES && scene->sides[side].profile; side++)
    append_lines(text, scene->sides[side].profile->warnings);
  // The warning of a growing file changes with every census.
  if (even_if_dismissed || gtk_widget_get_visible(GTK_WIDGET(self->warning_banner)))
    ts_banner_show(self->warning_banner, text->len > 0 ? text->str : NULL);
}

static void show_start_page(TsWindow *self) {
  gtk_window_set_title(GTK_WINDOW(self), g_get_application_name());
  gtk_widget_set_visible(GTK_WIDGET(self->subtitle), FALSE);
  ts_banner_show(self->warning_banner, NULL);
  ts_banner_show(self->replaced_banner, NULL);
  gtk_stack_set_visible_child_name(self->pages, "start");
}

static void on_state_changed(TsWindow *self, TsAspect aspects) {
  const TsScene *scene = ts_view_state_get_scene(self->state);
  const TsProfile *profile = scene->sides[TS_SIDE_RUN].profile;
  ts_window_update_actions(self);
  if (!(aspects & TS_ASPECT_PROFILE))
    return;
  if (!profile) {
    show_start_page(self);
    return;
  }
  show_title(self, profile);
  show_warnings(self, scene, aspects & TS_ASPECT_DOCUMENT);
  gtk_stack_set_visible_child(self->pages, GTK_WIDGET(self->run_view));
  if (aspects & TS_ASPECT_DOCUMENT)
    ts_run_view_focus_chart(self->run_view);
}

static void on_replaced(TsWindow *self) {
  ts_banner_show(self->replaced_banner,
                 _("A new run has overwritten these files. The previous run is still shown."));
}

static void on_notes_problem(TsWindow *self, const char *message, TsNotes *notes) {
  if (!g_ptr_array_find(self->unsaved_notes, notes, NULL))
    g_ptr_array_add(self->unsaved_notes, g_object_ref(notes));
  ts_banner_show(self->error_banner, message);
}

static void remember_run(const TsRun *run) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; i < run->files->len; i++) {
    const char *path = g_array_index(run->files, TsRunFile, i).path;
    g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
    if (absolute)
      g_strv_builder_add(builder, absolute);
  }
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  if (paths[0])
    ts_settings_add_recent((const char *const *)paths);
}

static void on_opened(TsWindow *self, TsDocument *document) {
  ts_banner_show(self->replaced_banner, NULL);
  ts_banner_show(self->error_banner, ts_document_get_notes_problem(document));
  g_signal_connect_object(document, "replaced", G_CALLBACK(on_replaced), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(ts_document_get_notes(document), "problem", G_CALLBACK(on_notes_problem),
                          self, G_CONNECT_SWAPPED);
  remember_run(ts_document_get_run(document));
}

static void on_failed(TsWindow *self, const char *message) {
  ts_banner_show(self->error_banner, message);
}

static void on_busy_changed(TsWindow *self) {
  gboolean busy = ts_opener_is_busy(self->opener);
  gtk_widget_set_visible(self->loading, busy);
  if (!ts_view_state_get_document(self->state, TS_SIDE_RUN))
    gtk_stack_set_visible_child_name(self->pages, busy ? "blank" : "start");
}

static void show_recent_menu(TsWindow *self) {
  g_autoptr(GVariant) runs = ts_settings_get_recent();
  g_menu_remove_all(self->recent_menu);
  for (gsize i = 0; i < g_variant_n_children(runs); i++) {
    g_autoptr(GVariant) paths = g_variant_get_child_value(runs, i);
    g_autofree char *title = ts_recent_run_title(paths);
    g_autoptr(GString) label = g_string_new(title);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, "win.open-paths", paths);
    g_menu_append_item(self->recent_menu, item);
  }
}

static void on_discard_response(TsWindow *self, int response, GtkWindow *dialog) {
  gtk_window_destroy(dialog);
  if (response == GTK_RESPONSE_ACCEPT)
    gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean ts_window_close_request(GtkWindow *window) {
  TsWindow *self = TS_WINDOW(window);
  gboolean saved = TRUE;
  for (guint i = 0; i < self->unsaved_notes->len; i++)
    saved &= ts_notes_ensure_saved(self->unsaved_notes->pdata[i]);
  if (saved)
    return GTK_WINDOW_CLASS(ts_window_parent_class)->close_request(window);
  GtkWidget *dialog = gtk_message_dialog_new(
      window, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_WARNING,
      GTK_BUTTONS_CANCEL, "%s",
      _("Some notes could not be saved. Free some disk space and close again, or they are lost."));
  gtk_dialog_add_button(GTK_DIALOG(dialog), _("Discard Notes"), GTK_RESPONSE_ACCEPT);
  g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_discard_response), self);
  gtk_window_present(GTK_WINDOW(dialog));
  return TRUE;
}

static void ts_window_unmap(GtkWidget *widget) {
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(GTK_WINDOW(widget), &width, &height);
  g_settings_set(ts_settings(), "window-size", "(iib)", width, height,
                 gtk_window_is_maximized(GTK_WINDOW(widget)));
  GTK_WIDGET_CLASS(ts_window_parent_class)->unmap(widget);
}

static void restore_size(TsWindow *self) {
  int width = 0;
  int height = 0;
  gboolean maximized = FALSE;
  g_settings_get(ts_settings(), "window-size", "(iib)", &width, &height, &maximized);
  g_object_set(self, "default-width", width, "default-height", height, "maximized", maximized,
               NULL);
}

static void ts_window_dispose(GObject *object) {
  TsWindow *self = TS_WINDOW(object);
  if (self->opener) {
    g_signal_handlers_disconnect_by_data(self->state, self);
    g_signal_handlers_disconnect_by_data(self->opener, self);
    g_signal_handlers_disconnect_by_data(ts_settings(), self);
    ts_opener_cancel(self->opener);
    ts_window_remove_actions(self);
  }
  ts_work_cancel(&self->copying);
  ts_work_cancel(&self->pasting);
  g_clear_handle_id(&self->toast_source, g_source_remove);
  g_clear_object(&self->opener);
  g_clear_object(&self->state);
  g_clear_pointer(&self->unsaved_notes, g_ptr_array_unref);
  gtk_widget_dispose_template(GTK_WIDGET(self), TS_TYPE_WINDOW);
  G_OBJECT_CLASS(ts_window_parent_class)->dispose(object);
}

static void ts_window_class_init(TsWindowClass *klass) {
  g_type_ensure(TS_TYPE_BANNER);
  g_type_ensure(TS_TYPE_RUN_VIEW);
  g_type_ensure(TS_TYPE_START_PAGE);
  G_OBJECT_CLASS(klass)->dispose = ts_window_dispose;
  GTK_WIDGET_CLASS(klass)->unmap = ts_window_unmap;
  GTK_WINDOW_CLASS(klass)->close_request = ts_window_close_request;
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass), TS_UI_RESOURCE("window.ui"));
  TS_BIND_CHILD(klass, TsWindow, subtitle);
  TS_BIND_CHILD(klass, TsWindow, toast);
  TS_BIND_CHILD(klass, TsWindow, pages);
  TS_BIND_CHILD(klass, TsWindow, loading);
  TS_BIND_CHILD(klass, TsWindow, drop_zones);
  TS_BIND_CHILD(klass, TsWindow, compare_zone);
  TS_BIND_CHILD(klass, TsWindow, progress);
  TS_BIND_CHILD(klass, TsWindow, error_banner);
  TS_BIND_CHILD(klass, TsWindow, warning_banner);
  TS_BIND_CHILD(klass, TsWindow, replaced_banner);
  TS_BIND_CHILD(klass, TsWindow, run_view);
  TS_BIND_CHILD(klass, TsWindow, recent_menu);
}

static void ts_window_init(TsWindow *self) {
  self->unsaved_notes = g_ptr_array_new_with_free_func(g_object_unref);
  gtk_widget_init_template(GTK_WIDGET(self));
  ts_banner_add_action(self->replaced_banner, _("Compare with Previous"), "win.compare-previous");
  ts_banner_add_action(self->replaced_banner, _("Reload"), "win.reload");
  ts_window_accept_drops(self);
  restore_size(self);
  show_recent_menu(self);
}

TsWindow *ts_window_new(GtkApplication *application, TsOpener *opener) {
  TsWindow *self = g_object_new(TS_TYPE_WINDOW, "application", application, NULL);
  self->opener = g_object_ref(opener);
  self->state = g_object_ref(ts_opener_get_state(opener));
  ts_views_attach(GTK_WIDGET(self->run_view), self->state);
  ts_window_add_actions(self);
  g_signal_connect_swapped(self->state, "changed", G_CALLBACK(on_state_changed), self);
  g_signal_connect_swapped(self->opener, "opened", G_CALLBACK(on_opened), self);
  g_signal_connect_swapped(self->opener, "failed", G_CALLBACK(on_failed), self);
  g_signal_connect_swapped(self->opener, "notify::busy", G_CALLBACK(on_busy_changed), self);
  g_signal_connect_swapped(ts_settings(), "changed::recent-runs", G_CALLBACK(show_recent_menu),
                           self);
  g_object_bind_property(self->opener, "progress", self->progress, "fraction", G_BINDING_DEFAULT);
  on_busy_changed(self);
  return self;
}
