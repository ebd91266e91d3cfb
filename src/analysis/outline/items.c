// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/outline/items.h"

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

static const TsTree *tree_of(const TsItemTree *item_tree) {
  return item_tree->costs->profile->tree;
}

static Summary *summary_of(const TsItemTree *item_tree, guint32 id) {
  return &g_array_index(item_tree->summaries, Summary, id);
}

static Member *members_of(const TsItemTree *item_tree, const Summary *summary) {
  return &g_array_index(item_tree->members, Member, summary->first_member);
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

static void build_top_down(TsItemTree *item_tree) {
  const TsTree *tree = tree_of(item_tree);
  g_array_set_size(item_tree->items, tree->nodes->len);
  g_array_set_size(item_tree->children, tree->nodes->len);
  guint32 *children = &g_array_index(item_tree->children, guint32, 0);
  guint32 next = item_tree->top.n_children = 1;
  for (guint32 id = 0; id < tree->nodes->len; id++) {
    const TsNode *node = ts_tree_node(tree, id);
    TsItem *item = ts_item_tree_item(item_tree, id);
    *item = (TsItem){.parent = node->parent,
                     .first_child = next,
                     .expandable = node->end > id + 1,
                     .costless = weight_of(item_tree->costs, id) == 0};
    for (guint32 child = id + 1; child < node->end; child = ts_tree_node(tree, child)->end)
      children[next++] = child;
    item->n_children = next - item->first_child;
  }
  // Rounding can leave a row at zero above one that is not.
  for (guint32 id = tree->nodes->len; id-- > 1;)
    if (!ts_item_tree_item(item_tree, id)->costless)
      ts_item_tree_item(item_tree, ts_item_tree_item(item_tree, id)->parent)->costless = FALSE;
}

static void summarise(TsItemTree *item_tree, guint32 id) {
  const TsCosts *costs = item_tree->costs;
  Summary *summary = summary_of(item_tree, id);
  TsItem *item = ts_item_tree_item(item_tree, id);
  const Member *members = members_of(item_tree, summary);
  guint32 counted_end = 0; // a member before this lies inside an earlier one: it is recursion
  double heaviest = -1;
  for (guint32 i = 0; i < summary->n_members; i++) {
    guint32 node = members[i].node;
    gboolean outermost = node >= counted_end;
    for (TsCost cost = 0; cost < TS_N_COSTS; cost++) {
      summary->individual[cost] += cost_at(costs->individual[cost], node);
      summary->inherited[cost] += outermost ? cost_at(costs->inherited[cost], node) : 0;
    }
    const TsNode *in_tree = ts_tree_node(tree_of(item_tree), node);
    if (!g_uint64_checked_add(&summary->entries, summary->entries, in_tree->entries))
      summary->entries = G_MAXUINT64;
    counted_end = MAX(counted_end, in_tree->end);
    double weight = weight_of(costs, node);
    if (weight > heaviest) {
      heaviest = weight;
      summary->node = members[i].shown;
    }
    item->expandable |= item_tree->kind == TS_OUTLINE_CALLERS && members[i].shown != 0;
  }
  item->costless = heaviest <= 0;
}

static guint32 add_item(TsItemTree *item_tree, guint32 parent) {
  guint32 id = item_tree->items->len;
  TsItem item = {.parent = parent};
  Summary summary = {.depth = parent == TS_NONE ? 0 : summary_of(item_tree, parent)->depth + 1};
  g_array_append_val(item_tree->items, item);
  g_array_append_val(item_tree->summaries, summary);
  g_array_append_val(item_tree->children, id);
  return id;
}

static guint32 *bucket_for(const TsItemTree *item_tree, Member member,
                           const guint32 *class_of_centre) {
  guint32 centre = ts_tree_node(tree_of(item_tree), member.shown)->centre;
  return &item_tree->bucket_of_centre[class_of_centre ? class_of_centre[centre] : centre];
}

// Gives `parent` a child for each cost centre that the members show, or for each class of them.
static void add_children(TsItemTree *item_tree, guint32 parent, const Member *members,
                         guint32 count, const guint32 *class_of_centre) {
  guint32 first_id = item_tree->items->len;
  guint32 first_child = item_tree->children->len;
  for (guint32 i = 0; i < count; i++) {
    guint32 *bucket = bucket_for(item_tree, members[i], class_of_centre);
    // Buckets hold an id + 1, so those left by earlier calls are all lower.
    if (*bucket <= first_id)
      *bucket = add_item(item_tree, parent) + 1;
    summary_of(item_tree, *bucket - 1)->n_members++;
  }
  guint32 next_member = item_tree->members->len;
  for (guint32 id = first_id; id < item_tree->items->len; id++) {
    summary_of(item_tree, id)->first_member = next_member;
    next_member += summary_of(item_tree, id)->n_members;
    summary_of(item_tree, id)->n_members = 0;
  }
  g_array_set_size(item_tree->members, next_member);
  for (guint32 i = 0; i < count; i++) {
    Summary *summary =
        summary_of(item_tree, *bucket_for(item_tree, members[i], class_of_centre) - 1);
    members_of(item_tree, summary)[summary->n_members++] = members[i];
  }
  for (guint32 id = first_id; id < item_tree->items->len; id++)
    summarise(item_tree, id);

  TsItem *item = parent == TS_NONE ? &item_tree->top : ts_item_tree_item(item_tree, parent);
  item->first_child = first_child;
  item->n_children = item_tree->items->len - first_id;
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

static void add_module_bands(TsItemTree *item_tree) {
  const TsProfile *profile = item_tree->costs->profile;
  g_autoptr(GHashTable) modules = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 id = 0; id < item_tree->top.n_children; id++)
    g_hash_table_insert(
        modules, (gpointer)ts_tree_centre(profile->tree, summary_of(item_tree, id)->node)->module,
        GUINT_TO_POINTER(id + 1));
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(modules, profile->bands[band].module));
    for (TsCost cost = 0; found && cost < TS_N_COSTS; cost++) {
      double bytes = cost_at(item_tree->costs->of_bands[cost], band);
      summary_of(item_tree, found - 1)->individual[cost] += bytes;
      summary_of(item_tree, found - 1)->inherited[cost] += bytes;
      ts_item_tree_item(item_tree, found - 1)->costless &= bytes == 0;
    }
  }
}

