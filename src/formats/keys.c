// SPDX-License-Identifier: BSD-3-Clause

#include "formats/keys.h"

// So sparse that the first slot tried is nearly always the right one.
#define SLOTS_A_KEY 4

static guint32 *slot_of(const TsKeys *keys, guint32 number) {
  return ts_keys_slot(keys, keys->keys[number].bytes, keys->keys[number].length);
}

static void rebuild(TsKeys *keys, guint32 n_slots) {
  g_free(keys->slots);
  keys->slots = g_new0(guint32, n_slots);
  keys->mask = n_slots - 1;
  keys->keys = g_renew(TsKey, keys->keys, n_slots / SLOTS_A_KEY);
  for (guint32 i = 0; i < keys->count; i++)
    *slot_of(keys, i) = i + 1;
}

void ts_keys_init(TsKeys *keys) {
  *keys = (TsKeys){.arena = ts_arena_new(), .ends_differ = TRUE};
  rebuild(keys, 256);
}

void ts_keys_clear(TsKeys *keys) {
  ts_arena_unref(keys->arena);
  g_free(keys->keys);
  g_free(keys->slots);
}

// Whether a key on the way to the empty `slot` has the same hash.
static gboolean has_twin(const TsKeys *keys, guint32 hash, const guint32 *slot) {
  for (guint32 at = hash; &keys->slots[at & keys->mask] != slot; at++) {
    const TsKey *key = &keys->keys[keys->slots[at & keys->mask] - 1];
    if (ts_keys_hash(keys, key->bytes, key->length) == hash)
      return TRUE;
  }
  return FALSE;
}

guint32 ts_keys_insert(TsKeys *keys, guint32 *slot, const void *bytes, gsize length) {
  gboolean collides = keys->ends_differ && has_twin(keys, ts_keys_hash(keys, bytes, length), slot);
  keys->keys[keys->count] = (TsKey){ts_arena_copy(keys->arena, bytes, length), length, 0};
  *slot = ++keys->count;
  keys->ends_differ &= !collides;
  gboolean is_full = keys->count * SLOTS_A_KEY > keys->mask;
  if (collides || is_full)
    rebuild(keys, (keys->mask + 1) << is_full);
  return keys->count - 1;
}

void ts_keys_truncate(TsKeys *keys, guint32 count) {
  // Newest first: no older key was ever displaced by a newer one, so no probe sequence breaks.
  while (keys->count > count)
    *slot_of(keys, --keys->count) = 0;
}
