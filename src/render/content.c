// SPDX-License-Identifier: BSD-3-Clause

#include "render/content.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_TITLE 200
#define MAX_COMMAND 1000
#define MAX_NOTES 300
#define MAX_NOTE_BYTES 60000 // of all notes together

TsFigureKind ts_figure_kind(const TsExport *export) {
  const TsCosts *costs = export->flame.costs;
  gboolean has_flame = costs && costs->profile->tree && costs->inherited[export->flame.weight];
  if (has_flame && export->show_flame)
    return TS_FIGURE_FLAME;
  if (export->comparison && export->before.slice && export->chart.slice)
    return TS_FIGURE_COMPARISON;
  if (export->comparison)
    return TS_FIGURE_STATISTICS;
  if (export->chart.slice && (export->chart.slice->n_censuses > 0 || !has_flame))
    return TS_FIGURE_CHART;
  return has_flame ? TS_FIGURE_FLAME : TS_FIGURE_STATISTICS;
}

static const char *subject_of(const TsExport *export) {
  const TsProfile *profile = export->diagnosis->profile;
  TsFigureKind kind = ts_figure_kind(export);
  if (kind == TS_FIGURE_FLAME)
    return _("flame graph");
  if (export->comparison)
    return _("before and after");
  if (kind == TS_FIGURE_STATISTICS)
    return _("memory and time");
  return profile->heap_is_live_gauge ? _("memory over time")
                                     : ts_breakdown_title(profile->heap->breakdown);
}

char *ts_content_title(const TsExport *export) {
  if (export->title)
    return ts_text_line(export->title, MAX_TITLE);
  const TsRun *run = export->diagnosis->profile->run;
  g_autofree char *name = g_strdup(run->program);
  if (!name && run->files->len > 0 && !export->comparison)
    name = g_path_get_basename(g_array_index(run->files, TsRunFile, 0).name);
  g_autofree char *title =
      g_strjoin(" · ", name ? name : _("Haskell program"), subject_of(export), NULL);
  return ts_text_line(title, MAX_TITLE);
}

char *ts_content_commands(const TsExport *export) {
  const char *after = export->diagnosis->profile->run->command;
  const char *before =
      export->comparison ? export->comparison->before->profile->run->command : NULL;
  if (!after)
    return NULL;
  g_autofree char *text = before && !g_str_equal(before, after)
                              ? g_strjoin(" → ", before, after, NULL)
                              : g_strdup(after);
  return ts_text_line(text, MAX_COMMAND);
}

static void G_GNUC_PRINTF(2, 3) add_clause(GString *scope, const char *format, ...) {
  if (scope->len > 0)
    g_string_append(scope, " · ");
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(scope, format, arguments);
  va_end(arguments);
}

char *ts_content_scope(const TsExport *export) {
  const TsSlice *slice = export->chart.slice;
  if (!slice)
    return NULL;
  const TsQuery *query = slice->query;
  g_autoptr(GString) scope = g_string_new(NULL);
  guint32 count = slice->end - slice->first;
  if (!export->comparison && count > 0)
    add_clause(scope, _("Peak %s at %s"), ts_bytes(slice->total.peak).text,
               ts_seconds(slice->total.peak_time).text);
  if (!export->comparison && !slice->profile->heap_is_live_gauge)
    add_clause(scope, ngettext("%s census", "%s censuses", count), ts_count(count).text);
  if (count > 0 && count < slice->n_censuses)
    add_clause(scope, _("Figures from %s to %s"), ts_seconds(slice->times[slice->first]).text,
               ts_seconds(slice->times[slice->end - 1]).text);
  if (query->grouping != TS_GROUPING_NONE)
    add_clause(scope, _("Grouping: %s"), ts_grouping_title(query->grouping));
  for (guint i = 0; i < query->focus->len; i++)
    add_clause(scope, _("Within: %s"), ts_focus_title(g_ptr_array_index(query->focus, i)));
  if (query->filter)
    add_clause(scope, _("Only: %s"), query->filter);
  if (query->exclude)
    add_clause(scope, _("Without: %s"), query->exclude);
  for (guint i = 0; i < query->hidden->len; i++)
    add_clause(scope, _("Without: %s"), ts_focus_title(g_ptr_array_index(query->hidden, i)));
  return scope->len > 0 ? ts_text_line(scope->str, MAX_COMMAND) : NULL;
}

