// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/note.h"
#include "core/run.h"

#include <glib-object.h>

// The notes of one run, saved after every change. Signals: "changed", and "problem" with a message
// when they could not be saved beside the profile.
#define TS_TYPE_NOTES (ts_notes_get_type())
G_DECLARE_FINAL_TYPE(TsNotes, ts_notes, TS, NOTES, GObject)

// Always gives notes. `error` is set too when the stored ones could not be read.
TsNotes *ts_notes_new(TsRun *run, GError **error);
// For the same run after it has grown.
void ts_notes_set_run(TsNotes *self, TsRun *run);

// TsNote. The array is replaced by a change and never altered, so a thread can keep a reference.
GPtrArray *ts_notes_get(TsNotes *self);
// Copies `note` to `index`. TS_NONE as the index adds it, and NULL as the note deletes one.
void ts_notes_put(TsNotes *self, guint32 index, const TsNote *note);

gboolean ts_notes_can_undo(TsNotes *self);
gboolean ts_notes_can_redo(TsNotes *self);
void ts_notes_undo(TsNotes *self);
void ts_notes_redo(TsNotes *self);

// Tries again if the last save failed. FALSE when the notes exist only in memory.
gboolean ts_notes_ensure_saved(TsNotes *self);
