// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/view-state.h"

typedef enum {
  TS_OPEN_NEW,    // in place of what is open
  TS_OPEN_RELOAD, // the open run again, keeping the view and the baseline
  TS_OPEN_ADD,    // joins the open run or, when it plainly is another run, is compared with it
  TS_OPEN_AFTER,  // to compare with the open run, which becomes the baseline
} TsOpenPurpose;

// Reads runs off the main thread and hands them to a view state, which a failure leaves as it is.
// Properties: "busy" and "progress". Signals: "opened" with the document, "failed" with a message.
#define TS_TYPE_OPENER (ts_opener_get_type())
G_DECLARE_FINAL_TYPE(TsOpener, ts_opener, TS, OPENER, GObject)

TsOpener *ts_opener_new(TsViewState *state);
TsViewState *ts_opener_get_state(TsOpener *self);

// Cancels the load before it. `baseline` can be NULL.
void ts_opener_open(TsOpener *self, TsLoader *loader, TsLoader *baseline, TsOpenPurpose purpose);
void ts_opener_open_paths(TsOpener *self, const char *const *paths, TsOpenPurpose purpose);
void ts_opener_open_text(TsOpener *self, const char *text, TsOpenPurpose purpose);
// Reads the open run's files again.
void ts_opener_reopen(TsOpener *self, TsOpenPurpose purpose);
void ts_opener_cancel(TsOpener *self);
gboolean ts_opener_is_busy(TsOpener *self);
