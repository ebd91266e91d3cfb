// SPDX-License-Identifier: BSD-3-Clause

#include "views/view.h"

typedef struct {
  TsViewState *state;
  TsScene *scene;
  GtkWidget *menu;
  gboolean dark;
} TsViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(TsView, ts_view, GTK_TYPE_WIDGET)

static void ts_view_dispose(GObject *object) {
  TsViewPrivate *priv = ts_view_get_instance_private(TS_VIEW(object));
  if (priv->state)
    g_signal_handlers_disconnect_by_data(priv->state, object);
  if (g_type_get_qdata(G_OBJECT_TYPE(object), g_quark_from_static_string("ts-has-template")))
    gtk_widget_dispose_template(GTK_WIDGET(object), G_OBJECT_TYPE(object));
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
    gtk_widget_unparent(child);
  priv->menu = NULL;
  G_OBJECT_CLASS(ts_view_parent_class)->dispose(object);
}

static void ts_view_finalize(GObject *object) {
  TsViewPrivate *priv = ts_view_get_instance_private(TS_VIEW(object));
  g_clear_pointer(&priv->scene, ts_scene_unref);
  g_clear_object(&priv->state);
  G_OBJECT_CLASS(ts_view_parent_class)->finalize(object);
}

static void deliver(TsView *self, TsAspect aspects) {
  TsViewPrivate *priv = ts_view_get_instance_private(self);
  g_autoptr(TsScene) previous = priv->scene;
  priv->scene = ts_scene_ref(ts_view_state_get_scene(priv->state));
  TS_VIEW_GET_CLASS(self)->changed(self, priv->scene, aspects);
}

// Light text means a dark theme, however it was chosen.
static gboolean has_light_text(GtkWidget *widget) {
  GdkRGBA text;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &text);
  return text.red + text.green + text.blue > 1.5;
}

static void ts_view_css_changed(GtkWidget *widget, GtkCssStyleChange *change) {
  TsViewPrivate *priv = ts_view_get_instance_private(TS_VIEW(widget));
  GTK_WIDGET_CLASS(ts_view_parent_class)->css_changed(widget, change);
  if (priv->dark == has_light_text(widget))
    return;
  priv->dark = !priv->dark;
  if (priv->state)
    deliver(TS_VIEW(widget), TS_ASPECT_VIEWPORT);
}

static void ts_view_class_init(TsViewClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ts_view_dispose;
  G_OBJECT_CLASS(klass)->finalize = ts_view_finalize;
  GTK_WIDGET_CLASS(klass)->css_changed = ts_view_css_changed;
  gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(klass), GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void ts_view_init(G_GNUC_UNUSED TsView *self) {}

void ts_view_class_set_template(gpointer klass, const char *resource) {
  gtk_widget_class_set_template_from_resource(klass, resource);
  g_type_set_qdata(G_TYPE_FROM_CLASS(klass), g_quark_from_static_string("ts-has-template"), klass);
}

void ts_views_attach(GtkWidget *widget, TsViewState *state) {
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    ts_views_attach(child, state);
  if (!TS_IS_VIEW(widget))
    return;
  TsView *self = TS_VIEW(widget);
  TsViewPrivate *priv = ts_view_get_instance_private(self);
  priv->state = g_object_ref(state);
  priv->scene = ts_scene_ref(ts_view_state_get_scene(state));
  g_signal_connect_swapped(state, "changed", G_CALLBACK(deliver), self);
  if (TS_VIEW_GET_CLASS(self)->attached)
    TS_VIEW_GET_CLASS(self)->attached(self, state);
}

TsViewState *ts_view_state_of(gpointer view) {
  return ((TsViewPrivate *)ts_view_get_instance_private(view))->state;
}

TsScene *ts_view_scene(gpointer view) {
  return ((TsViewPrivate *)ts_view_get_instance_private(view))->scene;
}

const TsTheme *ts_view_theme(gpointer view) {
  return ts_theme(((TsViewPrivate *)ts_view_get_instance_private(view))->dark);
}

void ts_view_popup_menu(gpointer view, GtkWidget *source, double x, double y) {
  TsViewPrivate *priv = ts_view_get_instance_private(view);
  if (!priv->menu) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(TS_UI_RESOURCE("choice-menu.ui"));
    priv->menu =
        gtk_popover_menu_new_from_model(G_MENU_MODEL(gtk_builder_get_object(builder, "menu")));
    gtk_popover_set_has_arrow(GTK_POPOVER(priv->menu), FALSE);
    gtk_widget_set_halign(priv->menu, GTK_ALIGN_START);
    gtk_widget_set_parent(priv->menu, view);
  }
  gtk_widget_translate_coordinates(source, view, x, y, &x, &y);
  gtk_popover_set_pointing_to(GTK_POPOVER(priv->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(priv->menu));
}

gboolean ts_is_menu_key(guint key, GdkModifierType modifiers) {
  return key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers & GDK_SHIFT_MASK);
}

GdkRGBA ts_rgba(TsColour colour, double alpha) {
  return (GdkRGBA){colour.red, colour.green, colour.blue, colour.alpha * alpha};
}
