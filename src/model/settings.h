// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gio/gio.h>

// The user's settings, shared by the whole process. NULL when the schema is not installed.
GSettings *ts_settings(void);

// `relative` to the folder of the running program, or NULL when nothing is there. It lets the
// program find its data in the build tree and under any prefix.
char *ts_path_beside_program(const char *relative);

// Each recent run is the list of its files' paths. The result is of type "aaay", newest first.
GVariant *ts_settings_get_recent(void);
void ts_settings_add_recent(const char *const *paths);
