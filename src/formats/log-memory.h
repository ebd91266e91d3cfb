// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/log-events.h"

// The collections and memory readings of an eventlog, and the statistics that follow from them.
typedef struct TsLogMemory TsLogMemory;

TsLogMemory *ts_log_memory_new(void);
void ts_log_memory_free(TsLogMemory *memory);
void ts_log_memory_add(TsLogMemory *memory, const TsEvent *event);
// Sets the statistics and nursery of `part`, and the gauges and pauses of its timeline.
void ts_log_memory_fill(TsLogMemory *memory, TsRun *part);

// Orders structs that start with a time in seconds, keeping the order of equal ones.
void ts_sort_by_time(GArray *array);
