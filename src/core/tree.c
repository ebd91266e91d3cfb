// SPDX-License-Identifier: BSD-3-Clause

#include "core/tree.h"

#include <string.h>

TsTree *ts_tree_new(TsTreeOrigin origin) {
  TsTree *tree = g_atomic_rc_box_new0(TsTree);
  tree->strings = ts_strings_new();
  tree->origin = origin;
  tree->centres = g_array_new(FALSE, FALSE, sizeof(TsCostCentre));
  tree->nodes = g_array_new(FALSE, FALSE, sizeof(TsNode));
  tree->flat = g_array_new(FALSE, FALSE, sizeof(TsFlatCost));
  tree->seconds = -1;
  tree->ticks = tree->alloc_bytes = -1;
  return tree;
}

TsTree *ts_tree_ref(TsTree *tree) {
  return g_atomic_rc_box_acquire(tree);
}

static void clear_tree(gpointer data) {
  TsTree *tree = data;
  ts_strings_unref(tree->strings);
  g_array_unref(tree->centres);
  g_array_unref(tree->nodes);
  g_array_unref(tree->flat);
}

void ts_tree_unref(TsTree *tree) {
  g_atomic_rc_box_release_full(tree, clear_tree);
}

void ts_tree_close(TsTree *tree) {
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    TsNode *node = ts_tree_node(tree, i);
    node->end = i + 1;
    node->depth = i > 0 ? ts_tree_node(tree, node->parent)->depth + 1 : 0;
  }
  for (guint32 i = tree->nodes->len; i-- > 1;) {
    const TsNode *node = ts_tree_node(tree, i);
    TsNode *parent = ts_tree_node(tree, node->parent);
    parent->end = MAX(parent->end, node->end);
  }
}

void ts_tree_inherit(TsTree *tree) {
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    TsNode *node = ts_tree_node(tree, i);
    node->inherited_time = node->time;
    node->inherited_alloc = node->alloc;
  }
  for (guint32 i = tree->nodes->len; i-- > 1;) {
    const TsNode *node = ts_tree_node(tree, i);
    TsNode *parent = ts_tree_node(tree, node->parent);
    parent->inherited_time += node->inherited_time;
    parent->inherited_alloc += node->inherited_alloc;
  }
}

struct TsTreeBuilder {
  TsTree *tree;
  GHashTable *centres;  // TsCostCentre of interned strings → index + 1
  GHashTable *children; // (parent, centre) → index + 1
};

static guint hash_centre(gconstpointer centre) {
  return ts_hash_bytes(centre, sizeof(TsCostCentre));
}

static gboolean equal_centres(gconstpointer a, gconstpointer b) {
  return memcmp(a, b, sizeof(TsCostCentre)) == 0;
}

static guint hash_edge(gconstpointer edge) {
  return ts_hash_bytes(edge, sizeof(guint64));
}

TsTreeBuilder *ts_tree_builder_new(TsTree *tree) {
  TsTreeBuilder *builder = g_new0(TsTreeBuilder, 1);
  builder->tree = ts_tree_ref(tree);
  builder->centres = g_hash_table_new_full(hash_centre, equal_centres, g_free, NULL);
  builder->children = g_hash_table_new_full(hash_edge, g_int64_equal, g_free, NULL);
  return builder;
}

void ts_tree_builder_free(TsTreeBuilder *builder) {
  ts_tree_unref(builder->tree);
  g_hash_table_unref(builder->centres);
  g_hash_table_unref(builder->children);
  g_free(builder);
}

guint32 ts_tree_builder_centre(TsTreeBuilder *builder, const char *label, const char *module,
                               const char *source) {
  TsTree *tree = builder->tree;
  TsCostCentre centre = {ts_strings_intern(tree->strings, label, -1),
                         ts_strings_intern(tree->strings, module, -1),
                         source ? ts_strings_intern(tree->strings, source, -1) : NULL};
  guint found = GPOINTER_TO_UINT(g_hash_table_lookup(builder->centres, &centre));
  if (found)
    return found - 1;
  g_array_append_val(tree->centres, centre);
  g_hash_table_insert(builder->centres, g_memdup2(&centre, sizeof centre),
                      GUINT_TO_POINTER(tree->centres->len));
  return tree->centres->len - 1;
}

guint32 ts_tree_builder_child(TsTreeBuilder *builder, guint32 parent, guint32 centre) {
  GArray *nodes = builder->tree->nodes;
  guint64 edge = (guint64)parent << 32 | centre;
  guint found = GPOINTER_TO_UINT(g_hash_table_lookup(builder->children, &edge));
  if (found)
    return found - 1;
  TsNode node = {.centre = centre, .parent = parent, .stack_id = TS_NONE};
  g_array_append_val(nodes, node);
  g_hash_table_insert(builder->children, g_memdup2(&edge, sizeof edge),
                      GUINT_TO_POINTER(nodes->len));
  return nodes->len - 1;
}

guint32 *ts_tree_builder_finish(TsTreeBuilder *builder) {
  TsTree *tree = builder->tree;
  guint32 count = tree->nodes->len;
  g_autofree TsNode *old = g_memdup2(tree->nodes->data, count * sizeof(TsNode));
  g_autofree guint32 *descendants = g_new0(guint32, count);
  g_autofree guint32 *next_child = g_new(guint32, count);
  guint32 *moved = g_new(guint32, count);

  // A parent is added before its children, so subtree sizes give every place in two passes.
  for (guint32 i = count; i-- > 1;)
    descendants[old[i].parent] += descendants[i] + 1;
  for (guint32 i = 0; i < count; i++) {
    guint32 parent = old[i].parent;
    moved[i] = 0;
    if (i > 0) {
      moved[i] = next_child[parent];
      next_child[parent] += descendants[i] + 1;
      old[i].parent = moved[parent];
    }
    next_child[i] = moved[i] + 1;
    *ts_tree_node(tree, moved[i]) = old[i];
  }
  ts_tree_close(tree);
  return moved;
}
