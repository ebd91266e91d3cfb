// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/slice/private.h"

#include "analysis/pattern.h"
#include "analysis/ranking.h"
#include "analysis/slice/focus.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define OTHER_KEY "\tother"

static gboolean keep_by_pattern(const TsProfile *profile, const char *pattern, gboolean wanted,
                                guint8 *kept, GError **error) {
  if (!pattern || !*pattern)
    return TRUE;
  g_autoptr(GRegex) regex = ts_pattern_new(pattern, 0, error);
  for (guint32 band = 0; regex && band < profile->heap->n_bands; band++)
    kept[band] = kept[band] && ts_pattern_matches_band(regex, profile, band) == wanted;
  return regex != NULL;
}

static void keep_by_steps(const TsProfile *profile, const GPtrArray *steps, gboolean wanted,
                          guint8 *kept) {
  for (guint i = 0; i < steps->len; i++) {
    g_autofree guint8 *meant = ts_focus_bands(g_ptr_array_index(steps, i), profile);
    for (guint32 band = 0; band < profile->heap->n_bands; band++)
      kept[band] = kept[band] && meant[band] == wanted;
  }
}

static guint8 *kept_bands(const TsProfile *profile, const TsQuery *query, GError **error) {
  g_autofree guint8 *kept = g_malloc(profile->heap->n_bands + 1);
  memset(kept, TRUE, profile->heap->n_bands);
  keep_by_steps(profile, query->focus, TRUE, kept);
  if (!keep_by_pattern(profile, query->filter, TRUE, kept, error) ||
      !keep_by_pattern(profile, query->exclude, FALSE, kept, error))
    return NULL;
  return g_steal_pointer(&kept);
}

static void set_range(TsSlice *slice) {
  const TsHeap *heap = slice->profile->heap;
  TsQuery *query = slice->query;
  if (!heap->times[query->clock])
    query->clock = heap->clock;
  slice->times = heap->times[query->clock];
  slice->n_censuses = heap->n_censuses;
  slice->first = ts_times_search(slice->times, heap->n_censuses, query->from);
  slice->end = ts_times_search(slice->times, heap->n_censuses, nextafter(query->to, INFINITY));
  slice->end = MAX(slice->end, slice->first);
}

// Makes a group of each class that has a kept band.
static void collect_groups(TsSlicePrivate *self, const guint8 *kept) {
  TsSlice *slice = &self->slice;
  TsPartition *partition = self->partition;
  guint32 n_bands = slice->profile->heap->n_bands;
  g_autofree guint32 *group_after_class = g_new0(guint32, partition->classes->len + 1);
  slice->groups = g_new0(TsGroup, partition->classes->len + 1);
  slice->group_of_band = g_new0(guint32, n_bands + 1);
  for (guint32 band = 0; band < n_bands; band++) {
    guint32 class = kept[band] ? partition->class_of_band[band] : TS_NONE;
    slice->group_of_band[band] = TS_NONE;
    if (class == TS_NONE)
      continue;
    if (!group_after_class[class]) {
      slice->groups[slice->n_groups].name = ts_partition_class(partition, class)->name;
      slice->groups[slice->n_groups].key = ts_partition_class(partition, class)->key;
      group_after_class[class] = ++slice->n_groups;
    }
    slice->group_of_band[band] = group_after_class[class] - 1;
    slice->groups[slice->group_of_band[band]].n_bands++;
  }
}

static void list_members(TsSlicePrivate *self) {
  TsSlice *slice = &self->slice;
  const TsProfile *profile = slice->profile;
  g_autofree TsRanked *ranked = g_new0(TsRanked, profile->heap->n_bands + 1);
  g_autofree guint32 *next_member = g_new0(guint32, slice->n_groups + 1);
  for (guint32 group = 0; group < slice->n_groups; group++)
    next_member[group + 1] = next_member[group] + slice->groups[group].n_bands;
  for (guint32 band = 0; band < profile->heap->n_bands; band++)
    if (slice->group_of_band[band] != TS_NONE)
      ranked[next_member[slice->group_of_band[band]]++] =
          (TsRanked){profile->figures[band].mean, 0, band};

  self->members = g_new(guint32, profile->heap->n_bands + 1);
  for (guint32 i = 0, at = 0; i < slice->n_groups; i++) {
    TsGroup *group = &slice->groups[i];
    group->bands = self->members + at;
    ts_rank(ranked + at, group->n_bands);
    for (; at < next_member[i]; at++)
      self->members[at] = ranked[at].id;
    ts_group_describe(group, profile, self->partition);
  }
}

static void measure_groups(TsSlice *slice) {
  const TsProfile *profile = slice->profile;
  gboolean already_known = ts_slice_is_whole_run(slice);
  for (guint32 group = 0; group < slice->n_groups; group++)
    already_known = already_known && slice->groups[group].n_bands == 1;
  g_autofree TsFigures *figures =
      already_known
          ? NULL
          : ts_figures_of_groups(ts_slice_range(slice), slice->group_of_band, slice->n_groups);
  for (guint32 group = 0; group < slice->n_groups; group++)
    slice->groups[group].figures =
        figures ? figures[group] : profile->figures[slice->groups[group].bands[0]];
}

