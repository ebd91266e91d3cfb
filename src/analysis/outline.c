// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/outline.h"

#include "analysis/outline/items.h"
#include "analysis/ranking.h"

// The hot path goes on while a row's callees hold enough of the whole. Past its first levels it
// takes more, since each opened row pushes its siblings out of a small pane.
#define SHALLOW_DEPTH 2
#define SHALLOW_HOT_SHARE 0.1
#define DEEP_HOT_SHARE (1.0 / 3)
#define MAX_HOT_DEPTH 10

// An item's state.
enum {
  OPEN = 1 << 0,
  OPEN_IN_FILTER = 1 << 1,
  MATCHED = 1 << 2,
  HOLDS_MATCH = 1 << 3, // itself or below
  MARKED = 1 << 4,
  HOLDS_MARK = 1 << 5,
};

struct TsOutline {
  TsItemTree *item_tree;
  TsOutlineOrder order;
  guint32 order_number;
  guint32 *name_places, *module_places; // of each cost centre, in reading order
  gboolean show_zero_cost, filtered;
  gboolean has_no_costs; // then nothing is hidden, since an empty tree would look like a fault
  GArray *rows;          // guint32: the items on show
};

static const TsTree *tree_of(const TsOutline *outline) {
  return outline->item_tree->costs->profile->tree;
}

static TsItem *item_at(const TsOutline *outline, guint32 id) {
  return ts_item_tree_item(outline->item_tree, id);
}

static guint32 id_at(const TsOutline *outline, guint32 position) {
  return g_array_index(outline->rows, guint32, position);
}

static guint8 open_flag(const TsOutline *outline) {
  return outline->filtered ? OPEN_IN_FILTER : OPEN;
}

static void set_state(TsItem *item, guint8 flags, gboolean on) {
  item->state = on ? item->state | flags : item->state & ~flags;
}

static TsRanked rank_of(const TsOutline *outline, guint32 id) {
  const TsItemTree *item_tree = outline->item_tree;
  TsOutlineOrder order = outline->order;
  double direction = order.ascending ? -1 : 1;
  if (order.key != TS_ORDER_NAME && order.key != TS_ORDER_MODULE)
    return (TsRanked){direction * ts_item_tree_figure(item_tree, id, order.key, order.cost),
                      ts_item_tree_figure(item_tree, id, TS_ORDER_INHERITED, TS_COST_TIME) +
                          ts_item_tree_figure(item_tree, id, TS_ORDER_INHERITED, TS_COST_ALLOC),
                      id};
  guint32 centre = ts_tree_node(tree_of(outline), ts_item_tree_node(item_tree, id))->centre;
  double name = outline->name_places[centre];
  double module = outline->module_places[centre];
  return order.key == TS_ORDER_MODULE || ts_item_tree_is_module(item_tree, id)
             ? (TsRanked){direction * module, -name, id}
             : (TsRanked){direction * name, -module, id};
}

static void sort_children(const TsOutline *outline, TsItem *item, GArray *scratch) {
  if (item->sorted_for == outline->order_number || item->n_children < 2)
    return;
  item->sorted_for = outline->order_number;
  guint32 *children = ts_item_tree_children(outline->item_tree, item);
  g_array_set_size(scratch, item->n_children);
  TsRanked *ranked = &g_array_index(scratch, TsRanked, 0);
  for (guint32 i = 0; i < item->n_children; i++)
    ranked[i] = rank_of(outline, children[i]);
  ts_rank(ranked, item->n_children);
  for (guint32 i = 0; i < item->n_children; i++)
    children[i] = ranked[i].id;
}

static gboolean is_shown(const TsOutline *outline, guint32 id) {
  const TsItem *item = item_at(outline, id);
  if (item->state & (HOLDS_MARK | HOLDS_MATCH))
    return TRUE;
  // A cost centre's callers are not searched, so they stay.
  if (outline->filtered && id < outline->item_tree->n_fixed)
    return FALSE;
  if (outline->show_zero_cost || outline->has_no_costs || !item->costless)
    return TRUE;
  // A cost centre that is on show without a cost has only such callers.
  return id >= outline->item_tree->n_fixed && item_at(outline, item->parent)->costless;
}

