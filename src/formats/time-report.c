// SPDX-License-Identifier: BSD-3-Clause

// The text report of +RTS -p, -P and -pa: a header, a flat table and a tree.

#include "core/units.h"
#include "formats/keys.h"
#include "formats/time-report-tree.h"

#include <glib/gi18n.h>

typedef struct {
  TsTree *tree; // NULL until something of a report is seen
  TsTreeBuilder *builder;
  TsRowNester *nester;
  TsKeys centres; // a row's text before its figures, with the index + 1 as its value
  GString *key;
  char *date;
  GString *command;     // or NULL
  guint64 command_line; // its last
  guint processors;
  char *margin; // a mail's ">" or a log's timestamp, which may come before each line
  gboolean expects_command, in_table;
  TsTableLayout layout;
  guint n_replaced;
} TimeReport;

static void clear(gpointer state) {
  TimeReport *self = state;
  if (!self->tree)
    return;
  ts_row_nester_free(self->nester);
  ts_tree_builder_free(self->builder);
  ts_tree_unref(self->tree);
  ts_keys_clear(&self->centres);
  g_string_free(self->key, TRUE);
  g_free(self->margin);
  g_free(self->date);
  if (self->command)
    g_string_free(self->command, TRUE);
}

static gboolean has_figures(const TsTree *tree) {
  return tree &&
         (tree->ticks >= 0 || tree->alloc_bytes >= 0 || tree->flat->len || tree->nodes->len);
}

static void start_report(TimeReport *self) {
  guint n_replaced = self->n_replaced + has_figures(self->tree);
  clear(self);
  *self = (TimeReport){
      .tree = ts_tree_new(TS_TREE_REPORT), .key = g_string_new(NULL), .n_replaced = n_replaced};
  ts_keys_init(&self->centres);
  self->builder = ts_tree_builder_new(self->tree);
  self->nester = ts_row_nester_new(self->tree);
}

// A part that comes before the tables starts another report, once a tree has been read.
static void start_part(TimeReport *self) {
  if (!self->tree || self->tree->nodes->len > 0)
    start_report(self);
  self->expects_command = self->in_table = FALSE;
}

static gboolean is_builtin(const char *label, const char *module) {
  return g_str_equal(label, "GC") && g_str_equal(module, "GC");
}

static guint32 add_centre(TimeReport *self, const TsTableRow *row) {
  TsLine parts[3];
  if (!ts_table_row_name(row, &self->layout, &parts[0], &parts[1], &parts[2]))
    return TS_NONE;
  g_autofree char *label = g_strndup(parts[0].text, parts[0].length);
  g_autofree char *module = g_strndup(parts[1].text, parts[1].length);
  g_autofree char *source = parts[2].length ? g_strndup(parts[2].text, parts[2].length) : NULL;
  self->tree->includes_builtins |= is_builtin(label, module);
  return ts_tree_builder_centre(self->builder, label, module, source);
}

// Most rows repeat a cost centre, and are spared the checks of its name.
static guint32 find_centre(TimeReport *self, const TsTableRow *row) {
  GString *key = g_string_set_size(self->key, row->label.length + 1 + row->place.length);
  memcpy(key->str, row->label.text, row->label.length);
  key->str[row->label.length] = ' ';
  memcpy(key->str + row->label.length + 1, row->place.text, row->place.length);
  guint32 number = ts_keys_add(&self->centres, key->str, key->len);
  guint32 *known = &self->centres.keys[number].value;
  if (*known == 0 && strlen(key->str) == key->len)
    *known = add_centre(self, row) + 1;
  return *known - 1;
}

static gboolean take_row(TimeReport *self, TsReport *report, const TsReportLine *line) {
  TsTableRow row;
  if (!ts_table_row_split(line->text, &self->layout, &row))
    return FALSE;
  row.costs.centre = find_centre(self, &row);
  if (row.costs.centre == TS_NONE)
    return FALSE;
  if (!self->layout.is_tree) {
    TsFlatCost cost = {row.costs.centre, row.costs.time, row.costs.alloc};
    g_array_append_val(self->tree->flat, cost);
  } else if (!ts_row_nester_add(self->nester, line, &row, &self->layout)) {
    ts_report_refuse_depth(report);
  }
  return TRUE;
}

static void start_table(TimeReport *self, const TsTableLayout *layout) {
  start_part(self);
  if (!layout->is_tree && self->tree->flat->len > 0)
    start_report(self);
  self->layout = *layout;
  self->in_table = TRUE;
}

static gboolean take_totals(TimeReport *self, TsLine text) {
  TsMatch match;
  if (ts_match_within(text, "total alloc = # bytes", &match)) {
    start_part(self);
    self->tree->alloc_bytes = match.figures[0].count;
    return TRUE;
  }
  if (!ts_match_within(text, "total time = ~ secs (# ticks", &match))
    return FALSE;
  start_part(self);
  self->tree->seconds = match.figures[0].value;
  self->tree->ticks = match.figures[1].count;
  if (ts_match_within(match.after, "# processor", &match))
    self->processors = MIN(match.figures[0].count, G_MAXINT);
  return TRUE;
}

