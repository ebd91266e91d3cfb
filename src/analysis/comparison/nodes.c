// SPDX-License-Identifier: BSD-3-Clause

// Matches the nodes of two trees by their path of labels and modules. Sources only decide between
// siblings that are otherwise the same, since any edit moves them.

#include "analysis/comparison/private.h"
#include "analysis/names.h"

// Numbers that are equal for the same cost centre in both trees.
typedef struct {
  guint32 *before, *after; // for each centre
  guint32 *waiting;        // for each number, an unmatched child of the node in hand, or TS_NONE
} Numbering;

typedef struct {
  const TsTree *before, *after;
  guint32 *match;
  guint32 *next_waiting; // for each node of `before`
  guint8 *taken;         // likewise
} Matching;

static guint32 *number_centres(GHashTable *numbers, const TsTree *tree, gboolean with_module,
                               gboolean with_source) {
  guint32 *result = g_new(guint32, tree->centres->len);
  for (guint i = 0; i < tree->centres->len; i++) {
    const TsCostCentre *centre = &g_array_index(tree->centres, TsCostCentre, i);
    g_autoptr(GString) name = g_string_new(NULL);
    ts_append_stable_name(name, centre->label, strlen(centre->label));
    g_string_append_printf(name, "\n%s\n%s", with_module ? centre->module : "",
                           with_source && centre->source ? centre->source : "");
    gpointer number;
    if (!g_hash_table_lookup_extended(numbers, name->str, NULL, &number)) {
      number = GUINT_TO_POINTER(g_hash_table_size(numbers));
      g_hash_table_insert(numbers, g_strdup(name->str), number);
    }
    result[i] = GPOINTER_TO_UINT(number);
  }
  return result;
}

static Numbering number_both(const TsTree *before, const TsTree *after, gboolean with_source) {
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gboolean with_module = before->origin != TS_TREE_BANDS && after->origin != TS_TREE_BANDS;
  Numbering numbering = {
      .before = number_centres(numbers, before, with_module, with_source),
      .after = number_centres(numbers, after, with_module, with_source),
  };
  numbering.waiting = g_new(guint32, g_hash_table_size(numbers));
  memset(numbering.waiting, 0xff, g_hash_table_size(numbers) * sizeof(guint32));
  return numbering;
}

static void clear_numbering(Numbering *numbering) {
  g_free(numbering->before);
  g_free(numbering->after);
  g_free(numbering->waiting);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Numbering, clear_numbering)

static void match_children(Matching *matching, const Numbering *numbering, guint32 parent) {
  const TsNode *before = ts_tree_node(matching->before, 0);
  const TsNode *after = ts_tree_node(matching->after, 0);
  guint32 twin = matching->match[parent];
  // Each name's children wait in a ring that is entered at its last, so they leave in order.
  for (guint32 child = twin + 1; child < before[twin].end; child = before[child].end) {
    if (matching->taken[child])
      continue;
    guint32 *last = &numbering->waiting[numbering->before[before[child].centre]];
    matching->next_waiting[child] = *last == TS_NONE ? child : matching->next_waiting[*last];
    if (*last != TS_NONE)
      matching->next_waiting[*last] = child;
    *last = child;
  }
  for (guint32 child = parent + 1; child < after[parent].end; child = after[child].end) {
    guint32 *last = &numbering->waiting[numbering->after[after[child].centre]];
    if (matching->match[child] != TS_NONE || *last == TS_NONE)
      continue;
    guint32 first = matching->next_waiting[*last];
    matching->next_waiting[*last] = matching->next_waiting[first];
    if (first == *last)
      *last = TS_NONE;
    matching->match[child] = first;
    matching->taken[first] = TRUE;
  }
  for (guint32 child = twin + 1; child < before[twin].end; child = before[child].end)
    numbering->waiting[numbering->before[before[child].centre]] = TS_NONE;
}

void ts_comparison_match_nodes(TsComparison *comparison) {
  const TsTree *before = comparison->before->profile->tree;
  const TsTree *after = comparison->after->profile->tree;
  if (!before || !after || (before->origin == TS_TREE_NATIVE) != (after->origin == TS_TREE_NATIVE))
    return;
  guint32 *match = comparison->before_node = g_new(guint32, after->nodes->len);
  memset(match, 0xff, after->nodes->len * sizeof *match);
  match[0] = 0;

  g_autofree guint32 *next_waiting = g_new(guint32, before->nodes->len);
  g_autofree guint8 *taken = g_new0(guint8, before->nodes->len);
  Matching matching = {before, after, match, next_waiting, taken};
  g_auto(Numbering) by_source = number_both(before, after, TRUE);
  g_auto(Numbering) by_name = number_both(before, after, FALSE);
  for (guint32 node = 0; node < after->nodes->len; node++)
    if (match[node] != TS_NONE) {
      match_children(&matching, &by_source, node);
      match_children(&matching, &by_name, node);
    }
}
