// SPDX-License-Identifier: BSD-3-Clause

#include "render/peaks.h"

#define WIDTH 3
#define STRIDE 4

static void test_equals_a_scan(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  for (guint32 count = 1; count < 6000; count = count * 3 / 2 + 1) {
    g_autofree guint64 *rows = g_new(guint64, count * STRIDE);
    for (guint i = 0; i < count * STRIDE; i++)
      rows[i] = g_rand_int(random);
    TsPeaks *peaks = ts_peaks_new(rows, count, WIDTH, STRIDE);
    for (guint trial = 0; trial < 100; trial++) {
      guint32 first = g_rand_int_range(random, 0, count),
              end = g_rand_int_range(random, first, count) + 1;
      double found[WIDTH], expected[WIDTH] = {0};
      ts_peaks_find(peaks, first, end, found);
      for (guint32 row = first; row < end; row++)
        for (guint i = 0; i < WIDTH; i++)
          expected[i] = MAX(expected[i], rows[row * STRIDE + i]);
      g_assert_cmpmem(found, sizeof found, expected, sizeof expected);
    }
    ts_peaks_free(peaks);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/peaks/equals-a-scan", test_equals_a_scan);
  return g_test_run();
}
