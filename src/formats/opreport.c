// SPDX-License-Identifier: BSD-3-Clause

// OProfile's table of symbols, from opreport -l.

#include "formats/native-profile.h"

typedef struct {
  gboolean has_address, has_location, has_image, has_process;
  guint n_figures; // 0 before the heading
  TsNativeProfile *profile;
} Opreport;

static gboolean take_heading(Opreport *self, TsLine text) {
  TsMatch match;
  if (!ts_text_ends_with(text, "symbol name") || !ts_match_within(text, "samples", &match))
    return FALSE;
  *self = (Opreport){.has_address = ts_text_is(match.before, "vma"),
                     .has_location = ts_text_find(text, "linenr info") != NULL,
                     .has_image = ts_text_find(text, "image name") != NULL,
                     .has_process = ts_text_find(text, "app name") != NULL,
                     .profile = self->profile};
  for (TsLine word = ts_text_take_word(&text); word.length; word = ts_text_take_word(&text))
    self->n_figures += ts_text_is(word, "samples") || ts_text_is(word, "%");
  return TRUE;
}

// A value is one word, but for "(no location information)" and "anon (tgid:1 range:0x1-0x2)".
static TsLine take_value(TsLine *rest) {
  TsLine value = ts_text_take_word(rest);
  gboolean opens = ts_text_is(value, "(no") || ts_text_starts_with(*rest, "(tgid:");
  const char *close = opens ? memchr(rest->text, ')', rest->length) : NULL;
  if (close)
    *rest = ts_text_trim_start(ts_text_between(close + 1, ts_text_end(*rest)));
  return value;
}

// The share is the first figure with a fraction. The others are counts, running totals and the
// shares of further events.
static gboolean take_share(const Opreport *self, TsLine *rest, double *percent) {
  *percent = -1;
  for (guint i = 0; i < self->n_figures; i++) {
    TsMatch match;
    if (!ts_match_whole(ts_text_take_word(rest), "~", &match))
      return FALSE;
    if (*percent < 0 && i > 0 && match.figures[0].decimals > 0)
      *percent = match.figures[0].value;
  }
  return *percent >= 0 && *percent <= 100;
}

static gboolean take_row(Opreport *self, TsLine rest) {
  if (self->has_address)
    ts_text_take_word(&rest);
  double percent = 0;
  if (!take_share(self, &rest, &percent))
    return FALSE;
  if (self->has_location)
    take_value(&rest);
  TsNativeSite site = {0};
  if (self->has_image)
    site.image = take_value(&rest);
  if (self->has_process)
    site.process = take_value(&rest);
  site.symbol = rest;
  if (site.symbol.length == 0)
    return FALSE;
  // Unless samples were kept apart by process, a library or the kernel is its own "app".
  if (!self->has_image)
    site.image = site.process;
  site.in_kernel = site.image.length && ts_text_find(site.image, "vmlinux");
  if (site.process.length &&
      (ts_text_find(site.process, "vmlinux") || ts_text_find(site.process, ".so")))
    site.process.length = 0;
  if (!self->profile)
    self->profile = ts_native_profile_new();
  ts_native_profile_add(self->profile, &site, percent);
  return TRUE;
}

static gboolean take(gpointer state, G_GNUC_UNUSED TsReport *report, const TsReportLine *line) {
  Opreport *self = state;
  return take_heading(self, line->text) || (self->n_figures > 0 && take_row(self, line->text));
}

static const char *finish(gpointer state, TsReport *report) {
  Opreport *self = state;
  if (!self->profile)
    return NULL;
  ts_native_profile_store_table(self->profile, report);
  return "opreport";
}

static void clear(gpointer state) {
  g_clear_pointer(&((Opreport *)state)->profile, ts_native_profile_free);
}

const TsReportReader ts_opreport_reader = {sizeof(Opreport), take, NULL, finish, clear};
