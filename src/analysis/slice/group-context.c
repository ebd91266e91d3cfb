// SPDX-License-Identifier: BSD-3-Clause

// Says in a few words what a group is made of.

#include "analysis/names.h"
#include "analysis/slice/private.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOSTLY 0.75

// A namespace: the first `length` bytes of a module.
typedef struct {
  const char *module;
  gsize length;
} Place;

static const TsBandInfo *member(const TsProfile *profile, const TsGroup *group, guint32 index) {
  return &profile->bands[group->bands[index]];
}

static Place common_place(const TsProfile *profile, const TsGroup *group) {
  const char *first = member(profile, group, 0)->home;
  Place place = {first, first ? strlen(first) : 0};
  for (guint32 i = 1; i < group->n_bands && place.length > 0; i++) {
    const char *home = member(profile, group, i)->home;
    place.length = home ? ts_namespace_shared(first, place.length, home) : 0;
  }
  return place;
}

static gboolean lies_in(const char *home, Place place) {
  return home && ts_namespace_holds(place.module, place.length, home);
}

// If one namespace directly below `place` holds most of the bytes there, this is it: a weighted
// majority vote.
static Place leading_child(const TsProfile *profile, const TsGroup *group, Place place) {
  Place leader = place;
  double lead = 0;
  for (guint32 i = 0; i < group->n_bands; i++) {
    const char *home = member(profile, group, i)->home;
    if (!lies_in(home, place))
      continue;
    double mean = profile->figures[group->bands[i]].mean;
    lead += leader.length > place.length && lies_in(home, leader) ? mean : -mean;
    if (lead < 0) {
      leader = (Place){home, ts_namespace_deeper(home, place.length)};
      lead = -lead;
    }
  }
  return leader;
}

static double bytes_in(const TsProfile *profile, const TsGroup *group, Place place) {
  double bytes = 0;
  for (guint32 i = 0; i < group->n_bands; i++)
    if (place.length == 0 || lies_in(member(profile, group, i)->home, place))
      bytes += profile->figures[group->bands[i]].mean;
  return bytes;
}

// The narrowest namespace within `place` that holds most of the group.
static Place main_place(const TsProfile *profile, const TsGroup *group, Place place) {
  double enough = MOSTLY * bytes_in(profile, group, place);
  for (;;) {
    Place child = leading_child(profile, group, place);
    if (child.length == place.length || bytes_in(profile, group, child) < enough)
      return place;
    place = child;
  }
}

// How many modules, or cost centres, the bands come from. 0 when that is not known for all.
static guint32 count_origins(const TsProfile *profile, const TsGroup *group, gboolean centres) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint32 i = 0; i < group->n_bands; i++) {
    const TsBandInfo *info = member(profile, group, i);
    if (centres ? !info->module || !info->context_is_path : !info->home)
      return 0;
    g_hash_table_add(seen, (gpointer)(centres && info->source ? info->source : info->home));
  }
  return g_hash_table_size(seen);
}

typedef enum {
  SCATTERED,
  ALL_IN,
  MOSTLY_IN,
} Spread;

static char *count_centres(guint32 count, Spread spread, const char *place) {
  TsText number = ts_count(count);
  if (spread == ALL_IN)
    return g_strdup_printf(ngettext("%s cost centre in %s", "%s cost centres in %s", count),
                           number.text, place);
  if (spread == MOSTLY_IN)
    return g_strdup_printf(
        ngettext("%s cost centre, mostly in %s", "%s cost centres, mostly in %s", count),
        number.text, place);
  return g_strdup_printf(ngettext("%s cost centre", "%s cost centres", count), number.text);
}

static char *count_bands(guint32 count, Spread spread, const char *place) {
  TsText number = ts_count(count);
  if (spread == ALL_IN)
    return g_strdup_printf(ngettext("%s band from %s", "%s bands from %s", count), number.text,
                           place);
  if (spread == MOSTLY_IN)
    return g_strdup_printf(ngettext("%s band, mostly from %s", "%s bands, mostly from %s", count),
                           number.text, place);
  return g_strdup_printf(ngettext("%s band", "%s bands", count), number.text);
}

