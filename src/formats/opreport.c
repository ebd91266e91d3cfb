// SPDX-License-Identifier: BSD-3-Clause

// OProfile's table of symbols, from opreport -l.

#include "formats/native-profile.h"
#include "formats/symbol-class.h"

typedef struct {
  gboolean has_address, has_location, has_image, has_process;
  guint n_figures; // 0 before the heading
  gboolean lacks_heading, names_haskell;
  TsNativeProfile *profile;
} Opreport;

static gboolean take_heading(Opreport *self, TsLine text) {
  TsMatch match;
  if (!ts_text_ends_with(text, "symbol name") || !ts_match_within(text, "samples", &match))
    return FALSE;
  gboolean was_guessed = self->lacks_heading;
  *self = (Opreport){.has_address = ts_text_is(match.before, "vma"),
                     .has_location = ts_text_find(text, "linenr info") != NULL,
                     .has_image = ts_text_find(text, "image name") != NULL,
                     .has_process = ts_text_find(text, "app name") != NULL,
                     .profile = self->profile};
  if (was_guessed)
    g_clear_pointer(&self->profile, ts_native_profile_free);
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

// Rows that were pasted without their heading: a count, a share with four decimals, and names.
static void guess_heading(Opreport *self, TsLine text) {
  TsMatch match;
  if (!ts_match_start(text, "# ~ ", &match) || match.figures[1].decimals != 4)
    return;
  guint n_names = 0;
  while (take_value(&match.after).length > 0)
    n_names++;
  *self = (Opreport){
      .has_image = n_names > 2, .has_process = n_names > 1, .n_figures = 2, .lacks_heading = TRUE};
}

static gboolean is_haskell_symbol(TsLine symbol) {
  g_autofree char *name = g_strndup(symbol.text, symbol.length);
  return g_str_has_suffix(name, "_info") || ts_is_unmistakably_runtime(name);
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
  self->names_haskell = self->names_haskell || is_haskell_symbol(site.symbol);
  return TRUE;
}

static gboolean take(gpointer state, G_GNUC_UNUSED TsReport *report, const TsReportLine *line) {
  Opreport *self = state;
  if (self->n_figures == 0)
    guess_heading(self, line->text);
  if (take_heading(self, line->text))
    return TRUE;
  return self->n_figures > 0 && take_row(self, line->text) && !self->lacks_heading;
}

static const char *finish(gpointer state, TsReport *report) {
  Opreport *self = state;
  // A program's own table of numbers can look like rows.
  if (!self->profile || (self->lacks_heading && !self->names_haskell))
    return NULL;
  ts_native_profile_store_table(self->profile, report);
  return "opreport";
}

static void clear(gpointer state) {
  g_clear_pointer(&((Opreport *)state)->profile, ts_native_profile_free);
}

const TsReportReader ts_opreport_reader = {sizeof(Opreport), take, NULL, finish, clear};
