// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gtk/gtk.h>

// Loads the style sheet, and follows the desktop's dark style or the user's own choice.
void ts_appearance_start(GApplication *application);
