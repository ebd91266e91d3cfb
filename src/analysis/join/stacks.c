// SPDX-License-Identifier: BSD-3-Clause

// Joins -hc bands to the tree: by stack number, else by an eventlog's stack, else by label text.

#include "analysis/join/join.h"
#include "analysis/names.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <string.h>

#define EVENTLOG_STACK_LIMIT 255
#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

// The part of a label that can be trusted.
typedef struct {
  const char *text;
  gsize length;
  gboolean cut; // by -L
} Label;

static Label label_of(const TsBand *band) {
  Label label = {ts_band_text(band), strlen(ts_band_text(band)), FALSE};
  if (band->id == TS_NONE || label.length <= 3 || !g_str_has_suffix(label.text, "..."))
    return label;
  label.cut = TRUE;
  label.length -= 3;
  // The cut can fall inside a character.
  while (label.length > 3 && memcmp(label.text + label.length - 3, REPLACEMENT_CHARACTER, 3) == 0)
    label.length -= 3;
  return label;
}

// Writes a node's path as -hc would, stopping once it is longer than `limit`.
static void write_path(GString *text, const TsTree *tree, guint32 node, gsize limit) {
  g_string_truncate(text, 0);
  ts_append_centre_name(text, ts_tree_centre(tree, node));
  while (node != 0 && (node = ts_tree_node(tree, node)->parent) != 0 && text->len <= limit) {
    g_string_append_c(text, '/');
    ts_append_centre_name(text, ts_tree_centre(tree, node));
  }
}

static gboolean label_fits(const TsTree *tree, guint32 node, Label label, GString *path) {
  if (tree->nesting_uncertain) {
    write_path(path, tree, node, 0);
    return strncmp(label.text, path->str, MIN(path->len, label.length)) == 0;
  }
  write_path(path, tree, node, label.length);
  return (label.cut ? path->len >= label.length : path->len == label.length) &&
         memcmp(path->str, label.text, label.length) == 0;
}

// Returns how many numbers belong to a row that reads differently.
static guint32 join_by_number(TsJoin *join) {
  const TsHeap *heap = join->profile->heap;
  g_autoptr(GHashTable) node_of_id = g_hash_table_new(NULL, NULL);
  for (guint32 node = 0; node < join->report->nodes->len; node++)
    g_hash_table_insert(node_of_id, GUINT_TO_POINTER(ts_tree_node(join->report, node)->stack_id),
                        GUINT_TO_POINTER(node));

  g_autoptr(GString) path = g_string_new(NULL);
  guint32 contradicted = 0;
  for (guint32 band = 0; band < heap->n_bands; band++) {
    gpointer node = NULL;
    if (heap->bands[band].id == TS_NONE ||
        !g_hash_table_lookup_extended(node_of_id, GUINT_TO_POINTER(heap->bands[band].id), NULL,
                                      &node))
      continue;
    if (label_fits(join->report, GPOINTER_TO_UINT(node), label_of(&heap->bands[band]), path))
      join->profile->bands[band].owner = GPOINTER_TO_UINT(node);
    else
      contradicted++;
  }
  return contradicted;
}

// The rows that each label could stand for, when nothing else tells.
typedef struct {
  GHashTable *whole, *cut; // text → GArray of nodes
  GArray *cut_lengths;     // gsize; -L gives one, and cut characters a few more
  gsize longest;
} Candidates;

static void clear_candidates(Candidates *candidates) {
  g_hash_table_unref(candidates->whole);
  g_hash_table_unref(candidates->cut);
  g_array_unref(candidates->cut_lengths);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Candidates, clear_candidates)

static GArray *candidates_for(TsJoin *join, const Candidates *candidates, Label label) {
  return g_hash_table_lookup(label.cut ? candidates->cut : candidates->whole,
                             ts_join_keep(join, label.text, label.length));
}

static void ask_for_candidates(TsJoin *join, Candidates *candidates, Label label) {
  if (candidates_for(join, candidates, label))
    return;
  g_hash_table_insert(label.cut ? candidates->cut : candidates->whole,
                      (gpointer)ts_join_keep(join, label.text, label.length),
                      ts_join_new_links(join));
  candidates->longest = MAX(candidates->longest, label.length);
  for (guint i = 0; i < candidates->cut_lengths->len; i++)
    if (g_array_index(candidates->cut_lengths, gsize, i) == label.length)
      return;
  if (label.cut)
    g_array_append_val(candidates->cut_lengths, label.length);
}

static void offer(GHashTable *table, char *path, gsize length, guint32 node) {
  char next = path[length];
  path[length] = '\0';
  GArray *nodes = g_hash_table_lookup(table, path);
  path[length] = next;
  if (nodes)
    g_array_append_val(nodes, node);
}

static void find_candidates(const TsTree *tree, Candidates *candidates) {
  // -L n cuts only a path longer than n bytes, and keeps n − 4 of them.
  const gsize dropped = 4;
  g_autoptr(GString) path = g_string_new(NULL);
  for (guint32 node = 1; candidates->longest > 0 && node < tree->nodes->len; node++) {
    if (tree->has_bytes && ts_tree_node(tree, node)->bytes == 0)
      continue; // it allocated nothing, so it holds nothing
    write_path(path, tree, node, candidates->longest + dropped);
    offer(candidates->whole, path->str, path->len, node);
    for (guint i = 0; i < candidates->cut_lengths->len; i++) {
      gsize length = g_array_index(candidates->cut_lengths, gsize, i);
      if (path->len > length + dropped)
        offer(candidates->cut, path->str, length, node);
    }
  }
}

