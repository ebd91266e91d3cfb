// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/episode.h"

// A band's own series gives a cleaner span than the total, so it leads when it is nearly as large.
#define BAND_PREFERENCE 1.25
// A leak matters more than memory that comes back.
#define GROWTH_WEIGHT 10
// Bands are responsible, largest first, until they explain this much.
#define EXPLAINED 0.95
// A load is worth a mention when it is this many times all else that happened.
#define DWARFS 4
// A climb starts where it passes this share of its height.
#define FOOT 0.02

// The shapes that are one episode. The first sets its kind and span.
typedef struct {
  const TsShape *lead;
  GArray *bands; // guint32, possibly repeated; NULL for all
  TsEpisode *episode;
} Cluster;

static void free_episode(gpointer data) {
  TsEpisode *episode = data;
  g_array_unref(episode->culprits);
  g_free(episode);
}

static int descending(double left, double right) {
  return (left < right) - (left > right);
}

static int compare_culprits(gconstpointer a, gconstpointer b) {
  return descending(((const TsCulprit *)a)->bytes, ((const TsCulprit *)b)->bytes);
}

static double precedence(const TsShape *shape) {
  return ts_shape_bytes(shape) * (shape->series->bands ? BAND_PREFERENCE : 1);
}

static int compare_shapes(gconstpointer a, gconstpointer b) {
  return descending(precedence(a), precedence(b));
}

static double importance(const TsEpisode *episode) {
  return (episode->high - episode->low) * (episode->kind == TS_SHAPE_GROWTH ? GROWTH_WEIGHT : 1);
}

static int compare_episodes(gconstpointer a, gconstpointer b) {
  return descending(importance(*(TsEpisode *const *)a), importance(*(TsEpisode *const *)b));
}

static void keep_responsible(GArray *culprits) {
  g_array_sort(culprits, compare_culprits);
  double unexplained = 0;
  for (guint i = 0; i < culprits->len; i++)
    unexplained += g_array_index(culprits, TsCulprit, i).bytes;
  double negligible = (1 - EXPLAINED) * unexplained;
  guint kept = 0;
  while (kept < culprits->len && unexplained > negligible)
    unexplained -= g_array_index(culprits, TsCulprit, kept++).bytes;
  g_array_set_size(culprits, kept);
}

static double bytes_of(const TsProfile *profile, const guint8 *identities, guint32 index) {
  const TsCensus *census = &profile->heap->censuses[index];
  double bytes = 0;
  for (guint32 cell = 0; cell < census->count; cell++)
    if (identities[profile->bands[census->bands[cell]].identity])
      bytes += census->bytes[cell];
  return bytes;
}

// A leak beside a build-up raises the level that the total falls back to, and so hides the start of
// the climb. The responsible bands show it.
static void start_with_culprits(const TsProfile *profile, const TsShape *shape,
                                TsEpisode *episode) {
  g_autofree guint8 *identities = g_new0(guint8, profile->heap->n_bands);
  for (guint i = 0; i < episode->culprits->len; i++)
    identities[g_array_index(episode->culprits, TsCulprit, i).identity] = TRUE;
  double foot = bytes_of(profile, identities, shape->low->census) + FOOT * ts_shape_bytes(shape);
  guint32 first = episode->first;
  while (first > 0 && bytes_of(profile, identities, first) > foot)
    first--;
  episode->first = first;
}

