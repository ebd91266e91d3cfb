// SPDX-License-Identifier: BSD-3-Clause

#include "views/legend.h"

#include "model/commands.h"
#include "views/grid.h"
#include "views/viewport.h"

#include <glib/gi18n.h>

enum {
  COLUMN_NAME,
  COLUMN_BEFORE,
  COLUMN_PEAK
};

typedef struct {
  TsSide side;
  guint32 layer; // TS_NONE for a line: a gauge, or the baseline's total
  TsGauge gauge;
  guint64 highest; // of its peaks in the two runs
} Entry;

struct _TsLegend {
  TsView parent_instance;
  GtkColumnView *columns;
  TsGrid *grid;
  GArray *entries;
  char *hovered; // the key of the layer under the pointer
};

G_DEFINE_FINAL_TYPE(TsLegend, ts_legend, TS_TYPE_VIEW)

static const TsLayer *layer_at(TsLegend *self, guint position) {
  const Entry *entry = &g_array_index(self->entries, Entry, position);
  if (entry->layer == TS_NONE)
    return NULL;
  return &ts_view_scene(self)->sides[entry->side].slice->layers[entry->layer];
}

static const TsLayer *find_layer(const TsSlice *slice, const char *key) {
  for (guint32 layer = 0; slice && layer < slice->n_layers; layer++)
    if (g_strcmp0(slice->layers[layer].key, key) == 0)
      return &slice->layers[layer];
  return NULL;
}

// The figures of a layer's bands in either run's slice, or NULL when it has none of them.
static const TsFigures *find_figures(const TsSlice *slice, const TsLayer *layer) {
  const TsLayer *drawn = find_layer(slice, layer->key);
  if (drawn)
    return &drawn->figures;
  guint32 group = slice ? ts_slice_find_group(slice, layer->key) : TS_NONE;
  return group == TS_NONE ? NULL : &slice->groups[group].figures;
}

static void fill_peak(const TsSlice *slice, const TsLayer *layer, TsCellContent *content) {
  const TsFigures *figures = find_figures(slice, layer);
  content->figure = figures ? ts_bytes(figures->peak) : (TsText){"–"};
  if (figures)
    content->tooltip = ts_exact_bytes(figures->peak);
}

// Info tables of one function share a name and differ only in their place in the source.
static const char *distinguishing_source(const TsSlice *slice, const TsLayer *layer) {
  const char *source = layer->group == TS_NONE ? NULL : slice->groups[layer->group].source;
  for (const TsLayer *other = slice->layers; source && other < slice->layers + slice->n_layers;
       other++)
    if (other->group != TS_NONE && g_str_equal(other->name, layer->name) &&
        g_strcmp0(slice->groups[other->group].source, source) != 0)
      return source;
  return NULL;
}

static void fill(gpointer view, guint position, guint column, TsCellContent *content) {
  TsLegend *self = view;
  const Entry *entry = &g_array_index(self->entries, Entry, position);
  const TsScene *scene = ts_view_scene(self);
  const TsTheme *theme = ts_view_theme(self);
  const TsLayer *layer = layer_at(self, position);
  if (!layer) {
    gboolean is_overlay = entry->side == TS_SIDE_BASELINE;
    const char *title = is_overlay ? _("Total before") : ts_gauge_title(entry->gauge);
    content->text = column == COLUMN_NAME ? title : NULL;
    content->swatch = TS_SWATCH_LINE;
    content->colour = ts_rgba(is_overlay ? theme->text : ts_gauge_colour(theme, entry->gauge), 1);
    return;
  }
  const TsHighlight *highlight = scene->sides[entry->side].highlight;
  content->faint = highlight && highlight->n_bands > 0 && !highlight->lit_layers[entry->layer];
  content->tint = ts_rgba(theme->text, g_strcmp0(self->hovered, layer->key) == 0 ? 0.08 : 0);
  if (column != COLUMN_NAME) {
    fill_peak(scene->sides[column == COLUMN_BEFORE ? TS_SIDE_BASELINE : TS_SIDE_RUN].slice, layer,
              content);
    return;
  }
  content->text = layer->name;
  const char *source = distinguishing_source(scene->sides[entry->side].slice, layer);
  content->detail = source ? source : layer->context;
  content->detail_tells_apart = source != NULL;
  content->swatch = TS_SWATCH_AREA;
  content->colour =
      ts_rgba(ts_palette_colour(ts_viewport_palette(ts_view_state_of(self)), theme, layer), 1);
}

