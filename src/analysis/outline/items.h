// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/outline.h"

// A row of an outline, whether or not it is on show. Its index is the row's id, and a parent's is
// lower than its children's.
typedef struct {
  guint32 parent;                  // TS_NONE at the top
  guint32 first_child, n_children; // in the item_tree's `children`
  guint32 sorted_for;              // the outline's order that the children were last put in
  guint8 expandable, costless;
  guint8 state; // the outline's
} TsItem;

// A tree regrouped as items. Those of callers are made only when their parent opens.
typedef struct {
  TsCosts *costs;
  TsOutlineShape kind;
  GArray *items;    // TsItem
  GArray *children; // guint32
  TsItem top;       // the parent of the items at the top
  guint32 n_fixed;  // the items that exist from the start
  GArray *opened;   // guint32: the items whose callers were made, in that order

  // For items that stand for several nodes. Top-down items are the nodes themselves.
  GArray *summaries, *members;
  guint32 *bucket_of_centre; // scratch
} TsItemTree;

TsItemTree *ts_item_tree_new(TsCosts *costs, TsOutlineShape kind);
void ts_item_tree_free(TsItemTree *item_tree);

static inline TsItem *ts_item_tree_item(const TsItemTree *item_tree, guint32 id) {
  return &g_array_index(item_tree->items, TsItem, id);
}

static inline guint32 *ts_item_tree_children(const TsItemTree *item_tree, const TsItem *item) {
  return &g_array_index(item_tree->children, guint32, item->first_child);
}

// Makes an item's children, if it has yet to. Pointers to items do not last through this.
void ts_item_tree_populate(TsItemTree *item_tree, guint32 id);
// Whether so many callers have been made that only a user's own click should make more.
gboolean ts_item_tree_is_crowded(const TsItemTree *item_tree);

guint32 ts_item_tree_node(const TsItemTree *item_tree, guint32 id);
gboolean ts_item_tree_is_module(const TsItemTree *item_tree, guint32 id);
// An item's entries, or its individual or inherited cost.
double ts_item_tree_figure(const TsItemTree *item_tree, guint32 id, TsOutlineKey key, TsCost cost);
// All of a row but its state.
TsOutlineRow ts_item_tree_row(const TsItemTree *item_tree, guint32 id);

// Whether an item stands for any node of a mask, and the other way round.
gboolean ts_item_tree_meets(const TsItemTree *item_tree, guint32 id, const guint8 *nodes);
void ts_item_tree_add_nodes(const TsItemTree *item_tree, guint32 id, guint8 *nodes);