// Divides a shape's size among `bands`, or among all bands.
static TsEpisode *attribute(const TsProfile *profile, const TsShape *shape, const GArray *bands) {
  const TsHeap *heap = profile->heap;
  TsEpisode *episode = g_new(TsEpisode, 1);
  *episode = (TsEpisode){.kind = shape->kind,
                         .first = shape->first->census,
                         .last = shape->last->census,
                         .high_census = shape->high->census,
                         .teeth = shape->teeth,
                         .culprits = g_array_new(FALSE, FALSE, sizeof(TsCulprit))};
  g_autofree guint8 *chosen = g_new0(guint8, heap->n_bands);
  for (guint i = 0; bands && i < bands->len; i++)
    chosen[g_array_index(bands, guint32, i)] = TRUE;
  g_autofree double *lows = g_new0(double, heap->n_bands);
  const TsCensus *low = &heap->censuses[shape->low->census];
  const TsCensus *high = &heap->censuses[shape->high->census];
  for (guint32 cell = 0; cell < low->count; cell++)
    if (!bands || chosen[low->bands[cell]]) {
      lows[profile->bands[low->bands[cell]].identity] += low->bytes[cell];
      episode->low += low->bytes[cell];
    }
  for (guint32 cell = 0; cell < high->count; cell++)
    if (!bands || chosen[high->bands[cell]]) {
      guint32 band = high->bands[cell], identity = profile->bands[band].identity;
      TsCulprit culprit = {band, identity, high->bytes[cell] - lows[identity]};
      lows[identity] = MAX(0, -culprit.bytes);
      episode->high += high->bytes[cell];
      if (culprit.bytes > 0)
        g_array_append_val(episode->culprits, culprit);
    }
  keep_responsible(episode->culprits);
  if (shape->kind == TS_SHAPE_BUILD_UP && !bands)
    start_with_culprits(profile, shape, episode);
  return episode;
}

// The share of the shorter span that lies in the other.
static double overlap(const TsShape *a, const TsShape *b) {
  double shared = (double)MIN(a->last->census, b->last->census) -
                  (double)MAX(a->first->census, b->first->census);
  return shared /
         MAX(1, MIN(a->last->census - a->first->census, b->last->census - b->first->census));
}

// Whether the band that leads one episode has a real part in another.
static gboolean shares_culprit(const TsEpisode *episode, const TsEpisode *other) {
  const TsCulprit *lead = &g_array_index(episode->culprits, TsCulprit, 0);
  for (guint i = 0; i < other->culprits->len; i++) {
    const TsCulprit *culprit = &g_array_index(other->culprits, TsCulprit, i);
    if (culprit->identity == lead->identity)
      return culprit->bytes >= 0.5 * lead->bytes;
  }
  return FALSE;
}

// Whether two shapes of different kinds are two readings of the same bytes.
static gboolean is_other_reading(const Cluster *cluster, const TsShape *shape,
                                 const TsEpisode *episode) {
  // Teeth and the growth under them are different bytes, even in one band.
  if (cluster->lead->teeth > 0 && shape->teeth > 0)
    return FALSE;
  return overlap(cluster->lead, shape) > 0 && shares_culprit(episode, cluster->episode);
}

static void absorb(const TsProfile *profile, Cluster *cluster, const TsShape *shape) {
  const GArray *bands = shape->series->bands;
  if (!cluster->bands || !bands)
    return;
  g_array_append_vals(cluster->bands, bands->data, bands->len);
  TsEpisode *wider = attribute(profile, cluster->lead, cluster->bands);
  // The new bands can be out of step with the lead, as teeth often are.
  if (importance(wider) > importance(cluster->episode)) {
    free_episode(cluster->episode);
    cluster->episode = wider;
  } else {
    free_episode(wider);
    g_array_set_size(cluster->bands, cluster->bands->len - bands->len);
  }
}

static gboolean is_series_of(const TsProfile *profile, const TsSeries *series, guint32 identity) {
  for (guint i = 0; series->bands && i < series->bands->len; i++)
    if (profile->bands[g_array_index(series->bands, guint32, i)].identity != identity)
      return FALSE;
  return series->bands != NULL;
}

// Noise in other bands can hide from the total that a climb has ended. When one band is nearly all
// of the growth, its own series decides.
static gboolean is_refuted(const TsProfile *profile, const TsEpisode *episode,
                           const GArray *shapes) {
  const TsCulprit *lead = &g_array_index(episode->culprits, TsCulprit, 0);
  if (episode->kind != TS_SHAPE_GROWTH || lead->bytes < 0.85 * (episode->high - episode->low))
    return FALSE;
  for (guint i = 0; i < shapes->len; i++) {
    const TsShape *shape = &g_array_index(shapes, TsShape, i);
    if (shape->kind == TS_SHAPE_GROWTH && is_series_of(profile, shape->series, lead->identity))
      return FALSE;
  }
  return TRUE;
}

