// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/tree.h"

// Finds paths in a tree, and adds the missing ones to a copy of it. Until it is finished, the
// tree's nodes keep their numbers and added ones follow them.
typedef struct TsGraft TsGraft;

// Without a `base`, it starts from a bare MAIN. Cost centres given to it must outlast it.
TsGraft *ts_graft_new(TsTree *base);
void ts_graft_free(TsGraft *graft);

const TsCostCentre *ts_graft_centre(const TsGraft *graft, guint32 node);
guint32 ts_graft_parent(const TsGraft *graft, guint32 node);

// A module or source that either side does not know matches any. TS_NONE when there is no child.
guint32 ts_graft_find(TsGraft *graft, guint32 parent, const TsCostCentre *centre);
// Finds or adds the child.
guint32 ts_graft_child(TsGraft *graft, guint32 parent, const TsCostCentre *centre);
// Whether the node is one that the base lacks.
gboolean ts_graft_added(const TsGraft *graft, guint32 node);

// Sets `moved` to each node's new number, or to NULL when the result is the base itself.
TsTree *ts_graft_finish(TsGraft *graft, guint32 **moved);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsGraft, ts_graft_free)
