// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/outline-shape.h"

#include <glib/gi18n.h>

// A tree has as many chains of callers as the sum of its nodes' depths.
#define MAX_CALLER_ITEMS 30000
#define MAX_CALLER_MEMBERS 120000

// A node whose costs an item counts, and the caller of it that the item shows.
typedef struct {
  guint32 node, shown;
} Member;

typedef struct {
  guint32 first_member, n_members; // in pre-order
  guint32 node, depth;
  guint64 entries;
  double individual[TS_N_COSTS], inherited[TS_N_COSTS];
} Summary;

static const TsTree *tree_of(const TsShape *shape) {
  return shape->costs->profile->tree;
}

static Summary *summary_of(const TsShape *shape, guint32 id) {
  return &g_array_index(shape->summaries, Summary, id);
}

static Member *members_of(const TsShape *shape, const Summary *summary) {
  return &g_array_index(shape->members, Member, summary->first_member);
}

static double cost_at(const double *costs, guint32 node) {
  return costs ? costs[node] : 0;
}

// A node's inherited costs as shares of their wholes, added up.
static double weight_of(const TsCosts *costs, guint32 node) {
  double weight = 0;
  for (TsCost cost = 0; cost < TS_N_COSTS; cost++)
    if (costs->inherited[cost] && costs->whole[cost] > 0)
      weight += costs->inherited[cost][node] / costs->whole[cost];
  return weight;
}

static void build_top_down(TsShape *shape) {
  const TsTree *tree = tree_of(shape);
  g_array_set_size(shape->items, tree->nodes->len);
  g_array_set_size(shape->children, tree->nodes->len);
  guint32 *children = &g_array_index(shape->children, guint32, 0);
  guint32 next = shape->top.n_children = 1;
  for (guint32 id = 0; id < tree->nodes->len; id++) {
    const TsNode *node = ts_tree_node(tree, id);
    TsItem *item = ts_shape_item(shape, id);
    *item = (TsItem){.parent = node->parent,
                     .first_child = next,
                     .expandable = node->end > id + 1,
                     .costless = weight_of(shape->costs, id) == 0};
    for (guint32 child = id + 1; child < node->end; child = ts_tree_node(tree, child)->end)
      children[next++] = child;
    item->n_children = next - item->first_child;
  }
  // Rounding can leave a row at zero above one that is not.
  for (guint32 id = tree->nodes->len; id-- > 1;)
    if (!ts_shape_item(shape, id)->costless)
      ts_shape_item(shape, ts_shape_item(shape, id)->parent)->costless = FALSE;
}

static void summarise(TsShape *shape, guint32 id) {
  const TsCosts *costs = shape->costs;
  Summary *summary = summary_of(shape, id);
  TsItem *item = ts_shape_item(shape, id);
  const Member *members = members_of(shape, summary);
  guint32 counted_end = 0; // a member before this lies inside an earlier one: it is recursion
  double heaviest = -1;
  for (guint32 i = 0; i < summary->n_members; i++) {
    guint32 node = members[i].node;
    gboolean outermost = node >= counted_end;
    for (TsCost cost = 0; cost < TS_N_COSTS; cost++) {
      summary->individual[cost] += cost_at(costs->individual[cost], node);
      summary->inherited[cost] += outermost ? cost_at(costs->inherited[cost], node) : 0;
    }
    const TsNode *in_tree = ts_tree_node(tree_of(shape), node);
    if (!g_uint64_checked_add(&summary->entries, summary->entries, in_tree->entries))
      summary->entries = G_MAXUINT64;
    counted_end = MAX(counted_end, in_tree->end);
    double weight = weight_of(costs, node);
    if (weight > heaviest) {
      heaviest = weight;
      summary->node = members[i].shown;
    }
    item->expandable |= shape->kind == TS_OUTLINE_CALLERS && members[i].shown != 0;
  }
  item->costless = heaviest <= 0;
}

