// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gtk/gtk.h>

// Called with the chosen paths, and not at all when the dialog is dismissed.
typedef void (*TsPathsFunc)(gpointer owner, const char *const *paths);

// Makes a modal dialog for the window of `owner`, which is a widget. The caller sets it up and
// shows it, and it goes away by itself.
GtkFileChooser *ts_file_dialog_new(gpointer owner, const char *title, GtkFileChooserAction action,
                                   TsPathsFunc chosen);
// Starts the dialog in the folder of `path`, which can be NULL.
void ts_file_dialog_show(GtkFileChooser *dialog, const char *path);