static void list_rows(TsOutline *outline) {
  TsItemTree *item_tree = outline->item_tree;
  g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(TsRanked));
  g_autofree guint32 *waiting = g_new(guint32, item_tree->items->len + 1);
  guint32 n_waiting = 0;
  guint32 n_rows = 0;
  g_array_set_size(outline->rows, item_tree->items->len);
  for (TsItem *item = &item_tree->top;;) {
    if (item == &item_tree->top || item->state & open_flag(outline)) {
      sort_children(outline, item, scratch);
      for (guint32 i = item->n_children; i-- > 0;)
        if (is_shown(outline, ts_item_tree_children(item_tree, item)[i]))
          waiting[n_waiting++] = ts_item_tree_children(item_tree, item)[i];
    }
    if (n_waiting == 0)
      break;
    guint32 id = waiting[--n_waiting];
    g_array_index(outline->rows, guint32, n_rows++) = id;
    item = item_at(outline, id);
  }
  g_array_set_size(outline->rows, n_rows);
}

static TsCost hot_cost(const TsOutline *outline) {
  const TsCosts *costs = outline->item_tree->costs;
  for (TsCost cost = 0; cost < TS_N_COSTS; cost++)
    if (costs->inherited[cost] && costs->inherited[cost][0] > 0)
      return cost;
  return TS_COST_TIME;
}

static guint32 hottest_child(const TsOutline *outline, const TsItem *item, TsCost cost) {
  guint32 hottest = TS_NONE;
  double most = 0;
  for (guint32 i = 0; i < item->n_children; i++) {
    guint32 child = ts_item_tree_children(outline->item_tree, item)[i];
    double figure = ts_item_tree_figure(outline->item_tree, child, TS_ORDER_INHERITED, cost);
    if (figure > most) {
      most = figure;
      hottest = child;
    }
  }
  return hottest;
}

static void open_hot_path(TsOutline *outline) {
  const TsItemTree *item_tree = outline->item_tree;
  TsCost cost = hot_cost(outline);
  guint32 id = 0;
  for (guint depth = 0; depth < MAX_HOT_DEPTH; depth++) {
    item_at(outline, id)->state |= OPEN;
    id = hottest_child(outline, item_at(outline, id), cost);
    double share = depth < SHALLOW_DEPTH ? SHALLOW_HOT_SHARE : DEEP_HOT_SHARE;
    if (id == TS_NONE ||
        item_tree->costs->inherited[cost][id] - item_tree->costs->individual[cost][id] <
            share * item_tree->costs->whole[cost])
      return;
  }
}

static void rank_centres(TsOutline *outline) {
  const GArray *centres = tree_of(outline)->centres;
  g_autofree const char **names = g_new(const char *, centres->len);
  g_autofree const char **modules = g_new(const char *, centres->len);
  for (guint32 i = 0; i < centres->len; i++) {
    names[i] = g_array_index(centres, TsCostCentre, i).label;
    modules[i] = g_array_index(centres, TsCostCentre, i).module;
  }
  outline->name_places = ts_rank_names(names, centres->len);
  outline->module_places = ts_rank_names(modules, centres->len);
}

static gboolean has_no_costs(const TsItemTree *item_tree) {
  for (guint32 id = 0; id < item_tree->items->len; id++)
    if (!ts_item_tree_item(item_tree, id)->costless)
      return FALSE;
  return TRUE;
}

gboolean ts_outline_shape_has_cost(TsOutlineShape shape, const TsCosts *costs, TsCost cost) {
  return costs->inherited[cost] || (shape == TS_OUTLINE_MODULES && costs->of_bands[cost]);
}

TsOutline *ts_outline_new(TsCosts *costs, TsOutlineShape shape, TsOutlineOrder order) {
  TsOutline *outline = g_new0(TsOutline, 1);
  outline->item_tree = ts_item_tree_new(costs, shape);
  outline->rows = g_array_new(FALSE, FALSE, sizeof(guint32));
  outline->has_no_costs = has_no_costs(outline->item_tree);
  if (tree_of(outline))
    rank_centres(outline);
  if (tree_of(outline) && shape == TS_OUTLINE_TOP_DOWN)
    open_hot_path(outline);
  ts_outline_sort(outline, order);
  return outline;
}

void ts_outline_free(TsOutline *outline) {
  ts_item_tree_free(outline->item_tree);
  g_free(outline->name_places);
  g_free(outline->module_places);
  g_array_unref(outline->rows);
  g_free(outline);
}

