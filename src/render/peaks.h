// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// Finds the highest values over any run of rows in a table, without visiting every row.
typedef struct TsPeaks TsPeaks;

// Borrows `rows`, which lie `stride` values apart and have `width` values each.
TsPeaks *ts_peaks_new(const guint64 *rows, guint32 count, guint width, guint stride);
void ts_peaks_free(TsPeaks *peaks);
// Sets `width` values to the highest in the rows from `first` to before `end`.
void ts_peaks_find(const TsPeaks *peaks, guint32 first, guint32 end, double *highest);

// The index kept under `name` in the `indexes` of a slice or timeline, built on first use.
gconstpointer ts_index_get(GData *const *indexes, const char *name,
                           gpointer (*build)(gconstpointer), gconstpointer source,
                           GDestroyNotify release);
