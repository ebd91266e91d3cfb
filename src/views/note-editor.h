// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/notes.h"

#include <gtk/gtk.h>

// Edits one note. Closing it keeps the text, unless that is done with Escape.
#define TS_TYPE_NOTE_EDITOR (ts_note_editor_get_type())
G_DECLARE_FINAL_TYPE(TsNoteEditor, ts_note_editor, TS, NOTE_EDITOR, GtkPopover)

// `index` is TS_NONE for a new note.
void ts_note_editor_edit(TsNoteEditor *self, TsNotes *notes, guint32 index, const TsNote *note);
// "At 1.20 s", or "1.20 s to 2.40 s".
char *ts_note_describe_time(const TsNote *note);
