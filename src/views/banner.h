// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gtk/gtk.h>

// A bar across the window for an error, a warning or an offer. Its CSS class gives the colour.
#define TS_TYPE_BANNER (ts_banner_get_type())
G_DECLARE_FINAL_TYPE(TsBanner, ts_banner, TS, BANNER, GtkBox)

// Each line of `message` is one statement. NULL hides the bar.
void ts_banner_show(TsBanner *self, const char *message);
void ts_banner_add_action(TsBanner *self, const char *label, const char *action);
