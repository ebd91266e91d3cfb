// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the parts of ts_profile_new share.

#include "analysis/join/graft.h"
#include "analysis/profile.h"

typedef struct {
  TsProfile *profile;
  const TsTree *report; // the tree that stacks are looked up in, or NULL
  TsGraft *graft;       // on `report`; band owners and links are its nodes
  GString *text;        // scratch
} TsJoin;

// Each names every band of one kind of heap. The first two also give each band an owner.
void ts_join_stacks(TsJoin *join);
void ts_join_retainers(TsJoin *join);
void ts_join_labels(TsJoin *join);

// Keeps text as long as the profile.
const char *ts_join_keep(TsJoin *join, const char *text, gssize length);
// Keeps the scratch text, and empties it.
const char *ts_join_take_text(TsJoin *join);
// An empty list of nodes that lasts as long as the profile, and follows the nodes when they move.
GArray *ts_join_new_links(TsJoin *join);
void ts_band_info_link(TsBandInfo *info, const GArray *links);

// A label without its "(n)".
const char *ts_band_text(const TsBand *band);
// A cost centre of which only the name in a label is known.
TsCostCentre ts_join_centre_named(TsJoin *join, const char *name, gsize length);
// The row under the root for live bytes that belong to no one stack.
guint32 ts_join_holding_row(TsJoin *join, guint32 parent, const char *title);
// Names a band after the path from a node up to `top`, which is left out.
void ts_join_name_by_path(TsJoin *join, TsBandInfo *info, guint32 node, guint32 top);
// Links a band to nodes of which it stands for an unknown one, and gives it what they all share.
void ts_join_link_to_any(TsJoin *join, TsBandInfo *info, const GArray *nodes);
