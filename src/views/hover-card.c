// SPDX-License-Identifier: BSD-3-Clause

#include "views/hover-card.h"

#include "analysis/glossary.h"
#include "core/units.h"
#include "views/view.h"

#include <glib/gi18n.h>

#define WIDEST_TEXT 340
#define PADDING 10
#define POINTER_GAP 16
#define LONGEST_NAME 160
#define LONGEST_NOTE 600
#define DIM "<span alpha='70%%'>"

void ts_markup_append(GString *markup, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(markup, text);
}

char *ts_shorten(const char *text, glong length) {
  glong whole = g_utf8_strlen(text, -1);
  if (whole <= length)
    return g_strdup(text);
  g_autofree char *head = g_utf8_substring(text, 0, length * 2 / 3);
  return g_strconcat(head, "…", g_utf8_offset_to_pointer(text, whole - length / 3), NULL);
}

static void append_figure(GString *markup, const char *label, const char *value,
                          const char *detail) {
  ts_markup_append(markup, "\n" DIM "%s</span>\t<b>%s</b>  " DIM "%s</span>", label, value, detail);
}

static void append_bytes(GString *markup, const char *label, guint64 bytes) {
  append_figure(markup, label, ts_bytes(bytes).text, ts_exact_bytes(bytes).text);
}

static void append_name(GString *markup, const TsChartSpec *spec, const TsLayer *layer) {
  TsColour colour = ts_palette_colour(spec->palette, spec->theme, layer);
  g_autofree char *name = ts_shorten(layer->name, LONGEST_NAME);
  ts_markup_append(markup, "<span color='#%02x%02x%02x'>■</span> <b>%s</b>",
                   (int)(colour.red * 255), (int)(colour.green * 255), (int)(colour.blue * 255),
                   name);
  const char *source = layer->group == TS_NONE ? NULL : spec->slice->groups[layer->group].source;
  const char *details[] = {layer->context, source};
  for (guint i = 0; i < G_N_ELEMENTS(details); i++) {
    if (!details[i] || (i > 0 && (*source == '<' || (details[0] && strstr(details[0], source)))))
      continue;
    g_autofree char *detail = ts_shorten(details[i], LONGEST_NAME);
    ts_markup_append(markup, "\n<small>" DIM "%s</span></small>", detail);
  }
}

static void append_meaning(GString *markup, const TsSlice *slice, const TsLayer *layer) {
  if (layer->group == TS_NONE)
    return;
  const TsGroup *group = &slice->groups[layer->group];
  g_autoptr(TsExplanation) meaning = group->n_bands == 1
                                         ? ts_explain_band(slice->profile, group->bands[0])
                                         : ts_explain_cost_centre(group->name);
  if (!meaning || meaning->is_generic)
    return;
  // The stats panel has the rest.
  const char *stop = strstr(meaning->text, ". ");
  g_autofree char *sentence =
      stop ? g_strndup(meaning->text, stop + 1 - meaning->text) : g_strdup(meaning->text);
  ts_markup_append(markup, "\n<small>%s</small>", sentence);
}

static void append_census(GString *markup, const TsChartSpec *spec, const TsChartHit *hit) {
  const TsSlice *slice = spec->slice;
  guint64 total = slice->totals[hit->census];
  if (hit->layer != TS_NONE) {
    guint64 bytes = slice->values[(gsize)hit->census * slice->n_layers + hit->layer];
    append_name(markup, spec, &slice->layers[hit->layer]);
    append_meaning(markup, slice, &slice->layers[hit->layer]);
    append_bytes(markup, _("Size"), bytes);
    append_figure(markup, _("Share"), ts_percent(total ? 100.0 * bytes / total : 0).text, "");
  }
  append_bytes(markup, _("Total"), total);
  g_autofree char *place = g_strdup_printf(
      slice->profile->heap_is_live_gauge ? _("reading %s of %s") : _("census %s of %s"),
      ts_count(hit->census + 1).text, ts_count(slice->n_censuses).text);
  append_figure(markup, _("Time"), ts_seconds(slice->times[hit->census]).text, place);
}

