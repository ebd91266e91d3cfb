// SPDX-License-Identifier: BSD-3-Clause

#include "render/content.h"

#include <glib/gi18n.h>

#define TOP_ROWS 20
#define MAX_WARNINGS 20

// Puts a heading before the blocks from `start` on, if there are any.
static void head(GPtrArray *blocks, guint start, const char *title) {
  if (blocks->len == start)
    return;
  ts_blocks_add(blocks, TS_BLOCK_HEADING, title);
  g_ptr_array_insert(blocks, start, g_ptr_array_steal_index(blocks, blocks->len - 1));
}

static void add_band_changes(GPtrArray *blocks, const TsExport *export) {
  const GArray *changes = export->comparison->bands;
  if (changes->len == 0)
    return;
  ts_blocks_add(blocks, TS_BLOCK_HEADING, _("Bands, by change of peak"));
  TsBlock *table = ts_blocks_add_table(
      blocks, 4, (const char *[]){_("Band"), _("Before"), _("After"), _("Change")});
  for (guint i = 0; i < MIN(changes->len, TOP_ROWS); i++)
    ts_content_add_band_change(table, export, &g_array_index(changes, TsBandChange, i));
}

static char *join_known(const char *first, const char *second) {
  if (!first || !*first)
    return g_strdup(second);
  return g_strjoin(" · ", first, second && !strstr(first, second) ? second : NULL, NULL);
}

static void add_top_bands(GPtrArray *blocks, const TsExport *export) {
  const TsSlice *slice = export->chart.slice;
  if (!slice || slice->n_groups == 0)
    return;
  ts_blocks_add(blocks, TS_BLOCK_HEADING, _("Top bands"));
  TsBlock *table = ts_blocks_add_table(
      blocks, 5, (const char *[]){_("Band"), _("Peak"), _("Mean"), _("Share"), _("Steady growth")});
  for (guint32 i = 0; i < MIN(slice->n_groups, TOP_ROWS); i++) {
    const TsGroup *group = &slice->groups[i];
    const TsFigures *figures = &group->figures;
    g_autofree char *place = join_known(group->context, group->source);
    TsRow *row = ts_block_add_row(
        table,
        (const char *[]){group->name, ts_bytes(figures->peak).text, ts_bytes(figures->mean).text,
                         ts_percent(figures->share).text, ts_figures_steady_growth(figures).text},
        place);
    ts_content_key_row(row, export, group->key);
  }
}

void ts_content_add_cost_centres(GPtrArray *blocks, const TsRun *run, const char *side,
                                 guint limit) {
  const TsTree *tree = run->tree;
  g_autoptr(GArray) top = tree ? ts_top_cost_centres(tree, limit) : NULL;
  if (!top || top->len == 0)
    return;
  gboolean native = tree->origin == TS_TREE_NATIVE;
  g_autofree char *title = join_known(side, native ? _("Top symbols") : _("Top cost centres"));
  ts_blocks_add(blocks, TS_BLOCK_HEADING, title);
  TsBlock *table = ts_blocks_add_table(
      blocks, tree->has_alloc ? 3 : 2,
      (const char *[]){native ? _("Symbol") : _("Cost centre"), _("Time"), _("Allocation")});
  for (guint i = 0; i < top->len; i++) {
    const TsFlatCost *cost = &g_array_index(top, TsFlatCost, i);
    const TsCostCentre *centre = &g_array_index(tree->centres, TsCostCentre, cost->centre);
    g_autofree char *place = join_known(centre->module, centre->source);
    ts_block_add_row(
        table,
        (const char *[]){centre->label, ts_percent(cost->time).text, ts_percent(cost->alloc).text},
        place);
  }
}

static void add_citation(GPtrArray *blocks, const TsSection *section) {
  if (section->citation)
    ts_blocks_add(blocks, TS_BLOCK_ASIDE, section->citation)->url = g_strdup(section->url);
}

static void add_run(GPtrArray *blocks, const TsExport *export) {
  const GPtrArray *sections = export->diagnosis->sections;
  for (guint i = 0; i < sections->len; i++) {
    ts_content_add_section(blocks, g_ptr_array_index(sections, i), NULL, export->theme);
    add_citation(blocks, g_ptr_array_index(sections, i));
  }
  add_top_bands(blocks, export);
  ts_content_add_cost_centres(blocks, export->diagnosis->profile->run, NULL, TOP_ROWS);
}

