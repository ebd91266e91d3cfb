// SPDX-License-Identifier: BSD-3-Clause

#include "formats/native-profile.h"

#include "core/symbol-name.h"
#include "core/units.h"
#include "formats/symbol-class.h"

#include <glib/gi18n.h>

// The kernel keeps this many bytes of a thread's name.
#define LONGEST_THREAD_NAME 15

// The strings are interned, so equal places are equal in memory.
typedef struct {
  const char *process, *image, *symbol;
} Place;

typedef struct {
  Place place;
  guint32 number;
  gboolean in_kernel;
  double weight;
  TsSymbolName name;
  TsSymbolClass symbol_class;
} Site;

struct TsNativeProfile {
  TsStrings *strings;
  GPtrArray *sites;
  GHashTable *by_place;
  double total;
};

static guint hash_place(gconstpointer place) {
  return ts_hash_bytes(place, sizeof(Place));
}

static gboolean equal_places(gconstpointer a, gconstpointer b) {
  return memcmp(a, b, sizeof(Place)) == 0;
}

static void free_site(gpointer site) {
  ts_symbol_name_clear(&((Site *)site)->name);
  g_free(site);
}

TsNativeProfile *ts_native_profile_new(void) {
  TsNativeProfile *profile = g_new0(TsNativeProfile, 1);
  profile->strings = ts_strings_new();
  profile->sites = g_ptr_array_new_with_free_func(free_site);
  profile->by_place = g_hash_table_new(hash_place, equal_places);
  return profile;
}

void ts_native_profile_free(TsNativeProfile *profile) {
  g_hash_table_unref(profile->by_place);
  g_ptr_array_unref(profile->sites);
  ts_strings_unref(profile->strings);
  g_free(profile);
}

static const char *intern(TsNativeProfile *profile, TsLine text) {
  return text.length > 0 ? ts_strings_intern(profile->strings, text.text, text.length) : NULL;
}

// perf adds the offset within the function, and the threaded runtime names a worker "prog:w".
static Place find_place(TsNativeProfile *profile, TsNativeSite site) {
  const char *plus = memrchr(site.symbol.text, '+', site.symbol.length);
  if (plus && plus > site.symbol.text &&
      ts_text_starts_with(ts_text_between(plus, ts_text_end(site.symbol)), "+0x"))
    site.symbol.length = plus - site.symbol.text;
  if (ts_text_ends_with(site.process, ":w"))
    site.process.length -= strlen(":w");
  const char *slash = site.image.length ? memrchr(site.image.text, '/', site.image.length) : NULL;
  if (slash)
    site.image = ts_text_between(slash + 1, ts_text_end(site.image));
  return (Place){intern(profile, site.process), intern(profile, site.image),
                 ts_strings_intern(profile->strings, site.symbol.text, site.symbol.length)};
}

// Stacks folded from a .prof have frames such as Main.main.go.
static void recognise_qualified_name(TsSymbolName *name) {
  static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_'";
  const char *rest = name->name;
  while (g_ascii_isupper(*rest) && rest[strspn(rest, word)] == '.' && rest[strspn(rest, word) + 1])
    rest += strspn(rest, word) + 1;
  if (name->is_haskell || rest == name->name)
    return;
  g_autofree char *whole = name->name;
  *name = (TsSymbolName){NULL, g_strndup(whole, rest - whole - 1), g_strdup(rest), TRUE};
}

guint32 ts_native_profile_add(TsNativeProfile *profile, const TsNativeSite *where, double weight) {
  Place place = find_place(profile, *where);
  Site *site = g_hash_table_lookup(profile->by_place, &place);
  if (!site) {
    site = g_new0(Site, 1);
    *site = (Site){.place = place, .number = profile->sites->len, .in_kernel = where->in_kernel};
    ts_symbol_name_decode(place.symbol, &site->name);
    if (!place.image && !place.process)
      recognise_qualified_name(&site->name);
    g_ptr_array_add(profile->sites, site);
    g_hash_table_add(profile->by_place, site);
  }
  site->weight += weight;
  profile->total += weight;
  return site->number;
}

double ts_native_profile_total(const TsNativeProfile *profile) {
  return profile->total;
}

// Which processes and images are the Haskell program. NULL is a member like any other.
typedef struct {
  GHashTable *processes, *images;
  const char *program;
} Haskell;

static void clear_haskell(Haskell *haskell) {
  g_hash_table_unref(haskell->processes);
  g_hash_table_unref(haskell->images);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Haskell, clear_haskell)

