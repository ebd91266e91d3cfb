// SPDX-License-Identifier: BSD-3-Clause

// Matches the bands of two runs. Keys settle most of them. A stack that is known by its label alone
// has no module and may be cut by -L, so it is matched by text instead, and all the stacks that the
// text could stand for become one kind.

#include "analysis/comparison/private.h"
#include "analysis/join/join.h"

#include <math.h>

#define DEFAULT_LABEL_LENGTH 25

// A band or a group.
typedef struct {
  const char *key;
  char *text;     // its name, without the mark of a cut
  gboolean vague; // the text is all that is known
  gboolean cut;
  guint32 kind; // the result: equal for what is the same thing
} Item;

typedef struct {
  Item *items;
  guint32 count;
} Side;

typedef struct {
  GHashTable *whole, *cut; // text to kind
  GArray *cut_lengths;     // gsize, ascending and distinct
} TextIndex;

// -hr cuts labels with no mark, so those as long as the longest are taken to be cut.
static gsize unmarked_cut_length(const TsHeap *heap) {
  gsize longest = DEFAULT_LABEL_LENGTH - 1;
  if (heap->breakdown != TS_BREAKDOWN_RETAINER)
    return G_MAXSIZE;
  for (guint32 band = 0; band < heap->n_bands; band++)
    longest = MAX(longest, strlen(heap->bands[band].label));
  return longest;
}

static void clear_side(Side *side) {
  for (guint32 i = 0; i < side->count; i++)
    g_free(side->items[i].text);
  g_free(side->items);
}

// Takes the text.
static Item item_of_text(const char *key, char *text, gboolean vague) {
  gboolean cut = strlen(text) > strlen("…") && g_str_has_suffix(text, "…");
  if (cut)
    text[strlen(text) - strlen("…")] = '\0';
  return (Item){key, text, vague, cut, TS_NONE};
}

static Item item_of_band(const TsProfile *profile, guint32 band, const char *key,
                         gsize cut_length) {
  const TsBandInfo *info = &profile->bands[band];
  const TsBand *raw = &profile->heap->bands[band];
  if (profile->heap->breakdown == TS_BREAKDOWN_RETAINER)
    return (Item){key, g_strdup(ts_band_text(raw)), TRUE, strlen(raw->label) >= cut_length,
                  TS_NONE};
  gboolean vague = profile->heap->breakdown == TS_BREAKDOWN_COST_CENTRE &&
                   (!info->module || !info->stack_is_known);
  return item_of_text(key, ts_profile_band_full_name(profile, band), vague);
}

static Item item_of_group(const TsProfile *profile, const TsGroup *group) {
  gboolean vague = profile->heap->breakdown == TS_BREAKDOWN_COST_CENTRE &&
                   !profile->bands[group->bands[0]].module;
  return item_of_text(group->key, g_strdup(group->name), vague);
}

static Side side_of_profile(const TsProfile *profile) {
  Side side = {g_new(Item, profile->heap->n_bands), profile->heap->n_bands};
  gsize cut_length = unmarked_cut_length(profile->heap);
  for (guint32 band = 0; band < side.count; band++)
    side.items[band] = item_of_band(profile, band, profile->bands[band].key, cut_length);
  return side;
}

static Side side_of_slice(const TsSlice *slice) {
  Side side = {g_new(Item, slice->n_groups), slice->n_groups};
  gsize cut_length = unmarked_cut_length(slice->profile->heap);
  for (guint32 i = 0; i < side.count; i++) {
    const TsGroup *group = &slice->groups[i];
    if (slice->query->grouping == TS_GROUPING_NONE && group->n_bands == 1)
      side.items[i] = item_of_band(slice->profile, group->bands[0], group->key, cut_length);
    else
      side.items[i] = item_of_group(slice->profile, group);
  }
  return side;
}

static guint32 lookup_kind(GHashTable *table, const char *text) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(table, text)) - 1;
}

