// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "app/window.h"

// Drives a real window from inside the process, for tests and the benchmark.
typedef struct {
  GtkApplication *application;
  TsViewState *state;
  TsOpener *opener;
  GtkWidget *window;
} Driver;

// `driver` must start zeroed. Opens `path` as the command line does, unless it is NULL.
void driver_start(Driver *driver, const char *path);
void driver_stop(Driver *driver);
// Waits until nothing is being read or computed, and the result is drawn.
void driver_settle(Driver *driver);

// The first mapped widget of a type in or below `parent`, or NULL.
gpointer driver_find(gpointer parent, GType type);
gpointer driver_find_id(gpointer parent, const char *buildable_id);
gboolean driver_shows_text(gpointer parent, const char *part);
// `name` is a window action, as in "show-page::flame".
void driver_act(Driver *driver, const char *name);
