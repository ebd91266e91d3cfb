// SPDX-License-Identifier: BSD-3-Clause

#include "views/export-dialog.h"

#include "model/work.h"
#include "views/banner.h"
#include "views/export-job.h"
#include "views/file-dialog.h"
#include "views/view.h"

#include <glib/gi18n.h>

// In the order of the template's list.
static const struct {
  TsExportFormat format;
  gboolean report;
} kinds[] = {
    {TS_EXPORT_SVG, FALSE}, {TS_EXPORT_PDF, FALSE},    {TS_EXPORT_PNG, FALSE},
    {TS_EXPORT_PDF, TRUE},  {TS_EXPORT_HTML, TRUE},    {TS_EXPORT_MARKDOWN, TRUE},
    {TS_EXPORT_CSV, FALSE}, {TS_EXPORT_FOLDED, FALSE},
};

struct _TsExportDialog {
  GtkWindow parent_instance;
  TsBanner *problem;
  GtkPicture *preview;
  GtkDropDown *kind;
  GtkEditable *title;
  GtkSpinButton *width, *height;
  GtkCheckButton *flame, *findings, *highlight, *dark;
  GtkLabel *about;
  GtkWidget *figure_options, *save_button;
  TsViewState *state;
  GCancellable *drawing, *writing;
  gboolean preview_stale;
};

static guint exported_signal;

G_DEFINE_FINAL_TYPE(TsExportDialog, ts_export_dialog, GTK_TYPE_WINDOW)

static TsExportJob *new_job(TsExportDialog *self) {
  TsExportJob *job =
      ts_export_job_new(self->state, ts_theme(gtk_check_button_get_active(self->dark)),
                        gtk_editable_get_text(self->title));
  job->export.width = gtk_spin_button_get_value_as_int(self->width);
  job->export.height = gtk_spin_button_get_value_as_int(self->height);
  job->export.findings = gtk_check_button_get_active(self->findings);
  job->export.show_flame = gtk_check_button_get_active(self->flame);
  job->export.report = kinds[gtk_drop_down_get_selected(self->kind)].report;
  if (!gtk_check_button_get_active(self->highlight)) {
    job->export.chart.highlight = job->export.before.highlight = NULL;
    job->export.flame.marked = NULL;
  }
  return job;
}

static void update_preview(TsExportDialog *self);

static void show_preview(gpointer owner, gpointer result, G_GNUC_UNUSED const GError *error) {
  TsExportDialog *self = owner;
  g_autoptr(GdkTexture) texture = result;
  gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(texture));
  if (self->preview_stale)
    update_preview(self);
}

static void update_preview(TsExportDialog *self) {
  static const TsWorkKind kind = {ts_export_job_draw, show_preview,
                                  (GDestroyNotify)ts_export_job_free, g_object_unref};
  self->preview_stale = self->drawing != NULL;
  if (self->state && !self->drawing)
    ts_work_start(&self->drawing, &kind, new_job(self), self);
}

static void on_kind_changed(TsExportDialog *self) {
  guint kind = gtk_drop_down_get_selected(self->kind);
  const char *about = NULL;
  if (kinds[kind].report)
    about =
        _("This figure, then findings, notes, memory, time and the top bands and cost centres.");
  else if (kinds[kind].format == TS_EXPORT_CSV)
    about = _("The bytes of each band at each census of the range.");
  else if (kinds[kind].format == TS_EXPORT_FOLDED)
    about = _("Each stack with its cost, for other flame graph tools.");
  gboolean has_figure = !about || kinds[kind].report;
  gtk_label_set_text(self->about, about ? about : "");
  gtk_widget_set_visible(GTK_WIDGET(self->about), about != NULL);
  gtk_widget_set_sensitive(self->figure_options, has_figure);
  gtk_widget_set_opacity(GTK_WIDGET(self->preview), has_figure ? 1 : 0.25);
}

static void finish_writing(gpointer owner, gpointer result, const GError *error) {
  TsExportDialog *self = owner;
  gtk_widget_set_sensitive(self->save_button, TRUE);
  if (!result) {
    ts_banner_show(self->problem, error->message);
    return;
  }
  g_signal_emit(self, exported_signal, 0, ((TsExportJob *)result)->path);
  gtk_window_destroy(GTK_WINDOW(self));
}

// A name typed without an ending gets the format's, unless that would replace a file unasked.
static char *complete_path(TsExportDialog *self, const char *path) {
  TsExportFormat format = kinds[gtk_drop_down_get_selected(self->kind)].format;
  g_autofree char *longer = g_strconcat(path, ".", ts_export_extension(format), NULL);
  if (ts_export_format_for_path(path, &format, NULL) || g_file_test(longer, G_FILE_TEST_EXISTS))
    return g_strdup(path);
  return g_steal_pointer(&longer);
}