static void on_selected(gpointer view, guint position) {
  TsLegend *self = view;
  const TsLayer *layer = layer_at(self, position);
  TsSide side = g_array_index(self->entries, Entry, position).side;
  TsViewState *state = ts_view_state_of(self);
  ts_view_state_set_pin(state, NAN);
  ts_view_state_choose(
      state,
      layer ? ts_choice_new_for_group(ts_view_scene(self)->sides[side].slice, layer->group) : NULL);
}

static void on_activated(gpointer view, guint position) {
  on_selected(view, position);
  ts_open_choice(ts_view_state_of(view));
}

static guint64 highest_peak(const TsScene *scene, const TsLayer *layer) {
  guint64 highest = 0;
  for (TsSide side = 0; side < TS_N_SIDES; side++) {
    const TsFigures *figures = find_figures(scene->sides[side].slice, layer);
    highest = MAX(highest, figures ? figures->peak : 0);
  }
  return highest;
}

static int compare_entries(gconstpointer a, gconstpointer b) {
  guint64 first = ((const Entry *)a)->highest;
  guint64 second = ((const Entry *)b)->highest;
  return (first < second) - (first > second);
}

static void add_layers(TsLegend *self, const TsScene *scene, gboolean other) {
  for (TsSide side = 0; side < TS_N_SIDES; side++) {
    const TsSlice *slice = scene->sides[side].slice;
    for (guint32 layer = 0; slice && layer < slice->n_layers; layer++)
      if ((slice->layers[layer].group == TS_NONE) == other &&
          (side == TS_SIDE_RUN ||
           !find_layer(scene->sides[TS_SIDE_RUN].slice, slice->layers[layer].key)))
        g_array_append_val(self->entries,
                           ((Entry){side, layer, 0, highest_peak(scene, &slice->layers[layer])}));
  }
}

static void ts_legend_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsLegend *self = TS_LEGEND(view);
  TsChartSpec spec =
      ts_viewport_chart_spec(ts_view_state_of(self), TS_SIDE_RUN, ts_view_theme(self));
  g_array_set_size(self->entries, 0);
  add_layers(self, scene, FALSE);
  if (scene->comparison)
    g_array_sort(self->entries, compare_entries);
  add_layers(self, scene, TRUE);
  if (spec.overlay)
    g_array_prepend_val(self->entries, ((Entry){TS_SIDE_BASELINE, TS_NONE, 0, 0}));
  guint selected = TS_NONE;
  for (guint i = 0; scene->choice && i < self->entries->len; i++)
    if (layer_at(self, i) && g_strcmp0(layer_at(self, i)->key, scene->choice->key) == 0)
      selected = i;
  for (TsGauge gauge = 0; spec.slice && gauge < TS_N_GAUGES; gauge++)
    if (ts_chart_shows_gauge(&spec, gauge))
      g_array_append_val(self->entries, ((Entry){TS_SIDE_RUN, TS_NONE, gauge, 0}));

  ts_grid_show_column(self->grid, COLUMN_BEFORE, scene->comparison != NULL);
  gtk_column_view_column_set_title(ts_grid_column(self->grid, COLUMN_PEAK),
                                   scene->comparison ? _("After") : _("Peak"));
  ts_grid_update(self->grid, self->entries->len);
  if (ts_view_state_is_settled(ts_view_state_of(self)))
    ts_grid_select(self->grid, selected);
  if (aspects & TS_ASPECT_CHOICE)
    ts_grid_scroll_to(self->grid, selected);
}

static void on_hovered(TsLegend *self) {
  const char *key = ts_view_state_get_hover(ts_view_state_of(self))->key;
  if (g_strcmp0(key, self->hovered) == 0)
    return;
  g_free(self->hovered);
  self->hovered = g_strdup(key);
  ts_grid_update(self->grid, self->entries->len);
}

static void ts_legend_attached(TsView *view, TsViewState *state) {
  g_signal_connect_swapped(state, "hovered", G_CALLBACK(on_hovered), view);
}

static void ts_legend_finalize(GObject *object) {
  g_array_unref(TS_LEGEND(object)->entries);
  g_free(TS_LEGEND(object)->hovered);
  G_OBJECT_CLASS(ts_legend_parent_class)->finalize(object);
}

static void ts_legend_class_init(TsLegendClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ts_legend_finalize;
  TS_VIEW_CLASS(klass)->attached = ts_legend_attached;
  TS_VIEW_CLASS(klass)->changed = ts_legend_changed;
  ts_view_class_set_template(klass, TS_UI_RESOURCE("legend.ui"));
  TS_BIND_CHILD(klass, TsLegend, columns);
}

static void ts_legend_init(TsLegend *self) {
  static const TsGridFuncs funcs = {
      .fill = fill, .selected = on_selected, .activated = on_activated};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  self->grid = ts_grid_new(self->columns, &funcs, self);
}
