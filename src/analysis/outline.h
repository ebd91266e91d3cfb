// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/costs.h"
#include "analysis/search.h"

typedef enum {
  TS_OUTLINE_TOP_DOWN,
  TS_OUTLINE_CALLERS,
  TS_OUTLINE_FLAT,
  TS_OUTLINE_MODULES,
} TsOutlineShape;

typedef enum {
  TS_ORDER_NAME,
  TS_ORDER_MODULE,
  TS_ORDER_ENTRIES,
  TS_ORDER_INDIVIDUAL, // by `cost`
  TS_ORDER_INHERITED,
} TsOutlineKey;

typedef struct {
  TsOutlineKey key;
  TsCost cost;
  gboolean ascending;
} TsOutlineOrder;

typedef struct {
  guint32 id;   // lasts as long as the outline
  guint32 node; // the row's tree node, or the costliest of several
  const char *name, *module, *source;
  guint32 depth;
  gboolean expandable, expanded;
  gboolean matched; // by the search itself, not as an ancestor
  gboolean marked;  // stands for a node in the mask given to ts_outline_mark
  guint64 entries;
  double individual[TS_N_COSTS], inherited[TS_N_COSTS]; // recursion is counted once
} TsOutlineRow;

// A tree in one shape, flattened to the rows on show. It belongs to one thread at a time.
typedef struct TsOutline TsOutline;

// Whether the rows of a shape have a cost. An -hm profile gives live bytes to modules alone.
gboolean ts_outline_shape_has_cost(TsOutlineShape shape, const TsCosts *costs, TsCost cost);

// Opens along the hot path.
TsOutline *ts_outline_new(TsCosts *costs, TsOutlineShape shape, TsOutlineOrder order);
// Opens the rows of a new outline that are open in `previous` (which can be NULL), if that has the
// same shape. With the same tree their ids stay too. Filter and marks are not carried over.
void ts_outline_restore(TsOutline *outline, const TsOutline *previous);
void ts_outline_free(TsOutline *outline);

guint32 ts_outline_length(const TsOutline *outline);
TsOutlineRow ts_outline_row(const TsOutline *outline, guint32 position);
guint32 ts_outline_position(const TsOutline *outline, guint32 id); // TS_NONE when not on show

void ts_outline_sort(TsOutline *outline, TsOutlineOrder order);
void ts_outline_show_zero_cost(TsOutline *outline, gboolean show);
// Keeps matches and their ancestors, opened. NULL goes back to the rows that were open before.
void ts_outline_filter(TsOutline *outline, TsMatches *matches);
// Only the rows directly after `position` come or go.
void ts_outline_set_expanded(TsOutline *outline, guint32 position, gboolean expanded);
// Callers are opened a level at a time, up to some tens of thousands of rows.
void ts_outline_expand_all(TsOutline *outline, gboolean expanded);

// Marks the rows of a node mask (not kept; NULL for none) and opens the way to them, hidden
// zero-cost rows included. Returns the position of the one with the most live bytes, or TS_NONE.
guint32 ts_outline_mark(TsOutline *outline, const guint8 *nodes);
// The mask of the nodes that a row stands for.
guint8 *ts_outline_nodes(const TsOutline *outline, guint32 position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsOutline, ts_outline_free)
