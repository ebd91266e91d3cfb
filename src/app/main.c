// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/cli.h"

#include <glib/gi18n.h>
#include <locale.h>

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, TS_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);

  int status = 0;
  g_auto(TsWindowRequest) request = {0};
  if (ts_cli_run(argc, argv, &status, &request))
    return status;
  g_printerr("%s\n", "This build has no window.");
  return 2;
}
