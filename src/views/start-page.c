// SPDX-License-Identifier: BSD-3-Clause

#include "views/start-page.h"

#include "model/settings.h"
#include "views/facts.h"
#include "views/view.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 4

struct _TsStartPage {
  GtkBox parent_instance;
  GtkWidget *recent, *recent_runs, *recipes;
};

G_DEFINE_FINAL_TYPE(TsStartPage, ts_start_page, GTK_TYPE_BOX)

char *ts_recent_run_title(GVariant *paths) {
  g_autofree const char **files = g_variant_get_bytestring_array(paths, NULL);
  const char *first = files[0] ? files[0] : "";
  g_autofree char *name = g_filename_display_basename(first);
  g_autofree char *parent = g_path_get_dirname(first);
  g_autofree char *folder = g_filename_display_name(parent);
  return g_strdup_printf("%s — %s", name, folder);
}

static void show_recent(TsStartPage *self) {
  g_autoptr(GVariant) runs = ts_settings_get_recent();
  ts_box_clear(self->recent_runs);
  gtk_widget_set_visible(self->recent, g_variant_n_children(runs) > 0);
  for (gsize i = 0; i < MIN(g_variant_n_children(runs), MOST_SHOWN); i++) {
    g_autoptr(GVariant) paths = g_variant_get_child_value(runs, i);
    g_autofree char *title = ts_recent_run_title(paths);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
    gtk_box_append(GTK_BOX(self->recent_runs),
                   g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                "action-target", paths, "action-name", "win.open-paths", NULL));
  }
}

static void ts_start_page_class_init(TsStartPageClass *klass) {
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass),
                                              TS_UI_RESOURCE("start-page.ui"));
  TS_BIND_CHILD(klass, TsStartPage, recent);
  TS_BIND_CHILD(klass, TsStartPage, recent_runs);
  TS_BIND_CHILD(klass, TsStartPage, recipes);
  TS_BIND_CALLBACK(klass, show_recent);
}

static void ts_start_page_init(TsStartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ts_box_add_text(self->recipes, _("Any program linked with -rtsopts, with no rebuild:"), "remark");
  ts_box_add_code(self->recipes, "./prog +RTS -hT -sprog.stats");
  ts_box_add_text(self->recipes, _("With cost centres, which name the functions responsible:"),
                  "remark");
  ts_box_add_code(self->recipes, "ghc -O -prof -fprof-auto -rtsopts prog.hs\n"
                                 "./prog +RTS -hc -p -i0.01 -sprog.stats");
}
