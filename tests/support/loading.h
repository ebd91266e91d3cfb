// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/loader.h"

// Loading through files and pasted text. The program must pass G_TEST_OPTION_ISOLATE_DIRS to
// g_test_init, which gives each test a folder of its own.

#define HP_DATE "Sat Jan  2 12:00 2027"
#define HP_DATE_UNIX 1798891200
#define HP_HEADER(job)                                                                             \
  "JOB \"" job "\"\nDATE \"" HP_DATE "\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"         \
  "BEGIN_SAMPLE 0.00\nEND_SAMPLE 0.00\n"
#define HP_SAMPLE(time, bands) "BEGIN_SAMPLE " time "\n" bands "END_SAMPLE " time "\n"

// These write in place, as GHC does, and return a path that lasts for the whole program. `length`
// may be -1.
const char *file_write(const char *name, const void *bytes, gssize length);
const char *file_append(const char *name, const void *bytes, gssize length);
GBytes *gzip_bytes(const void *bytes, gsize length);

TsRun *try_load_bytes(const void *bytes, gssize length, GError **error);
TsRun *load_bytes(const void *bytes, gssize length);
TsLoader *loader_for(const char *path);
TsRun *read_loader(TsLoader *loader);
TsRun *load_path(const char *path);
// Asserts that loading fails with a message that holds `words`.
void assert_refused(const void *bytes, gssize length, const char *words);
void assert_loader_refuses(TsLoader *loader, const char *words);

gboolean has_warning(const TsRun *run, const char *words);
// NULL when there is no such band.
const TsBand *band_named(const TsHeap *heap, const char *label);
guint64 band_bytes(const TsHeap *heap, guint32 census, const char *label);
// Asserts that `part` has the first censuses of `whole`, with the same band numbers.
void assert_heap_starts(const TsHeap *whole, const TsHeap *part);
void assert_same_heap(const TsHeap *a, const TsHeap *b);
