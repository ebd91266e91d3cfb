// SPDX-License-Identifier: BSD-3-Clause

// The table of perf report --stdio.

#include "formats/native-profile.h"

#include <glib/gi18n.h>

typedef struct {
  gboolean has_heading;
  gboolean has_children, has_samples, has_process, has_image;
  gboolean in_later_table;
  TsNativeProfile *profile;
} PerfReport;

static gboolean take_heading(PerfReport *self, TsLine text) {
  TsMatch match;
  if (!ts_text_starts_with(ts_text_trim_start(text), "#") && !ts_text_ends_with(text, "Symbol"))
    return FALSE;
  gboolean has_children = ts_match_within(text, "Children Self", &match);
  if (!has_children && !ts_match_within(text, "Overhead", &match))
    return FALSE;
  if (self->profile) {
    self->in_later_table = TRUE;
    return TRUE;
  }
  *self = (PerfReport){.has_heading = TRUE,
                       .has_children = has_children,
                       .has_samples = ts_text_find(text, "Samples") != NULL,
                       .has_process = ts_text_find(text, "Command") != NULL,
                       .has_image = ts_text_find(text, "Shared Object") != NULL};
  return TRUE;
}

// With call graphs a row starts with Children, which counts a sample once for each frame.
static gboolean take_own_share(const PerfReport *self, TsLine *rest, double *percent) {
  guint count = 0;
  for (TsMatch match; ts_match_start(*rest, "~%", &match); *rest = match.after) {
    if (count == 0 || (count == 1 && (self->has_children || !self->has_heading)))
      *percent = match.figures[0].value;
    count++;
  }
  return count > 0 && *percent <= 100;
}

// "[.] " comes before a symbol in user code, and "[k] " before one in the kernel.
static const char *find_mode(TsLine text) {
  const char *end = ts_text_end(text);
  for (const char *at = text.text; (at = memchr(at, '[', end - at)) && end - at > 4; at++)
    if (at[2] == ']' && ts_is_blank(at[3]) && ts_is_one_of(at[1], ".kguH"))
      return at;
  return NULL;
}

static gboolean take_row(PerfReport *self, TsLine rest) {
  double percent = 0;
  const char *mode = take_own_share(self, &rest, &percent) ? find_mode(rest) : NULL;
  if (!mode)
    return FALSE;
  TsNativeSite site = {.symbol = ts_text_trim(ts_text_between(mode + 3, ts_text_end(rest))),
                       .in_kernel = mode[1] == 'k' || mode[1] == 'g'};
  const char *next_column = ts_text_find(site.symbol, "  ");
  if (next_column)
    site.symbol.length = next_column - site.symbol.text;
  TsLine columns = ts_text_between(rest.text, mode);
  if (self->has_samples)
    ts_text_take_word(&columns);
  if (self->has_image || !self->has_heading)
    site.image = ts_text_take_last_word(&columns);
  if (self->has_process || !self->has_heading)
    site.process = ts_text_trim(columns);
  if (!self->profile)
    self->profile = ts_native_profile_new();
  if (!self->in_later_table)
    ts_native_profile_add(self->profile, &site, percent);
  return TRUE;
}

static gboolean take(gpointer state, G_GNUC_UNUSED TsReport *report, const TsReportLine *line) {
  return take_row(state, line->text) || take_heading(state, line->text);
}

static const char *finish(gpointer state, TsReport *report) {
  PerfReport *self = state;
  if (!self->profile)
    return NULL;
  if (self->in_later_table)
    ts_run_warn(report->run, _("%s has a table for each of several events. The first is shown."),
                report->name);
  ts_native_profile_store_table(self->profile, report);
  return "perf-report";
}

static void clear(gpointer state) {
  g_clear_pointer(&((PerfReport *)state)->profile, ts_native_profile_free);
}

const TsReportReader ts_perf_report_reader = {sizeof(PerfReport), take, NULL, finish, clear};
