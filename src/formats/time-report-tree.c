// SPDX-License-Identifier: BSD-3-Clause

#include "formats/time-report-tree.h"

#include "core/units.h"
#include "formats/limits.h"

#include <glib/gi18n.h>

// A printed percentage is within 0.05 of the true one.
#define ROUNDING 0.06
// `bytes` is padded to nine digits, so a smaller figure that reaches the margin is whole.
#define PADDED_BYTES 100000000

// A row whose descendants may still follow.
typedef struct {
  guint32 node;
  gssize indent;
  guint n_children;
  double time, alloc; // inherited, less its own and its children's
} OpenRow;

struct TsRowNester {
  TsTree *tree;
  GArray *path;       // OpenRow, from the root
  gboolean lost_root; // the first row is not MAIN
  gsize root_width;
  gboolean misaligned, outdented, overspent;
  gboolean last_may_be_cut;
  guint64 last_line;
  guint64 n_garbled, first_garbled;
  guint64 n_unread, first_unread; // since the last row
  guint64 n_trailing;             // of those, the ones that go on like rows
  gssize unread_indent;
  guint64 first_ellipsis;
};

TsRowNester *ts_row_nester_new(TsTree *tree) {
  TsRowNester *nester = g_new0(TsRowNester, 1);
  nester->tree = tree;
  nester->path = g_array_new(FALSE, FALSE, sizeof(OpenRow));
  return nester;
}

void ts_row_nester_free(TsRowNester *nester) {
  g_array_unref(nester->path);
  g_free(nester);
}

static OpenRow *open_row(const TsRowNester *nester, guint depth) {
  return (OpenRow *)(gpointer)nester->path->data + depth;
}

static double tolerance(const OpenRow *row) {
  return ROUNDING * (row->n_children + 2);
}

// Returns how many open rows are indented less. The root always stays.
static guint depth_at(const TsRowNester *nester, gssize indent) {
  guint depth = nester->path->len;
  while (depth > 1 && open_row(nester, depth - 1)->indent >= indent)
    depth--;
  return depth;
}

static void append(TsRowNester *nester, TsNode *node, guint depth, gssize indent) {
  node->parent = TS_NONE;
  if (depth > 0) {
    OpenRow *parent = open_row(nester, depth - 1);
    node->parent = parent->node;
    parent->n_children++;
    parent->time -= node->inherited_time;
    parent->alloc -= node->inherited_alloc;
    nester->overspent |= MIN(parent->time, parent->alloc) < -tolerance(parent);
  }
  g_array_set_size(nester->path, depth + 1);
  *open_row(nester, depth) =
      (OpenRow){nester->tree->nodes->len, indent, 0, node->inherited_time - node->time,
                node->inherited_alloc - node->alloc};
  g_array_append_vals(nester->tree->nodes, node, 1);
}

static void start(TsRowNester *nester, TsLine line, const TsTableRow *row, TsTableLayout *layout) {
  layout->module_to_id_end = ts_text_width(row->place.text, row->id_end);
  nester->root_width = ts_text_width(line.text, ts_text_end(line));
  nester->lost_root = !ts_text_is(row->label, "MAIN");
  if (nester->lost_root) {
    TsNode root = {.stack_id = TS_NONE, .inherited_time = 100, .inherited_alloc = 100};
    append(nester, &root, 0, -1);
  }
}

// A row that lost only its leading blanks is short by that many, and its module is as far left.
static gssize find_indent(TsRowNester *nester, TsLine line, const TsTableRow *row,
                          const TsTableLayout *layout) {
  gsize module_column = ts_text_width(line.text, row->place.text);
  if (module_column >= layout->module_column)
    return row->indent;
  gsize lost = layout->module_column - module_column;
  if (row->indent == 0 && ts_text_width(line.text, ts_text_end(line)) + lost == nester->root_width)
    return lost;
  nester->misaligned = TRUE;
  return row->indent;
}

static void count_unread_as_garbled(TsRowNester *nester) {
  if (nester->n_garbled == 0)
    nester->first_garbled = nester->first_unread;
  nester->n_garbled += nester->n_unread;
  nester->n_unread = nester->n_trailing = 0;
}

gboolean ts_row_nester_add(TsRowNester *nester, const TsReportLine *line, TsTableRow *row,
                           TsTableLayout *layout) {
  if (nester->path->len == 0)
    start(nester, line->text, row, layout);
  gssize indent = find_indent(nester, line->text, row, layout);
  // The children of a garbled row go to its parent, and not to the sibling before it.
  guint depth = depth_at(nester, nester->n_unread ? MIN(indent, nester->unread_indent) : indent);
  if (nester->n_unread)
    count_unread_as_garbled(nester);
  nester->outdented |= depth > 0 && indent <= MAX(open_row(nester, 0)->indent, 0);
  append(nester, &row->costs, depth, indent);
  nester->last_line = line->number;
  nester->last_may_be_cut =
      line->unended && layout->has_counts &&
      (depth == 0 || row->costs.bytes >= PADDED_BYTES ||
       ts_text_width(line->text.text, ts_text_end(line->text)) != nester->root_width ||
       !ts_is_blank(ts_text_end(line->text)[-9]));
  return depth <= TS_MAX_TREE_DEPTH;
}