static guint32 add_item(TsShape *shape, guint32 parent) {
  guint32 id = shape->items->len;
  TsItem item = {.parent = parent};
  Summary summary = {.depth = parent == TS_NONE ? 0 : summary_of(shape, parent)->depth + 1};
  g_array_append_val(shape->items, item);
  g_array_append_val(shape->summaries, summary);
  g_array_append_val(shape->children, id);
  return id;
}

static guint32 *bucket_for(const TsShape *shape, Member member, const guint32 *class_of_centre) {
  guint32 centre = ts_tree_node(tree_of(shape), member.shown)->centre;
  return &shape->bucket_of_centre[class_of_centre ? class_of_centre[centre] : centre];
}

// Gives `parent` a child for each cost centre that the members show, or for each class of them.
static void add_children(TsShape *shape, guint32 parent, const Member *members, guint32 count,
                         const guint32 *class_of_centre) {
  guint32 first_id = shape->items->len;
  guint32 first_child = shape->children->len;
  for (guint32 i = 0; i < count; i++) {
    guint32 *bucket = bucket_for(shape, members[i], class_of_centre);
    // Buckets hold an id + 1, so those left by earlier calls are all lower.
    if (*bucket <= first_id)
      *bucket = add_item(shape, parent) + 1;
    summary_of(shape, *bucket - 1)->n_members++;
  }
  guint32 next_member = shape->members->len;
  for (guint32 id = first_id; id < shape->items->len; id++) {
    summary_of(shape, id)->first_member = next_member;
    next_member += summary_of(shape, id)->n_members;
    summary_of(shape, id)->n_members = 0;
  }
  g_array_set_size(shape->members, next_member);
  for (guint32 i = 0; i < count; i++) {
    Summary *summary = summary_of(shape, *bucket_for(shape, members[i], class_of_centre) - 1);
    members_of(shape, summary)[summary->n_members++] = members[i];
  }
  for (guint32 id = first_id; id < shape->items->len; id++)
    summarise(shape, id);

  TsItem *item = parent == TS_NONE ? &shape->top : ts_shape_item(shape, parent);
  item->first_child = first_child;
  item->n_children = shape->items->len - first_id;
  item->expandable = item->n_children > 0;
}

// For each cost centre, the first one of its module.
static guint32 *first_of_modules(const TsTree *tree) {
  g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
  guint32 *classes = g_new(guint32, tree->centres->len);
  for (guint32 i = 0; i < tree->centres->len; i++) {
    const char *module = g_array_index(tree->centres, TsCostCentre, i).module;
    if (!g_hash_table_contains(first, module))
      g_hash_table_insert(first, (gpointer)module, GUINT_TO_POINTER(i));
    classes[i] = GPOINTER_TO_UINT(g_hash_table_lookup(first, module));
  }
  return classes;
}

static void add_module_bands(TsShape *shape) {
  const TsProfile *profile = shape->costs->profile;
  g_autoptr(GHashTable) modules = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 id = 0; id < shape->top.n_children; id++)
    g_hash_table_insert(
        modules, (gpointer)ts_tree_centre(profile->tree, summary_of(shape, id)->node)->module,
        GUINT_TO_POINTER(id + 1));
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(modules, profile->bands[band].module));
    for (TsCost cost = 0; found && cost < TS_N_COSTS; cost++) {
      double bytes = cost_at(shape->costs->of_bands[cost], band);
      summary_of(shape, found - 1)->individual[cost] += bytes;
      summary_of(shape, found - 1)->inherited[cost] += bytes;
      ts_shape_item(shape, found - 1)->costless &= bytes == 0;
    }
  }
}

