// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/censuses.h"
#include "formats/log-names.h"

// The heap censuses of an eventlog.
typedef struct TsLogHeap TsLogHeap;

TsLogHeap *ts_log_heap_new(void);
void ts_log_heap_free(TsLogHeap *heap);

// FALSE once there are more bands than the limit.
gboolean ts_log_heap_add(TsLogHeap *heap, const TsEvent *event);
// Ends the census that has just begun with a closed census of `sums`, made from events with `tag`.
// FALSE when none has.
gboolean ts_log_heap_take(TsLogHeap *heap, TsCensuses *sums, guint32 index, guint16 tag);
// Drops the census that a break in the log falls into.
void ts_log_heap_break(TsLogHeap *heap);
// Sets the heap of `part`, unless the run had no heap profile.
gboolean ts_log_heap_fill(TsLogHeap *heap, TsLogNames *names, gboolean finished, const char *name,
                          TsRun *part, GError **error);

// Adds a band event to the open census. FALSE when the total would overflow.
gboolean ts_log_band_add(TsCensuses *censuses, const TsEvent *event);

// How many censuses are known to be missing.
guint ts_log_heap_count_lost(const TsLogHeap *heap);
// FALSE when censuses carry the time at which they were written, at exit, and not their own.
gboolean ts_log_heap_has_true_times(const TsLogHeap *heap);
