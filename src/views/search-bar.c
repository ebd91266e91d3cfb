// SPDX-License-Identifier: BSD-3-Clause

#include "views/search-bar.h"

#include "core/units.h"
#include "views/banner.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

struct _TsSearchBar {
  TsView parent_instance;
  GtkSearchBar *bar;
  GtkEditable *entry;
  GtkToggleButton *regex;
  GtkLabel *status;
  TsBanner *problem;
  GtkWidget *steps, *filters;
};

G_DEFINE_FINAL_TYPE(TsSearchBar, ts_search_bar, TS_TYPE_VIEW)

static void on_changed(TsSearchBar *self) {
  gboolean searching = gtk_search_bar_get_search_mode(self->bar);
  gtk_widget_set_sensitive(self->filters, FALSE);
  ts_view_state_set_search(ts_view_state_of(self),
                           searching ? gtk_editable_get_text(self->entry) : NULL,
                           gtk_toggle_button_get_active(self->regex));
}

static void on_next(TsSearchBar *self) {
  ts_view_state_request_match(ts_view_state_of(self), 1);
}

static void on_previous(TsSearchBar *self) {
  ts_view_state_request_match(ts_view_state_of(self), -1);
}

static void apply_as_pattern(TsSearchBar *self, char **pattern) {
  const char *text = gtk_editable_get_text(self->entry);
  g_autofree char *escaped = g_regex_escape_string(text, -1);
  g_autofree char *caseless =
      g_strconcat(TS_CASELESS, gtk_toggle_button_get_active(self->regex) ? text : escaped, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GRegex) regex = g_regex_new(caseless, 0, 0, &error);
  if (error) {
    ts_banner_show(self->problem, error->message);
    return;
  }
  g_free(*pattern);
  *pattern = g_steal_pointer(&caseless);
  gtk_search_bar_set_search_mode(self->bar, FALSE);
}

static void on_keep_matches(TsSearchBar *self) {
  apply_as_pattern(self, &ts_view_state_edit_query(ts_view_state_of(self))->filter);
}

static void on_hide_matches(TsSearchBar *self) {
  apply_as_pattern(self, &ts_view_state_edit_query(ts_view_state_of(self))->exclude);
}

static char *describe_matches(const TsScene *scene) {
  const TsMatches *matches = scene->matches;
  if (!matches)
    return g_strdup("");
  if (matches->n_groups + matches->n_nodes == 0)
    return g_strdup(_("No matches"));
  g_autofree char *bands = g_strdup_printf(ngettext("%s band", "%s bands", matches->n_groups),
                                           ts_count(matches->n_groups).text);
  g_autofree char *nodes =
      g_strdup_printf(ngettext("%s cost centre", "%s cost centres", matches->n_nodes),
                      ts_count(matches->n_nodes).text);
  if (!matches->bands || !matches->nodes)
    return g_strdup(matches->bands ? bands : nodes);
  return g_strjoin(" · ", bands, nodes, NULL);
}

static void ts_search_bar_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsSearchBar *self = TS_SEARCH_BAR(view);
  const TsMatches *matches = scene->matches;
  if (!(aspects & (TS_ASPECT_SEARCH | TS_ASPECT_SLICE | TS_ASPECT_CHOICE)))
    return;
  g_autofree char *status = describe_matches(scene);
  gtk_label_set_text(self->status, status);
  ts_banner_show(self->problem, scene->search_error);
  ts_widget_set_class(self->entry, "error", scene->search_error != NULL);
  gtk_widget_set_sensitive(self->steps, matches && matches->n_groups + matches->n_nodes > 0);
  gtk_widget_set_sensitive(self->filters, matches && matches->n_groups > 0 &&
                                              ts_view_state_is_settled(ts_view_state_of(self)));
}

void ts_search_bar_start(TsSearchBar *self) {
  gtk_search_bar_set_search_mode(self->bar, TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  gtk_editable_select_region(self->entry, 0, -1);
}

static void ts_search_bar_class_init(TsSearchBarClass *klass) {
  g_type_ensure(TS_TYPE_BANNER);
  TS_VIEW_CLASS(klass)->changed = ts_search_bar_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("search-bar.ui"));
  TS_BIND_CHILD(klass, TsSearchBar, bar);
  TS_BIND_CHILD(klass, TsSearchBar, entry);
  TS_BIND_CHILD(klass, TsSearchBar, regex);
  TS_BIND_CHILD(klass, TsSearchBar, status);
  TS_BIND_CHILD(klass, TsSearchBar, problem);
  TS_BIND_CHILD(klass, TsSearchBar, steps);
  TS_BIND_CHILD(klass, TsSearchBar, filters);
  TS_BIND_CALLBACK(klass, on_changed);
  TS_BIND_CALLBACK(klass, on_next);
  TS_BIND_CALLBACK(klass, on_previous);
  TS_BIND_CALLBACK(klass, on_keep_matches);
  TS_BIND_CALLBACK(klass, on_hide_matches);
}

static void ts_search_bar_init(TsSearchBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_search_bar_connect_entry(self->bar, self->entry);
}
