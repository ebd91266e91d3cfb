// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"

#include <stdio.h>

// Fails when `path` is one of the run's files, under any name.
gboolean ts_output_check_not_input(const char *path, const TsRun *run, GError **error);

// Need not report a failed write, which the stream remembers.
typedef void (*TsOutputFunc)(FILE *file, gconstpointer data);

// Both replace `path` whole or not at all.
gboolean ts_output_stream(const char *path, TsOutputFunc produce, gconstpointer data,
                          GError **error);
gboolean ts_output_write(const char *path, const void *data, gsize length, GError **error);
