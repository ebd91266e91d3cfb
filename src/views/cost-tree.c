// SPDX-License-Identifier: BSD-3-Clause

#include "views/cost-tree.h"

#include "model/work.h"
#include "views/cost-cells.h"
#include "views/grid.h"
#include "views/viewport.h"

#include <glib/gi18n.h>

#define WIDEST_INDENT 14.0
#define ROOM_FOR_INDENTS 150.0

struct _TsCostTree {
  TsView parent_instance;
  GtkColumnView *columns;
  GtkDropDown *shapes;
  GtkCheckButton *zero_cost;
  GtkLabel *remark;
  TsGrid *grid;

  TsOutline *outline;
  TsScene *scene; // the outline's, which is behind the view's while the next outline is built
  TsOutlineShape shape;
  TsOutlineOrder order;
  gboolean order_is_users;
  GCancellable *building;
  guint32 selected_id;
  // Indents start from the shallowest row in view, so a deep path stays in its column.
  guint32 shallowest;
  double indent;
};

typedef struct {
  TsCosts *costs;
  TsOutlineShape shape;
  TsOutlineOrder order;
} Build;

G_DEFINE_FINAL_TYPE(TsCostTree, ts_cost_tree, TS_TYPE_VIEW)

static void fill_swatch(TsCostTree *self, const TsOutlineRow *row, TsCellContent *content) {
  const TsSlice *slice = self->scene->sides[TS_SIDE_RUN].slice;
  for (guint32 layer = 0; slice && self->shape == TS_OUTLINE_TOP_DOWN && layer < slice->n_layers;
       layer++) {
    guint32 group = slice->layers[layer].group;
    for (guint32 i = 0; group != TS_NONE && i < slice->groups[group].n_bands; i++) {
      if (slice->profile->bands[slice->groups[group].bands[i]].owner != row->node)
        continue;
      const TsPalette *palette = ts_viewport_palette(ts_view_state_of(self));
      content->swatch = TS_SWATCH_AREA;
      content->colour =
          ts_rgba(ts_palette_colour(palette, ts_view_theme(self), &slice->layers[layer]), 1);
      return;
    }
  }
}

static void fill(gpointer view, guint position, guint column, TsCellContent *content) {
  TsCostTree *self = view;
  const TsTheme *theme = ts_view_theme(self);
  TsOutlineRow row = ts_outline_row(self->outline, position);
  content->tint = ts_rgba(theme->accent, row.marked ? 0.14 : 0);
  if (column != TS_COLUMN_NAME) {
    if (ts_cost_column_applies(column, self->scene, self->shape))
      ts_cost_cell_fill(column, self->scene, &row, theme, content);
    return;
  }
  content->text = row.name;
  content->detail = g_strcmp0(row.module, row.name) == 0 ? NULL : row.module;
  content->strong = row.matched;
  content->indent = (row.depth - MIN(self->shallowest, row.depth)) * self->indent;
  content->expander = self->shape == TS_OUTLINE_FLAT ? TS_EXPANDER_NONE : TS_EXPANDER_LEAF;
  if (row.expandable)
    content->expander = row.expanded ? TS_EXPANDER_OPEN : TS_EXPANDER_CLOSED;
  fill_swatch(self, &row, content);
}

static void on_scrolled(gpointer view, guint first, guint end) {
  TsCostTree *self = view;
  guint32 deepest = 0;
  self->shallowest = TS_NONE;
  for (guint position = first; position < end; position++) {
    guint32 depth = ts_outline_row(self->outline, position).depth;
    self->shallowest = MIN(self->shallowest, depth);
    deepest = MAX(deepest, depth);
  }
  self->indent = fmin(WIDEST_INDENT, ROOM_FOR_INDENTS / MAX(deepest - self->shallowest, 1));
}

static void show_rows(TsCostTree *self) {
  ts_grid_update(self->grid, ts_outline_length(self->outline));
  ts_grid_select(self->grid, self->selected_id == TS_NONE
                                 ? TS_NONE
                                 : ts_outline_position(self->outline, self->selected_id));
}

static void on_selected(gpointer view, guint position) {
  TsCostTree *self = view;
  TsOutlineRow row = ts_outline_row(self->outline, position);
  self->selected_id = row.id;
  ts_view_state_choose(
      ts_view_state_of(self),
      ts_choice_new_for_nodes(TS_CHOICE_ROW, self->scene->sides[TS_SIDE_RUN].profile,
                              ts_outline_nodes(self->outline, position), row.node, row.name));
}

