// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/input.h"
#include "formats/loader.h"
#include "formats/part.h"

// One file, pipe or pasted text, with its reader and what that has read so far.
typedef struct TsOrigin TsOrigin;

TsOrigin *ts_origin_new_for_path(const char *path);
TsOrigin *ts_origin_new_for_text(const char *name, GBytes *text);
// A file starts unread. Anything else is shared, since a pipe can be read only once.
TsOrigin *ts_origin_copy(TsOrigin *origin);
void ts_origin_unref(TsOrigin *origin);

// NULL unless it is a file or a folder.
const char *ts_origin_path(const TsOrigin *origin);
// How many bytes the next update will read, as far as that is known.
guint64 ts_origin_pending_bytes(const TsOrigin *origin);
// Since the last update.
TsFilesChange ts_origin_poll(const TsOrigin *origin);

// Reads what is new, telling the format by content. The part lasts until the next update.
const TsPart *ts_origin_update(TsOrigin *origin, GCancellable *cancellable, TsReadFunc on_read,
                               gpointer data, GError **error);

void ts_set_replaced_error(GError **error, const char *name);
