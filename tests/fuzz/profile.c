// SPDX-License-Identifier: BSD-3-Clause

#include "fuzz/targets.h"

#include "analysis/diagnosis.h"
#include "formats/loader.h"

#include <math.h>

static void check_tree(const TsTree *tree) {
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    const TsNode *node = ts_tree_node(tree, i);
    g_assert_cmpuint(node->centre, <, tree->centres->len);
    g_assert_true(i == 0 ? node->parent == TS_NONE : node->parent < i);
    g_assert_true(i == 0 ? node->end == tree->nodes->len
                         : node->end <= ts_tree_node(tree, node->parent)->end);
    g_assert_true(isfinite(node->inherited_time) && isfinite(node->inherited_alloc));
    g_assert_true(g_utf8_validate(ts_tree_centre(tree, i)->label, -1, NULL));
  }
}

static void check_timeline(const TsTimeline *timeline) {
  for (guint gauge = 0; gauge < TS_N_GAUGES; gauge++) {
    const TsReading *readings = (gconstpointer)timeline->gauges[gauge]->data;
    for (guint i = 1; i < timeline->gauges[gauge]->len; i++)
      g_assert_cmpfloat(readings[i - 1].time, <=, readings[i].time);
  }
}

void ts_fuzz_profile(const guint8 *data, gsize size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  g_autoptr(TsLoader) loader = ts_loader_new(TRUE);
  ts_loader_add_text(loader, "input", bytes);
  g_autoptr(GError) error = NULL;
  g_autoptr(TsRun) run = ts_loader_read(loader, NULL, NULL, NULL, &error);
  g_assert_true((run == NULL) == (error != NULL));
  if (!run)
    return;
  if (run->tree)
    check_tree(run->tree);
  if (run->timeline)
    check_timeline(run->timeline);

  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_autoptr(TsDiagnosis) diagnosis = ts_diagnosis_new(profile);
  for (guint i = 0; i < diagnosis->sections->len; i++) {
    g_autofree char *text = ts_section_to_text(diagnosis->sections->pdata[i]);
    g_assert_true(g_utf8_validate(text, -1, NULL));
  }
}
