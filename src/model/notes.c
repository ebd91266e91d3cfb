// SPDX-License-Identifier: BSD-3-Clause

#include "model/notes.h"

#include "model/notes-file.h"

#include <math.h>

struct _TsNotes {
  GObject parent_instance;
  TsRun *run;
  GPtrArray *history; // each state that undo and redo can reach
  guint current;
  GPtrArray *stored; // as the file had them when last read or written
  TsNotesOutcome outcome;
};

enum {
  CHANGED,
  PROBLEM,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(TsNotes, ts_notes, G_TYPE_OBJECT)

static void ts_notes_finalize(GObject *object) {
  TsNotes *self = TS_NOTES(object);
  ts_run_unref(self->run);
  g_ptr_array_unref(self->history);
  g_ptr_array_unref(self->stored);
  G_OBJECT_CLASS(ts_notes_parent_class)->finalize(object);
}

static void ts_notes_class_init(TsNotesClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ts_notes_finalize;
  signals[CHANGED] = g_signal_new("changed", TS_TYPE_NOTES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
  signals[PROBLEM] = g_signal_new("problem", TS_TYPE_NOTES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ts_notes_init(TsNotes *self) {
  self->history = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

TsNotes *ts_notes_new(TsRun *run, GError **error) {
  TsNotes *self = g_object_new(TS_TYPE_NOTES, NULL);
  self->run = ts_run_ref(run);
  self->stored = ts_notes_file_load(run, error);
  if (!self->stored)
    self->stored = ts_note_array_new();
  g_ptr_array_add(self->history, g_ptr_array_ref(self->stored));
  return self;
}

void ts_notes_set_run(TsNotes *self, TsRun *run) {
  g_autoptr(TsRun) previous = self->run;
  self->run = ts_run_ref(run);
}

GPtrArray *ts_notes_get(TsNotes *self) {
  return g_ptr_array_index(self->history, self->current);
}

static gboolean same_note(gconstpointer first, gconstpointer second) {
  const TsNote *a = first;
  const TsNote *b = second;
  // JSON keeps about 15 digits of a time.
  return g_str_equal(a->text, b->text) && g_strcmp0(a->band, b->band) == 0 &&
         fabs(a->time - b->time) < 1e-9;
}

// Another window can have added notes to the same run since this one read them.
static void adopt_new_notes(TsNotes *self) {
  g_autoptr(GPtrArray) on_disk = ts_notes_file_load(self->run, NULL);
  for (guint i = 0; on_disk && i < on_disk->len; i++) {
    const TsNote *note = g_ptr_array_index(on_disk, i);
    if (g_ptr_array_find_with_equal_func(self->stored, note, same_note, NULL))
      continue;
    for (guint step = 0; step < self->history->len; step++) {
      g_autoptr(GPtrArray) state = g_ptr_array_index(self->history, step);
      GPtrArray *longer = ts_note_array_copy(state);
      if (!g_ptr_array_find_with_equal_func(longer, note, same_note, NULL))
        g_ptr_array_add(longer, ts_note_copy(note));
      g_ptr_array_index(self->history, step) = longer;
    }
  }
}

static void save(TsNotes *self) {
  g_autoptr(GError) error = NULL;
  TsNotesOutcome before = self->outcome;
  adopt_new_notes(self);
  self->outcome = ts_notes_file_save(self->run, ts_notes_get(self), &error);
  if (self->outcome != TS_NOTES_NOT_SAVED) {
    g_ptr_array_unref(self->stored);
    self->stored = g_ptr_array_ref(ts_notes_get(self));
  }
  g_signal_emit(self, signals[CHANGED], 0);
  if (error && (self->outcome != before || self->outcome == TS_NOTES_NOT_SAVED))
    g_signal_emit(self, signals[PROBLEM], 0, error->message);
}

void ts_notes_put(TsNotes *self, guint32 index, const TsNote *note) {
  g_return_if_fail(index == TS_NONE ? note != NULL : index < ts_notes_get(self)->len);
  GPtrArray *notes = ts_note_array_copy(ts_notes_get(self));
  if (index != TS_NONE)
    g_ptr_array_remove_index(notes, index);
  if (note)
    g_ptr_array_insert(notes, index == TS_NONE ? -1 : (int)index, ts_note_copy(note));
  g_ptr_array_set_size(self->history, ++self->current);
  g_ptr_array_add(self->history, notes);
  save(self);
}

gboolean ts_notes_can_undo(TsNotes *self) {
  return self->current > 0;
}

gboolean ts_notes_can_redo(TsNotes *self) {
  return self->current + 1 < self->history->len;
}

void ts_notes_undo(TsNotes *self) {
  g_return_if_fail(ts_notes_can_undo(self));
  self->current--;
  save(self);
}

void ts_notes_redo(TsNotes *self) {
  g_return_if_fail(ts_notes_can_redo(self));
  self->current++;
  save(self);
}

gboolean ts_notes_ensure_saved(TsNotes *self) {
  if (self->outcome == TS_NOTES_NOT_SAVED)
    save(self);
  return self->outcome != TS_NOTES_NOT_SAVED;
}
