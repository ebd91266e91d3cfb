// SPDX-License-Identifier: BSD-3-Clause

// What +RTS -hr writes to the .prof: a note on each census, then the sets that its bands name.

#include "formats/report-reader.h"

#include <glib/gi18n.h>

typedef struct {
  gboolean saw_census, saw_list;
} Retainers;

// Operators can hold angle brackets but no blank, so stacks are split at ">, <".
static const char **split_stacks(TsRun *run, TsLine list) {
  GPtrArray *stacks = g_ptr_array_new();
  for (const char *gap = NULL; (gap = ts_text_find(list, ">, <"));) {
    g_ptr_array_add(stacks, (char *)ts_run_intern(run, list.text, gap - list.text));
    list = ts_text_between(gap + strlen(">, <"), ts_text_end(list));
  }
  g_ptr_array_add(stacks, (char *)ts_run_intern(run, list.text, list.length));
  g_ptr_array_add(stacks, NULL);
  return (const char **)g_ptr_array_free(stacks, FALSE);
}

static gboolean take(gpointer state, TsReport *report, const TsReportLine *line) {
  Retainers *self = state;
  TsMatch match;
  if (ts_match_start(line->text, "Retainer Profiling: #", &match)) {
    self->saw_census = TRUE;
    return TRUE;
  }
  if (ts_match_start(line->text, "Retainer sets created during profiling", &match)) {
    self->saw_list = TRUE;
    return TRUE;
  }
  if (!ts_match_start(line->text, "SET # = {<", &match) || match.figures[0].count >= TS_NONE ||
      !ts_text_ends_with(match.after, ">}"))
    return FALSE;
  TsLine list = {match.after.text, match.after.length - strlen(">}")};
  TsRetainerSet set = {match.figures[0].count, split_stacks(report->run, list)};
  g_array_append_val(report->run->retainer_sets, set);
  self->saw_list = TRUE;
  return TRUE;
}

static const char *finish(gpointer state, TsReport *report) {
  const Retainers *self = state;
  if (!self->saw_census && !self->saw_list)
    return NULL;
  report->run->profiled = TRUE;
  if (!self->saw_list)
    ts_run_warn(report->run,
                _("%s notes retainer censuses but does not list their sets, which are written "
                  "when the program exits. It was killed or is still running."),
                report->name);
  return "prof";
}

const TsReportReader ts_retainer_reader = {sizeof(Retainers), take, NULL, finish, NULL};
