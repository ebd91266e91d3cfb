// SPDX-License-Identifier: BSD-3-Clause

#include "render/content.h"

#include <glib/gi18n.h>

static const TsLayer *layer_in(const TsSlice *slice, const char *key) {
  guint32 group = slice ? ts_slice_find_group(slice, key) : TS_NONE;
  if (group == TS_NONE)
    return NULL;
  const TsLayer *layer = &slice->layers[slice->groups[group].layer];
  return layer->group == group ? layer : NULL;
}

// The layer that draws a band by name in either chart, or NULL.
static const TsLayer *layer_of(const TsExport *export, const char *key) {
  const TsLayer *layer = layer_in(export->chart.slice, key);
  return layer || !export->comparison ? layer : layer_in(export->before.slice, key);
}

static TsKeyShape key_shape(const TsSlice *slice) {
  return slice && slice->query->mode == TS_MODE_LINES ? TS_KEY_LINE : TS_KEY_AREA;
}

// Of the bands that are not named. As a line, the quiet grey would not show.
static TsColour other_colour(const TsExport *export) {
  return key_shape(export->chart.slice) == TS_KEY_LINE ? export->theme->dim_text
                                                       : export->theme->other;
}

void ts_content_key_row(TsRow *row, const TsExport *export, const char *key) {
  const TsLayer *layer = key ? layer_of(export, key) : NULL;
  row->key = key_shape(export->chart.slice);
  row->colour =
      layer ? ts_palette_colour(export->chart.palette, export->theme, layer) : other_colour(export);
}

void ts_content_add_band_change(TsBlock *table, const TsExport *export,
                                const TsBandChange *change) {
  TsText before = ts_bytes(change->before_peak), after = ts_bytes(change->after_peak);
  TsText difference = ts_signed_bytes((double)change->after_peak - (double)change->before_peak);
  const char *cells[] = {change->name,
                         /* Translators: of a band that only the later run has. */
                         change->status == TS_BAND_NEW ? _("new") : before.text,
                         /* Translators: of a band that only the earlier run has. */
                         change->status == TS_BAND_GONE ? _("gone") : after.text, difference.text};
  ts_content_key_row(ts_block_add_row(table, cells, change->context), export, change->key);
}

static void add_plain_row(TsBlock *table, const char *name, TsKeyShape key, TsColour colour) {
  TsRow *row = ts_block_add_row(table, (const char *[]){name, "", "", ""}, NULL);
  row->key = key;
  row->colour = colour;
}

static gboolean has_other(const TsSlice *slice) {
  return slice->n_layers > 0 && slice->layers[slice->n_layers - 1].group == TS_NONE;
}

// Each of these returns how many bands it left out.
static guint add_changed_bands(TsBlock *table, const TsExport *export, guint limit) {
  g_autoptr(GHashTable) drawn = g_hash_table_new(g_str_hash, g_str_equal);
  const TsSlice *slices[] = {export->before.slice, export->chart.slice};
  for (guint run = 0; run < 2; run++)
    for (guint32 i = 0; i < slices[run]->n_layers - has_other(slices[run]); i++)
      g_hash_table_add(drawn, (gpointer)slices[run]->layers[i].key);
  const GArray *changes = export->comparison->bands;
  guint listed = 0;
  for (guint i = 0; i < changes->len && listed < limit; i++) {
    const TsBandChange *change = &g_array_index(changes, TsBandChange, i);
    if (g_hash_table_contains(drawn, change->key)) {
      ts_content_add_band_change(table, export, change);
      listed++;
    }
  }
  for (guint run = 0; run < 2; run++)
    if (has_other(slices[run])) {
      add_plain_row(table, _("Other bands"), key_shape(slices[run]), other_colour(export));
      break;
    }
  return g_hash_table_size(drawn) - listed;
}

static guint add_bands(TsBlock *table, const TsExport *export, guint limit) {
  const TsChartSpec *spec = &export->chart;
  const TsSlice *slice = spec->slice;
  guint left_out = 0;
  for (guint32 i = 0; i < slice->n_layers; i++) {
    const TsLayer *layer = &slice->layers[i];
    if (i >= limit && layer->group != TS_NONE) {
      left_out++;
      continue;
    }
    TsText peak = ts_bytes(layer->figures.peak);
    TsRow *row = ts_block_add_row(table, (const char *[]){layer->name, peak.text}, layer->context);
    row->key = key_shape(slice);
    row->colour = layer->group == TS_NONE ? other_colour(export)
                                          : ts_palette_colour(spec->palette, export->theme, layer);
    if (spec->highlight && !spec->highlight->lit_layers[i])
      row->colour = ts_theme_dimmed(export->theme, row->colour);
  }
  return left_out;
}

void ts_content_add_legend(GPtrArray *blocks, const TsExport *export, guint limit) {
  gboolean compared = ts_figure_kind(export) == TS_FIGURE_COMPARISON;
  TsBlock *table =
      compared ? ts_blocks_add_table(
                     blocks, 3, (const char *[]){_("Peak, by change"), _("Before"), _("After")})
               : ts_blocks_add_table(blocks, 2, (const char *[]){_("Band"), _("Peak")});
  guint left_out = (compared ? add_changed_bands : add_bands)(table, export, limit);
  if (left_out > 0) {
    g_autofree char *text = g_strdup_printf(
        ngettext("%s band not listed", "%s bands not listed", left_out), ts_count(left_out).text);
    add_plain_row(table, text, TS_KEY_NONE, export->theme->other);
  }
  for (TsGauge gauge = 0; gauge < TS_N_GAUGES; gauge++)
    if (ts_chart_shows_gauge(&export->chart, gauge) ||
        (compared && ts_chart_shows_gauge(&export->before, gauge)))
      add_plain_row(table, ts_gauge_title(gauge), TS_KEY_LINE,
                    ts_gauge_colour(export->theme, gauge));
  if (export->chart.overlay && export->chart.slice->query->mode != TS_MODE_SHARE)
    add_plain_row(table, _("Total of the other run"), TS_KEY_LINE, export->theme->text);
}
