// SPDX-License-Identifier: BSD-3-Clause

// Joins -hr bands to the SET lists of the .prof, and those to the tree.
//
// GHC numbers the sets anew at each census and lists only those of the last, so one set can be
// many bands, and a number proves little. The label's list of names has to fit as well.

#include "analysis/join/join.h"
#include "analysis/names.h"

#include <glib/gi18n.h>
#include <string.h>

#define DEFAULT_LABEL_LIMIT 25 // one less up to GHC 7.0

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

static int compare_strings(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static guint32 shared_row(TsJoin *join) {
  return ts_join_holding_row(join, 0, _("(held by several retainers)"));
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

// What the bands with one list of names have in common.
typedef struct {
  GPtrArray *sets;  // those that fit the list
  TsBandInfo guess; // for a band whose number does not pick one of them
} Reading;

static void free_reading(gpointer data) {
  g_ptr_array_unref(((Reading *)data)->sets);
  g_free(data);
}

typedef struct {
  TsJoin *join;
  GPtrArray *lists;     // of each set, as an uncut label would have it
  GHashTable *rows;     // the label of a cost centre → GArray of its nodes in the report
  GHashTable *readings; // list → Reading
  // -L cuts these labels without a sign. It counts the number too, so to make one list of all
  // that a set was called, each is cut to the shortest.
  gsize cut_length;
} Reader;

static char *list_of(TsJoin *join, const TsRetainerSet *set) {
  GString *list = g_string_new(NULL);
  for (const char **stack = set->stacks; *stack; stack++)
    g_string_append_printf(list, "%s%s", list->len ? "," : "", first_centre(join, *stack).label);
  return g_string_free(list, FALSE);
}

static gsize find_cut_length(const TsProfile *profile) {
  const TsHeap *heap = profile->heap;
  gsize longest = 0;
  for (guint32 band = 0; band < heap->n_bands; band++)
    longest = MAX(longest, intact_length(heap->bands[band].label));
  g_autofree char *flag = g_strdup_printf("-L%zu", longest);
  gboolean at_limit = longest == DEFAULT_LABEL_LIMIT || longest == DEFAULT_LABEL_LIMIT - 1 ||
                      (profile->run->command && strstr(profile->run->command, flag));
  gsize shortest = G_MAXSIZE;
  for (guint32 i = 0; i < heap->n_bands; i++) {
    const TsBand *band = &heap->bands[i];
    gsize length = intact_length(band->label);
    if ((at_limit && length == longest) || band->label[length])
      shortest = MIN(shortest, intact_length(ts_band_text(band)));
  }
  return MAX(shortest, 1);
}

static GHashTable *rows_by_label(const TsTree *report) {
  GHashTable *rows =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
  for (guint32 node = 0; report && node < report->nodes->len; node++) {
    const char *label = ts_tree_centre(report, node)->label;
    GArray *nodes = g_hash_table_lookup(rows, label);
    if (!nodes) {
      nodes = g_array_new(FALSE, FALSE, sizeof(guint32));
      g_hash_table_insert(rows, (gpointer)label, nodes);
    }
    g_array_append_val(nodes, node);
  }
  return rows;
}

// For a set that is not listed: the rows of the report that bear its names.
static void link_by_names(Reader *reader, TsBandInfo *info, const char *list, gboolean cut) {
  g_auto(GStrv) names = g_strsplit(list, ",", -1);
  guint count = g_strv_length(names);
  GArray *links = ts_join_new_links(reader->join);
  for (guint i = 0; i + (cut ? 1 : 0) < count; i++) {
    const GArray *rows = g_hash_table_lookup(reader->rows, names[i]);
    if (rows && strcmp(names[i], "CAF") != 0) // every module has one
      g_array_append_vals(links, rows->data, rows->len);
  }
  ts_band_info_link(info, links);
  if (links->len == 0 || count > 1)
    return;
  ts_join_link_to_any(reader->join, info, links);
  if (links->len == 1)
    info->owner = g_array_index(links, guint32, 0);
}

static void guess_from_list(Reader *reader, Reading *reading, const char *list, gboolean cut) {
  TsJoin *join = reader->join;
  TsBandInfo *info = &reading->guess;
  info->key = list;
  info->owner = TS_NONE;
  g_string_assign(join->text, list);
  g_string_replace(join->text, ",", ", ", 0);
  g_string_append(join->text, cut ? "…" : "");
  info->name = ts_join_take_text(join);

  GArray *links = ts_join_new_links(join);
  for (guint i = 0; i < reading->sets->len; i++) {
    for (const char **stack = ((TsRetainerSet *)reading->sets->pdata[i])->stacks; *stack; stack++) {
      guint32 node = place_stack(join, *stack);
      g_array_append_val(links, node);
    }
  }
  if (links->len > 0) {
    ts_join_link_to_any(join, info, links);
    info->note = _("This label fits several retainer sets, and all of them are linked. GHC numbers "
                   "the sets anew at each census, and lists only those of the last.");
  } else if (strcmp(list, "MANY") == 0) {
    info->note = _("This data has more retainers than -R allows, so GHC does not list them.");
  } else {
    link_by_names(reader, info, list, cut);
    info->note = reader->lists->len == 0
                     ? _("The stacks of these retainers are in the .prof file of the same run.")
                     : _("The .prof file lists only the retainer sets of the last census, and this "
                         "is not one of them. "
                         "It leads to any cost centres with the same names.");
  }
}

static const Reading *read_label(Reader *reader, const TsBand *band) {
  const char *text = *ts_band_text(band) ? ts_band_text(band) : band->label;
  gsize length = strlen(text);
  gboolean cut = length >= reader->cut_length && strcmp(text, "MANY") != 0;
  if (cut)
    length = g_utf8_find_prev_char(text, text + reader->cut_length + 1) - text;
  const char *list = ts_join_keep(reader->join, text, length);
  Reading *reading = g_hash_table_lookup(reader->readings, list);
  if (reading)
    return reading;
  reading = g_new0(Reading, 1);
  reading->sets = g_ptr_array_new();
  g_hash_table_insert(reader->readings, (gpointer)list, reading);
  for (guint i = 0; i < reader->lists->len; i++)
    if (strncmp(reader->lists->pdata[i], list, cut ? length : length + 1) == 0)
      g_ptr_array_add(reading->sets,
                      &g_array_index(reader->join->profile->run->retainer_sets, TsRetainerSet, i));
  if (reading->sets->len != 1) {
    guess_from_list(reader, reading, list, cut);
    return reading;
  }
  join_set(reader->join, &reading->guess, reading->sets->pdata[0]);
  reading->guess.note = _("GHC numbers retainer sets anew at each census, so this band was matched "
                          "to a set by its names alone.");
  return reading;
}

// Returns whether the band's number picked its set.
static gboolean join_band(Reader *reader, const TsBand *band, TsBandInfo *info) {
  TsJoin *join = reader->join;
  const Reading *reading = read_label(reader, band);
  info->bare_name = reading->guess.name;
  for (guint i = 0; !join->profile->run->mixed && i < reading->sets->len; i++) {
    const TsRetainerSet *set = reading->sets->pdata[i];
    if (set->id == band->id) {
      join_set(join, info, set);
      return TRUE;
    }
  }
  *info = reading->guess;
  info->bare_name = info->name;
  if (info->owner == TS_NONE) {
    guint32 row = band->id == TS_NONE
                      ? shared_row(join)
                      : ts_join_holding_row(join, 0, _("(retainer stacks unknown)"));
    info->owner = ts_graft_child(join->graft, row, &(TsCostCentre){info->name, "", NULL});
  }
  return FALSE;
}

void ts_join_retainers(TsJoin *join) {
  TsProfile *profile = join->profile;
  const GArray *sets = profile->run->retainer_sets;
  g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < sets->len; i++)
    g_ptr_array_add(lists, list_of(join, &g_array_index(sets, TsRetainerSet, i)));
  g_autoptr(GHashTable) readings = g_hash_table_new_full(NULL, NULL, NULL, free_reading);
  g_autoptr(GHashTable) rows = rows_by_label(join->report);
  Reader reader = {join, lists, rows, readings, find_cut_length(profile)};

  gboolean all_numbered = TRUE;
  for (guint32 i = 0; i < profile->heap->n_bands; i++) {
    const TsBand *band = &profile->heap->bands[i];
    all_numbered &= join_band(&reader, band, &profile->bands[i]) || band->id == TS_NONE;
  }
  profile->sets_renumbered = !all_numbered && g_hash_table_size(readings) < profile->heap->n_bands;
}
