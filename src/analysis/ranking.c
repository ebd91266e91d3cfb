// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/ranking.h"

#include "analysis/names.h"

#include <stdlib.h>

static int compare_ranked(const void *left, const void *right) {
  const TsRanked *a = left;
  const TsRanked *b = right;
  if (a->score != b->score)
    return a->score > b->score ? -1 : 1;
  if (a->tie_break != b->tie_break)
    return a->tie_break > b->tie_break ? -1 : 1;
  return (a->id > b->id) - (a->id < b->id);
}

void ts_rank(TsRanked *entries, gsize count) {
  if (count > 1)
    qsort(entries, count, sizeof *entries, compare_ranked);
}

typedef struct {
  const char *name;
  guint32 id;
} Named;

static int compare_named(const void *a, const void *b) {
  return ts_compare_names(((const Named *)a)->name, ((const Named *)b)->name);
}

guint32 *ts_rank_names(const char *const *names, guint32 count) {
  if (count == 0)
    return NULL;
  g_autofree Named *sorted = g_new(Named, count);
  for (guint32 i = 0; i < count; i++)
    sorted[i] = (Named){names[i], i};
  qsort(sorted, count, sizeof *sorted, compare_named);
  guint32 *places = g_new(guint32, count);
  for (guint32 i = 0, place = 0; i < count; i++) {
    place += i > 0 && compare_named(&sorted[i - 1], &sorted[i]) != 0;
    places[sorted[i].id] = place;
  }
  return places;
}
