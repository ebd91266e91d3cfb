// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/view-state.h"

#include <gtk/gtk.h>

// Previews and writes a figure, a report or data. Emits "exported" with the file's path.
#define TS_TYPE_EXPORT_DIALOG (ts_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(TsExportDialog, ts_export_dialog, TS, EXPORT_DIALOG, GtkWindow)

TsExportDialog *ts_export_dialog_new(GtkWindow *parent, TsViewState *state, gboolean flame);
