// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/advice.h"

#include "analysis/closure-kind.h"
#include "analysis/glossary/citation.h"

#include <glib/gi18n.h>

// The default cuts labels at 25 characters.
#define LONG_LABELS "-L200"

static const char *const shape_causes[TS_N_SHAPES] = {
    [TS_SHAPE_GROWTH] = N_(
        "Either unevaluated thunks pile up, as in a lazy accumulator, or a structure keeps what it "
        "no longer needs. A cache or a result also grows, so this alone does not prove a leak."),
    [TS_SHAPE_BUILD_UP] =
        N_("Usually thunks are built first and forced later, as by foldl or a lazy Writer. An "
           "evaluated structure that is consumed bit by bit looks the same."),
    [TS_SHAPE_CLIFF] = N_("The last reference to a large structure went, or a long chain of thunks "
                          "was forced. Data that is consumed as it is used drains gradually "
                          "instead, so this may have been kept longer than needed."),
    [TS_SHAPE_SAWTOOTH] = N_("Batches are built and then released. That is harmless unless the "
                             "peaks are too high, which smaller batches or streaming would cure."),
    [TS_SHAPE_SPIKE] =
        N_("One whole structure is held for a moment, as when a list is sorted or used twice. It "
           "alone can set the process’s peak memory; streaming that step avoids it."),
};

// The flag that keeps this run's pace of censuses, or "" where the default does.
static char *same_interval(const TsSetup *setup) {
  const char *given = ts_setup_flag(setup, "-i");
  if (given)
    return g_strconcat("-i", given, NULL);
  double interval = ts_setup_interval(setup);
  return interval > TS_DEFAULT_INTERVAL / 4 ? g_strdup("") : ts_interval_flag(interval);
}

const char *ts_heap_flag(const TsSetup *setup) {
  if (setup->run->heap && setup->run->heap->breakdown != TS_BREAKDOWN_UNKNOWN)
    return ts_breakdown_flag(setup->run->heap->breakdown);
  return setup->profiled ? "-hc" : "-hT";
}

static void suggest(TsFinding *finding, const TsSetup *setup, const char *next,
                    const char *heap_flag, const char *extra) {
  g_autofree char *interval = same_interval(setup);
  gboolean has_stacks = g_str_equal(heap_flag, "-hc") || g_str_equal(heap_flag, "-hr");
  finding->next = g_strdup(next);
  finding->command = ts_setup_command(setup, heap_flag, extra, interval,
                                      has_stacks ? LONG_LABELS : "", has_stacks ? "-p" : "", NULL);
}

static void advise_on_biography(TsFinding *finding, const TsSetup *setup, const char *causes,
                                const char *filter) {
  finding->causes = g_strdup(causes);
  suggest(finding, setup,
          _("The run below shows who built that data. Biographical profiling can hang or crash the "
            "runtime; if it does, try a longer -i."),
          "-hc", filter);
  ts_cite(TS_CITE_BIOGRAPHY, &finding->citation, &finding->url);
}

static void advise_on_stack(TsFinding *finding, const TsSetup *setup) {
  finding->causes = g_strdup(
      _("The stack grows with recursion that is not a tail call, such as foldr or mapM over a long "
        "list, with a long chain of thunks being forced, or with many threads."));
  finding->next = g_strdup(
      setup->profiled
          ? _("A small stack limit stops the program at the deep recursion, and -xc prints where.")
          : _("Rebuild with -prof -fprof-auto. A small stack limit then stops the program at the "
              "deep recursion, and -xc prints where."));
  finding->command = ts_setup_command(setup, "-K32k", "-xc", NULL);
}

static void advise_on_pinned(TsFinding *finding, const TsSetup *setup) {
  finding->causes =
      g_strdup(_("This is pinned memory, usually ByteStrings. One live object keeps its whole 4 "
                 "KiB block, and a slice its whole buffer. ShortByteString is not pinned."));
  suggest(finding, setup,
          _("Keep the long-lived strings as ShortByteString and run again: if the heap shrinks, "
            "they were holding blocks that were mostly empty."),
          ts_heap_flag(setup), "");
  ts_cite(TS_CITE_OS_MEMORY, &finding->citation, &finding->url);
}

gboolean ts_advise_on_band(TsFinding *finding, const TsSetup *setup, const char *name) {
  gboolean is_biography = setup->heap && setup->heap->breakdown == TS_BREAKDOWN_BIOGRAPHY;
  if (g_str_equal(name, "STACK") || g_str_equal(name, "TSO"))
    advise_on_stack(finding, setup);
  else if (g_str_equal(name, "PINNED"))
    advise_on_pinned(finding, setup);
  else if (is_biography && g_str_equal(name, "LAG"))
    advise_on_biography(finding, setup,
                        _("Lag is data built long before its first use: thunks that wait to be "
                          "forced, or a result that could be streamed."),
                        "-hblag");
  else if (is_biography && (g_str_equal(name, "DRAG") || g_str_equal(name, "VOID")))
    advise_on_biography(finding, setup,
                        _("Drag is data kept after its last use, and void is data never used. "
                          "Something still refers to it, so both are likely waste."),
                        "-hbdrag,void");
  return finding->causes != NULL;
}

