// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/input.h"

// How many bytes from the start of a text are enough to tell what it is.
#define TS_FOREIGN_TEXT_SAMPLE 8192U

// Sets an error that says what a text with no report in it is, and what to open instead. `opening`
// is its first lines, without the blank ones.
void ts_foreign_text_refuse(const char *name, TsLine opening, GError **error);
// The same for a binary file, which is refused by its first bytes. FALSE for text.
gboolean ts_foreign_binary_refuse(TsInput *input, GError **error);