static double score_of(const TsGroup *group, TsSort sort) {
  if (sort == TS_SORT_GROWTH)
    return group->figures.growth;
  return sort == TS_SORT_VARIATION ? group->figures.variation : group->figures.mean;
}

static TsRanked *rank_groups(const TsSlice *slice, TsSort sort) {
  g_autofree guint32 *places = NULL;
  if (sort == TS_SORT_NAME) {
    g_autofree const char **names = g_new(const char *, slice->n_groups + 1);
    for (guint32 i = 0; i < slice->n_groups; i++)
      names[i] = slice->groups[i].name;
    places = ts_rank_names(names, slice->n_groups);
  }
  TsRanked *ranked = g_new0(TsRanked, slice->n_groups + 1);
  for (guint32 i = 0; i < slice->n_groups; i++) {
    const TsGroup *group = &slice->groups[i];
    ranked[i] = (TsRanked){places ? -(double)places[i] : score_of(group, sort), 0, i};
    // Size over the whole run keeps the order steady where a range tells nothing.
    for (guint32 member = 0; member < group->n_bands; member++)
      ranked[i].tie_break += slice->profile->figures[group->bands[member]].mean;
  }
  ts_rank(ranked, slice->n_groups);
  return ranked;
}

static void sort_groups(TsSlice *slice) {
  g_autofree TsRanked *ranked = rank_groups(slice, slice->query->sort);
  g_autofree TsGroup *unsorted = slice->groups;
  slice->groups = g_new0(TsGroup, slice->n_groups + 1);
  for (guint32 i = 0; i < slice->n_groups; i++) {
    slice->groups[i] = unsorted[ranked[i].id];
    for (guint32 member = 0; member < slice->groups[i].n_bands; member++)
      slice->group_of_band[slice->groups[i].bands[member]] = i;
  }
}

static TsLayer other_layer(const TsSlicePrivate *self, guint32 count) {
  gboolean grouped = FALSE;
  for (guint32 group = 0; group < self->slice.n_groups; group++)
    grouped = grouped || self->slice.groups[group].n_bands > 1;
  g_autofree char *context =
      g_strdup_printf(grouped ? ngettext("%s more group", "%s more groups", count)
                              : ngettext("%s more band", "%s more bands", count),
                      ts_count(count).text);
  return (TsLayer){.group = TS_NONE,
                   .name = _("other"),
                   .context = ts_strings_intern(self->partition->strings, context, -1),
                   .key = OTHER_KEY};
}

static void choose_layers(TsSlicePrivate *self) {
  TsSlice *slice = &self->slice;
  TsSort sort = slice->query->sort;
  // An "other" of one group would only hide its name.
  guint32 n_named = slice->n_groups <= (guint64)slice->query->n_layers + 1 ? slice->n_groups
                                                                           : slice->query->n_layers;
  g_autofree TsRanked *by_size = sort == TS_SORT_NAME ? rank_groups(slice, TS_SORT_SIZE) : NULL;
  for (guint32 i = 0; i < slice->n_groups; i++)
    slice->groups[by_size ? by_size[i].id : i].layer = i < n_named ? TS_NONE : n_named;

  // Eras read as strata only when the oldest is at the bottom.
  gboolean by_era = sort == TS_SORT_SIZE && slice->profile->heap->breakdown == TS_BREAKDOWN_ERA;
  g_autofree TsRanked *by_name = by_era ? rank_groups(slice, TS_SORT_NAME) : NULL;
  slice->layers = g_new0(TsLayer, n_named + 1);
  for (guint32 i = 0; i < slice->n_groups; i++) {
    guint32 index = by_name ? by_name[i].id : i;
    TsGroup *group = &slice->groups[index];
    if (group->layer != TS_NONE)
      continue;
    group->layer = slice->n_layers++;
    slice->layers[group->layer] =
        (TsLayer){index, group->name, group->context, group->key, group->figures};
  }
  if (n_named < slice->n_groups)
    slice->layers[slice->n_layers++] = other_layer(self, slice->n_groups - n_named);
}

typedef struct {
  const TsSlice *slice;
  const guint32 *layer_of_band;
  guint64 *values, *totals;
} LayerSums;

static void sum_layers(gpointer data, G_GNUC_UNUSED guint part, guint32 first, guint32 end) {
  const LayerSums *sums = data;
  for (guint32 index = first; index < end; index++) {
    TsCensus census = sums->slice->profile->heap->censuses[index];
    guint64 *row = sums->values + (gsize)index * sums->slice->n_layers;
    guint64 total = 0;
    for (guint32 i = 0; i < census.count; i++) {
      guint32 layer = sums->layer_of_band[census.bands[i]];
      if (layer == TS_NONE)
        continue;
      row[layer] += census.bytes[i];
      total += census.bytes[i];
    }
    sums->totals[index] = total;
  }
}

