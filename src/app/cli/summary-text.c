// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/summary-text.h"

#include "app/cli/page.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_ROWS 12
#define MAX_SYMBOLS 25
#define MAX_TREE_ROWS 25
#define MAX_TREE_INDENT 20
#define MAX_MARKERS 25
#define BAR_LENGTH 20

typedef struct {
  GString *out;
  GPtrArray *glossary; // TsExplanation, for the names printed so far
} Summary;

// Takes the explanation, which can be NULL. Names that mean the same share one entry.
static void add_to_glossary(Summary *summary, const char *name, TsExplanation *explanation) {
  if (!explanation)
    return;
  for (guint i = 0; i < summary->glossary->len; i++) {
    TsExplanation *entry = summary->glossary->pdata[i];
    if (!g_str_equal(entry->text, explanation->text))
      continue;
    g_auto(GStrv) terms = g_strsplit(entry->term, ", ", -1);
    if (!g_strv_contains((const char *const *)terms, name)) {
      g_autofree char *earlier = entry->term;
      entry->term = g_strjoin(", ", earlier, name, NULL);
    }
    ts_explanation_free(explanation);
    return;
  }
  g_free(explanation->term);
  explanation->term = g_strdup(name);
  g_ptr_array_add(summary->glossary, explanation);
}

// That a band is a cost centre or a module goes without saying.
static TsExplanation *explain_group(const TsSlice *slice, const TsGroup *group) {
  TsBreakdown breakdown = slice->profile->heap->breakdown;
  if (breakdown == TS_BREAKDOWN_COST_CENTRE || breakdown == TS_BREAKDOWN_MODULE)
    return ts_explain_cost_centre(group->name);
  if (slice->query->grouping != TS_GROUPING_NONE)
    return NULL;
  return ts_explain_band(slice->profile, group->bands[0]);
}

void ts_summary_write_identity(GString *out, const TsRun *run) {
  g_autoptr(TsColumns) table = ts_columns_new("lw");
  if (run->command)
    ts_columns_add(table, _("Command"), run->command, NULL);
  if (run->date)
    ts_columns_add(table, _("Date"), run->date, NULL);
  if (run->ghc_version)
    ts_columns_add(table, "GHC", run->ghc_version, NULL);
  g_autoptr(GString) files = g_string_new(NULL);
  for (guint i = 0; i < run->files->len; i++)
    g_string_append_printf(files, "%s%s", i > 0 ? ", " : "",
                           g_array_index(run->files, TsRunFile, i).name);
  ts_columns_add(table, _("Read from"), files->str, NULL);
  ts_columns_write(table, out);
}

static void write_findings(GString *out, const TsDiagnosis *diagnosis, const TsSlice *slice) {
  ts_page_heading(out, _("Findings"));
  g_autoptr(GPtrArray) findings = ts_findings_in_slice(diagnosis, slice);
  ts_page_findings(out, findings);
  if (findings->len == 0 && diagnosis->findings->len > 0)
    ts_page_paragraph(out, TS_PAGE_INDENT, _("The run’s findings lie outside this selection."));
  else if (findings->len == 0)
    ts_page_paragraph(out, TS_PAGE_INDENT, diagnosis->verdict);
}

static double full_bar(const TsSection *section) {
  double full = 0;
  for (guint i = 0; i < section->facts->len; i++) {
    double amount = MAX(g_array_index(section->facts, TsFact, i).amount, 0);
    full = section->style == TS_SECTION_PARTS ? full + amount : MAX(full, amount);
  }
  return section->style == TS_SECTION_LIST ? 0 : full;
}

void ts_summary_write_section(GString *out, const TsSection *section) {
  g_autoptr(TsColumns) table = ts_columns_new("lrlw");
  double full = full_bar(section);
  for (guint i = 0; i < section->facts->len; i++) {
    const TsFact *fact = &g_array_index(section->facts, TsFact, i);
    g_autoptr(GString) bar = g_string_new(NULL);
    for (long cell = full > 0 ? lround(BAR_LENGTH * fact->amount / full) : 0; cell > 0; cell--)
      g_string_append(bar, "▇");
    ts_columns_add(table, fact->label, fact->value, bar->str, fact->detail, NULL);
    ts_columns_annotate(table, fact->remark);
  }
  ts_columns_write(table, out);
  if (section->facts->len > 0 && section->remarks->len > 0)
    g_string_append_c(out, '\n');
  for (guint i = 0; i < section->remarks->len; i++)
    ts_page_paragraph(out, TS_PAGE_INDENT, section->remarks->pdata[i]);
  ts_page_citation(out, TS_PAGE_INDENT, section->citation, section->url);
}

static void write_rest(GString *out, guint total, guint shown) {
  if (total <= shown)
    return;
  g_autofree char *line =
      g_strdup_printf(ngettext("… and %s more", "… and %s more", ts_plural(total - shown)),
                      ts_count(total - shown).text);
  ts_page_paragraph(out, TS_PAGE_INDENT, line);
}

