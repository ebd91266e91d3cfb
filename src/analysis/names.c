// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/names.h"

#include <string.h>

static const char *skip_module_component(const char *at) {
  if (!g_unichar_isupper(g_utf8_get_char(at)))
    return at;
  while (g_ascii_isalnum(*at) || *at == '_' || *at == '\'' || (guchar)*at >= 0x80)
    at++;
  return at;
}

gsize ts_qualifier_length(const char *name) {
  gsize length = 0;
  for (const char *at = name;;) {
    const char *end = skip_module_component(at);
    if (end == at || end[0] != '.' || !end[1])
      return length;
    length = end - name;
    at = end + 1;
  }
}

gboolean ts_namespace_holds(const char *space, gsize length, const char *module) {
  return length == 0 ||
         (strncmp(module, space, length) == 0 && (!module[length] || module[length] == '.'));
}

gsize ts_namespace_deeper(const char *module, gsize length) {
  return module[length] ? length + 1 + strcspn(module + length + 1, ".") : length;
}

gsize ts_namespace_shared(const char *space, gsize length, const char *module) {
  gsize shared = 0;
  while (shared < length) {
    gsize deeper = ts_namespace_deeper(space, shared);
    if (!ts_namespace_holds(space, deeper, module))
      break;
    shared = deeper;
  }
  return shared;
}

// A unique is a tag letter and a base-62 number. One that is all lower case could be a word, and is
// taken for a unique only after a name that GHC invents.
static gboolean is_unique(const char *name, const char *suffix, const char *end) {
  if (end - suffix < 3 || end - suffix > 7 || (*suffix != 's' && *suffix != 'r'))
    return FALSE;
  gboolean could_be_word = TRUE;
  for (const char *at = suffix; at < end; at++) {
    if (!g_ascii_isalnum(*at))
      return FALSE;
    could_be_word = could_be_word && g_ascii_islower(*at);
  }
  return !could_be_word || (suffix - name >= 4 && (strncmp(suffix - 4, "sat_", 4) == 0 ||
                                                   strncmp(suffix - 4, "lvl_", 4) == 0));
}

void ts_append_stable_name(GString *text, const char *name, gsize length) {
  const char *underscore = g_strrstr_len(name, length, "_");
  if (underscore && underscore > name && is_unique(name, underscore + 1, name + length))
    length = underscore - name;
  g_string_append_len(text, name, length);
}

void ts_append_centre_name(GString *text, const TsCostCentre *centre) {
  if (strcmp(centre->label, "CAF") == 0 && *centre->module) {
    g_string_append(text, centre->module);
    g_string_append_c(text, '.');
  }
  g_string_append(text, centre->label);
}

const char *ts_centre_span(const TsCostCentre *centre) {
  return centre->source && *centre->source && *centre->source != '<' ? centre->source : NULL;
}

int ts_compare_names(const char *a, const char *b) {
  while (*a && *b) {
    gsize length = 1;
    int order = (guchar)g_ascii_tolower(*a) - (guchar)g_ascii_tolower(*b);
    if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
      length = strspn(a, "0123456789");
      gsize other = strspn(b, "0123456789");
      order = length == other ? strncmp(a, b, length) : length < other ? -1 : 1;
    }
    if (order != 0)
      return order;
    a += length;
    b += length;
  }
  return (guchar)*a - (guchar)*b;
}