static char *describe_namespace(const TsProfile *profile, const TsGroup *group, Place common) {
  guint32 count = count_origins(profile, group, FALSE);
  if (count <= 1)
    return count_bands(group->n_bands, SCATTERED, NULL);
  Place main = main_place(profile, group, common);
  if (main.length == common.length)
    return g_strdup_printf(ngettext("%s module", "%s modules", count), ts_count(count).text);
  g_autofree char *place = g_strndup(main.module, main.length);
  return g_strdup_printf(ngettext("%s module, mostly %s", "%s modules, mostly %s", count),
                         ts_count(count).text, place);
}

static char *describe_mixture(const TsProfile *profile, const TsGroup *group, gboolean by_name) {
  Place where = common_place(profile, group);
  Spread spread = ALL_IN;
  if (where.length == 0) {
    where = main_place(profile, group, where);
    spread = where.length > 0 ? MOSTLY_IN : SCATTERED;
  }
  g_autofree char *place = g_strndup(where.module, where.length);
  guint32 centres = by_name ? count_origins(profile, group, TRUE) : 0;
  if (centres == 1)
    return g_steal_pointer(&place);
  return centres > 0 ? count_centres(centres, spread, place)
                     : count_bands(group->n_bands, spread, place);
}

// The count of its bands would tell only how often GHC renumbered it.
static char *describe_set(const TsProfile *profile, const TsGroup *group) {
  Place where = common_place(profile, group);
  return where.length > 0 ? g_strndup(where.module, where.length) : NULL;
}

static char *describe(TsGroup *group, const TsProfile *profile, TsPartition *partition) {
  const TsBandInfo *first = member(profile, group, 0);
  switch (partition->split.grouping) {
  case TS_GROUPING_COST_CENTRE:
    if (!first->module)
      return describe_mixture(profile, group, FALSE);
    return !g_str_has_suffix(first->name, ".CAF") ? g_strdup(first->module)
                                                  : count_bands(group->n_bands, SCATTERED, NULL);
  case TS_GROUPING_NAME:
    if (group->n_bands == 1)
      return g_strdup(first->context);
    return profile->sets_renumbered ? describe_set(profile, group)
                                    : describe_mixture(profile, group, TRUE);
  case TS_GROUPING_MODULE:
    return count_bands(group->n_bands, SCATTERED, NULL);
  case TS_GROUPING_NAMESPACE: {
    Place common = common_place(profile, group);
    if (common.length > 0)
      group->name = ts_strings_intern(partition->strings, common.module, common.length);
    return describe_namespace(profile, group, common);
  }
  case TS_GROUPING_SOURCE:
    return first->source ? g_strdup(first->name) : count_bands(group->n_bands, SCATTERED, NULL);
  default:
    return describe_mixture(profile, group, FALSE);
  }
}

void ts_group_describe(TsGroup *group, const TsProfile *profile, TsPartition *partition) {
  guint32 node = ts_partition_class(partition, partition->class_of_band[group->bands[0]])->node;
  if (node != TS_NONE) {
    const TsCostCentre *centre = ts_tree_centre(profile->tree, node);
    gboolean needs_module = *centre->module && strcmp(centre->label, "CAF") != 0;
    group->context = needs_module ? centre->module : NULL;
    if (node == partition->split.node)
      group->context = _("itself, without what it calls");
    group->source = ts_centre_span(centre);
    return;
  }
  group->source = member(profile, group, 0)->source;
  for (guint32 i = 1; i < group->n_bands && group->source; i++)
    if (member(profile, group, i)->source != group->source)
      group->source = NULL;
  if (partition->split.grouping == TS_GROUPING_NONE) {
    group->context = member(profile, group, 0)->context;
    return;
  }
  g_autofree char *context = describe(group, profile, partition);
  group->context = context ? ts_strings_intern(partition->strings, context, -1) : NULL;
}
