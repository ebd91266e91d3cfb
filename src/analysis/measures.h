// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice.h"
#include "core/units.h"

typedef enum {
  TS_UNIT_BYTES,
  TS_UNIT_COUNT,
  TS_UNIT_SECONDS,
  TS_UNIT_BYTE_SECONDS,
} TsUnit;

// One of the single numbers that sum up a run.
typedef struct {
  const char *path;  // where the JSON summary has it, such as "rts.mut_s"
  const char *label; // translated
  TsUnit unit;
  double value;
  gint64 exact; // for bytes and counts, which a double can round
} TsMeasure;

// Those that the run has, always in the same order. Heap figures are the slice's, which can be
// NULL.
GArray *ts_measures_new(const TsRun *run, const TsSlice *slice);
const TsMeasure *ts_measures_find(const GArray *measures, const char *path);
char *ts_measure_to_text(const TsMeasure *measure);

// Whether the tree, which can be NULL, holds GHC's own time samples.
gboolean ts_is_time_profile(const TsTree *tree);
// A group's name and context together.
char *ts_group_full_name(const TsSlice *slice, const TsGroup *group);
// Whether the slice, which can be NULL, has censuses in its range. A run without any is charted
// from the live bytes after its collections, which are another measurement.
gboolean ts_slice_has_censuses(const TsSlice *slice);
