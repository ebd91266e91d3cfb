// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"

#include <gio/gio.h>

// Gathers files and pasted texts into one run, and keeps its readers so that a growing file can be
// read on. One thread uses a loader at a time.
typedef struct TsLoader TsLoader;

// Called from reading threads with a fraction from 0 to 1.
typedef void (*TsProgressFunc)(double fraction, gpointer data);

typedef enum {
  TS_FILES_UNCHANGED,
  TS_FILES_GREW,     // ts_loader_read would give a longer run, or new siblings
  TS_FILES_REPLACED, // another run overwrote them
} TsFilesChange;

// With `alone`, siblings are not brought in.
TsLoader *ts_loader_new(gboolean alone);
// The same sources, with nothing read yet: for a reload, or to add to an open run. Safe while
// another thread reads.
TsLoader *ts_loader_copy_sources(const TsLoader *loader);
TsLoader *ts_loader_ref(TsLoader *loader);
void ts_loader_unref(TsLoader *loader);

// A file, a folder, or "-" for standard input.
void ts_loader_add_path(TsLoader *loader, const char *path);
void ts_loader_add_text(TsLoader *loader, const char *name, GBytes *text);

// The run as the files now stand. A later call reads only what they have gained, and fails with
// G_IO_ERROR_WRONG_ETAG once another run has overwritten them: read a copy of the sources then.
TsRun *ts_loader_read(TsLoader *loader, TsProgressFunc progress, gpointer progress_data,
                      GCancellable *cancellable, GError **error);
TsFilesChange ts_loader_poll(TsLoader *loader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsLoader, ts_loader_unref)