static void build_modules(TsItemTree *item_tree, const Member *all) {
  const TsTree *tree = tree_of(item_tree);
  g_autofree guint32 *modules = first_of_modules(tree);
  add_children(item_tree, TS_NONE, all, tree->nodes->len, modules);
  for (guint32 id = 0; id < item_tree->top.n_children; id++) {
    const Summary *module = summary_of(item_tree, id);
    g_autofree Member *members =
        g_memdup2(members_of(item_tree, module), module->n_members * sizeof(Member));
    add_children(item_tree, id, members, module->n_members, NULL);
  }
  if (item_tree->costs->of_bands[TS_COST_LIVE_MEAN] && !item_tree->costs->profile->has_live_bytes)
    add_module_bands(item_tree);
}

static void correct_sum(TsItemTree *item_tree, guint32 id, TsCost cost, double reported) {
  Summary *summary = summary_of(item_tree, id);
  double missed = reported - summary->individual[cost];
  for (; id != TS_NONE; id = ts_item_tree_item(item_tree, id)->parent) {
    summary = summary_of(item_tree, id);
    summary->individual[cost] = MAX(summary->individual[cost] + missed, 0);
    summary->inherited[cost] = MAX(summary->inherited[cost], summary->individual[cost]);
    ts_item_tree_item(item_tree, id)->costless &= reported == 0;
  }
}

// GHC's flat table was added up before rounding, so it is better than a sum of rounded rows.
static void prefer_flat_table(TsItemTree *item_tree) {
  const TsTree *tree = tree_of(item_tree);
  g_autofree const TsFlatCost **listed = g_new0(const TsFlatCost *, tree->centres->len);
  for (guint32 i = 0; i < tree->flat->len; i++) {
    const TsFlatCost *cost = &g_array_index(tree->flat, TsFlatCost, i);
    listed[cost->centre] = cost;
  }
  for (guint32 id = 0; id < item_tree->items->len; id++) {
    const TsFlatCost *cost = listed[ts_tree_node(tree, summary_of(item_tree, id)->node)->centre];
    if (!cost || ts_item_tree_is_module(item_tree, id))
      continue;
    if (tree->has_time && !tree->has_ticks && !item_tree->costs->time_follows_range)
      correct_sum(item_tree, id, TS_COST_TIME, cost->time);
    if (tree->has_alloc && !tree->has_bytes)
      correct_sum(item_tree, id, TS_COST_ALLOC, cost->alloc);
  }
}

static void build_summaries(TsItemTree *item_tree) {
  const TsTree *tree = tree_of(item_tree);
  item_tree->summaries = g_array_new(FALSE, FALSE, sizeof(Summary));
  item_tree->members = g_array_new(FALSE, FALSE, sizeof(Member));
  item_tree->bucket_of_centre = g_new0(guint32, tree->centres->len);
  g_autofree Member *all = g_new(Member, tree->nodes->len);
  for (guint32 node = 0; node < tree->nodes->len; node++)
    all[node] = (Member){node, node};
  if (item_tree->kind == TS_OUTLINE_MODULES)
    build_modules(item_tree, all);
  else
    add_children(item_tree, TS_NONE, all, tree->nodes->len, NULL);
  prefer_flat_table(item_tree);
}

TsItemTree *ts_item_tree_new(TsCosts *costs, TsOutlineShape kind) {
  TsItemTree *item_tree = g_new0(TsItemTree, 1);
  item_tree->costs = ts_costs_ref(costs);
  item_tree->kind = kind;
  item_tree->items = g_array_new(FALSE, FALSE, sizeof(TsItem));
  item_tree->children = g_array_sized_new(FALSE, TRUE, sizeof(guint32), 1);
  item_tree->opened = g_array_new(FALSE, FALSE, sizeof(guint32));
  if (tree_of(item_tree) && kind == TS_OUTLINE_TOP_DOWN)
    build_top_down(item_tree);
  else if (tree_of(item_tree))
    build_summaries(item_tree);
  item_tree->n_fixed = item_tree->items->len;
  return item_tree;
}

