// SPDX-License-Identifier: BSD-3-Clause

#include "views/compare-bar.h"

#include "core/units.h"

struct _TsCompareBar {
  TsView parent_instance;
  GtkLabel *before, *after;
  GtkWidget *options;
};

G_DEFINE_FINAL_TYPE(TsCompareBar, ts_compare_bar, TS_TYPE_VIEW)

// By the shortest thing that tells it from the other run: its file's name, path, date or peak.
static void name_run(GtkLabel *label, const TsProfile *profile, const TsRun *other) {
  const TsRun *run = profile->run;
  const char *path = g_array_index(run->files, TsRunFile, 0).name;
  const char *other_path = g_array_index(other->files, TsRunFile, 0).name;
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *other_name = g_path_get_basename(other_path);
  gboolean same_date = g_strcmp0(run->date, other->date) == 0 && profile->heap;
  g_autofree char *dated =
      g_strjoin(" · ", name, same_date ? ts_bytes(profile->total.peak).text : run->date, NULL);
  if (g_str_equal(path, other_path))
    gtk_label_set_text(label, dated);
  else
    gtk_label_set_text(label, g_str_equal(name, other_name) ? path : name);
  gtk_widget_set_tooltip_text(GTK_WIDGET(label), run->command ? run->command : path);
}

static void ts_compare_bar_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsCompareBar *self = TS_COMPARE_BAR(view);
  const TsSideScene *before = &scene->sides[TS_SIDE_BASELINE];
  const TsSideScene *after = &scene->sides[TS_SIDE_RUN];
  gtk_widget_set_visible(GTK_WIDGET(self), scene->comparison != NULL);
  if (!scene->comparison || !(aspects & TS_ASPECT_PROFILE))
    return;
  name_run(self->before, before->profile, after->profile->run);
  name_run(self->after, after->profile, before->profile->run);
  gtk_widget_set_visible(self->options, before->slice && after->slice);
}

static void ts_compare_bar_class_init(TsCompareBarClass *klass) {
  TS_VIEW_CLASS(klass)->changed = ts_compare_bar_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("compare-bar.ui"));
  TS_BIND_CHILD(klass, TsCompareBar, before);
  TS_BIND_CHILD(klass, TsCompareBar, after);
  TS_BIND_CHILD(klass, TsCompareBar, options);
}

static void ts_compare_bar_init(TsCompareBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
