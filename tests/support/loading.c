// SPDX-License-Identifier: BSD-3-Clause

#include "support/loading.h"

#include <glib/gstdio.h>
#include <string.h>

static gsize size_of(const void *bytes, gssize length) {
  return length < 0 ? strlen(bytes) : (gsize)length;
}

static const char *put(const char *name, const char *mode, const void *bytes, gssize length) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
  FILE *file = g_fopen(path, mode);
  g_assert_nonnull(file);
  gsize size = size_of(bytes, length);
  g_assert_cmpuint(fwrite(bytes, 1, size, file), ==, size);
  g_assert_no_errno(fclose(file));
  return g_intern_string(path);
}

const char *file_write(const char *name, const void *bytes, gssize length) {
  return put(name, "wb", bytes, length);
}

const char *file_append(const char *name, const void *bytes, gssize length) {
  return put(name, "ab", bytes, length);
}

GBytes *gzip_bytes(const void *bytes, gsize length) {
  g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 6);
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
  g_assert_true(g_output_stream_write_all(stream, bytes, length, NULL, NULL, NULL));
  g_assert_true(g_output_stream_close(stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

static TsLoader *loader_for_bytes(const void *bytes, gssize length) {
  g_autoptr(GBytes) text = g_bytes_new_static(bytes, size_of(bytes, length));
  TsLoader *loader = ts_loader_new(TRUE);
  ts_loader_add_text(loader, "input", text);
  return loader;
}

TsRun *try_load_bytes(const void *bytes, gssize length, GError **error) {
  g_autoptr(TsLoader) loader = loader_for_bytes(bytes, length);
  return ts_loader_read(loader, NULL, NULL, NULL, error);
}

TsRun *read_loader(TsLoader *loader) {
  g_autoptr(GError) error = NULL;
  TsRun *run = ts_loader_read(loader, NULL, NULL, NULL, &error);
  g_assert_no_error(error);
  return run;
}

TsRun *load_bytes(const void *bytes, gssize length) {
  g_autoptr(TsLoader) loader = loader_for_bytes(bytes, length);
  return read_loader(loader);
}

TsLoader *loader_for(const char *path) {
  TsLoader *loader = ts_loader_new(FALSE);
  ts_loader_add_path(loader, path);
  return loader;
}

TsRun *load_path(const char *path) {
  g_autoptr(TsLoader) loader = loader_for(path);
  return read_loader(loader);
}

void assert_loader_refuses(TsLoader *loader, const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_null(ts_loader_read(loader, NULL, NULL, NULL, &error));
  if (!strstr(error->message, words))
    g_error("“%s” lacks “%s”", error->message, words);
}

void assert_refused(const void *bytes, gssize length, const char *words) {
  g_autoptr(TsLoader) loader = loader_for_bytes(bytes, length);
  assert_loader_refuses(loader, words);
}

gboolean has_warning(const TsRun *run, const char *words) {
  for (guint i = 0; i < run->warnings->len; i++)
    if (strstr(run->warnings->pdata[i], words))
      return TRUE;
  return FALSE;
}

const TsBand *band_named(const TsHeap *heap, const char *label) {
  for (guint32 i = 0; i < heap->n_bands; i++)
    if (g_str_equal(heap->bands[i].label, label))
      return &heap->bands[i];
  return NULL;
}

guint64 band_bytes(const TsHeap *heap, guint32 census, const char *label) {
  g_assert_cmpuint(census, <, heap->n_censuses);
  for (guint32 i = 0; i < heap->censuses[census].count; i++)
    if (g_str_equal(heap->bands[heap->censuses[census].bands[i]].label, label))
      return heap->censuses[census].bytes[i];
  return 0;
}

void assert_heap_starts(const TsHeap *whole, const TsHeap *part) {
  g_assert_cmpuint(part->n_censuses, <=, whole->n_censuses);
  g_assert_cmpuint(part->n_bands, <=, whole->n_bands);
  for (guint32 i = 0; i < part->n_bands; i++)
    g_assert_cmpstr(part->bands[i].label, ==, whole->bands[i].label);
  for (guint32 i = 0; i < part->n_censuses; i++) {
    const TsCensus *a = &whole->censuses[i];
    const TsCensus *b = &part->censuses[i];
    g_assert_cmpfloat(whole->times[whole->clock][i], ==, part->times[part->clock][i]);
    g_assert_cmpuint(a->total, ==, b->total);
    g_assert_cmpmem(a->bands, a->count * sizeof *a->bands, b->bands, b->count * sizeof *b->bands);
    g_assert_cmpmem(a->bytes, a->count * sizeof *a->bytes, b->bytes, b->count * sizeof *b->bytes);
  }
}

void assert_same_heap(const TsHeap *a, const TsHeap *b) {
  g_assert_cmpuint(a->n_censuses, ==, b->n_censuses);
  g_assert_cmpuint(a->n_bands, ==, b->n_bands);
  g_assert_cmpint(a->finished, ==, b->finished);
  assert_heap_starts(a, b);
}