// The flag that limits a profile to a band's data, or "" when its name cannot be given to the
// runtime, which splits at commas and matches only whole names.
static char *band_filter(const TsSetup *setup, guint32 band) {
  const TsBandInfo *info = &setup->profile->bands[band];
  TsBreakdown breakdown = setup->heap->breakdown;
  const char *name =
      breakdown == TS_BREAKDOWN_COST_CENTRE ? info->name : setup->heap->bands[band].label;
  if (breakdown > TS_BREAKDOWN_TYPE || breakdown == TS_BREAKDOWN_UNKNOWN || strpbrk(name, ",{} ") ||
      strstr(name, "...") || strstr(name, "…") || strstr(name, "\uFFFD") || strstr(name, "CAF") ||
      g_str_equal(name, "MAIN") || g_str_equal(name, "SYSTEM"))
    return g_strdup("");
  return g_strconcat(ts_breakdown_flag(breakdown), name, NULL);
}

static void suggest_without_profiling(TsFinding *finding, const TsSetup *setup, guint32 band) {
  gboolean by_table = setup->heap->breakdown == TS_BREAKDOWN_INFO_TABLE;
  if (by_table && setup->heap->bands[band].info)
    suggest(finding, setup,
            _("If the band is a thunk, force it at that line. Otherwise rebuild with -prof "
              "-fprof-auto, and the run below shows who holds the data."),
            "-hr", "");
  else if (by_table || setup->version >= 902)
    suggest(
        finding, setup,
        _("Rebuild the program and its libraries with -finfo-table-map "
          "-fdistinct-constructor-tables (before GHC 9.4 also "
          "-eventlog). The run below then gives the source line of each thunk and constructor."),
        "-hi", "-l-agu");
  else
    suggest(finding, setup,
            _("Rebuild with -prof -fprof-auto. The run below then shows who allocated the data."),
            "-hc", "");
}

static void suggest_other_breakdown(TsFinding *finding, const TsSetup *setup, TsShapeKind kind,
                                    guint32 band) {
  TsBreakdown breakdown = setup->heap->breakdown;
  g_autofree char *filter = band_filter(setup, band);
  if (!setup->profiled)
    suggest_without_profiling(finding, setup, band);
  else if (breakdown != TS_BREAKDOWN_COST_CENTRE && breakdown != TS_BREAKDOWN_RETAINER)
    suggest(finding, setup, _("The run below shows which code allocated that data."), "-hc",
            filter);
  else if (breakdown == TS_BREAKDOWN_COST_CENTRE && kind == TS_SHAPE_CLIFF)
    suggest(finding, setup,
            _("The run below shows who held the data until then. With -hd in place of -hr, it "
              "shows whether they were thunks."),
            "-hr", filter);
  else
    suggest(finding, setup,
            _("The run below shows what the data is: names in <angle brackets> and stg_ names are "
              "thunks or functions. If it is constructors instead, -hr shows who holds them."),
            "-hd", filter);
}

static void suggest_closer_look(TsFinding *finding, const TsSetup *setup) {
  g_autofree char *interval = ts_interval_flag(ts_setup_interval(setup) / 3);
  finding->next =
      g_strdup(_("Censuses can miss the true peak. The run below takes them more often."));
  gboolean by_table = setup->heap->breakdown == TS_BREAKDOWN_INFO_TABLE;
  finding->command =
      ts_setup_command(setup, ts_heap_flag(setup), by_table ? "-l-agu" : "", interval, NULL);
}

// Where the break-down says what the data is, some of a shape's causes are ruled out.
static const char *choose_causes(const TsSetup *setup, TsShapeKind kind, guint32 band) {
  const TsBand *data = &setup->profile->heap->bands[band];
  TsClosureKind closure = data->info ? ts_closure_kind_of_number(data->info->closure_type)
                                     : ts_closure_kind_of_name(data->label);
  if (closure == TS_CLOSURE_THUNK && kind != TS_SHAPE_SAWTOOTH && kind != TS_SHAPE_SPIKE)
    return _("These are unevaluated thunks. Forcing each value as it is made, with a bang pattern, "
             "a strict field or foldl', keeps them from piling up.");
  if (g_str_equal(data->label, "ARR_WORDS") && kind == TS_SHAPE_GROWTH)
    return _("These are byte arrays, as inside ByteString and Text. Either many are being kept, or "
             "small slices keep large buffers alive, which copy would cure.");
  return _(shape_causes[kind]);
}

// Under -hc, stacks belong to the cost centre SYSTEM.
static gboolean is_system_stack(const TsSetup *setup, guint32 band) {
  return setup->heap && setup->heap->breakdown == TS_BREAKDOWN_COST_CENTRE &&
         !ts_setup_hides_stacks(setup) && g_str_equal(setup->profile->bands[band].name, "SYSTEM");
}

void ts_advise_on_shape(TsFinding *finding, const TsSetup *setup, TsShapeKind kind, guint32 band) {
  if (ts_advise_on_band(finding, setup, setup->profile->bands[band].name))
    return;
  if (is_system_stack(setup, band)) {
    advise_on_stack(finding, setup);
    g_autofree char *causes = finding->causes;
    finding->causes = g_strjoin(" ", _("SYSTEM is mostly thread stacks."), causes, NULL);
    return;
  }
  finding->causes = g_strdup(choose_causes(setup, kind, band));
  if (!setup->heap)
    suggest(finding, setup, _("The run below takes a heap profile, which shows what the data is."),
            ts_heap_flag(setup), "");
  else if (kind == TS_SHAPE_SAWTOOTH || kind == TS_SHAPE_SPIKE)
    suggest_closer_look(finding, setup);
  else
    suggest_other_breakdown(finding, setup, kind, band);
}
