// SPDX-License-Identifier: BSD-3-Clause

#include "views/facts.h"

#include "views/view.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

#define BAR_HEIGHT 6
#define PARTS_HEIGHT 14
#define EXPLANATION_CHARACTERS 52

typedef struct {
  double share;
  GdkRGBA colour;
} Part;

static void draw_parts(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
                       gpointer data) {
  const GArray *parts = data;
  double x = 0;
  for (guint i = 0; i < parts->len; i++) {
    const Part *part = &g_array_index(parts, Part, i);
    gdk_cairo_set_source_rgba(cr, &part->colour);
    cairo_rectangle(cr, x, 0, part->share * width, height);
    cairo_fill(cr);
    x += part->share * width;
  }
}

static GArray *add_bar(gpointer box, int height) {
  GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", height, "overflow", GTK_OVERFLOW_HIDDEN,
                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_parts, parts,
                                 (GDestroyNotify)g_array_unref);
  gtk_widget_add_css_class(area, "bar");
  gtk_box_append(box, area);
  return parts;
}

void ts_box_add_code(gpointer box, const char *code) {
  if (!code)
    return;
  GtkWidget *row = ts_box_add_box(box, GTK_ORIENTATION_HORIZONTAL, "code");
  gtk_widget_set_hexpand(ts_box_add_text(row, code, "monospace"), TRUE);
  ts_box_add_copy_button(row, _("Copy"), code);
}

void ts_box_add_citation(gpointer box, const char *citation, const char *url) {
  if (!citation || !url)
    return;
  g_autofree char *markup = g_markup_printf_escaped("<a href=\"%s\">%s</a>", url, citation);
  gtk_label_set_markup(GTK_LABEL(ts_box_add_text(box, "", "caption")), markup);
}

GtkWidget *ts_box_add_block(gpointer box, const char *title, const char *copy_text) {
  GtkWidget *block = ts_box_add_box(box, GTK_ORIENTATION_VERTICAL, "block");
  GtkWidget *header = ts_box_add_box(block, GTK_ORIENTATION_HORIZONTAL, "block-header");
  gtk_widget_set_hexpand(ts_box_add_text(header, title, "heading"), TRUE);
  if (copy_text)
    ts_box_add_copy_button(header, _("Copy with its sources"), copy_text);
  return block;
}

void ts_box_add_explanation(gpointer box, const TsExplanation *explanation) {
  g_autofree char *text = ts_explanation_to_text(explanation);
  GtkWidget *block = ts_box_add_block(box, explanation->term, text);
  ts_box_add_text(block, explanation->text, "prose");
  ts_box_add_code(block, explanation->example);
  ts_box_add_citation(block, explanation->citation, explanation->url);
}

static void limit_lines(GtkWidget *widget) {
  if (GTK_IS_LABEL(widget))
    gtk_label_set_max_width_chars(GTK_LABEL(widget), EXPLANATION_CHARACTERS);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    limit_lines(child);
}

static void create_explanation(GtkMenuButton *button, gpointer term) {
  if (gtk_menu_button_get_popover(button))
    return;
  g_autoptr(TsExplanation) explanation = ts_explain(term);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  if (explanation)
    ts_box_add_explanation(box, explanation);
  ts_box_add_text(box, gtk_widget_get_tooltip_text(GTK_WIDGET(button)), "remark");
  limit_lines(box);
  gtk_menu_button_set_popover(
      button, g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL));
}

GtkWidget *ts_box_add_fact(gpointer box, const char *label, const char *value, const char *term,
                           const char *detail) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_widget_set_hexpand(ts_box_add_text(row, label, NULL), TRUE);
  GtkWidget *figure = ts_box_add_text(row, value, "figure");
  gtk_label_set_xalign(GTK_LABEL(figure), 1);
  gtk_label_set_wrap(GTK_LABEL(figure), g_utf8_strlen(value, -1) > 24);
  GtkWidget *outer = row;
  if (term) {
    g_autofree char *spoken = g_strjoin(": ", label, value, NULL);
    outer = g_object_new(GTK_TYPE_MENU_BUTTON, "child", row, "has-frame", FALSE, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(outer), create_explanation,
                                          g_strdup(term), g_free);
    gtk_widget_set_halign(gtk_widget_get_parent(row), GTK_ALIGN_FILL);
    ts_widget_set_label(outer, spoken);
  }
  gtk_widget_add_css_class(outer, "fact");
  gtk_widget_set_tooltip_text(outer, detail);
  gtk_box_append(box, outer);
  return row;
}

static void prepend_swatch(GtkWidget *row, GdkRGBA colour) {
  g_array_append_val(add_bar(row, 10), ((Part){1, colour}));
  GtkWidget *swatch = gtk_widget_get_last_child(row);
  g_object_set(swatch, "content-width", 10, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_css_classes(swatch, (const char *[]){"swatch", NULL});
  gtk_box_reorder_child_after(GTK_BOX(row), swatch, NULL);
}

void ts_box_add_section(gpointer box, const TsSection *section, const TsTheme *theme) {
  g_autofree char *text = ts_section_to_text(section);
  GtkWidget *block = ts_box_add_block(box, section->title, text);
  double whole = 0;
  for (guint i = 0; i < section->facts->len; i++) {
    double amount = fmax(g_array_index(section->facts, TsFact, i).amount, 0);
    whole = section->style == TS_SECTION_PARTS ? whole + amount : fmax(whole, amount);
  }
  GArray *parts =
      section->style == TS_SECTION_PARTS && whole > 0 ? add_bar(block, PARTS_HEIGHT) : NULL;

  for (guint i = 0; i < section->facts->len; i++) {
    const TsFact *fact = &g_array_index(section->facts, TsFact, i);
    GtkWidget *row = ts_box_add_fact(block, fact->label, fact->value, fact->term, fact->detail);
    if (section->style != TS_SECTION_LIST && fact->amount >= 0 && whole > 0) {
      Part part = {fact->amount / whole,
                   ts_rgba(ts_theme_colour(theme, parts ? parts->len : 0), 1)};
      g_array_append_val(parts ? parts : add_bar(block, BAR_HEIGHT), part);
      if (parts)
        prepend_swatch(row, part.colour);
    }
    ts_box_add_text(block, fact->remark, "remark");
  }
  for (guint i = 0; i < section->remarks->len; i++)
    ts_box_add_text(block, section->remarks->pdata[i], "remark");
  ts_box_add_citation(block, section->citation, section->url);
}