static void write_extent(GString *out, const TsSlice *slice) {
  guint count = slice->end - slice->first;
  g_autofree char *line = g_strdup_printf(
      ngettext("%s census from %s to %s, with a peak of %s (%s) at %s. Clock: %s.",
               "%s censuses from %s to %s, with a peak of %s (%s) at %s. Clock: %s.",
               ts_plural(count)),
      ts_count(count).text, ts_seconds(slice->times[slice->first]).text,
      ts_seconds(slice->times[slice->end - 1]).text, ts_bytes(slice->total.peak).text,
      ts_exact_bytes(slice->total.peak).text, ts_seconds(slice->total.peak_time).text,
      ts_clock_title(slice->query->clock));
  ts_page_paragraph(out, TS_PAGE_INDENT, line);
}

static void write_band_table(Summary *summary, const TsSlice *slice, guint limit) {
  g_string_append_c(summary->out, '\n');
  g_autoptr(TsColumns) table = ts_columns_new("rrrll");
  ts_columns_add(table, _("Peak"), _("Share"), _("Steady growth"), _("Band"), NULL, NULL);
  for (guint32 i = 0; i < MIN(slice->n_groups, limit); i++) {
    const TsGroup *group = &slice->groups[i];
    g_autofree char *name = ts_short_name(slice, group);
    ts_columns_add(table, ts_bytes(group->figures.peak).text, ts_percent(group->figures.share).text,
                   ts_figures_steady_growth(&group->figures).text, name,
                   group->source && !strstr(name, group->source) ? group->source : NULL, NULL);
    add_to_glossary(summary, group->name, explain_group(slice, group));
  }
  ts_columns_write(table, summary->out);
  write_rest(summary->out, slice->n_groups, limit);
}

static void write_bands(Summary *summary, const TsSlice *slice, const TsSlice *ungrouped,
                        guint limit) {
  ts_page_heading(summary->out, _("Bands"));
  write_extent(summary->out, slice);
  write_band_table(summary, ungrouped ? ungrouped : slice, limit);
  if (!ungrouped)
    return;
  ts_page_heading(summary->out, _("Bands, grouped"));
  ts_page_paragraph(summary->out, TS_PAGE_INDENT, slice->grouping_note);
  write_band_table(summary, slice, limit);
}

static void write_markers(GString *out, const TsRun *run, const TsSlice *slice) {
  if (!run->timeline || run->timeline->markers->len == 0)
    return;
  const GArray *markers = run->timeline->markers;
  ts_page_heading(out, _("Markers"));
  g_autoptr(TsColumns) table = ts_columns_new("rw");
  for (guint i = 0; i < MIN(markers->len, MAX_MARKERS); i++) {
    const TsMarker *marker = &g_array_index(markers, TsMarker, i);
    ts_columns_add(table, ts_seconds(ts_marker_time(run, slice, marker)).text, marker->text, NULL);
  }
  ts_columns_write(table, out);
  write_rest(out, markers->len, MAX_MARKERS);
}

static void write_cost_centres(Summary *summary, const TsTree *tree) {
  if (!ts_is_time_profile(tree))
    return;
  g_autoptr(GArray) top = ts_top_cost_centres(tree, DEFAULT_ROWS);
  if (top->len == 0)
    return;
  ts_page_heading(summary->out, _("Cost centres"));
  g_autoptr(TsColumns) table = ts_columns_new("rrlll");
  ts_columns_add(table, _("Time"), tree->has_alloc ? _("Allocation") : NULL, _("Cost centre"),
                 _("Module"), NULL, NULL);
  for (guint i = 0; i < top->len; i++) {
    const TsFlatCost *cost = &g_array_index(top, TsFlatCost, i);
    const TsCostCentre *centre = &g_array_index(tree->centres, TsCostCentre, cost->centre);
    TsText alloc = ts_percent(cost->alloc);
    ts_columns_add(table, ts_percent(cost->time).text, tree->has_alloc ? alloc.text : NULL,
                   centre->label, centre->module, centre->source, NULL);
    add_to_glossary(summary, centre->label, ts_explain_cost_centre(centre->label));
  }
  ts_columns_write(table, summary->out);
}

static gboolean reaches(const TsNode *node, double percent) {
  return MAX(node->inherited_time, node->inherited_alloc) >= percent;
}

// The first nodes in pre-order that reach `percent`, with one more if they do not all fit.
static GArray *costly_nodes(const TsTree *tree, double percent) {
  GArray *nodes = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 node = 0; node < tree->nodes->len && nodes->len <= MAX_TREE_ROWS; node++)
    if (reaches(ts_tree_node(tree, node), percent))
      g_array_append_val(nodes, node);
  return nodes;
}

