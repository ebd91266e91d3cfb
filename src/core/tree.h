// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/string-pool.h"

// No node, band, group or row.
#define TS_NONE G_MAXUINT32

typedef struct {
  const char *label;
  const char *module; // "" when unknown
  const char *source; // NULL when the report has no SRC
} TsCostCentre;

// Nodes are in pre-order, so a subtree is the run of indices from a node to its `end`, a parent
// comes before its children, and no walk needs to recurse.
typedef struct {
  guint32 centre;
  guint32 parent;   // TS_NONE for the root, which is node 0
  guint32 end;      // one past the last descendant
  guint32 depth;    // 0 for the root
  guint32 stack_id; // the `no.` column, or TS_NONE
  guint64 entries;
  guint64 ticks, bytes; // individual
  // Percentages of the whole run.
  double time, alloc, inherited_time, inherited_alloc;
} TsNode;

typedef struct {
  guint32 centre;
  double time, alloc; // percentages
} TsFlatCost;

typedef enum {
  TS_TREE_REPORT,  // a .prof, text or JSON
  TS_TREE_SAMPLES, // an eventlog's time samples
  TS_TREE_NATIVE,  // a native profile
  TS_TREE_BANDS,   // made from band labels, with no costs but live bytes
} TsTreeOrigin;

typedef struct {
  TsStrings *strings;
  TsTreeOrigin origin;
  GArray *centres; // TsCostCentre
  GArray *nodes;   // TsNode; empty when only the flat table was pasted
  GArray *flat;    // TsFlatCost: the report's own flat table, when it has one
  // As the report states them; negative when it does not.
  double seconds;
  gint64 ticks, alloc_bytes;
  gboolean has_entries, has_time, has_alloc, has_ticks, has_bytes, has_stack_ids;
  gboolean includes_builtins; // GC, SYSTEM and the like are in the totals
  gboolean nesting_uncertain; // the text lost its indentation
} TsTree;

TsTree *ts_tree_new(TsTreeOrigin origin);
TsTree *ts_tree_ref(TsTree *tree);
void ts_tree_unref(TsTree *tree);

static inline TsNode *ts_tree_node(const TsTree *tree, guint32 node) {
  return (TsNode *)(gpointer)tree->nodes->data + node;
}

static inline const TsCostCentre *ts_tree_centre(const TsTree *tree, guint32 node) {
  return (TsCostCentre *)(gpointer)tree->centres->data + ts_tree_node(tree, node)->centre;
}

// Sets `end` and `depth` from `parent`, once every node is appended in pre-order.
void ts_tree_close(TsTree *tree);

// Builds a tree from paths that arrive in any order.
typedef struct TsTreeBuilder TsTreeBuilder;

TsTreeBuilder *ts_tree_builder_new(TsTree *tree);
void ts_tree_builder_free(TsTreeBuilder *builder);
// Finds or adds a cost centre. `source` may be NULL.
guint32 ts_tree_builder_centre(TsTreeBuilder *builder, const char *label, const char *module,
                               const char *source);
// Finds or adds a child. The first call passes TS_NONE as the parent, for the root.
guint32 ts_tree_builder_child(TsTreeBuilder *builder, guint32 parent, guint32 centre);
// Puts the nodes in pre-order and closes the tree. Returns the new index of each old one.
guint32 *ts_tree_builder_finish(TsTreeBuilder *builder);

// Sets inherited percentages to the sums of the individual ones.
void ts_tree_inherit(TsTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTree, ts_tree_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTreeBuilder, ts_tree_builder_free)