static void place_shape(const TsProfile *profile, GArray *clusters, const GArray *shapes,
                        const TsShape *shape) {
  Cluster *existing = (Cluster *)(gpointer)clusters->data;
  for (guint i = 0; i < clusters->len; i++)
    if (existing[i].lead->kind == shape->kind && overlap(existing[i].lead, shape) >= 0.5) {
      absorb(profile, &existing[i], shape);
      return;
    }
  GArray *bands = shape->series->bands;
  TsEpisode *episode = attribute(profile, shape, bands);
  gboolean is_new = episode->culprits->len > 0 && !is_refuted(profile, episode, shapes);
  for (guint i = 0; i < clusters->len && is_new; i++)
    is_new = !is_other_reading(&existing[i], shape, episode);
  if (!is_new) {
    free_episode(episode);
    return;
  }
  Cluster cluster = {shape, bands ? g_array_copy(bands) : NULL, episode};
  g_array_append_val(clusters, cluster);
}

// A fall elsewhere in the heap hides part of a leak from the total. The bands then tell it better.
static void drop_masked_growth(GArray *shapes) {
  double in_bands = 0;
  // The total's shapes come first.
  for (guint i = shapes->len; i-- > 0;) {
    const TsShape *shape = &g_array_index(shapes, TsShape, i);
    const GArray *bands = shape->series->bands;
    if (shape->kind != TS_SHAPE_GROWTH)
      continue;
    if (bands && bands->len == 1)
      in_bands += ts_shape_bytes(shape);
    else if (!bands && in_bands > BAND_PREFERENCE * ts_shape_bytes(shape))
      g_array_remove_index(shapes, i);
  }
}

static void add_load(const TsProfile *profile, const TsSeries *total, GPtrArray *episodes) {
  double others = 0;
  for (guint i = 0; i < episodes->len; i++) {
    const TsEpisode *episode = g_ptr_array_index(episodes, i);
    others += episode->high - episode->low;
  }
  TsShape load = ts_find_load(total);
  if (ts_shape_bytes(&load) >= MAX(MAX(TS_SIZE_FLOOR, 0.4 * total->heap->peak), DWARFS * others))
    g_ptr_array_add(episodes, attribute(profile, &load, NULL));
}

GPtrArray *ts_find_episodes(const TsProfile *profile) {
  GPtrArray *episodes = g_ptr_array_new_with_free_func(free_episode);
  if (!profile->heap || profile->heap->n_censuses < TS_MIN_SHAPE_CENSUSES ||
      profile->total.peak < TS_SIZE_FLOOR || profile->gauge != TS_GAUGE_LIVE)
    return episodes;

  g_autoptr(GPtrArray) series = ts_series_collect(profile);
  g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(TsShape));
  for (guint i = 0; i < series->len; i++) {
    g_autoptr(GPtrArray) troughs = g_ptr_array_new();
    ts_find_falls(g_ptr_array_index(series, i), shapes, troughs);
    ts_find_growth(g_ptr_array_index(series, i), troughs, shapes);
  }
  drop_masked_growth(shapes);
  g_array_sort(shapes, compare_shapes);

  g_autoptr(GArray) clusters = g_array_new(FALSE, FALSE, sizeof(Cluster));
  for (guint i = 0; i < shapes->len; i++)
    place_shape(profile, clusters, shapes, &g_array_index(shapes, TsShape, i));
  for (guint i = 0; i < clusters->len; i++) {
    Cluster *cluster = &g_array_index(clusters, Cluster, i);
    g_ptr_array_add(episodes, cluster->episode);
    g_clear_pointer(&cluster->bands, g_array_unref);
  }
  g_ptr_array_sort(episodes, compare_episodes);
  add_load(profile, g_ptr_array_index(series, 0), episodes);
  return episodes;
}