static void write_tree_rows(GString *out, const TsTree *tree, const GArray *nodes) {
  g_autoptr(TsColumns) table = ts_columns_new("rrll");
  ts_columns_add(table, _("Time"), tree->has_alloc ? _("Allocation") : NULL, _("Cost centre"),
                 _("Module"), NULL);
  for (guint i = 0; i < MIN(nodes->len, MAX_TREE_ROWS); i++) {
    const TsNode *node = ts_tree_node(tree, g_array_index(nodes, guint32, i));
    const TsCostCentre *centre = ts_tree_centre(tree, g_array_index(nodes, guint32, i));
    g_autofree char *name =
        g_strdup_printf("%*s%s", (int)MIN(node->depth, MAX_TREE_INDENT), "", centre->label);
    TsText alloc = ts_percent(node->inherited_alloc);
    ts_columns_add(table, ts_percent(node->inherited_time).text,
                   tree->has_alloc ? alloc.text : NULL, name, centre->module, NULL);
  }
  if (nodes->len > MAX_TREE_ROWS)
    ts_columns_add(table, NULL, NULL, "…", NULL, NULL);
  ts_columns_write(table, out);
}

static void write_tree(GString *out, const TsTree *tree) {
  if (!ts_is_time_profile(tree) || tree->nodes->len == 0)
    return;
  static const double floors[] = {0, 0.1, 1, 2, 5, 10, 20};
  const double *least = floors;
  g_autoptr(GArray) nodes = costly_nodes(tree, *least);
  while (nodes->len > MAX_TREE_ROWS && least + 1 < floors + G_N_ELEMENTS(floors)) {
    g_array_unref(nodes);
    nodes = costly_nodes(tree, *++least);
  }
  ts_page_heading(out, _("Cost-centre tree, with inherited costs"));
  if (tree->nesting_uncertain)
    ts_page_paragraph(out, TS_PAGE_INDENT, _("The nesting of these rows is uncertain."));
  if (*least > 0) {
    g_autofree char *line =
        g_strdup_printf(_("Rows under %s are left out."), ts_percent(*least).text);
    ts_page_paragraph(out, TS_PAGE_INDENT, line);
  }
  write_tree_rows(out, tree, nodes);
}

static void write_symbols(Summary *summary, const GArray *symbols) {
  if (symbols->len == 0)
    return;
  ts_page_heading(summary->out, _("Symbols"));
  g_autoptr(TsColumns) table = ts_columns_new("rlll");
  for (guint i = 0; i < MIN(symbols->len, MAX_SYMBOLS); i++) {
    const TsSymbol *symbol = &g_array_index(symbols, TsSymbol, i);
    gboolean elsewhere = symbol->symbol_class == TS_CLASS_OTHER_PROCESS;
    ts_columns_add(table, ts_percent(symbol->percent).text,
                   ts_symbol_class_title(symbol->symbol_class), symbol->name,
                   elsewhere ? symbol->process : symbol->package, NULL);
    add_to_glossary(summary, symbol->raw, ts_explain(symbol->raw));
  }
  ts_columns_write(table, summary->out);
  write_rest(summary->out, symbols->len, MAX_SYMBOLS);
}

static void write_explanations(const Summary *summary) {
  const GPtrArray *entries = summary->glossary;
  for (guint i = 0; i < entries->len; i++) {
    if (i == 0)
      ts_page_heading(summary->out, _("What the names mean"));
    else
      g_string_append_c(summary->out, '\n');
    ts_page_explanation(summary->out, TS_PAGE_INDENT, entries->pdata[i]);
  }
}

void ts_summary_write(GString *out, TsSubject *subject, const TsSlice *slice,
                      const TsOptions *options) {
  const TsRun *run = subject->profile->run;
  g_autoptr(TsSlice) ungrouped =
      slice && slice->grouping_note ? ts_subject_slice(subject, options, TS_GROUPING_NONE) : NULL;
  const TsDiagnosis *diagnosis = ts_subject_diagnosis(subject);
  g_autoptr(GPtrArray) glossary =
      g_ptr_array_new_with_free_func((GDestroyNotify)ts_explanation_free);
  Summary summary = {out, glossary};

  ts_page_heading(out, run->program ? run->program : _("Run"));
  ts_summary_write_identity(out, run);
  write_findings(out, diagnosis, slice);
  for (guint i = 0; i < diagnosis->sections->len; i++) {
    const TsSection *section = diagnosis->sections->pdata[i];
    ts_page_heading(out, section->title);
    ts_summary_write_section(out, section);
  }
  if (slice && ts_slice_has_censuses(slice))
    write_bands(&summary, slice, ungrouped, options->bands ? options->bands : DEFAULT_ROWS);
  write_markers(out, run, slice);
  write_cost_centres(&summary, run->tree);
  write_tree(out, run->tree);
  write_symbols(&summary, run->symbols);
  write_explanations(&summary);
  if (diagnosis->missing) {
    g_string_append_c(out, '\n');
    ts_page_paragraph(out, 0, diagnosis->missing);
  }
}