static gboolean is_runtime_thread(const char *process) {
  return process && (g_str_has_prefix(process, "ghc_") || g_str_has_prefix(process, "IOManager") ||
                     g_str_has_prefix(process, "TimerManager"));
}

// `sites` is largest first. FALSE when no symbol is GHC's, and the busiest process is assumed.
static gboolean find_haskell(const GPtrArray *sites, Haskell *haskell) {
  *haskell = (Haskell){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL), NULL};
  for (guint i = 0; i < sites->len; i++) {
    const Site *site = sites->pdata[i];
    if (site->in_kernel ||
        !(site->name.is_haskell || ts_is_unmistakably_runtime(site->place.symbol)))
      continue;
    g_hash_table_add(haskell->processes, (char *)site->place.process);
    g_hash_table_add(haskell->images, (char *)site->place.image);
    if (!haskell->program && !is_runtime_thread(site->place.process))
      haskell->program = site->place.process;
  }
  if (g_hash_table_size(haskell->processes) > 0)
    return TRUE;
  for (guint i = 0; i < sites->len && g_hash_table_size(haskell->processes) == 0; i++) {
    const Site *site = sites->pdata[i];
    if (!site->in_kernel)
      g_hash_table_add(haskell->processes, (char *)site->place.process);
  }
  return FALSE;
}

static TsSymbolClass classify(const Site *site, const Haskell *haskell) {
  const Place *place = &site->place;
  if (place->process && !is_runtime_thread(place->process) &&
      g_hash_table_size(haskell->processes) > 0 &&
      !g_hash_table_contains(haskell->processes, place->process))
    return TS_CLASS_OTHER_PROCESS;
  if (site->in_kernel)
    return TS_CLASS_KERNEL;
  if (site->name.is_haskell)
    return TS_CLASS_HASKELL;
  gboolean in_runtime = place->image && g_str_has_prefix(place->image, "libHSrts");
  gboolean in_haskell = g_hash_table_contains(haskell->images, place->image) ||
                        (place->image && g_str_has_prefix(place->image, "libHS"));
  // GHC drops the symbols of local code, so that is what a bare address in its image is.
  gboolean is_unnamed =
      g_str_has_prefix(place->symbol, "0x") || g_str_equal(place->symbol, "[unknown]");
  if (in_haskell && is_unnamed && place->image && !in_runtime)
    return TS_CLASS_HASKELL;
  if (!in_haskell && place->image && strstr(place->image, ".so"))
    return TS_CLASS_FOREIGN;
  TsSymbolClass found = ts_runtime_symbol_class(
      g_str_has_prefix(place->symbol, "stg_") ? place->symbol : site->name.name);
  return found == TS_CLASS_FOREIGN && in_runtime ? TS_CLASS_RTS : found;
}

static int compare_weights(gconstpointer a, gconstpointer b) {
  const Site *first = *(Site *const *)a;
  const Site *second = *(Site *const *)b;
  return (first->weight < second->weight) - (first->weight > second->weight);
}

static int compare_percentages(gconstpointer a, gconstpointer b) {
  double first = ((const TsSymbol *)a)->percent;
  double second = ((const TsSymbol *)b)->percent;
  return (first < second) - (first > second);
}

static const char *keep(TsRun *run, const char *text) {
  return text ? ts_run_intern(run, text, -1) : NULL;
}

static TsSymbol symbol_of(const Site *site, TsRun *run) {
  const TsSymbolName *name = &site->name;
  g_autofree char *qualified =
      name->module ? g_strconcat(name->module, ".", name->name, NULL) : NULL;
  return (TsSymbol){.raw = keep(run, site->place.symbol),
                    .name = keep(run, qualified ? qualified : name->name),
                    .module = keep(run, name->module),
                    .package = keep(run, name->package),
                    .process = keep(run, site->place.process),
                    .symbol_class = site->symbol_class};
}

// The program's threads share one row for a symbol; other processes keep theirs apart.
static void list_symbols(const GPtrArray *sites, double whole, TsRun *run) {
  g_autoptr(GHashTable) rows = g_hash_table_new_full(hash_place, equal_places, g_free, NULL);
  for (guint i = 0; i < sites->len; i++) {
    const Site *site = sites->pdata[i];
    if (site->weight <= 0)
      break;
    Place key = {site->symbol_class == TS_CLASS_OTHER_PROCESS ? site->place.process : NULL,
                 ts_symbol_class_id(site->symbol_class), site->place.symbol};
    guint row = GPOINTER_TO_UINT(g_hash_table_lookup(rows, &key));
    if (!row) {
      TsSymbol symbol = symbol_of(site, run);
      row = g_array_append_val(run->symbols, symbol)->len;
      g_hash_table_insert(rows, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(row));
    }
    ((TsSymbol *)(gpointer)run->symbols->data)[row - 1].percent += site->weight * (100 / whole);
  }
  g_array_sort(run->symbols, compare_percentages);
}

