// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice/partition.h"

// A split in terms that hold for another run.
typedef struct {
  TsGrouping grouping;
  const char *space;
  GArray *path;      // TsCostCentre from below the root to the node to split, or NULL
  guint32 node_hint; // the path's node where it was made, since siblings can look alike
} TsPortableSplit;

// Immutable once it is in a query.
struct TsFocus {
  TsStrings *strings;
  const char *title;
  TsPortableSplit split; // that `keys` belong to
  GHashTable *keys;      // the classes meant
  gboolean inverted;     // all classes but those
  // While the query keeps this grouping, the step's bands are split by `inside`.
  TsGrouping grouping;
  TsPortableSplit inside;
};

TsFocus *ts_focus_ref(TsFocus *focus);
void ts_focus_unref(TsFocus *focus);

// The mask of the bands that a step means.
guint8 *ts_focus_bands(const TsFocus *focus, const TsProfile *profile);
TsSplit ts_focus_inside(const TsFocus *focus, const TsProfile *profile);
