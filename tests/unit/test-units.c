// SPDX-License-Identifier: BSD-3-Clause

#include "core/units.h"

static void test_bytes(void) {
  g_assert_true(g_str_equal(ts_bytes(640).text, "640 B"));
  g_assert_true(g_str_equal(ts_bytes(999).text, "999 B"));
  g_assert_true(g_str_equal(ts_bytes(1000).text, "1.0 KiB"));
  g_assert_true(g_str_equal(ts_bytes(999.9 * 1024).text, "999.9 KiB"));
  g_assert_true(g_str_equal(ts_bytes(999.96 * 1024).text, "1.0 MiB"));
  g_assert_true(g_str_equal(ts_bytes(1048575).text, "1.0 MiB"));
  g_assert_true(g_str_equal(ts_bytes(75978648).text, "72.5 MiB"));
  g_assert_true(g_str_equal(ts_signed_bytes(-2048).text, "−2.0 KiB"));
  g_assert_true(g_str_equal(ts_exact_bytes(19070976).text, "19,070,976 bytes"));
}

static void test_counts_and_shares(void) {
  g_assert_true(g_str_equal(ts_count(G_MAXUINT64).text, "18,446,744,073,709,551,615"));
  g_assert_true(g_str_equal(ts_seconds(5.179458).text, "5.18 s"));
  g_assert_true(g_str_equal(ts_signed_percent(20.14).text, "+20.1%"));
  g_assert_true(g_str_equal(ts_signed_percent(-99.99).text, "−99.9%"));
  g_assert_true(g_str_equal(ts_signed_percent(-100).text, "−100.0%"));
  g_assert_true(g_str_equal(ts_signed_percent(-0.01).text, "0.0%"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/units/bytes", test_bytes);
  g_test_add_func("/units/counts-and-shares", test_counts_and_shares);
  return g_test_run();
}
