// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gio/gio.h>

// Runs on a worker thread. Returns the result, or NULL.
typedef gpointer (*TsWorkFunc)(gpointer input, GCancellable *cancellable, GError **error);
// Runs on the main thread, and owns the result.
typedef void (*TsDoneFunc)(gpointer owner, gpointer result, const GError *error);

typedef struct {
  TsWorkFunc run;
  TsDoneFunc done;
  GDestroyNotify free_input, free_result;
} TsWorkKind;

// `slot` is a field of `owner`, and is set while work is under way. New work cancels the slot's old
// work. Cancelled work never reaches its owner, so an owner that cancels in dispose needs no
// reference to stay alive, and is never finalized on a worker thread.
void ts_work_start(GCancellable **slot, const TsWorkKind *kind, gpointer input, gpointer owner);
void ts_work_cancel(GCancellable **slot);
// Whether any work, cancelled or not, has yet to return to the main thread.
gboolean ts_work_is_pending(void);
