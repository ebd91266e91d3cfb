// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gtk/gtk.h>

// Each launch is its own process, so that it can read its own standard input.
GtkApplication *ts_application_new(void);
