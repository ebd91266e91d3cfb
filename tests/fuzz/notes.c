// SPDX-License-Identifier: BSD-3-Clause

#include "fuzz/targets.h"

#include "model/notes-json.h"

// Whatever is accepted can be edited, written and read again.
void ts_fuzz_notes(const guint8 *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonNode) root = ts_notes_json_parse((const char *)data, size, "input", &error);
  g_assert_true((root == NULL) == (error != NULL));
  if (!root)
    return;

  g_autoptr(TsRun) run = ts_run_new();
  run->command = "orders +RTS -hc";
  run->date = "Mon Mar  3 12:00 2025";
  g_autoptr(GPtrArray) notes = ts_notes_json_get(root, run);
  if (!notes)
    notes = ts_note_array_new();
  g_ptr_array_add(notes, ts_note_new("added", TS_CLOCK_MUTATOR, 1));
  ts_notes_json_set(root, run, notes);

  g_autofree char *text = json_to_string(root, FALSE);
  g_autoptr(JsonNode) again = ts_notes_json_parse(text, strlen(text), "output", &error);
  g_assert_no_error(error);
}
