// SPDX-License-Identifier: BSD-3-Clause

// Folded stacks, the input of flame graphs: "outer;inner weight" on each line.

#include "core/units.h"
#include "formats/limits.h"
#include "formats/native-profile.h"

#include <glib/gi18n.h>

// Any line that ends in a number looks folded, so nearly all lines must.
#define TOLERATED_LINES 5

typedef struct {
  TsNativeProfile *profile; // NULL before the first line that looks folded
  TsTree *tree;
  TsTreeBuilder *builder;
  GArray *centres; // of each site
  guint64 n_lines, n_other_lines;
  gboolean has_stacks;
  TsReportLine last; // its text is gone
} Folded;

static gboolean is_plausible(const Folded *self) {
  return self->n_other_lines <= TOLERATED_LINES + self->n_lines / 10;
}

static void start(Folded *self) {
  self->profile = ts_native_profile_new();
  self->tree = ts_tree_new(TS_TREE_NATIVE);
  self->builder = ts_tree_builder_new(self->tree);
  self->centres = g_array_new(FALSE, FALSE, sizeof(guint32));
  ts_native_tree_add_root(self->builder);
}

static guint32 add_frame(Folded *self, guint32 parent, TsLine frame, double weight) {
  TsNativeSite where = {.symbol = frame, .in_kernel = ts_text_ends_with(frame, "_[k]")};
  where.symbol.length -= where.in_kernel ? strlen("_[k]") : 0;
  guint32 site = ts_native_profile_add(self->profile, &where, weight);
  if (site == self->centres->len) {
    guint32 centre = ts_native_profile_centre(self->profile, site, self->builder);
    g_array_append_val(self->centres, centre);
  }
  guint32 node = ts_tree_builder_child(self->builder, parent,
                                       ((guint32 *)(gpointer)self->centres->data)[site]);
  ts_tree_node(self->tree, node)->time += weight;
  return node;
}

static void add_stack(Folded *self, TsReport *report, TsLine stack, double weight) {
  guint32 node = 0;
  guint depth = 0;
  for (const char *gap = NULL; (gap = memchr(stack.text, ';', stack.length));) {
    if (++depth > TS_MAX_TREE_DEPTH) {
      ts_report_refuse_depth(report);
      return;
    }
    node = add_frame(self, node, ts_text_between(stack.text, gap), 0);
    stack = ts_text_between(gap + 1, ts_text_end(stack));
  }
  add_frame(self, node, stack, weight);
}

static gboolean take(gpointer state, TsReport *report, const TsReportLine *line) {
  Folded *self = state;
  TsLine stack = ts_text_trim_start(line->text);
  if (!is_plausible(self) || stack.text[0] == '#')
    return FALSE;
  TsMatch match;
  // In prose and in code a blank follows a semicolon.
  if (!ts_match_whole(ts_text_take_last_word(&stack), "~", &match) || stack.length == 0 ||
      ts_text_find(stack, "; ") || ts_text_ends_with(stack, ";") || ts_text_ends_with(stack, "=")) {
    self->n_other_lines++;
    return FALSE;
  }
  if (!self->profile)
    start(self);
  add_stack(self, report, stack, match.figures[0].value);
  self->n_lines++;
  self->last = *line;
  self->has_stacks |= memchr(stack.text, ';', stack.length) != NULL ||
                      ts_text_ends_with(stack, "_info") || ts_text_is(stack, "MAIN.MAIN");
  return self->has_stacks;
}

static const char *finish(gpointer state, TsReport *report) {
  Folded *self = state;
  if (!self->has_stacks || !is_plausible(self) || self->n_other_lines > self->n_lines ||
      ts_native_profile_total(self->profile) <= 0)
    return NULL;
  if (self->n_other_lines > 0)
    ts_run_warn(report->run,
                ngettext("%s: %s line is not a stack with a weight, and was skipped.",
                         "%s: %s lines are not stacks with a weight, and were skipped.",
                         ts_plural(self->n_other_lines)),
                report->name, ts_count(self->n_other_lines).text);
  ts_report_doubt_ending(report, &self->last);
  double total = ts_native_profile_total(self->profile);
  ts_native_profile_store_symbols(self->profile, total, report);
  for (guint32 i = 0; i < self->tree->nodes->len; i++)
    ts_tree_node(self->tree, i)->time *= 100 / total;
  ts_native_tree_finish(self->builder, self->tree, report->run);
  return "folded";
}

static void clear(gpointer state) {
  Folded *self = state;
  if (!self->profile)
    return;
  ts_native_profile_free(self->profile);
  ts_tree_builder_free(self->builder);
  ts_tree_unref(self->tree);
  g_array_unref(self->centres);
}

const TsReportReader ts_folded_reader = {sizeof(Folded), take, NULL, finish, clear};
