// SPDX-License-Identifier: BSD-3-Clause

#include "app/appearance.h"

#include "model/settings.h"
#include "views/view.h"

#define PORTAL_NAME "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define COLOUR_SCHEME "color-scheme"
#define PREFERS_DARK 1

static gboolean desktop_is_dark;

static void apply_style(void) {
  g_autofree char *style = g_settings_get_string(ts_settings(), "style");
  gboolean dark = g_str_equal(style, "system") ? desktop_is_dark : g_str_equal(style, "dark");
  gboolean current = FALSE;
  g_object_get(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", &current, NULL);
  if (dark != current)
    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", dark, NULL);
}

static void take_scheme(GVariant *reply, gsize index) {
  g_autoptr(GVariant) value = g_variant_get_child_value(reply, index);
  while (g_variant_is_of_type(value, G_VARIANT_TYPE_VARIANT)) {
    g_autoptr(GVariant) outer = value;
    value = g_variant_get_variant(outer);
  }
  if (!g_variant_is_of_type(value, G_VARIANT_TYPE_UINT32))
    return;
  desktop_is_dark = g_variant_get_uint32(value) == PREFERS_DARK;
  apply_style();
}

static void on_read(GObject *bus, GAsyncResult *result, G_GNUC_UNUSED gpointer data) {
  g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
  if (reply)
    take_scheme(reply, 0);
}

static void on_setting_changed(G_GNUC_UNUSED GDBusConnection *bus, G_GNUC_UNUSED const char *sender,
                               G_GNUC_UNUSED const char *path, G_GNUC_UNUSED const char *interface,
                               G_GNUC_UNUSED const char *signal, GVariant *arguments,
                               G_GNUC_UNUSED gpointer data) {
  const char *key = "";
  if (g_variant_is_of_type(arguments, G_VARIANT_TYPE("(ssv)")))
    g_variant_get_child(arguments, 1, "&s", &key);
  if (g_str_equal(key, COLOUR_SCHEME))
    take_scheme(arguments, 2);
}

void ts_appearance_start(GApplication *application) {
  g_autoptr(GtkCssProvider) sheet = gtk_css_provider_new();
  gtk_css_provider_load_from_resource(sheet, TS_UI_RESOURCE("style.css"));
  gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(sheet),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_object_get(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", &desktop_is_dark,
               NULL);
  g_signal_connect(ts_settings(), "changed::style", G_CALLBACK(apply_style), NULL);
  apply_style();

  // Plain GTK does not follow the desktop's colour scheme by itself.
  GDBusConnection *bus = g_application_get_dbus_connection(application);
  if (!bus)
    return;
  g_dbus_connection_signal_subscribe(bus, PORTAL_NAME, PORTAL_SETTINGS, "SettingChanged",
                                     PORTAL_PATH, APPEARANCE, G_DBUS_SIGNAL_FLAGS_NONE,
                                     on_setting_changed, NULL, NULL);
  g_dbus_connection_call(bus, PORTAL_NAME, PORTAL_PATH, PORTAL_SETTINGS, "Read",
                         g_variant_new("(ss)", APPEARANCE, COLOUR_SCHEME), G_VARIANT_TYPE("(v)"),
                         G_DBUS_CALL_FLAGS_NONE, -1, NULL, on_read, NULL);
}
