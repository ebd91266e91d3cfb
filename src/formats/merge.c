// SPDX-License-Identifier: BSD-3-Clause

#include "formats/merge.h"

#include "core/command.h"
#include "formats/merge-heap.h"

#include <glib/gi18n.h>
#include <string.h>

// The part that supplies each thing of which a run has only one.
typedef struct {
  const TsPart *hp, *log, *tree, *timeline, *rts, *os, *symbols, *retainer_sets;
} Suppliers;

static void warn_if_mixed(TsRun *run, const TsPart *parts, guint count) {
  for (guint later = 1; later < count; later++) {
    guint earlier = 0;
    while (earlier < later && !ts_parts_conflict(&parts[earlier], &parts[later]))
      earlier++;
    if (earlier == later)
      continue;
    run->mixed = TRUE;
    ts_run_warn(run,
                _("%s and %s come from different runs. They are shown together, but their stack "
                  "numbers are not joined."),
                parts[earlier].name, parts[later].name);
  }
}

static void warn_if_too_small(TsRun *run, const TsPart *part, const TsPart *censuses) {
  if (!run->mixed && censuses && ts_part_falls_short(part, censuses))
    ts_run_warn(run,
                _("%s is probably from another run than %s: its figures are too small for those "
                  "censuses."),
                part->name, censuses->name);
}

static void offer(TsRun *run, const TsPart **supplier, const TsPart *part) {
  if (*supplier)
    ts_run_warn(run, _("%s and %s hold the same kind of data. Only that of the first is shown."),
                (*supplier)->name, part->name);
  else
    *supplier = part;
}

// A time report, then time samples, then a native profile.
static void offer_tree(TsRun *run, const TsPart **supplier, const TsPart *part) {
  if (*supplier && part->run->tree->origin > (*supplier)->run->tree->origin)
    return;
  if (*supplier && part->run->tree->origin < (*supplier)->run->tree->origin)
    *supplier = NULL;
  offer(run, supplier, part);
}

static Suppliers choose_suppliers(TsRun *run, const TsPart *parts, guint count) {
  Suppliers from = {0};
  for (const TsPart *part = parts; part < parts + count; part++) {
    const TsRun *own = part->run;
    if (part->log)
      offer(run, &from.log, part);
    else if (own->heap)
      offer(run, &from.hp, part);
    if (part->log && part != from.log)
      continue;
    if (own->tree)
      offer_tree(run, &from.tree, part);
    if (own->timeline && (!from.timeline || part->log))
      from.timeline = part;
    if (own->rts.present &&
        (!from.rts || (from.rts->run->rts.from_events && !own->rts.from_events)))
      from.rts = part;
    else if (own->rts.present && !own->rts.from_events && ts_parts_conflict(from.rts, part))
      offer(run, &from.rts, part);
    if (own->os.present)
      offer(run, &from.os, part);
    if (own->symbols->len > 0 && !from.symbols)
      from.symbols = part;
    if (own->retainer_sets->len > 0 && !from.retainer_sets)
      from.retainer_sets = part;
  }
  return from;
}

static void fill_count(gint64 *figure, gint64 other) {
  if (*figure < 0)
    *figure = other;
}

static void fill_seconds(double *figure, double other) {
  if (*figure < 0)
    *figure = other;
}

// Statistics can be pasted piece by piece.
static void fill_rts(TsRtsStats *rts, const TsRtsStats *other) {
  fill_count(&rts->allocated_bytes, other->allocated_bytes);
  fill_count(&rts->copied_bytes, other->copied_bytes);
  fill_count(&rts->max_residency_bytes, other->max_residency_bytes);
  fill_count(&rts->avg_residency_bytes, other->avg_residency_bytes);
  fill_count(&rts->slop_bytes, other->slop_bytes);
  fill_count(&rts->total_memory_bytes, other->total_memory_bytes);
  fill_count(&rts->fragmentation_bytes, other->fragmentation_bytes);
  fill_count(&rts->collections, other->collections);
  fill_count(&rts->major_collections, other->major_collections);
  fill_count(&rts->parallel_collections, other->parallel_collections);
  fill_count(&rts->residency_samples, other->residency_samples);
  fill_seconds(&rts->minor_cpu, other->minor_cpu);
  fill_seconds(&rts->major_cpu, other->major_cpu);
  fill_seconds(&rts->max_pause, other->max_pause);
  fill_seconds(&rts->printed_gc_percent, other->printed_gc_percent);
  fill_seconds(&rts->printed_productivity, other->printed_productivity);
  // Forms differ in what each phase includes, so the phases all come from one.
  if (rts->cpu[TS_PHASE_MUT] < 0 && other->cpu[TS_PHASE_MUT] >= 0) {
    memcpy(rts->cpu, other->cpu, sizeof rts->cpu);
    memcpy(rts->elapsed, other->elapsed, sizeof rts->elapsed);
  }
}

