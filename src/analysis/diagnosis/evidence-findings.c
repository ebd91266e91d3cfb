// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/advice.h"
#include "analysis/diagnosis/findings.h"
#include "analysis/diagnosis/memory-model.h"
#include "analysis/diagnosis/time-split.h"
#include "analysis/glossary/citation.h"
#include "core/units.h"

#include <glib/gi18n.h>

#define ENOUGH_CENSUSES 10
#define ENOUGH_TICKS 100
// Percent of the run's time.
#define HIGH_GC_SHARE 33
#define HIGH_PROFILING_SHARE 25
#define HIGH_APPLY_SHARE 15
// Percent of the heap.
#define HIGH_BAND_SHARE 25
// Less than this is not worth a change to the program or its flags.
#define WORTHWHILE_GC_SECONDS 0.1
#define WORTHWHILE_PROFILING_SECONDS 5
#define WORTHWHILE_BYTES (16 * TS_MIB)
// More than the code and libraries of a large program take.
#define LARGE_PROGRAM_BYTES (256 * TS_MIB)

static TsFinding *G_GNUC_PRINTF(4, 5)
    add_finding(GPtrArray *findings, const char *kind, const char *title, const char *format, ...) {
  TsFinding *finding = ts_finding_new(kind);
  finding->title = g_strdup(title);
  va_list arguments;
  va_start(arguments, format);
  finding->text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(findings, finding);
  return finding;
}

// Takes over `command`.
static void advise(TsFinding *finding, const char *causes, const char *next, char *command,
                   TsCitation citation) {
  finding->causes = g_strdup(causes);
  finding->next = g_strdup(next);
  finding->command = command;
  ts_cite(citation, &finding->citation, &finding->url);
}

// A band's figures, or none when it is missing, small or already blamed.
static TsFigures unblamed_figures(const GPtrArray *findings, const TsSetup *setup,
                                  const char *name) {
  guint32 band = ts_setup_find_band(setup, name);
  if (band == TS_NONE || setup->profile->figures[band].peak < TS_SIZE_FLOOR)
    return (TsFigures){0};
  for (guint i = 0; i < findings->len; i++) {
    const TsFinding *finding = g_ptr_array_index(findings, i);
    if (finding->is_shape && finding->bands[0] == band)
      return (TsFigures){0};
  }
  return setup->profile->figures[band];
}

static void check_biography(GPtrArray *findings, const TsSetup *setup) {
  if (!setup->heap || setup->heap->breakdown != TS_BREAKDOWN_BIOGRAPHY)
    return;
  double lag = unblamed_figures(findings, setup, "LAG").share;
  double drag = unblamed_figures(findings, setup, "DRAG").share;
  double unused = unblamed_figures(findings, setup, "VOID").share;
  if (lag >= HIGH_BAND_SHARE)
    ts_advise_on_band(add_finding(findings, "lag", _("Data built too early"),
                                  _("LAG is %s of the heap over the run."), ts_percent(lag).text),
                      setup, "LAG");
  if (drag + unused < HIGH_BAND_SHARE)
    return;
  const char *larger = drag > unused ? "DRAG" : "VOID";
  ts_advise_on_band(add_finding(findings, drag > unused ? "drag" : "void",
                                _("Data kept without use"), _("%s is %s of the heap over the run."),
                                drag > 0 && unused > 0 ? "DRAG + VOID" : larger,
                                ts_percent(drag + unused).text),
                    setup, larger);
}

static void check_stack(GPtrArray *findings, const TsSetup *setup) {
  TsFigures stack = unblamed_figures(findings, setup, "STACK");
  if (stack.peak == 0)
    stack = unblamed_figures(findings, setup, "TSO");
  double peak = setup->profile->total.peak;
  if (stack.peak > 0 && 100.0 * stack.peak >= HIGH_BAND_SHARE * peak)
    ts_advise_on_band(add_finding(findings, "stack", _("Large stack"),
                                  _("Stacks held %s at %s, in a heap whose peak is %s."),
                                  ts_bytes(stack.peak).text, ts_seconds(stack.peak_time).text,
                                  ts_bytes(peak).text),
                      setup, "STACK");
}

