// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis.h"
#include "formats/loader.h"
#include "model/notes.h"

// One open run. While it follows its files it emits "grew", after which it has a new diagnosis, and
// "replaced" when another run overwrites them, after which it keeps what it has.
#define TS_TYPE_DOCUMENT (ts_document_get_type())
G_DECLARE_FINAL_TYPE(TsDocument, ts_document, TS, DOCUMENT, GObject)

// Blocks, so it belongs on a worker thread.
TsDocument *ts_document_read(TsLoader *loader, TsProgressFunc progress, gpointer progress_data,
                             GCancellable *cancellable, GError **error);

TsLoader *ts_document_get_loader(TsDocument *self);
TsDiagnosis *ts_document_get_diagnosis(TsDocument *self);
TsRun *ts_document_get_run(TsDocument *self);
TsNotes *ts_document_get_notes(TsDocument *self);
// Why the stored notes could not be read, or NULL.
const char *ts_document_get_notes_problem(TsDocument *self);

void ts_document_set_following(TsDocument *self, gboolean following);
