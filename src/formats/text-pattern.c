// SPDX-License-Identifier: BSD-3-Clause

#include "formats/text-pattern.h"

#include <math.h>

TsLine ts_text_take_word(TsLine *text) {
  TsLine rest = ts_text_trim_start(*text);
  TsLine word = {rest.text, 0};
  while (word.length < rest.length && !ts_is_blank(rest.text[word.length]))
    word.length++;
  *text = ts_text_trim_start(ts_text_between(ts_text_end(word), ts_text_end(rest)));
  return word;
}

TsLine ts_text_take_last_word(TsLine *text) {
  TsLine rest = ts_text_trim_end(*text);
  const char *start = ts_text_end(rest);
  while (start > rest.text && !ts_is_blank(start[-1]))
    start--;
  *text = ts_text_trim_end(ts_text_between(rest.text, start));
  return ts_text_between(start, ts_text_end(rest));
}

const char *ts_text_find(TsLine text, const char *wanted) {
  return memmem(text.text, text.length, wanted, strlen(wanted));
}

gboolean ts_text_has_any(TsLine text, const char *const *words) {
  while (*words && !ts_text_find(text, *words))
    words++;
  return *words != NULL;
}

gboolean ts_text_is(TsLine text, const char *wanted) {
  return text.length == strlen(wanted) && ts_text_starts_with(text, wanted);
}

gboolean ts_text_starts_with(TsLine text, const char *prefix) {
  gsize length = strlen(prefix);
  return text.length >= length && memcmp(text.text, prefix, length) == 0;
}

gboolean ts_text_ends_with(TsLine text, const char *suffix) {
  gsize length = strlen(suffix);
  return text.length >= length && memcmp(ts_text_end(text) - length, suffix, length) == 0;
}

// The scan functions return where the figure ends, or NULL when there is none or it overflows.

static gboolean starts_thousands(const char *at, const char *end) {
  return end - at >= 4 && at[0] == ',' && ts_is_digit(at[1]) && ts_is_digit(at[2]) &&
         ts_is_digit(at[3]) && (end - at == 4 || !ts_is_digit(at[4]));
}

static const char *scan_count(const char *at, const char *end, gint64 *count) {
  if (at == end || !ts_is_digit(*at))
    return NULL;
  for (*count = 0; at < end && (ts_is_digit(*at) || starts_thousands(at, end)); at++)
    if (*at != ',' && (__builtin_mul_overflow(*count, 10, count) ||
                       __builtin_add_overflow(*count, *at - '0', count)))
      return NULL;
  return at;
}

static const char *scan_exponent(const char *at, const char *end, double *value) {
  gint64 power = 0;
  if (end - at < 3 || g_ascii_tolower(*at) != 'e' || (at[1] != '-' && at[1] != '+'))
    return at;
  const char *after = scan_count(at + 2, end, &power);
  if (!after || power > 40)
    return NULL;
  *value = at[1] == '-' ? *value / pow(10, power) : *value * pow(10, power);
  return after;
}

static const char *scan_number(const char *at, const char *end, double *value, guint *decimals) {
  // The runtime subtracts times from one another, and prints a rounding error as -0.000.
  gboolean negative = at < end && *at == '-';
  at += negative;
  const char *start = at;
  double digits = 0;
  double scale = 1;
  for (; at < end && ts_is_digit(*at); at++)
    digits = digits * 10 + (*at - '0');
  if (at == start)
    return NULL;
  *decimals = 0;
  if (end - at >= 2 && (*at == '.' || *at == ',') && ts_is_digit(at[1]))
    for (at++; at < end && ts_is_digit(*at); at++, ++*decimals) {
      digits = digits * 10 + (*at - '0');
      scale *= 10;
    }
  if (at - start > 40)
    return NULL;
  *value = negative ? 0 : digits / scale;
  return scan_exponent(at, end, value);
}

static const char *scan_duration(const char *at, const char *end, double *value, guint *decimals) {
  *value = 0;
  for (guint part = 0; part < 3; part++) {
    double amount = 0;
    at = scan_number(at, end, &amount, decimals);
    if (!at)
      return NULL;
    *value = *value * 60 + amount;
    if (at == end || (*at != ':' && *at != 'h' && *at != 'm'))
      return at < end && *at == 's' && (at + 1 == end || ts_is_blank(at[1])) ? at + 1 : at;
    at = ts_text_trim_start(ts_text_between(at + 1, end)).text;
  }
  return NULL;
}

static gboolean is_figure(char symbol) {
  return symbol == '#' || symbol == '~' || symbol == '@';
}

static const char *scan_figure(const char *at, const char *end, char symbol, TsFigure *figure) {
  *figure = (TsFigure){0};
  if (symbol == '~')
    return scan_number(at, end, &figure->value, &figure->decimals);
  if (symbol == '@')
    return scan_duration(at, end, &figure->value, &figure->decimals);
  at = scan_count(at, end, &figure->count);
  figure->value = (double)figure->count;
  return at;
}

static gboolean match_at(TsLine text, const char *start, const char *pattern, TsMatch *match) {
  const char *at = start;
  const char *end = ts_text_end(text);
  for (guint n_figures = 0; *pattern && at; pattern++) {
    if (*pattern == ' ')
      at = ts_text_trim_start(ts_text_between(at, end)).text;
    else if (is_figure(*pattern))
      at = scan_figure(at, end, *pattern, &match->figures[n_figures++]);
    else
      at = at < end && *at == *pattern ? at + 1 : NULL;
  }
  if (!at)
    return FALSE;
  match->before = ts_text_trim(ts_text_between(text.text, start));
  match->after = ts_text_trim(ts_text_between(at, end));
  return TRUE;
}

gboolean ts_match_start(TsLine text, const char *pattern, TsMatch *match) {
  return match_at(text, ts_text_trim_start(text).text, pattern, match);
}

gboolean ts_match_whole(TsLine text, const char *pattern, TsMatch *match) {
  return ts_match_start(text, pattern, match) && match->after.length == 0;
}

static gboolean is_inside_word(TsLine text, const char *at) {
  if (at == text.text || !g_ascii_isalnum(*at))
    return FALSE;
  gboolean after_separator = at[-1] == '.' || at[-1] == ',';
  return g_ascii_isalnum(at[-1]) || (after_separator && at - text.text > 1 && ts_is_digit(at[-2]));
}

static const char *next_candidate(const char *at, const char *end, char symbol) {
  if (!is_figure(symbol))
    return memchr(at, symbol, end - at);
  while (at < end && !ts_is_digit(*at))
    at++;
  return at < end ? at : NULL;
}

gboolean ts_match_within(TsLine text, const char *pattern, TsMatch *match) {
  for (const char *at = text.text; (at = next_candidate(at, ts_text_end(text), *pattern)); at++)
    if (!is_inside_word(text, at) && match_at(text, at, pattern, match))
      return TRUE;
  return FALSE;
}

gint64 ts_count_add(gint64 a, gint64 b) {
  return a > G_MAXINT64 - b ? G_MAXINT64 : a + b;
}

gint64 ts_count_scale(gint64 count, gint64 unit) {
  return count > G_MAXINT64 / unit ? G_MAXINT64 : count * unit;
}