static void set_margin(TimeReport *self, TsLine margin) {
  margin = ts_text_trim_end(margin);
  g_free(self->margin);
  self->margin = margin.length > 0 ? g_strndup(margin.text, margin.length) : NULL;
}

static gboolean take_title(TimeReport *self, TsLine text) {
  const guint words_in_date = 5;
  TsMatch match;
  if (!ts_match_within(text, "Time and Allocation Profiling Report", &match))
    return FALSE;
  TsLine margin = match.before;
  for (guint i = 0; i < words_in_date; i++)
    ts_text_take_last_word(&margin);
  TsLine date = ts_text_trim(ts_text_between(ts_text_end(margin), ts_text_end(match.before)));
  start_report(self);
  self->date = g_strndup(date.text, date.length);
  set_margin(self, ts_text_between(text.text, ts_text_end(margin)));
  self->expects_command = TRUE;
  return TRUE;
}

static gboolean take_heading(TimeReport *self, TsLine text) {
  const char *start = ts_text_find(text, "COST CENTRE");
  if (!start)
    return FALSE;
  TsLine margin = ts_text_trim_end(ts_text_between(text.text, start));
  TsTableLayout layout;
  if (!ts_table_layout_read(ts_text_between(ts_text_end(margin), ts_text_end(text)), &layout))
    return FALSE;
  start_table(self, &layout);
  set_margin(self, margin);
  return TRUE;
}

static gboolean take_header(TimeReport *self, const TsReportLine *line) {
  if (take_totals(self, line->text))
    return TRUE;
  if (!self->expects_command || (!self->command && !ts_text_find(line->text, " +RTS")))
    return FALSE;
  // A newline in an argument is written as it is, and a mail wraps a long command.
  if (self->command && line->number != self->command_line + 1) {
    self->expects_command = FALSE;
    return FALSE;
  }
  if (!self->command)
    self->command = g_string_new(NULL);
  g_string_append_len(g_string_append_c(self->command, ' '), line->text.text, line->text.length);
  self->command_line = line->number;
  return TRUE;
}

static TsReportLine without_margin(const TimeReport *self, TsReportLine line) {
  const char *at = line.text.text;
  const char *end = ts_text_end(line.text);
  for (const char *wanted = self->margin; wanted && *wanted; wanted++, at++)
    if (at == end || (*at != *wanted && !(ts_is_digit(*at) && ts_is_digit(*wanted))))
      return line;
  line.text = ts_text_between(at, end);
  return line;
}

static gboolean take(gpointer state, TsReport *report, const TsReportLine *whole) {
  TimeReport *self = state;
  const TsReportLine inner = without_margin(self, *whole);
  const TsReportLine *line = &inner;
  gboolean in_tree = self->in_table && self->layout.is_tree;
  if (line->text.length == 0 || (in_tree && take_row(self, report, line)) ||
      take_title(self, whole->text) || take_heading(self, whole->text))
    return TRUE;
  TsTableLayout layout;
  // A row of the tree also ends like a row of the flat table, so it is tried first.
  if (!in_tree && ts_table_layout_guess(line->text, &layout)) {
    start_table(self, &layout);
    return take_row(self, report, line);
  }
  return (self->in_table && !in_tree && take_row(self, report, line)) || take_header(self, line);
}

static void pass(gpointer state, const TsReportLine *line) {
  TimeReport *self = state;
  const TsReportLine inner = without_margin(self, *line);
  if (self->in_table && self->layout.is_tree)
    ts_row_nester_skip(self->nester, &inner);
}

static void describe_run(const TimeReport *self, TsReport *report) {
  TsRun *run = report->run;
  run->profiled = TRUE;
  run->capabilities = self->processors;
  if (self->date && *self->date)
    run->date = ts_run_intern(run, self->date, -1);
  if (self->command)
    ts_report_set_command(report, (TsLine){self->command->str, self->command->len});
}

static const char *finish(gpointer state, TsReport *report) {
  TimeReport *self = state;
  TsTree *tree = self->tree;
  if (!has_figures(tree) || report->run->tree)
    return NULL;
  describe_run(self, report);
  if (self->n_replaced > 0)
    ts_run_warn(report->run, _("%s holds several time reports. The last one is shown."),
                report->name);
  if (tree->nodes->len > 0)
    ts_row_nester_finish(self->nester, self->builder, report);
  else if (tree->flat->len > 0)
    ts_run_warn(report->run,
                _("%s has the table of the largest cost centres, but not the tree below it."),
                report->name);
  else
    ts_run_warn(report->run, _("%s has the totals of a time report, but none of its rows."),
                report->name);
  tree->has_time = tree->has_alloc = TRUE;
  tree->has_entries = tree->has_stack_ids = tree->nodes->len > 0;
  tree->has_ticks = tree->has_bytes = tree->nodes->len > 0 && self->layout.has_counts;
  report->run->tree = ts_tree_ref(tree);
  return "prof";
}

const TsReportReader ts_time_report_reader = {sizeof(TimeReport), take, pass, finish, clear};
