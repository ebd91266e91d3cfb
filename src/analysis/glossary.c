// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/glossary.h"

#include "analysis/closure-kind.h"
#include "analysis/glossary/entries.h"
#include "analysis/names.h"
#include "core/symbol-name.h"

#include <glib/gi18n.h>

// A name that starts with `prefix` is explained by the entry `id`. The first match wins.
typedef struct {
  const char *prefix, *id;
} Family;

static const Family runtime_families[] = {
    {"THUNK_SELECTOR", "THUNK_SELECTOR"},
    {"stg_sel_", "THUNK_SELECTOR"},
    {"THUNK_", "THUNK"},
    {"FUN_", "FUN"},
    {"CONSTR_", "CONSTR"},
    {"AP_STACK", "AP"},
    {"IND_", "IND"},
    {"CAF_BLACKHOLE", "BLACKHOLE"},
    {"MUT_ARR_PTRS", "MUT_ARR_PTRS"},
    {"SMALL_MUT_ARR_PTRS", "MUT_ARR_PTRS"},
    {"MUT_VAR", "MUT_VAR"},
    {"MVAR_", "MVAR"},
    {"stg_upd_frame", "stg_upd"},
    {"stg_bh_upd_frame", "stg_upd"},
    {"stg_PAP_apply", "stg_ap"},
    {"stg_ap_", "stg_ap"},
    {"stg_", "stg"},
    {"evacuate", "native.gc"},
    {"scavenge", "native.gc"},
    {"->", "->"},
    {"(,", "(,)"},
    {"Tuple", "(,)"},
};

static const Family compiler_families[] = {
    {"$w", "$w"}, {"$s", "$s"},         {"$f", "$f"},         {"$c", "$c"},
    {"$d", "$d"}, {"D:", "dictionary"}, {"C:", "dictionary"},
};

// Other spellings of entries, as GHC and time(1) print them.
static const Family synonyms[] = {
    {"residency", "rts.max_residency_bytes"},
    {"max_bytes_used", "rts.max_residency_bytes"},
    {"total memory in use", "rts.total_memory_bytes"},
    {"total memory", "rts.total_memory_bytes"},
    {"in use", "rts.total_memory_bytes"},
    {"RSS", "os.max_rss_bytes"},
    {"peak RSS", "os.max_rss_bytes"},
    {"maximum resident set size", "os.max_rss_bytes"},
    {"bytes allocated in the heap", "rts.allocated_bytes"},
    {"allocation", "rts.allocated_bytes"},
    {"total alloc", "time_profile.alloc_bytes"},
    {"bytes x seconds", "heap.byte_seconds"},
    {"byte-seconds", "heap.byte_seconds"},
    {"maximum slop", "rts.slop_bytes"},
    {"census", "heap.censuses"},
    {"MUT", "rts.mut_s"},
    {"mutator", "rts.mut_s"},
    {"%GC", "rts.productivity"},
    {"PROF", "rts.prof_s"},
    {"RP", "rts.prof_s"},
    {"INIT", "rts.init_s"},
    {"SCC", "cost-centre"},
    {"sat_", "sat"},
};

static const char *const builtins[] = {"MAIN",        "CAF",       "SYSTEM", "IDLE",
                                       "OVERHEAD_of", "DONT_CARE", "PINNED", "SUBSUMED"};

static const Family *find_family(const Family *families, gsize count, const char *name) {
  for (const Family *family = families; family < families + count; family++)
    if (g_str_has_prefix(name, family->prefix))
      return family;
  return NULL;
}

static gboolean matches(const char *pattern, const char *name) {
  return g_regex_match_simple(pattern, name, G_REGEX_ANCHORED, 0);
}

// Adds an entry's text to an explanation, which is made when it is NULL. The arguments that follow
// are pairs of a placeholder and its value.
static TsExplanation *G_GNUC_NULL_TERMINATED extend(TsExplanation *explanation, const char *id,
                                                    ...) {
  const TsEntry *entry = ts_entry_find(id);
  g_autoptr(GString) text = g_string_new(_(entry->text));
  va_list pairs;
  va_start(pairs, id);
  for (const char *placeholder; (placeholder = va_arg(pairs, const char *));)
    g_string_replace(text, placeholder, va_arg(pairs, const char *), 0);
  va_end(pairs);

  if (!explanation) {
    explanation = g_new0(TsExplanation, 1);
    explanation->term = entry->title ? g_strdup(_(entry->title)) : NULL;
  }
  g_autofree char *earlier = explanation->text;
  explanation->text = earlier ? g_strjoin(" ", earlier, text->str, NULL) : g_strdup(text->str);
  if (!explanation->example)
    explanation->example = g_strdup(entry->example);
  if (!explanation->citation)
    ts_cite(entry->citation, &explanation->citation, &explanation->url);
  return explanation;
}

static TsExplanation *explain_generically(const char *id) {
  TsExplanation *explanation = extend(NULL, id, NULL);
  explanation->is_generic = TRUE;
  return explanation;
}