void ts_slice_sum_layers(const TsSlice *slice, const guint8 *bands, guint64 **values,
                         guint64 **totals) {
  const TsHeap *heap = slice->profile->heap;
  g_autofree guint32 *layer_of_band = g_new(guint32, heap->n_bands + 1);
  for (guint32 band = 0; band < heap->n_bands; band++) {
    guint32 group = !bands || bands[band] ? slice->group_of_band[band] : TS_NONE;
    layer_of_band[band] = group == TS_NONE ? TS_NONE : slice->groups[group].layer;
  }
  *values = g_new0(guint64, (gsize)slice->n_censuses * slice->n_layers + 1);
  *totals = g_new0(guint64, slice->n_censuses);
  LayerSums sums = {slice, layer_of_band, *values, *totals};
  ts_census_range_share((TsCensusRange){heap, slice->times, 0, slice->n_censuses}, sum_layers,
                        &sums);
}

static void measure_layers(TsSlice *slice) {
  ts_slice_sum_layers(slice, NULL, &slice->values, &slice->totals);
  slice->total = ts_figures_of_series(ts_slice_range(slice), slice->totals, 1);
  guint32 last = slice->n_layers - 1;
  if (slice->n_layers > 0 && slice->layers[last].group == TS_NONE)
    slice->layers[last].figures =
        ts_figures_of_series(ts_slice_range(slice), slice->values + last, slice->n_layers);
}

// In the tournament, place i is won by the better of 2i and 2i + 1, and the censuses come last.
static guint32 winner(const TsSlicePrivate *self, gsize place) {
  return place >= self->slice.n_censuses ? place - self->slice.n_censuses : self->highest[place];
}

static guint32 higher(const TsSlice *slice, guint32 a, guint32 b) {
  if (slice->totals[a] != slice->totals[b])
    return slice->totals[a] > slice->totals[b] ? a : b;
  return MIN(a, b);
}

static void hold_tournament(TsSlicePrivate *self) {
  self->highest = g_new0(guint32, self->slice.n_censuses);
  for (gsize place = self->slice.n_censuses; place-- > 1;)
    self->highest[place] =
        higher(&self->slice, winner(self, 2 * place), winner(self, 2 * place + 1));
}

guint32 ts_slice_highest_census(const TsSlice *slice, guint32 first, guint32 end) {
  end = MIN(end, slice->n_censuses);
  if (first >= end)
    return TS_NONE;
  guint32 best = first;
  gsize low = (gsize)first + slice->n_censuses;
  gsize high = (gsize)end + slice->n_censuses;
  for (; low < high; low /= 2, high /= 2) {
    if (low % 2)
      best = higher(slice, best, winner(ts_slice_private(slice), low++));
    if (high % 2)
      best = higher(slice, best, winner(ts_slice_private(slice), --high));
  }
  return best;
}

TsSlice *ts_slice_new(TsProfile *profile, const TsQuery *query, GError **error) {
  g_return_val_if_fail(profile->heap, NULL);
  g_autofree guint8 *kept = kept_bands(profile, query, error);
  if (!kept)
    return NULL;
  TsSlicePrivate *self = g_atomic_rc_box_new0(TsSlicePrivate);
  TsSlice *slice = &self->slice;
  slice->profile = ts_profile_ref(profile);
  slice->query = ts_query_copy(query);
  set_range(slice);

  TsGroupingChoice choice;
  self->partition = ts_grouping_choose(profile, slice->query, kept, &choice);
  ts_partition_make_keys(self->partition, profile);
  // Only now, so that hiding a group does not regroup the rest.
  keep_by_steps(profile, query->hidden, FALSE, kept);
  collect_groups(self, kept);
  list_members(self);
  measure_groups(slice);
  sort_groups(slice);
  choose_layers(self);
  measure_layers(slice);
  hold_tournament(self);
  g_autofree char *note = ts_grouping_explain(slice, choice);
  slice->grouping_note = note ? ts_strings_intern(self->partition->strings, note, -1) : NULL;
  return slice;
}

TsSlice *ts_slice_ref(TsSlice *slice) {
  return g_atomic_rc_box_acquire(slice);
}

static void clear_slice(gpointer data) {
  TsSlicePrivate *self = data;
  ts_profile_unref(self->slice.profile);
  ts_query_free(self->slice.query);
  g_free(self->slice.groups);
  g_free(self->slice.group_of_band);
  g_free(self->slice.layers);
  g_free(self->slice.values);
  g_free(self->slice.totals);
  ts_partition_free(self->partition);
  g_free(self->members);
  g_free(self->highest);
  g_datalist_clear(&self->slice.indexes);
}

void ts_slice_unref(TsSlice *slice) {
  g_atomic_rc_box_release_full(slice, clear_slice);
}

guint32 ts_slice_find_group(const TsSlice *slice, const char *key) {
  for (guint32 group = 0; key && group < slice->n_groups; group++)
    if (strcmp(slice->groups[group].key, key) == 0)
      return group;
  return TS_NONE;
}