// The length of the first name in a label. A slash ends it, except in the usual operators.
static gsize frame_length(const char *text, gsize length) {
  static const char *const operators[] = {
      "<//>", "</>", "$//", "&//", "//", "/=", "/\\", "\\/", "$/", "&/", "/"};
  gsize start = g_str_has_prefix(text, "$c") ? 2 : 0; // a class method
  for (gsize i = 0; g_ascii_ispunct(text[start]) && i < G_N_ELEMENTS(operators); i++) {
    gsize end = start + strlen(operators[i]);
    if (end <= length && g_str_has_prefix(text + start, operators[i]) &&
        (end == length || text[end] == '/'))
      return end;
  }
  const char *slash = memchr(text + 1, '/', length - 1);
  return slash ? (gsize)(slash - text) : length;
}

static void frames_of_label(TsJoin *join, Label label, GArray *frames) {
  gsize at = 0;
  while (at < label.length) {
    gsize length = frame_length(label.text + at, label.length - at);
    if (label.cut && at + length == label.length)
      break;
    TsCostCentre centre = ts_join_centre_named(join, label.text + at, length);
    g_array_append_val(frames, centre);
    at += length + 1;
  }
  if (!label.cut)
    return;
  g_string_append_len(join->text, label.text + at, label.length - at);
  g_string_append(join->text, "…");
  TsCostCentre rest = {ts_join_take_text(join), "", NULL};
  g_array_append_val(frames, rest);
}

// The deepest row that is above all of some rows, which are in the tree's order.
static guint32 common_caller(const TsTree *tree, const GArray *nodes) {
  guint32 first = g_array_index(nodes, guint32, 0);
  guint32 caller = g_array_index(nodes, guint32, nodes->len - 1);
  while (caller >= first)
    caller = ts_tree_node(tree, caller)->parent;
  return caller;
}

// Finds or adds the band's row; under `caller` if its stack is cut. Returns the node that its path
// hangs from.
static guint32 place(TsJoin *join, const TsBand *band, guint32 caller, TsBandInfo *info) {
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(TsCostCentre));
  Label label = label_of(band);
  if (band->stack)
    for (guint32 i = 0; i < band->depth; i++)
      g_array_append_vals(frames, band->stack[i], 1);
  else if (strcmp(label.text, "MAIN") != 0)
    frames_of_label(join, label, frames);

  gboolean cut = band->stack ? band->depth >= EVENTLOG_STACK_LIMIT : label.cut;
  guint32 top = cut ? ts_join_holding_row(join, caller, _("(callers cut off)")) : 0;
  info->owner = top;
  for (guint i = frames->len; i-- > 0;)
    info->owner = ts_graft_child(join->graft, info->owner, &g_array_index(frames, TsCostCentre, i));

  if (cut && band->stack)
    info->note = _("An eventlog keeps only the innermost 255 cost centres of a stack, so the outer "
                   "callers are unknown.");
  else if (cut)
    info->note = _("GHC cut this label short, so the outer callers are unknown. Run with -L200, or "
                   "with -p and keep the .prof file.");
  else if (join->report && join->report->origin == TS_TREE_REPORT &&
           ts_graft_added(join->graft, info->owner))
    info->note = _("The time report has no row for this stack, so one was added for its live "
                   "bytes. GHC leaves out built-in and costless stacks unless run with -pa.");
  return top;
}

static void warn_of_contradictions(TsProfile *profile, guint32 count) {
  g_ptr_array_add(
      profile->warnings,
      g_strdup_printf(ngettext("%s band has the number of a different stack in the time report, "
                               "which may be from another run. It was joined by name instead.",
                               "%s bands have the number of a different stack in the time report, "
                               "which may be from another run. They were joined by name instead.",
                               ts_plural(count)),
                      ts_count(count).text));
}

void ts_join_stacks(TsJoin *join) {
  TsProfile *profile = join->profile;
  const TsHeap *heap = profile->heap;
  // A tree of time samples lacks most stacks, so a cut label that fits one of them proves nothing.
  gboolean by_text = join->report && join->report->origin == TS_TREE_REPORT;
  if (by_text && join->report->has_stack_ids && !profile->run->mixed) {
    guint32 contradicted = join_by_number(join);
    by_text = contradicted > 0;
    if (contradicted > 0)
      warn_of_contradictions(profile, contradicted);
  }

  g_auto(Candidates) candidates = {g_hash_table_new(g_str_hash, g_str_equal),
                                   g_hash_table_new(g_str_hash, g_str_equal),
                                   g_array_new(FALSE, FALSE, sizeof(gsize)), 0};
  for (guint32 band = 0; by_text && band < heap->n_bands; band++)
    if (profile->bands[band].owner == TS_NONE && !heap->bands[band].stack)
      ask_for_candidates(join, &candidates, label_of(&heap->bands[band]));
  if (by_text)
    find_candidates(join->report, &candidates);

  for (guint32 band = 0; band < heap->n_bands; band++) {
    TsBandInfo *info = &profile->bands[band];
    const GArray *nodes = NULL;
    if (by_text && info->owner == TS_NONE && !heap->bands[band].stack)
      nodes = candidates_for(join, &candidates, label_of(&heap->bands[band]));
    if (nodes && nodes->len == 1)
      info->owner = g_array_index(nodes, guint32, 0);
    guint32 caller = nodes && nodes->len > 1 ? common_caller(join->report, nodes) : 0;
    guint32 top = info->owner == TS_NONE ? place(join, &heap->bands[band], caller, info) : 0;
    info->stack_is_known = top == 0;
    ts_join_name_by_path(join, info, info->owner, top);
    if (nodes && nodes->len > 1) {
      ts_join_link_to_any(join, info, nodes);
      info->note =
          _("This label fits several stacks of the time report, and all of them are linked. "
            "Run with -p instead of -pj, or add -l, to tell them apart.");
    }
  }
}
