// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/join/graft.h"

#include <string.h>

typedef struct {
  TsCostCentre centre;
  guint32 parent;
} Shoot;

struct TsGraft {
  TsTree *base;
  guint32 n_base;
  GArray *shoots;
  // An open-addressed table of nodes by parent and label, made on first use. The root, which is
  // nobody's child, marks a free slot.
  guint32 *slots;
  gsize mask;
};

TsGraft *ts_graft_new(TsTree *base) {
  TsGraft *graft = g_new0(TsGraft, 1);
  graft->shoots = g_array_new(FALSE, FALSE, sizeof(Shoot));
  if (base) {
    graft->base = ts_tree_ref(base);
    graft->n_base = base->nodes->len;
  } else {
    Shoot root = {{"MAIN", "MAIN", NULL}, TS_NONE};
    g_array_append_val(graft->shoots, root);
  }
  return graft;
}

void ts_graft_free(TsGraft *graft) {
  g_clear_pointer(&graft->base, ts_tree_unref);
  g_array_unref(graft->shoots);
  g_free(graft->slots);
  g_free(graft);
}

gboolean ts_graft_added(const TsGraft *graft, guint32 node) {
  return node >= graft->n_base;
}

static const Shoot *shoot_at(const TsGraft *graft, guint32 node) {
  return &g_array_index(graft->shoots, Shoot, node - graft->n_base);
}

const TsCostCentre *ts_graft_centre(const TsGraft *graft, guint32 node) {
  return ts_graft_added(graft, node) ? &shoot_at(graft, node)->centre
                                     : ts_tree_centre(graft->base, node);
}

guint32 ts_graft_parent(const TsGraft *graft, guint32 node) {
  return ts_graft_added(graft, node) ? shoot_at(graft, node)->parent
                                     : ts_tree_node(graft->base, node)->parent;
}

static guint32 node_count(const TsGraft *graft) {
  return graft->n_base + graft->shoots->len;
}

static gsize first_slot(guint32 parent, const TsCostCentre *centre) {
  // Every module has a CAF under the root, and wherever one is named, so is its module.
  const char *name = strcmp(centre->label, "CAF") == 0 ? centre->module : centre->label;
  guint32 both[] = {parent, g_str_hash(name)};
  return ts_hash_bytes(both, sizeof both);
}

static void index_node(TsGraft *graft, guint32 node) {
  gsize at = first_slot(ts_graft_parent(graft, node), ts_graft_centre(graft, node));
  while (graft->slots[at & graft->mask])
    at++;
  graft->slots[at & graft->mask] = node;
}

static void ensure_index(TsGraft *graft) {
  gsize count = node_count(graft);
  if (count * 2 <= graft->mask)
    return;
  g_free(graft->slots);
  graft->mask = ((gsize)4 << g_bit_storage(count)) - 1;
  graft->slots = g_new0(guint32, graft->mask + 1);
  for (guint32 node = 1; node < count; node++)
    index_node(graft, node);
}

static gboolean agree(const char *a, const char *b) {
  return !a || !b || !*a || !*b || strcmp(a, b) == 0;
}

guint32 ts_graft_find(TsGraft *graft, guint32 parent, const TsCostCentre *centre) {
  ensure_index(graft);
  for (gsize at = first_slot(parent, centre); graft->slots[at & graft->mask]; at++) {
    guint32 node = graft->slots[at & graft->mask];
    const TsCostCentre *found = ts_graft_centre(graft, node);
    if (ts_graft_parent(graft, node) == parent && strcmp(found->label, centre->label) == 0 &&
        agree(found->module, centre->module) && agree(found->source, centre->source))
      return node;
  }
  return TS_NONE;
}

guint32 ts_graft_child(TsGraft *graft, guint32 parent, const TsCostCentre *centre) {
  guint32 node = ts_graft_find(graft, parent, centre);
  if (node != TS_NONE)
    return node;
  node = node_count(graft);
  Shoot shoot = {*centre, parent};
  g_array_append_val(graft->shoots, shoot);
  index_node(graft, node);
  return node;
}

static guint32 add_centre(TsTreeBuilder *builder, const TsCostCentre *centre) {
  return ts_tree_builder_centre(builder, centre->label, centre->module, centre->source);
}

static void copy_base(TsTree *tree, TsTreeBuilder *builder, const TsTree *base) {
  TsTree copy = *base;
  copy.strings = tree->strings;
  copy.centres = tree->centres;
  copy.nodes = g_array_append_vals(tree->nodes, base->nodes->data, base->nodes->len);
  copy.flat = g_array_append_vals(tree->flat, base->flat->data, base->flat->len);
  *tree = copy;

  g_autofree guint32 *centres = g_new(guint32, base->centres->len);
  for (guint32 i = 0; i < base->centres->len; i++)
    centres[i] = add_centre(builder, &g_array_index(base->centres, TsCostCentre, i));
  for (guint32 i = 0; i < tree->nodes->len; i++)
    ts_tree_node(tree, i)->centre = centres[ts_tree_node(base, i)->centre];
  for (guint32 i = 0; i < tree->flat->len; i++) {
    TsFlatCost *cost = &g_array_index(tree->flat, TsFlatCost, i);
    cost->centre = centres[cost->centre];
  }
}

TsTree *ts_graft_finish(TsGraft *graft, guint32 **moved) {
  *moved = NULL;
  if (graft->shoots->len == 0)
    return ts_tree_ref(graft->base);
  TsTree *tree = ts_tree_new(TS_TREE_BANDS);
  g_autoptr(TsTreeBuilder) builder = ts_tree_builder_new(tree);
  if (graft->base)
    copy_base(tree, builder, graft->base);
  for (guint32 i = graft->n_base; i < node_count(graft); i++) {
    const Shoot *shoot = shoot_at(graft, i);
    TsNode node = {.centre = add_centre(builder, &shoot->centre),
                   .parent = shoot->parent,
                   .stack_id = TS_NONE};
    g_array_append_val(tree->nodes, node);
  }
  *moved = ts_tree_builder_finish(builder);
  return tree;
}