static void build_modules(TsShape *shape, const Member *all) {
  const TsTree *tree = tree_of(shape);
  g_autofree guint32 *modules = first_of_modules(tree);
  add_children(shape, TS_NONE, all, tree->nodes->len, modules);
  for (guint32 id = 0; id < shape->top.n_children; id++) {
    const Summary *module = summary_of(shape, id);
    g_autofree Member *members =
        g_memdup2(members_of(shape, module), module->n_members * sizeof(Member));
    add_children(shape, id, members, module->n_members, NULL);
  }
  if (shape->costs->of_bands[TS_COST_LIVE_MEAN] && !shape->costs->profile->has_live_bytes)
    add_module_bands(shape);
}

static void correct_sum(TsShape *shape, guint32 id, TsCost cost, double reported) {
  Summary *summary = summary_of(shape, id);
  double missed = reported - summary->individual[cost];
  for (; id != TS_NONE; id = ts_shape_item(shape, id)->parent) {
    summary = summary_of(shape, id);
    summary->individual[cost] = MAX(summary->individual[cost] + missed, 0);
    summary->inherited[cost] = MAX(summary->inherited[cost], summary->individual[cost]);
    ts_shape_item(shape, id)->costless &= reported == 0;
  }
}

// GHC's flat table was added up before rounding, so it is better than a sum of rounded rows.
static void prefer_flat_table(TsShape *shape) {
  const TsTree *tree = tree_of(shape);
  g_autofree const TsFlatCost **listed = g_new0(const TsFlatCost *, tree->centres->len);
  for (guint32 i = 0; i < tree->flat->len; i++) {
    const TsFlatCost *cost = &g_array_index(tree->flat, TsFlatCost, i);
    listed[cost->centre] = cost;
  }
  for (guint32 id = 0; id < shape->items->len; id++) {
    const TsFlatCost *cost = listed[ts_tree_node(tree, summary_of(shape, id)->node)->centre];
    if (!cost || ts_shape_is_module(shape, id))
      continue;
    if (tree->has_time && !tree->has_ticks && !shape->costs->time_follows_range)
      correct_sum(shape, id, TS_COST_TIME, cost->time);
    if (tree->has_alloc && !tree->has_bytes)
      correct_sum(shape, id, TS_COST_ALLOC, cost->alloc);
  }
}

static void build_summaries(TsShape *shape) {
  const TsTree *tree = tree_of(shape);
  shape->summaries = g_array_new(FALSE, FALSE, sizeof(Summary));
  shape->members = g_array_new(FALSE, FALSE, sizeof(Member));
  shape->bucket_of_centre = g_new0(guint32, tree->centres->len);
  g_autofree Member *all = g_new(Member, tree->nodes->len);
  for (guint32 node = 0; node < tree->nodes->len; node++)
    all[node] = (Member){node, node};
  if (shape->kind == TS_OUTLINE_MODULES)
    build_modules(shape, all);
  else
    add_children(shape, TS_NONE, all, tree->nodes->len, NULL);
  prefer_flat_table(shape);
}

TsShape *ts_shape_new(TsCosts *costs, TsOutlineShape kind) {
  TsShape *shape = g_new0(TsShape, 1);
  shape->costs = ts_costs_ref(costs);
  shape->kind = kind;
  shape->items = g_array_new(FALSE, FALSE, sizeof(TsItem));
  shape->children = g_array_sized_new(FALSE, TRUE, sizeof(guint32), 1);
  shape->opened = g_array_new(FALSE, FALSE, sizeof(guint32));
  if (tree_of(shape) && kind == TS_OUTLINE_TOP_DOWN)
    build_top_down(shape);
  else if (tree_of(shape))
    build_summaries(shape);
  shape->n_fixed = shape->items->len;
  return shape;
}

void ts_shape_free(TsShape *shape) {
  ts_costs_unref(shape->costs);
  g_array_unref(shape->items);
  g_array_unref(shape->children);
  g_array_unref(shape->opened);
  g_clear_pointer(&shape->summaries, g_array_unref);
  g_clear_pointer(&shape->members, g_array_unref);
  g_free(shape->bucket_of_centre);
  g_free(shape);
}

