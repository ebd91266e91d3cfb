// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/export.h"

// Each appends one whole file to `out`.

gboolean ts_write_png(const TsExport *export, GString *out, GError **error);
gboolean ts_write_pdf(const TsExport *export, GString *out, GError **error);
void ts_write_html(const TsExport *export, GString *out);
// `image` is the name of the figure's file, in the same folder.
void ts_write_markdown(const TsExport *export, const char *image, GString *out);
gboolean ts_write_csv(const TsExport *export, GString *out, GError **error);
gboolean ts_write_folded(const TsExport *export, GString *out, GError **error);
