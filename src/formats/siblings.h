// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// The paths of the other files that a run would have written beside `path`, and that exist.
GPtrArray *ts_siblings_of(const char *path);
// The main file of the one run in `folder`.
char *ts_siblings_find_in_folder(const char *folder, GError **error);
gboolean ts_is_same_file(const char *a, const char *b);
