// SPDX-License-Identifier: BSD-3-Clause

#include "core/symbol-name.h"

#include <string.h>

#define LARGEST_TUPLE 64

// The decode functions get what follows the z or Z, and return the end of the code or NULL.

static const char *decode_letter(const char *code, const char *letters, const char *meanings,
                                 GString *text) {
  const char *letter = *code ? strchr(letters, *code) : NULL;
  if (!letter)
    return NULL;
  g_string_append_c(text, meanings[letter - letters]);
  return code + 1;
}

static const char *decode_code_point(const char *code, GString *text) {
  char *end = NULL;
  guint64 point = g_ascii_strtoull(code, &end, 16);
  if (*end != 'U' || point == 0 || point > 0x10ffff || !g_unichar_validate(point))
    return NULL;
  g_string_append_unichar(text, point);
  return end + 1;
}

static const char *decode_tuple(const char *code, GString *text) {
  char *end = NULL;
  guint64 arity = g_ascii_strtoull(code, &end, 10);
  gboolean unboxed = *end == 'H';
  if ((*end != 'T' && !unboxed) || arity > LARGEST_TUPLE)
    return NULL;
  g_string_append(text, unboxed ? "(#" : "(");
  for (guint64 i = 1; i < arity; i++)
    g_string_append_c(text, ',');
  g_string_append(text, !unboxed ? ")" : arity > 1 ? "#)" : " #)");
  return end + 1;
}

// NULL when the text is not Z-encoded.
static char *decode(const char *at) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (at && *at) {
    char next = *at++;
    if (next == 'z')
      at = g_ascii_isdigit(*at)
               ? decode_code_point(at, text)
               : decode_letter(at, "zabcdeghilmnpqrstuv", "z&|^$=>#.<-!+'\\/*_%", text);
    else if (next == 'Z')
      at = g_ascii_isdigit(*at) ? decode_tuple(at, text)
                                : decode_letter(at, "ZLRMNC", "Z()[]:", text);
    else if (g_ascii_isalnum(next))
      g_string_append_c(text, next);
    else
      at = NULL;
  }
  return at && text->len > 0 ? g_strdup(text->str) : NULL;
}

// NULL without a suffix of GHC's. Decoding a C name such as bzero would corrupt it.
static char *without_suffix(const char *symbol) {
  static const char *const suffixes[] = {
      "_con_info", "_con_entry", "_static_info", "_static_entry", "_info",  "_entry",
      "_slow",     "_fast",      "_closure_tbl", "_closure",      "_bytes", "_srt",
      "_ct",       "_ccs",       "_cc",          "_ret"};
  for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
    if (g_str_has_suffix(symbol, suffixes[i]))
      return g_strndup(symbol, strlen(symbol) - strlen(suffixes[i]));
  return NULL;
}

// A name that the compiler made up: a letter for its pass and a number in base 62, as in s1PI.
static gboolean is_unique(const char *word) {
  gsize length = strlen(word);
  if (length < 2 || length > 6 || !strchr("scrun", word[0]))
    return FALSE;
  for (const char *at = word; *at; at++)
    if (!g_ascii_isalnum(*at))
      return FALSE;
  return TRUE;
}

static gboolean is_module(const char *text) {
  return text && (g_ascii_isupper(text[0]) || text[0] & 0x80 || g_str_equal(text, ":Main"));
}

// [unit_]Module_name[_unique]
static gboolean decode_qualified(char **parts, guint n_parts, guint module, TsSymbolName *name) {
  gboolean is_local = n_parts == module + 3 && is_unique(parts[module + 2]);
  if (n_parts != module + 2 && !is_local)
    return FALSE;
  g_auto(TsSymbolName) found = {module > 0 ? decode(parts[0]) : NULL, decode(parts[module]),
                                decode(parts[module + 1]), TRUE};
  if ((module > 0 && !found.package) || !is_module(found.module) || !found.name)
    return FALSE;
  *name = (TsSymbolName){g_steal_pointer(&found.package), g_steal_pointer(&found.module),
                         is_local ? g_strconcat(found.name, "_", parts[module + 2], NULL)
                                  : g_strdup(found.name),
                         TRUE};
  return TRUE;
}

static gboolean decode_haskell(const char *symbol, TsSymbolName *name) {
  g_autofree char *stem = without_suffix(symbol);
  if (!stem)
    return FALSE;
  g_auto(GStrv) parts = g_strsplit(stem, "_", 5);
  guint n_parts = g_strv_length(parts);
  if (decode_qualified(parts, n_parts, 1, name) || decode_qualified(parts, n_parts, 0, name))
    return TRUE;
  // Local code has no module. C has names such as get_stack_info, so one that could be a word is
  // not taken for a unique after another word.
  const char *last = n_parts == 1 || n_parts == 2 ? parts[n_parts - 1] : "";
  gboolean is_word = n_parts == 2 && !g_str_equal(parts[0], "sat") &&
                     last[strspn(last, "abcdefghijklmnopqrstuvwxyz")] == '\0';
  if (!is_unique(last) || is_word ||
      !(g_str_has_suffix(symbol, "_info") || g_str_has_suffix(symbol, "_entry") ||
        g_str_has_suffix(symbol, "_ret")))
    return FALSE;
  *name = (TsSymbolName){.name = g_strdup(symbol), .is_haskell = TRUE};
  return TRUE;
}

static char *without_compiler_suffix(const char *symbol) {
  static const char *const marks[] = {".part.", ".isra.", ".constprop.", ".lto_priv.", ".cold"};
  gsize length = strlen(symbol);
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
    const char *mark = strstr(symbol, marks[i]);
    if (mark && mark > symbol)
      length = MIN(length, (gsize)(mark - symbol));
  }
  return g_strndup(symbol, length);
}

void ts_symbol_name_decode(const char *symbol, TsSymbolName *name) {
  *name = (TsSymbolName){0};
  gboolean is_runtime = g_str_has_prefix(symbol, "stg_") || g_str_has_prefix(symbol, "__stg_");
  // Of the runtime's names only the primitives are encoded, and they all end in #.
  if (is_runtime && g_str_has_suffix(symbol, "zh"))
    name->name = decode(symbol + strlen("stg_"));
  if (!name->name && (is_runtime || !decode_haskell(symbol, name)))
    name->name = without_compiler_suffix(symbol);
}

void ts_symbol_name_clear(TsSymbolName *name) {
  g_free(name->package);
  g_free(name->module);
  g_free(name->name);
}
