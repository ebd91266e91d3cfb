// SPDX-License-Identifier: BSD-3-Clause

#include "formats/input.h"

#include "core/error.h"
#include "core/units.h"
#include "formats/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Small enough to stay in the processor's cache between the kernel's copy and the parser.
#define CHUNK ((gsize)128 << 10)
// A reader that seeks may soon seek again, so it first reads little.
#define CHUNK_AFTER_SEEK ((gsize)8 << 10)

// Files are read and never mapped, since a new run truncates them under the reader.
struct TsInput {
  char *name;
  // The bytes come from one of these four.
  int file;
  GBytes *bytes;
  GInputStream *pipe;
  TsInput *encoded;      // through `converter`
  GConverter *converter; // gzip or UTF-16
  guint64 size;          // of `file` or `bytes`, when opened
  gboolean is_fork;

  guint8 *buffer;
  gsize capacity, start, end; // the unread bytes are from `start` to `end`
  guint64 fetched;            // the offset of `end`
  guint64 line_number;
  gboolean has_just_sought;
  gboolean sniffed, ended, member_ended;
  gboolean returns_end_lines; // the text starts with carriage returns and no line feed
  GError *error;

  GCancellable *cancellable;
  TsReadFunc on_read;
  gpointer on_read_data;
};

static TsInput *input_new(const char *name) {
  TsInput *input = g_new0(TsInput, 1);
  input->name = g_strdup(name);
  input->file = -1;
  return input;
}

static void set_unreadable(GError **error, const char *name, int code) {
  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(code), _("Cannot read %s: %s."), name,
              g_strerror(code));
}

TsInput *ts_input_open(const char *name, const char *path, GError **error) {
  gboolean is_stdin = g_str_equal(path, "-");
  int file = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    set_unreadable(error, name, errno);
    return NULL;
  }
  TsInput *input = input_new(name);
  struct stat status;
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && lseek(file, 0, SEEK_CUR) == 0) {
    input->file = file;
    input->size = status.st_size;
  } else {
    input->pipe = g_unix_input_stream_new(file, TRUE);
  }
  return input;
}

TsInput *ts_input_new_for_bytes(const char *name, GBytes *bytes) {
  TsInput *input = input_new(name);
  input->bytes = g_bytes_ref(bytes);
  input->size = g_bytes_get_size(bytes);
  return input;
}

TsInput *ts_input_fork(const TsInput *input, guint64 offset) {
  TsInput *fork = input_new(input->name);
  fork->is_fork = fork->sniffed = TRUE;
  fork->returns_end_lines = input->returns_end_lines;
  fork->file = input->file;
  fork->bytes = input->bytes;
  fork->size = input->size;
  fork->fetched = offset;
  ts_input_watch(fork, input->cancellable, input->on_read, input->on_read_data);
  return fork;
}

void ts_input_free(TsInput *input) {
  if (!input->is_fork) {
    if (input->file >= 0)
      close(input->file);
    g_clear_pointer(&input->bytes, g_bytes_unref);
  }
  g_clear_object(&input->pipe);
  g_clear_pointer(&input->encoded, ts_input_free);
  g_clear_object(&input->converter);
  g_clear_error(&input->error);
  g_free(input->buffer);
  g_free(input->name);
  g_free(input);
}

void ts_input_watch(TsInput *input, GCancellable *cancellable, TsReadFunc on_read, gpointer data) {
  input->cancellable = cancellable;
  input->on_read = on_read;
  input->on_read_data = data;
}

void ts_input_mute(TsInput *input) {
  input->on_read = NULL;
}

const char *ts_input_name(const TsInput *input) {
  return input->name;
}

guint64 ts_input_line_number(const TsInput *input) {
  return input->line_number;
}

guint64 ts_input_offset(const TsInput *input) {
  return input->fetched - (input->end - input->start);
}

// The fetch functions return 0 at the end and on a failure.

static gsize fetch_from_file(TsInput *input, guint8 *into, gsize room) {
  gssize count = TEMP_FAILURE_RETRY(pread(input->file, into, room, (off_t)input->fetched));
  if (count < 0)
    set_unreadable(&input->error, input->name, errno);
  else if (count == 0 && input->fetched < input->size)
    g_set_error(&input->error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s was cut short while it was being read. A new run may have started."),
                input->name);
  return MAX(count, 0);
}