static void restore_by_id(TsOutline *outline, const TsOutline *previous) {
  const GArray *opened = previous->item_tree->opened;
  for (guint i = 0; i < opened->len; i++)
    ts_item_tree_populate(outline->item_tree, g_array_index(opened, guint32, i));
  for (guint32 id = 0; id < previous->item_tree->items->len; id++)
    item_at(outline, id)->state |= item_at(previous, id)->state & OPEN;
}

static guint hash_name(const TsOutline *outline, guint32 id) {
  const TsCostCentre *centre =
      ts_tree_centre(tree_of(outline), ts_item_tree_node(outline->item_tree, id));
  return g_str_hash(centre->module) * 31 +
         (ts_item_tree_is_module(outline->item_tree, id) ? 0 : g_str_hash(centre->label));
}

typedef struct {
  guint32 before, now;
} Twins;

// Opens the children of `now` that are named like open children of `before`. Two names with one
// hash would only open a row too many.
static void open_twins(TsOutline *outline, const TsOutline *previous, TsItem before, TsItem now,
                       GArray *opened) {
  g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
  for (guint32 i = 0; i < before.n_children; i++) {
    guint32 id = ts_item_tree_children(previous->item_tree, &before)[i];
    if (item_at(previous, id)->state & OPEN)
      g_hash_table_insert(open, GUINT_TO_POINTER(hash_name(previous, id)),
                          GUINT_TO_POINTER(id + 1));
  }
  for (guint32 i = 0; g_hash_table_size(open) > 0 && i < now.n_children; i++) {
    guint32 id = ts_item_tree_children(outline->item_tree, &now)[i];
    guint found =
        GPOINTER_TO_UINT(g_hash_table_lookup(open, GUINT_TO_POINTER(hash_name(outline, id))));
    if (!found)
      continue;
    ts_item_tree_populate(outline->item_tree, id);
    item_at(outline, id)->state |= OPEN;
    Twins twins = {found - 1, id};
    g_array_append_val(opened, twins);
  }
}

// For a run that was reloaded or has grown.
static void restore_by_name(TsOutline *outline, const TsOutline *previous) {
  const guint most_rows = 20000; // past what anyone opened by hand
  g_autoptr(GArray) opened = g_array_new(FALSE, FALSE, sizeof(Twins));
  open_twins(outline, previous, previous->item_tree->top, outline->item_tree->top, opened);
  for (guint i = 0; i < MIN(opened->len, most_rows); i++) {
    Twins twins = g_array_index(opened, Twins, i);
    open_twins(outline, previous, *item_at(previous, twins.before), *item_at(outline, twins.now),
               opened);
  }
}

static void clear_state(TsOutline *outline, guint8 flags) {
  for (guint32 id = 0; id < outline->item_tree->items->len; id++)
    set_state(item_at(outline, id), flags, FALSE);
}

void ts_outline_restore(TsOutline *outline, const TsOutline *previous) {
  if (!previous || previous->item_tree->kind != outline->item_tree->kind || !tree_of(previous))
    return;
  const TsProfile *profile = outline->item_tree->costs->profile;
  // Another program has a hot path of its own.
  if (g_strcmp0(profile->run->program, previous->item_tree->costs->profile->run->program) != 0)
    return;
  clear_state(outline, OPEN);
  if (tree_of(previous) == tree_of(outline) && outline->item_tree->opened->len == 0)
    restore_by_id(outline, previous);
  else
    restore_by_name(outline, previous);
  list_rows(outline);
}

guint32 ts_outline_length(const TsOutline *outline) {
  return outline->rows->len;
}

static gboolean has_rows_below(const TsOutline *outline, const TsItem *item) {
  for (guint32 i = 0; i < item->n_children; i++)
    if (is_shown(outline, ts_item_tree_children(outline->item_tree, item)[i]))
      return TRUE;
  return item->expandable && item->n_children == 0;
}

TsOutlineRow ts_outline_row(const TsOutline *outline, guint32 position) {
  TsOutlineRow row = ts_item_tree_row(outline->item_tree, id_at(outline, position));
  const TsItem *item = item_at(outline, row.id);
  row.expandable = has_rows_below(outline, item);
  row.expanded = row.expandable && item->state & open_flag(outline);
  row.matched = (item->state & MATCHED) != 0;
  row.marked = (item->state & MARKED) != 0;
  return row;
}

guint32 ts_outline_position(const TsOutline *outline, guint32 id) {
  for (guint32 position = 0; position < outline->rows->len; position++)
    if (id_at(outline, position) == id)
      return position;
  return TS_NONE;
}

