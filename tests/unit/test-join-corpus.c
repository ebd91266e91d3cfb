// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/costs.h"
#include "support/loading.h"

#include <string.h>

// The profile of a corpus file or folder, or NULL after skipping the test.
static TsProfile *open_path(const char *path) {
  if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
    g_test_skip("no corpus");
    return NULL;
  }
  g_autoptr(TsRun) run = load_path(path);
  return ts_profile_new(run);
}

static char *corpus_path(const char *relative) {
  return g_build_filename(g_getenv("TS_CORPUS") ? g_getenv("TS_CORPUS") : "", relative, NULL);
}

static TsSlice *slice_by(TsProfile *profile, TsGrouping grouping) {
  g_autoptr(TsQuery) query = ts_query_new();
  query->grouping = grouping;
  return ts_slice_new(profile, query, NULL);
}

static void assert_joined(TsProfile *profile) {
  g_assert_cmpuint(profile->warnings->len, ==, profile->run->warnings->len);
  g_autoptr(TsSlice) slice = slice_by(profile, TS_GROUPING_AUTO);
  g_autoptr(TsCosts) costs = ts_costs_new(profile, slice);
  g_assert_cmpfloat(costs->inherited[TS_COST_LIVE_AT_PEAK][0], ==, profile->total.peak);
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    guint32 number = ts_tree_node(profile->tree, profile->bands[band].owner)->stack_id;
    guint32 id = profile->heap->bands[band].id;
    if (profile->heap->breakdown == TS_BREAKDOWN_COST_CENTRE && number != TS_NONE && id != TS_NONE)
      g_assert_cmpuint(number, ==, id);
  }
}

static void test_zoo(void) {
  g_autofree char *zoo = corpus_path("zoo");
  g_autoptr(GDir) dir = g_dir_open(zoo, 0, NULL);
  if (!dir) {
    g_test_skip("no corpus");
    return;
  }
  guint joined = 0;
  for (const char *name; (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_strdup_printf("%s/%s/%s.hp", zoo, name, name);
    g_autoptr(TsProfile) profile = g_file_test(path, G_FILE_TEST_EXISTS) ? open_path(path) : NULL;
    if (profile && profile->has_live_bytes) {
      assert_joined(profile);
      joined++;
    }
  }
  g_assert_cmpuint(joined, >=, 17);
}

static void test_info_table(void) {
  g_autofree char *path = corpus_path("ghc-9.6/info-table/orders.hp");
  g_autoptr(TsProfile) profile = open_path(path);
  if (!profile)
    return;
  g_autoptr(TsSlice) slice = slice_by(profile, TS_GROUPING_AUTO);
  g_assert_cmpstr(profile->heap->bands[slice->groups[0].bands[0]].label, ==, "0x40c5c8");
  g_assert_cmpstr(slice->groups[0].context, ==, "thunk :: Int, Orders.hs:18:39-56");
  g_assert_cmpstr(slice->groups[1].name, ==, "0xa68750");
  g_assert_nonnull(ts_profile_band_note(profile, slice->groups[1].bands[0]));
}

// Unpacks a file of the large pandoc run, and returns its path.
static char *unpack(const char *name) {
  g_autofree char *relative = g_strdup_printf("large/pandoc-hc/%s.xz", name);
  g_autofree char *packed = corpus_path(relative);
  char *path = g_build_filename(g_get_user_cache_dir(), name, NULL);
  g_autofree char *xz = g_find_program_in_path("xz");
  if (!xz || !g_file_test(packed, G_FILE_TEST_EXISTS))
    return path;
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_set_stdout_file_path(launcher, path);
  g_autoptr(GSubprocess) process =
      g_subprocess_launcher_spawn(launcher, NULL, xz, "-dc", packed, NULL);
  g_assert_true(g_subprocess_wait_check(process, NULL, NULL));
  return path;
}

static double share_of_layers(TsProfile *profile, TsGrouping grouping) {
  g_autoptr(TsSlice) slice = slice_by(profile, grouping);
  return 100 - slice->layers[slice->n_layers - 1].figures.share;
}

static void test_pandoc(void) {
  g_free(unpack("convert.prof"));
  g_autofree char *path = unpack("convert.hp");
  g_autoptr(TsProfile) profile = open_path(path);
  if (!profile)
    return;
  assert_joined(profile);
  g_assert_cmpfloat_with_epsilon(profile->total.byte_seconds, 94077372, 0.5);
  g_assert_cmpfloat_with_epsilon(share_of_layers(profile, TS_GROUPING_COST_CENTRE), 38, 0.5);
  g_assert_cmpfloat_with_epsilon(share_of_layers(profile, TS_GROUPING_NAME), 87, 0.5);
  g_assert_cmpfloat_with_epsilon(share_of_layers(profile, TS_GROUPING_MODULE), 54, 0.5);
  g_autoptr(TsSlice) slice = slice_by(profile, TS_GROUPING_AUTO);
  g_assert_cmpstr(slice->layers[0].context, ==, "149 cost centres in Skylighting.Syntax");
  g_assert_nonnull(strstr(slice->grouping_note, "Skylighting.Syntax"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/join-corpus/zoo", test_zoo);
  g_test_add_func("/join-corpus/info-table", test_info_table);
  g_test_add_func("/join-corpus/pandoc", test_pandoc);
  return g_test_run();
}
