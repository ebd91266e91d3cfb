// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-header.h"

#include "core/error.h"
#include "core/units.h"

#include <glib/gi18n.h>

#define LONGEST_DESCRIPTION 65536

typedef struct {
  TsInput *input;
  gboolean ended;
  gboolean is_mercury;
} Header;

static const guint8 *take(Header *header, gsize count) {
  gsize available = 0;
  const guint8 *bytes = ts_input_peek(header->input, count, &available);
  header->ended |= available < count;
  if (available < count)
    return NULL;
  ts_input_skip(header->input, count);
  return bytes;
}

static gboolean take_word(Header *header, const char word[4]) {
  gsize available = 0;
  const guint8 *bytes = ts_input_peek(header->input, 4, &available);
  return (available < 4 || memcmp(bytes, word, 4) == 0) && take(header, 4);
}

static const guint8 *take_counted(Header *header, guint32 *length) {
  const guint8 *bytes = take(header, 4);
  *length = bytes ? ts_read_u32(bytes) : 0;
  return bytes && *length <= LONGEST_DESCRIPTION ? take(header, *length) : NULL;
}

static gboolean read_type(Header *header, GArray *sizes) {
  const guint8 *bytes = take(header, 4);
  if (!bytes)
    return FALSE;
  guint16 tag = ts_read_u16(bytes);
  guint16 size = ts_read_u16(bytes + 2);
  for (gint32 undeclared = TS_SIZE_UNDECLARED; sizes->len <= tag;)
    g_array_append_val(sizes, undeclared);
  g_array_index(sizes, gint32, tag) = size == G_MAXUINT16 ? TS_SIZE_VARIABLE : size;

  guint32 length = 0;
  const guint8 *description = take_counted(header, &length);
  if (description && tag == TS_TAG_STARTUP && memmem(description, length, "engines", 7))
    header->is_mercury = TRUE;
  return description && take_counted(header, &length) && take_word(header, "ete\0");
}

static gboolean read_types(Header *header, GArray *sizes) {
  if (!take_word(header, "hdrb") || !take_word(header, "hetb"))
    return FALSE;
  while (take_word(header, "etb\0"))
    if (!read_type(header, sizes))
      return FALSE;
  return take_word(header, "hete") && take_word(header, "hdre") && take_word(header, "datb");
}

// GHC 6.12.1 declares an empty start-up event that has two bytes, and thread ids of eight bytes
// that have four.
static void correct_sizes(TsEvents *events) {
  if (events->n_tags <= TS_TAG_STARTUP || events->sizes[TS_TAG_STARTUP] != 0)
    return;
  events->sizes[TS_TAG_STARTUP] = 2;
  for (guint tag = 0; tag < TS_TAG_STARTUP; tag++)
    if (events->sizes[tag] >= 8)
      events->sizes[tag] -= 4;
}

void ts_log_set_translated_error(GError **error, const char *name) {
  g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
              _("%s is an eventlog whose line ends were translated in transfer, as if it were "
                "text. Copy it again as a binary file."),
              name);
}

// Every header declares event 10, whose number is a line feed.
static gboolean has_translated_line_ends(TsInput *input) {
  gsize length = 0;
  const guint8 *start = ts_input_peek(input, 2048, &length);
  return memmem(start, MIN(length, 2048), "etb\0\0\r\n", 7) != NULL;
}

gboolean ts_log_header_read(TsEvents *events, TsInput *input, GError **error) {
  const char *name = ts_input_name(input);
  if (has_translated_line_ends(input)) {
    ts_log_set_translated_error(error, name);
    return FALSE;
  }
  Header header = {.input = input};
  GArray *sizes = g_array_new(FALSE, FALSE, sizeof(gint32));
  gboolean whole = read_types(&header, sizes);
  events->n_tags = MIN(sizes->len, TS_TAG_END);
  events->sizes = (gint32 *)(gpointer)g_array_free(sizes, FALSE);
  if (!ts_input_finish(input, error))
    return FALSE;
  if (header.is_mercury)
    g_set_error(error, TS_ERROR, TS_ERROR_FOREIGN,
                _("%s is an eventlog from the Mercury runtime, not from GHC."), name);
  else if (header.ended)
    g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s is an eventlog that is cut short inside its header, before any event."),
                name);
  else if (!whole)
    g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s, byte %s: the header of this eventlog is damaged."), name,
                ts_count(ts_input_offset(input)).text);
  correct_sizes(events);
  events->predates_blocks = events->n_tags > TS_TAG_GC_START && events->n_tags <= TS_TAG_BLOCK &&
                            events->sizes[TS_TAG_GC_START] == 2;
  return whole && !header.is_mercury;
}
