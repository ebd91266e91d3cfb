// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/figure.h"

#include "analysis/search.h"
#include "core/error.h"
#include "model/notes-file.h"

#include <glib/gi18n.h>
#include <math.h>

// All that one run's chart and flame graph borrow.
typedef struct {
  const TsSlice *slice;
  GPtrArray *notes, *findings;
  TsMatches *matches;
  TsHighlight *highlight;
  TsCosts *costs;
} Panel;

static void clear_panel(Panel *panel) {
  g_clear_pointer(&panel->notes, g_ptr_array_unref);
  g_clear_pointer(&panel->findings, g_ptr_array_unref);
  g_clear_pointer(&panel->matches, ts_matches_unref);
  g_clear_pointer(&panel->highlight, ts_highlight_unref);
  g_clear_pointer(&panel->costs, ts_costs_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Panel, clear_panel)

static gboolean is_data(TsExportFormat format) {
  return format == TS_EXPORT_CSV || format == TS_EXPORT_FOLDED;
}

static gpointer load_fonts(G_GNUC_UNUSED gpointer data) {
  ts_export_prepare();
  return NULL;
}

TsFontLoading *ts_font_loading_start(const TsOptions *options) {
  return options->output && !is_data(options->format) ? g_thread_new("fonts", load_fonts, NULL)
                                                      : NULL;
}

void ts_font_loading_finish(TsFontLoading *loading) {
  g_thread_join(loading);
}

static GPtrArray *saved_notes(TsSubject *subject) {
  g_autoptr(GError) error = NULL;
  GPtrArray *notes = ts_notes_file_load(subject->profile->run, &error);
  if (error)
    ts_subject_warn(subject, "%s", error->message);
  return notes ? notes : ts_note_array_new();
}

static Panel panel_new(TsSubject *subject, const TsSlice *slice, const TsOptions *options) {
  Panel panel = {.slice = slice, .notes = saved_notes(subject)};
  if (subject->profile->tree)
    panel.costs = ts_costs_new(subject->profile, slice);
  if (options->select)
    panel.matches = ts_matches_new(subject->profile, slice, options->select, TRUE, NULL);
  if (panel.matches && panel.matches->n_groups + panel.matches->n_nodes == 0) {
    ts_subject_warn(subject, _("Nothing matches --select."));
    g_clear_pointer(&panel.matches, ts_matches_unref);
  }
  if (panel.matches && slice)
    panel.highlight = ts_highlight_new(slice, panel.matches->bands);
  panel.findings = ts_findings_in_slice(ts_subject_diagnosis(subject), slice);
  return panel;
}

static TsChartSpec chart_spec(const Panel *panel, const TsPalette *palette,
                              const TsOptions *options) {
  TsChartSpec spec = {
      .slice = panel->slice,
      .palette = palette,
      .theme = ts_theme(options->dark),
      .highlight = panel->highlight,
      .findings = options->no_findings ? NULL : panel->findings,
      .notes = panel->notes,
      .divergence = NAN,
  };
  if (!panel->slice)
    return spec;
  spec.show_gauges = options->gauges || panel->slice->profile->heap_is_live_gauge;
  ts_chart_extent(panel->slice, &spec.from, &spec.to);
  if (options->query->from < spec.to && options->query->to > spec.from) {
    spec.from = MAX(spec.from, options->query->from);
    spec.to = MIN(spec.to, options->query->to);
  }
  return spec;
}

static void add_given_notes(TsSubject *subject, const Panel *panel, const TsChartSpec *chart,
                            const TsOptions *options) {
  for (guint i = 0; i < options->notes->len; i++) {
    TsNote *note = ts_note_copy(options->notes->pdata[i]);
    if (panel->slice)
      note->clock = panel->slice->query->clock;
    g_ptr_array_add(panel->notes, note);
    if (!panel->slice || options->flame || note->time > chart->to ||
        fmax(note->time, note->end) < chart->from)
      ts_subject_warn(subject, _("The note “%s” is at %s, which the figure does not show."),
                      note->text, ts_seconds(note->time).text);
  }
}

static TsCost default_weight(const TsCosts *costs) {
  static const TsCost preferred[] = {TS_COST_TIME, TS_COST_ALLOC};
  for (guint i = 0; costs && i < G_N_ELEMENTS(preferred); i++)
    if (costs->inherited[preferred[i]] && costs->inherited[preferred[i]][0] > 0)
      return preferred[i];
  return costs && costs->inherited[TS_COST_LIVE_AT_PEAK] ? TS_COST_LIVE_AT_PEAK : TS_COST_TIME;
}

static TsExport export_of(TsSubject *subject, const Panel *panel, const TsPalette *palette,
                          const TsOptions *options) {
  return (TsExport){
      .diagnosis = ts_subject_diagnosis(subject),
      .theme = ts_theme(options->dark),
      .title = options->title,
      .width = options->width,
      .height = options->height,
      .findings = !options->no_findings,
      .report = options->report,
      .chart = chart_spec(panel, palette, options),
      .flame = {.costs = panel->costs,
                .weight = options->flame ? options->weight : default_weight(panel->costs),
                .marked = panel->matches ? panel->matches->nodes : NULL,
                .theme = ts_theme(options->dark)},
      .show_flame = options->flame,
  };
}

static gboolean refuse(GError **error, const char *message) {
  g_set_error_literal(error, TS_ERROR, TS_ERROR_EMPTY, message);
  return FALSE;
}

static gboolean has_selection(const TsSlice *slice) {
  return slice && slice->first < slice->end;
}

static gboolean check_weight(const Panel *panel, const TsOptions *options, GError **error) {
  if (!options->flame || (panel->costs && panel->costs->inherited[options->weight]))
    return TRUE;
  return refuse(error, _("The run has no cost-centre tree with the weight given to --flame. Time "
                         "and allocation need +RTS -p, and live bytes need +RTS -hc."));
}

gboolean ts_figure_write_run(TsSubject *subject, const TsSlice *slice, const TsOptions *options,
                             GError **error) {
  if (slice && slice->n_censuses > 0 && !has_selection(slice))
    return refuse(error, _("There is nothing to export between --from and --to."));
  g_auto(Panel) panel = panel_new(subject, slice, options);
  if (!check_weight(&panel, options, error))
    return FALSE;
  g_autoptr(TsPalette) palette = ts_palette_new();
  if (slice)
    ts_palette_assign(palette, slice, NULL);
  TsExport export = export_of(subject, &panel, palette, options);
  add_given_notes(subject, &panel, &export.chart, options);
  return ts_export_write(&export, options->output, error);
}

static void share_axes(TsChartSpec *before, TsChartSpec *after, const TsOptions *options) {
  if (options->overlay) {
    before->overlay = after->slice;
    after->overlay = before->slice;
  }
  before->relative_time = after->relative_time = options->relative_time;
  if (options->own_scales)
    return;
  if (!options->relative_time) {
    before->from = after->from = MIN(before->from, after->from);
    before->to = after->to = MAX(before->to, after->to);
  }
  before->top = after->top = MAX(ts_chart_highest(before), ts_chart_highest(after));
}

gboolean ts_figure_write_comparison(TsSubject *before, TsSubject *after, const TsPair *pair,
                                    const TsOptions *options, GError **error) {
  g_auto(Panel) was = panel_new(before, pair->before, options);
  g_auto(Panel) now = panel_new(after, pair->after, options);
  if (!check_weight(&now, options, error))
    return FALSE;
  g_autoptr(TsPalette) palette = ts_palette_new();
  if (pair->after || pair->before)
    ts_palette_assign(palette, pair->after ? pair->after : pair->before,
                      pair->after ? pair->before : NULL);

  const TsComparison *comparison = pair->comparison;
  TsExport export = export_of(after, &now, palette, options);
  export.comparison = comparison;
  export.before = chart_spec(&was, palette, options);
  export.before.caption = before->role;
  export.before.findings = NULL;
  export.chart.caption = after->role;
  export.chart.findings = options->no_findings ? NULL : comparison->findings;
  if (comparison->after_divergence != TS_NONE) {
    export.before.divergence = comparison->before_slice->times[comparison->before_divergence];
    export.chart.divergence = comparison->after_slice->times[comparison->after_divergence];
  }
  if (pair->before && pair->after)
    share_axes(&export.before, &export.chart, options);
  add_given_notes(after, &now, &export.chart, options);
  return ts_export_write(&export, options->output, error);
}
