// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

#define TS_ERROR (ts_error_quark())

// A message names the file, the line or offset where there is one, and the cause.
typedef enum {
  TS_ERROR_EMPTY,
  TS_ERROR_FOREIGN,
  TS_ERROR_MALFORMED,
  TS_ERROR_LIMIT,
  TS_ERROR_USAGE,
  TS_ERROR_OUTPUT,
} TsError;

GQuark ts_error_quark(void);