static void take_supplies(TsRun *run, const Suppliers *from) {
  if (from->tree)
    run->tree = ts_tree_ref(from->tree->run->tree);
  if (from->timeline)
    run->timeline = ts_timeline_ref(from->timeline->run->timeline);
  if (from->rts)
    run->rts = from->rts->run->rts;
  if (from->os)
    run->os = from->os->run->os;
  if (from->symbols) {
    g_array_unref(run->symbols);
    run->symbols = g_array_ref(from->symbols->run->symbols);
  }
  if (from->retainer_sets) {
    g_array_unref(run->retainer_sets);
    run->retainer_sets = g_array_ref(from->retainer_sets->run->retainer_sets);
  }
}

static void take_file(TsRun *run, const TsPart *part) {
  TsRunFile file = {.name = ts_run_intern(run, part->name, -1), .format = part->format};
  // A path need not be UTF-8, so it cannot live in a pool.
  file.path = g_intern_string(part->path);
  g_array_append_val(run->files, file);
  for (guint i = 0; i < part->run->pools->len; i++)
    g_ptr_array_add(run->pools, ts_strings_ref(part->run->pools->pdata[i]));
  for (guint i = 0; i < part->run->warnings->len; i++)
    g_ptr_array_add(run->warnings, g_strdup(part->run->warnings->pdata[i]));
}

static void take_facts(TsRun *run, const TsRun *own) {
  // The .hp of an unprofiled build names the program, but not its arguments or flags.
  if (own->command &&
      (!run->command || (!strstr(run->command, "+RTS") &&
                         strlen(own->command) > strlen(run->command) && !run->mixed)))
    run->command = own->command;
  run->program = run->program ? run->program : own->program;
  run->date = run->date ? run->date : own->date;
  run->ghc_version = run->ghc_version ? run->ghc_version : own->ghc_version;
  run->capabilities = run->capabilities ? run->capabilities : own->capabilities;
  run->nursery_bytes = run->nursery_bytes ? run->nursery_bytes : own->nursery_bytes;
  run->profiled |= own->profiled || (own->tree && own->tree->origin != TS_TREE_NATIVE);
}

static guint64 parse_size(const char *text) {
  char *unit = NULL;
  double size = g_ascii_strtod(text, &unit);
  const char *units = "kmg";
  const char *found = *unit ? strchr(units, g_ascii_tolower(*unit)) : NULL;
  if (found)
    size *= (double)(1U << 10 * (found - units + 1));
  return size < (double)G_MAXINT64 ? (guint64)size : 0;
}

static void take_flags(TsRun *run) {
  g_autoptr(TsCommand) command = ts_command_parse(run->command);
  const char *capabilities = ts_command_number(command, "-N");
  const char *nursery = ts_command_number(command, "-A");
  if (capabilities && !run->capabilities)
    run->capabilities = MIN(g_ascii_strtoull(capabilities, NULL, 10), G_MAXUINT16);
  if (nursery && !run->nursery_bytes)
    run->nursery_bytes = parse_size(nursery);
  if (!run->program && command->words->len > 0) {
    g_autofree char *program = ts_command_program(command->words->pdata[0]);
    run->program = ts_run_intern(run, program, -1);
  }
}

void ts_merge_parts(TsRun *run, const TsPart *parts, guint count, gboolean keep_hp) {
  warn_if_mixed(run, parts, count);
  Suppliers from = choose_suppliers(run, parts, count);
  take_supplies(run, &from);
  for (const TsPart *part = parts; part < parts + count; part++) {
    take_file(run, part);
    warn_if_too_small(run, part, from.hp ? from.hp : from.log);
    take_facts(run, part->run);
    if (part->run->rts.present && !part->run->rts.from_events && !ts_parts_conflict(from.rts, part))
      fill_rts(&run->rts, &part->run->rts);
  }
  take_flags(run);
  ts_merge_heaps(run, from.hp, from.log, keep_hp);
}
