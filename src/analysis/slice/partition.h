// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/query.h"

// How to split bands into classes.
typedef struct {
  TsGrouping grouping;
  const char *space; // for namespaces: the one that is open, or NULL
  guint32 node;      // when not TS_NONE, split this node's bands by its children instead
} TsSplit;

typedef struct {
  const char *name;
  const char *key; // unique in the partition; NULL until keys are made
  double mean;     // bytes, over the whole run
  guint32 node;    // in a split by children: the child, or the node for its own bands
  guint32 band;    // the first
} TsClass;

// Every band of a profile in its class. It does not depend on range, filter or focus, so a key
// means the same in all slices.
typedef struct {
  TsSplit split;
  GArray *classes;        // TsClass
  guint32 *class_of_band; // TS_NONE for a band outside the node that was split
  TsStrings *strings;
} TsPartition;

TsPartition *ts_partition_new(const TsProfile *profile, TsSplit split);
// Apart from the rest, since a grouping that is only being weighed up needs no keys.
void ts_partition_make_keys(TsPartition *partition, const TsProfile *profile);
void ts_partition_free(TsPartition *partition);

static inline TsClass *ts_partition_class(const TsPartition *partition, guint32 index) {
  return &g_array_index(partition->classes, TsClass, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsPartition, ts_partition_free)
