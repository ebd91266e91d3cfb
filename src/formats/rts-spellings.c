// SPDX-License-Identifier: BSD-3-Clause

// How each version of the runtime words its statistics.

#include "formats/rts-summary.h"

// Every pattern ends in text, so a figure that was cut short matches nothing.
typedef struct {
  const char *pattern;
  TsStat stats[7];
} Spelling;

#define TIMES(stat)                                                                                \
  { stat, (stat) + 1 }

static const Spelling summary_lines[] = {
    {"# bytes allocated in the heap", {TS_STAT_ALLOCATED}},
    {"# bytes copied during GC (not", {TS_STAT_COPIED_UNSCAVENGED}},
    {"# bytes copied during GC", {TS_STAT_COPIED}},
    {"# bytes maximum residency (# sample", {TS_STAT_MAX_RESIDENCY, TS_STAT_SAMPLES}},
    {"# bytes maximum residency", {TS_STAT_MAX_RESIDENCY}},
    {"# bytes maximum slop", {TS_STAT_SLOP}},
    {"# MiB total memory in use (# M", {TS_STAT_TOTAL_MIB, TS_STAT_FRAGMENTATION_MIB}},
    {"# MB total memory in use (# M", {TS_STAT_TOTAL_MB, TS_STAT_FRAGMENTATION_MIB}},
    {"# MiB total memory in use", {TS_STAT_TOTAL_MIB}},
    {"# MB total memory in use", {TS_STAT_TOTAL_MB}},
    {"# Mb total memory in use", {TS_STAT_TOTAL_MIB}},
    {"Gen # # colls, # par ~s ~s ~s ~s",
     {TS_STAT_GENERATION, TS_STAT_GEN_COLLECTIONS, TS_STAT_GEN_PARALLEL, TS_STAT_GEN_CPU,
      TS_STAT_NONE, TS_STAT_NONE, TS_STAT_GEN_MAX_PAUSE}},
    {"Generation #: # collections, # parallel, ~s",
     {TS_STAT_GENERATION, TS_STAT_GEN_COLLECTIONS, TS_STAT_GEN_PARALLEL, TS_STAT_GEN_CPU}},
    {"# collections in generation # ( ~s)",
     {TS_STAT_GEN_COLLECTIONS, TS_STAT_GENERATION, TS_STAT_GEN_CPU}},
    {"total), using -N#)", {TS_STAT_CAPABILITIES}},
    {"%GC time ~%", {TS_STAT_GC_PERCENT}},
    {"INIT time ~s ( ~s elapsed", TIMES(TS_STAT_INIT)},
    {"MUT time ~s ( ~s elapsed", TIMES(TS_STAT_MUT)},
    {"CONC GC time ~s ( ~s elapsed", {TS_STAT_NONE}}, // the nonmoving collector's own
    {"GC time ~s ( ~s elapsed", TIMES(TS_STAT_GC)},
    {"RP time ~s ( ~s elapsed", TIMES(TS_STAT_RP)},
    {"PROF time ~s ( ~s elapsed", TIMES(TS_STAT_PROF)},
    {"EXIT time ~s ( ~s elapsed", TIMES(TS_STAT_EXIT)},
    {"Total time ~s ( ~s elapsed", TIMES(TS_STAT_TOTAL)},
    {"Productivity ~% of total user", {TS_STAT_PRODUCTIVITY}},
    {NULL},
};

static const Spelling one_line_parts[] = {
    {"<<ghc: # bytes", {TS_STAT_ALLOCATED}},
    {"# GCs", {TS_STAT_COLLECTIONS}},
    {"#/# avg/max bytes residency", {TS_STAT_AVG_RESIDENCY, TS_STAT_MAX_RESIDENCY}},
    {"(# samples)", {TS_STAT_SAMPLES}},
    {"#M in use", {TS_STAT_TOTAL_MIB}},
    {"~ INIT (~ elapsed", TIMES(TS_STAT_INIT)},
    {"~ MUT (~ elapsed", TIMES(TS_STAT_MUT)},
    {"~ GC (~ elapsed", TIMES(TS_STAT_GC)},
    {NULL},
};

#define COUNT(key) "(\"" key "\", \"#\""
#define NUMBER(key) "(\"" key "\", \"~\""
#define SECONDS(key, stat)                                                                         \
  {NUMBER(key "_cpu_seconds"), {stat}}, {                                                          \
    NUMBER(key "_wall_seconds"), {                                                                 \
      (stat) + 1                                                                                   \
    }                                                                                              \
  }

