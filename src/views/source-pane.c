// SPDX-License-Identifier: BSD-3-Clause

#include "views/source-pane.h"

#include "model/excerpt.h"
#include "model/settings.h"
#include "model/work.h"
#include "views/file-dialog.h"

#include <glib/gi18n.h>

#define GUTTER_FORMAT "%5u  "
#define LINES_ABOVE_SPAN 2

struct _TsSourcePane {
  TsView parent_instance;
  GtkStack *pages;
  GtkLabel *place, *message;
  GtkTextView *text;
  GtkWidget *edit_button;
  TsSpan span;
  char *path;
  gboolean stale; // the file is only read while the pane is on screen
  GCancellable *reading;
};

typedef struct {
  TsSpan span;
  TsRun *run;
  char *folder;
} Request;

G_DEFINE_FINAL_TYPE(TsSourcePane, ts_source_pane, TS_TYPE_VIEW)

static void show_message(TsSourcePane *self, const char *message) {
  gtk_label_set_text(self->message, message);
  gtk_stack_set_visible_child_name(self->pages, "message");
  gtk_widget_set_sensitive(self->edit_button, FALSE);
}

static GtkTextIter iter_at(TsSourcePane *self, const TsExcerpt *excerpt, guint line, guint column) {
  GtkTextIter iter;
  g_autofree char *gutter = g_strdup_printf(GUTTER_FORMAT, line);
  gtk_text_buffer_get_iter_at_line_offset(gtk_text_view_get_buffer(self->text), &iter,
                                          MIN(line - MIN(excerpt->first_line, line), G_MAXINT16),
                                          strlen(gutter) + MIN(column, G_MAXINT16));
  return iter;
}

static void fill_buffer(GtkTextBuffer *buffer, const TsExcerpt *excerpt) {
  GtkTextIter end;
  gtk_text_buffer_set_text(buffer, "", 0);
  gtk_text_buffer_get_end_iter(buffer, &end);
  for (guint i = 0; i < excerpt->lines->len; i++) {
    g_autofree char *gutter = g_strdup_printf(GUTTER_FORMAT, excerpt->first_line + i);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, gutter, -1, "gutter", NULL);
    gtk_text_buffer_insert(buffer, &end, excerpt->lines->pdata[i], -1);
    gtk_text_buffer_insert(buffer, &end, "\n", 1);
  }
}

// A text view that has not been laid out yet scrolls to the wrong place.
static gboolean scroll_to_cursor(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                                 G_GNUC_UNUSED gpointer data) {
  GtkTextView *view = GTK_TEXT_VIEW(widget);
  if (gtk_widget_get_mapped(widget) && gtk_widget_get_height(widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)), 0,
                               TRUE, 0, 0);
  return G_SOURCE_REMOVE;
}

static void show_excerpt(gpointer owner, gpointer result, const GError *error) {
  TsSourcePane *self = owner;
  g_autoptr(TsExcerpt) excerpt = result;
  if (!excerpt) {
    show_message(self, error->message);
    return;
  }
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->text);
  fill_buffer(buffer, excerpt);
  guint last = MIN(self->span.end_line, excerpt->first_line + excerpt->lines->len);
  for (guint line = self->span.line; line <= last; line++) {
    guint first_column = line == self->span.line ? MAX(self->span.column, 1) - 1 : 0;
    GtkTextIter start = iter_at(self, excerpt, line, first_column);
    GtkTextIter end = iter_at(self, excerpt, line,
                              line == self->span.end_line ? self->span.end_column : G_MAXUINT);
    gtk_text_buffer_apply_tag_by_name(buffer, "span", &start, &end);
  }
  GtkTextIter top =
      iter_at(self, excerpt, self->span.line - MIN(self->span.line, LINES_ABOVE_SPAN), 0);
  gtk_text_iter_set_line_offset(&top, 0);
  gtk_text_buffer_place_cursor(buffer, &top);
  gtk_stack_set_visible_child_name(self->pages, "text");
  gtk_widget_add_tick_callback(GTK_WIDGET(self->text), scroll_to_cursor, NULL, NULL);
  g_free(self->path);
  self->path = g_steal_pointer(&excerpt->path);
  gtk_widget_set_sensitive(self->edit_button, TRUE);
}

