// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/log-heap.h"

// Sums the censuses in the second half of a large eventlog, on another core. What an unbroken run
// of band events holds depends only on its bytes, so a reader that arrives exactly at its start can
// take the sums and jump to its end. Every other event, and all damage, is still met in order.
typedef struct TsLogAhead TsLogAhead;

TsLogAhead *ts_log_ahead_new(void);
// Call after each event that begins a census. The first call starts the other core, if enough of
// the log is left.
void ts_log_ahead_skip(TsLogAhead *ahead, TsEvents *events, TsLogHeap *heap);
void ts_log_ahead_free(TsLogAhead *ahead);
