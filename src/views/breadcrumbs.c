// SPDX-License-Identifier: BSD-3-Clause

#include "views/breadcrumbs.h"

#include "core/units.h"
#include "model/commands.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

typedef enum {
  CHIP_RANGE,
  CHIP_HIDDEN,
  CHIP_FILTER,
  CHIP_EXCLUDE
} Chip;

struct _TsBreadcrumbs {
  TsView parent_instance;
  GtkWidget *box;
};

G_DEFINE_FINAL_TYPE(TsBreadcrumbs, ts_breadcrumbs, TS_TYPE_VIEW)

static void on_step_clicked(TsBreadcrumbs *self, GtkButton *button) {
  ts_go_back_to(ts_view_state_of(self), ts_button_index(button));
}

static void on_chip_clicked(TsBreadcrumbs *self, GtkButton *button) {
  TsQuery *query = ts_view_state_edit_query(ts_view_state_of(self));
  Chip chip = ts_button_index(button);
  if (chip == CHIP_RANGE)
    ts_view_state_set_range(ts_view_state_of(self), TS_WHOLE_RUN);
  else if (chip == CHIP_HIDDEN)
    g_ptr_array_set_size(query->hidden, 0);
  else
    g_clear_pointer(chip == CHIP_FILTER ? &query->filter : &query->exclude, g_free);
}

static void add_line(TsBreadcrumbs *self, const char *text, const char *classes) {
  GtkLabel *label = GTK_LABEL(ts_box_add_text(self->box, text, classes));
  gtk_label_set_wrap(label, FALSE);
  gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
  gtk_widget_set_tooltip_text(GTK_WIDGET(label), text);
}

static void G_GNUC_PRINTF(3, 4) add_chip(TsBreadcrumbs *self, Chip chip, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *label = g_strconcat(text, "  ×", NULL);
  GtkWidget *button =
      ts_box_add_button(self->box, label, NULL, G_CALLBACK(on_chip_clicked), self, chip);
  gtk_widget_add_css_class(button, "chip");
  gtk_widget_set_tooltip_text(button, _("Clear"));
}

static void add_steps(TsBreadcrumbs *self, const GPtrArray *focus) {
  for (guint depth = 0; depth < focus->len; depth++) {
    const char *title = depth > 0 ? ts_focus_title(focus->pdata[depth - 1]) : _("Whole heap");
    ts_box_add_button(self->box, title, NULL, G_CALLBACK(on_step_clicked), self, depth);
    ts_box_add_text(self->box, "›", "dim-label");
  }
  if (focus->len > 0)
    add_line(self, ts_focus_title(focus->pdata[focus->len - 1]), "heading");
}

// Says how to get names, when the largest band is a bare address.
static const char *naming_note(const TsSlice *slice) {
  const TsHeap *heap = slice->profile->heap;
  if (heap->breakdown != TS_BREAKDOWN_INFO_TABLE || slice->n_groups == 0)
    return NULL;
  guint32 band = slice->groups[0].bands[0];
  return heap->bands[band].info ? NULL : ts_profile_band_note(slice->profile, band);
}

static void ts_breadcrumbs_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsBreadcrumbs *self = TS_BREADCRUMBS(view);
  const TsSlice *slice = scene->sides[TS_SIDE_RUN].slice;
  if (!slice || !(aspects & TS_ASPECT_SLICE))
    return;
  const TsQuery *query = slice->query;
  ts_box_clear(self->box);
  add_steps(self, query->focus);
  if (isfinite(query->from))
    add_chip(self, CHIP_RANGE, _("%s to %s"), ts_seconds(query->from).text,
             ts_seconds(query->to).text);
  if (query->hidden->len > 0)
    add_chip(self, CHIP_HIDDEN, _("Hidden: %u"), query->hidden->len);
  if (query->filter)
    add_chip(self, CHIP_FILTER, _("Only %s"), query->filter + strlen(TS_CASELESS));
  if (query->exclude)
    add_chip(self, CHIP_EXCLUDE, _("Without %s"), query->exclude + strlen(TS_CASELESS));
  const char *note = slice->grouping_note ? slice->grouping_note : naming_note(slice);
  if (note)
    add_line(self, note, "caption");
  gtk_widget_set_visible(GTK_WIDGET(self), gtk_widget_get_first_child(self->box) != NULL);
}

static void ts_breadcrumbs_class_init(TsBreadcrumbsClass *klass) {
  TS_VIEW_CLASS(klass)->changed = ts_breadcrumbs_changed;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "breadcrumbs");
}

static void ts_breadcrumbs_init(TsBreadcrumbs *self) {
  self->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_set_parent(self->box, GTK_WIDGET(self));
}
