// SPDX-License-Identifier: BSD-3-Clause

#include "formats/json-report.h"

#include "core/error.h"
#include "core/units.h"
#include "formats/json-scanner.h"
#include "formats/limits.h"

#include <glib/gi18n.h>

// Of those that occur in practice: a path.
#define LONGEST_TOKEN 4096U

typedef struct {
  TsInput *input;
  TsReport *report;
  TsTree *tree;
  TsTreeBuilder *builder;
  GHashTable *centres; // GHC's id → index + 1
  GString *program, *date, *label, *module, *source;
  GPtrArray *arguments, *flags;
  guint64 capabilities;
} JsonReport;

static void clear_json_report(JsonReport *self) {
  ts_tree_builder_free(self->builder);
  ts_tree_unref(self->tree);
  g_hash_table_unref(self->centres);
  GString *texts[] = {self->program, self->date, self->label, self->module, self->source};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    g_string_free(texts[i], TRUE);
  g_ptr_array_unref(self->arguments);
  g_ptr_array_unref(self->flags);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JsonReport, clear_json_report)

gboolean ts_json_report_is_next(TsInput *input) {
  TsLine start = ts_text_trim_start(ts_json_look(input, 16));
  if (start.length == 0 || start.text[0] != '{')
    return FALSE;
  // Build logs hold other JSON, so it takes two keys. A formatter may have reordered them.
  static const char *const first[] = {"\"program\"", "\"arguments\"", "\"cost_centres\"",
                                      "\"profile\"", "\"total_",      "\"tick_interval\"",
                                      NULL};
  static const char *const telling[] = {"\"rts_arguments\"", "\"src_loc\"", "\"entries\"",
                                        "\n\"arguments\": [", NULL};
  return ts_text_has_any(ts_json_look(input, 64), first) &&
         ts_text_has_any(ts_json_look(input, LONGEST_TOKEN), telling);
}

static gboolean read_words(JsonReport *self, GPtrArray *words) {
  g_autoptr(GString) word = g_string_new(NULL);
  if (!ts_json_accept(self->input, '['))
    return FALSE;
  while (ts_json_string(self->input, TS_JSON_ITEM, word)) {
    g_ptr_array_add(words, g_strdup(word->str));
    ts_json_accept(self->input, ',');
  }
  return ts_json_accept(self->input, ']');
}

static gboolean read_id(JsonReport *self, guint32 *id) {
  guint64 count = 0;
  if (!ts_json_count(self->input, &count) || count >= TS_NONE)
    return FALSE;
  *id = count;
  return TRUE;
}

static gboolean read_centre(JsonReport *self) {
  TsInput *input = self->input;
  guint32 id = TS_NONE;
  g_string_truncate(self->label, 0);
  g_string_truncate(self->module, 0);
  g_string_truncate(self->source, 0);
  TsLine key;
  while (ts_json_key(input, &key)) {
    gboolean is_read =
        ts_text_is(key, "id")        ? read_id(self, &id)
        : ts_text_is(key, "label")   ? ts_json_string(input, TS_JSON_MEMBER, self->label)
        : ts_text_is(key, "module")  ? ts_json_string(input, TS_JSON_MEMBER, self->module)
        : ts_text_is(key, "src_loc") ? ts_json_string(input, TS_JSON_PATH, self->source)
                                     : ts_json_skip(input);
    if (!is_read)
      return FALSE;
  }
  if (id == TS_NONE || self->label->len == 0 || !ts_json_accept(input, '}'))
    return FALSE;
  guint32 centre = ts_tree_builder_centre(self->builder, self->label->str, self->module->str,
                                          self->source->len ? self->source->str : NULL);
  g_hash_table_insert(self->centres, GUINT_TO_POINTER(id), GUINT_TO_POINTER(centre + 1));
  return TRUE;
}

static gboolean read_centres(JsonReport *self) {
  if (!ts_json_accept(self->input, '['))
    return FALSE;
  while (ts_json_accept(self->input, '{')) {
    if (!read_centre(self))
      return FALSE;
    ts_json_accept(self->input, ',');
  }
  return ts_json_accept(self->input, ']');
}

