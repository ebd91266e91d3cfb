// SPDX-License-Identifier: BSD-3-Clause

// The table of perf report --stdio.

#include "formats/native-profile.h"

#include <glib/gi18n.h>

#define MOST_COLUMNS 16

typedef struct {
  gboolean has_heading;
  gboolean has_children, has_samples, has_process, has_image;
  // Of the columns other than the shares and the symbol, which --sort can put in any order.
  guint n_columns, process_column, image_column;
  gboolean in_later_table;
  TsNativeProfile *profile;
} PerfReport;

// Names can hold a blank, so two or more set columns apart.
static TsLine take_column(TsLine *rest) {
  TsLine text = ts_text_trim(*rest);
  const char *gap = ts_text_find(text, "  ");
  *rest = ts_text_between(gap ? gap : ts_text_end(text), ts_text_end(text));
  return ts_text_between(text.text, rest->text);
}

static void find_columns(PerfReport *self, TsLine names) {
  for (TsLine name = take_column(&names); name.length > 0; name = take_column(&names)) {
    if (ts_text_find(name, "Command"))
      self->process_column = self->n_columns;
    if (ts_text_find(name, "Shared Object"))
      self->image_column = self->n_columns;
    self->n_columns += !ts_text_is(name, "Symbol");
  }
}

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
  find_columns(self, match.after);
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

// FALSE when the row's columns are not those of the heading, as after a paste that lost blanks.
static gboolean read_columns(const PerfReport *self, TsLine before, TsLine after,
                             TsNativeSite *site) {
  TsLine columns[MOST_COLUMNS];
  guint count = 0;
  for (TsLine *rest = &before; rest && count < MOST_COLUMNS;) {
    columns[count] = take_column(rest);
    if (columns[count].length > 0)
      count++;
    else
      rest = rest == &before ? &after : NULL;
  }
  guint least = self->has_samples + self->has_process + self->has_image;
  if (count != self->n_columns || count < MAX(least, 1))
    return FALSE;
  if (self->has_process)
    site->process = columns[MIN(self->process_column, count - 1)];
  if (self->has_image)
    site->image = columns[MIN(self->image_column, count - 1)];
  return TRUE;
}

static void read_words(const PerfReport *self, TsLine words, TsNativeSite *site) {
  if (self->has_samples)
    ts_text_take_word(&words);
  if (self->has_image || !self->has_heading)
    site->image = ts_text_take_last_word(&words);
  if (self->has_process || !self->has_heading)
    site->process = ts_text_trim(words);
}

static gboolean take_row(PerfReport *self, TsLine rest) {
  double percent = 0;
  const char *mode = take_own_share(self, &rest, &percent) ? find_mode(rest) : NULL;
  if (!mode)
    return FALSE;
  TsLine before = ts_text_between(rest.text, mode);
  TsLine after = ts_text_between(mode + 3, ts_text_end(rest));
  TsNativeSite site = {.symbol = take_column(&after),
                       .in_kernel = mode[1] == 'k' || mode[1] == 'g'};
  if (!read_columns(self, before, after, &site))
    read_words(self, before, &site);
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
