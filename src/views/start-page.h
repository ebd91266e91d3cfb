// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gtk/gtk.h>

// What the window offers before a run is open.
#define TS_TYPE_START_PAGE (ts_start_page_get_type())
G_DECLARE_FINAL_TYPE(TsStartPage, ts_start_page, TS, START_PAGE, GtkBox)

// A recent run as one line, from the "aay" list of its paths.
char *ts_recent_run_title(GVariant *paths);
