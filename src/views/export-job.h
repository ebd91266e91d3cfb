// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/view-state.h"
#include "render/export.h"

// What the window shows at one moment, held so that another thread can export it.
typedef struct {
  TsExport export;
  char *path; // for ts_export_job_write
  TsScene *scene;
  TsPalette *palette;
  GPtrArray *notes[TS_N_SIDES];
  char *title;
} TsExportJob;

// Of the default size, with findings. `title` can be NULL.
TsExportJob *ts_export_job_new(TsViewState *state, const TsTheme *theme, const char *title);
void ts_export_job_free(TsExportJob *job);

// Both are TsWorkFuncs. The first returns the job, and the second a GdkTexture.
gpointer ts_export_job_write(gpointer job, GCancellable *cancellable, GError **error);
gpointer ts_export_job_draw(gpointer job, GCancellable *cancellable, GError **error);