static gpointer read_excerpt(gpointer input, G_GNUC_UNUSED GCancellable *cancellable,
                             GError **error) {
  const Request *request = input;
  return ts_excerpt_read(&request->span, request->run, *request->folder ? request->folder : NULL,
                         error);
}

static void free_request(gpointer data) {
  Request *request = data;
  ts_span_clear(&request->span);
  ts_run_unref(request->run);
  g_free(request->folder);
  g_free(request);
}

static void load_if_shown(TsSourcePane *self) {
  static const TsWorkKind kind = {read_excerpt, show_excerpt, free_request,
                                  (GDestroyNotify)ts_excerpt_free};
  if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  const TsChoice *choice = ts_view_scene(self)->choice;
  self->stale = FALSE;
  ts_work_cancel(&self->reading);
  ts_span_clear(&self->span);
  gtk_label_set_text(self->place, choice && choice->source ? choice->source : "");
  if (!choice) {
    show_message(self, _("Select a band or a cost centre to see its source."));
  } else if (!choice->source || !ts_span_parse(choice->source, &self->span)) {
    show_message(self, _("The profile gives no place in the source for this selection."));
  } else {
    Request request = {self->span, ts_run_ref(choice->profile->run), NULL};
    request.span.file = g_strdup(self->span.file);
    g_settings_get(ts_settings(), "source-folder", "^ay", &request.folder);
    ts_work_start(&self->reading, &kind, g_memdup2(&request, sizeof request), self);
  }
}

static void on_folder_chosen(gpointer owner, const char *const *paths) {
  TsSourcePane *self = owner;
  g_settings_set(ts_settings(), "source-folder", "^ay", paths[0]);
  self->stale = TRUE;
  load_if_shown(self);
}

static void on_choose_folder(TsSourcePane *self) {
  ts_file_dialog_show(ts_file_dialog_new(self, _("Source Folder"),
                                         GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, on_folder_chosen),
                      NULL);
}

static void on_edit(TsSourcePane *self) {
  // The type is fixed here, so that a profile cannot pick the program by naming a file.
  g_autoptr(GAppInfo) editor = g_app_info_get_default_for_type("text/x-haskell", FALSE);
  g_autoptr(GFile) file = g_file_new_for_path(self->path);
  g_autoptr(GError) error = NULL;
  if (!editor)
    show_message(self, _("No editor is set for Haskell files on this desktop."));
  else if (!g_app_info_launch(editor, &(GList){.data = file}, NULL, &error))
    show_message(self, error->message);
}

static void ts_source_pane_changed(TsView *view, G_GNUC_UNUSED const TsScene *scene,
                                   TsAspect aspects) {
  TsSourcePane *self = TS_SOURCE_PANE(view);
  self->stale |= (aspects & (TS_ASPECT_CHOICE | TS_ASPECT_DOCUMENT)) != 0;
  load_if_shown(self);
}

static void ts_source_pane_dispose(GObject *object) {
  TsSourcePane *self = TS_SOURCE_PANE(object);
  ts_work_cancel(&self->reading);
  ts_span_clear(&self->span);
  g_clear_pointer(&self->path, g_free);
  G_OBJECT_CLASS(ts_source_pane_parent_class)->dispose(object);
}

static void ts_source_pane_class_init(TsSourcePaneClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ts_source_pane_dispose;
  TS_VIEW_CLASS(klass)->changed = ts_source_pane_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("source-pane.ui"));
  TS_BIND_CHILD(klass, TsSourcePane, pages);
  TS_BIND_CHILD(klass, TsSourcePane, place);
  TS_BIND_CHILD(klass, TsSourcePane, message);
  TS_BIND_CHILD(klass, TsSourcePane, text);
  TS_BIND_CHILD(klass, TsSourcePane, edit_button);
  TS_BIND_CALLBACK(klass, on_choose_folder);
  TS_BIND_CALLBACK(klass, on_edit);
}

static void ts_source_pane_init(TsSourcePane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->text);
  gtk_text_buffer_create_tag(buffer, "gutter", "foreground", "#8a8a8f", NULL);
  gtk_text_buffer_create_tag(buffer, "span", "background", "rgba(245,194,17,0.32)", NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(load_if_shown), NULL);
}