static const Spelling machine_readable_pairs[] = {
    {COUNT("bytes allocated"), {TS_STAT_ALLOCATED}},
    {COUNT("num_GCs"), {TS_STAT_COLLECTIONS}},
    {COUNT("average_bytes_used"), {TS_STAT_AVG_RESIDENCY}},
    {COUNT("max_bytes_used"), {TS_STAT_MAX_RESIDENCY}},
    {COUNT("num_byte_usage_samples"), {TS_STAT_SAMPLES}},
    {COUNT("peak_megabytes_allocated"), {TS_STAT_TOTAL_MIB}},
    {COUNT("max_mem_in_use_bytes"), {TS_STAT_TOTAL_BYTES}},
    {COUNT("max_slop_bytes"), {TS_STAT_SLOP}},
    {COUNT("copied_bytes"), {TS_STAT_COPIED}},
    {COUNT("fragmentation_bytes"), {TS_STAT_FRAGMENTATION_BYTES}},
    {COUNT("n_capabilities"), {TS_STAT_CAPABILITIES}},
    {NUMBER("gc_cpu_percent"), {TS_STAT_GC_FRACTION}},
    {NUMBER("productivity_cpu_percent"), {TS_STAT_PRODUCTIVITY_FRACTION}},
    SECONDS("init", TS_STAT_INIT),
    SECONDS("mut", TS_STAT_MUT),
    SECONDS("mutator", TS_STAT_MUT),
    SECONDS("GC", TS_STAT_GC),
    SECONDS("rp", TS_STAT_RP),
    SECONDS("hc", TS_STAT_PROF),
    SECONDS("exit", TS_STAT_EXIT),
    SECONDS("total", TS_STAT_TOTAL),
    {NULL},
};

static const Spelling machine_readable_generations[] = {
    {COUNT("gen_#_collections"), {TS_STAT_GENERATION, TS_STAT_GEN_COLLECTIONS}},
    {COUNT("gen_#_par_collections"), {TS_STAT_GENERATION, TS_STAT_GEN_PARALLEL}},
    {NUMBER("gen_#_cpu_seconds"), {TS_STAT_GENERATION, TS_STAT_GEN_CPU}},
    {NUMBER("gen_#_max_pause_seconds"), {TS_STAT_GENERATION, TS_STAT_GEN_MAX_PAUSE}},
    {NULL},
};

static void store(const Spelling *spelling, const TsMatch *match, TsStatLine *line) {
  for (gsize i = 0; i < G_N_ELEMENTS(spelling->stats); i++)
    if (spelling->stats[i] != TS_STAT_NONE) {
      line->has[spelling->stats[i]] = TRUE;
      line->figures[spelling->stats[i]] = match->figures[i];
    }
}

static gboolean take_all(const Spelling *spelling, TsLine *text, TsStatLine *line) {
  gboolean found = FALSE;
  for (TsMatch match; spelling->pattern; spelling++)
    if (ts_match_within(*text, spelling->pattern, &match)) {
      store(spelling, &match, line);
      found = TRUE;
    }
  if (found)
    text->length = 0;
  return found;
}

// Of the spellings that start at the same place, the first in the list wins.
static gboolean take_leftmost(const Spelling *spelling, TsLine *text, TsStatLine *line) {
  const Spelling *best = NULL;
  TsMatch leftmost = {0};
  for (TsMatch match; spelling->pattern; spelling++)
    if (ts_match_within(*text, spelling->pattern, &match) &&
        (!best || match.before.length < leftmost.before.length)) {
      best = spelling;
      leftmost = match;
    }
  if (!best)
    return FALSE;
  store(best, &leftmost, line);
  *text = leftmost.after;
  return TRUE;
}

// Spares the lines of a long log from most of the patterns.
static gboolean may_be_summary_line(TsLine text) {
  static const char *const words[] = {"bytes", "time", "memory", "coll", "total", NULL};
  return ts_text_has_any(text, words);
}

gboolean ts_stat_line_take(TsLine *text, TsStatLine *line) {
  if (ts_text_find(*text, "<<ghc:")) {
    *line = (TsStatLine){0};
    return take_all(one_line_parts, text, line);
  }
  gboolean is_pair = ts_text_find(*text, "(\"") != NULL;
  if (!is_pair && !may_be_summary_line(*text))
    return FALSE;
  *line = (TsStatLine){.may_repeat = is_pair};
  if (is_pair && (take_all(machine_readable_pairs, text, line) ||
                  take_leftmost(machine_readable_generations, text, line)))
    return TRUE;
  line->may_repeat = FALSE;
  return may_be_summary_line(*text) && take_leftmost(summary_lines, text, line);
}
