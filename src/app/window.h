// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/opener.h"

#include <gtk/gtk.h>

#define TS_TYPE_WINDOW (ts_window_get_type())
G_DECLARE_FINAL_TYPE(TsWindow, ts_window, TS, WINDOW, GtkApplicationWindow)

// Shows the opener's view state. The opener may already be reading.
TsWindow *ts_window_new(GtkApplication *application, TsOpener *opener);
