// SPDX-License-Identifier: BSD-3-Clause

// Joins -hr bands to the SET lists of the .prof, and those to the tree.

#include "analysis/join.h"
#include "analysis/names.h"

#include <glib/gi18n.h>
#include <string.h>

// A name can hold commas, as in $fShow(,), but only a qualified name follows a separator.
static const char *frame_end(const char *frame) {
  const char *comma = strchr(frame, ',');
  while (comma && ts_qualifier_length(comma + 1) == 0)
    comma = strchr(comma + 1, ',');
  return comma ? comma : frame + strlen(frame);
}

static TsCostCentre first_centre(TsJoin *join, const char *stack) {
  if (!*stack)
    return (TsCostCentre){"MAIN", "MAIN", NULL};
  const char *name = ts_join_keep(join, stack, frame_end(stack) - stack);
  gsize length = ts_qualifier_length(name);
  return (TsCostCentre){name + (length > 0 ? length + 1 : 0), ts_join_keep(join, name, length),
                        NULL};
}

static guint32 place_stack(TsJoin *join, const char *stack) {
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(TsCostCentre));
  while (*stack) {
    TsCostCentre centre = first_centre(join, stack);
    g_array_append_val(frames, centre);
    stack = frame_end(stack);
    stack += *stack == ',';
  }
  guint32 node = 0;
  for (guint i = frames->len; i-- > 0;)
    node = ts_graft_child(join->graft, node, &g_array_index(frames, TsCostCentre, i));
  return node;
}

// The length of a label, less a character that a cut went through.
static gsize intact_length(const char *label) {
  const char *broken = g_utf8_strchr(label, -1, 0xFFFD);
  return broken ? (gsize)(broken - label) : strlen(label);
}

// GHC reuses set numbers, so the label must list the set's innermost cost centres too.
static gboolean set_fits(TsJoin *join, const TsRetainerSet *set, const char *text, gboolean cut) {
  g_autoptr(GString) listed = g_string_new(NULL);
  for (const char **stack = set->stacks; *stack; stack++)
    g_string_append_printf(listed, "%s%s", listed->len ? "," : "",
                           first_centre(join, *stack).label);
  if (!cut)
    return strcmp(listed->str, text) == 0;
  return strncmp(listed->str, text, intact_length(text)) == 0;
}

static int compare_strings(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static guint32 shared_row(TsJoin *join) {
  return ts_join_holding_row(join, _("(held by several retainers)"));
}

static void join_shared_set(TsJoin *join, TsBandInfo *info, const TsRetainerSet *set) {
  GArray *links = ts_join_new_links(join);
  g_autoptr(GString) name = g_string_new(NULL);
  g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  for (const char **stack = set->stacks; *stack; stack++) {
    guint32 node = place_stack(join, *stack);
    g_array_append_val(links, node);
    TsBandInfo member = {0};
    ts_join_name_by_path(join, &member, node, 0);
    g_string_append_printf(name, "%s%s", name->len ? ", " : "", member.name);
    g_ptr_array_add(keys, (gpointer)member.key);
  }
  // A set lists its members in the order of their stack numbers, which another run need not keep.
  g_ptr_array_sort(keys, compare_strings);
  g_autofree char *key = g_strjoinv(", ", (char **)keys->pdata);
  info->key = ts_join_keep(join, key, -1);
  info->name = ts_join_keep(join, name->str, -1);
  info->owner =
      ts_graft_child(join->graft, shared_row(join), &(TsCostCentre){info->name, "", NULL});
  ts_band_info_link(info, links);
}

static void join_set(TsJoin *join, TsBandInfo *info, const TsRetainerSet *set) {
  if (set->stacks[1]) {
    join_shared_set(join, info, set);
    return;
  }
  info->owner = place_stack(join, set->stacks[0]);
  info->stack_is_known = TRUE;
  ts_join_name_by_path(join, info, info->owner, 0);
}

static void join_unlisted(TsJoin *join, TsBandInfo *info, const TsBand *band) {
  const char *text = *ts_band_text(band) ? ts_band_text(band) : band->label;
  info->key = ts_join_keep(join, text, -1);
  g_string_assign(join->text, text);
  g_string_replace(join->text, ",", ", ", 0);
  info->name = ts_join_take_text(join);

  gboolean many = strcmp(band->label, "MANY") == 0;
  guint32 row = many ? shared_row(join) : ts_join_holding_row(join, _("(retainer stacks unknown)"));
  info->owner = ts_graft_child(join->graft, row, &(TsCostCentre){info->name, "", NULL});
  if (many)
    info->note = _("This data has more retainers than -R allows, so GHC does not list them.");
  else if (join->profile->run->retainer_sets->len == 0 || join->profile->run->mixed)
    info->note = _("The stacks of these retainers are in the .prof file of the same run.");
  else
    info->note = _("The .prof file does not list this retainer set. GHC reuses set numbers from "
                   "one census to the next, and lists only one set for each.");
}

void ts_join_retainers(TsJoin *join) {
  const TsRun *run = join->profile->run;
  const TsHeap *heap = join->profile->heap;
  g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
  for (guint i = 0; !run->mixed && i < run->retainer_sets->len; i++) {
    TsRetainerSet *set = &g_array_index(run->retainer_sets, TsRetainerSet, i);
    if (set->stacks && set->stacks[0])
      g_hash_table_insert(sets, GUINT_TO_POINTER(set->id), set);
  }
  // -L cuts these labels without a sign, so any label as long as the longest may be cut.
  gsize longest = 0;
  for (guint32 band = 0; band < heap->n_bands; band++)
    longest = MAX(longest, intact_length(heap->bands[band].label));

  for (guint32 i = 0; i < heap->n_bands; i++) {
    const TsBand *band = &heap->bands[i];
    const TsRetainerSet *set = g_hash_table_lookup(sets, GUINT_TO_POINTER(band->id));
    gsize length = intact_length(band->label);
    gboolean cut = length == longest || band->label[length];
    if (set && set_fits(join, set, ts_band_text(band), cut))
      join_set(join, &join->profile->bands[i], set);
    else
      join_unlisted(join, &join->profile->bands[i], band);
  }
}
