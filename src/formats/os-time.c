// SPDX-License-Identifier: BSD-3-Clause

// The output of `time`: GNU's default, -v and -p, that of BSD and macOS, and the shells' own.

#include "core/units.h"
#include "formats/report-reader.h"

#include <glib/gi18n.h>

typedef enum {
  NONE,
  ELAPSED,
  USER,
  SYSTEM,
  RSS_KIB,
  RSS_BSD, // bytes on macOS, and KiB on the BSDs
  ONLY_ON_MACOS,
  N_FIELDS,
} Field;

static const struct {
  const char *pattern;
  Field fields[4];
  gboolean alone; // the words are too common to be looked for inside a line
} spellings[] = {
    {"@user @system @elapsed", {USER, SYSTEM, ELAPSED}, FALSE},
    {"#avgdata #maxresident", {NONE, RSS_KIB}, FALSE},
    {"User time (seconds): ~", {USER}, FALSE},
    {"System time (seconds): ~", {SYSTEM}, FALSE},
    {"Elapsed (wall clock) time (h:mm:ss or m:ss): @", {ELAPSED}, FALSE},
    {"Maximum resident set size (kbytes): #", {RSS_KIB}, FALSE},
    {"@ real @ user @ sys", {ELAPSED, USER, SYSTEM}, FALSE},
    {"# maximum resident set size", {RSS_BSD}, FALSE},
    {"# peak memory footprint", {ONLY_ON_MACOS}, FALSE},
    {"# instructions retired", {ONLY_ON_MACOS}, FALSE},
    {"# cycles elapsed", {ONLY_ON_MACOS}, FALSE},
    {"@ user @ system #% cpu @ total", {USER, SYSTEM, NONE, ELAPSED}, FALSE},
    {"real @", {ELAPSED}, TRUE},
    {"user @", {USER}, TRUE},
    {"sys @", {SYSTEM}, TRUE},
};

typedef struct {
  gboolean has[N_FIELDS];
  TsFigure figures[N_FIELDS];
  char *command;
  guint64 first_line;
} Measurement;

typedef struct {
  Measurement last;
  guint n_measurements;
} OsTime;

static void clear(gpointer state) {
  g_free(((OsTime *)state)->last.command);
}

static void start_measurement(OsTime *self, const TsReportLine *line) {
  clear(self);
  self->last = (Measurement){.first_line = line->number};
  self->n_measurements++;
}

static void add_figures(OsTime *self, const TsReportLine *line, const Field *fields,
                        const TsMatch *match) {
  Field first = fields[0] != NONE ? fields[0] : fields[1];
  if (self->n_measurements == 0 || (self->last.has[first] && first != ONLY_ON_MACOS))
    start_measurement(self, line);
  for (gsize i = 0; i < G_N_ELEMENTS(spellings[0].fields); i++)
    if (fields[i] != NONE) {
      self->last.has[fields[i]] = TRUE;
      self->last.figures[fields[i]] = match->figures[i];
    }
}

static gboolean take_command(OsTime *self, const TsReportLine *line) {
  TsMatch match;
  if (!ts_match_within(line->text, "Command being timed: \"", &match))
    return FALSE;
  start_measurement(self, line);
  if (ts_text_ends_with(match.after, "\""))
    self->last.command = g_strndup(match.after.text, match.after.length - 1);
  return TRUE;
}

// Spares the lines of a long log from the patterns.
static gboolean may_be_time(TsLine text) {
  static const char *const words[] = {"user",      "real",    "sys",    "time", "resident",
                                      "footprint", "retired", "cycles", NULL};
  return ts_text_has_any(text, words);
}

static gboolean take(gpointer state, TsReport *report, const TsReportLine *line) {
  OsTime *self = state;
  if (!may_be_time(line->text))
    return FALSE;
  if (take_command(self, line))
    return TRUE;
  gboolean found = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
    const char *pattern = spellings[i].pattern;
    TsMatch match;
    if (spellings[i].alone
            ? !ts_match_whole(line->text, pattern, &match) || match.figures[0].decimals < 2
            : !ts_match_within(line->text, pattern, &match))
      continue;
    gboolean ends_in_figure = strchr("#~@", pattern[strlen(pattern) - 1]) != NULL;
    if (ends_in_figure && match.figures[0].decimals < 2)
      ts_report_doubt_ending(report, line);
    add_figures(self, line, spellings[i].fields, &match);
    found = TRUE;
  }
  return found;
}

// A size in bytes is a whole number of pages, and no program runs in under half a mebibyte. Past
// that only the runtime's own total can tell, and without it macOS is by far the likelier.
static gboolean counts_bytes(gint64 rss, const TsRtsStats *rts) {
  if (rss % 4096 != 0 || rss < 512 << 10)
    return FALSE;
  return rts->total_memory_bytes <= 0 || rss > rts->total_memory_bytes / 32;
}

static gint64 bsd_rss_bytes(const Measurement *measurement, TsReport *report) {
  gint64 rss = measurement->figures[RSS_BSD].count;
  if (measurement->has[ONLY_ON_MACOS])
    return rss;
  if (counts_bytes(rss, &report->run->rts)) {
    ts_run_warn(report->run,
                _("%s gives no unit for the maximum resident set size. It was read as bytes, as "
                  "on macOS; the BSDs count KiB."),
                report->name);
    return rss;
  }
  ts_run_warn(report->run,
              _("%s gives no unit for the maximum resident set size. It was read as KiB, as on "
                "the BSDs; macOS counts bytes."),
              report->name);
  return ts_count_scale(rss, 1024);
}

static double seconds_of(const Measurement *measurement, Field field) {
  return measurement->has[field] ? measurement->figures[field].value : -1;
}

static const char *finish(gpointer state, TsReport *report) {
  const OsTime *self = state;
  const Measurement *last = &self->last;
  if (!last->has[ELAPSED] && !last->has[USER] && !last->has[RSS_KIB] && !last->has[RSS_BSD])
    return NULL;
  if (self->n_measurements > 1)
    ts_run_warn(report->run,
                _("%s holds the output of time for several commands. The last is shown, from "
                  "line %s."),
                report->name, ts_count(last->first_line).text);
  report->run->os = (TsOsStats){
      .present = TRUE,
      .max_rss_bytes = last->has[RSS_KIB]   ? ts_count_scale(last->figures[RSS_KIB].count, 1024)
                       : last->has[RSS_BSD] ? bsd_rss_bytes(last, report)
                                            : -1,
      .elapsed = seconds_of(last, ELAPSED),
      .user = seconds_of(last, USER),
      .system = seconds_of(last, SYSTEM),
  };
  if (last->command)
    ts_report_set_typed_command(report, last->command);
  return "os-time";
}

const TsReportReader ts_os_time_reader = {sizeof(OsTime), take, NULL, finish, clear};
