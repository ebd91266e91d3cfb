// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"
#include "formats/keys.h"

// Collects the censuses of a .hp or an eventlog. A band is identified by raw bytes, its key.
typedef struct {
  TsArena *arena;
  TsKeys keys;      // the `value` of each is its place in the open census
  guint32 n_bands;  // the keys that a closed census uses
  GArray *censuses; // TsCensus
  GArray *times;    // double

  // The open census.
  guint32 *bands;
  guint64 *bytes;
  guint32 count, capacity;
  guint64 total;

  // Once censuses are being taken.
  guint32 *moved;            // each band's number + 1 in the taker, or 0
  const guint32 *renumbered; // the last list of bands, which neighbours may share
} TsCensuses;

void ts_censuses_init(TsCensuses *self);
void ts_censuses_clear(TsCensuses *self);

// Adds to the open census. FALSE when the total would overflow.
gboolean ts_censuses_add(TsCensuses *self, const void *key, gsize length, guint64 bytes);
void ts_censuses_close(TsCensuses *self, double time);
// Drops the open census, and the bands that only it had.
void ts_censuses_discard(TsCensuses *self);
// Moves over a closed census of `other`, in place of the open one. From then on `other` can only
// give later censuses to the same taker, or be cleared.
void ts_censuses_take(TsCensuses *self, TsCensuses *other, guint32 index, double time);
// FALSE when there are more bands than the limit.
gboolean ts_censuses_check_limit(const TsCensuses *self, const char *name, GError **error);

// A heap of `count` closed censuses from `first` on, whose bands the caller fills in.
TsHeap *ts_censuses_to_heap(const TsCensuses *self, guint32 first, guint32 count, TsClock clock);
