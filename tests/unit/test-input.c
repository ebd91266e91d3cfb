// SPDX-License-Identifier: BSD-3-Clause

#include "core/error.h"
#include "formats/input.h"
#include "formats/limits.h"
#include "support/loading.h"

#include <string.h>

// The lines, each followed by "|".
static char *read_lines(GBytes *bytes, GError **error) {
  g_autoptr(TsInput) input = ts_input_new_for_bytes("input", bytes);
  g_autoptr(GString) lines = g_string_new(NULL);
  for (TsLine line; ts_input_next_line(input, &line);)
    g_string_append_c(g_string_append_len(lines, line.text, line.length), '|');
  return ts_input_finish(input, error) ? g_strdup(lines->str) : NULL;
}

static void assert_lines(const void *text, gsize length, const char *expected) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
  g_autofree char *lines = read_lines(bytes, NULL);
  g_assert_cmpstr(lines, ==, expected);
}

#define ASSERT_LINES(literal, expected) assert_lines(literal, sizeof(literal) - 1, expected)

static void test_saved_forms(void) {
  ASSERT_LINES("", "");
  ASSERT_LINES("x\n\ny\n", "x||y|");
  ASSERT_LINES("\xef\xbb\xbfx\r\n\r\ny", "x||y|");
  ASSERT_LINES("\xff\xfex\0\r\0\n\0\xe9\0", "x|é|");
  ASSERT_LINES("\xfe\xff\0x\0\n\0\xe9", "x|é|");
}

static void test_lines_across_chunks(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new(NULL);
  while (text->len < 3000000) {
    int longest = g_rand_int_range(random, 0, 500) ? 60 : 400000;
    for (int left = g_rand_int_range(random, 0, longest); left > 0; left--)
      g_string_append_c(text, (char)g_rand_int_range(random, 'a', 'd'));
    g_string_append(text, "\r\n");
  }
  g_auto(GStrv) lines = g_strsplit(text->str, "\r\n", -1);
  g_autofree char *expected = g_strjoinv("|", lines);
  assert_lines(text->str, text->len, expected);
  g_autoptr(GBytes) packed = gzip_bytes(text->str, text->len);
  assert_lines(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), expected);
}

static GBytes *repeat(GBytes *bytes, guint times) {
  GByteArray *repeated = g_byte_array_new();
  for (guint i = 0; i < times; i++)
    g_byte_array_append(repeated, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return g_byte_array_free_to_bytes(repeated);
}

static void test_gzip_members(void) {
  g_autoptr(GBytes) member = gzip_bytes("x\ny", 3);
  g_autoptr(GBytes) members = repeat(member, 3);
  g_autofree char *lines = read_lines(members, NULL);
  g_assert_cmpstr(lines, ==, "x|yx|yx|y|");
}

static void test_gzip_cut(void) {
  g_autoptr(GBytes) packed = gzip_bytes("one\ntwo\n", 8);
  for (gsize length = 2; length < g_bytes_get_size(packed); length++) {
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(packed, 0, length);
    g_autoptr(GError) error = NULL;
    g_assert_null(read_lines(cut, &error));
    g_assert_error(error, TS_ERROR, TS_ERROR_MALFORMED);
  }
}

static void test_line_limit(void) {
  g_autofree char *text = g_strnfill(TS_MAX_LINE_BYTES + 1, 'x');
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, TS_MAX_LINE_BYTES + 1);
  g_autoptr(GError) error = NULL;
  g_assert_null(read_lines(bytes, &error));
  g_assert_error(error, TS_ERROR, TS_ERROR_LIMIT);
  g_assert_nonnull(strstr(error->message, "16.0 MiB"));
}

static void test_unpacking_limit(void) {
  const gsize size = 4 << 20;
  g_autofree char *text = g_strnfill(size, '\n');
  g_autoptr(GBytes) member = gzip_bytes(text, size);
  g_autoptr(GBytes) bomb = repeat(member, 1000);
  g_autoptr(TsInput) input = ts_input_new_for_bytes("input", bomb);
  for (gsize available = 1; available > 0; ts_input_skip(input, available))
    ts_input_peek(input, 1, &available);
  g_autoptr(GError) error = NULL;
  g_assert_false(ts_input_finish(input, &error));
  g_assert_error(error, TS_ERROR, TS_ERROR_LIMIT);
  g_assert_cmpuint(ts_input_offset(input), <, TS_FREELY_UNPACKED_BYTES + size);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/input/saved-forms", test_saved_forms);
  g_test_add_func("/input/lines-across-chunks", test_lines_across_chunks);
  g_test_add_func("/input/gzip-members", test_gzip_members);
  g_test_add_func("/input/gzip-cut", test_gzip_cut);
  g_test_add_func("/input/line-limit", test_line_limit);
  g_test_add_func("/input/unpacking-limit", test_unpacking_limit);
  return g_test_run();
}
