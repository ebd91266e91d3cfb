// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/check.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/page.h"
#include "app/cli/subject.h"

#include <glib/gi18n.h>
#include <math.h>

// Takes the check's text. The worst outcome so far decides the status.
static void record(TsCheck check, const char *option, GString *out, TsExitStatus *status) {
  g_autofree char *text = check.text;
  if (check.outcome == TS_CHECK_NO_DATA) {
    g_autofree char *message = g_strjoin(": ", option, text, NULL);
    ts_console_error(message);
    *status = TS_EXIT_ERROR;
    return;
  }
  gboolean passed = check.outcome == TS_CHECK_PASSED;
  g_string_append_printf(out, "%s  %s\n", passed ? _("OK") : _("FAILED"), option);
  ts_page_verbatim(out, TS_PAGE_INDENT, text);
  *status = MAX(*status, passed ? TS_EXIT_SUCCESS : TS_EXIT_LIMIT_PASSED);
}

static gboolean check_usage(const TsOptions *options, GError **error) {
  if (!isnan(options->tolerance) && !options->baseline)
    return ts_usage_error(error, _("--tolerance needs --baseline."));
  if (options->max_peak < 0 && options->max_residency < 0 && !options->no_growth &&
      !options->baseline)
    return ts_usage_error(error, _("Give at least one limit: --max-peak, --max-residency, "
                                   "--no-growth or --baseline."));
  return TRUE;
}

static TsCheck check_baseline(TsSubject *baseline, TsSubject *subject, const TsOptions *options) {
  g_auto(TsPair) pair = ts_subjects_compare(baseline, subject, options, TS_GROUPING_AUTO);
  ts_console_warnings(pair.comparison->warnings);
  return ts_check_baseline(pair.comparison, isnan(options->tolerance) ? 0 : options->tolerance);
}

TsExitStatus ts_command_check(const TsOptions *options, GString *out, GError **error) {
  if (!check_usage(options, error))
    return TS_EXIT_ERROR;
  g_autoptr(TsSubject) subject =
      ts_subject_load(options, (const char *const *)options->operands, NULL, error);
  if (!subject)
    return TS_EXIT_ERROR;
  g_autoptr(TsSubject) baseline = NULL;
  if (options->baseline) {
    baseline =
        ts_subject_load(options, (const char *[]){options->baseline, NULL}, _("Baseline"), error);
    if (!baseline)
      return TS_EXIT_ERROR;
  }

  g_autoptr(TsSlice) slice = ts_subject_slice(subject, options, TS_GROUPING_AUTO);
  TsExitStatus status = TS_EXIT_SUCCESS;
  if (options->max_peak >= 0)
    record(ts_check_peak(slice, options->max_peak), "--max-peak", out, &status);
  if (options->max_residency >= 0)
    record(ts_check_residency(subject->profile->run, slice, options->max_residency),
           "--max-residency", out, &status);
  if (options->no_growth)
    record(ts_check_no_growth(subject->profile), "--no-growth", out, &status);
  if (baseline)
    record(check_baseline(baseline, subject, options), "--baseline", out, &status);
  return status;
}
