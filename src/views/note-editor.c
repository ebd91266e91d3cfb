// SPDX-License-Identifier: BSD-3-Clause

#include "views/note-editor.h"

#include "core/units.h"
#include "views/view.h"

#include <glib/gi18n.h>

struct _TsNoteEditor {
  GtkPopover parent_instance;
  GtkLabel *place;
  GtkEditable *entry;
  GtkWidget *delete_button;
  TsNotes *notes; // while a note is being edited
  TsNote *note;
  guint32 index;
};

G_DEFINE_FINAL_TYPE(TsNoteEditor, ts_note_editor, GTK_TYPE_POPOVER)

char *ts_note_describe_time(const TsNote *note) {
  if (isnan(note->end))
    return g_strdup_printf(_("At %s"), ts_seconds(note->time).text);
  return g_strdup_printf(_("%s to %s"), ts_seconds(note->time).text, ts_seconds(note->end).text);
}

static void on_closed(TsNoteEditor *self) {
  g_autoptr(TsNotes) notes = g_steal_pointer(&self->notes);
  g_autoptr(TsNote) note = g_steal_pointer(&self->note);
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
  if (!note || g_str_equal(text, note->text))
    return;
  g_free(note->text);
  note->text = g_steal_pointer(&text);
  ts_notes_put(notes, self->index, *note->text ? note : NULL);
}

static void on_done(TsNoteEditor *self) {
  gtk_popover_popdown(GTK_POPOVER(self));
}

static void on_delete(TsNoteEditor *self) {
  gtk_editable_set_text(self->entry, "");
  on_done(self);
}

static gboolean on_key(TsNoteEditor *self, guint key) {
  if (key != GDK_KEY_Escape)
    return FALSE;
  g_clear_pointer(&self->note, ts_note_free);
  on_done(self);
  return TRUE;
}

void ts_note_editor_edit(TsNoteEditor *self, TsNotes *notes, guint32 index, const TsNote *note) {
  if (self->note)
    return;
  self->notes = g_object_ref(notes);
  self->note = ts_note_copy(note);
  self->index = index;
  g_autofree char *place = ts_note_describe_time(note);
  gtk_label_set_text(self->place, place);
  gtk_editable_set_text(self->entry, note->text);
  gtk_widget_set_visible(self->delete_button, index != TS_NONE);
  gtk_popover_popup(GTK_POPOVER(self));
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static void ts_note_editor_dispose(GObject *object) {
  TsNoteEditor *self = TS_NOTE_EDITOR(object);
  g_clear_object(&self->notes);
  g_clear_pointer(&self->note, ts_note_free);
  gtk_widget_dispose_template(GTK_WIDGET(self), TS_TYPE_NOTE_EDITOR);
  G_OBJECT_CLASS(ts_note_editor_parent_class)->dispose(object);
}

static void ts_note_editor_class_init(TsNoteEditorClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ts_note_editor_dispose;
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass),
                                              TS_UI_RESOURCE("note-editor.ui"));
  TS_BIND_CHILD(klass, TsNoteEditor, place);
  TS_BIND_CHILD(klass, TsNoteEditor, entry);
  TS_BIND_CHILD(klass, TsNoteEditor, delete_button);
  TS_BIND_CALLBACK(klass, on_closed);
  TS_BIND_CALLBACK(klass, on_done);
  TS_BIND_CALLBACK(klass, on_delete);
  TS_BIND_CALLBACK(klass, on_key);
}

static void ts_note_editor_init(TsNoteEditor *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
