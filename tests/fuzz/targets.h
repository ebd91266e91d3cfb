// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// Each takes any bytes as far as the program would, and aborts when a rule is broken.

void ts_fuzz_profile(const guint8 *data, gsize size);
void ts_fuzz_notes(const guint8 *data, gsize size);
