// SPDX-License-Identifier: BSD-3-Clause

// Matches the nodes of two trees by their path of labels and modules. Siblings of one name, such as
// the lambdas of one function, are told apart by what they call, and only then by their place in
// the source, since any edit moves that.

#include "analysis/comparison/private.h"
#include "analysis/names.h"

// More siblings of one name than this are matched a batch at a time.
#define MOST_TWINS 16

typedef struct {
  const TsTree *tree;
  guint32 *names;   // for each centre, a number that is equal for the same name in both trees
  guint64 *callees; // for each node, one bit for the name of each child
  guint32 *first;   // for each name, a child of the node in hand that has it, or TS_NONE
  guint32 *next;    // for each node, the next such child
} Side;

static guint32 name_of(const Side *side, guint32 node) {
  return side->names[ts_tree_node(side->tree, node)->centre];
}

static Side side_new(const TsTree *tree, GHashTable *numbers, gboolean with_module,
                     gsize most_names) {
  Side side = {tree, g_new0(guint32, tree->centres->len), g_new0(guint64, tree->nodes->len),
               g_new(guint32, most_names), g_new(guint32, tree->nodes->len)};
  memset(side.first, 0xff, most_names * sizeof(guint32));
  for (guint i = 0; i < tree->centres->len; i++) {
    const TsCostCentre *centre = &g_array_index(tree->centres, TsCostCentre, i);
    g_autoptr(GString) name = g_string_new(NULL);
    ts_append_stable_name(name, centre->label, strlen(centre->label));
    g_string_append_printf(name, "\n%s", with_module ? centre->module : "");
    gpointer number;
    if (!g_hash_table_lookup_extended(numbers, name->str, NULL, &number)) {
      number = GUINT_TO_POINTER(g_hash_table_size(numbers));
      g_hash_table_insert(numbers, g_strdup(name->str), number);
    }
    side.names[i] = GPOINTER_TO_UINT(number);
  }
  for (guint32 node = 1; node < tree->nodes->len; node++)
    side.callees[ts_tree_node(tree, node)->parent] |= (guint64)1 << name_of(&side, node) % 64;
  return side;
}

static void clear_side(Side *side) {
  g_free(side->names);
  g_free(side->callees);
  g_free(side->first);
  g_free(side->next);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, clear_side)

static void list_children(Side *side, guint32 parent) {
  const TsNode *nodes = ts_tree_node(side->tree, 0);
  for (guint32 child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
    side->next[child] = side->first[name_of(side, child)];
    side->first[name_of(side, child)] = child;
  }
}

// Takes a batch of the listed children of one name, in the tree's order.
static guint take_twins(Side *side, guint32 name, guint32 *twins) {
  guint count = 0;
  for (guint32 *child = &side->first[name]; *child != TS_NONE && count < MOST_TWINS;
       *child = side->next[*child]) {
    memmove(twins + 1, twins, count++ * sizeof *twins);
    twins[0] = *child;
  }
  return count;
}

static int likeness(const Side *before, guint32 was, const Side *after, guint32 now) {
  gboolean same_source = g_strcmp0(ts_tree_centre(before->tree, was)->source,
                                   ts_tree_centre(after->tree, now)->source) == 0;
  gboolean same_callees = before->callees[was] == after->callees[now];
  return 4 * __builtin_popcountll(before->callees[was] & after->callees[now]) + 2 * same_callees +
         same_source;
}

// Pairs the most alike first.
static void match_twins(Side *before, Side *after, guint32 name, guint32 *match) {
  guint32 was[MOST_TWINS], now[MOST_TWINS];
  guint n_was = take_twins(before, name, was), n_now = take_twins(after, name, now);
  for (guint pairs = MIN(n_was, n_now); pairs > 0; pairs--) {
    guint best_was = 0, best_now = 0;
    int best = -1;
    for (guint i = 0; i < n_was; i++)
      for (guint j = 0; j < n_now && was[i] != TS_NONE; j++) {
        int score = match[now[j]] == TS_NONE ? likeness(before, was[i], after, now[j]) : -1;
        if (score > best) {
          best = score;
          best_was = i;
          best_now = j;
        }
      }
    match[now[best_now]] = was[best_was];
    was[best_was] = TS_NONE;
  }
}

static void unlist_children(Side *side, guint32 parent) {
  const TsNode *nodes = ts_tree_node(side->tree, 0);
  for (guint32 child = parent + 1; child < nodes[parent].end; child = nodes[child].end)
    side->first[name_of(side, child)] = TS_NONE;
}

static void match_children(Side *before, Side *after, guint32 parent, guint32 *match) {
  const TsNode *nodes = ts_tree_node(after->tree, 0);
  list_children(before, match[parent]);
  list_children(after, parent);
  // Each turn takes a batch of one name off the lists, and a name gets a turn for each child.
  for (guint32 child = parent + 1; child < nodes[parent].end; child = nodes[child].end)
    match_twins(before, after, name_of(after, child), match);
  unlist_children(before, match[parent]);
}

void ts_comparison_match_nodes(TsComparison *comparison) {
  const TsTree *was = comparison->before->profile->tree;
  const TsTree *now = comparison->after->profile->tree;
  if (!was || !now || (was->origin == TS_TREE_NATIVE) != (now->origin == TS_TREE_NATIVE))
    return;
  guint32 *match = comparison->before_node = g_new(guint32, now->nodes->len);
  memset(match, 0xff, now->nodes->len * sizeof *match);
  match[0] = 0;

  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gboolean with_module = was->origin != TS_TREE_BANDS && now->origin != TS_TREE_BANDS;
  gsize most_names = was->centres->len + now->centres->len;
  g_auto(Side) before = side_new(was, numbers, with_module, most_names);
  g_auto(Side) after = side_new(now, numbers, with_module, most_names);
  for (guint32 node = 0; node < now->nodes->len; node++)
    if (match[node] != TS_NONE)
      match_children(&before, &after, node, match);
}
