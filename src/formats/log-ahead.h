// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/log-heap.h"

// Sums the censuses in the second half of a large eventlog, on another core. What an undamaged
// census holds depends only on its bytes, so a reader that arrives exactly at its start can take
// the sums and jump over its band events. Every other event, and all damage, is met in order.
typedef struct TsLogAhead TsLogAhead;

TsLogAhead *ts_log_ahead_new(void);
// Call after the event that begins the first census, and then after each event that ends at or
// past the offset last returned.
guint64 ts_log_ahead_skip(TsLogAhead *ahead, TsEvents *events, TsLogHeap *heap);
void ts_log_ahead_free(TsLogAhead *ahead);
