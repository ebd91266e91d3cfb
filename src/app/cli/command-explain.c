// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/page.h"

#include <glib/gi18n.h>

TsExitStatus ts_command_explain(const TsOptions *options, GString *out,
                                G_GNUC_UNUSED GError **error) {
  TsExitStatus status = TS_EXIT_SUCCESS;
  for (GStrv operand = options->operands; *operand; operand++) {
    g_autofree char *name = g_utf8_make_valid(*operand, -1);
    g_autoptr(TsExplanation) explanation = ts_explain(name);
    if (explanation) {
      g_string_append(out, out->len > 0 ? "\n" : "");
      ts_page_explanation(out, 0, explanation);
      continue;
    }
    g_autofree char *message =
        g_strdup_printf(_("“%s” is not a name that GHC or its runtime makes up, so it is probably "
                          "defined in the program or one of its libraries."),
                        name);
    ts_console_error(message);
    status = TS_EXIT_ERROR;
  }
  return status;
}
