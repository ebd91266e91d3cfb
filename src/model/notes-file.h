// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/note.h"
#include "core/run.h"

// Notes live in STEM.thunkscope.json beside the profile. When that cannot be written, or the run
// was pasted, they go to a spare file in the user's data folder, and are found there again.

typedef enum {
  TS_NOTES_SAVED,
  TS_NOTES_SAVED_SPARE, // `error` says why, and where they are
  TS_NOTES_NOT_SAVED,
} TsNotesOutcome;

// The run's notes (TsNote), possibly none. NULL when its notes file is damaged or too new.
GPtrArray *ts_notes_file_load(const TsRun *run, GError **error);
TsNotesOutcome ts_notes_file_save(const TsRun *run, const GPtrArray *notes, GError **error);