void ts_native_profile_store_symbols(TsNativeProfile *profile, double whole, TsReport *report) {
  TsRun *run = report->run;
  if (run->symbols->len > 0) {
    ts_run_warn(run, _("%s holds several native profiles. Only one is shown."), report->name);
    return;
  }
  g_autoptr(GPtrArray) sites = g_ptr_array_copy(profile->sites, NULL, NULL);
  g_ptr_array_set_free_func(sites, NULL);
  g_ptr_array_sort(sites, compare_weights);
  g_auto(Haskell) haskell = {0};
  if (!find_haskell(sites, &haskell))
    ts_run_warn(run,
                _("%s names no symbol of a Haskell program. If the program was stripped, build it "
                  "with -g and without stripping."),
                report->name);
  for (guint i = 0; i < sites->len; i++)
    ((Site *)sites->pdata[i])->symbol_class = classify(sites->pdata[i], &haskell);
  list_symbols(sites, whole, run);
  if (!run->program && haskell.program && strlen(haskell.program) != LONGEST_THREAD_NAME)
    run->program = keep(run, haskell.program);
}

guint32 ts_native_profile_centre(const TsNativeProfile *profile, guint32 site,
                                 TsTreeBuilder *builder) {
  const TsSymbolName *name = &((const Site *)profile->sites->pdata[site])->name;
  return ts_tree_builder_centre(builder, name->name, name->module ? name->module : "", NULL);
}

static guint32 add_child(TsTreeBuilder *builder, guint32 parent, const char *label,
                         const char *module) {
  return ts_tree_builder_child(builder, parent,
                               ts_tree_builder_centre(builder, label, module, NULL));
}

guint32 ts_native_tree_add_root(TsTreeBuilder *builder) {
  return add_child(builder, TS_NONE, _("All samples"), "");
}

void ts_native_tree_finish(TsTreeBuilder *builder, TsTree *tree, TsRun *run) {
  g_free(ts_tree_builder_finish(builder));
  ts_tree_inherit(tree);
  tree->has_time = TRUE;
  if (!run->tree)
    run->tree = ts_tree_ref(tree);
}

void ts_native_profile_store(TsNativeProfile *profile, double whole, TsReport *report) {
  TsRun *run = report->run;
  ts_native_profile_store_symbols(profile, whole, report);
  g_autoptr(TsTree) tree = ts_tree_new(TS_TREE_NATIVE);
  g_autoptr(TsTreeBuilder) builder = ts_tree_builder_new(tree);
  guint32 root = ts_native_tree_add_root(builder);
  for (guint i = 0; i < run->symbols->len; i++) {
    const TsSymbol *symbol = (const TsSymbol *)(gpointer)run->symbols->data + i;
    const char *module = symbol->module ? symbol->module : "";
    guint32 node = add_child(builder, root, ts_symbol_class_title(symbol->symbol_class), "");
    if (symbol->symbol_class == TS_CLASS_OTHER_PROCESS)
      node = add_child(builder, node, symbol->process, "");
    else if (symbol->module)
      node = add_child(builder, node, module, module);
    node =
        add_child(builder, node, symbol->name + (symbol->module ? strlen(module) + 1 : 0), module);
    ts_tree_node(tree, node)->time += symbol->percent;
  }
  ts_native_tree_finish(builder, tree, run);
}

void ts_native_profile_store_table(TsNativeProfile *profile, TsReport *report) {
  // Each row is rounded, to a hundredth at worst.
  double rounding = 1 + 0.005 * profile->sites->len;
  if (profile->total < 100 - rounding)
    ts_run_warn(report->run,
                _("The rows of %s add up to %s of the samples. The rest is not listed."),
                report->name, ts_percent(profile->total).text);
  else if (profile->total > 100 + rounding)
    ts_run_warn(report->run, _("The rows of %s add up to %s, so some samples are counted twice."),
                report->name, ts_percent(profile->total).text);
  ts_native_profile_store(profile, 100, report);
}
