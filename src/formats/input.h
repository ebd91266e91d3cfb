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

// Told how many more bytes of the file were read, on the thread that read them.
typedef void (*TsReadFunc)(gsize count, gpointer data);

// `path` may be "-". Messages call the input `name`.
TsInput *ts_input_open(const char *name, const char *path, GError **error);
TsInput *ts_input_new_for_bytes(const char *name, GBytes *bytes);
void ts_input_free(TsInput *input);

// Call before reading. Both may be NULL, and must outlast the reading.
void ts_input_watch(TsInput *input, GCancellable *cancellable, TsReadFunc on_read, gpointer data);

// Stops reporting what is read, for a fork whose bytes may be read again.
void ts_input_mute(TsInput *input);

const char *ts_input_name(const TsInput *input);
guint64 ts_input_line_number(const TsInput *input);

// FALSE at the end, and on a failure, which ts_input_finish reports.
gboolean ts_input_next_line(TsInput *input, TsLine *line);

// The unread bytes in the buffer: at least `wanted` of them, unless the input ends first.
const guint8 *ts_input_peek(TsInput *input, gsize wanted, gsize *available);
void ts_input_skip(TsInput *input, gsize count);

// Of the next unread byte, in the unpacked text.
guint64 ts_input_offset(const TsInput *input);
// How many bytes can be reached by seeking: 0 for a pipe, and for packed or converted text.
guint64 ts_input_seekable_size(TsInput *input);
// For a seekable input: go on from `offset`, where `lines_before` lines have ended.
void ts_input_seek(TsInput *input, guint64 offset, guint64 lines_before);
// For a seekable input: a second reader of the same bytes, to be freed first.
TsInput *ts_input_fork(const TsInput *input, guint64 offset);

// FALSE when reading stopped for a read error, a limit or cancellation.
gboolean ts_input_finish(TsInput *input, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsInput, ts_input_free)
