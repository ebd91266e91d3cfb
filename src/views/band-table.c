// SPDX-License-Identifier: BSD-3-Clause

#include "views/band-table.h"

#include "model/band-rows.h"
#include "model/commands.h"
#include "model/work.h"
#include "views/grid.h"
#include "views/viewport.h"

#include <glib/gi18n.h>

struct _TsBandTable {
  TsView parent_instance;
  GtkColumnView *columns;
  TsGrid *grid;
  TsBandRows *rows;
  TsBandColumn sorted_by;
  gboolean reversed;
  gboolean stale; // rows are only made while the table is on screen
  GCancellable *building;
};

typedef struct {
  TsScene *scene;
  TsBandColumn sorted_by;
  gboolean reversed;
} Build;

G_DEFINE_FINAL_TYPE(TsBandTable, ts_band_table, TS_TYPE_VIEW)

static GdkRGBA colour_of(TsBandTable *self, const TsBandRow *row) {
  const TsSlice *slice = self->rows->scene->sides[row->side].slice;
  const TsLayer *layer = &slice->layers[slice->groups[row->group].layer];
  return ts_rgba(
      ts_palette_colour(ts_viewport_palette(ts_view_state_of(self)), ts_view_theme(self), layer),
      1);
}

static TsText format_figure(TsBandColumn column, double value) {
  TsText text = {0};
  if (column == TS_BAND_SHARE)
    return ts_percent(value);
  if (column == TS_BAND_NET || column == TS_BAND_PEAK_CHANGE)
    return ts_signed_bytes(value);
  if (column == TS_BAND_GROWTH)
    g_snprintf(text.text, sizeof text.text, "%s/s", ts_signed_bytes(value).text);
  else if (column == TS_BAND_FIT)
    g_snprintf(text.text, sizeof text.text, "%.2f", value);
  else
    text = ts_bytes(value);
  return text;
}

static void fill(gpointer view, guint position, guint column, TsCellContent *content) {
  TsBandTable *self = view;
  const TsBandRow *row = &self->rows->rows[position];
  const TsGroup *group = ts_band_rows_group(self->rows, row);
  double value = ts_band_rows_value(self->rows, row, column);
  content->colour = colour_of(self, row);
  if (column == TS_BAND_NAME) {
    content->text = group->name;
    content->detail = group->context;
    content->swatch = TS_SWATCH_AREA;
  } else if (column == TS_BAND_SHAPE) {
    content->sparkline = self->rows->sparklines[row->side] + (gsize)row->group * TS_SPARK_POINTS;
  } else if (column == TS_BAND_STATUS) {
    const char *names[] = {
        [TS_BAND_KEPT] = "", [TS_BAND_NEW] = _("new"), [TS_BAND_GONE] = _("gone")};
    g_strlcpy(content->figure.text, names[(TsBandStatus)value], sizeof content->figure.text);
    content->strong = TRUE;
  } else {
    content->figure = format_figure(column, value);
    content->faint =
        value == 0 || (column == TS_BAND_GROWTH && !ts_growth_is_steady(&group->figures));
    content->bar = column == TS_BAND_SHARE ? value / 100 : 0;
    if (column == TS_BAND_PEAK || column == TS_BAND_PEAK_BEFORE)
      content->tooltip = ts_exact_bytes(value);
  }
}

static void on_selected(gpointer view, guint position) {
  TsBandTable *self = view;
  const TsBandRow *row = &self->rows->rows[position];
  ts_view_state_set_pin(ts_view_state_of(self), NAN);
  ts_view_state_choose(
      ts_view_state_of(self),
      ts_choice_new_for_group(self->rows->scene->sides[row->side].slice, row->group));
}

static void on_activated(gpointer view, guint position) {
  on_selected(view, position);
  ts_open_choice(ts_view_state_of(view));
}

static void select_choice(TsBandTable *self, gboolean scroll) {
  const TsChoice *choice = ts_view_state_get_choice(ts_view_state_of(self));
  guint selected = TS_NONE;
  for (guint i = 0; choice && choice->key && i < self->rows->n_rows && selected == TS_NONE; i++)
    if (g_str_equal(ts_band_rows_group(self->rows, &self->rows->rows[i])->key, choice->key))
      selected = i;
  ts_grid_select(self->grid, selected);
  if (scroll)
    ts_grid_scroll_to(self->grid, selected);
}

