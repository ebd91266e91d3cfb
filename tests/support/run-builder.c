// SPDX-License-Identifier: BSD-3-Clause

#include "support/run-builder.h"

#include <string.h>

static guint64 number(const char *text) {
  return g_ascii_strtoull(text, NULL, 10);
}

TsHeap *ts_test_heap_new(TsBreakdown breakdown, const char *const *labels, guint32 n_bands,
                         const double *times, guint32 n_censuses, const guint64 *bytes) {
  TsHeap *heap = ts_heap_new();
  TsStrings *strings = ts_strings_new();
  guint32 *cell_bands = g_new(guint32, (gsize)n_bands * n_censuses);
  guint64 *cell_bytes = g_new(guint64, (gsize)n_bands * n_censuses);
  ts_heap_keep(heap, strings, (GDestroyNotify)ts_strings_unref);
  ts_heap_keep(heap, cell_bands, g_free);
  ts_heap_keep(heap, cell_bytes, g_free);
  heap->breakdown = breakdown;
  heap->finished = TRUE;
  heap->n_bands = n_bands;
  heap->bands = g_new0(TsBand, n_bands);
  for (guint32 band = 0; band < n_bands; band++) {
    const char *label = heap->bands[band].label = ts_strings_intern(strings, labels[band], -1);
    heap->bands[band].id = *label == '(' && g_ascii_isdigit(label[1]) ? number(label + 1) : TS_NONE;
  }

  heap->n_censuses = n_censuses;
  heap->times[TS_CLOCK_MUTATOR] = g_memdup2(times, n_censuses * sizeof *times);
  heap->censuses = g_new(TsCensus, n_censuses);
  for (guint32 i = 0; i < n_censuses; i++) {
    TsCensus *census = &heap->censuses[i];
    *census = (TsCensus){.bands = cell_bands, .bytes = cell_bytes};
    for (guint32 band = 0; band < n_bands; band++, bytes++) {
      if (*bytes == 0)
        continue;
      *cell_bands++ = band;
      *cell_bytes++ = *bytes;
      census->total += *bytes;
      census->count++;
    }
  }
  return heap;
}

static GStrv split_lines(const char *text) {
  g_autofree char *trimmed = g_strchomp(g_strdup(text));
  return g_strsplit(trimmed, "\n", -1);
}

TsRun *ts_test_run_new(TsBreakdown breakdown, const char *bands) {
  g_auto(GStrv) lines = split_lines(bands);
  guint32 n_bands = g_strv_length(lines);
  g_autoptr(GArray) bytes = g_array_new(FALSE, TRUE, sizeof(guint64));
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint32 band = 0; band < n_bands; band++) {
    char *tab = strrchr(lines[band], '\t');
    *tab = '\0';
    g_auto(GStrv) values = g_strsplit(tab + 1, " ", -1);
    for (guint32 census = 0; values[census]; census++) {
      if (census == times->len) {
        double time = census + 1;
        g_array_append_val(times, time);
        g_array_set_size(bytes, times->len * n_bands);
      }
      g_array_index(bytes, guint64, census * n_bands + band) = number(values[census]);
    }
  }
  TsRun *run = ts_run_new();
  run->heap = ts_test_heap_new(breakdown, (const char *const *)lines, n_bands,
                               (gconstpointer)times->data, times->len, (gconstpointer)bytes->data);
  return run;
}

TsTree *ts_test_tree_new(const char *rows) {
  TsTree *tree = ts_tree_new(TS_TREE_REPORT);
  g_autoptr(TsTreeBuilder) builder = ts_tree_builder_new(tree);
  g_auto(GStrv) lines = split_lines(rows);
  tree->ticks = tree->alloc_bytes = 0;
  for (guint32 i = 0; lines[i]; i++) {
    guint32 depth = strspn(lines[i], " ");
    g_auto(GStrv) words = g_strsplit(lines[i] + depth, " ", -1);
    g_assert_cmpuint(g_strv_length(words), ==, 7);
    TsNode node = {.centre = ts_tree_builder_centre(builder, words[0], words[1], words[2]),
                   .parent = i - 1,
                   .depth = depth,
                   .stack_id = number(words[3]),
                   .entries = number(words[4]),
                   .ticks = number(words[5]),
                   .bytes = number(words[6])};
    while (node.parent != TS_NONE && ts_tree_node(tree, node.parent)->depth >= depth)
      node.parent = ts_tree_node(tree, node.parent)->parent;
    g_array_append_val(tree->nodes, node);
    tree->ticks += (gint64)node.ticks;
    tree->alloc_bytes += (gint64)node.bytes;
  }
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    TsNode *node = ts_tree_node(tree, i);
    node->time = 100 * (double)node->ticks / (double)MAX(tree->ticks, 1);
    node->alloc = 100 * (double)node->bytes / (double)MAX(tree->alloc_bytes, 1);
  }
  ts_tree_close(tree);
  ts_tree_inherit(tree);
  tree->has_entries = tree->has_time = tree->has_alloc = TRUE;
  tree->has_ticks = tree->has_bytes = tree->has_stack_ids = TRUE;
  return tree;
}
