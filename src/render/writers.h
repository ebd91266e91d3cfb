// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/export.h"

#include <stdio.h>

// Each appends one whole file to `out`.

gboolean ts_write_png(const TsExport *export, GString *out, GError **error);
gboolean ts_write_pdf(const TsExport *export, GString *out, GError **error);
void ts_write_html(const TsExport *export, GString *out);
// `image` is the name of the figure's file, in the same folder.
void ts_write_markdown(const TsExport *export, const char *image, GString *out);

// Data can be larger than the input, so it goes straight to a file. Each is a TsOutputFunc of a
// TsExport that has passed its check.

gboolean ts_check_csv(const TsExport *export, GError **error);
void ts_write_csv(FILE *file, gconstpointer data);
gboolean ts_check_folded(const TsExport *export, GError **error);
void ts_write_folded(FILE *file, gconstpointer data);
