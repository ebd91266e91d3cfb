// SPDX-License-Identifier: BSD-3-Clause

// The samples of perf script. Only the innermost frame of each counts: Haskell code does not use
// the C stack, so the frames that perf finds above it are garbage.

#include "formats/native-profile.h"

#include <glib/gi18n.h>

typedef struct {
  TsNativeProfile *profile;
  GString *process; // of the current sample; NULL before the first
  char *event;      // of the first sample
  double period;
  gboolean wants_frame, has_other_events;
} PerfScript;

static gboolean is_address(TsLine word) {
  for (gsize i = 0; i < word.length; i++)
    if (!g_ascii_isxdigit(word.text[i]))
      return FALSE;
  return word.length > 0;
}

// address symbol+0x1f (image)
static gboolean parse_frame(TsLine text, TsNativeSite *site) {
  if (!ts_text_ends_with(text, ")"))
    return FALSE;
  TsLine address = ts_text_take_word(&text);
  if (ts_text_ends_with(text, " (deleted))"))
    text.length -= strlen(" (deleted)");
  const char *open = is_address(address) ? memrchr(text.text, '(', text.length) : NULL;
  while (open && open > text.text && !ts_is_blank(open[-1]))
    open = memrchr(text.text, '(', open - text.text);
  if (!open || open == text.text)
    return FALSE;
  site->symbol = ts_text_trim_end(ts_text_between(text.text, open));
  site->image = ts_text_between(open + 1, ts_text_end(text) - 1);
  site->in_kernel = (address.length == 16 && ts_text_starts_with(address, "ffff")) ||
                    ts_text_starts_with(site->image, "[kernel");
  return TRUE;
}

static void add_sample(PerfScript *self, TsNativeSite site) {
  if (!self->profile)
    self->profile = ts_native_profile_new();
  site.process = (TsLine){self->process->str, self->process->len};
  ts_native_profile_add(self->profile, &site, self->period);
  self->wants_frame = FALSE;
}

static gboolean take_frame(PerfScript *self, TsLine text) {
  TsNativeSite site = {0};
  if (!self->process || !parse_frame(text, &site))
    return FALSE;
  if (self->wants_frame)
    add_sample(self, site);
  return TRUE;
}

// process pid[/tid] [[cpu]]
static gboolean parse_process(TsLine text, TsLine *process) {
  TsMatch match;
  TsLine word = ts_text_take_last_word(&text);
  if (ts_match_whole(word, "[#]", &match))
    word = ts_text_take_last_word(&text);
  *process = ts_text_trim(text);
  return process->length > 0 &&
         (ts_match_whole(word, "#", &match) || ts_match_whole(word, "#/#", &match));
}

// process seconds: [period] event: [frame]
static gboolean take_sample(PerfScript *self, TsLine text) {
  TsMatch match;
  TsLine process;
  if (!ts_match_within(text, "~: ", &match) || match.figures[0].decimals < 6 ||
      !parse_process(match.before, &process))
    return FALSE;
  TsLine rest = match.after;
  TsLine event = ts_text_take_word(&rest);
  gboolean has_period = ts_match_whole(event, "#", &match);
  if (has_period)
    event = ts_text_take_word(&rest);
  if (!ts_text_ends_with(event, ":"))
    return FALSE;
  if (!self->process) {
    self->process = g_string_new(NULL);
    self->event = g_strndup(event.text, event.length);
  }
  // The sample before had an empty call graph, and still counts.
  if (self->wants_frame && self->profile)
    add_sample(self, (TsNativeSite){.symbol = {"[unknown]", strlen("[unknown]")}});
  g_string_append_len(g_string_truncate(self->process, 0), process.text, process.length);
  self->period = has_period ? match.figures[0].value : 1;
  self->wants_frame = ts_text_is(event, self->event);
  self->has_other_events |= !self->wants_frame;
  take_frame(self, rest);
  return TRUE;
}

static gboolean take(gpointer state, G_GNUC_UNUSED TsReport *report, const TsReportLine *line) {
  // The sample is tried first, since a process can have a name that looks like an address.
  gboolean has_time = ts_text_find(line->text, ": ") || ts_text_ends_with(line->text, ":");
  return (has_time && take_sample(state, line->text)) || take_frame(state, line->text);
}

static const char *finish(gpointer state, TsReport *report) {
  PerfScript *self = state;
  if (!self->profile || ts_native_profile_total(self->profile) <= 0)
    return NULL;
  self->event[MAX(strlen(self->event), 1) - 1] = '\0';
  if (self->has_other_events)
    ts_run_warn(report->run, _("%s has samples of several events. Those of %s are shown."),
                report->name, self->event);
  ts_native_profile_store(self->profile, ts_native_profile_total(self->profile), report);
  return "perf-script";
}

static void clear(gpointer state) {
  PerfScript *self = state;
  g_clear_pointer(&self->profile, ts_native_profile_free);
  if (self->process)
    g_string_free(self->process, TRUE);
  g_free(self->event);
}

const TsReportReader ts_perf_script_reader = {sizeof(PerfScript), take, NULL, finish, clear};