void ts_shape_populate(TsShape *shape, guint32 id) {
  if (!ts_shape_item(shape, id)->expandable || ts_shape_item(shape, id)->n_children > 0)
    return;
  const Summary *summary = summary_of(shape, id);
  g_autofree Member *callers = g_new(Member, summary->n_members);
  guint32 count = 0;
  for (guint32 i = 0; i < summary->n_members; i++) {
    Member member = members_of(shape, summary)[i];
    if (member.shown != 0)
      callers[count++] = (Member){member.node, ts_tree_node(tree_of(shape), member.shown)->parent};
  }
  add_children(shape, id, callers, count, NULL);
  g_array_append_val(shape->opened, id);
}

gboolean ts_shape_is_crowded(const TsShape *shape) {
  return shape->opened->len > 0 &&
         (shape->items->len - shape->n_fixed > MAX_CALLER_ITEMS ||
          shape->members->len - tree_of(shape)->nodes->len > MAX_CALLER_MEMBERS);
}

guint32 ts_shape_node(const TsShape *shape, guint32 id) {
  return shape->summaries ? summary_of(shape, id)->node : id;
}

gboolean ts_shape_is_module(const TsShape *shape, guint32 id) {
  return shape->kind == TS_OUTLINE_MODULES && id < shape->top.n_children;
}

static guint64 entries_of(const TsShape *shape, guint32 id) {
  return shape->summaries ? summary_of(shape, id)->entries
                          : ts_tree_node(tree_of(shape), id)->entries;
}

double ts_shape_figure(const TsShape *shape, guint32 id, TsOutlineKey key, TsCost cost) {
  if (key == TS_ORDER_ENTRIES)
    return (double)entries_of(shape, id);
  gboolean own = key == TS_ORDER_INDIVIDUAL;
  if (!shape->summaries)
    return cost_at(own ? shape->costs->individual[cost] : shape->costs->inherited[cost], id);
  const Summary *summary = summary_of(shape, id);
  // A sum of rounded percentages can pass 100.
  return MIN(own ? summary->individual[cost] : summary->inherited[cost], shape->costs->whole[cost]);
}

TsOutlineRow ts_shape_row(const TsShape *shape, guint32 id) {
  guint32 node = ts_shape_node(shape, id);
  const TsCostCentre *centre = ts_tree_centre(tree_of(shape), node);
  TsOutlineRow row = {
      .id = id,
      .node = node,
      .name = centre->label,
      .module = centre->module,
      .source = centre->source,
      .depth = shape->summaries ? summary_of(shape, id)->depth
                                : ts_tree_node(tree_of(shape), node)->depth,
      .entries = entries_of(shape, id),
  };
  if (ts_shape_is_module(shape, id)) {
    row.name = *centre->module ? centre->module : _("(unknown module)");
    row.module = "";
    row.source = NULL;
  }
  for (TsCost cost = 0; cost < TS_N_COSTS; cost++) {
    row.individual[cost] = ts_shape_figure(shape, id, TS_ORDER_INDIVIDUAL, cost);
    row.inherited[cost] = ts_shape_figure(shape, id, TS_ORDER_INHERITED, cost);
  }
  return row;
}

gboolean ts_shape_meets(const TsShape *shape, guint32 id, const guint8 *nodes) {
  if (!shape->summaries)
    return nodes[id];
  const Summary *summary = summary_of(shape, id);
  for (guint32 i = 0; i < summary->n_members; i++)
    if (nodes[members_of(shape, summary)[i].node])
      return TRUE;
  return FALSE;
}

void ts_shape_add_nodes(const TsShape *shape, guint32 id, guint8 *nodes) {
  if (!shape->summaries) {
    nodes[id] = TRUE;
    return;
  }
  const Summary *summary = summary_of(shape, id);
  for (guint32 i = 0; i < summary->n_members; i++)
    nodes[members_of(shape, summary)[i].node] = TRUE;
}
