// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/log-names.h"

// The heap censuses of an eventlog.
typedef struct TsLogHeap TsLogHeap;

TsLogHeap *ts_log_heap_new(void);
void ts_log_heap_free(TsLogHeap *heap);

// FALSE once there are more bands than the limit.
gboolean ts_log_heap_add(TsLogHeap *heap, const TsEvent *event);
// Drops the census that a break in the log falls into.
void ts_log_heap_break(TsLogHeap *heap);
// Sets the heap of `part`, unless the run had no heap profile.
gboolean ts_log_heap_fill(TsLogHeap *heap, TsLogNames *names, gboolean finished, const char *name,
                          TsRun *part, GError **error);

// How many censuses are known to be missing.
guint ts_log_heap_count_lost(const TsLogHeap *heap);
// FALSE when censuses carry the time at which they were written, at exit, and not their own.
gboolean ts_log_heap_has_true_times(const TsLogHeap *heap);
