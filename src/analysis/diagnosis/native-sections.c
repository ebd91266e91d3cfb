// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/section.h"
#include "core/units.h"

#include <glib/gi18n.h>

#define N_MODULES 6
#define N_PROCESSES 3
#define MINOR_PERCENT 5

typedef struct {
  const char *name;
  double percent;
} Total;

static int compare_totals(gconstpointer a, gconstpointer b) {
  double left = ((const Total *)a)->percent, right = ((const Total *)b)->percent;
  return (left < right) - (left > right);
}

static const char *class_of(const TsSymbol *symbol) {
  return ts_symbol_class_id(symbol->symbol_class);
}

static const char *module_of(const TsSymbol *symbol) {
  return symbol->symbol_class == TS_CLASS_HASKELL ? symbol->module : NULL;
}

static const char *other_process_of(const TsSymbol *symbol) {
  return symbol->symbol_class == TS_CLASS_OTHER_PROCESS ? symbol->process : NULL;
}

// Totals for each name that `name_of` gives, largest first.
static GArray *total_by(const GArray *symbols, const char *(*name_of)(const TsSymbol *)) {
  GArray *totals = g_array_new(FALSE, FALSE, sizeof(Total));
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < symbols->len; i++) {
    const TsSymbol *symbol = &g_array_index(symbols, TsSymbol, i);
    Total total = {name_of(symbol), 0};
    if (!total.name)
      continue;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, total.name));
    if (place == 0) {
      place = g_array_append_val(totals, total)->len;
      g_hash_table_insert(places, (gpointer)total.name, GUINT_TO_POINTER(place));
    }
    g_array_index(totals, Total, place - 1).percent += symbol->percent;
  }
  g_array_sort(totals, compare_totals);
  return totals;
}

static void add_share(TsSection *section, const char *term, const char *label, double percent) {
  TsFact *fact = ts_section_add_fact(section, term, ts_percent(percent).text);
  fact->label = g_strdup(label);
  fact->amount = percent;
}

static void add_classes(GPtrArray *sections, const GArray *symbols) {
  TsSection *section = ts_section_add(sections, "native", _("Samples by class"), TS_SECTION_BARS);
  g_autoptr(GArray) classes = total_by(symbols, class_of);
  double listed = 0;
  for (guint i = 0; i < classes->len; i++) {
    const Total *total = &g_array_index(classes, Total, i);
    TsSymbolClass symbol_class = 0;
    while (ts_symbol_class_id(symbol_class) != total->name)
      symbol_class++;
    g_autofree char *term = g_strconcat("native.", total->name, NULL);
    add_share(section, term, ts_symbol_class_title(symbol_class), total->percent);
    listed += total->percent;
  }

  g_autoptr(GArray) processes = total_by(symbols, other_process_of);
  for (guint i = 0; i < MIN(processes->len, N_PROCESSES); i++) {
    const Total *total = &g_array_index(processes, Total, i);
    ts_section_remark(
        section,
        total->percent < MINOR_PERCENT
            ? _("%s is another process, and with %s of the samples it is a minor cost.")
            : _("%s is another process, and has %s of the samples."),
        total->name, ts_percent(total->percent).text);
  }
  if (listed < 99)
    ts_section_remark(section,
                      _("The rows of this report add up to %s. The rest is not listed, so each "
                        "share is a lower bound."),
                      ts_percent(listed).text);
}

void ts_add_native_sections(GPtrArray *sections, const TsRun *run) {
  add_classes(sections, run->symbols);
  TsSection *section =
      ts_section_add(sections, "native-modules", _("Samples by module"), TS_SECTION_LIST);
  g_autoptr(GArray) modules = total_by(run->symbols, module_of);
  for (guint i = 0; i < MIN(modules->len, N_MODULES); i++) {
    const Total *total = &g_array_index(modules, Total, i);
    add_share(section, "native.module", total->name, total->percent);
  }
}
