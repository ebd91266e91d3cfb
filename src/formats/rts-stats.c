// SPDX-License-Identifier: BSD-3-Clause

// Finds the runtime's statistics among other output, and keeps those of the last run.

#include "core/units.h"
#include "formats/gc-log.h"
#include "formats/rts-summary.h"

#include <glib/gi18n.h>

// How far the one line of -t may run when a mail or forum has wrapped it.
#define LONGEST_ONE_LINE 512U
// How long the summary of -s may be when a web page has run its lines together.
#define LONGEST_SUMMARY 4096U

typedef struct {
  guint n_runs;
  guint64 first_line;
  char *command;
  GArray *collections; // TsCollection, or NULL
  gboolean has_summary;
  TsRtsSummary summary;

  char *last_command; // on the line before this one
  GString *wrapped;   // the start of a line of -t, or NULL
  guint64 wrapped_line;
} RtsStats;

static void clear(gpointer state) {
  RtsStats *self = state;
  g_free(self->command);
  g_free(self->last_command);
  g_clear_pointer(&self->collections, g_array_unref);
  if (self->wrapped)
    g_string_free(self->wrapped, TRUE);
}

static void start_run(RtsStats *self, guint64 line_number) {
  self->n_runs++;
  self->first_line = line_number;
  g_free(self->command);
  self->command = g_steal_pointer(&self->last_command);
  g_clear_pointer(&self->collections, g_array_unref);
  self->has_summary = FALSE;
  self->summary = (TsRtsSummary){0};
}

static gboolean take_summary_line(RtsStats *self, TsLine text, guint64 line_number) {
  gboolean found = FALSE;
  TsStatLine line;
  while ((!found || text.length < LONGEST_SUMMARY) && ts_stat_line_take(&text, &line)) {
    gboolean is_first_of_summary = line.has[TS_STAT_ALLOCATED];
    if (self->n_runs == 0 || (self->has_summary && is_first_of_summary) ||
        (!line.may_repeat && ts_rts_summary_has(&self->summary, &line)))
      start_run(self, line_number);
    ts_rts_summary_add(&self->summary, &line);
    self->has_summary = found = TRUE;
  }
  return found;
}

static void flush_wrapped(RtsStats *self) {
  g_autoptr(GString) whole = g_steal_pointer(&self->wrapped);
  if (whole)
    take_summary_line(self, (TsLine){whole->str, whole->len}, self->wrapped_line);
}

static gboolean take_one_line(RtsStats *self, const TsReportLine *line) {
  const char *start = ts_text_find(line->text, "<<ghc:");
  if (start) {
    flush_wrapped(self);
    self->wrapped = g_string_new(NULL);
    self->wrapped_line = line->number;
  } else if (!self->wrapped) {
    return FALSE;
  }
  TsLine part = ts_text_between(start ? start : line->text.text, ts_text_end(line->text));
  g_string_append_len(g_string_append_c(self->wrapped, ' '), part.text, part.length);
  if (ts_text_find(part, ":ghc>>") || self->wrapped->len > LONGEST_ONE_LINE)
    flush_wrapped(self);
  return start != NULL;
}

static gboolean take_collection(RtsStats *self, const TsReportLine *line) {
  TsCollection collection;
  if (self->wrapped || !ts_collection_parse(line->text, &collection))
    return FALSE;
  if (self->n_runs == 0 || self->has_summary)
    start_run(self, line->number);
  if (!self->collections)
    self->collections = g_array_new(FALSE, FALSE, sizeof(TsCollection));
  g_array_append_val(self->collections, collection);
  return TRUE;
}

static gboolean take_collections_heading(RtsStats *self, const TsReportLine *line) {
  TsMatch match;
  if (!ts_match_within(line->text, "Alloc Copied Live GC GC", &match))
    return FALSE;
  start_run(self, line->number);
  return TRUE;
}

// A statistics file starts with the command, which has the flag that asked for it.
static gboolean take_command(RtsStats *self, const TsReportLine *line) {
  const char *flags = ts_text_find(line->text, " +RTS ");
  if (!flags)
    return FALSE;
  TsLine command = ts_text_trim(line->text);
  gboolean asks = command.text[0] == '\'';
  TsLine rest = ts_text_between(flags, ts_text_end(line->text));
  for (TsLine flag = ts_text_take_word(&rest); flag.length; flag = ts_text_take_word(&rest))
    asks |= flag.length > 1 && flag.text[0] == '-' && ts_is_one_of(flag.text[1], "sSt");
  if (!asks || ts_text_starts_with(command, "Command being timed"))
    return FALSE;
  // A pasted terminal session has a prompt before it.
  const char *prompt = ts_text_find(command, "$ ");
  if (prompt && prompt < flags && command.text[0] != '\'')
    command = ts_text_between(prompt + 2, ts_text_end(command));
  g_free(self->last_command);
  self->last_command = g_strndup(command.text, command.length);
  return TRUE;
}

static gboolean take(gpointer state, G_GNUC_UNUSED TsReport *report, const TsReportLine *line) {
  RtsStats *self = state;
  return take_collection(self, line) || take_one_line(self, line) ||
         take_summary_line(self, line->text, line->number) ||
         take_collections_heading(self, line) || take_command(self, line);
}

static void pass(gpointer state, G_GNUC_UNUSED const TsReportLine *line) {
  RtsStats *self = state;
  if (!self->wrapped)
    g_clear_pointer(&self->last_command, g_free);
}

static const char *finish(gpointer state, TsReport *report) {
  RtsStats *self = state;
  TsRun *run = report->run;
  flush_wrapped(self);
  if (!self->has_summary && !self->collections)
    return NULL;
  if (self->n_runs > 1)
    ts_run_warn(run,
                ngettext("%s holds the statistics of %s run. The last is shown, from line %s.",
                         "%s holds the statistics of %s runs. The last is shown, from line %s.",
                         self->n_runs),
                report->name, ts_count(self->n_runs).text, ts_count(self->first_line).text);
  // The runtime quotes every word.
  if (self->command && self->command[0] == '\'')
    ts_report_set_command(report, (TsLine){self->command, strlen(self->command)});
  else if (self->command)
    ts_report_set_typed_command(report, self->command);
  if (self->collections)
    ts_gc_log_store(self->collections,
                    self->summary.run.has[TS_STAT_INIT] ? self->summary.n_generations : 0, run);
  if (self->has_summary) {
    ts_rts_summary_store(&self->summary, report);
  } else {
    ts_gc_log_summarise(self->collections, &run->rts);
    ts_run_warn(run,
                _("%s has no closing summary: the program was killed or is still running. The "
                  "figures cover the collections that it lists."),
                report->name);
  }
  return "rts-stats";
}

const TsReportReader ts_rts_stats_reader = {sizeof(RtsStats), take, pass, finish, clear};
