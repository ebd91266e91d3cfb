// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"

// The (n) that an -hc or -hr label starts with, or TS_NONE. Sets `rest`, unless it is NULL, to the
// text after that.
guint32 ts_label_id(const char *label, const char **rest);
// Reads an -hi label.
gboolean ts_label_address(const char *label, guint64 *address);
// For files that do not name their break-down.
TsBreakdown ts_labels_guess_breakdown(const TsBand *bands, guint32 count);
