// SPDX-License-Identifier: BSD-3-Clause

#include "formats/keys.h"

#include <string.h>

// So sparse that the first slot tried is nearly always the right one.
#define SLOTS_A_KEY 4

static inline guint32 *find_slot(const TsKeys *keys, const TsKey *wanted) {
  for (guint32 at = wanted->hash;; at++) {
    guint32 *slot = &keys->slots[at & keys->mask];
    if (*slot == 0)
      return slot;
    const TsKey *key = &keys->keys[*slot - 1];
    if (key->hash == wanted->hash && key->length == wanted->length &&
        memcmp(key->bytes, wanted->bytes, key->length) == 0)
      return slot;
  }
}

static void resize(TsKeys *keys, guint32 n_slots) {
  g_free(keys->slots);
  keys->slots = g_new0(guint32, n_slots);
  keys->mask = n_slots - 1;
  keys->keys = g_renew(TsKey, keys->keys, n_slots / SLOTS_A_KEY);
  for (guint32 i = 0; i < keys->count; i++)
    *find_slot(keys, &keys->keys[i]) = i + 1;
}

void ts_keys_init(TsKeys *keys) {
  *keys = (TsKeys){.arena = ts_arena_new()};
  resize(keys, 256);
}

void ts_keys_clear(TsKeys *keys) {
  ts_arena_unref(keys->arena);
  g_free(keys->keys);
  g_free(keys->slots);
}

static TsKey key_of(const void *bytes, gsize length) {
  return (TsKey){bytes, length, ts_hash_bytes(bytes, length), 0};
}

guint32 ts_keys_find(const TsKeys *keys, const void *bytes, gsize length) {
  TsKey key = key_of(bytes, length);
  return *find_slot(keys, &key) - 1;
}

guint32 ts_keys_add(TsKeys *keys, const void *bytes, gsize length) {
  TsKey key = key_of(bytes, length);
  guint32 *slot = find_slot(keys, &key);
  if (*slot)
    return *slot - 1;
  key.bytes = ts_arena_copy(keys->arena, bytes, length);
  keys->keys[keys->count] = key;
  *slot = ++keys->count;
  if (keys->count * SLOTS_A_KEY > keys->mask)
    resize(keys, (keys->mask + 1) * 2);
  return keys->count - 1;
}

void ts_keys_truncate(TsKeys *keys, guint32 count) {
  // Newest first: no older key was ever displaced by a newer one, so no probe sequence breaks.
  while (keys->count > count)
    *find_slot(keys, &keys->keys[--keys->count]) = 0;
}
