// SPDX-License-Identifier: BSD-3-Clause

// Runs every seed, and every input that a fuzzer once failed on, as a test of its own.

#include "fuzz/targets.h"

static void test_input(gconstpointer path) {
  g_autofree char *contents = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_str_has_suffix(folder, "notes"))
    ts_fuzz_notes((const guint8 *)contents, size);
  else
    ts_fuzz_profile((const guint8 *)contents, size);
}

static void add_inputs(const char *seeds, const char *target) {
  g_autofree char *folder = g_build_filename(seeds, target, NULL);
  g_autoptr(GDir) inputs = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; (name = g_dir_read_name(inputs));) {
    g_autofree char *test = g_strdup_printf("/replay/%s/%s", target, name);
    g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), test_input, g_free);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autofree char *seeds = g_test_build_filename(G_TEST_DIST, "fixtures", "seeds", NULL);
  g_autoptr(GDir) targets = g_dir_open(seeds, 0, NULL);
  g_assert_nonnull(targets);
  for (const char *target = NULL; (target = g_dir_read_name(targets));)
    add_inputs(seeds, target);
  return g_test_run();
}
