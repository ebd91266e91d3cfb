// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// A pool of unique strings, so that equal text in one pool has one address. One thread adds to a
// pool at a time; strings already handed out stay valid and can be read from any thread.
typedef struct TsStrings TsStrings;

TsStrings *ts_strings_new(void);
TsStrings *ts_strings_ref(TsStrings *strings);
void ts_strings_unref(TsStrings *strings);

// `length` may be -1. The result is valid UTF-8: invalid bytes become U+FFFD.
const char *ts_strings_intern(TsStrings *strings, const char *text, gssize length);

guint32 ts_hash_bytes(const void *bytes, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsStrings, ts_strings_unref)
