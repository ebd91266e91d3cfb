// SPDX-License-Identifier: BSD-3-Clause

#include "app/application.h"
#include "app/cli/cli.h"
#include "app/window.h"
#include "model/settings.h"
#include "model/work.h"

#include <glib/gi18n.h>
#include <locale.h>

#define STATUS_FAILED 2

static void set_up_translations(void) {
  g_autofree char *built = ts_path_beside_program("../po");
  g_autofree char *installed = ts_path_beside_program("../share/locale");
  const char *nearby = built ? built : installed;
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, nearby ? nearby : TS_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

static TsLoader *new_loader(const char *const *paths, gboolean alone) {
  TsLoader *loader = ts_loader_new(alone);
  for (; *paths; paths++)
    ts_loader_add_path(loader, *paths);
  return loader;
}

static void start_reading(TsOpener *opener, const TsWindowRequest *request) {
  if (!request->files || !request->files[0])
    return;
  g_autoptr(TsLoader) run = new_loader((const char *const *)request->files, request->alone);
  g_autoptr(TsLoader) baseline =
      request->baseline ? new_loader((const char *[]){request->baseline, NULL}, request->alone)
                        : NULL;
  ts_opener_open(opener, run, baseline, TS_OPEN_NEW);
}

static void on_activate(GtkApplication *application, TsOpener *opener) {
  gtk_window_present(GTK_WINDOW(ts_window_new(application, opener)));
}

static int run_window(const TsWindowRequest *request) {
  g_set_prgname("thunkscope");
  // Charts are drawn on the CPU anyway, and the GL renderer would only add its start-up time.
  g_setenv("GSK_RENDERER", "cairo", FALSE);
  g_autoptr(TsViewState) state = ts_view_state_new();
  g_autoptr(TsOpener) opener = ts_opener_new(state);
  // The files are read while GTK starts, and GTK must not change the locale under the readers.
  gtk_disable_setlocale();
  start_reading(opener, request);
  if (!gtk_init_check()) {
    g_printerr("thunkscope: %s\n",
               _("There is no display for the window. The summary and export commands need none."));
    return STATUS_FAILED;
  }
  if (!ts_settings()) {
    g_printerr("thunkscope: %s\n", _("The settings schema is not installed. Run “meson install”."));
    return STATUS_FAILED;
  }
  g_autoptr(GtkApplication) application = ts_application_new();
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), opener);
  int status = g_application_run(G_APPLICATION(application), 0, NULL);
  // An export under way is finished, and a cancelled read lets go of its threads.
  while (ts_work_is_pending())
    g_main_context_iteration(NULL, TRUE);
  return status;
}

int main(int argc, char **argv) {
  set_up_translations();
  int status = 0;
  g_auto(TsWindowRequest) request = {0};
  return ts_cli_run(argc, argv, &status, &request) ? status : run_window(&request);
}