// Headers add two words to objects of at least two, so they at most double a census. Beyond that,
// the collector counts memory that the census does not.
static void check_uncounted(GPtrArray *findings, const TsSetup *setup) {
  double live = setup->run->rts.max_residency_bytes, peak = setup->profile->total.peak;
  if (!setup->heap || setup->heap->filtered || setup->heap->n_censuses < ENOUGH_CENSUSES ||
      setup->run->mixed || live - (setup->profiled ? 2.5 : 1.5) * peak < WORTHWHILE_BYTES / 4)
    return;
  TsFinding *finding =
      add_finding(findings, "uncounted", _("Live data missing from the chart"),
                  _("The collector found %s of live data, but no census counted more than %s."),
                  ts_bytes(live).text, ts_bytes(peak).text);
  g_autofree char *interval = ts_interval_flag(ts_setup_interval(setup) / 3);
  if (ts_setup_hides_stacks(setup))
    advise(finding,
           _("Profiled builds up to GHC 9.0 leave stacks out of the chart, so this can be deep "
             "recursion. It can also be a peak between two censuses."),
           _("The run below takes censuses more often, and -xt includes the stacks."),
           ts_setup_command(setup, ts_heap_flag(setup), "-xt", interval, NULL), TS_CITE_RESIDENCY);
  else
    advise(finding,
           _("Either there was a peak between two censuses, or small pinned objects such as "
             "ByteStrings each keep a whole 4 KiB block."),
           _("The run below takes censuses more often. If the gap stays, suspect pinned memory."),
           ts_setup_command(setup, ts_heap_flag(setup), interval, NULL), TS_CITE_OS_MEMORY);
}

static void check_runtime_total(GPtrArray *findings, const TsSetup *setup) {
  const TsRtsStats *rts = &setup->run->rts;
  TsMemoryModel model = ts_memory_model(setup);
  TsText total = ts_bytes(rts->total_memory_bytes);
  TsFinding *finding = NULL;
  if (rts->total_memory_bytes > 0 &&
      rts->fragmentation_bytes >= MAX(WORTHWHILE_BYTES, 0.25 * rts->total_memory_bytes))
    finding = add_finding(findings, "fragmentation", _("Fragmented heap"),
                          _("%s of the runtime’s %s was lost to fragmentation."),
                          ts_bytes(rts->fragmentation_bytes).text, total.text);
  else if (model.verdict != TS_RATIO_UNMODELLED && model.rest >= WORTHWHILE_BYTES &&
           (model.verdict == TS_RATIO_HIGH ||
            (model.verdict == TS_RATIO_TINY_HEAP && setup->run->command)) &&
           !ts_setup_flag(setup, "-H"))
    finding = add_finding(findings, "overhead", _("Far more memory than live data"),
                          _("The runtime held %s for at most %s of live data."), total.text,
                          ts_bytes(model.live).text);
  if (finding)
    advise(
        finding,
        _("A few pinned or large objects, such as ByteStrings, can keep blocks that are mostly "
          "empty. A large -A or -H, or a peak between major collections, also raises the total."),
        _("An eventlog charts live data, blocks and heap size, to show when they part. Before GHC "
          "9.4, link with -eventlog."),
        ts_setup_command(setup, "-l", "-s", NULL), TS_CITE_OS_MEMORY);
}

static void check_outside_heap(GPtrArray *findings, const TsSetup *setup) {
  double total = setup->run->rts.total_memory_bytes, rss = setup->run->os.max_rss_bytes;
  if (total <= setup->run->rts.max_residency_bytes || rss - total < MAX(total, LARGE_PROGRAM_BYTES))
    return;
  TsFinding *finding = add_finding(findings, "outside-heap", _("Memory outside the Haskell heap"),
                                   _("The process held %s, but the runtime’s heap only %s."),
                                   ts_bytes(rss).text, ts_bytes(total).text);
  g_autofree char *run = ts_setup_command(setup, "-s", NULL);
  advise(finding,
         _("No heap profile sees malloc in C libraries, or mapped files. Under cabal run or stack "
           "exec the figure can also be the build tool’s."),
         _("Time the program alone. If the gap stays, use a C heap profiler such as heaptrack."),
         g_strconcat("/usr/bin/time -v ", run, NULL), TS_CITE_RESIDENCY);
}

static void advise_on_gc(TsFinding *finding, const TsSetup *setup) {
  const TsRtsStats *rts = &setup->run->rts;
  if (rts->parallel_collections > 0 && !ts_setup_flag(setup, "-qg"))
    advise(finding,
           _("Collections ran in parallel, where threads can spend much of the time waiting for "
             "each other. A leak or a small nursery also raises the share."),
           _("The run below collects on one thread. If the share stays high, take a heap profile."),
           ts_setup_command(setup, "-qg", "-s", NULL), TS_CITE_COLLECTOR);
  else if (rts->major_cpu >= 0 && rts->minor_cpu > 2 * rts->major_cpu &&
           !ts_setup_flag(setup, "-A"))
    advise(finding,
           _("Most of it is minor collections, so data outlives the nursery: either the nursery is "
             "small, or the data is being kept."),
           _("The run below has a larger nursery. If the share stays high, take a heap profile."),
           ts_setup_command(setup, "-A32m", "-s", NULL), TS_CITE_COLLECTOR);
  else
    advise(finding,
           _("The collector copies whatever stays alive, so this points to much live data, which "
             "may be a leak. A small nursery (-A) also raises the share."),
           _("The run below takes a heap profile, which shows what the data is."),
           ts_setup_command(setup, ts_heap_flag(setup), NULL), TS_CITE_COLLECTOR);
}

