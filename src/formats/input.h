// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <gio/gio.h>

// A file, pasted text or standard input, read in chunks and unpacked when it is gzip.
typedef struct TsInput TsInput;

// A line without its end (LF or CRLF) or a byte-order mark. It is not terminated, and lasts until
// the next call on the input.
typedef struct {
  const char *text;
  gsize length;
} TsLine;

TsInput *ts_input_new_for_bytes(const char *name, GBytes *bytes);
void ts_input_free(TsInput *input);

const char *ts_input_name(const TsInput *input);
guint64 ts_input_line_number(const TsInput *input);

// FALSE at the end, and on a failure, which ts_input_finish reports.
gboolean ts_input_next_line(TsInput *input, TsLine *line);

// The unread bytes in the buffer: at least `wanted` of them, unless the input ends first.
const guint8 *ts_input_peek(TsInput *input, gsize wanted, gsize *available);
void ts_input_skip(TsInput *input, gsize count);

// FALSE when reading stopped for a read error, a limit or cancellation.
gboolean ts_input_finish(TsInput *input, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsInput, ts_input_free)
