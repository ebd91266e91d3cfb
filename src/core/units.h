// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// Figures as a reader sees them, in the user's locale. Results are returned by value, so
// `ts_bytes(n).text` can be passed straight to printf; it lasts until the end of the statement.
typedef struct {
  char text[64];
} TsText;

TsText ts_bytes(double bytes);        // "18.2 MiB", "640 B"
TsText ts_signed_bytes(double bytes); // "+18.2 MiB", "−640 B"
TsText ts_exact_bytes(guint64 bytes); // "19,070,976 bytes"
TsText ts_count(guint64 count);       // "4,920"
TsText ts_seconds(double seconds);    // "5.18 s", "0.654 s"
TsText ts_percent(double percent);    // "24.9%"
// Without its sign. A fall reads 100% only when nothing is left.
TsText ts_percent_change(double percent);
TsText ts_signed_percent(double percent);

// The count to pass to ngettext, which takes a long.
gulong ts_plural(guint64 count);
