// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/figure.h"
#include "app/cli/json.h"
#include "app/cli/page.h"
#include "app/cli/summary-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_ROWS 12

static void write_changes(GString *out, const GArray *changes) {
  if (changes->len == 0)
    return;
  ts_page_heading(out, _("Figures"));
  g_autoptr(TsColumns) table = ts_columns_new("lrrr");
  ts_columns_add(table, NULL, _("Before"), _("After"), _("Change"), NULL);
  for (guint i = 0; i < changes->len; i++) {
    const TsChange *change = &g_array_index(changes, TsChange, i);
    TsText percent = ts_signed_percent(change->percent);
    ts_columns_add(table, change->label, change->before_text, change->after_text,
                   isnan(change->percent) ? NULL : percent.text, NULL);
  }
  ts_columns_write(table, out);
}

static void write_bands(GString *out, const TsComparison *comparison, guint limit) {
  if (comparison->bands->len == 0)
    return;
  ts_page_heading(out, _("Bands, by change of peak"));
  ts_page_paragraph(out, TS_PAGE_INDENT, comparison->after_slice->grouping_note);
  g_autoptr(TsColumns) table = ts_columns_new("rrrll");
  ts_columns_add(table, _("Before"), _("After"), _("Change"), _("Band"), NULL, NULL);
  for (guint i = 0; i < MIN(comparison->bands->len, limit); i++) {
    const TsBandChange *band = &g_array_index(comparison->bands, TsBandChange, i);
    g_autofree char *name = ts_short_name(band->slice, band->group);
    TsText before = ts_bytes(band->before_peak), after = ts_bytes(band->after_peak);
    ts_columns_add(table, band->status == TS_BAND_NEW ? _("new") : before.text,
                   band->status == TS_BAND_GONE ? _("gone") : after.text,
                   ts_signed_bytes(ts_band_change_bytes(band)).text, name, band->source, NULL);
  }
  ts_columns_write(table, out);
}

static void write_run(GString *out, const char *heading, const TsDiagnosis *diagnosis) {
  ts_page_heading(out, heading);
  ts_summary_write_identity(out, diagnosis->profile->run);
  for (guint i = 0; i < diagnosis->sections->len; i++) {
    const TsSection *section = diagnosis->sections->pdata[i];
    if (g_str_equal(section->id, "time")) {
      g_string_append_c(out, '\n');
      ts_summary_write_section(out, section);
    }
  }
}

static void write_text(GString *out, const TsComparison *comparison, const TsOptions *options) {
  ts_page_paragraph(out, 0, comparison->verdict);
  if (comparison->findings->len > 0) {
    ts_page_heading(out, _("Findings"));
    ts_page_findings(out, comparison->findings);
  }
  write_changes(out, comparison->changes);
  write_bands(out, comparison, options->bands ? options->bands : DEFAULT_ROWS);
  write_run(out, _("Before"), comparison->before);
  write_run(out, _("After"), comparison->after);
}

TsExitStatus ts_command_compare(const TsOptions *options, GString *out, GError **error) {
  if (g_str_equal(options->operands[0], "-") && g_str_equal(options->operands[1], "-")) {
    ts_usage_error(error, _("Only one of the runs can come from standard input."));
    return TS_EXIT_ERROR;
  }
  g_autoptr(TsFontLoading) fonts = ts_font_loading_start(options);
  g_autoptr(TsSubject) before =
      ts_subject_load(options, (const char *[]){options->operands[0], NULL}, _("Before"), error);
  if (!before)
    return TS_EXIT_ERROR;
  g_autoptr(TsSubject) after =
      ts_subject_load(options, (const char *[]){options->operands[1], NULL}, _("After"), error);
  if (!after)
    return TS_EXIT_ERROR;
  g_clear_pointer(&fonts, ts_font_loading_finish);

  if (options->json) {
    g_auto(TsPair) ungrouped = ts_subjects_compare(before, after, options, TS_GROUPING_NONE);
    ts_json_write_comparison(out, before, after, &ungrouped, options);
    if (!options->output) {
      ts_console_warnings(ungrouped.comparison->warnings);
      return TS_EXIT_SUCCESS;
    }
  }
  g_auto(TsPair) pair = ts_subjects_compare(before, after, options, TS_GROUPING_AUTO);
  ts_console_warnings(pair.comparison->warnings);
  if (!options->json)
    write_text(out, pair.comparison, options);
  if (options->output && !ts_figure_write_comparison(before, after, &pair, options, error))
    return TS_EXIT_ERROR;
  return TS_EXIT_SUCCESS;
}
