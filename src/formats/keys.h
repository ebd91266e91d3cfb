// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/tree.h"
#include "formats/arena.h"

typedef struct {
  const guint8 *bytes;
  guint32 length;
  guint32 hash;
  guint32 value; // for the table's owner; starts as 0
} TsKey;

// Numbers strings of raw bytes from 0, in the order in which they first appear.
typedef struct {
  TsArena *arena;
  TsKey *keys;
  guint32 count;
  guint32 *slots; // a key's number + 1
  guint32 mask;
} TsKeys;

void ts_keys_init(TsKeys *keys);
void ts_keys_clear(TsKeys *keys);

// TS_NONE when absent.
guint32 ts_keys_find(const TsKeys *keys, const void *bytes, gsize length);
guint32 ts_keys_add(TsKeys *keys, const void *bytes, gsize length);
// Forgets all but the first `count`.
void ts_keys_truncate(TsKeys *keys, guint32 count);
