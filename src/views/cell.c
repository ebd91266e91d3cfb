// SPDX-License-Identifier: BSD-3-Clause

#include "views/cell.h"

#include "analysis/slice.h"

#define SIDE_PADDING 6
#define SWATCH_SIZE 10
#define SWATCH_GAP 7
#define DETAIL_GAP 8
#define NARROWEST_CUT_DETAIL 60

typedef enum {
  ROLE_NAME,
  ROLE_DETAIL,
  ROLE_DETAIL_END,
  ROLE_FIGURE
} Role;

struct _TsCell {
  GtkWidget parent_instance;
  GtkListItem *item;
  guint column;
  TsCellFunc func;
  gpointer data;
  gboolean cut; // as last drawn
};

G_DEFINE_FINAL_TYPE(TsCell, ts_cell, GTK_TYPE_WIDGET)

guint ts_cell_get_position(TsCell *self) {
  return gtk_list_item_get_position(self->item);
}

static gboolean get_content(TsCell *self, TsCellContent *content) {
  *content = (TsCellContent){0};
  return self->func(self->data, ts_cell_get_position(self), self->column, content);
}

static GdkRGBA faded(GdkRGBA colour, float alpha) {
  colour.alpha *= alpha;
  return colour;
}

static void snapshot_rounded(GtkSnapshot *snapshot, graphene_rect_t box, GdkRGBA colour) {
  GskRoundedRect shape;
  gsk_rounded_rect_init_from_rect(&shape, &box, MIN(2.5F, box.size.width / 2));
  gtk_snapshot_push_rounded_clip(snapshot, &shape);
  gtk_snapshot_append_color(snapshot, &colour, &box);
  gtk_snapshot_pop(snapshot);
}

static void snapshot_expander(GtkSnapshot *snapshot, float x, float y, gboolean open, GdkRGBA ink) {
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(x - 7, y - 7, 14, 14));
  cairo_translate(cr, x, y);
  cairo_rotate(cr, open ? G_PI / 2 : 0);
  cairo_move_to(cr, -2, -4);
  cairo_line_to(cr, 2, 0);
  cairo_line_to(cr, -2, 4);
  gdk_cairo_set_source_rgba(cr, &ink);
  cairo_set_line_width(cr, 1.5);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke(cr);
  cairo_destroy(cr);
}

static void snapshot_sparkline(GtkSnapshot *snapshot, const TsCellContent *content,
                               graphene_rect_t box) {
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &box);
  double bottom = box.origin.y + box.size.height;
  cairo_move_to(cr, box.origin.x, bottom);
  for (guint i = 0; i < TS_SPARK_POINTS; i++)
    cairo_line_to(cr, box.origin.x + box.size.width * i / (TS_SPARK_POINTS - 1.0),
                  bottom - box.size.height * content->sparkline[i] / 255.0);
  cairo_line_to(cr, box.origin.x + box.size.width, bottom);
  gdk_cairo_set_source_rgba(cr, &content->colour);
  cairo_fill(cr);
  cairo_destroy(cr);
}

// Returns the width used.
static float snapshot_text(TsCell *self, GtkSnapshot *snapshot, const char *text, float x,
                           Role role, gboolean strong, GdkRGBA ink) {
  static const PangoEllipsizeMode cuts[] = {PANGO_ELLIPSIZE_MIDDLE, PANGO_ELLIPSIZE_END,
                                            PANGO_ELLIPSIZE_START, PANGO_ELLIPSIZE_END};
  GtkWidget *widget = GTK_WIDGET(self);
  float room = gtk_widget_get_width(widget) - SIDE_PADDING - x;
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  if (strong)
    pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  if (role == ROLE_FIGURE)
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_alignment(layout, role == ROLE_FIGURE ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  pango_layout_set_ellipsize(layout, cuts[role]);
  pango_layout_set_width(layout, MAX(room, 1) * PANGO_SCALE);
  self->cut |= pango_layout_is_ellipsized(layout);
  if (role == ROLE_DETAIL && room < NARROWEST_CUT_DETAIL && pango_layout_is_ellipsized(layout))
    return 0;
  int width = 0;
  int height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  float top = floorf((gtk_widget_get_height(widget) - height) / 2.0F);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, top));
  gtk_snapshot_append_layout(snapshot, layout, &ink);
  gtk_snapshot_restore(snapshot);
  return width;
}

