// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/input.h"

// Reads any text that is not a .hp into `part`: a time report, statistics or a native profile,
// told apart by content. Sets `format` to the name of what it found, and refuses other text with a
// message that says what it is.
gboolean ts_report_read(TsInput *input, TsRun *part, const char **format, GError **error);
