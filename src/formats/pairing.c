// SPDX-License-Identifier: BSD-3-Clause

#include "formats/pairing.h"

#include "formats/labels.h"

#include <string.h>

typedef struct {
  guint64 total;
  guint32 index;
} Entry;

// -hr writes no event for its MANY band.
static guint64 *comparable_totals(const TsHeap *heap) {
  guint32 many = TS_NONE;
  for (guint32 i = 0; heap->breakdown == TS_BREAKDOWN_RETAINER && i < heap->n_bands; i++)
    if (g_str_equal(heap->bands[i].label, "MANY"))
      many = i;
  guint64 *totals = g_new(guint64, heap->n_censuses);
  for (guint32 i = 0; i < heap->n_censuses; i++) {
    const TsCensus *census = &heap->censuses[i];
    totals[i] = census->total;
    for (guint32 k = 0; many != TS_NONE && k < census->count; k++)
      if (census->bands[k] == many)
        totals[i] -= census->bytes[k];
  }
  return totals;
}

static int compare_entries(const void *left, const void *right) {
  const Entry *a = left;
  const Entry *b = right;
  if (a->total != b->total)
    return a->total < b->total ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

static guint32 first_not_below(const Entry *entries, guint32 count, Entry wanted) {
  guint32 low = 0;
  while (low < count) {
    guint32 middle = low + (count - low) / 2;
    if (compare_entries(&entries[middle], &wanted) < 0)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

// Matches each total of the log to the earliest equal one in the .hp, and again from the end to the
// latest. Where totals repeat, only a census that gets the same partner both ways is certain.
static void pair_by_totals(GArray *pairs, const guint64 *hp, guint32 n_hp, const guint64 *log,
                           guint32 n_log) {
  g_autofree Entry *entries = g_new(Entry, n_hp);
  for (guint32 i = 0; i < n_hp; i++)
    entries[i] = (Entry){hp[i], i};
  qsort(entries, n_hp, sizeof *entries, compare_entries);

  g_autoptr(GArray) earliest = g_array_new(FALSE, FALSE, sizeof(TsPair));
  for (guint32 i = 0, from = 0; i < n_log; i++) {
    guint32 at = first_not_below(entries, n_hp, (Entry){log[i], from});
    if (at == n_hp || entries[at].total != log[i])
      continue;
    TsPair pair = {entries[at].index, i};
    g_array_append_val(earliest, pair);
    from = pair.in_hp + 1;
  }
  // Two runs of one program can share a few totals.
  if (2 * earliest->len <= MIN(n_hp, n_log))
    return;

  g_autofree gboolean *certain = g_new(gboolean, earliest->len);
  for (guint32 i = earliest->len, before = n_hp; i-- > 0;) {
    TsPair pair = g_array_index(earliest, TsPair, i);
    before = entries[first_not_below(entries, n_hp, (Entry){log[pair.in_log], before}) - 1].index;
    certain[i] = before == pair.in_hp;
  }
  for (guint32 i = 0; i < earliest->len; i++)
    if (certain[i])
      g_array_append_val(pairs, g_array_index(earliest, TsPair, i));
}

GArray *ts_pair_censuses(const TsHeap *hp, const TsHeap *log, gboolean gaps) {
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(TsPair));
  guint32 shared = MIN(hp->n_censuses, log->n_censuses);
  if (shared == 0)
    return pairs;
  g_autofree guint64 *in_hp = comparable_totals(hp);
  g_autofree guint64 *in_log = comparable_totals(log);
  // Before 8.10 a log has the censuses of -hr, but none of their bands.
  gboolean lacks_totals = log->n_bands == 0 && log->n_censuses == hp->n_censuses;
  if (gaps || (!lacks_totals && memcmp(in_hp, in_log, shared * sizeof *in_hp) != 0)) {
    pair_by_totals(pairs, in_hp, hp->n_censuses, in_log, log->n_censuses);
    return pairs;
  }
  g_array_set_size(pairs, shared);
  for (guint32 i = 0; i < shared; i++)
    g_array_index(pairs, TsPair, i) = (TsPair){i, i};
  return pairs;
}

// Spreads the censuses from `first` up to `stop` between two moments known on both clocks.
static void interpolate(TsHeap *hp, guint32 first, guint32 stop, double mutator_end,
                        double elapsed_end) {
  const double *mutator = hp->times[TS_CLOCK_MUTATOR];
  double *elapsed = hp->times[TS_CLOCK_ELAPSED];
  double mutator_start = first > 0 ? mutator[first - 1] : 0;
  double elapsed_start = first > 0 ? elapsed[first - 1] : 0;
  for (guint32 i = first; i < stop; i++) {
    double span = mutator_end - mutator_start;
    double share = span > 0 ? (mutator[i] - mutator_start) / span : 0;
    elapsed[i] = MIN(elapsed_start + share * (elapsed_end - elapsed_start), elapsed_end);
  }
}

void ts_pairs_lend_times(const GArray *pairs, TsHeap *hp, const TsHeap *log, double end) {
  const double *mutator = hp->times[TS_CLOCK_MUTATOR];
  double *elapsed = hp->times[TS_CLOCK_ELAPSED] = g_new0(double, hp->n_censuses);
  guint32 next = 0;
  for (guint i = 0; i < pairs->len; i++) {
    TsPair pair = g_array_index(pairs, TsPair, i);
    elapsed[pair.in_hp] = log->times[TS_CLOCK_ELAPSED][pair.in_log];
    interpolate(hp, next, pair.in_hp, mutator[pair.in_hp], elapsed[pair.in_hp]);
    next = pair.in_hp + 1;
  }
  // After the last pair, the run is taken to keep its average pace.
  double last = mutator[hp->n_censuses - 1];
  double pace = mutator[next - 1] > 0 ? elapsed[next - 1] / mutator[next - 1] : 1;
  interpolate(hp, next, hp->n_censuses, last, MAX(MIN(last * pace, end), elapsed[next - 1]));
}

// The .hp label is the start of the log's, perhaps cut in the middle of a character.
static gboolean labels_agree(const char *in_hp, const char *in_log) {
  ts_label_id(in_hp, &in_hp);
  gsize length = strlen(in_hp);
  if (!g_str_has_suffix(in_hp, "..."))
    return g_str_equal(in_hp, in_log);
  const char *broken = strstr(in_hp, "\uFFFD");
  return strncmp(in_hp, in_log, broken ? (gsize)(broken - in_hp) : length - 3) == 0;
}

// Both files list a census's bands in one order. The log keeps 255 entries of a stack, so it can
// have one band where the .hp has several; those get no stack.
static guint32 lend_from_census(TsHeap *hp, const TsCensus *ours, const TsHeap *log,
                                const TsCensus *theirs) {
  guint32 lent = 0;
  for (guint32 i = 0, k = 0; i < ours->count && k < theirs->count; i++) {
    TsBand *band = &hp->bands[ours->bands[i]];
    const TsBand *other = &log->bands[theirs->bands[k]];
    if (ours->count == theirs->count && band->stack) {
      k++;
      continue;
    }
    if (!labels_agree(band->label, other->label))
      continue;
    if (!band->stack && ours->bytes[i] == theirs->bytes[k]) {
      band->stack = other->stack;
      band->depth = other->depth;
      lent++;
    }
    k++;
  }
  return lent;
}

void ts_pairs_lend_stacks(const GArray *pairs, TsHeap *hp, const TsHeap *log) {
  guint32 lent = 0;
  for (guint i = 0; i < pairs->len && lent < hp->n_bands; i++) {
    TsPair pair = g_array_index(pairs, TsPair, i);
    lent += lend_from_census(hp, &hp->censuses[pair.in_hp], log, &log->censuses[pair.in_log]);
  }
}
