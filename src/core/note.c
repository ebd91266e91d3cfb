// SPDX-License-Identifier: BSD-3-Clause

#include "core/note.h"

#include <math.h>

TsNote *ts_note_new(const char *text, TsClock clock, double time) {
  TsNote note = {.text = g_utf8_make_valid(text, -1), .clock = clock, .time = time, .end = NAN};
  return g_memdup2(&note, sizeof note);
}

TsNote *ts_note_copy(const TsNote *note) {
  TsNote *copy = g_memdup2(note, sizeof *note);
  copy->text = g_strdup(note->text);
  copy->band = g_strdup(note->band);
  return copy;
}

void ts_note_free(TsNote *note) {
  g_free(note->text);
  g_free(note->band);
  g_free(note);
}

GPtrArray *ts_note_array_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)ts_note_free);
}

GPtrArray *ts_note_array_copy(const GPtrArray *notes) {
  GPtrArray *copy = ts_note_array_new();
  for (guint i = 0; i < notes->len; i++)
    g_ptr_array_add(copy, ts_note_copy(g_ptr_array_index(notes, i)));
  return copy;
}
