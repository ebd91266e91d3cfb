// SPDX-License-Identifier: BSD-3-Clause

#include "formats/censuses.h"

#include "core/error.h"
#include "core/units.h"
#include "formats/limits.h"

#include <glib/gi18n.h>
#include <string.h>

static void start_census(TsCensuses *self) {
  self->count = 0;
  self->total = 0;
}

void ts_censuses_init(TsCensuses *self) {
  *self = (TsCensuses){.arena = ts_arena_new(),
                       .censuses = g_array_new(FALSE, FALSE, sizeof(TsCensus)),
                       .times = g_array_new(FALSE, FALSE, sizeof(double))};
  ts_keys_init(&self->keys);
}

void ts_censuses_clear(TsCensuses *self) {
  ts_arena_unref(self->arena);
  ts_keys_clear(&self->keys);
  g_array_unref(self->censuses);
  g_array_unref(self->times);
  g_free(self->bands);
  g_free(self->bytes);
  g_free(self->moved);
}

// The open census always has room for every band.
static inline guint32 add_key(TsCensuses *self, const void *key, gsize length) {
  guint32 band = ts_keys_add(&self->keys, key, length);
  if (G_UNLIKELY(band >= self->capacity)) {
    self->capacity = 2 * band + 64;
    self->bands = g_renew(guint32, self->bands, self->capacity);
    memset(self->bands + self->count, 0, (self->capacity - self->count) * sizeof(guint32));
    self->bytes = g_renew(guint64, self->bytes, self->capacity);
  }
  return band;
}

gboolean ts_censuses_add(TsCensuses *self, const void *key, gsize length, guint64 bytes) {
  if (G_UNLIKELY(bytes > G_MAXINT64 - self->total))
    return FALSE;
  guint32 band = add_key(self, key, length);
  guint32 *place = &self->keys.keys[band].value;
  self->total += bytes;
  // A label can repeat within a census. The test has no branch that could be guessed wrongly.
  if (G_UNLIKELY((*place < self->count) & (self->bands[*place] == band))) {
    self->bytes[*place] += bytes;
    return TRUE;
  }
  *place = self->count++;
  self->bands[*place] = band;
  self->bytes[*place] = bytes;
  return TRUE;
}

// Neighbours with the same bands in the same order share one list.
static const guint32 *store_bands(TsCensuses *self) {
  gsize size = self->count * sizeof(guint32);
  if (self->censuses->len > 0 && size > 0) {
    const TsCensus *last = &g_array_index(self->censuses, TsCensus, self->censuses->len - 1);
    if (last->count == self->count && memcmp(last->bands, self->bands, size) == 0)
      return last->bands;
  }
  return ts_arena_copy(self->arena, self->bands, size);
}

static void add_census(TsCensuses *self, TsCensus census, double time) {
  g_array_append_val(self->censuses, census);
  g_array_append_val(self->times, time);
  self->n_bands = self->keys.count;
  start_census(self);
}

void ts_censuses_close(TsCensuses *self, double time) {
  TsCensus census = {.bands = store_bands(self), .total = self->total, .count = self->count};
  census.bytes = ts_arena_copy(self->arena, self->bytes, self->count * sizeof(guint64));
  add_census(self, census, time);
}

void ts_censuses_discard(TsCensuses *self) {
  ts_keys_truncate(&self->keys, self->n_bands);
  start_census(self);
}

static void renumber(TsCensuses *self, TsCensuses *other, TsCensus census) {
  guint32 *bands = (guint32 *)census.bands;
  guint32 *moved = other->moved;
  for (guint32 cell = 0; cell < census.count; cell++) {
    guint32 band = bands[cell];
    if (G_UNLIKELY(moved[band] == 0))
      moved[band] = add_key(self, other->keys.keys[band].bytes, other->keys.keys[band].length) + 1;
    bands[cell] = moved[band] - 1;
  }
  other->renumbered = bands;
}

void ts_censuses_take(TsCensuses *self, TsCensuses *other, guint32 index, double time) {
  TsCensus census = g_array_index(other->censuses, TsCensus, index);
  ts_censuses_discard(self);
  if (!other->moved) {
    other->moved = g_new0(guint32, other->n_bands + 1);
    ts_arena_adopt(self->arena, other->arena);
  }
  if (census.count > 0 && census.bands != other->renumbered)
    renumber(self, other, census);
  add_census(self, census, time);
}

gboolean ts_censuses_check_limit(const TsCensuses *self, const char *name, GError **error) {
  if (self->keys.count <= TS_MAX_BANDS)
    return TRUE;
  g_set_error(error, TS_ERROR, TS_ERROR_LIMIT, _("%s has more bands than the limit of %s."), name,
              ts_count(TS_MAX_BANDS).text);
  return FALSE;
}

TsHeap *ts_censuses_to_heap(const TsCensuses *self, guint32 first, guint32 count, TsClock clock) {
  TsHeap *heap = ts_heap_new();
  ts_heap_keep(heap, ts_arena_ref(self->arena), (GDestroyNotify)ts_arena_unref);
  heap->n_bands = self->n_bands;
  heap->bands = g_new0(TsBand, self->n_bands);
  heap->n_censuses = count;
  heap->clock = clock;
  // The spare element keeps the clock known when there are no censuses.
  heap->censuses = g_new(TsCensus, count + 1);
  heap->times[clock] = g_new(double, count + 1);
  if (count > 0) {
    memcpy(heap->censuses, &g_array_index(self->censuses, TsCensus, first),
           count * sizeof(TsCensus));
    memcpy(heap->times[clock], &g_array_index(self->times, double, first), count * sizeof(double));
  }
  return heap;
}