static void write_to(gpointer owner, const char *const *paths) {
  static const TsWorkKind kind = {ts_export_job_write, finish_writing,
                                  (GDestroyNotify)ts_export_job_free, NULL};
  TsExportDialog *self = owner;
  TsExportJob *job = new_job(self);
  job->path = complete_path(self, paths[0]);
  gtk_widget_set_sensitive(self->save_button, FALSE);
  ts_work_start(&self->writing, &kind, job, self);
}

static void on_save(TsExportDialog *self) {
  const TsScene *scene = ts_view_state_get_scene(self->state);
  const TsRun *run = scene->sides[TS_SIDE_RUN].profile->run;
  guint kind = gtk_drop_down_get_selected(self->kind);
  g_autofree char *stem = g_path_get_basename(run->program ? run->program : "profile");
  g_autofree char *name = g_strconcat(stem, scene->comparison ? "-comparison" : "",
                                      kinds[kind].report ? "-report." : ".",
                                      ts_export_extension(kinds[kind].format), NULL);
  GtkFileChooser *dialog =
      ts_file_dialog_new(self, _("Export To"), GTK_FILE_CHOOSER_ACTION_SAVE, write_to);
  gtk_file_chooser_set_current_name(dialog, name);
  ts_file_dialog_show(dialog, g_array_index(run->files, TsRunFile, 0).path);
}

static void on_copy(TsExportDialog *self) {
  GdkPaintable *image = gtk_picture_get_paintable(self->preview);
  if (!image)
    return;
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(self)), GDK_TEXTURE(image));
  gtk_window_destroy(GTK_WINDOW(self));
}

static void ts_export_dialog_dispose(GObject *object) {
  TsExportDialog *self = TS_EXPORT_DIALOG(object);
  ts_work_cancel(&self->drawing);
  ts_work_cancel(&self->writing);
  g_clear_object(&self->state);
  gtk_widget_dispose_template(GTK_WIDGET(self), TS_TYPE_EXPORT_DIALOG);
  G_OBJECT_CLASS(ts_export_dialog_parent_class)->dispose(object);
}

static void ts_export_dialog_class_init(TsExportDialogClass *klass) {
  g_type_ensure(TS_TYPE_BANNER);
  G_OBJECT_CLASS(klass)->dispose = ts_export_dialog_dispose;
  exported_signal = g_signal_new("exported", TS_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(klass), GDK_KEY_Escape, 0, "window.close",
                                      NULL);
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass),
                                              TS_UI_RESOURCE("export-dialog.ui"));
  TS_BIND_CHILD(klass, TsExportDialog, problem);
  TS_BIND_CHILD(klass, TsExportDialog, preview);
  TS_BIND_CHILD(klass, TsExportDialog, kind);
  TS_BIND_CHILD(klass, TsExportDialog, title);
  TS_BIND_CHILD(klass, TsExportDialog, width);
  TS_BIND_CHILD(klass, TsExportDialog, height);
  TS_BIND_CHILD(klass, TsExportDialog, flame);
  TS_BIND_CHILD(klass, TsExportDialog, findings);
  TS_BIND_CHILD(klass, TsExportDialog, highlight);
  TS_BIND_CHILD(klass, TsExportDialog, dark);
  TS_BIND_CHILD(klass, TsExportDialog, save_button);
  TS_BIND_CALLBACK(klass, update_preview);
  TS_BIND_CHILD(klass, TsExportDialog, about);
  TS_BIND_CHILD(klass, TsExportDialog, figure_options);
  TS_BIND_CALLBACK(klass, on_kind_changed);
  TS_BIND_CALLBACK(klass, on_save);
  TS_BIND_CALLBACK(klass, on_copy);
}

static void ts_export_dialog_init(TsExportDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_spin_button_set_value(self->width, TS_FIGURE_WIDTH);
  gtk_spin_button_set_value(self->height, TS_FIGURE_HEIGHT);
}

TsExportDialog *ts_export_dialog_new(GtkWindow *parent, TsViewState *state, gboolean flame) {
  TsExportDialog *self = g_object_new(TS_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
  const TsSideScene *side = &ts_view_state_get_scene(state)->sides[TS_SIDE_RUN];
  gtk_widget_set_visible(GTK_WIDGET(self->flame), side->costs && side->slice);
  gtk_check_button_set_active(self->flame, flame && side->costs);
  self->state = g_object_ref(state);
  gtk_widget_set_visible(GTK_WIDGET(self->highlight), side->highlight != NULL);
  gtk_widget_grab_focus(GTK_WIDGET(self->title));
  update_preview(self);
  return self;
}