static gsize fetch_from_bytes(TsInput *input, guint8 *into, gsize room) {
  if (input->fetched >= input->size)
    return 0;
  gsize count = MIN(room, input->size - input->fetched);
  memcpy(into, (const guint8 *)g_bytes_get_data(input->bytes, NULL) + input->fetched, count);
  return count;
}

static gsize fetch_from_pipe(TsInput *input, guint8 *into, gsize room) {
  g_autoptr(GError) cause = NULL;
  gssize count = g_input_stream_read(input->pipe, into, room, input->cancellable, &cause);
  if (cause)
    g_set_error(&input->error, cause->domain, cause->code, _("Cannot read %s: %s."), input->name,
                cause->message);
  return MAX(count, 0);
}

static gboolean starts_with(const guint8 *bytes, gsize length, const char *magic) {
  return length >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static gboolean check_unpacked_size(TsInput *input) {
  if (input->fetched > TS_MAX_UNPACKED_BYTES)
    g_set_error(&input->error, TS_ERROR, TS_ERROR_LIMIT,
                _("%s unpacks to more than the limit of %s."), input->name,
                ts_bytes(TS_MAX_UNPACKED_BYTES).text);
  else if (input->fetched > TS_FREELY_UNPACKED_BYTES &&
           input->fetched / TS_MAX_UNPACKING_RATIO > input->encoded->fetched)
    g_set_error(&input->error, TS_ERROR, TS_ERROR_LIMIT,
                _("%s unpacks to more than the limit of %u times its size."), input->name,
                TS_MAX_UNPACKING_RATIO);
  return !input->error;
}

static gboolean fill(TsInput *input, gsize wanted);

static gsize fetch_converted(TsInput *input, guint8 *into, gsize room) {
  TsInput *encoded = input->encoded;
  gsize written = 0;
  while (written == 0 && check_unpacked_size(input)) {
    fill(encoded, 16);
    const guint8 *bytes = encoded->buffer + encoded->start;
    gsize length = encoded->end - encoded->start;
    if (!ts_input_finish(encoded, &input->error))
      return 0;
    // A gzip file can hold several members, one after another.
    if (input->member_ended && !starts_with(bytes, length, "\x1f\x8b"))
      return 0;
    if (input->member_ended)
      g_converter_reset(input->converter);

    g_autoptr(GError) cause = NULL;
    gsize used = 0;
    GConverterResult result =
        g_converter_convert(input->converter, bytes, length, into, room,
                            length ? 0 : G_CONVERTER_INPUT_AT_END, &used, &written, &cause);
    if (result == G_CONVERTER_ERROR) {
      g_set_error(&input->error, TS_ERROR, TS_ERROR_MALFORMED,
                  _("Cannot unpack or decode %s, which is damaged or cut short: %s."), input->name,
                  cause->message);
      return 0;
    }
    encoded->start += used;
    input->member_ended = result == G_CONVERTER_FINISHED;
  }
  return written;
}

static gsize fetch(TsInput *input, guint8 *into, gsize room) {
  if (g_cancellable_set_error_if_cancelled(input->cancellable, &input->error))
    return 0;
  if (input->encoded)
    return fetch_converted(input, into, room);
  gsize count = input->pipe    ? fetch_from_pipe(input, into, room)
                : input->bytes ? fetch_from_bytes(input, into, room)
                               : fetch_from_file(input, into, room);
  if (input->on_read)
    input->on_read(count, input->on_read_data);
  return count;
}

static gboolean fill(TsInput *input, gsize wanted) {
  while (input->end - input->start < wanted && !input->ended) {
    input->end -= input->start;
    if (input->start > 0)
      memmove(input->buffer, input->buffer + input->start, input->end);
    input->start = 0;
    if (input->capacity < input->end + CHUNK) {
      input->capacity = 2 * (input->end + CHUNK);
      input->buffer = g_realloc(input->buffer, input->capacity);
    }
    gsize count =
        fetch(input, input->buffer + input->end, input->has_just_sought ? CHUNK_AFTER_SEEK : CHUNK);
    input->has_just_sought = FALSE;
    input->end += count;
    input->fetched += count;
    input->ended = count == 0;
  }
  return input->end - input->start >= wanted;
}

// What was the input so far becomes the source of a converter.
static void convert_through(TsInput *input, gpointer converter) {
  TsInput *encoded = g_memdup2(input, sizeof *input);
  *input = (TsInput){.name = g_strdup(encoded->name),
                     .file = -1,
                     .encoded = encoded,
                     .converter = converter,
                     .cancellable = encoded->cancellable};
  fill(input, 3);
}

// A return in the last byte may be half of a CRLF.
static gboolean has_only_returns(const guint8 *bytes, gsize length) {
  gboolean has_return = FALSE;
  for (gsize i = 0; i < length; i++) {
    if (bytes[i] == '\n')
      return FALSE;
    has_return |= bytes[i] == '\r' && i + 1 < length;
  }
  return has_return;
}

static void sniff(TsInput *input) {
  fill(input, 3);
  if (starts_with(input->buffer, input->end, "\x1f\x8b"))
    convert_through(input, g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  if (starts_with(input->buffer, input->end, "\xff\xfe") ||
      starts_with(input->buffer, input->end, "\xfe\xff")) {
    GCharsetConverter *converter = g_charset_converter_new("UTF-8", "UTF-16", NULL);
    if (converter)
      convert_through(input, converter);
  }
  if (starts_with(input->buffer, input->end, "\xef\xbb\xbf"))
    input->start = 3;
  input->returns_end_lines = has_only_returns(input->buffer, input->end);
  input->sniffed = TRUE;
}

const guint8 *ts_input_peek(TsInput *input, gsize wanted, gsize *available) {
  if (G_UNLIKELY(!input->sniffed))
    sniff(input);
  if (G_UNLIKELY(input->end - input->start < wanted))
    fill(input, wanted);
  *available = input->end - input->start;
  return input->buffer + input->start;
}

void ts_input_skip(TsInput *input, gsize count) {
  input->start += MIN(count, input->end - input->start);
}

static gboolean refuse_long_line(TsInput *input) {
  g_clear_error(&input->error);
  g_set_error(&input->error, TS_ERROR, TS_ERROR_LIMIT,
              _("%s, line %s: the line is longer than the limit of %s."), input->name,
              ts_count(input->line_number + 1).text, ts_bytes(TS_MAX_LINE_BYTES).text);
  input->ended = TRUE;
  input->start = input->end;
  return FALSE;
}

// `length` when no line ends in the text.
static inline gsize find_line_end(const TsInput *input, const guint8 *text, gsize length) {
  if (G_LIKELY(!input->returns_end_lines)) {
    const guint8 *newline = memchr(text, '\n', length);
    return newline ? (gsize)(newline - text) : length;
  }
  gsize end = 0;
  while (end < length && text[end] != '\r' && text[end] != '\n')
    end++;
  return end;
}

static inline gboolean take_line(TsInput *input, gsize length, gboolean has_end, TsLine *line) {
  const guint8 *text = input->buffer + input->start;
  input->start += length + has_end;
  input->line_number++;
  while (length > 0 && text[length - 1] == '\r')
    length--;
  *line = (TsLine){(const char *)text, length};
  return TRUE;
}

G_NO_INLINE static gboolean fetch_line(TsInput *input, TsLine *line) {
  gsize length = 0;
  gboolean has_end = FALSE;
  while (!has_end && length <= TS_MAX_LINE_BYTES) {
    gsize available = 0;
    const guint8 *text = ts_input_peek(input, length + 1, &available);
    if (available == length)
      break;
    length += find_line_end(input, text + length, available - length);
    has_end = length < available;
  }
  if (length > TS_MAX_LINE_BYTES)
    return refuse_long_line(input);
  if (!has_end && (length == 0 || input->error))
    return FALSE;
  return take_line(input, length, has_end, line);
}

gboolean ts_input_next_line(TsInput *input, TsLine *line) {
  gsize buffered = MIN(input->end - input->start, TS_MAX_LINE_BYTES);
  gsize length = buffered ? find_line_end(input, input->buffer + input->start, buffered) : 0;
  return G_LIKELY(length < buffered) ? take_line(input, length, TRUE, line)
                                     : fetch_line(input, line);
}

guint64 ts_input_seekable_size(TsInput *input) {
  if (!input->sniffed)
    sniff(input);
  return input->size;
}

void ts_input_seek(TsInput *input, guint64 offset, guint64 lines_before) {
  input->start = input->end = 0;
  input->fetched = offset;
  input->line_number = lines_before;
  input->ended = input->error != NULL;
  input->has_just_sought = TRUE;
}

gboolean ts_input_finish(TsInput *input, GError **error) {
  if (input->error)
    g_propagate_error(error, g_error_copy(input->error));
  return !input->error;
}
