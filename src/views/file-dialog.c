// SPDX-License-Identifier: BSD-3-Clause

#include "views/file-dialog.h"

typedef struct {
  gpointer owner;
  TsPathsFunc chosen;
} Request;

static void destroy_dialog(gpointer dialog) {
  gtk_native_dialog_destroy(dialog);
  g_object_unref(dialog);
}

static void on_response(GtkFileChooser *dialog, int response, const Request *request) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autoptr(GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(dialog) : NULL;
  for (guint i = 0; files && i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    if (g_file_peek_path(file))
      g_strv_builder_add(builder, g_file_peek_path(file));
  }
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  Request copy = *request;
  g_object_set_data(copy.owner, "ts-file-dialog", NULL);
  if (paths[0])
    copy.chosen(copy.owner, (const char *const *)paths);
}

GtkFileChooser *ts_file_dialog_new(gpointer owner, const char *title, GtkFileChooserAction action,
                                   TsPathsFunc chosen) {
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
      title, GTK_WINDOW(gtk_widget_get_root(owner)), action, NULL, NULL);
  Request *request = g_memdup2(&(Request){owner, chosen}, sizeof(Request));
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  g_object_set_data_full(G_OBJECT(dialog), "ts-request", request, g_free);
  g_object_set_data_full(owner, "ts-file-dialog", dialog, destroy_dialog);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response), request);
  return GTK_FILE_CHOOSER(dialog);
}

void ts_file_dialog_show(GtkFileChooser *dialog, const char *path) {
  if (path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    gtk_file_chooser_set_current_folder(dialog, folder, NULL);
  }
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
