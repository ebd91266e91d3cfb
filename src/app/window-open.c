// SPDX-License-Identifier: BSD-3-Clause

// Every way into a run: dialog, recent runs, the example, the clipboard and drag and drop.

#include "app/window-private.h"

#include "core/output.h"
#include "model/work.h"
#include "views/file-dialog.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

#define EXAMPLE_STEM "etl-batches"

static TsDocument *open_document(TsWindow *self) {
  return ts_view_state_get_document(self->state, TS_SIDE_RUN);
}

static void open_paths(gpointer owner, const char *const *paths) {
  ts_opener_open_paths(TS_WINDOW(owner)->opener, paths, TS_OPEN_NEW);
}

static void compare_paths(gpointer owner, const char *const *paths) {
  ts_opener_open_paths(TS_WINDOW(owner)->opener, paths, TS_OPEN_AFTER);
}

static void add_filter(GtkFileChooser *dialog, const char *name, const char *const *patterns) {
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, name);
  for (; *patterns; patterns++)
    gtk_file_filter_add_pattern(filter, *patterns);
  gtk_file_chooser_add_filter(dialog, filter);
}

static void choose_files(TsWindow *self, const char *title, TsPathsFunc chosen) {
  GtkFileChooser *dialog = ts_file_dialog_new(self, title, GTK_FILE_CHOOSER_ACTION_OPEN, chosen);
  TsDocument *document = open_document(self);
  gtk_file_chooser_set_select_multiple(dialog, TRUE);
  add_filter(dialog, _("All files"), (const char *[]){"*", NULL});
  add_filter(dialog, _("Profiles"),
             (const char *[]){"*.hp", "*.prof", "*.eventlog", "*.stats", "*.time", "*.gz", NULL});
  ts_file_dialog_show(
      dialog,
      document ? g_array_index(ts_document_get_run(document)->files, TsRunFile, 0).path : NULL);
}

static void on_open(TsWindow *self) {
  choose_files(self, _("Open a Run"), open_paths);
}

static void on_compare(TsWindow *self) {
  choose_files(self, _("Open the Run After Your Change"), compare_paths);
}

static void on_open_paths(TsWindow *self, GVariant *parameter) {
  g_autofree const char **paths = g_variant_get_bytestring_array(parameter, NULL);
  open_paths(self, paths);
}

// As files, the example has siblings, source and notes like any other run.
static char *unpack_example(GError **error) {
  g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "thunkscope", "example", NULL);
  g_auto(GStrv) names = g_resources_enumerate_children(TS_UI_RESOURCE("example/"), 0, NULL);
  g_mkdir_with_parents(folder, 0700);
  for (char **name = names; *name; name++) {
    g_autofree char *resource = g_strconcat(TS_UI_RESOURCE("example/"), *name, NULL);
    g_autofree char *path = g_build_filename(folder, *name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, 0, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
        !ts_output_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
      return NULL;
  }
  return g_build_filename(folder, EXAMPLE_STEM ".hp", NULL);
}

static void on_example(TsWindow *self) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = unpack_example(&error);
  if (error)
    ts_banner_show(self->error_banner, error->message);
  else
    open_paths(self, (const char *[]){path, NULL});
}

static void open_value(TsWindow *self, const GValue *value, TsOpenPurpose purpose) {
  if (G_VALUE_HOLDS_STRING(value)) {
    const char *text = g_value_get_string(value);
    ts_opener_open_text(self->opener, text ? text : "",
                        purpose == TS_OPEN_NEW ? TS_OPEN_ADD : purpose);
    return;
  }
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (const GSList *file = g_value_get_boxed(value); file; file = file->next)
    if (g_file_peek_path(file->data))
      g_strv_builder_add(builder, g_file_peek_path(file->data));
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  if (paths[0])
    ts_opener_open_paths(self->opener, (const char *const *)paths, purpose);
  else
    ts_banner_show(self->error_banner, _("Only files on this computer can be opened."));
}