// The same band, or the total, at the other run's next census along the shared axis.
static void append_rival(GString *markup, const TsChartSpec *spec, const TsChartSpec *rival,
                         const TsChartHit *hit) {
  const TsSlice *slice = rival->slice;
  double time = spec->slice->times[hit->census] * rival->to / spec->to;
  guint32 census = ts_times_search(slice->times, slice->n_censuses, time);
  if (census == slice->n_censuses)
    return;
  const guint64 *bytes = hit->layer == TS_NONE ? &slice->totals[census] : NULL;
  for (guint32 layer = 0; !bytes && layer < slice->n_layers; layer++)
    if (g_str_equal(slice->layers[layer].key, spec->slice->layers[hit->layer].key))
      bytes = &slice->values[(gsize)census * slice->n_layers + layer];
  if (bytes)
    append_figure(markup, rival->caption, ts_bytes(*bytes).text,
                  ts_seconds(slice->times[census]).text);
}

char *ts_hover_card_markup(const TsChartSpec *spec, const TsChartSpec *rival,
                           const TsChartHit *hit) {
  g_autoptr(GString) markup = g_string_new(NULL);
  if (hit->note != TS_NONE) {
    const TsNote *note = g_ptr_array_index(spec->notes, hit->note);
    g_autofree char *text = ts_shorten(note->text, LONGEST_NOTE);
    ts_markup_append(markup, "%s\n<small>" DIM "%s</span></small>", text,
                     _("Drag to move this note. Double-click to edit it."));
  } else if (hit->finding != TS_NONE) {
    const TsFinding *finding = g_ptr_array_index(spec->findings, hit->finding);
    ts_markup_append(markup, "<b>%s</b>\n%s", finding->title, finding->text);
  } else if (hit->marker) {
    g_autofree char *text = ts_shorten(hit->marker->text, LONGEST_NAME);
    ts_markup_append(markup, "<b>%s</b>", text);
    append_figure(markup, _("Time"), ts_seconds(hit->marker->time).text, _("elapsed"));
  } else if (hit->pause) {
    ts_markup_append(markup, "<b>%s</b>",
                     hit->pause->major ? _("Major collection") : _("Minor collection"));
    append_figure(markup, _("Pause"), ts_seconds(hit->pause->end - hit->pause->start).text, "");
    append_figure(markup, _("Time"), ts_seconds(hit->pause->start).text, _("elapsed"));
  } else if (hit->census != TS_NONE) {
    append_census(markup, spec, hit);
    if (rival)
      append_rival(markup, spec, rival, hit);
  }
  return markup->len > 0 ? g_strdup(markup->str + (markup->str[0] == '\n')) : NULL;
}

PangoLayout *ts_hover_card_layout(GtkWidget *widget, const char *markup) {
  PangoLayout *layout = gtk_widget_create_pango_layout(widget, NULL);
  PangoTabArray *tabs = pango_tab_array_new_with_positions(1, TRUE, PANGO_TAB_LEFT, 72);
  pango_layout_set_tabs(layout, tabs);
  pango_tab_array_free(tabs);
  pango_layout_set_width(layout, WIDEST_TEXT * PANGO_SCALE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_spacing(layout, 2 * PANGO_SCALE);
  pango_layout_set_markup(layout, markup, -1);
  return layout;
}

void ts_hover_card_snapshot(GtkSnapshot *snapshot, PangoLayout *layout, const TsTheme *theme,
                            TsBox bounds, double x, double y) {
  int width = 0;
  int height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  width += 2 * PADDING;
  height += 2 * PADDING;
  double left = x + POINTER_GAP;
  if (left + width > bounds.x + bounds.width)
    left = fmax(bounds.x, x - POINTER_GAP - width);
  double top = fmax(bounds.y, fmin(y + POINTER_GAP, bounds.y + bounds.height - height - 2));

  GskRoundedRect card;
  gsk_rounded_rect_init_from_rect(&card, &GRAPHENE_RECT_INIT(0, 0, width, height), 8);
  GdkRGBA fill = ts_rgba(theme->background, 0.97);
  GdkRGBA edge = ts_rgba(theme->text, 0.25);
  GdkRGBA text = ts_rgba(theme->text, 1);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(round(left), round(top)));
  gtk_snapshot_push_rounded_clip(snapshot, &card);
  gtk_snapshot_append_color(snapshot, &fill, &card.bounds);
  gtk_snapshot_pop(snapshot);
  gtk_snapshot_append_border(snapshot, &card, (float[]){1, 1, 1, 1},
                             (GdkRGBA[]){edge, edge, edge, edge});
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(PADDING, PADDING));
  gtk_snapshot_append_layout(snapshot, layout, &text);
  gtk_snapshot_restore(snapshot);
}