// "...", "[…]" and the like, where someone left rows out of a paste.
static gboolean is_ellipsis(TsLine text) {
  for (gsize i = 0; i < text.length; i++)
    if (g_ascii_isdigit(text.text[i]))
      return FALSE;
  text = ts_text_trim(text);
  if (text.length > 0 && ts_is_one_of(text.text[0], "[(<"))
    text = ts_text_between(text.text + 1, ts_text_end(text));
  return ts_text_starts_with(text, "...") || ts_text_starts_with(text, "…") ||
         ts_text_starts_with(text, "snip");
}

void ts_row_nester_skip(TsRowNester *nester, const TsReportLine *line) {
  if (is_ellipsis(line->text)) {
    if (!nester->first_ellipsis && nester->n_unread == 0)
      nester->first_ellipsis = line->number;
    return;
  }
  if (nester->n_unread++ == 0) {
    nester->first_unread = line->number;
    nester->unread_indent = G_MAXSSIZE;
  }
  // The tail of a broken row starts at the margin, which says nothing of its depth.
  gssize indent = ts_text_trim_start(line->text).text - line->text.text;
  if (nester->path->len == 0 || indent <= MAX(open_row(nester, 0)->indent, 0))
    return;
  nester->unread_indent = MIN(nester->unread_indent, indent);
  nester->n_trailing += line->number == nester->last_line + nester->n_trailing + 1;
}

static gboolean bytes_add_up(const TsTree *tree) {
  guint64 left = tree->alloc_bytes;
  for (guint32 i = 0; i < tree->nodes->len; i++)
    if (__builtin_sub_overflow(left, ts_tree_node(tree, i)->bytes, &left))
      return FALSE;
  return tree->alloc_bytes >= 0 && left == 0;
}

// In a text that stops early, a row on the last path inherits more than the rows below it hold.
static gboolean stops_early(const TsRowNester *nester) {
  for (guint depth = 0; depth < nester->path->len; depth++) {
    const OpenRow *row = open_row(nester, depth);
    if (MAX(row->time, row->alloc) > tolerance(row))
      return TRUE;
  }
  return FALSE;
}

static void warn(TsRowNester *nester, TsReport *report) {
  TsRun *run = report->run;
  if (nester->n_garbled > 0)
    ts_run_warn(run,
                ngettext("%1$s: %2$s row of the tree could not be read and was skipped, on line "
                         "%3$s.",
                         "%1$s: %2$s rows of the tree could not be read and were skipped, the "
                         "first on line %3$s.",
                         ts_plural(nester->n_garbled)),
                report->name, ts_count(nester->n_garbled).text,
                ts_count(nester->first_garbled).text);
  if (nester->tree->nesting_uncertain)
    ts_run_warn(run,
                _("%s has lost its indentation. The figures of each row are right, but the "
                  "nesting of the rows is uncertain."),
                report->name);
  if (nester->lost_root)
    ts_run_warn(run, _("%s starts in the middle of the tree. Its rows are shown under MAIN."),
                report->name);
  else if (nester->first_ellipsis && nester->first_ellipsis < nester->last_line)
    ts_run_warn(run, _("%s is an excerpt: rows of the tree were left out on line %s."),
                report->name, ts_count(nester->first_ellipsis).text);
  else if (nester->first_ellipsis ||
           (!nester->tree->nesting_uncertain && nester->n_garbled == 0 && stops_early(nester)))
    ts_run_warn(run, _("%s is cut short: the tree lacks the rows after line %s."), report->name,
                ts_count(nester->last_line).text);
}

void ts_row_nester_finish(TsRowNester *nester, TsTreeBuilder *builder, TsReport *report) {
  TsTree *tree = nester->tree;
  if (nester->lost_root)
    ts_tree_node(tree, 0)->centre = ts_tree_builder_centre(builder, "MAIN", "MAIN", NULL);
  if (nester->last_may_be_cut && !bytes_add_up(tree)) {
    g_array_set_size(tree->nodes, tree->nodes->len - 1);
    nester->first_unread = nester->last_line--;
    nester->n_trailing = 1;
  }
  // Whatever follows the table is other output, unless it touches the last row and is indented.
  nester->n_unread = nester->n_trailing;
  count_unread_as_garbled(nester);
  tree->nesting_uncertain = nester->outdented || (nester->misaligned && nester->overspent);
  ts_tree_close(tree);
  warn(nester, report);
}
