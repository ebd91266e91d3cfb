// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gtk/gtk.h>

// Small pieces that the panels are built from. Text is never taken as markup.

// A wrapping label with these CSS classes, separated by blanks. Nothing is added for NULL text.
GtkWidget *ts_box_add_text(gpointer box, const char *text, const char *classes);
GtkWidget *ts_box_add_box(gpointer box, GtkOrientation orientation, const char *classes);
// A button that puts `text` on the clipboard.
GtkWidget *ts_box_add_copy_button(gpointer box, const char *tooltip, const char *text);
// A flat button that calls `callback(data, button)`, and holds `index` for ts_button_index.
GtkWidget *ts_box_add_button(gpointer box, const char *label, const char *icon, GCallback callback,
                             gpointer data, guint index);
guint ts_button_index(GtkButton *button);
void ts_box_clear(gpointer box);
// The box at `index` among the children of `parent`, emptied, or NULL when it already shows
// `contents`. While a run grows, this leaves alone the blocks that are the same.
GtkWidget *ts_box_claim_slot(gpointer parent, guint index, const char *contents);
void ts_box_truncate(gpointer box, guint length);

void ts_widget_set_class(gpointer widget, const char *name, gboolean present);
void ts_widget_set_label(gpointer widget, const char *label);