// Gives a kind to the precise items whose key is on both sides.
static void match_by_key(Side sides[2], guint32 *n_kinds) {
  g_autoptr(GHashTable) first_with_key = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 i = sides[0].count; i-- > 0;)
    if (!sides[0].items[i].vague)
      g_hash_table_insert(first_with_key, (gpointer)sides[0].items[i].key, &sides[0].items[i]);
  for (guint side = 2; side-- > 0;)
    for (guint32 i = 0; i < sides[side].count; i++) {
      Item *item = &sides[side].items[i];
      Item *first = item->vague ? NULL : g_hash_table_lookup(first_with_key, item->key);
      if (first && side == 1 && first->kind == TS_NONE)
        first->kind = (*n_kinds)++;
      if (first)
        item->kind = first->kind;
    }
}

static void index_text(TextIndex *index, const Item *item, guint32 kind) {
  g_hash_table_insert(item->cut ? index->cut : index->whole, item->text,
                      GUINT_TO_POINTER(kind + 1));
  if (!item->cut)
    return;
  GArray *lengths = index->cut_lengths;
  gsize length = strlen(item->text);
  guint at = 0;
  while (at < lengths->len && g_array_index(lengths, gsize, at) < length)
    at++;
  if (at == lengths->len || g_array_index(lengths, gsize, at) != length)
    g_array_insert_val(lengths, at, length);
}

// The kind of the shortest cut text that starts the item's, or else of the same whole text.
static guint32 find_text(const TextIndex *index, const Item *item) {
  for (guint i = 0; i < index->cut_lengths->len; i++) {
    g_autofree char *start = g_strndup(item->text, g_array_index(index->cut_lengths, gsize, i));
    guint32 kind = lookup_kind(index->cut, start);
    if (kind != TS_NONE)
      return kind;
  }
  return lookup_kind(index->whole, item->text);
}

// Sets every item's kind. Returns a bound on the kinds, of which some go unused.
static guint32 match(Side sides[2]) {
  guint32 n_kinds = 0;
  match_by_key(sides, &n_kinds);
  g_autoptr(GHashTable) whole = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) cut = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) cut_lengths = g_array_new(FALSE, FALSE, sizeof(gsize));
  TextIndex index = {whole, cut, cut_lengths};
  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < sides[side].count; i++)
      if (sides[side].items[i].vague)
        index_text(&index, &sides[side].items[i], n_kinds++);
  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < sides[side].count; i++) {
      Item *item = &sides[side].items[i];
      if (item->kind == TS_NONE)
        item->kind = find_text(&index, item);
      if (item->kind == TS_NONE)
        item->kind = n_kinds++;
    }
  return n_kinds;
}

guint8 *ts_bands_alike(const TsProfile *from, const guint8 *bands, const TsProfile *to) {
  if (!from->heap || !to->heap)
    return to->heap ? g_new0(guint8, to->heap->n_bands) : NULL;
  Side sides[2] = {side_of_profile(from), side_of_profile(to)};
  g_autofree guint8 *chosen = g_new0(guint8, match(sides) + 1);
  for (guint32 band = 0; band < sides[0].count; band++)
    chosen[sides[0].items[band].kind] |= bands[band];
  guint8 *alike = g_new(guint8, sides[1].count);
  for (guint32 band = 0; band < sides[1].count; band++)
    alike[band] = chosen[sides[1].items[band].kind];
  clear_side(&sides[0]);
  clear_side(&sides[1]);
  return alike;
}

// What one run has of one kind.
typedef struct {
  const TsGroup *largest; // NULL when it has nothing
  guint64 peak;
} Share;

