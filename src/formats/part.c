// SPDX-License-Identifier: BSD-3-Clause

#include "formats/part.h"

#include "core/command.h"

#include <string.h>

static gboolean has_format(const TsPart *part, const char *format) {
  return g_str_equal(part->format, format);
}

static gboolean is_launcher(const char *word) {
  static const char *const launchers[] = {"sh",    "bash",  "zsh", "env",       "make", "just",
                                          "cabal", "stack", "nix", "nix-shell", NULL};
  g_autofree char *program = ts_command_program(word);
  return g_strv_contains(launchers, program) || g_str_has_suffix(program, ".sh");
}

// An eventlog has the arguments of the program itself.
static gboolean may_name_launcher(const TsPart *part) {
  return part->run->command_as_typed && !part->log;
}

// Where `command` names the program of `other`. That is not first after a wrapper such as
// `timeout 5`, or when a folder's name has a blank.
static guint find_program(const TsCommand *command, const TsCommand *other) {
  g_autofree char *wanted = ts_command_program(other->words->pdata[0]);
  for (guint i = 0; i < command->words->len; i++) {
    g_autofree char *program = ts_command_program(command->words->pdata[i]);
    if (g_str_equal(program, wanted))
      return i;
  }
  return TS_NONE;
}

static gboolean same_words_after(const GPtrArray *a, guint in_a, const GPtrArray *b, guint in_b) {
  if (a->len - in_a != b->len - in_b)
    return FALSE;
  for (guint i = 1; in_a + i < a->len; i++)
    if (!g_str_equal(a->pdata[in_a + i], b->pdata[in_b + i]))
      return FALSE;
  return TRUE;
}

static gboolean has_flags_of(const TsCommand *command, const TsCommand *other) {
  g_autoptr(GHashTable) flags = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < command->flags->len; i++)
    g_hash_table_add(flags, command->flags->pdata[i]);
  for (guint i = 0; i < other->flags->len; i++)
    if (!g_hash_table_contains(flags, other->flags->pdata[i]))
      return FALSE;
  return TRUE;
}

// The .hp of an unprofiled build has the program's name and no more.
static gboolean has_name_only(const TsPart *part) {
  return has_format(part, "hp") && !part->run->profiled;
}

// Each kind of file quotes and escapes in its own way, if at all.
static TsCommand *parse_unquoted(const char *command) {
  g_auto(GStrv) pieces = g_strsplit_set(command ? command : "", "'\"", -1);
  g_autofree char *text = g_strjoinv("", pieces);
  char *to = text;
  for (const char *from = text; *from; from++)
    if (*from != '\\' || g_ascii_isalnum(from[1]))
      *to++ = *from;
  *to = '\0';
  return ts_command_parse(text);
}

static gboolean commands_conflict(const TsPart *part_a, const TsPart *part_b) {
  g_autoptr(TsCommand) a = parse_unquoted(part_a->run->command);
  g_autoptr(TsCommand) b = parse_unquoted(part_b->run->command);
  if (a->words->len == 0 || b->words->len == 0)
    return FALSE;
  gboolean has_arguments = !has_name_only(part_a) && !has_name_only(part_b);
  if (has_arguments && ((!part_a->run->command_as_typed && !has_flags_of(a, b)) ||
                        (!part_b->run->command_as_typed && !has_flags_of(b, a))))
    return TRUE;
  if (is_launcher(a->words->pdata[0]) != is_launcher(b->words->pdata[0]) &&
      (may_name_launcher(part_a) || may_name_launcher(part_b)))
    return FALSE;

  guint in_a = find_program(a, b);
  guint in_b = in_a == TS_NONE ? find_program(b, a) : 0;
  if (in_b == TS_NONE)
    return TRUE;
  return has_arguments && !same_words_after(a->words, in_a == TS_NONE ? 0 : in_a, b->words, in_b);
}

