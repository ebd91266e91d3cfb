// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// What the command line asks the window to open.
typedef struct {
  GStrv files;    // possibly none
  char *baseline; // the run to compare them with, or NULL
  gboolean alone;
} TsWindowRequest;

// Runs a command, or answers --help, --version or a usage error, and sets the exit status. Returns
// FALSE when the window should open instead, having filled `request`, which must start zeroed.
gboolean ts_cli_run(int argc, char **argv, int *status, TsWindowRequest *request);

void ts_window_request_clear(TsWindowRequest *request);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsWindowRequest, ts_window_request_clear)