static void measure_sums(const TsSlice *slice, const Side *side, Share *shares, guint32 n_kinds) {
  g_autofree guint64 *sums = g_new0(guint64, n_kinds);
  g_autofree guint32 *summed_at = g_new0(guint32, n_kinds);
  for (guint32 at = slice->first; at < slice->end; at++) {
    const TsCensus *census = &slice->profile->heap->censuses[at];
    for (guint32 i = 0; i < census->count; i++) {
      guint32 group = slice->group_of_band[census->bands[i]];
      if (group == TS_NONE)
        continue;
      guint32 kind = side->items[group].kind;
      sums[kind] = (summed_at[kind] == at ? sums[kind] : 0) + census->bytes[i];
      summed_at[kind] = at;
      shares[kind].peak = MAX(shares[kind].peak, sums[kind]);
    }
  }
}

static Share *measure_shares(const TsSlice *slice, const Side *side, guint32 n_kinds) {
  Share *shares = g_new0(Share, n_kinds);
  gboolean merged = FALSE;
  for (guint32 i = 0; i < side->count; i++) {
    const TsGroup *group = &slice->groups[i];
    Share *share = &shares[side->items[i].kind];
    merged |= share->largest != NULL;
    if (!share->largest || group->figures.peak > share->peak)
      *share = (Share){group, group->figures.peak};
  }
  if (merged)
    measure_sums(slice, side, shares, n_kinds);
  return shares;
}

typedef struct {
  TsBandChange change;
  guint32 kind;
} Ranked;

static int by_change(gconstpointer a, gconstpointer b) {
  const TsBandChange *left = &((const Ranked *)a)->change, *right = &((const Ranked *)b)->change;
  double difference = fabs(ts_band_change_bytes(right)) - fabs(ts_band_change_bytes(left));
  if (difference == 0)
    difference = (double)right->after_peak - (double)left->after_peak;
  return (difference > 0) - (difference < 0);
}

static TsBandChange describe(const TsComparison *comparison, const Share *before,
                             const Share *after) {
  const TsGroup *group = after->largest ? after->largest : before->largest;
  g_assert(group);
  TsBandStatus status = TS_BAND_KEPT;
  if (!before->largest || !after->largest)
    status = after->largest ? TS_BAND_NEW : TS_BAND_GONE;
  return (TsBandChange){
      .name = group->name,
      .context = group->context,
      .key = group->key,
      .source = group->source,
      .slice = after->largest ? comparison->after_slice : comparison->before_slice,
      .group = group,
      .status = status,
      .before_peak = before->peak,
      .after_peak = after->peak,
  };
}

static guint32 *places_of_groups(const Side *side, const guint32 *place_of_kind) {
  guint32 *places = g_new(guint32, side->count + 1);
  for (guint32 i = 0; i < side->count; i++)
    places[i] = place_of_kind[side->items[i].kind];
  return places;
}

void ts_comparison_match_bands(TsComparison *comparison) {
  Side sides[2] = {side_of_slice(comparison->before_slice), side_of_slice(comparison->after_slice)};
  guint32 n_kinds = match(sides) + 1;
  g_autofree Share *before = measure_shares(comparison->before_slice, &sides[0], n_kinds);
  g_autofree Share *after = measure_shares(comparison->after_slice, &sides[1], n_kinds);

  g_autoptr(GArray) ranking = g_array_new(FALSE, FALSE, sizeof(Ranked));
  for (guint32 kind = 0; kind < n_kinds; kind++)
    if (before[kind].largest || after[kind].largest) {
      Ranked ranked = {describe(comparison, &before[kind], &after[kind]), kind};
      g_array_append_val(ranking, ranked);
    }
  g_array_sort(ranking, by_change);

  g_autofree guint32 *place_of_kind = g_new0(guint32, n_kinds);
  for (guint32 place = 0; place < ranking->len; place++) {
    const Ranked *ranked = &g_array_index(ranking, Ranked, place);
    place_of_kind[ranked->kind] = place;
    g_array_append_val(comparison->bands, ranked->change);
  }
  comparison->before_change = places_of_groups(&sides[0], place_of_kind);
  comparison->after_change = places_of_groups(&sides[1], place_of_kind);
  clear_side(&sides[0]);
  clear_side(&sides[1]);
}
