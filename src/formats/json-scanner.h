// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/text-pattern.h"

// Pulls tokens from the JSON of +RTS -pj, which a strict parser rejects or misreads: most versions
// of GHC leave quotes, tabs or backslashes unescaped, and write fractions in the program's locale.
// A function that returns FALSE has not moved, except past white space.

typedef enum {
  TS_JSON_ITEM,   // in an array
  TS_JSON_MEMBER, // a value in an object
  TS_JSON_PATH,   // the same, where a backslash is likely to be a Windows separator
} TsJsonPlace;

// The next `wanted` bytes, or fewer at the end, which stay unread.
TsLine ts_json_look(TsInput *input, gsize wanted);
gboolean ts_json_accept(TsInput *input, char wanted);
// A name and its colon, after an optional comma. The name lasts until the next call.
gboolean ts_json_key(TsInput *input, TsLine *name);
gboolean ts_json_string(TsInput *input, TsJsonPlace place, GString *text);
// A number at the very end of the input may be cut short, and is not taken.
gboolean ts_json_count(TsInput *input, guint64 *count);
gboolean ts_json_number(TsInput *input, double *number);
// Any value. On failure it has moved.
gboolean ts_json_skip(TsInput *input);