const GPtrArray *ts_content_findings(const TsExport *export) {
  if (!export->findings)
    return NULL;
  if (export->comparison)
    return export->comparison->findings;
  return export->chart.findings ? export->chart.findings : export->diagnosis->findings;
}

static void add_detail(GPtrArray *blocks, TsBlockKind kind, const char *text, const char *url) {
  if (!text)
    return;
  TsBlock *block = ts_blocks_add(blocks, kind, text);
  block->indented = TRUE;
  block->url = g_strdup(url);
}

void ts_content_add_findings(GPtrArray *blocks, const TsExport *export, gboolean in_full) {
  const GPtrArray *findings = ts_content_findings(export);
  for (guint i = 0; findings && i < findings->len; i++) {
    const TsFinding *finding = g_ptr_array_index(findings, i);
    ts_blocks_add_item(blocks, ts_count(i + 1).text, finding->title, finding->text)->badge = TRUE;
    if (!in_full)
      continue;
    add_detail(blocks, TS_BLOCK_TEXT, finding->causes, NULL);
    add_detail(blocks, TS_BLOCK_TEXT, finding->next, NULL);
    add_detail(blocks, TS_BLOCK_CODE, finding->command, NULL);
    add_detail(blocks, TS_BLOCK_ASIDE, finding->citation, finding->url);
  }
  if (findings && !export->comparison && export->diagnosis->verdict)
    ts_blocks_add(blocks, in_full ? TS_BLOCK_TEXT : TS_BLOCK_ASIDE, export->diagnosis->verdict);
}

static char *note_place(const TsChartSpec *spec, const TsNote *note) {
  const TsSlice *slice = spec->slice;
  TsClock clock = note->clock;
  if (slice && ts_run_can_convert(slice->profile->run, clock, slice->query->clock))
    clock = slice->query->clock;
  double times[] = {note->time, note->end};
  for (guint i = 0; i < 2 && clock != note->clock && !isnan(times[i]); i++)
    times[i] = ts_run_convert_time(slice->profile->run, note->clock, clock, times[i]);
  g_autoptr(GString) place = g_string_new(ts_seconds(times[0]).text);
  if (!isnan(times[1]))
    g_string_append_printf(place, " – %s", ts_seconds(times[1]).text);
  guint32 group = slice && note->band ? ts_slice_find_group(slice, note->band) : TS_NONE;
  if (group != TS_NONE)
    add_clause(place, "%s", slice->groups[group].name);
  if (spec->caption)
    add_clause(place, "%s", spec->caption);
  return g_string_free(g_steal_pointer(&place), FALSE);
}

void ts_content_add_notes(GPtrArray *blocks, const TsChartSpec *spec, const TsChart *chart) {
  guint listed = 0, left_out = 0;
  gsize bytes = 0;
  for (guint i = 0; spec->notes && i < spec->notes->len; i++) {
    if (chart && !ts_chart_abridges_note(chart, i))
      continue;
    if (listed++ >= MAX_NOTES || bytes > MAX_NOTE_BYTES) {
      left_out++;
      continue;
    }
    const TsNote *note = g_ptr_array_index(spec->notes, i);
    g_autofree char *place = note_place(spec, note);
    const TsBlock *item = ts_blocks_add_item(blocks, ts_note_tag(i).text, place, note->text);
    bytes += strlen(item->text) + strlen(item->lead);
  }
  if (left_out > 0) {
    g_autofree char *text =
        g_strdup_printf(ngettext("%s more note is left out for length.",
                                 "%s more notes are left out for length.", left_out),
                        ts_count(left_out).text);
    ts_blocks_add(blocks, TS_BLOCK_ASIDE, text);
  }
}

// The amount that a bar of full length stands for.
static double full_bar(const TsSection *section) {
  double whole = 0;
  for (guint i = 0; i < section->facts->len; i++) {
    double amount = MAX(g_array_index(section->facts, TsFact, i).amount, 0);
    whole = section->style == TS_SECTION_PARTS ? whole + amount : MAX(whole, amount);
  }
  return whole;
}

