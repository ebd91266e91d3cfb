// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice.h"
#include "analysis/slice/partition.h"

typedef struct {
  TsSlice slice;
  TsPartition *partition; // its strings hold the slice's too
  guint32 *members;       // the bands of every group
  guint32 *highest;       // the inner nodes of a tournament between the censuses
} TsSlicePrivate;

static inline const TsSlicePrivate *ts_slice_private(const TsSlice *slice) {
  return (const TsSlicePrivate *)slice;
}

static inline TsCensusRange ts_slice_range(const TsSlice *slice) {
  return (TsCensusRange){slice->profile->heap, slice->times, slice->first, slice->end};
}

// Whether the profile's own figures hold for the slice.
static inline gboolean ts_slice_is_whole_run(const TsSlice *slice) {
  return slice->first == 0 && slice->end == slice->n_censuses &&
         slice->query->clock == slice->profile->heap->clock;
}

// Adds up `values` and `totals`, laid out like the slice's, over a mask of bands or (NULL) all.
void ts_slice_sum_layers(const TsSlice *slice, const guint8 *bands, guint64 **values,
                         guint64 **totals);

// Sets a group's context and source from its bands, and narrows a namespace's name to theirs.
void ts_group_describe(TsGroup *group, const TsProfile *profile, TsPartition *partition);

// Why a slice is not grouped quite as its query asked.
typedef struct {
  TsGrouping asked;
  gboolean for_retainers;
  const char *announcement; // when a grouping was chosen to shrink "other"
  double ungrouped_share;   // percent that the layers would have held
} TsGroupingChoice;

// Resolves the query's grouping for the bands in a mask, and splits the profile by it.
TsPartition *ts_grouping_choose(const TsProfile *profile, TsQuery *query, const guint8 *kept,
                                TsGroupingChoice *choice);
char *ts_grouping_explain(const TsSlice *slice, TsGroupingChoice choice);