static void on_toggled(gpointer view, guint position, int open) {
  TsCostTree *self = view;
  TsOutlineRow row = ts_outline_row(self->outline, position);
  if (row.expandable)
    ts_outline_set_expanded(self->outline, position, open == 0 ? !row.expanded : open > 0);
  show_rows(self);
}

static void on_activated(gpointer view, guint position) {
  on_toggled(view, position, 0);
}

static void on_sorted(gpointer view, guint column, gboolean reversed) {
  TsCostTree *self = view;
  self->order = ts_cost_column_order(column);
  self->order.ascending ^= reversed;
  self->order_is_users = TRUE;
  if (!self->outline)
    return;
  ts_outline_sort(self->outline, self->order);
  show_rows(self);
}

static void on_zero_cost_toggled(TsCostTree *self) {
  if (!self->outline)
    return;
  ts_outline_show_zero_cost(self->outline, gtk_check_button_get_active(self->zero_cost));
  show_rows(self);
}

void ts_cost_tree_expand_all(TsCostTree *self, gboolean expanded) {
  if (!self->outline)
    return;
  ts_outline_expand_all(self->outline, expanded);
  show_rows(self);
}

static void on_expand_all(TsCostTree *self) {
  ts_cost_tree_expand_all(self, TRUE);
}

static void on_collapse_all(TsCostTree *self) {
  ts_cost_tree_expand_all(self, FALSE);
}

static void show_remark(TsCostTree *self) {
  const TsSideScene *side = &self->scene->sides[TS_SIDE_RUN];
  const TsTree *tree = side->profile->tree;
  const char *remark = side->profile->link_note;
  if (side->slice && isfinite(side->slice->query->from) && tree->has_time)
    remark = side->costs->time_follows_range
                 ? _("Live bytes and time are for the range. The rest is for the whole run.")
                 : _("Live bytes are for the range. Time and allocation are for the whole run.");
  else if (tree->nesting_uncertain)
    remark = _("The text lost its indentation, so the nesting of these rows is uncertain.");
  else if (tree->origin == TS_TREE_BANDS)
    remark = _("Built from the heap profile. Run with -p for time and allocation.");
  gtk_label_set_text(self->remark, remark ? remark : "");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->remark), remark);
}

static void mark_choice(TsCostTree *self, gboolean scroll) {
  const TsChoice *choice = self->scene->choice;
  gboolean is_own = choice && choice->origin == TS_CHOICE_ROW && self->selected_id != TS_NONE;
  guint32 position = ts_outline_mark(self->outline, is_own ? NULL : self->scene->marked_nodes);
  // A row that the user has just selected is not in this scene yet.
  if (!is_own && ts_view_state_get_choice(ts_view_state_of(self)) == choice)
    self->selected_id = position == TS_NONE ? TS_NONE : ts_outline_row(self->outline, position).id;
  show_rows(self);
  if (scroll && !is_own)
    ts_grid_scroll_to(self->grid, position);
}

static void take_scene(TsCostTree *self) {
  g_clear_pointer(&self->scene, ts_scene_unref);
  self->scene = ts_scene_ref(ts_view_scene(self));
}

static gpointer build_outline(gpointer input, G_GNUC_UNUSED GCancellable *cancellable,
                              G_GNUC_UNUSED GError **error) {
  const Build *build = input;
  return ts_outline_new(build->costs, build->shape, build->order);
}

static void free_build(gpointer build) {
  ts_costs_unref(((Build *)build)->costs);
  g_free(build);
}

static guint focus_depth(const TsScene *scene) {
  const TsSlice *slice = scene->sides[TS_SIDE_RUN].slice;
  return slice ? slice->query->focus->len : 0;
}

static void show_outline(gpointer owner, gpointer outline, G_GNUC_UNUSED const GError *error) {
  TsCostTree *self = owner;
  g_autoptr(TsOutline) previous = self->outline;
  TsOutlineShape shape = gtk_drop_down_get_selected(self->shapes);
  gboolean same_rows = previous && shape == self->shape &&
                       focus_depth(self->scene) == focus_depth(ts_view_scene(self)) &&
                       self->scene->sides[TS_SIDE_RUN].profile->tree ==
                           ts_view_scene(self)->sides[TS_SIDE_RUN].profile->tree;
  self->outline = outline;
  self->shape = shape;
  take_scene(self);
  if (same_rows)
    ts_outline_restore(outline, previous);
  else
    self->selected_id = TS_NONE;
  if (gtk_check_button_get_active(self->zero_cost))
    ts_outline_show_zero_cost(outline, TRUE);
  if (self->scene->matches)
    ts_outline_filter(outline, self->scene->matches);
  for (TsCostColumn column = 0; column < TS_N_COST_COLUMNS; column++)
    ts_grid_show_column(self->grid, column, ts_cost_column_applies(column, self->scene, shape));
  show_remark(self);
  mark_choice(self, !same_rows);
  if (!same_rows && self->selected_id == TS_NONE)
    ts_grid_scroll_to(self->grid, 0);
}