void ts_content_add_section(GPtrArray *blocks, const TsSection *section, const TsSection *peer,
                            const TsTheme *theme) {
  static const TsBars bars[] = {[TS_SECTION_LIST] = TS_BARS_NONE,
                                [TS_SECTION_BARS] = TS_BARS_EACH,
                                [TS_SECTION_PARTS] = TS_BARS_JOINED};
  gboolean joined = section->style == TS_SECTION_PARTS;
  double whole = fmax(full_bar(section), peer && !joined ? full_bar(peer) : 0);
  ts_blocks_add(blocks, TS_BLOCK_HEADING, section->title);
  TsBlock *table = section->facts->len > 0 ? ts_blocks_add_table(blocks, 2, NULL) : NULL;
  for (guint i = 0; table && i < section->facts->len; i++) {
    const TsFact *fact = &g_array_index(section->facts, TsFact, i);
    table->bars = whole > 0 ? bars[section->style] : TS_BARS_NONE;
    TsRow *row = ts_block_add_row(table, (const char *[]){fact->label, fact->value}, fact->remark);
    row->bar = whole > 0 ? MAX(fact->amount, 0) / whole : 0;
    row->colour = ts_theme_colour(theme, joined ? i : 0);
    row->key = joined && fact->amount >= 0 ? TS_KEY_AREA : TS_KEY_NONE;
  }
  for (guint i = 0; i < section->remarks->len; i++)
    ts_blocks_add(blocks, TS_BLOCK_TEXT, g_ptr_array_index(section->remarks, i));
}

void ts_content_add_changes(GPtrArray *blocks, const TsComparison *comparison, guint limit) {
  const GArray *changes = comparison->changes;
  if (changes->len == 0)
    return;
  TsBlock *table = ts_blocks_add_table(
      blocks, 4, (const char *[]){_("Figure"), _("Before"), _("After"), _("Change")});
  for (guint i = 0; i < changes->len && table->rows->len <= limit; i++) {
    const TsChange *change = &g_array_index(changes, TsChange, i);
    TsText percent = isnan(change->percent) ? (TsText){"–"} : ts_signed_percent(change->percent);
    if (change->before != 0 || change->after != 0)
      ts_block_add_row(
          table,
          (const char *[]){change->label, change->before_text, change->after_text, percent.text},
          NULL);
  }
}

static void add_pair(TsBlock *table, const TsChange *change, double longest, const TsTheme *theme) {
  TsRow *row = ts_block_add_row(table, (const char *[]){change->label, change->before_text}, NULL);
  row->bar = change->before / longest;
  row->colour = theme->other;
  row = ts_block_add_row(table, (const char *[]){"", change->after_text}, NULL);
  row->bar = change->after / longest;
  row->colour = ts_theme_colour(theme, 0);
}

static void add_pairs(GPtrArray *blocks, const char *title, const char *const *figures,
                      const GArray *changes, const TsTheme *theme) {
  double longest = 0;
  for (guint i = 0; i < changes->len; i++) {
    const TsChange *change = &g_array_index(changes, TsChange, i);
    if (g_strv_contains(figures, change->figure))
      longest = MAX(longest, MAX(change->before, change->after));
  }
  if (longest == 0)
    return;
  ts_blocks_add(blocks, TS_BLOCK_HEADING, title);
  TsBlock *table = ts_blocks_add_table(blocks, 2, NULL);
  table->bars = TS_BARS_EACH;
  for (guint i = 0; i < changes->len; i++) {
    const TsChange *change = &g_array_index(changes, TsChange, i);
    if (g_strv_contains(figures, change->figure) && MAX(change->before, change->after) > 0)
      add_pair(table, change, longest, theme);
  }
}

void ts_content_add_paired_sections(GPtrArray *blocks, const TsComparison *comparison,
                                    const TsTheme *theme, guint limit) {
  static const char *const held[] = {"heap.peak_bytes", "rts.max_residency_bytes",
                                     "rts.total_memory_bytes", "os.max_rss_bytes", NULL};
  static const char *const time[] = {"rts.total_s", "rts.mut_s", "rts.gc_s", "rts.prof_s", NULL};
  if (limit > 0)
    add_pairs(blocks, _("Memory held, before (grey) and after"), held, comparison->changes, theme);
  if (limit > 1)
    add_pairs(blocks, _("Time, before (grey) and after"), time, comparison->changes, theme);
}