static TsExplanation *or_else(TsExplanation *explanation, const char *generic_id) {
  return explanation ? explanation : explain_generically(generic_id);
}

static TsExplanation *with_term(TsExplanation *explanation, const char *term) {
  if (explanation && !explanation->term)
    explanation->term = g_utf8_make_valid(term, -1);
  return explanation;
}

static const char *skip_module(const char *name) {
  gsize length = ts_qualifier_length(name);
  return length > 0 ? name + length + 1 : name;
}

// What follows the `package:` at the start of a name.
static const char *skip_package(const char *name) {
  gsize length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.+");
  if (length == 0 || name[length] != ':')
    return name;
  const char *rest = name + length + 1;
  return skip_module(rest) != rest ? rest : name;
}

// Prefixes stack, as in $w$sgo, so each is explained in turn.
static TsExplanation *extend_by_prefixes(TsExplanation *explanation, const char *name) {
  const Family *family, *previous = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(compiler_families); i++, previous = family) {
    family = find_family(compiler_families, G_N_ELEMENTS(compiler_families), name);
    if (!family)
      break;
    name += strlen(family->prefix);
    if (family != previous)
      explanation = extend(explanation, family->id, "{name}", *name ? name : "…", NULL);
  }
  return explanation;
}

static TsExplanation *explain_cost_centre(const char *label) {
  const char *name = g_str_has_prefix(label, "CAF:") ? "CAF" : skip_module(label);
  for (guint i = 0; i < G_N_ELEMENTS(builtins); i++)
    if (g_str_equal(name, builtins[i]))
      return extend(NULL, name, NULL);
  if (g_str_equal(label, "GC"))
    return extend(NULL, "rts.gc_s", NULL);
  return extend_by_prefixes(NULL, name);
}

// A closure's name as -hd prints it, without the angle brackets.
static TsExplanation *explain_closure(const char *qualified) {
  const char *in_package = skip_package(qualified), *binder = skip_module(in_package);
  g_autofree char *package = g_strndup(qualified, MAX(in_package - qualified - 1, 0));
  g_autofree char *module = g_strndup(in_package, MAX(binder - in_package - 1, 0));
  TsExplanation *explanation =
      extend(NULL, g_str_has_prefix(binder, "sat_") ? "sat" : "closure", "{name}", binder, NULL);
  extend_by_prefixes(explanation, binder);
  if (*module)
    extend(explanation,
           *package && !g_str_equal(package, "main") ? "closure.package" : "closure.module",
           "{module}", module, "{package}", package, NULL);
  return extend(explanation, "closure.advice", NULL);
}

static const char *find_runtime_id(const char *name) {
  if (ts_entry_find(name) && !g_ascii_islower(*name) && *name != '$')
    return name;
  if (matches("stg_ap_\\d+_upd", name))
    return "stg_ap_upd";
  if (matches("([IW](8|16|32|64)?|[CDF])#$", name))
    return "I#";
  if (g_str_equal(name, "List"))
    return "[]";
  if (matches("Tuple(?!\\d+$)", name))
    return NULL;
  const Family *family = find_family(runtime_families, G_N_ELEMENTS(runtime_families), name);
  return family ? family->id : NULL;
}

// A label of -hd, -hy or -hT.
static TsExplanation *explain_object(const char *label) {
  if (matches("<.*\\w.*>$", label)) {
    g_autofree char *inner = g_strndup(label + 1, strlen(label) - 2);
    return explain_closure(inner);
  }
  const char *name = skip_module(skip_package(label));
  if (g_str_has_prefix(name, "sat_"))
    return explain_closure(label);
  const char *id = find_runtime_id(name);
  if (id)
    return extend(NULL, id, NULL);
  TsExplanation *explanation = explain_cost_centre(name);
  return skip_package(label) != label ? or_else(explanation, "band.constructor") : explanation;
}

static TsExplanation *explain_symbol(const char *raw) {
  if (matches("0x[[:xdigit:]]+$", raw))
    return extend(NULL, "info-table", NULL);
  g_auto(TsSymbolName) symbol = {0};
  ts_symbol_name_decode(raw, &symbol);
  if (!symbol.is_haskell)
    return NULL;
  if (!symbol.module)
    return g_str_has_prefix(symbol.name, "sat_") ? explain_closure(symbol.name)
                                                 : extend(NULL, "symbol.local", NULL);
  g_autofree char *name = g_strconcat(symbol.module, ".", symbol.name, NULL);
  gboolean in_package = symbol.package && !g_str_equal(symbol.package, "main");
  TsExplanation *explanation = extend(NULL, in_package ? "symbol" : "symbol.main", "{name}", name,
                                      "{package}", in_package ? symbol.package : "", NULL);
  return extend_by_prefixes(explanation, symbol.name);
}