void ts_outline_sort(TsOutline *outline, TsOutlineOrder order) {
  outline->order = order;
  outline->order_number++;
  list_rows(outline);
}

void ts_outline_show_zero_cost(TsOutline *outline, gboolean show) {
  outline->show_zero_cost = show;
  list_rows(outline);
}

// Flags the items that stand for a mask's nodes and the way to them, which it opens.
static void flag_nodes(TsOutline *outline, const guint8 *nodes, guint8 flag, guint8 holds_flag) {
  clear_state(outline, flag | holds_flag);
  for (guint32 id = nodes ? outline->item_tree->n_fixed : 0; id-- > 0;) {
    TsItem *item = item_at(outline, id);
    if (!ts_item_tree_is_module(outline->item_tree, id) &&
        ts_item_tree_meets(outline->item_tree, id, nodes))
      item->state |= flag | holds_flag;
    if (item->state & holds_flag && item->parent != TS_NONE)
      item_at(outline, item->parent)->state |= holds_flag | open_flag(outline);
  }
}

void ts_outline_filter(TsOutline *outline, TsMatches *matches) {
  outline->filtered = matches != NULL;
  clear_state(outline, OPEN_IN_FILTER);
  flag_nodes(outline, matches ? matches->nodes : NULL, MATCHED, HOLDS_MATCH);
  list_rows(outline);
}

void ts_outline_set_expanded(TsOutline *outline, guint32 position, gboolean expanded) {
  guint32 id = id_at(outline, position);
  if (expanded)
    ts_item_tree_populate(outline->item_tree, id);
  set_state(item_at(outline, id), open_flag(outline), expanded);
  list_rows(outline);
}

// Opens callers a level at a time, in the order shown, until there are too many.
static void open_callers(TsOutline *outline) {
  g_autoptr(GArray) queue = g_array_copy(outline->rows);
  for (guint i = 0; i < queue->len; i++) {
    guint32 id = g_array_index(queue, guint32, i);
    if (!ts_item_tree_is_crowded(outline->item_tree))
      ts_item_tree_populate(outline->item_tree, id);
    TsItem *item = item_at(outline, id);
    if (item->n_children == 0 || item->state & open_flag(outline))
      continue;
    item->state |= open_flag(outline);
    for (guint32 child = 0; child < item->n_children; child++)
      if (is_shown(outline, ts_item_tree_children(outline->item_tree, item)[child]))
        g_array_append_val(queue, ts_item_tree_children(outline->item_tree, item)[child]);
  }
}

void ts_outline_expand_all(TsOutline *outline, gboolean expanded) {
  if (expanded && outline->item_tree->kind == TS_OUTLINE_CALLERS)
    open_callers(outline);
  else
    for (guint32 id = 0; id < outline->item_tree->items->len; id++)
      set_state(item_at(outline, id), open_flag(outline), expanded);
  // The root alone would show nothing.
  if (outline->item_tree->kind == TS_OUTLINE_TOP_DOWN && outline->item_tree->items->len > 0)
    item_at(outline, 0)->state |= open_flag(outline);
  list_rows(outline);
}

// Compares by own live bytes, then by own time and allocation.
static gboolean costs_more(const TsItemTree *item_tree, guint32 a, guint32 b) {
  for (TsCost cost = 0; cost < TS_N_COSTS; cost++) {
    double difference = ts_item_tree_figure(item_tree, a, TS_ORDER_INDIVIDUAL, cost) -
                        ts_item_tree_figure(item_tree, b, TS_ORDER_INDIVIDUAL, cost);
    if (difference != 0)
      return difference > 0;
  }
  return FALSE;
}

guint32 ts_outline_mark(TsOutline *outline, const guint8 *nodes) {
  flag_nodes(outline, nodes, MARKED, HOLDS_MARK);
  list_rows(outline);
  guint32 best = TS_NONE;
  for (guint32 position = 0; position < outline->rows->len; position++) {
    guint32 id = id_at(outline, position);
    if (item_at(outline, id)->state & MARKED &&
        (best == TS_NONE || costs_more(outline->item_tree, id, id_at(outline, best))))
      best = position;
  }
  return best;
}

guint8 *ts_outline_nodes(const TsOutline *outline, guint32 position) {
  guint8 *nodes = g_new0(guint8, tree_of(outline)->nodes->len);
  ts_item_tree_add_nodes(outline->item_tree, id_at(outline, position), nodes);
  return nodes;
}
