// SPDX-License-Identifier: BSD-3-Clause

#include "formats/arena.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define FIRST_SLAB ((gsize)16 << 10)
#define LARGEST_SLAB ((gsize)1 << 20)

struct TsArena {
  GPtrArray *slabs;
  GPtrArray *adopted;
  guint8 *next;
  gsize room;
  gsize slab_size;
};

TsArena *ts_arena_new(void) {
  TsArena *arena = g_atomic_rc_box_new0(TsArena);
  arena->slabs = g_ptr_array_new_with_free_func(g_free);
  arena->adopted = g_ptr_array_new_with_free_func((GDestroyNotify)ts_arena_unref);
  arena->slab_size = FIRST_SLAB;
  return arena;
}

TsArena *ts_arena_ref(TsArena *arena) {
  return g_atomic_rc_box_acquire(arena);
}

static void clear_arena(gpointer data) {
  TsArena *arena = data;
  g_ptr_array_unref(arena->slabs);
  g_ptr_array_unref(arena->adopted);
}

void ts_arena_unref(TsArena *arena) {
  g_atomic_rc_box_release_full(arena, clear_arena);
}

// One call costs less than a fault for each page.
static void fault_in(G_GNUC_UNUSED guint8 *start, G_GNUC_UNUSED gsize size) {
#ifdef MADV_POPULATE_WRITE
  gsize past_page = (guintptr)start % sysconf(_SC_PAGESIZE);
  madvise(start - past_page, size + past_page, MADV_POPULATE_WRITE);
#endif
}

static void add_slab(TsArena *arena, gsize at_least) {
  arena->room = MAX(arena->slab_size, at_least);
  arena->slab_size = MIN(arena->slab_size * 4, LARGEST_SLAB);
  arena->next = g_malloc(arena->room);
  if (arena->room >= LARGEST_SLAB)
    fault_in(arena->next, arena->room);
  g_ptr_array_add(arena->slabs, arena->next);
}

gpointer ts_arena_alloc(TsArena *arena, gsize size) {
  size = (size + 7) & ~(gsize)7;
  if (size > arena->room || !arena->next)
    add_slab(arena, size);
  guint8 *start = arena->next;
  arena->next += size;
  arena->room -= size;
  return start;
}

gpointer ts_arena_copy(TsArena *arena, gconstpointer bytes, gsize size) {
  gpointer copy = ts_arena_alloc(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

const char *ts_arena_text(TsArena *arena, const char *text, gsize length) {
  if (!g_utf8_validate_len(text, length, NULL)) {
    g_autofree char *valid = g_utf8_make_valid(text, length);
    return ts_arena_copy(arena, valid, strlen(valid) + 1);
  }
  char *copy = ts_arena_alloc(arena, length + 1);
  memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

void ts_arena_adopt(TsArena *arena, TsArena *other) {
  g_ptr_array_add(arena->adopted, ts_arena_ref(other));
}