static void snapshot_name(TsCell *self, GtkSnapshot *snapshot, const TsCellContent *content,
                          GdkRGBA ink) {
  float middle = floorf(gtk_widget_get_height(GTK_WIDGET(self)) / 2.0F);
  float x = SIDE_PADDING + round(content->indent);
  if (content->expander > TS_EXPANDER_LEAF)
    snapshot_expander(snapshot, x + 6, middle, content->expander == TS_EXPANDER_OPEN,
                      faded(ink, 0.7F));
  x += content->expander ? TS_EXPANDER_WIDTH : 0;
  if (content->swatch) {
    float height = content->swatch == TS_SWATCH_LINE ? 2 : SWATCH_SIZE;
    snapshot_rounded(snapshot, GRAPHENE_RECT_INIT(x, middle - height / 2, SWATCH_SIZE, height),
                     content->colour);
    x += SWATCH_SIZE + SWATCH_GAP;
  }
  x += snapshot_text(self, snapshot, content->text, x, ROLE_NAME, content->strong, ink);
  if (content->detail)
    snapshot_text(self, snapshot, content->detail, x + DETAIL_GAP,
                  content->detail_tells_apart ? ROLE_DETAIL_END : ROLE_DETAIL, FALSE,
                  faded(ink, 0.6F));
}

static void ts_cell_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  TsCell *self = TS_CELL(widget);
  TsCellContent content;
  if (!get_content(self, &content))
    return;
  self->cut = FALSE;
  float width = gtk_widget_get_width(widget);
  float height = gtk_widget_get_height(widget);
  GdkRGBA ink;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &ink);
  ink = faded(ink, content.faint ? 0.55F : 1);

  gtk_snapshot_append_color(snapshot, &content.tint, &GRAPHENE_RECT_INIT(0, 0, width, height));
  float bar = roundf((width - 6) * MIN(content.bar, 1));
  if (bar > 0)
    snapshot_rounded(snapshot, GRAPHENE_RECT_INIT(width - 3 - bar, 3, bar, height - 6),
                     faded(content.colour, 0.3F));
  if (content.sparkline)
    snapshot_sparkline(snapshot, &content,
                       GRAPHENE_RECT_INIT(SIDE_PADDING, 4, width - 2 * SIDE_PADDING, height - 8));
  if (content.text)
    snapshot_name(self, snapshot, &content, ink);
  else if (*content.figure.text)
    snapshot_text(self, snapshot, content.figure.text, 0, ROLE_FIGURE, content.strong, ink);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 content.text ? content.text : content.figure.text, -1);
}

static gboolean ts_cell_query_tooltip(GtkWidget *widget, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                                      G_GNUC_UNUSED gboolean keyboard, GtkTooltip *tooltip) {
  TsCellContent content;
  if (!get_content(TS_CELL(widget), &content) ||
      !(content.text ? TS_CELL(widget)->cut : *content.tooltip.text))
    return FALSE;
  g_autofree char *text = content.text ? g_strjoin("\n", content.text, content.detail, NULL)
                                       : g_strdup(content.tooltip.text);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static void ts_cell_class_init(TsCellClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  widget_class->snapshot = ts_cell_snapshot;
  widget_class->query_tooltip = ts_cell_query_tooltip;
  gtk_widget_class_set_css_name(widget_class, "datum");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void ts_cell_init(TsCell *self) {
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}

TsCell *ts_cell_new(GtkListItem *item, guint column, TsCellFunc func, gpointer data) {
  TsCell *self = g_object_new(TS_TYPE_CELL, NULL);
  self->item = item;
  self->column = column;
  self->func = func;
  self->data = data;
  g_signal_connect_object(item, "notify::position", G_CALLBACK(gtk_widget_queue_draw), self,
                          G_CONNECT_SWAPPED);
  return self;
}

gboolean ts_cell_has_expander_at(TsCell *self, double x) {
  TsCellContent content;
  return get_content(self, &content) && content.expander > TS_EXPANDER_LEAF &&
         x >= content.indent && x <= content.indent + SIDE_PADDING + TS_EXPANDER_WIDTH;
}
