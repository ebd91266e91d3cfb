// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// Memory that never moves and is freed all at once, so that every heap taken from a growing file
// can point into it. One thread allocates at a time.
typedef struct TsArena TsArena;

TsArena *ts_arena_new(void);
TsArena *ts_arena_ref(TsArena *arena);
void ts_arena_unref(TsArena *arena);

// Aligned to 8 bytes, and not cleared.
gpointer ts_arena_alloc(TsArena *arena, gsize size);
gpointer ts_arena_copy(TsArena *arena, gconstpointer bytes, gsize size);
// A terminated copy, in which invalid bytes have become U+FFFD.
const char *ts_arena_text(TsArena *arena, const char *text, gsize length);
// Keeps `other` alive for as long as `arena`.
void ts_arena_adopt(TsArena *arena, TsArena *other);