void ts_item_tree_free(TsItemTree *item_tree) {
  ts_costs_unref(item_tree->costs);
  g_array_unref(item_tree->items);
  g_array_unref(item_tree->children);
  g_array_unref(item_tree->opened);
  g_clear_pointer(&item_tree->summaries, g_array_unref);
  g_clear_pointer(&item_tree->members, g_array_unref);
  g_free(item_tree->bucket_of_centre);
  g_free(item_tree);
}

void ts_item_tree_populate(TsItemTree *item_tree, guint32 id) {
  if (!ts_item_tree_item(item_tree, id)->expandable ||
      ts_item_tree_item(item_tree, id)->n_children > 0)
    return;
  const Summary *summary = summary_of(item_tree, id);
  g_autofree Member *callers = g_new(Member, summary->n_members);
  guint32 count = 0;
  for (guint32 i = 0; i < summary->n_members; i++) {
    Member member = members_of(item_tree, summary)[i];
    if (member.shown != 0)
      callers[count++] =
          (Member){member.node, ts_tree_node(tree_of(item_tree), member.shown)->parent};
  }
  add_children(item_tree, id, callers, count, NULL);
  g_array_append_val(item_tree->opened, id);
}

gboolean ts_item_tree_is_crowded(const TsItemTree *item_tree) {
  return item_tree->opened->len > 0 &&
         (item_tree->items->len - item_tree->n_fixed > MAX_CALLER_ITEMS ||
          item_tree->members->len - tree_of(item_tree)->nodes->len > MAX_CALLER_MEMBERS);
}

guint32 ts_item_tree_node(const TsItemTree *item_tree, guint32 id) {
  return item_tree->summaries ? summary_of(item_tree, id)->node : id;
}

gboolean ts_item_tree_is_module(const TsItemTree *item_tree, guint32 id) {
  return item_tree->kind == TS_OUTLINE_MODULES && id < item_tree->top.n_children;
}

static guint64 entries_of(const TsItemTree *item_tree, guint32 id) {
  return item_tree->summaries ? summary_of(item_tree, id)->entries
                              : ts_tree_node(tree_of(item_tree), id)->entries;
}

double ts_item_tree_figure(const TsItemTree *item_tree, guint32 id, TsOutlineKey key, TsCost cost) {
  if (key == TS_ORDER_ENTRIES)
    return (double)entries_of(item_tree, id);
  gboolean own = key == TS_ORDER_INDIVIDUAL;
  if (!item_tree->summaries)
    return cost_at(own ? item_tree->costs->individual[cost] : item_tree->costs->inherited[cost],
                   id);
  const Summary *summary = summary_of(item_tree, id);
  // A sum of rounded percentages can pass 100.
  return MIN(own ? summary->individual[cost] : summary->inherited[cost],
             item_tree->costs->whole[cost]);
}

TsOutlineRow ts_item_tree_row(const TsItemTree *item_tree, guint32 id) {
  guint32 node = ts_item_tree_node(item_tree, id);
  const TsCostCentre *centre = ts_tree_centre(tree_of(item_tree), node);
  TsOutlineRow row = {
      .id = id,
      .node = node,
      .name = centre->label,
      .module = centre->module,
      .source = centre->source,
      .depth = item_tree->summaries ? summary_of(item_tree, id)->depth
                                    : ts_tree_node(tree_of(item_tree), node)->depth,
      .entries = entries_of(item_tree, id),
  };
  if (ts_item_tree_is_module(item_tree, id)) {
    row.name = *centre->module ? centre->module : _("(unknown module)");
    row.module = "";
    row.source = NULL;
  }
  for (TsCost cost = 0; cost < TS_N_COSTS; cost++) {
    row.individual[cost] = ts_item_tree_figure(item_tree, id, TS_ORDER_INDIVIDUAL, cost);
    row.inherited[cost] = ts_item_tree_figure(item_tree, id, TS_ORDER_INHERITED, cost);
  }
  return row;
}

gboolean ts_item_tree_meets(const TsItemTree *item_tree, guint32 id, const guint8 *nodes) {
  if (!item_tree->summaries)
    return nodes[id];
  const Summary *summary = summary_of(item_tree, id);
  for (guint32 i = 0; i < summary->n_members; i++)
    if (nodes[members_of(item_tree, summary)[i].node])
      return TRUE;
  return FALSE;
}

void ts_item_tree_add_nodes(const TsItemTree *item_tree, guint32 id, guint8 *nodes) {
  if (!item_tree->summaries) {
    nodes[id] = TRUE;
    return;
  }
  const Summary *summary = summary_of(item_tree, id);
  for (guint32 i = 0; i < summary->n_members; i++)
    nodes[members_of(item_tree, summary)[i].node] = TRUE;
}
