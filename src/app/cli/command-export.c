// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/commands.h"
#include "app/cli/figure.h"

#include <glib/gi18n.h>

TsExitStatus ts_command_export(const TsOptions *options, G_GNUC_UNUSED GString *out,
                               GError **error) {
  if (!options->output) {
    ts_usage_error(error, _("Name the file to write with -o, as in -o heap.svg."));
    return TS_EXIT_ERROR;
  }
  g_autoptr(TsFontLoading) fonts = ts_font_loading_start(options);
  g_autoptr(TsSubject) subject =
      ts_subject_load(options, (const char *const *)options->operands, NULL, error);
  if (!subject)
    return TS_EXIT_ERROR;
  g_autoptr(TsSlice) slice = ts_subject_slice(subject, options, TS_GROUPING_AUTO);
  g_clear_pointer(&fonts, ts_font_loading_finish);
  return ts_figure_write_run(subject, slice, options, error) ? TS_EXIT_SUCCESS : TS_EXIT_ERROR;
}
