// SPDX-License-Identifier: BSD-3-Clause

#include "views/run-view.h"

#include "model/settings.h"
#include "views/band-table.h"
#include "views/chart-pane.h"
#include "views/compare-bar.h"
#include "views/cost-tree.h"
#include "views/flame-pane.h"
#include "views/search-bar.h"
#include "views/source-pane.h"
#include "views/stats-panel.h"

#include <glib/gi18n.h>

struct _TsRunView {
  TsView parent_instance;
  TsSearchBar *search;
  GtkPaned *columns, *rows;
  GtkWidget *chart;
  GtkNotebook *pages;
  GtkLabel *tree_title;
  gboolean placing;
};

static const char *const page_names[] = {"tree", "bands", "flame", "source"};
enum {
  PAGE_TREE,
  PAGE_BANDS,
  PAGE_FLAME,
  PAGE_SOURCE
};

G_DEFINE_FINAL_TYPE(TsRunView, ts_run_view, TS_TYPE_VIEW)

static const char *setting_of(TsRunView *self, GtkPaned *paned) {
  return paned == self->columns ? "stats-width" : "tables-height";
}

static int length_of(TsRunView *self, GtkPaned *paned) {
  return paned == self->columns ? gtk_widget_get_width(GTK_WIDGET(self))
                                : gtk_widget_get_height(GTK_WIDGET(self));
}

// The second pane keeps its size as the window changes, so that is what is remembered.
static void ts_run_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  TsRunView *self = TS_RUN_VIEW(widget);
  GtkWidget *child = gtk_widget_get_first_child(widget);
  if (self->placing) {
    GtkPaned *paneds[] = {self->columns, self->rows};
    for (guint i = 0; i < G_N_ELEMENTS(paneds); i++)
      gtk_paned_set_position(paneds[i],
                             length_of(self, paneds[i]) -
                                 g_settings_get_int(ts_settings(), setting_of(self, paneds[i])));
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, width, NULL, NULL, NULL, NULL);
  }
  self->placing = FALSE;
  gtk_widget_allocate(child, width, height, baseline, NULL);
}

static void ts_run_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                int *minimum, int *natural, int *minimum_baseline,
                                int *natural_baseline) {
  gtk_widget_measure(gtk_widget_get_first_child(widget), orientation, for_size, minimum, natural,
                     minimum_baseline, natural_baseline);
}

static void ts_run_view_unmap(GtkWidget *widget) {
  TsRunView *self = TS_RUN_VIEW(widget);
  GtkPaned *paneds[] = {self->columns, self->rows};
  for (guint i = 0; i < G_N_ELEMENTS(paneds) && !self->placing; i++)
    if (gtk_widget_get_mapped(gtk_paned_get_start_child(paneds[i])) &&
        gtk_widget_get_mapped(gtk_paned_get_end_child(paneds[i])))
      g_settings_set_int(ts_settings(), setting_of(self, paneds[i]),
                         MAX(length_of(self, paneds[i]) - gtk_paned_get_position(paneds[i]), 0));
  GTK_WIDGET_CLASS(ts_run_view_parent_class)->unmap(widget);
}

static void ts_run_view_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsRunView *self = TS_RUN_VIEW(view);
  const TsSideScene *side = &scene->sides[TS_SIDE_RUN];
  if (!side->profile || !(aspects & TS_ASPECT_PROFILE))
    return;
  gboolean has_chart = ts_scene_has_chart(scene);
  gboolean has_bands = side->slice && !side->profile->heap_is_live_gauge;
  gboolean is_native = side->costs && side->profile->tree->origin == TS_TREE_NATIVE;
  gboolean shown[] = {side->costs != NULL, has_bands, side->costs != NULL,
                      !is_native && (side->costs || has_bands)};
  gboolean was_whole =
      gtk_widget_get_visible(self->chart) && gtk_widget_get_visible(GTK_WIDGET(self->pages));
  for (guint page = 0; page < G_N_ELEMENTS(shown); page++)
    gtk_widget_set_visible(gtk_notebook_get_nth_page(self->pages, page), shown[page]);
  gtk_label_set_text(self->tree_title, is_native ? _("Symbols") : _("Cost Centres"));
  gtk_widget_set_visible(self->chart, has_chart);
  gtk_widget_set_visible(GTK_WIDGET(self->pages), side->costs || has_bands);
  gtk_widget_set_visible(GTK_WIDGET(self->rows), has_chart || side->costs);
  self->placing |= !was_whole;
  if (!(aspects & TS_ASPECT_DOCUMENT))
    return;
  gboolean lead_with_bands =
      has_bands && (scene->comparison || !side->costs || side->profile->link_note);
  gtk_notebook_set_current_page(self->pages, lead_with_bands ? PAGE_BANDS : PAGE_TREE);
}

void ts_run_view_show_page(TsRunView *self, const char *name) {
  for (guint page = 0; page < G_N_ELEMENTS(page_names); page++)
    if (g_str_equal(name, page_names[page]))
      gtk_notebook_set_current_page(self->pages, page);
}

const char *ts_run_view_get_page(TsRunView *self) {
  return page_names[MAX(gtk_notebook_get_current_page(self->pages), 0)];
}

void ts_run_view_focus_chart(TsRunView *self) {
  if (gtk_widget_get_visible(self->chart))
    gtk_widget_grab_focus(self->chart);
}

void ts_run_view_start_search(TsRunView *self) {
  ts_search_bar_start(self->search);
}

static void ts_run_view_class_init(TsRunViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(TS_TYPE_BAND_TABLE);
  g_type_ensure(TS_TYPE_CHART_PANE);
  g_type_ensure(TS_TYPE_COMPARE_BAR);
  g_type_ensure(TS_TYPE_COST_TREE);
  g_type_ensure(TS_TYPE_FLAME_PANE);
  g_type_ensure(TS_TYPE_SEARCH_BAR);
  g_type_ensure(TS_TYPE_SOURCE_PANE);
  g_type_ensure(TS_TYPE_STATS_PANEL);
  widget_class->measure = ts_run_view_measure;
  widget_class->size_allocate = ts_run_view_size_allocate;
  widget_class->unmap = ts_run_view_unmap;
  TS_VIEW_CLASS(klass)->changed = ts_run_view_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("run-view.ui"));
  TS_BIND_CHILD(klass, TsRunView, search);
  TS_BIND_CHILD(klass, TsRunView, columns);
  TS_BIND_CHILD(klass, TsRunView, rows);
  TS_BIND_CHILD(klass, TsRunView, chart);
  TS_BIND_CHILD(klass, TsRunView, pages);
  TS_BIND_CHILD(klass, TsRunView, tree_title);
}

static void ts_run_view_init(TsRunView *self) {
  gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
  self->placing = TRUE;
}
