// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/tree.h"
#include "formats/arena.h"

#include <string.h>

typedef struct {
  const guint8 *bytes;
  guint32 length;
  guint32 value; // for the table's owner; starts as 0
} TsKey;

// Numbers strings of raw bytes from 0, in the order in which they first appear.
typedef struct {
  TsArena *arena;
  TsKey *keys;
  guint32 count;
  guint32 *slots; // a key's number + 1
  guint32 mask;
  // Most labels start with a number of their own. Until two keys hash alike, only their length and
  // their first and last eight bytes are hashed.
  gboolean ends_differ;
} TsKeys;

void ts_keys_init(TsKeys *keys);
void ts_keys_clear(TsKeys *keys);

// Forgets all but the first `count`.
void ts_keys_truncate(TsKeys *keys, guint32 count);

// Finding a key is most of the work of reading a heap profile, so it is inline.

static inline guint32 ts_keys_hash(const TsKeys *keys, const guint8 *bytes, gsize length) {
  guint64 first = 0;
  guint64 last = 0;
  if (!keys->ends_differ || length < sizeof first)
    return ts_hash_bytes(bytes, length);
  memcpy(&first, bytes, sizeof first);
  memcpy(&last, bytes + length - sizeof last, sizeof last);
  guint64 hash = first * 0x9E3779B97F4A7C15U + last * 0xA4093822299F31D1U + length;
  return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> 32;
}

// The slot that holds the key, or the empty one where it belongs.
static inline guint32 *ts_keys_slot(const TsKeys *keys, const void *bytes, gsize length) {
  for (guint32 at = ts_keys_hash(keys, bytes, length);; at++) {
    guint32 *slot = &keys->slots[at & keys->mask];
    if (*slot == 0)
      return slot;
    const TsKey *key = &keys->keys[*slot - 1];
    if (key->length == length && memcmp(key->bytes, bytes, length) == 0)
      return slot;
  }
}

// TS_NONE when absent.
static inline guint32 ts_keys_find(const TsKeys *keys, const void *bytes, gsize length) {
  return *ts_keys_slot(keys, bytes, length) - 1;
}

guint32 ts_keys_insert(TsKeys *keys, guint32 *slot, const void *bytes, gsize length);

static inline guint32 ts_keys_add(TsKeys *keys, const void *bytes, gsize length) {
  guint32 *slot = ts_keys_slot(keys, bytes, length);
  return G_LIKELY(*slot) ? *slot - 1 : ts_keys_insert(keys, slot, bytes, length);
}
