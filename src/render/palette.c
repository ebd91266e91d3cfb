// SPDX-License-Identifier: BSD-3-Clause

#include "render/theme.h"

typedef struct {
  guint colour;
  guint age; // the order in which keys were first seen
} Entry;

struct TsPalette {
  GHashTable *entries; // key → Entry
  TsSort sort;         // of the slices that were last given colours
};

TsPalette *ts_palette_new(void) {
  TsPalette *palette = g_new0(TsPalette, 1);
  palette->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  return palette;
}

static void copy_entry(gpointer key, gpointer entry, gpointer entries) {
  g_hash_table_insert(entries, g_strdup(key), g_memdup2(entry, sizeof(Entry)));
}

TsPalette *ts_palette_copy(const TsPalette *palette) {
  TsPalette *copy = ts_palette_new();
  g_hash_table_foreach(palette->entries, copy_entry, copy->entries);
  copy->sort = palette->sort;
  return copy;
}

void ts_palette_free(TsPalette *palette) {
  g_hash_table_unref(palette->entries);
  g_free(palette);
}

static Entry *entry_of(const TsPalette *palette, const TsLayer *layer) {
  return layer->group == TS_NONE ? NULL : g_hash_table_lookup(palette->entries, layer->key);
}

// For each colour, a bit for every colour that is too like it in either theme.
static const guint *lookalikes(void) {
  static guint masks[TS_N_COLOURS];
  static gsize ready;
  if (g_once_init_enter(&ready)) {
    for (guint dark = 0; dark < 2; dark++)
      for (guint a = 0; a < TS_N_COLOURS; a++)
        for (guint b = 0; b < TS_N_COLOURS; b++)
          if (ts_colour_distance(ts_theme_colour(ts_theme(dark), a),
                                 ts_theme_colour(ts_theme(dark), b)) < TS_DISTINCT_COLOURS)
            masks[a] |= 1U << b;
    g_once_init_leave(&ready, 1);
  }
  return masks;
}

// A bit for each colour that is too like those of a layer's neighbours.
static guint clashes(const TsPalette *palette, const TsSlice *slice, guint32 layer) {
  const Entry *below = layer > 0 ? entry_of(palette, &slice->layers[layer - 1]) : NULL;
  const Entry *above =
      layer + 1 < slice->n_layers ? entry_of(palette, &slice->layers[layer + 1]) : NULL;
  return (below ? lookalikes()[below->colour] : 0) | (above ? lookalikes()[above->colour] : 0);
}

static guint clashes_beside(const TsPalette *palette, const TsSlice *beside, const char *key) {
  for (guint32 layer = 0; beside && layer < MIN(beside->n_layers, 2 * TS_N_COLOURS); layer++)
    if (g_strcmp0(beside->layers[layer].key, key) == 0)
      return clashes(palette, beside, layer);
  return 0;
}

// The least used colour that does not clash. `uses` counts in this slice and `taken` in the other
// run's.
static guint pick_colour(guint alike, const guint *uses, const guint *taken) {
  guint best = 0, least = G_MAXUINT;
  for (guint colour = 0; colour < TS_N_COLOURS; colour++) {
    guint cost = 4 * uses[colour] + (taken[colour] > 0) + 6 * ((alike >> colour) & 1);
    if (cost < least) {
      least = cost;
      best = colour;
    }
  }
  return best;
}

static void count_uses(const TsPalette *palette, const TsSlice *slice, guint *uses) {
  for (guint32 layer = 0; slice && layer < slice->n_layers; layer++) {
    const Entry *entry = entry_of(palette, &slice->layers[layer]);
    if (entry)
      uses[entry->colour]++;
  }
}

// Keys first seen in different views can meet with one colour, which only the oldest may keep.
static gboolean must_yield(const TsPalette *palette, const TsSlice *slice, const Entry *entry) {
  if (slice->n_layers > TS_N_COLOURS)
    return FALSE;
  for (guint32 layer = 0; layer < slice->n_layers; layer++) {
    const Entry *other = entry_of(palette, &slice->layers[layer]);
    if (other && other->colour == entry->colour && other->age < entry->age)
      return TRUE;
  }
  return FALSE;
}

static void assign_slice(TsPalette *palette, const TsSlice *slice, const TsSlice *beside) {
  guint uses[TS_N_COLOURS] = {0}, taken[TS_N_COLOURS] = {0};
  count_uses(palette, slice, uses);
  count_uses(palette, beside, taken);
  for (guint32 layer = 0; slice && layer < slice->n_layers; layer++) {
    Entry *entry = entry_of(palette, &slice->layers[layer]);
    if (slice->layers[layer].group == TS_NONE || (entry && !must_yield(palette, slice, entry)))
      continue;
    if (!entry) {
      entry = g_new0(Entry, 1);
      entry->age = g_hash_table_size(palette->entries);
      g_hash_table_insert(palette->entries, g_strdup(slice->layers[layer].key), entry);
    }
    guint alike =
        clashes(palette, slice, layer) | clashes_beside(palette, beside, slice->layers[layer].key);
    entry->colour = pick_colour(alike, uses, taken);
    uses[entry->colour]++;
  }
}

// Another order gives bands new neighbours. Of two that look alike, the upper takes a free colour.
static void part_lookalikes(TsPalette *palette, const TsSlice *slice, const TsSlice *beside) {
  guint uses[TS_N_COLOURS] = {0}, taken[TS_N_COLOURS] = {0};
  count_uses(palette, slice, uses);
  count_uses(palette, beside, taken);
  for (guint32 layer = 1; layer < slice->n_layers; layer++) {
    Entry *entry = entry_of(palette, &slice->layers[layer]);
    const Entry *below = entry_of(palette, &slice->layers[layer - 1]);
    if (!entry || !below || !(lookalikes()[below->colour] >> entry->colour & 1))
      continue;
    uses[entry->colour]--;
    entry->colour = pick_colour(lookalikes()[below->colour], uses, taken);
    uses[entry->colour]++;
  }
}

void ts_palette_assign(TsPalette *palette, const TsSlice *slice, const TsSlice *second) {
  // The run with more in it gets the first colours.
  gboolean swap = slice && second && second->total.peak > slice->total.peak;
  assign_slice(palette, swap ? second : slice, swap ? slice : second);
  assign_slice(palette, swap ? slice : second, swap ? second : slice);
  if (slice && slice->query->sort != palette->sort) {
    palette->sort = slice->query->sort;
    part_lookalikes(palette, slice, second);
  }
}

TsColour ts_palette_colour(const TsPalette *palette, const TsTheme *theme, const TsLayer *layer) {
  const Entry *entry = entry_of(palette, layer);
  return entry ? ts_theme_colour(theme, entry->colour) : theme->other;
}
