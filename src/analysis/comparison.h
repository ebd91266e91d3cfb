// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis.h"
#include "analysis/measures.h"

typedef struct {
  const char *figure; // a path into the summary, such as "rts.mut_s"
  const char *label;
  double before, after;
  double percent; // NAN when `before` is 0
  char *before_text, *after_text;
  TsMeasure before_measure, after_measure;
} TsChange;

typedef enum {
  TS_BAND_KEPT,
  TS_BAND_NEW,
  TS_BAND_GONE
} TsBandStatus;

// One thing in both runs. It stands for several groups of a run when the other run's labels are too
// short to tell them apart, and its peak is then that of their sum.
typedef struct {
  const char *name, *context, *key; // `after`'s, where it has one
  const char *source;               // or NULL
  const TsSlice *slice;             // with the group that those belong to
  const TsGroup *group;
  TsBandStatus status;
  guint64 before_peak, after_peak;
} TsBandChange;

// Immutable, and shared between threads.
typedef struct {
  TsDiagnosis *before, *after;
  char *verdict;   // the result, in a sentence or two
  GArray *changes; // TsChange
  GArray *bands;   // TsBandChange for every group of either slice, largest change of peak first
  // References to the slices compared, and the place in `bands` of each of their groups. All are
  // NULL, and `bands` is empty, unless both runs break their heap down in the same way.
  TsSlice *before_slice, *after_slice;
  guint32 *before_change, *after_change;
  // TsFinding, about the difference; a shape's censuses and bands are `after`'s.
  GPtrArray *findings;
  GPtrArray *warnings; // why the runs are not comparable
  // The census of each run at which they stop looking alike, or TS_NONE.
  guint32 before_divergence, after_divergence;
  guint32 *before_node; // for each node of `after`'s tree, its match or TS_NONE; NULL without trees
} TsComparison;

// The slices answer the same query, and either can be NULL for a run without a heap.
TsComparison *ts_comparison_new(TsDiagnosis *before, const TsSlice *before_slice,
                                TsDiagnosis *after, const TsSlice *after_slice);
TsComparison *ts_comparison_ref(TsComparison *comparison);
void ts_comparison_unref(TsComparison *comparison);

// The change of the figure at this path, or NULL when either run lacks it.
const TsChange *ts_comparison_change(const TsComparison *comparison, const char *figure);
const char *ts_band_status_id(TsBandStatus status); // "kept"

static inline double ts_band_change_bytes(const TsBandChange *change) {
  return (double)change->after_peak - (double)change->before_peak;
}

// The bands of one profile that are the same thing as a chosen band of the other, as a mask.
guint8 *ts_bands_alike(const TsProfile *from, const guint8 *bands, const TsProfile *to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsComparison, ts_comparison_unref)
