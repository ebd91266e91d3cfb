// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/cli/summary-text.h"

TsExitStatus ts_command_summary(const TsOptions *options, GString *out, GError **error) {
  g_autoptr(TsSubject) subject =
      ts_subject_load(options, (const char *const *)options->operands, NULL, error);
  if (!subject)
    return TS_EXIT_ERROR;
  // A script gets the same kind of row from every profile, so no grouping is chosen for it.
  g_autoptr(TsSlice) slice =
      ts_subject_slice(subject, options, options->json ? TS_GROUPING_NONE : TS_GROUPING_AUTO);
  if (options->json)
    ts_json_write_summary(out, subject, slice, options);
  else
    ts_summary_write(out, subject, slice, options);
  return TS_EXIT_SUCCESS;
}
