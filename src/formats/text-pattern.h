// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/input.h"

#include <string.h>

// Reports are matched by their words and never by column, since pasting loses the alignment.

// A line of a report, without trailing blanks.
typedef struct {
  TsLine text;
  guint64 number;
  gboolean unended; // the input stops right after it, so its last figure may be cut short
} TsReportLine;

static inline gboolean ts_is_blank(char c) {
  return c == ' ' || c == '\t';
}

static inline gboolean ts_is_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline gboolean ts_is_one_of(char c, const char *set) {
  return c != '\0' && strchr(set, c) != NULL;
}

static inline TsLine ts_text_between(const char *start, const char *end) {
  return (TsLine){start, end - start};
}

static inline const char *ts_text_end(TsLine text) {
  return text.text + text.length;
}

// Eight bytes, the first lowest, each XORed with `c`.
static inline guint64 ts_text_eight_xor(const char *at, char c) {
  guint64 word = 0;
  memcpy(&word, at, sizeof word);
  return GUINT64_FROM_LE(word) ^ 0x0101010101010101U * c;
}

// Tables are mostly padding, so these two pass over it eight bytes at a time.

static inline TsLine ts_text_trim_start(TsLine text) {
  const char *at = text.text;
  const char *end = ts_text_end(text);
  for (guint64 others = 0; !others && end - at >= 8;) {
    others = ts_text_eight_xor(at, ' ');
    at += others ? __builtin_ctzll(others) / 8 : 8;
  }
  while (at < end && ts_is_blank(*at))
    at++;
  return ts_text_between(at, end);
}

static inline TsLine ts_text_trim_end(TsLine text) {
  for (guint64 others = 0; !others && text.length >= 8;) {
    others = ts_text_eight_xor(ts_text_end(text) - 8, ' ');
    text.length -= others ? __builtin_clzll(others) / 8 : 8;
  }
  while (text.length > 0 && ts_is_blank(text.text[text.length - 1]))
    text.length--;
  return text;
}

static inline TsLine ts_text_trim(TsLine text) {
  return ts_text_trim_end(ts_text_trim_start(text));
}

// FALSE when there are no digits, or too many.
static inline gboolean ts_text_to_count(TsLine digits, guint64 *count) {
  guint64 value = 0;
  for (gsize i = 0; i < digits.length; i++)
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, digits.text[i] - '0', &value))
      return FALSE;
  *count = value;
  return digits.length > 0;
}

// Remove a word and the blanks around it from `text`, and return it. Empty when there is none.
TsLine ts_text_take_word(TsLine *text);
TsLine ts_text_take_last_word(TsLine *text);

const char *ts_text_find(TsLine text, const char *wanted);
// `words` ends in NULL.
gboolean ts_text_has_any(TsLine text, const char *const *words);
gboolean ts_text_is(TsLine text, const char *wanted);
gboolean ts_text_starts_with(TsLine text, const char *prefix);
gboolean ts_text_ends_with(TsLine text, const char *suffix);

#define TS_MAX_FIGURES 10

typedef struct {
  gint64 count; // for `#`
  double value;
  guint decimals;
} TsFigure;

typedef struct {
  TsFigure figures[TS_MAX_FIGURES];
  TsLine before, after;
} TsMatch;

// In a pattern, a space stands for any blanks or none, and these stand for figures:
//   #  a count, with or without commas between thousands
//   ~  a number with an optional fraction, after a point or a comma, and exponent
//   @  a duration in seconds: 1.5, 1.5s, 1m18.01s, 0:01.79 or 1:02:03
// A match never starts inside a word or a number.
gboolean ts_match_start(TsLine text, const char *pattern, TsMatch *match);
gboolean ts_match_whole(TsLine text, const char *pattern, TsMatch *match);
gboolean ts_match_within(TsLine text, const char *pattern, TsMatch *match);

// Sums and products of counts stop at the largest value instead of overflowing.
gint64 ts_count_add(gint64 a, gint64 b);
gint64 ts_count_scale(gint64 count, gint64 unit);
