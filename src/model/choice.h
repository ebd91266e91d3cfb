// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/finding.h"
#include "analysis/selection.h"

typedef enum {
  TS_CHOICE_GROUP,
  TS_CHOICE_ROW,   // in the tree
  TS_CHOICE_FRAME, // in the flame graph
  TS_CHOICE_FINDING,
} TsChoiceOrigin;

// What the user selected. Immutable, and shared between threads.
typedef struct {
  TsChoiceOrigin origin;
  TsProfile *profile;    // the masks and indices below are in its terms
  guint8 *bands, *nodes; // NULL when it has no heap, or no tree
  char *name;
  char *context, *source, *key; // or NULL; only a group has a key
  guint32 band;                 // its largest band, or TS_NONE
  guint32 node;                 // its one node, or TS_NONE when it has none or several
  guint32 finding;              // or TS_NONE
} TsChoice;

// `group` is TS_NONE for "other".
TsChoice *ts_choice_new_for_group(const TsSlice *slice, guint32 group);
// Takes over the mask. `node` stands for them all.
TsChoice *ts_choice_new_for_nodes(TsChoiceOrigin origin, TsProfile *profile, guint8 *nodes,
                                  guint32 node, const char *name);
TsChoice *ts_choice_new_for_finding(TsProfile *profile, const TsFinding *finding, guint32 index);
TsChoice *ts_choice_ref(TsChoice *choice);
void ts_choice_unref(TsChoice *choice);

// The choice's group in a slice of any run: TS_NONE for "other". FALSE when it has none there.
gboolean ts_choice_find_group(const TsChoice *choice, const TsSlice *slice, guint32 *group);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsChoice, ts_choice_unref)