// Until `resolve_centres`, a node's `centre` is GHC's id, and its `end` has a bit for each figure.
enum {
  HAS_ID = 1,
  HAS_ENTRIES = 2,
  HAS_ALLOC = 4,
  HAS_TICKS = 8,
  HAS_ALL = 15,
};

static gboolean read_node_member(JsonReport *self, TsNode *node, TsLine key) {
  guint figure = ts_text_is(key, "id")        ? HAS_ID
                 : ts_text_is(key, "entries") ? HAS_ENTRIES
                 : ts_text_is(key, "alloc")   ? HAS_ALLOC
                 : ts_text_is(key, "ticks")   ? HAS_TICKS
                                              : 0;
  guint64 *count = figure == HAS_ENTRIES ? &node->entries
                   : figure == HAS_ALLOC ? &node->bytes
                                         : &node->ticks;
  gboolean is_read = figure == 0        ? ts_json_skip(self->input)
                     : figure == HAS_ID ? read_id(self, &node->centre)
                                        : ts_json_count(self->input, count);
  node->end |= is_read ? figure : 0;
  return is_read;
}

static gboolean open_node(JsonReport *self, guint32 *current) {
  TsNode node = {.parent = *current, .stack_id = TS_NONE};
  node.depth = *current == TS_NONE ? 0 : ts_tree_node(self->tree, *current)->depth + 1;
  if (node.depth > TS_MAX_TREE_DEPTH) {
    ts_report_refuse_depth(self->report);
    return FALSE;
  }
  *current = self->tree->nodes->len;
  g_array_append_val(self->tree->nodes, node);
  return TRUE;
}

// In the list of children of `current`: enters the next child, or leaves the list.
static gboolean read_next_child(JsonReport *self, guint32 *current) {
  ts_json_accept(self->input, ',');
  return ts_json_accept(self->input, '{') ? open_node(self, current)
                                          : ts_json_accept(self->input, ']');
}

// The nodes' parent links are the stack, so depth costs no recursion.
static gboolean read_profile(JsonReport *self) {
  TsInput *input = self->input;
  guint32 current = TS_NONE;
  gboolean is_read =
      self->tree->nodes->len == 0 && ts_json_accept(input, '{') && open_node(self, &current);
  while (is_read) {
    TsNode *node = ts_tree_node(self->tree, current);
    TsLine key;
    if (ts_json_key(input, &key)) {
      is_read = ts_text_is(key, "children")
                    ? ts_json_accept(input, '[') && read_next_child(self, &current)
                    : read_node_member(self, node, key);
      continue;
    }
    if (node->end != HAS_ALL || !ts_json_accept(input, '}'))
      return FALSE;
    current = node->parent;
    if (current == TS_NONE)
      return TRUE;
    is_read = read_next_child(self, &current);
  }
  return FALSE;
}

static gboolean read_total(JsonReport *self, gint64 *total) {
  guint64 count = 0;
  if (!ts_json_count(self->input, &count) || count > G_MAXINT64)
    return FALSE;
  *total = (gint64)count;
  return TRUE;
}

static gboolean read_member(JsonReport *self, TsLine key) {
  if (ts_text_is(key, "program"))
    return ts_json_string(self->input, TS_JSON_PATH, self->program);
  if (ts_text_is(key, "arguments"))
    return read_words(self, self->arguments);
  if (ts_text_is(key, "rts_arguments"))
    return read_words(self, self->flags);
  if (ts_text_is(key, "end_time"))
    return ts_json_string(self->input, TS_JSON_MEMBER, self->date);
  if (ts_text_is(key, "initial_capabilities"))
    return ts_json_count(self->input, &self->capabilities);
  if (ts_text_is(key, "total_time"))
    return ts_json_number(self->input, &self->tree->seconds);
  if (ts_text_is(key, "total_ticks"))
    return read_total(self, &self->tree->ticks);
  if (ts_text_is(key, "total_alloc"))
    return read_total(self, &self->tree->alloc_bytes);
  if (ts_text_is(key, "cost_centres"))
    return read_centres(self);
  if (ts_text_is(key, "profile"))
    return read_profile(self);
  return ts_json_skip(self->input);
}

static gboolean read_object(JsonReport *self) {
  ts_json_accept(self->input, '{');
  TsLine key;
  while (ts_json_key(self->input, &key))
    if (!read_member(self, key))
      return FALSE;
  return ts_json_accept(self->input, '}');
}