static gpointer build_rows(gpointer input, G_GNUC_UNUSED GCancellable *cancellable,
                           G_GNUC_UNUSED GError **error) {
  const Build *build = input;
  return ts_band_rows_new(build->scene, build->sorted_by, build->reversed);
}

static void free_build(gpointer build) {
  ts_scene_unref(((Build *)build)->scene);
  g_free(build);
}

static void show_rows(gpointer owner, gpointer rows, G_GNUC_UNUSED const GError *error) {
  TsBandTable *self = owner;
  g_autoptr(TsBandRows) previous = self->rows;
  self->rows = rows;
  gboolean comparing = self->rows->has_changes;
  for (TsBandColumn column = TS_BAND_MEAN; column < TS_N_BAND_COLUMNS; column++)
    ts_grid_show_column(self->grid, column,
                        column <= TS_BAND_SHARE || comparing == (column >= TS_BAND_PEAK_BEFORE));
  ts_grid_update(self->grid, self->rows->n_rows);
  select_choice(self, FALSE);
}

static void rebuild_if_shown(TsBandTable *self) {
  static const TsWorkKind kind = {build_rows, show_rows, free_build,
                                  (GDestroyNotify)ts_band_rows_free};
  if (!self->stale)
    return;
  if (!gtk_widget_get_mapped(GTK_WIDGET(self))) {
    ts_work_cancel(&self->building);
    ts_grid_update(self->grid, 0);
    g_clear_pointer(&self->rows, ts_band_rows_free);
    return;
  }
  self->stale = FALSE;
  Build build = {ts_scene_ref(ts_view_scene(self)), self->sorted_by, self->reversed};
  ts_work_start(&self->building, &kind, g_memdup2(&build, sizeof build), self);
}

static void on_sorted(gpointer view, guint column, gboolean reversed) {
  TsBandTable *self = view;
  self->sorted_by = column;
  self->reversed = reversed;
  self->stale = TRUE;
  rebuild_if_shown(self);
  ts_grid_scroll_to(self->grid, 0);
}

static void ts_band_table_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsBandTable *self = TS_BAND_TABLE(view);
  if (aspects & TS_ASPECT_DOCUMENT) {
    self->sorted_by =
        scene->comparison && scene->comparison->after_change ? TS_BAND_PEAK_CHANGE : TS_BAND_SHARE;
    self->reversed = FALSE;
    ts_grid_show_sorted(self->grid, self->sorted_by);
  }
  self->stale |= (aspects & (TS_ASPECT_SLICE | TS_ASPECT_SEARCH)) != 0;
  rebuild_if_shown(self);
  if (self->rows && aspects & TS_ASPECT_CHOICE)
    select_choice(self, TRUE);
}

static gboolean is_any_row(G_GNUC_UNUSED gpointer view, G_GNUC_UNUSED guint position) {
  return TRUE;
}

static gboolean on_match_requested(TsBandTable *self, int step) {
  return gtk_widget_get_mapped(GTK_WIDGET(self)) && ts_grid_step(self->grid, step, is_any_row);
}

static void ts_band_table_attached(TsView *view, TsViewState *state) {
  g_signal_connect_swapped(state, "match-requested", G_CALLBACK(on_match_requested), view);
  g_signal_connect_after(view, "map", G_CALLBACK(rebuild_if_shown), NULL);
}

static void ts_band_table_dispose(GObject *object) {
  TsBandTable *self = TS_BAND_TABLE(object);
  ts_work_cancel(&self->building);
  G_OBJECT_CLASS(ts_band_table_parent_class)->dispose(object);
  g_clear_pointer(&self->rows, ts_band_rows_free);
}

static void ts_band_table_class_init(TsBandTableClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ts_band_table_dispose;
  TS_VIEW_CLASS(klass)->attached = ts_band_table_attached;
  TS_VIEW_CLASS(klass)->changed = ts_band_table_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("band-table.ui"));
  TS_BIND_CHILD(klass, TsBandTable, columns);
}

static void ts_band_table_init(TsBandTable *self) {
  static const TsGridFuncs funcs = {
      .fill = fill, .selected = on_selected, .activated = on_activated, .sorted = on_sorted};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->grid = ts_grid_new(self->columns, &funcs, self);
}
