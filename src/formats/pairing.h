// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"

// One census, as the .hp and the eventlog number it.
typedef struct {
  guint32 in_hp, in_log;
} TsPair;

// The pairs, ascending on both sides. With `gaps` the log may lack censuses anywhere, and not only
// at its end. Empty when the two do not hold the same run.
GArray *ts_pair_censuses(const TsHeap *hp, const TsHeap *log, gboolean gaps);
// Gives `hp` elapsed times. Those between and after the pairs are estimates, no later than `end`.
void ts_pairs_lend_times(const GArray *pairs, TsHeap *hp, const TsHeap *log, double end);
// Gives the bands of `hp` their full stacks, which still belong to `log`.
void ts_pairs_lend_stacks(const GArray *pairs, TsHeap *hp, const TsHeap *log);