static void finish_paste(GObject *clipboard, GAsyncResult *result, TsWindow *self,
                         TsOpenPurpose purpose) {
  g_autoptr(GError) error = NULL;
  const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, &error);
  if (value)
    open_value(self, value, purpose);
  else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    ts_banner_show(self->error_banner, _("The clipboard holds no text to open."));
}

static void finish_paste_to_open(GObject *clipboard, GAsyncResult *result, gpointer self) {
  finish_paste(clipboard, result, self, TS_OPEN_NEW);
}

static void finish_paste_to_compare(GObject *clipboard, GAsyncResult *result, gpointer self) {
  finish_paste(clipboard, result, self, TS_OPEN_AFTER);
}

static void paste(TsWindow *self, GAsyncReadyCallback finish) {
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self));
  gboolean has_files =
      gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_FILE_LIST);
  ts_work_cancel(&self->pasting);
  self->pasting = g_cancellable_new();
  gdk_clipboard_read_value_async(clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                 G_PRIORITY_DEFAULT, self->pasting, finish, self);
}

static void on_paste(TsWindow *self) {
  paste(self, finish_paste_to_open);
}

static void on_paste_to_compare(TsWindow *self) {
  paste(self, finish_paste_to_compare);
}

static void on_reload(TsWindow *self) {
  ts_opener_reopen(self->opener, TS_OPEN_RELOAD);
}

static void on_compare_previous(TsWindow *self) {
  ts_opener_reopen(self->opener, TS_OPEN_AFTER);
}

static void on_cancel(TsWindow *self) {
  ts_opener_cancel(self->opener);
}

static void on_close_run(TsWindow *self) {
  ts_view_state_set_documents(self->state, NULL, NULL, FALSE);
}

void ts_window_add_open_actions(TsWindow *self) {
  static const TsWindowAction actions[] = {
      {"open", G_CALLBACK(on_open), NULL},
      {"open-paths", G_CALLBACK(on_open_paths), "aay"},
      {"example", G_CALLBACK(on_example), NULL},
      {"paste", G_CALLBACK(on_paste), NULL},
      {"reload", G_CALLBACK(on_reload), NULL},
      {"cancel", G_CALLBACK(on_cancel), NULL},
      {"close-run", G_CALLBACK(on_close_run), NULL},
      {"compare", G_CALLBACK(on_compare), NULL},
      {"paste-to-compare", G_CALLBACK(on_paste_to_compare), NULL},
      {"compare-previous", G_CALLBACK(on_compare_previous), NULL},
  };
  ts_window_add_action_table(self, actions, G_N_ELEMENTS(actions));
}

static gboolean is_compare_side(TsWindow *self, double x) {
  return open_document(self) && x > gtk_widget_get_width(GTK_WIDGET(self)) / 2.0;
}

static GdkDragAction on_drag_motion(TsWindow *self, double x) {
  gtk_widget_set_visible(self->drop_zones, TRUE);
  gtk_widget_set_visible(self->compare_zone, open_document(self) != NULL);
  ts_widget_set_class(self->compare_zone, "chosen", is_compare_side(self, x));
  ts_widget_set_class(gtk_widget_get_prev_sibling(self->compare_zone), "chosen",
                      !is_compare_side(self, x));
  return GDK_ACTION_COPY;
}

static void on_drag_leave(TsWindow *self) {
  gtk_widget_set_visible(self->drop_zones, FALSE);
}

static gboolean on_drop(TsWindow *self, const GValue *value, double x) {
  on_drag_leave(self);
  open_value(self, value, is_compare_side(self, x) ? TS_OPEN_AFTER : TS_OPEN_NEW);
  return TRUE;
}

void ts_window_accept_drops(TsWindow *self) {
  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
  gtk_drop_target_set_gtypes(target, (GType[]){GDK_TYPE_FILE_LIST, G_TYPE_STRING}, 2);
  g_signal_connect_swapped(target, "motion", G_CALLBACK(on_drag_motion), self);
  g_signal_connect_swapped(target, "leave", G_CALLBACK(on_drag_leave), self);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
