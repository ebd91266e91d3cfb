// SPDX-License-Identifier: BSD-3-Clause

#include "views/widgets.h"

static GtkWidget *add(gpointer box, GtkWidget *widget, const char *classes) {
  g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
  for (char **name = names; *name; name++)
    gtk_widget_add_css_class(widget, *name);
  gtk_box_append(box, widget);
  return widget;
}

// Pango would break "-hc" after its dash, and "1.5 MiB" before its unit.
static void keep_pieces_whole(PangoAttrList *attributes, const char *text) {
  static GRegex *pieces;
  if (!pieces)
    pieces = g_regex_new("(?<!\\w)-[a-zA-Z]|\\d (s|[KMGT]?i?B)\\b", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(pieces, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
    whole->start_index = start;
    whole->end_index = end;
    pango_attr_list_insert(attributes, whole);
  }
}

GtkWidget *ts_box_add_text(gpointer box, const char *text, const char *classes) {
  if (!text)
    return NULL;
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "xalign", 0.0, NULL);
  // A hyphen at the break would read as part of a name or a flag.
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  keep_pieces_whole(attributes, text);
  gtk_label_set_attributes(GTK_LABEL(label), attributes);
  return add(box, label, classes);
}

GtkWidget *ts_box_add_box(gpointer box, GtkOrientation orientation, const char *classes) {
  return add(box, gtk_box_new(orientation, 0), classes);
}

static void copy_text(const char *text, GtkButton *button) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(button)), text);
  gtk_button_set_icon_name(button, "object-select-symbolic");
}

GtkWidget *ts_box_add_copy_button(gpointer box, const char *tooltip, const char *text) {
  char *copy = g_strdup(text);
  GtkWidget *button =
      ts_box_add_button(box, tooltip, "edit-copy-symbolic", G_CALLBACK(copy_text), copy, 0);
  g_object_set_data_full(G_OBJECT(button), "ts-text", copy, g_free);
  return button;
}

GtkWidget *ts_box_add_button(gpointer box, const char *label, const char *icon, GCallback callback,
                             gpointer data, guint index) {
  GtkWidget *button = icon ? gtk_button_new_from_icon_name(icon) : gtk_button_new_with_label(label);
  if (icon) {
    gtk_widget_set_tooltip_text(button, label);
    ts_widget_set_label(button, label);
  } else {
    g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "xalign", 0.0, NULL);
  }
  gtk_widget_set_valign(button, GTK_ALIGN_START);
  g_object_set_data(G_OBJECT(button), "ts-index", GUINT_TO_POINTER(index));
  g_signal_connect_swapped(button, "clicked", callback, data);
  return add(box, button, "flat compact");
}

guint ts_button_index(GtkButton *button) {
  return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "ts-index"));
}

static GtkWidget *child_at(GtkWidget *parent, guint index) {
  GtkWidget *child = gtk_widget_get_first_child(parent);
  while (child && index-- > 0)
    child = gtk_widget_get_next_sibling(child);
  return child;
}

void ts_box_truncate(gpointer box, guint length) {
  for (GtkWidget *child; (child = child_at(box, length));)
    gtk_box_remove(box, child);
}

void ts_box_clear(gpointer box) {
  ts_box_truncate(box, 0);
}

GtkWidget *ts_box_claim_slot(gpointer parent, guint index, const char *contents) {
  GtkWidget *slot = child_at(parent, index);
  if (!slot)
    slot = ts_box_add_box(parent, GTK_ORIENTATION_VERTICAL, NULL);
  if (g_strcmp0(g_object_get_data(G_OBJECT(slot), "ts-contents"), contents) == 0)
    return NULL;
  g_object_set_data_full(G_OBJECT(slot), "ts-contents", g_strdup(contents), g_free);
  ts_box_clear(slot);
  return slot;
}

void ts_widget_set_class(gpointer widget, const char *name, gboolean present) {
  if (present)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}

void ts_widget_set_label(gpointer widget, const char *label) {
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}
