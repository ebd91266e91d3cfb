// SPDX-License-Identifier: BSD-3-Clause

#include "core/string-pool.h"

#include <string.h>

typedef struct {
  const char *text;
  guint32 length;
  guint32 hash;
} Slot;

// GHashTable would need a terminated copy of every key just to look it up.
struct TsStrings {
  GStringChunk *chunk;
  Slot *slots;
  gsize mask;
  gsize count;
};

static inline guint64 mix(guint64 hash, guint64 word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 29;
}

static inline guint64 word_at(const guint8 *at) {
  guint64 word = 0;
  memcpy(&word, at, sizeof word);
  return word;
}

// Four lanes run side by side, and the last words overlap so that no loop goes byte by byte.
guint32 ts_hash_bytes(const void *bytes, gsize length) {
  const guint8 *at = bytes;
  guint64 a = length;
  guint64 b = 0x243F6A8885A308D3U;
  guint64 c = 0x13198A2E03707344U;
  guint64 d = 0xA4093822299F31D0U;
  if (length < 8) {
    for (; length > 0; length--)
      a = a << 8 | *at++;
    return (guint32)(mix(mix(a, b), 0) >> 32);
  }
  const guint8 *last = at + length - 8;
  for (; last - at > 24; at += 32) {
    a = mix(a, word_at(at));
    b = mix(b, word_at(at + 8));
    c = mix(c, word_at(at + 16));
    d = mix(d, word_at(at + 24));
  }
  a = mix(a, word_at(MIN(at, last)));
  b = mix(b, word_at(MIN(at + 8, last)));
  c = mix(c, word_at(MIN(at + 16, last)));
  d = mix(d, word_at(last));
  return (guint32)((mix(a, b * 3) + mix(c, d * 5)) >> 32);
}

TsStrings *ts_strings_new(void) {
  TsStrings *strings = g_atomic_rc_box_new0(TsStrings);
  strings->chunk = g_string_chunk_new(1 << 16);
  strings->mask = 255;
  strings->slots = g_new0(Slot, strings->mask + 1);
  return strings;
}

TsStrings *ts_strings_ref(TsStrings *strings) {
  return g_atomic_rc_box_acquire(strings);
}

static void clear_strings(gpointer data) {
  TsStrings *strings = data;
  g_string_chunk_free(strings->chunk);
  g_free(strings->slots);
}

void ts_strings_unref(TsStrings *strings) {
  g_atomic_rc_box_release_full(strings, clear_strings);
}

static Slot *find_slot(const TsStrings *strings, Slot wanted) {
  for (gsize at = wanted.hash;; at++) {
    Slot *slot = &strings->slots[at & strings->mask];
    if (!slot->text || (slot->hash == wanted.hash && slot->length == wanted.length &&
                        memcmp(slot->text, wanted.text, wanted.length) == 0))
      return slot;
  }
}

static void grow(TsStrings *strings) {
  g_autofree Slot *old = strings->slots;
  gsize old_size = strings->mask + 1;
  strings->mask = old_size * 4 - 1;
  strings->slots = g_new0(Slot, strings->mask + 1);
  for (gsize i = 0; i < old_size; i++)
    if (old[i].text)
      *find_slot(strings, old[i]) = old[i];
}

const char *ts_strings_intern(TsStrings *strings, const char *text, gssize length) {
  gsize size = length < 0 ? strlen(text) : (gsize)length;
  Slot wanted = {text, size, ts_hash_bytes(text, size)};
  Slot *slot = find_slot(strings, wanted);
  if (slot->text)
    return slot->text;
  if (!g_utf8_validate_len(text, size, NULL)) {
    g_autofree char *valid = g_utf8_make_valid(text, size);
    return ts_strings_intern(strings, valid, -1);
  }
  wanted.text = g_string_chunk_insert_len(strings->chunk, text, size);
  *slot = wanted;
  if (++strings->count * 2 > strings->mask)
    grow(strings);
  return wanted.text;
}
