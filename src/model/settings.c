// SPDX-License-Identifier: BSD-3-Clause

#include "model/settings.h"

#define MOST_RECENT_RUNS 8

char *ts_path_beside_program(const char *relative) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
  g_autofree char *path = folder ? g_canonicalize_filename(relative, folder) : NULL;
  return path && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

static GSettingsSchema *find_schema(void) {
  static const char *const places[] = {"../data", "../share/glib-2.0/schemas"};
  for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *folder = ts_path_beside_program(places[i]);
    g_autoptr(GSettingsSchemaSource) source =
        folder ? g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL) : NULL;
    GSettingsSchema *schema =
        source ? g_settings_schema_source_lookup(source, TS_APP_ID, FALSE) : NULL;
    if (schema)
      return schema;
  }
  GSettingsSchemaSource *system = g_settings_schema_source_get_default();
  return system ? g_settings_schema_source_lookup(system, TS_APP_ID, TRUE) : NULL;
}

GSettings *ts_settings(void) {
  static GSettings *settings;
  if (!settings) {
    g_autoptr(GSettingsSchema) schema = find_schema();
    settings = schema ? g_settings_new_full(schema, NULL, NULL) : NULL;
  }
  return settings;
}

GVariant *ts_settings_get_recent(void) {
  return g_settings_get_value(ts_settings(), "recent-runs");
}

void ts_settings_add_recent(const char *const *paths) {
  g_autoptr(GVariant) older = ts_settings_get_recent();
  GVariantBuilder runs = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aaay"));
  g_variant_builder_add(&runs, "^aay", paths);
  for (gsize i = 0, kept = 1; i < g_variant_n_children(older) && kept < MOST_RECENT_RUNS; i++) {
    g_autofree const char **run = NULL;
    g_variant_get_child(older, i, "^a&ay", &run);
    if (run[0] && !g_strv_contains(paths, run[0])) {
      g_variant_builder_add(&runs, "^aay", run);
      kept++;
    }
  }
  g_settings_set_value(ts_settings(), "recent-runs", g_variant_builder_end(&runs));
}
