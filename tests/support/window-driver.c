// SPDX-License-Identifier: BSD-3-Clause

#include "support/window-driver.h"

#include "app/application.h"
#include "model/settings.h"
#include "model/work.h"

void driver_start(Driver *driver, const char *path) {
  static GtkApplication *application;
  driver->state = ts_view_state_new();
  driver->opener = ts_opener_new(driver->state);
  if (path)
    ts_opener_open_paths(driver->opener, (const char *[]){path, NULL}, TS_OPEN_NEW);
  if (!application) {
    g_assert_nonnull(ts_settings());
    application = ts_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  }
  driver->application = application;
  driver->window = GTK_WIDGET(ts_window_new(application, driver->opener));
  gtk_window_present(GTK_WINDOW(driver->window));
}

void driver_stop(Driver *driver) {
  gtk_window_destroy(GTK_WINDOW(driver->window));
  g_object_unref(driver->opener);
  g_object_unref(driver->state);
  while (ts_work_is_pending() || g_main_context_pending(NULL))
    g_main_context_iteration(NULL, TRUE);
}

static void count_frame(guint *frames) {
  ++*frames;
}

static gboolean is_idle(Driver *driver) {
  return !ts_work_is_pending() && ts_view_state_is_settled(driver->state);
}

void driver_settle(Driver *driver) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(driver->window);
  guint frames = 0;
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(count_frame), &frames);
  do {
    while (!is_idle(driver))
      g_main_context_iteration(NULL, TRUE);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    for (frames = 0; frames == 0;)
      g_main_context_iteration(NULL, TRUE);
  } while (!is_idle(driver));
  g_signal_handler_disconnect(clock, handler);
}

static gpointer find(GtkWidget *parent, gboolean (*test)(GtkWidget *, gconstpointer),
                     gconstpointer wanted) {
  if (test(parent, wanted))
    return parent;
  gpointer found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(parent); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find(child, test, wanted);
  return found;
}

static gboolean has_type(GtkWidget *widget, gconstpointer type) {
  return gtk_widget_get_mapped(widget) && G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

static gboolean has_id(GtkWidget *widget, gconstpointer id) {
  return g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), id) == 0;
}

static gboolean has_text(GtkWidget *widget, gconstpointer part) {
  return gtk_widget_get_mapped(widget) && GTK_IS_LABEL(widget) &&
         strstr(gtk_label_get_text(GTK_LABEL(widget)), part);
}

gpointer driver_find(gpointer parent, GType type) {
  return find(parent, has_type, &type);
}

gpointer driver_find_id(gpointer parent, const char *buildable_id) {
  return find(parent, has_id, buildable_id);
}

gboolean driver_shows_text(gpointer parent, const char *part) {
  return find(parent, has_text, part) != NULL;
}

void driver_act(Driver *driver, const char *name) {
  g_autofree char *action = NULL;
  g_autoptr(GVariant) target = NULL;
  g_assert_true(g_action_parse_detailed_name(name, &action, &target, NULL));
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(driver->window), action));
  g_action_group_activate_action(G_ACTION_GROUP(driver->window), action, target);
}