static const TsSection *find_section(const TsDiagnosis *diagnosis, const char *id) {
  for (guint i = 0; i < diagnosis->sections->len; i++) {
    const TsSection *section = g_ptr_array_index(diagnosis->sections, i);
    if (g_str_equal(section->id, id))
      return section;
  }
  return NULL;
}

// Of two, only the second has the remarks that they share.
static void add_side(GPtrArray *blocks, const TsSection *section, const TsSection *peer,
                     gboolean first, const TsTheme *theme) {
  g_autofree char *title = join_known(first ? _("Before") : _("After"), section->title);
  g_autoptr(GPtrArray) remarks = g_ptr_array_new();
  for (guint i = 0; i < section->remarks->len; i++) {
    char *remark = g_ptr_array_index(section->remarks, i);
    if (!first || !peer ||
        !g_ptr_array_find_with_equal_func(peer->remarks, remark, g_str_equal, NULL))
      g_ptr_array_add(remarks, remark);
  }
  TsSection shown = *section;
  shown.title = title;
  shown.remarks = remarks;
  ts_content_add_section(blocks, &shown, peer, theme);
  if (!first || !peer)
    add_citation(blocks, section);
}

// Those with bars, each next to the other run's. The table of changes stands for the plain lists.
static void add_section_pairs(GPtrArray *blocks, const TsExport *export) {
  const TsDiagnosis *before = export->comparison->before, *after = export->diagnosis;
  for (guint i = 0; i < after->sections->len; i++) {
    const TsSection *section = g_ptr_array_index(after->sections, i);
    const TsSection *peer = find_section(before, section->id);
    if (section->style == TS_SECTION_LIST)
      continue;
    if (peer)
      add_side(blocks, peer, section, TRUE, export->theme);
    add_side(blocks, section, peer, FALSE, export->theme);
  }
  for (guint i = 0; i < before->sections->len; i++) {
    const TsSection *section = g_ptr_array_index(before->sections, i);
    if (section->style != TS_SECTION_LIST && !find_section(after, section->id))
      add_side(blocks, section, NULL, TRUE, export->theme);
  }
}

static void add_warnings(GPtrArray *blocks, const GPtrArray *warnings) {
  for (guint i = 0; i < MIN(warnings->len, MAX_WARNINGS); i++) {
    g_autofree char *line = ts_text_line(g_ptr_array_index(warnings, i), 1000);
    ts_blocks_add(blocks, TS_BLOCK_TEXT, line);
  }
}

static void add_comparison(GPtrArray *blocks, const TsExport *export) {
  guint start = blocks->len;
  ts_content_add_changes(blocks, export->comparison, G_MAXUINT);
  head(blocks, start, _("Changes"));
  add_band_changes(blocks, export);
  add_section_pairs(blocks, export);
  ts_content_add_cost_centres(blocks, export->comparison->before->profile->run, _("Before"),
                              TOP_ROWS);
  ts_content_add_cost_centres(blocks, export->diagnosis->profile->run, _("After"), TOP_ROWS);
}

GPtrArray *ts_content_report(const TsExport *export) {
  const TsComparison *comparison = export->comparison;
  GPtrArray *blocks = ts_blocks_new();
  if (comparison) {
    ts_blocks_add(blocks, TS_BLOCK_HEADING, _("Result"));
    ts_blocks_add(blocks, TS_BLOCK_TEXT, comparison->verdict);
    add_warnings(blocks, comparison->warnings);
  }

  guint start = blocks->len;
  ts_content_add_findings(blocks, export, TRUE);
  head(blocks, start, _("Findings"));

  start = blocks->len;
  if (comparison)
    ts_content_add_notes(blocks, &export->before, NULL);
  ts_content_add_notes(blocks, &export->chart, NULL);
  head(blocks, start, _("Notes"));

  if (comparison)
    add_comparison(blocks, export);
  else
    add_run(blocks, export);

  start = blocks->len;
  if (comparison)
    add_warnings(blocks, comparison->before->profile->warnings);
  add_warnings(blocks, export->diagnosis->profile->warnings);
  head(blocks, start, _("Warnings"));
  return blocks;
}
