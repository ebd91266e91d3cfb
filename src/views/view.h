// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/view-state.h"
#include "render/theme.h"

#include <gtk/gtk.h>

#define TS_UI_RESOURCE(name) "/io/github/thunkscope/Thunkscope/" name

// Starts each filter that the window makes, as its search ignores case.
#define TS_CASELESS "(?i)"

// The base of every widget that observes the view state.
#define TS_TYPE_VIEW (ts_view_get_type())
G_DECLARE_DERIVABLE_TYPE(TsView, ts_view, TS, VIEW, GtkWidget)

struct _TsViewClass {
  GtkWidgetClass parent_class;
  // Called once, to connect to the state's other signals. Optional.
  void (*attached)(TsView *view, TsViewState *state);
  // A change of theme comes as TS_ASPECT_VIEWPORT.
  void (*changed)(TsView *view, const TsScene *scene, TsAspect aspects);
};

// Attaches every view in and below `widget`.
void ts_views_attach(GtkWidget *widget, TsViewState *state);
// Loads a subclass's template from the resources.
void ts_view_class_set_template(gpointer klass, const char *resource);

#define TS_BIND_CHILD(klass, Type, member)                                                         \
  gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(klass), Type, member)
#define TS_BIND_CALLBACK(klass, callback)                                                          \
  gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(klass), callback)

TsViewState *ts_view_state_of(gpointer view);
// The scene that the view was last given. It lasts until the next one has been handled.
TsScene *ts_view_scene(gpointer view);
const TsTheme *ts_view_theme(gpointer view);

// Shows the menu for the selection at a point of `source`, which is the view or inside it.
void ts_view_popup_menu(gpointer view, GtkWidget *source, double x, double y);
// Whether a key asks for that menu.
gboolean ts_is_menu_key(guint key, GdkModifierType modifiers);

GdkRGBA ts_rgba(TsColour colour, double alpha);
