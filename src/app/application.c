// SPDX-License-Identifier: BSD-3-Clause

#include "app/application.h"

#include "app/appearance.h"
#include "model/settings.h"
#include "views/view.h"

#include <glib/gi18n.h>

static void on_about(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
                     gpointer application) {
  gtk_show_about_dialog(gtk_application_get_active_window(application), "logo-icon-name", TS_APP_ID,
                        "version", TS_VERSION, "license-type", GTK_LICENSE_BSD_3, "comments",
                        _("See where the memory and time of a Haskell program went"), NULL);
}

static void on_shortcuts(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
                         gpointer application) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(TS_UI_RESOURCE("shortcuts.ui"));
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));
  gtk_window_set_transient_for(window, gtk_application_get_active_window(application));
  gtk_window_present(window);
}

static void on_startup(GApplication *application) {
  static const GActionEntry actions[] = {{.name = "about", .activate = on_about},
                                         {.name = "shortcuts", .activate = on_shortcuts}};
  g_autoptr(GAction) style = g_settings_create_action(ts_settings(), "style");
  g_action_map_add_action(G_ACTION_MAP(application), style);
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  gtk_window_set_default_icon_name(TS_APP_ID);
  ts_appearance_start(application);
}

GtkApplication *ts_application_new(void) {
  GtkApplication *application = gtk_application_new(TS_APP_ID, G_APPLICATION_NON_UNIQUE);
  g_set_application_name("Thunkscope");
  g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect(application, "shutdown", G_CALLBACK(g_settings_sync), NULL);
  return application;
}