// Keeps the leading nodes that are whole. Returns an id that is not declared, or TS_NONE.
static guint32 resolve_centres(JsonReport *self) {
  guint32 n_whole = 0;
  for (; n_whole < self->tree->nodes->len; n_whole++) {
    TsNode *node = ts_tree_node(self->tree, n_whole);
    if (node->end != HAS_ALL)
      break;
    guint known =
        GPOINTER_TO_UINT(g_hash_table_lookup(self->centres, GUINT_TO_POINTER(node->centre)));
    if (!known)
      return node->centre;
    node->centre = known - 1;
  }
  g_array_set_size(self->tree->nodes, n_whole);
  return TS_NONE;
}

static void compute_shares(TsTree *tree) {
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    TsNode *node = ts_tree_node(tree, i);
    node->time = tree->ticks > 0 ? 100 * (double)node->ticks / (double)tree->ticks : 0;
    node->alloc = tree->alloc_bytes > 0 ? 100 * (double)node->bytes / (double)tree->alloc_bytes : 0;
  }
  ts_tree_close(tree);
  ts_tree_inherit(tree);
  tree->has_entries = tree->has_time = tree->has_alloc = tree->has_ticks = tree->has_bytes = TRUE;
  tree->includes_builtins = TRUE;
}

static void store(JsonReport *self) {
  TsRun *run = self->report->run;
  if (run->tree) {
    ts_run_warn(run, _("%s holds several time reports. The last one is shown."),
                self->report->name);
    ts_tree_unref(run->tree);
    run->command = NULL;
  }
  compute_shares(self->tree);
  run->tree = ts_tree_ref(self->tree);
  run->profiled = TRUE;
  run->capabilities = CLAMP(self->capabilities, 1, G_MAXINT);
  run->date = self->date->len ? ts_run_intern(run, self->date->str, -1) : NULL;
  // The first argument is the program's path.
  char **arguments = (char **)self->arguments->pdata + (self->arguments->len > 0);
  ts_report_set_arguments(self->report, self->program->str, arguments, (char **)self->flags->pdata);
}

// Whether reading stopped in the last token, which is then skipped.
static gboolean skip_cut_token(TsInput *input) {
  TsLine rest = ts_json_look(input, LONGEST_TOKEN);
  if (rest.length == LONGEST_TOKEN || memchr(rest.text, '}', rest.length))
    return FALSE;
  ts_input_skip(input, rest.length);
  return TRUE;
}

static void read_report(JsonReport *self) {
  TsReport *report = self->report;
  gboolean is_whole = read_object(self);
  if (report->error)
    return;
  TsText offset = ts_count(ts_input_offset(self->input));
  if (!is_whole && !skip_cut_token(self->input)) {
    g_set_error(&report->error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s, byte %s: this is not JSON as +RTS -pj writes it."), report->name,
                offset.text);
    return;
  }
  guint32 unknown = resolve_centres(self);
  if (unknown != TS_NONE) {
    g_set_error(&report->error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s: the tree uses cost centre %u, which the report does not list."),
                report->name, unknown);
  } else if (self->tree->nodes->len == 0 || self->tree->ticks < 0 || self->tree->alloc_bytes < 0) {
    g_set_error(&report->error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s starts like the JSON of +RTS -pj, but lacks its totals or its tree."),
                report->name);
  } else {
    if (!is_whole)
      ts_run_warn(report->run,
                  _("%s is cut short at byte %s. Inherited costs cover only the rows before that."),
                  report->name, offset.text);
    store(self);
  }
}

void ts_json_report_read(TsInput *input, TsReport *report) {
  g_auto(JsonReport) self = {
      .input = input,
      .report = report,
      .tree = ts_tree_new(TS_TREE_REPORT),
      .centres = g_hash_table_new(NULL, NULL),
      .program = g_string_new(NULL),
      .date = g_string_new(NULL),
      .label = g_string_new(NULL),
      .module = g_string_new(NULL),
      .source = g_string_new(NULL),
      .arguments = g_ptr_array_new_null_terminated(1, g_free, TRUE),
      .flags = g_ptr_array_new_null_terminated(1, g_free, TRUE),
  };
  self.builder = ts_tree_builder_new(self.tree);
  read_report(&self);
}