// A label of -hc or -hr: an optional (id), then a stack or a set of retainers.
static TsExplanation *explain_stack(const char *label) {
  gboolean numbered = matches("\\(\\d+\\)", label);
  const char *names = numbered ? strchr(label, ')') + 1 : label;
  if (numbered && strchr(names, ','))
    return extend(NULL, "retainer", NULL);
  if (!numbered && !matches("[^/ ]+/", names))
    return NULL;
  g_autofree char *innermost = g_strndup(names, strcspn(names, "/"));
  return or_else(explain_cost_centre(innermost), "cost-centre");
}

static gboolean same_word(const char *a, const char *b) {
  g_autofree char *left = g_utf8_casefold(a, -1);
  g_autofree char *right = g_utf8_casefold(b, -1);
  return g_str_equal(left, right);
}

static TsExplanation *explain_word(const char *word) {
  for (const Family *synonym = synonyms; synonym < synonyms + G_N_ELEMENTS(synonyms); synonym++)
    if (same_word(word, synonym->prefix))
      return extend(NULL, synonym->id, NULL);
  // The function main is not the root MAIN.
  if (g_str_equal(word, "main"))
    return NULL;
  for (const TsEntry *entry = ts_entries; entry < ts_entries + ts_n_entries; entry++) {
    gboolean titled =
        entry->title && (same_word(word, entry->title) || same_word(word, _(entry->title)));
    const char *key = strchr(entry->id, '.');
    gboolean keyed = key && strchr(word, '_') && g_str_equal(word, key + 1);
    if (titled || keyed || (same_word(word, entry->id) && !strchr(entry->text, '{')))
      return extend(NULL, entry->id, NULL);
  }
  return NULL;
}

TsExplanation *ts_explain(const char *name) {
  static TsExplanation *(*const readings[])(const char *) = {explain_symbol, explain_stack,
                                                             explain_object, explain_word};
  g_autofree char *text = g_strstrip(g_utf8_make_valid(name, -1));
  TsExplanation *explanation = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(readings) && !explanation; i++)
    explanation = readings[i](text);
  return with_term(explanation, text);
}

TsExplanation *ts_explain_cost_centre(const char *label) {
  return with_term(explain_cost_centre(label), label);
}

static TsExplanation *explain_info_table(const TsInfoTable *table) {
  if (!table)
    return extend(NULL, "info-table", NULL);
  switch (ts_closure_kind_of_number(table->closure_type)) {
  case TS_CLOSURE_THUNK:
    return extend(NULL, "band.thunk", NULL);
  case TS_CLOSURE_FUNCTION:
    return extend(NULL, "band.function", NULL);
  case TS_CLOSURE_CONSTRUCTOR:
    return explain_generically("band.constructor");
  default:
    return or_else(explain_object(table->table), "info-table");
  }
}

static TsExplanation *explain_band(TsBreakdown breakdown, const TsBand *band,
                                   const TsBandInfo *info) {
  const char *label = band->label;
  switch (breakdown) {
  case TS_BREAKDOWN_COST_CENTRE:
    return or_else(explain_cost_centre(info->name), "cost-centre");
  case TS_BREAKDOWN_MODULE:
    return or_else(explain_cost_centre(label), "band.module");
  case TS_BREAKDOWN_RETAINER:
    return g_str_equal(label, "MANY") ? extend(NULL, "MANY", NULL)
                                      : explain_generically("retainer");
  case TS_BREAKDOWN_TYPE:
    return or_else(explain_object(label), "band.type");
  case TS_BREAKDOWN_DESCRIPTION:
  case TS_BREAKDOWN_CLOSURE_TYPE:
    return or_else(explain_object(label), "band.constructor");
  case TS_BREAKDOWN_INFO_TABLE:
    return explain_info_table(band->info);
  case TS_BREAKDOWN_ERA:
    return explain_generically("band.era");
  default:
    return explain_object(label);
  }
}

TsExplanation *ts_explain_band(const TsProfile *profile, guint32 band) {
  static const char *const gauges[TS_N_GAUGES] = {"gauge.live", "gauge.blocks", "gauge.heap_size"};
  if (profile->heap_is_live_gauge)
    return extend(NULL, gauges[profile->gauge], NULL);
  const TsBandInfo *info = &profile->bands[band];
  return with_term(explain_band(profile->heap->breakdown, &profile->heap->bands[band], info),
                   info->name);
}

char *ts_explanation_to_text(const TsExplanation *explanation) {
  GString *text = g_string_new(explanation->term);
  ts_text_add_line(text, 2, explanation->text);
  ts_text_add_line(text, 4, explanation->example);
  ts_text_add_citation(text, 2, explanation->citation, explanation->url);
  return g_string_free(text, FALSE);
}

void ts_explanation_free(TsExplanation *explanation) {
  g_free(explanation->term);
  g_free(explanation->text);
  g_free(explanation->example);
  g_free(explanation->citation);
  g_free(explanation->url);
  g_free(explanation);
}
