// SPDX-License-Identifier: BSD-3-Clause

#include "formats/json-scanner.h"

#include "formats/limits.h"

// Enough for a key or a number, and to see what follows a quote.
#define LOOKAHEAD 256U

TsLine ts_json_look(TsInput *input, gsize wanted) {
  gsize available = 0;
  const char *text = (const char *)ts_input_peek(input, wanted, &available);
  return (TsLine){text, MIN(available, wanted)};
}

static const char *skip_space(const char *at, const char *end) {
  while (at < end && g_ascii_isspace(*at))
    at++;
  return at;
}

// The unread text from the next token on.
static TsLine look_at_token(TsInput *input) {
  for (;;) {
    TsLine text = ts_json_look(input, 2 * LOOKAHEAD);
    const char *at = skip_space(text.text, ts_text_end(text));
    if (at == text.text)
      return text;
    ts_input_skip(input, at - text.text);
    if ((gsize)(ts_text_end(text) - at) >= LOOKAHEAD)
      return ts_text_between(at, ts_text_end(text));
  }
}

// The next character after white space, or 0 at the end.
static char peek(TsInput *input) {
  TsLine text = look_at_token(input);
  return text.length > 0 ? text.text[0] : '\0';
}

gboolean ts_json_accept(TsInput *input, char wanted) {
  if (peek(input) != wanted)
    return FALSE;
  ts_input_skip(input, 1);
  return TRUE;
}

// Returns where `"name":` ends, or NULL.
static const char *scan_key(const char *at, const char *end, TsLine *name) {
  if (at == end || *at++ != '"')
    return NULL;
  const char *start = at;
  while (at < end && (g_ascii_isalnum(*at) || *at == '_' || *at == '-'))
    at++;
  *name = ts_text_between(start, at);
  if (at == end || *at != '"')
    return NULL;
  at = skip_space(at + 1, end);
  return at < end && *at == ':' ? at + 1 : NULL;
}

gboolean ts_json_key(TsInput *input, TsLine *name) {
  ts_json_accept(input, ',');
  TsLine text = look_at_token(input);
  const char *end = scan_key(text.text, ts_text_end(text), name);
  if (end)
    ts_input_skip(input, end - text.text);
  return end != NULL;
}

// An argument can itself be JSON, with lists that close. GHC's own list ends its line, and in a
// report that a tool has compacted it is followed by another of the report's keys.
static gboolean follows_arguments(const char *at, const char *end) {
  static const char *const keys[] = {"arguments", "program", "end_time", "initial_capabilities",
                                     "total_",    "tick_",   "cost_",    "profile",
                                     NULL};
  if (at == end || *at == '\n' || *at == '\r')
    return TRUE;
  at = skip_space(at, end);
  if (at == end || (*at != ',' && *at != '}'))
    return at == end;
  TsLine name;
  return at + 1 == end || at[1] == '\n' || at[1] == '\r' ||
         (scan_key(skip_space(at + 1, end), end, &name) && ts_text_has_any(name, keys));
}

// A quote may be part of the text, so it ends the string only if what follows could follow one.
static gboolean ends_string(const char *after_quote, const char *end, TsJsonPlace place) {
  const char *at = skip_space(after_quote, end);
  if (at == end)
    return TRUE;
  if (place == TS_JSON_ITEM && *at == ']')
    return follows_arguments(at + 1, end);
  if (place != TS_JSON_ITEM && *at == '}') {
    const char *next = skip_space(at + 1, end);
    return next == end || *next == ',' || *next == ']' || *next == '}';
  }
  if (*at != ',')
    return FALSE;
  at = skip_space(at + 1, end);
  TsLine name;
  return place == TS_JSON_ITEM ? at < end && *at == '"' : scan_key(at, end, &name) != NULL;
}

static gboolean is_escaped(const char *start, const char *quote) {
  gsize backslashes = 0;
  while (quote - backslashes > start && *(quote - backslashes - 1) == '\\')
    backslashes++;
  return backslashes % 2 == 1;
}

// An argument that ends in a raw backslash looks as if its closing quote were escaped. Escaped text
// has no line break and no bare quote, so those give it away.
static gboolean follows_argument(TsLine from_quote) {
  return ts_text_starts_with(from_quote, "\"],\n") || ts_text_starts_with(from_quote, "\"],\r") ||
         (ts_text_starts_with(from_quote, "\", \"") &&
          !ends_string(from_quote.text + 4, ts_text_end(from_quote), TS_JSON_ITEM));
}

