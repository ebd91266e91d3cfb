// SPDX-License-Identifier: BSD-3-Clause

#include "render/peaks.h"

#define FAN_OUT 8
#define MAX_LEVELS 12 // enough for 2^32 rows

// Each level holds the maxima of FAN_OUT rows of the one below, and level 0 is the table itself.
struct TsPeaks {
  guint width, stride;
  const guint64 *levels[MAX_LEVELS];
  guint64 *storage;
};

static void raise_to_rows(const TsPeaks *peaks, guint level, guint32 first, guint32 end,
                          guint64 *highest) {
  gsize stride = level == 0 ? peaks->stride : peaks->width;
  for (guint32 row = first; row < end; row++) {
    const guint64 *values = peaks->levels[level] + row * stride;
    for (guint i = 0; i < peaks->width; i++)
      highest[i] = MAX(highest[i], values[i]);
  }
}

TsPeaks *ts_peaks_new(const guint64 *rows, guint32 count, guint width, guint stride) {
  TsPeaks *peaks = g_new(TsPeaks, 1);
  *peaks =
      (TsPeaks){width, stride, {rows}, g_new0(guint64, (gsize)count / (FAN_OUT - 1) * width + 1)};
  guint64 *next = peaks->storage;
  for (guint level = 1; (count /= FAN_OUT) > 0; level++) {
    peaks->levels[level] = next;
    for (guint32 row = 0; row < count; row++, next += width)
      raise_to_rows(peaks, level - 1, row * FAN_OUT, (row + 1) * FAN_OUT, next);
  }
  return peaks;
}

void ts_peaks_free(TsPeaks *peaks) {
  g_free(peaks->storage);
  g_free(peaks);
}

void ts_peaks_find(const TsPeaks *peaks, guint32 first, guint32 end, double *highest) {
  g_autofree guint64 *found = g_new0(guint64, peaks->width);
  for (guint level = 0; first < end; level++) {
    guint32 first_block = (first + FAN_OUT - 1) / FAN_OUT, end_block = end / FAN_OUT;
    if (first_block >= end_block) {
      raise_to_rows(peaks, level, first, end, found);
      break;
    }
    raise_to_rows(peaks, level, first, first_block * FAN_OUT, found);
    raise_to_rows(peaks, level, end_block * FAN_OUT, end, found);
    first = first_block;
    end = end_block;
  }
  for (guint i = 0; i < peaks->width; i++)
    highest[i] = found[i];
}

gconstpointer ts_index_get(GData *const *indexes, const char *name,
                           gpointer (*build)(gconstpointer), gconstpointer source,
                           GDestroyNotify release) {
  GData **list = (GData **)indexes;
  gpointer index = g_datalist_get_data(list, name);
  if (index)
    return index;
  index = build(source);
  if (g_datalist_id_replace_data(list, g_quark_from_string(name), NULL, index, release, NULL))
    return index;
  release(index); // another thread was quicker
  return g_datalist_get_data(list, name);
}
