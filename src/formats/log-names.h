// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"
#include "formats/log-events.h"

// What the numbers in an eventlog stand for: cost centres and info tables. A definition can come
// later in the file than its use.
typedef struct TsLogNames TsLogNames;

TsLogNames *ts_log_names_new(void);
void ts_log_names_free(TsLogNames *names);
void ts_log_names_add(TsLogNames *names, const TsEvent *event);

// `id` is four bytes of a stack. One with no definition gets a stand-in, and sets `undefined`.
const TsCostCentre *ts_log_names_centre(TsLogNames *names, const guint8 *id, gboolean *undefined);
// The entry for an -hi label, or NULL.
const TsInfoTable *ts_log_names_info_table(const TsLogNames *names, const char *label);
// Makes what these functions return last as long as `heap`.
void ts_log_names_share(const TsLogNames *names, TsHeap *heap);
