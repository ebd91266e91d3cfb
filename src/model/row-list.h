// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gio/gio.h>

// A list model of positions. A table's cells look their content up when they are drawn, so sorting,
// filtering or opening half a million rows changes only this length, and rebuilds no widget.
#define TS_TYPE_ROW_LIST (ts_row_list_get_type())
G_DECLARE_FINAL_TYPE(TsRowList, ts_row_list, TS, ROW_LIST, GObject)

TsRowList *ts_row_list_new(void);
void ts_row_list_set_length(TsRowList *self, guint length);
