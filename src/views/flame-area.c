// SPDX-License-Identifier: BSD-3-Clause

#include "views/flame-area.h"

#include "views/cost-cells.h"
#include "views/hover-card.h"
#include "views/viewport.h"

#include <glib/gi18n.h>

#define SCROLL_STEP 40

struct _TsFlameArea {
  TsView parent_instance;
  GtkAdjustment *adjustment;
  TsFlameSpec spec;
  TsFlame *flame;
  int width;
  GskRenderNode *drawing;
  guint32 hovered;
  PangoLayout *card;
  double x, y;
};

G_DEFINE_FINAL_TYPE(TsFlameArea, ts_flame_area, TS_TYPE_VIEW)

static void redraw(TsFlameArea *self) {
  g_clear_pointer(&self->drawing, gsk_render_node_unref);
  g_clear_object(&self->card);
  self->hovered = TS_NONE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ts_flame_area_size_allocate(GtkWidget *widget, int width, int height,
                                        G_GNUC_UNUSED int baseline) {
  TsFlameArea *self = TS_FLAME_AREA(widget);
  if (width != self->width)
    g_clear_pointer(&self->flame, ts_flame_free);
  self->width = width;
  self->spec = ts_viewport_flame_spec(ts_view_state_of(self), ts_view_theme(self));
  if (!self->flame && self->spec.costs && width > 0)
    self->flame = ts_flame_new(&self->spec, width);
  double whole = fmax(self->flame ? ts_flame_height(self->flame) : 0, height);
  gtk_adjustment_configure(self->adjustment, gtk_adjustment_get_value(self->adjustment), 0, whole,
                           SCROLL_STEP, height, height);
  redraw(self);
  GtkWidget *menu = gtk_widget_get_first_child(widget);
  if (menu)
    gtk_popover_present(GTK_POPOVER(menu));
}

static void ts_flame_area_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  TsFlameArea *self = TS_FLAME_AREA(widget);
  TsBox box = {0, 0, self->width, gtk_widget_get_height(widget)};
  if (!self->flame)
    return;
  if (!self->drawing) {
    self->drawing = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, box.width, box.height));
    cairo_t *cr = gsk_cairo_node_get_draw_context(self->drawing);
    cairo_rectangle(cr, 0, 0, box.width, box.height);
    cairo_clip(cr);
    cairo_translate(cr, 0, -round(gtk_adjustment_get_value(self->adjustment)));
    ts_flame_draw(self->flame, cr);
    cairo_destroy(cr);
  }
  gtk_snapshot_append_node(snapshot, self->drawing);
  if (self->card)
    ts_hover_card_snapshot(snapshot, self->card, self->spec.theme, box, self->x, self->y);
}

static guint32 node_at(TsFlameArea *self, double x, double y) {
  return self->flame ? ts_flame_hit(self->flame, x, y + gtk_adjustment_get_value(self->adjustment))
                     : TS_NONE;
}

static void show_card(TsFlameArea *self, guint32 node, double x, double y) {
  self->x = x;
  self->y = y;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (node == self->hovered)
    return;
  self->hovered = node;
  g_clear_object(&self->card);
  if (node == TS_NONE)
    return;
  const TsCosts *costs = self->spec.costs;
  TsCost weight = self->spec.weight;
  const TsCostCentre *centre = ts_tree_centre(costs->profile->tree, node);
  g_autofree char *figures =
      g_strdup_printf(_("%s with what it calls, %s by itself"),
                      ts_cost_text(weight, costs->inherited[weight][node]).text,
                      ts_cost_text(weight, costs->individual[weight][node]).text);
  g_autofree char *markup = g_markup_printf_escaped("<b>%s</b>  <span alpha='70%%'>%s</span>\n%s",
                                                    centre->label, centre->module, figures);
  self->card = ts_hover_card_layout(GTK_WIDGET(self), markup);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 pango_layout_get_text(self->card), -1);
}

static void on_motion(TsFlameArea *self, double x, double y) {
  show_card(self, node_at(self, x, y), x, y);
}

static void on_leave(TsFlameArea *self) {
  show_card(self, TS_NONE, 0, 0);
}

static void choose_node(TsFlameArea *self, guint32 node) {
  TsChoice *choice = NULL;
  if (node != TS_NONE) {
    TsProfile *profile = self->spec.costs->profile;
    guint8 *nodes = g_new0(guint8, profile->tree->nodes->len);
    nodes[node] = TRUE;
    choice = ts_choice_new_for_nodes(TS_CHOICE_FRAME, profile, nodes, node,
                                     ts_tree_centre(profile->tree, node)->label);
  }
  ts_view_state_choose(ts_view_state_of(self), choice);
}

static void zoom_to(TsFlameArea *self, guint32 node) {
  ts_view_state_set_flame(ts_view_state_of(self),
                          (TsFlameFocus){self->spec.weight, node == TS_NONE ? 0 : node});
}