static void check_time(GPtrArray *findings, const TsSetup *setup) {
  TsTimeSplit split = ts_time_split(&setup->run->rts);
  TsText program = ts_percent(split.percent[TS_PHASE_MUT]);
  TsText gc = ts_percent(split.percent[TS_PHASE_GC]);
  if (split.percent[TS_PHASE_PROF] >= HIGH_PROFILING_SHARE &&
      split.seconds[TS_PHASE_PROF] >= WORTHWHILE_PROFILING_SECONDS)
    advise(
        add_finding(findings, "profiling-overhead", _("Profiling distorts the times"),
                    _("Heap censuses took %s of the time and GC %s, leaving %s for the program."),
                    ts_percent(split.percent[TS_PHASE_PROF]).text, gc.text, program.text),
        _("Each census walks the whole heap and forces a major collection, so neither share "
          "describes a normal run."),
        _("Measure time without a heap profile, or take fewer censuses with a longer -i."),
        ts_setup_command(setup, "-s", NULL), TS_CITE_STATS);
  else if (!setup->heap_profiled && split.percent[TS_PHASE_GC] >= HIGH_GC_SHARE &&
           (split.total == 0 || split.seconds[TS_PHASE_GC] >= WORTHWHILE_GC_SECONDS))
    advise_on_gc(add_finding(findings, "gc-share", _("Much time in garbage collection"),
                             _("Collection took %s of the time, and the program itself %s."),
                             gc.text, program.text),
                 setup);
}

static void check_native(GPtrArray *findings, const TsSetup *setup) {
  double percent[TS_N_CLASSES] = {0};
  for (guint i = 0; i < setup->run->symbols->len; i++) {
    const TsSymbol *symbol = &g_array_index(setup->run->symbols, TsSymbol, i);
    percent[symbol->symbol_class] += symbol->percent;
  }
  if (percent[TS_CLASS_GC] >= HIGH_GC_SHARE && !setup->run->rts.present && !setup->heap_profiled)
    advise_on_gc(add_finding(findings, "gc-share", _("Much time in garbage collection"),
                             _("The collector has %s of the samples."),
                             ts_percent(percent[TS_CLASS_GC]).text),
                 setup);
  if (percent[TS_CLASS_APPLY] >= HIGH_APPLY_SHARE)
    advise(
        add_finding(findings, "apply-share", _("Much time in calls and thunks"),
                    _("Applying unknown functions and updating thunks has %s of the samples."),
                    ts_percent(percent[TS_CLASS_APPLY]).text),
        _("This is typical of code built without -O, and of overloaded, higher-order or very lazy "
          "code that GHC could not specialise."),
        _("Rebuild with -O -prof -fprof-auto. The run below then shows which functions cost most."),
        ts_setup_command(setup, "-p", NULL), TS_CITE_APPLY);
}

static void check_censuses(GPtrArray *findings, const TsSetup *setup) {
  const TsHeap *heap = setup->run->heap;
  if (!heap || heap->n_censuses >= ENOUGH_CENSUSES)
    return;
  guint count = heap->n_censuses;
  TsFinding *finding =
      add_finding(findings, "few-censuses", _("Too few censuses"),
                  ngettext("The heap profile has %u census, too few to trust its shape.",
                           "The heap profile has %u censuses, too few to trust its shape.", count),
                  count);
  g_autofree char *interval = ts_interval_flag(ts_setup_interval(setup) * MAX(count, 1) / 50);
  advise(finding, _("The run was short compared with the interval between censuses (-i)."),
         _("Use a larger input, or take censuses more often."),
         ts_setup_command(setup, ts_heap_flag(setup), interval, NULL), TS_CITE_NOTHING);
}

static void check_ticks(GPtrArray *findings, const TsSetup *setup) {
  const TsTree *tree = setup->run->tree;
  if (!tree || tree->origin == TS_TREE_NATIVE || tree->ticks < 0 || tree->ticks >= ENOUGH_TICKS)
    return;
  guint ticks = tree->ticks;
  TsFinding *finding = add_finding(
      findings, "few-ticks", _("Too few ticks"),
      ngettext("The time profile has %u tick, too few to trust the %%time column.",
               "The time profile has %u ticks, too few to trust the %%time column.", ticks),
      ticks);
  advise(finding,
         _("Time is sampled only while the program computes, and this one did so briefly. "
           "Allocation and entries are counted exactly, and can be trusted."),
         _("Use a larger input, or sample more often."),
         ts_setup_command(setup, "-p", "-V0.0001", NULL), TS_CITE_NOTHING);
}

void ts_add_evidence_findings(GPtrArray *findings, const TsSetup *setup) {
  check_biography(findings, setup);
  check_stack(findings, setup);
  check_uncounted(findings, setup);
  check_runtime_total(findings, setup);
  check_outside_heap(findings, setup);
  check_time(findings, setup);
  check_native(findings, setup);
  check_censuses(findings, setup);
  check_ticks(findings, setup);
}