// Finds the text between the quotes, leaving it unread.
static gboolean find_string(TsInput *input, TsJsonPlace place, TsLine *raw) {
  for (gsize offset = 1; offset <= TS_MAX_LINE_BYTES; offset++) {
    TsLine text = ts_json_look(input, offset + LOOKAHEAD);
    if (offset >= text.length)
      return FALSE;
    const char *at = text.text + offset;
    const char *end = ts_text_end(text);
    if (*at == '"' && ends_string(at + 1, end, place) &&
        (!is_escaped(text.text, at) || follows_argument(ts_text_between(at, end)))) {
      *raw = ts_text_between(text.text + 1, at);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean scan_utf16(const char *at, const char *end, gunichar *unit) {
  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return FALSE;
  *unit = 0;
  for (guint i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit(at[i]))
      return FALSE;
    *unit = *unit << 4 | g_ascii_xdigit_value(at[i]);
  }
  return TRUE;
}

static const char *unescape_code_point(const char *at, const char *end, GString *text) {
  gunichar point = 0;
  gunichar low = 0;
  if (!scan_utf16(at, end, &point))
    return NULL;
  at += 6;
  if (point >> 10 == 0xd800 >> 10 && scan_utf16(at, end, &low) && low >> 10 == 0xdc00 >> 10) {
    point = 0x10000 + ((point & 0x3ff) << 10) + (low & 0x3ff);
    at += 6;
  }
  g_string_append_unichar(text, point && g_unichar_validate(point) ? point : 0xfffd);
  return at;
}

// FALSE when a backslash starts no escape, which shows that the text was never escaped. No path
// holds a control character, so in one `\n` and `\t` show the same.
static gboolean unescape(TsLine raw, gboolean is_path, GString *text) {
  const char *letters = is_path ? "\"\\/" : "\"\\/bfnrt";
  const char *meanings = "\"\\/\b\f\n\r\t";
  const char *end = ts_text_end(raw);
  for (const char *at = raw.text; at < end;) {
    if (*at != '\\') {
      g_string_append_c(text, *at++);
      continue;
    }
    const char *letter = end - at > 1 && at[1] ? strchr(letters, at[1]) : NULL;
    if (letter)
      g_string_append_c(text, meanings[letter - letters]);
    at = letter ? at + 2 : unescape_code_point(at, end, text);
    if (!at)
      return FALSE;
  }
  return TRUE;
}

gboolean ts_json_string(TsInput *input, TsJsonPlace place, GString *text) {
  TsLine raw;
  if (peek(input) != '"' || !find_string(input, place, &raw))
    return FALSE;
  if (!unescape(raw, place == TS_JSON_PATH, g_string_truncate(text, 0)))
    g_string_append_len(g_string_truncate(text, 0), raw.text, raw.length);
  ts_input_skip(input, raw.length + 2);
  return TRUE;
}

gboolean ts_json_count(TsInput *input, guint64 *count) {
  TsLine text = look_at_token(input);
  TsLine digits = {text.text, 0};
  while (digits.length < text.length && ts_is_digit(text.text[digits.length]))
    digits.length++;
  if (digits.length == text.length || !ts_text_to_count(digits, count))
    return FALSE;
  ts_input_skip(input, digits.length);
  return TRUE;
}

gboolean ts_json_number(TsInput *input, double *number) {
  TsLine text = look_at_token(input);
  TsMatch match;
  if (!ts_match_start(text, "~", &match) || match.after.length < 2 ||
      g_ascii_isalpha(match.after.text[0]))
    return FALSE;
  *number = match.figures[0].value;
  ts_input_skip(input, match.after.text - text.text);
  return TRUE;
}

static gboolean skip_strict_string(TsInput *input) {
  for (TsLine text = ts_json_look(input, 2); text.length > 0; text = ts_json_look(input, 2)) {
    ts_input_skip(input, text.text[0] == '\\' ? 2 : 1);
    if (text.text[0] == '"')
      return TRUE;
  }
  return FALSE;
}

gboolean ts_json_skip(TsInput *input) {
  gsize depth = 0;
  for (char next = peek(input); next; next = peek(input)) {
    gboolean closes = next == '}' || next == ']';
    if (depth == 0 && (closes || next == ','))
      return TRUE;
    ts_input_skip(input, 1);
    depth = depth + (next == '{' || next == '[') - closes;
    if (next == '"' && !skip_strict_string(input))
      return FALSE;
  }
  return FALSE;
}
