// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/glossary/citation.h"

#include <glib/gi18n.h>

#define GUIDE_URL "https://downloads.haskell.org/ghc/latest/docs/users_guide/"
#define SOURCE_URL "https://gitlab.haskell.org/ghc/ghc/-/blob/master/"

// A section of the User's Guide, whose title stays in English, or else a file of GHC's source.
static const struct {
  const char *path, *section;
} sources[TS_N_CITATIONS] = {
    [TS_CITE_PROFILING] = {"profiling.html", "Profiling"},
    [TS_CITE_RESIDENCY] = {"profiling.html#mem-residency", "Actual memory residency"},
    [TS_CITE_BIOGRAPHY] = {"profiling.html#biography-prof", "Biographical Profiling"},
    [TS_CITE_RETAINERS] = {"profiling.html#retainer-prof", "Retainer Profiling"},
    [TS_CITE_COLLECTOR] = {"runtime_control.html#rts-options-gc",
                           "RTS options to control the garbage collector"},
    [TS_CITE_OS_MEMORY] = {"hints.html#hints-os-memory",
                           "Understanding how OS memory usage corresponds to live data"},
    [TS_CITE_STATS] = {"rts/Stats.c", NULL},
    [TS_CITE_CENSUS] = {"rts/ProfHeap.c", NULL},
    [TS_CITE_BUILTINS] = {"rts/Profiling.c", NULL},
    [TS_CITE_LDV] = {"rts/LdvProfile.c", NULL},
    [TS_CITE_AREA] = {"utils/hp2ps/AreaBelow.c", NULL},
    [TS_CITE_CLOSURE_TYPES] = {"rts/include/rts/storage/ClosureTypes.h", NULL},
    [TS_CITE_APPLY] = {"rts/Apply.cmm", NULL},
    [TS_CITE_THUNKS] = {"rts/StgStdThunks.cmm", NULL},
    [TS_CITE_MISC_CLOSURES] = {"rts/StgMiscClosures.cmm", NULL},
    [TS_CITE_PREP] = {"compiler/GHC/CoreToStg/Prep.hs", NULL},
    [TS_CITE_NAMES] = {"compiler/GHC/Types/Name/Occurrence.hs", NULL},
    [TS_CITE_TYPES] = {"compiler/GHC/StgToCmm/Closure.hs", NULL},
};

void ts_cite(TsCitation citation, char **name, char **url) {
  if (citation == TS_CITE_NOTHING)
    return;
  const char *path = sources[citation].path, *section = sources[citation].section;
  *name = section ? g_strdup_printf(_("GHC User’s Guide, “%s”"), section)
                  : g_strdup_printf(_("GHC’s source code, %s"), path);
  *url = g_strconcat(section ? GUIDE_URL : SOURCE_URL, path, NULL);
}

void ts_text_add_line(GString *text, guint indent, const char *line) {
  if (!line)
    return;
  g_auto(GStrv) lines = g_strsplit(line, "\n", -1);
  for (char **each = lines; *each; each++)
    g_string_append_printf(text, "%s%*s%s", text->len > 0 ? "\n" : "", (int)indent, "", *each);
}

void ts_text_add_citation(GString *text, guint indent, const char *name, const char *url) {
  if (!name)
    return;
  g_autofree char *line = g_strdup_printf(_("Source: %s"), name);
  ts_text_add_line(text, indent, line);
  ts_text_add_line(text, indent, url);
}