// Reads "Sat Jan  2 15:53 2027" as local time or as UTC. Returns 0 for any other text.
static gint64 parse_date(const char *date, gboolean as_local) {
  static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
  g_auto(GStrv) fields = g_regex_split_simple("[\\s:]+", date ? date : "", 0, 0);
  const char *month = g_strv_length(fields) == 6 ? strstr(months, fields[1]) : NULL;
  if (!month)
    return 0;
  int numbers[4];
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
    numbers[i] = (int)MIN(g_ascii_strtoull(fields[i + 2], NULL, 10), 9999);
  g_autoptr(GTimeZone) zone = as_local ? g_time_zone_new_local() : g_time_zone_new_utc();
  g_autoptr(GDateTime) time = g_date_time_new(zone, numbers[3], (int)(month - months) / 3 + 1,
                                              numbers[0], numbers[1], numbers[2], 0);
  return time ? g_date_time_to_unix(time) : 0;
}

static gboolean dates_conflict(const TsPart *a, const TsPart *b) {
  gint64 date_a = parse_date(a->run->date, FALSE);
  gint64 date_b = parse_date(b->run->date, FALSE);
  return date_a && date_b && date_a != date_b;
}

// A .hp is dated at start-up, to the minute, in a time zone that it does not name.
static gboolean start_conflicts(const TsPart *hp, const TsPart *log) {
  const gint64 zone_step = 15 * 60;
  const gint64 widest_zone = 15 * 3600;
  gint64 date = has_format(hp, "hp") ? parse_date(hp->run->date, FALSE) : 0;
  gint64 start = log->log ? ts_eventlog_start(log->log) : 0;
  if (!date || !start)
    return FALSE;
  // The date drops up to a minute, and start-up can take a while.
  gint64 difference = start - date + widest_zone + 60;
  return difference < 0 || difference > 2 * widest_zone || difference % zone_step > 120;
}

static gboolean figures_conflict(const TsRtsStats *a, const TsRtsStats *b) {
  return !a->from_events && !b->from_events && a->allocated_bytes >= 0 && b->allocated_bytes >= 0 &&
         a->allocated_bytes != b->allocated_bytes;
}

static gboolean is_statistics(const TsPart *part) {
  return has_format(part, "rts-stats") || has_format(part, "os-time");
}

// Statistics have no date, but their file cannot be older than the run. Copying only makes a file
// newer, and a date from another time zone shows in a file that is older than its own date.
static gboolean predates(const TsPart *part, const TsPart *dated) {
  const gint64 slack = 60;
  if (!is_statistics(part) || part->run->date || !part->modified)
    return FALSE;
  gint64 start = parse_date(dated->run->date, TRUE);
  return start && dated->modified >= start && part->modified + slack < start;
}

static gboolean is_far_below(double figure, double least, double slack) {
  return figure >= 0 && figure + slack < least / 2;
}

// Each census is taken in a major collection, and finds only what is live and in memory.
gboolean ts_part_falls_short(const TsPart *part, const TsPart *other) {
  const TsHeap *heap = other->run->heap;
  if (!is_statistics(part) || !heap || !heap->finished || heap->n_censuses == 0)
    return FALSE;
  guint64 peak = 0;
  for (guint32 i = 0; i < heap->n_censuses; i++)
    peak = MAX(peak, heap->censuses[i].total);
  const double *times = heap->times[TS_CLOCK_MUTATOR];
  double seconds = times ? times[heap->n_censuses - 1] : 0;
  const TsRtsStats *rts = &part->run->rts;
  const TsOsStats *os = &part->run->os;
  const double mebibyte = 1 << 20;
  return is_far_below((double)rts->major_collections, heap->n_censuses, 1) ||
         is_far_below((double)rts->max_residency_bytes, (double)peak, mebibyte) ||
         is_far_below(rts->cpu[TS_PHASE_TOTAL], seconds, 0.1) ||
         is_far_below((double)os->max_rss_bytes, (double)peak, mebibyte);
}

// Statistics are the last thing that a run writes.
static gboolean is_left_over(const TsPart *part, const TsPart *other) {
  return part->modified && part->modified + 1 < other->modified && ts_part_falls_short(part, other);
}

TsConflict ts_parts_conflict(const TsPart *a, const TsPart *b) {
  if (commands_conflict(a, b))
    return TS_CONFLICT_COMMAND;
  if (dates_conflict(a, b) || start_conflicts(a, b) || start_conflicts(b, a) || predates(a, b) ||
      predates(b, a))
    return TS_CONFLICT_DATE;
  if (figures_conflict(&a->run->rts, &b->run->rts) || is_left_over(a, b) || is_left_over(b, a))
    return TS_CONFLICT_FIGURES;
  return TS_CONFLICT_NONE;
}
