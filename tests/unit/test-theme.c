// SPDX-License-Identifier: BSD-3-Clause

#include "support/scene.h"

static TsColour colour_of(const Scene *scene, guint32 layer) {
  return ts_palette_colour(scene->palette, ts_theme(FALSE), &scene->slice->layers[layer]);
}

static void test_neighbours_differ(void) {
  g_autoptr(Scene) scene = scene_of_heap(5, 60, scene_noise);
  scene->query->n_layers = 50;
  ts_palette_free(scene->palette);
  scene->palette = ts_palette_new();
  scene_update(scene);
  const TsLayer *layers = scene->slice->layers;
  for (guint dark = 0; dark < 2; dark++)
    for (guint32 i = 1; layers[i].group != TS_NONE; i++)
      g_assert_cmpfloat(
          ts_colour_distance(ts_palette_colour(scene->palette, ts_theme(dark), &layers[i - 1]),
                             ts_palette_colour(scene->palette, ts_theme(dark), &layers[i])),
          >=, TS_DISTINCT_COLOURS);
}

static void test_distance_allows_for_colour_blindness(void) {
  TsColour red = {0.8, 0.4, 0.3, 1}, green = {0.45, 0.58, 0.3, 1}, blue = {0.2, 0.3, 0.8, 1};
  g_assert_cmpfloat(ts_colour_distance(red, green), <, TS_DISTINCT_COLOURS);
  g_assert_cmpfloat(ts_colour_distance(red, blue), >, TS_DISTINCT_COLOURS);
}

static void assert_no_colour_twice(const Scene *scene) {
  for (guint32 i = 0; i < scene->slice->n_layers; i++)
    for (guint32 j = 0; j < i; j++)
      g_assert_cmpfloat(ts_colour_distance(colour_of(scene, i), colour_of(scene, j)), >, 0);
}

static guint64 falling(G_GNUC_UNUSED guint census, guint band) {
  return 1000 * (100 - band);
}

static void test_colours_last(void) {
  g_autoptr(Scene) scene = scene_of_heap(3, 40, falling);
  TsText third = ts_colour_hex(colour_of(scene, 3));
  assert_no_colour_twice(scene);
  g_assert_cmpfloat(
      ts_colour_distance(colour_of(scene, scene->slice->n_layers - 1), ts_theme(FALSE)->other), ==,
      0);

  // The second filter brings together bands that were given the same colours in separate views.
  static const char *const filters[] = {"band2.", "band(3|4|5|6|2.)$"};
  for (guint i = 0; i < G_N_ELEMENTS(filters); i++) {
    g_free(scene->query->filter);
    scene->query->filter = g_strdup(filters[i]);
    scene_update(scene);
    assert_no_colour_twice(scene);
  }
  g_assert_cmpstr(scene->slice->layers[0].name, ==, "band3");
  TsText now = ts_colour_hex(colour_of(scene, 0));
  g_assert_cmpstr(now.text, ==, third.text);
}

static void test_neighbours_differ_in_any_order(void) {
  static const TsSort sorts[] = {TS_SORT_NAME, TS_SORT_GROWTH, TS_SORT_VARIATION, TS_SORT_SIZE};
  g_autoptr(Scene) scene = scene_of_heap(9, 12, scene_noise);
  for (guint i = 0; i < G_N_ELEMENTS(sorts); i++) {
    scene->query->sort = sorts[i];
    scene_update(scene);
    assert_no_colour_twice(scene);
    for (guint32 layer = 1; layer < scene->slice->n_layers; layer++)
      g_assert_cmpfloat(ts_colour_distance(colour_of(scene, layer - 1), colour_of(scene, layer)),
                        >=, TS_DISTINCT_COLOURS);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/theme/neighbours-differ", test_neighbours_differ);
  g_test_add_func("/theme/colour-blindness", test_distance_allows_for_colour_blindness);
  g_test_add_func("/theme/colours-last", test_colours_last);
  g_test_add_func("/theme/any-order", test_neighbours_differ_in_any_order);
  return g_test_run();
}
