// SPDX-License-Identifier: BSD-3-Clause

#include "views/finding-list.h"

#include "model/commands.h"
#include "views/facts.h"
#include "views/note-editor.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

struct _TsFindingList {
  TsView parent_instance;
  GtkWidget *findings, *notes;
};

G_DEFINE_FINAL_TYPE(TsFindingList, ts_finding_list, TS_TYPE_VIEW)

static const TsFinding *finding_of(TsFindingList *self, GtkButton *button) {
  return ts_scene_findings(ts_view_scene(self))->pdata[ts_button_index(button)];
}

static void on_show(TsFindingList *self, GtkButton *button) {
  ts_show_finding(ts_view_state_of(self), finding_of(self, button), ts_button_index(button));
}

static void on_keep(TsFindingList *self, GtkButton *button) {
  ts_add_finding_as_note(ts_view_state_of(self), finding_of(self, button));
}

static void add_finding(TsFindingList *self, const TsFinding *finding, guint index) {
  g_autofree char *text = ts_finding_to_text(finding);
  GtkWidget *block = ts_box_claim_slot(self->findings, index, text);
  if (!block)
    return;
  gtk_widget_set_css_classes(block, (const char *[]){"block", "raised", NULL});
  GtkWidget *header = ts_box_add_box(block, GTK_ORIENTATION_HORIZONTAL, "block-header");
  GtkWidget *number = ts_box_add_text(header, ts_count(index + 1).text, "number");
  g_object_set(number, "xalign", 0.5, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_hexpand(ts_box_add_text(header, finding->title, "heading"), TRUE);
  if (ts_view_scene(self)->sides[TS_SIDE_RUN].slice)
    ts_box_add_button(header, _("Keep as a Note"), "document-edit-symbolic", G_CALLBACK(on_keep),
                      self, index);
  ts_box_add_copy_button(header, _("Copy with its sources"), text);

  ts_box_add_text(block, finding->text, "prose");
  if (finding->is_shape) {
    GtkWidget *show =
        ts_box_add_button(block, _("Show on the chart"), NULL, G_CALLBACK(on_show), self, index);
    gtk_widget_set_css_classes(show, (const char *[]){"link", "compact", NULL});
    gtk_widget_set_halign(show, GTK_ALIGN_START);
  }
  ts_box_add_text(block, finding->causes, "remark");
  ts_box_add_text(block, finding->next, "remark");
  ts_box_add_code(block, finding->command);
  ts_box_add_citation(block, finding->citation, finding->url);
}

static void show_findings(TsFindingList *self, const TsScene *scene) {
  const GPtrArray *findings = ts_scene_findings(scene);
  ts_box_truncate(self->findings, findings ? findings->len : 0);
  for (guint i = 0; findings && i < findings->len; i++)
    add_finding(self, findings->pdata[i], i);
  if (findings && findings->len == 0)
    ts_box_add_text(ts_box_add_box(self->findings, GTK_ORIENTATION_VERTICAL, "block raised"),
                    scene->comparison ? scene->comparison->verdict
                                      : scene->sides[TS_SIDE_RUN].diagnosis->verdict,
                    "prose");
}

static void on_edit_note(TsFindingList *self, GtkButton *button) {
  ts_view_state_request_note(ts_view_state_of(self), ts_button_index(button));
}

static void on_delete_note(TsFindingList *self, GtkButton *button) {
  ts_notes_put(ts_view_state_get_notes(ts_view_state_of(self), TS_SIDE_RUN),
               ts_button_index(button), NULL);
}

static void show_notes(TsFindingList *self) {
  TsNotes *store = ts_view_state_get_notes(ts_view_state_of(self), TS_SIDE_RUN);
  const GPtrArray *notes = store ? ts_notes_get(store) : NULL;
  ts_box_clear(self->notes);
  if (!notes || notes->len == 0)
    return;
  GtkWidget *block = ts_box_add_block(self->notes, _("Notes"), NULL);
  for (guint i = 0; i < notes->len; i++) {
    const TsNote *note = notes->pdata[i];
    g_autofree char *place = ts_note_describe_time(note);
    GtkWidget *header = ts_box_add_box(block, GTK_ORIENTATION_HORIZONTAL, "block-header");
    gtk_widget_set_hexpand(ts_box_add_text(header, place, "dim-label"), TRUE);
    ts_box_add_button(header, _("Edit Note"), "document-edit-symbolic", G_CALLBACK(on_edit_note),
                      self, i);
    ts_box_add_button(header, _("Delete Note"), "user-trash-symbolic", G_CALLBACK(on_delete_note),
                      self, i);
    ts_box_add_text(block, note->text, "prose");
  }
}

static void ts_finding_list_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsFindingList *self = TS_FINDING_LIST(view);
  if (aspects & TS_ASPECT_DOCUMENT)
    ts_box_clear(self->findings);
  if (aspects & (scene->comparison ? TS_ASPECT_SLICE : TS_ASPECT_PROFILE))
    show_findings(self, scene);
  if (aspects & (TS_ASPECT_DOCUMENT | TS_ASPECT_NOTES))
    show_notes(self);
  guint32 index = 0;
  for (GtkWidget *block = gtk_widget_get_first_child(self->findings); block;
       block = gtk_widget_get_next_sibling(block), index++)
    ts_widget_set_class(block, "chosen", scene->choice && scene->choice->finding == index);
}

static void ts_finding_list_class_init(TsFindingListClass *klass) {
  TS_VIEW_CLASS(klass)->changed = ts_finding_list_changed;
}

static void ts_finding_list_init(TsFindingList *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  self->findings = ts_box_add_box(box, GTK_ORIENTATION_VERTICAL, NULL);
  self->notes = ts_box_add_box(box, GTK_ORIENTATION_VERTICAL, NULL);
  gtk_widget_set_parent(box, GTK_WIDGET(self));
}
