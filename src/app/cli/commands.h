// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "app/cli/cli.h"
#include "app/cli/options.h"

typedef enum {
  TS_EXIT_SUCCESS,
  TS_EXIT_LIMIT_PASSED,
  TS_EXIT_ERROR,
} TsExitStatus;

// A command appends its answer to `out`. It returns TS_EXIT_ERROR with `error` set, or after
// printing errors of its own.
typedef TsExitStatus TsCommandFunc(const TsOptions *options, GString *out, GError **error);

TsCommandFunc ts_command_summary, ts_command_export, ts_command_compare, ts_command_check,
    ts_command_explain;
