// SPDX-License-Identifier: BSD-3-Clause

#include "support/scene.h"

#include "formats/loader.h"

#include <math.h>

char *scene_hp(guint n_censuses, guint n_bands, const char *prefix, SceneBytes bytes) {
  GString *text = g_string_new("JOB \"demo +RTS -hy\"\nDATE \"Sat Jan  2 16:02 2027\"\n"
                               "SAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n");
  for (guint census = 0; census < n_censuses; census++) {
    g_string_append_printf(text, "BEGIN_SAMPLE %u.0\n", census + 1);
    for (guint band = 0; band < n_bands; band++)
      g_string_append_printf(text, "%s%u\t%" G_GUINT64_FORMAT "\n", prefix, band,
                             bytes(census, band));
    g_string_append_printf(text, "END_SAMPLE %u.0\n", census + 1);
  }
  return g_string_free(text, FALSE);
}

guint64 scene_noise(guint census, guint band) {
  guint32 place[] = {census, band};
  return 1000 + ts_hash_bytes(place, sizeof place) % 100000;
}

TsRun *scene_read(const char *text) {
  g_autoptr(TsLoader) loader = ts_loader_new(TRUE);
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autoptr(GError) error = NULL;
  ts_loader_add_text(loader, "demo", bytes);
  TsRun *run = ts_loader_read(loader, NULL, NULL, NULL, &error);
  g_assert_no_error(error);
  return run;
}

Scene *scene_new(TsRun *run) {
  Scene *scene = g_new0(Scene, 1);
  scene->profile = ts_profile_new(run);
  ts_run_unref(run);
  scene->diagnosis = ts_diagnosis_new(scene->profile);
  scene->query = ts_query_new();
  scene->query->grouping = TS_GROUPING_NONE;
  scene->palette = ts_palette_new();
  scene->notes = ts_note_array_new();
  const TsTheme *theme = ts_theme(FALSE);
  scene->export = (TsExport){
      .diagnosis = scene->diagnosis,
      .theme = theme,
      .width = TS_FIGURE_WIDTH,
      .height = TS_FIGURE_HEIGHT,
      .findings = TRUE,
      .chart = {.palette = scene->palette,
                .theme = theme,
                .notes = scene->notes,
                .divergence = NAN},
      .flame = {.weight = TS_COST_TIME, .theme = theme},
  };
  scene_update(scene);
  return scene;
}

Scene *scene_of_heap(guint n_censuses, guint n_bands, SceneBytes bytes) {
  g_autofree char *text = scene_hp(n_censuses, n_bands, "band", bytes);
  return scene_new(scene_read(text));
}

void scene_update(Scene *scene) {
  g_clear_pointer(&scene->slice, ts_slice_unref);
  g_clear_pointer(&scene->costs, ts_costs_unref);
  if (scene->profile->heap) {
    scene->slice = ts_slice_new(scene->profile, scene->query, NULL);
    ts_palette_assign(scene->palette, scene->slice, NULL);
    ts_chart_extent(scene->slice, &scene->export.chart.from, &scene->export.chart.to);
  }
  if (scene->profile->tree)
    scene->costs = ts_costs_new(scene->profile, scene->slice);
  scene->export.chart.slice = scene->slice;
  scene->export.flame.costs = scene->costs;
}

TsNote *scene_add_note(Scene *scene, double time, const char *text) {
  TsNote *note = ts_note_new(text, TS_CLOCK_MUTATOR, time);
  g_ptr_array_add(scene->notes, note);
  return note;
}

void scene_free(Scene *scene) {
  g_clear_pointer(&scene->slice, ts_slice_unref);
  g_clear_pointer(&scene->costs, ts_costs_unref);
  g_ptr_array_unref(scene->notes);
  ts_palette_free(scene->palette);
  ts_query_free(scene->query);
  ts_diagnosis_unref(scene->diagnosis);
  ts_profile_unref(scene->profile);
  g_free(scene);
}
