// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice.h"

// A mask has one byte for each band of the heap, or for each node of the tree. The caller frees it.
guint8 *ts_bands_of_group(const TsSlice *slice, guint32 group); // TS_NONE for "other"
// The bands that link to these nodes or to their descendants.
guint8 *ts_bands_of_nodes(const TsProfile *profile, const guint8 *nodes);
guint8 *ts_nodes_of_bands(const TsProfile *profile, const guint8 *bands);

// The part of a slice that a set of bands holds. Immutable, and shared between threads.
typedef struct {
  guint64 *values;    // like the slice's, for the chosen bands alone
  guint8 *lit_layers; // whether each layer has a chosen band
  guint32 n_bands;    // chosen and in the slice
  TsFigures figures;  // of their sum, over the range
} TsHighlight;

TsHighlight *ts_highlight_new(const TsSlice *slice, const guint8 *bands);
void ts_highlight_unref(TsHighlight *highlight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsHighlight, ts_highlight_unref)