static void on_pressed(TsFlameArea *self, int presses, double x, double y,
                       GtkGestureSingle *gesture) {
  guint32 node = node_at(self, x, y);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  choose_node(self, node);
  if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY)
    ts_view_popup_menu(self, GTK_WIDGET(self), x, y);
  else if (presses == 2)
    zoom_to(self, node);
}

// The child of `parent` whose frame is the nearest one beyond `x`, in `direction`.
static guint32 nearest_child(TsFlameArea *self, guint32 parent, double x, int direction) {
  const TsTree *tree = self->spec.costs->profile->tree;
  guint32 nearest = TS_NONE;
  double shortest = INFINITY;
  for (guint32 child = parent + 1; child < ts_tree_node(tree, parent)->end;
       child = ts_tree_node(tree, child)->end) {
    TsBox box;
    if (!ts_flame_box(self->flame, child, &box))
      continue;
    double distance = (box.x - x) * direction;
    if (distance > 0 && distance < shortest) {
      shortest = distance;
      nearest = child;
    }
  }
  return nearest;
}

static gboolean on_key(TsFlameArea *self, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType modifiers) {
  const TsChoice *choice = ts_view_state_get_choice(ts_view_state_of(self));
  if (!self->flame || modifiers & GDK_ALT_MASK)
    return FALSE;
  guint32 node = choice && choice->profile == self->spec.costs->profile ? choice->node : TS_NONE;
  TsBox box = {0};
  if (node == TS_NONE || !ts_flame_box(self->flame, node, &box))
    node = self->spec.root;
  guint32 parent = ts_tree_node(self->spec.costs->profile->tree, node)->parent;
  if (key == GDK_KEY_Return) {
    zoom_to(self, node);
    return TRUE;
  }
  if (key == GDK_KEY_Up)
    node = parent;
  else if (key == GDK_KEY_Down)
    node = nearest_child(self, node, -1, 1);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    node = parent == TS_NONE ? TS_NONE
                             : nearest_child(self, parent, box.x, key == GDK_KEY_Left ? -1 : 1);
  else
    return FALSE;
  if (node != TS_NONE && ts_flame_box(self->flame, node, &box)) {
    gtk_adjustment_clamp_page(self->adjustment, box.y, box.y + box.height);
    choose_node(self, node);
  }
  return TRUE;
}

static gboolean on_scroll(TsFlameArea *self, G_GNUC_UNUSED double dx, double dy,
                          GtkEventControllerScroll *controller) {
  gboolean notches = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
  gtk_adjustment_set_value(self->adjustment, gtk_adjustment_get_value(self->adjustment) +
                                                 dy * (notches ? SCROLL_STEP : 1));
  return TRUE;
}

static void ts_flame_area_changed(TsView *view, G_GNUC_UNUSED const TsScene *scene,
                                  TsAspect aspects) {
  TsFlameArea *self = TS_FLAME_AREA(view);
  if (aspects == TS_ASPECT_NOTES ||
      (aspects == TS_ASPECT_VIEWPORT && self->spec.theme == ts_view_theme(self)))
    return;
  g_clear_pointer(&self->flame, ts_flame_free);
  if (aspects & TS_ASPECT_DOCUMENT)
    gtk_adjustment_set_value(self->adjustment, 0);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

GtkAdjustment *ts_flame_area_get_adjustment(TsFlameArea *self) {
  return self->adjustment;
}

static void ts_flame_area_finalize(GObject *object) {
  TsFlameArea *self = TS_FLAME_AREA(object);
  g_clear_pointer(&self->drawing, gsk_render_node_unref);
  g_clear_pointer(&self->flame, ts_flame_free);
  g_clear_object(&self->card);
  g_object_unref(self->adjustment);
  G_OBJECT_CLASS(ts_flame_area_parent_class)->finalize(object);
}

static void ts_flame_area_class_init(TsFlameAreaClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ts_flame_area_finalize;
  widget_class->size_allocate = ts_flame_area_size_allocate;
  widget_class->snapshot = ts_flame_area_snapshot;
  gtk_widget_class_set_css_name(widget_class, "canvas");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  TS_VIEW_CLASS(klass)->changed = ts_flame_area_changed;
}

static void ts_flame_area_init(TsFlameArea *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_set_layout_manager(widget, NULL);
  gtk_widget_set_focusable(widget, TRUE);
  self->hovered = TS_NONE;
  self->adjustment = g_object_ref_sink(gtk_adjustment_new(0, 0, 0, 0, 0, 0));
  g_signal_connect_object(self->adjustment, "value-changed", G_CALLBACK(redraw), self,
                          G_CONNECT_SWAPPED);

  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(widget, motion);
  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(widget, keys);
  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
  gtk_widget_add_controller(widget, scroll);
}