static void choose_default_order(TsCostTree *self, const TsScene *scene) {
  static const TsCostColumn preferred[] = {TS_COLUMN_LIVE_MEAN, TS_COLUMN_TIME, TS_COLUMN_ALLOC,
                                           TS_COLUMN_NAME};
  TsOutlineShape shape = gtk_drop_down_get_selected(self->shapes);
  const TsCostColumn *column = preferred;
  while (!ts_cost_column_applies(*column, scene, shape))
    column++;
  self->order = ts_cost_column_order(*column);
  ts_grid_show_sorted(self->grid, *column);
}

static void rebuild(TsCostTree *self) {
  static const TsWorkKind kind = {build_outline, show_outline, free_build,
                                  (GDestroyNotify)ts_outline_free};
  TsCosts *costs = ts_view_scene(self)->sides[TS_SIDE_RUN].costs;
  if (!costs) {
    ts_work_cancel(&self->building);
    ts_grid_update(self->grid, 0);
    g_clear_pointer(&self->outline, ts_outline_free);
    g_clear_pointer(&self->scene, ts_scene_unref);
    return;
  }
  if (!self->order_is_users)
    choose_default_order(self, ts_view_scene(self));
  Build build = {ts_costs_ref(costs), gtk_drop_down_get_selected(self->shapes), self->order};
  ts_work_start(&self->building, &kind, g_memdup2(&build, sizeof build), self);
}

static void ts_cost_tree_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsCostTree *self = TS_COST_TREE(view);
  if (aspects & TS_ASPECT_DOCUMENT)
    self->order_is_users = FALSE;
  if (aspects & TS_ASPECT_SLICE)
    rebuild(self);
  if (self->building || !self->outline || !(aspects & (TS_ASPECT_SEARCH | TS_ASPECT_CHOICE)))
    return;
  take_scene(self);
  if (aspects & TS_ASPECT_SEARCH)
    ts_outline_filter(self->outline, scene->matches);
  mark_choice(self, TRUE);
}

static gboolean is_match(gpointer view, guint position) {
  return ts_outline_row(TS_COST_TREE(view)->outline, position).matched;
}

static gboolean on_match_requested(TsCostTree *self, int step) {
  return gtk_widget_get_mapped(GTK_WIDGET(self)) && ts_grid_step(self->grid, step, is_match);
}

static void ts_cost_tree_attached(TsView *view, TsViewState *state) {
  g_signal_connect_swapped(state, "match-requested", G_CALLBACK(on_match_requested), view);
  g_signal_connect_object(TS_COST_TREE(view)->shapes, "notify::selected", G_CALLBACK(rebuild), view,
                          G_CONNECT_SWAPPED);
}

static void ts_cost_tree_dispose(GObject *object) {
  TsCostTree *self = TS_COST_TREE(object);
  ts_work_cancel(&self->building);
  G_OBJECT_CLASS(ts_cost_tree_parent_class)->dispose(object);
  g_clear_pointer(&self->outline, ts_outline_free);
  g_clear_pointer(&self->scene, ts_scene_unref);
}

static void ts_cost_tree_class_init(TsCostTreeClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ts_cost_tree_dispose;
  TS_VIEW_CLASS(klass)->attached = ts_cost_tree_attached;
  TS_VIEW_CLASS(klass)->changed = ts_cost_tree_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("cost-tree.ui"));
  TS_BIND_CHILD(klass, TsCostTree, columns);
  TS_BIND_CHILD(klass, TsCostTree, shapes);
  TS_BIND_CHILD(klass, TsCostTree, zero_cost);
  TS_BIND_CHILD(klass, TsCostTree, remark);
  TS_BIND_CALLBACK(klass, on_zero_cost_toggled);
  TS_BIND_CALLBACK(klass, on_expand_all);
  TS_BIND_CALLBACK(klass, on_collapse_all);
}

static void ts_cost_tree_init(TsCostTree *self) {
  static const TsGridFuncs funcs = {fill,      on_selected, on_activated,
                                    on_sorted, on_toggled,  on_scrolled};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->selected_id = TS_NONE;
  self->grid = ts_grid_new(self->columns, &funcs, self);
}
