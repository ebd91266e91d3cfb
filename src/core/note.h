// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"

// A user's remark, pinned to a moment, to a band at a moment, or to a span of time.
typedef struct {
  char *text;
  TsClock clock;
  double time;
  double end; // NAN unless the note covers a span
  char *band; // the key of a band or group, or NULL
  double dx,
      dy; // where the user dragged the callout from its anchor, in pixels; 0, 0 to let it float
} TsNote;

TsNote *ts_note_new(const char *text, TsClock clock, double time);
TsNote *ts_note_copy(const TsNote *note);
void ts_note_free(TsNote *note);
// An empty array that owns its notes.
GPtrArray *ts_note_array_new(void);
GPtrArray *ts_note_array_copy(const GPtrArray *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsNote, ts_note_free)
