// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/log-events.h"

#define TS_SIZE_VARIABLE (-1)
#define TS_SIZE_UNDECLARED (-2)

// Sets `sizes`, `n_tags` and `predates_blocks`.
gboolean ts_log_header_read(TsEvents *events, TsInput *input, GError **error);
void ts_log_set_translated_error(GError **error, const char *name);
