// SPDX-License-Identifier: BSD-3-Clause

#include "views/stats-panel.h"

#include "core/units.h"
#include "views/choice-card.h"
#include "views/facts.h"
#include "views/finding-list.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

struct _TsStatsPanel {
  TsView parent_instance;
  GtkWidget *tabs, *stats_page, *findings_page, *changes, *sections;
  GtkToggleButton *stats_tab, *findings_tab;
  GtkLabel *finding_count;
  const TsTheme *theme; // that the sections were drawn in
};

G_DEFINE_FINAL_TYPE(TsStatsPanel, ts_stats_panel, TS_TYPE_VIEW)

static void show_pages(TsStatsPanel *self) {
  gboolean both = !gtk_widget_get_visible(self->tabs);
  gboolean stats = gtk_toggle_button_get_active(self->stats_tab);
  gtk_widget_set_visible(self->stats_page, both || stats);
  gtk_widget_set_visible(self->findings_page, both || !stats);
}

static void show_changes(TsStatsPanel *self, const TsComparison *comparison) {
  ts_box_clear(self->changes);
  if (!comparison)
    return;
  GtkWidget *block = ts_box_add_block(self->changes, _("What changed"), comparison->verdict);
  ts_box_add_text(block, comparison->verdict, "prose");
  for (guint i = 0; i < comparison->changes->len; i++) {
    const TsChange *change = &g_array_index(comparison->changes, TsChange, i);
    if (change->before == 0 && change->after == 0)
      continue;
    g_autofree char *both = g_strdup_printf("%s → %s", change->before_text, change->after_text);
    ts_box_add_fact(block, change->label,
                    isnan(change->percent) ? "" : ts_signed_percent(change->percent).text,
                    change->figure, NULL);
    ts_box_add_text(block, both, "remark tight");
  }
  ts_box_add_text(self->changes, _("The figures below are for the run after."), "remark footer");
}

static void show_sections(TsStatsPanel *self, const TsDiagnosis *diagnosis) {
  if (self->theme != ts_view_theme(self))
    ts_box_clear(self->sections);
  self->theme = ts_view_theme(self);
  for (guint i = 0; i < diagnosis->sections->len; i++) {
    g_autofree char *text = ts_section_to_text(diagnosis->sections->pdata[i]);
    GtkWidget *slot = ts_box_claim_slot(self->sections, i, text);
    if (slot)
      ts_box_add_section(slot, diagnosis->sections->pdata[i], self->theme);
  }
  ts_box_truncate(self->sections, diagnosis->sections->len);
  ts_box_add_text(ts_box_claim_slot(self->sections, diagnosis->sections->len, ""),
                  diagnosis->missing, "remark footer");
}

static void show_choice(TsStatsPanel *self, const TsChoice *choice) {
  if (choice->origin == TS_CHOICE_FINDING) {
    gtk_toggle_button_set_active(self->findings_tab, TRUE);
    return;
  }
  gtk_toggle_button_set_active(self->stats_tab, TRUE);
  gtk_adjustment_set_value(
      gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->stats_page)), 0);
}

static void ts_stats_panel_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsStatsPanel *self = TS_STATS_PANEL(view);
  const TsSideScene *side = &scene->sides[TS_SIDE_RUN];
  if (!side->diagnosis)
    return;
  if (aspects & TS_ASPECT_PROFILE || self->theme != ts_view_theme(self))
    show_sections(self, side->diagnosis);
  if (aspects & TS_ASPECT_CHOICE && scene->choice)
    show_choice(self, scene->choice);
  if (!(aspects & TS_ASPECT_SLICE))
    return;
  show_changes(self, scene->comparison);
  guint count = ts_scene_findings(scene)->len;
  gtk_label_set_text(self->finding_count, ts_count(count).text);
  gtk_widget_set_visible(GTK_WIDGET(self->finding_count), count > 0);
  gboolean alone = !ts_scene_has_chart(scene) && !side->costs;
  gtk_widget_set_visible(self->tabs, !alone);
  ts_widget_set_class(self, "alone", alone);
  show_pages(self);
}

static void ts_stats_panel_class_init(TsStatsPanelClass *klass) {
  g_type_ensure(TS_TYPE_CHOICE_CARD);
  g_type_ensure(TS_TYPE_FINDING_LIST);
  TS_VIEW_CLASS(klass)->changed = ts_stats_panel_changed;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "stats");
  ts_view_class_set_template(klass, TS_UI_RESOURCE("stats-panel.ui"));
  TS_BIND_CHILD(klass, TsStatsPanel, tabs);
  TS_BIND_CHILD(klass, TsStatsPanel, stats_page);
  TS_BIND_CHILD(klass, TsStatsPanel, findings_page);
  TS_BIND_CHILD(klass, TsStatsPanel, changes);
  TS_BIND_CHILD(klass, TsStatsPanel, sections);
  TS_BIND_CHILD(klass, TsStatsPanel, stats_tab);
  TS_BIND_CHILD(klass, TsStatsPanel, findings_tab);
  TS_BIND_CHILD(klass, TsStatsPanel, finding_count);
  TS_BIND_CALLBACK(klass, show_pages);
}

static void ts_stats_panel_init(TsStatsPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
