// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/profile.h"

// A bad regular expression gives a TS_ERROR_USAGE that says what is wrong with it.
GRegex *ts_pattern_new(const char *pattern, GRegexCompileFlags flags, GError **error);
// `text` can be NULL.
gboolean ts_pattern_matches(const GRegex *pattern, const char *text);
// Tries the band's name, full name, label, module, package, type and source.
gboolean ts_pattern_matches_band(const GRegex *pattern, const TsProfile *profile, guint32 band);
