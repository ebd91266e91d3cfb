// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/pattern.h"

#include "core/error.h"

GRegex *ts_pattern_new(const char *pattern, GRegexCompileFlags flags, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(pattern, -1);
  g_autoptr(GError) cause = NULL;
  GRegex *regex = g_regex_new(valid, flags | G_REGEX_OPTIMIZE, 0, &cause);
  // GLib's message quotes the pattern, and gives the place and the fault.
  if (!regex)
    g_set_error_literal(error, TS_ERROR, TS_ERROR_USAGE, cause->message);
  return regex;
}

gboolean ts_pattern_matches(const GRegex *pattern, const char *text) {
  return text && g_regex_match(pattern, text, 0, NULL);
}

gboolean ts_pattern_matches_band(const GRegex *pattern, const TsProfile *profile, guint32 band) {
  const TsBandInfo *info = &profile->bands[band];
  g_autofree char *full_name = info->context ? ts_profile_band_full_name(profile, band) : NULL;
  const char *texts[] = {info->name,   full_name,     profile->heap->bands[band].label,
                         info->module, info->package, info->type,
                         info->source};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    if (ts_pattern_matches(pattern, texts[i]))
      return TRUE;
  return FALSE;
}
