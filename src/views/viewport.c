// SPDX-License-Identifier: BSD-3-Clause

#include "views/viewport.h"

#include <glib/gi18n.h>

#define DEEPEST_ZOOM 1e7

typedef struct {
  TsPalette *palette;
  TsScene *scene; // the last one given colours
} Colours;

static void free_colours(gpointer data) {
  Colours *colours = data;
  g_clear_pointer(&colours->palette, ts_palette_free);
  g_clear_pointer(&colours->scene, ts_scene_unref);
  g_free(colours);
}

const TsPalette *ts_viewport_palette(TsViewState *state) {
  Colours *colours = g_object_get_data(G_OBJECT(state), "ts-colours");
  if (!colours) {
    colours = g_new0(Colours, 1);
    colours->palette = ts_palette_new();
    g_object_set_data_full(G_OBJECT(state), "ts-colours", colours, free_colours);
  }
  TsScene *scene = ts_view_state_get_scene(state);
  if (scene == colours->scene)
    return colours->palette;
  g_clear_pointer(&colours->scene, ts_scene_unref);
  colours->scene = ts_scene_ref(scene);
  const TsSlice *run = scene->sides[TS_SIDE_RUN].slice;
  const TsSlice *baseline = scene->sides[TS_SIDE_BASELINE].slice;
  if (run || baseline)
    ts_palette_assign(colours->palette, run ? run : baseline, run ? baseline : NULL);
  return colours->palette;
}

TsInterval ts_viewport_extent(TsViewState *state) {
  TsInterval extent = {INFINITY, -INFINITY};
  for (TsSide index = 0; index < TS_N_SIDES; index++) {
    const TsSideScene *side = &ts_view_state_get_scene(state)->sides[index];
    TsInterval own;
    if (!side->slice)
      continue;
    ts_chart_extent(side->slice, &own.from, &own.to);
    extent.from = MIN(extent.from, own.from / side->time_scale);
    extent.to = MAX(extent.to, own.to / side->time_scale);
  }
  return extent.from < extent.to ? extent : (TsInterval){0, 1};
}

TsInterval ts_viewport_visible(TsViewState *state) {
  TsInterval extent = ts_viewport_extent(state);
  TsInterval visible = ts_view_state_get_visible(state);
  visible = (TsInterval){MAX(visible.from, extent.from), MIN(visible.to, extent.to)};
  return visible.from < visible.to ? visible : extent;
}

void ts_viewport_show(TsViewState *state, double from, double length) {
  TsInterval extent = ts_viewport_extent(state);
  if (length >= (extent.to - extent.from) * (1 - 1e-9)) {
    ts_view_state_set_visible(state, TS_WHOLE_RUN);
    return;
  }
  from = CLAMP(from, extent.from, extent.to - length);
  ts_view_state_set_visible(state, (TsInterval){from, from + length});
}

void ts_viewport_zoom(TsViewState *state, double factor, double about) {
  TsInterval extent = ts_viewport_extent(state);
  TsInterval visible = ts_viewport_visible(state);
  if (isnan(about))
    about = ts_view_state_get_pin(state);
  if (!(about >= visible.from && about <= visible.to))
    about = (visible.from + visible.to) / 2;
  double before = visible.to - visible.from;
  double after = MAX(before / factor, (extent.to - extent.from) / DEEPEST_ZOOM);
  ts_viewport_show(state, about - (about - visible.from) * after / before, after);
}

static TsChartSpec unshared_spec(TsViewState *state, TsSide index, const TsTheme *theme) {
  const TsScene *scene = ts_view_state_get_scene(state);
  const TsSideScene *side = &scene->sides[index];
  TsInterval visible = ts_viewport_visible(state);
  TsNotes *notes = ts_view_state_get_notes(state, index);
  return (TsChartSpec){
      .slice = side->slice,
      .palette = ts_viewport_palette(state),
      .theme = theme,
      .from = visible.from * side->time_scale,
      .to = visible.to * side->time_scale,
      .highlight = side->highlight,
      .findings = index == TS_SIDE_RUN ? ts_scene_findings(scene) : NULL,
      .notes = notes ? ts_notes_get(notes) : NULL,
      .show_gauges = ts_view_state_get_option(state, TS_OPTION_GAUGES),
      .divergence = NAN,
  };
}

TsChartSpec ts_viewport_chart_spec(TsViewState *state, TsSide side, const TsTheme *theme) {
  TsChartSpec spec = unshared_spec(state, side, theme);
  const TsComparison *comparison = ts_view_state_get_scene(state)->comparison;
  if (!comparison || !spec.slice)
    return spec;

  gboolean is_after = side == TS_SIDE_RUN;
  TsChartSpec other = unshared_spec(state, is_after ? TS_SIDE_BASELINE : TS_SIDE_RUN, theme);
  guint32 divergence = is_after ? comparison->after_divergence : comparison->before_divergence;
  spec.caption = is_after ? _("After") : _("Before");
  spec.relative_time = ts_view_state_get_option(state, TS_OPTION_RELATIVE_TIME);
  spec.divergence = divergence == TS_NONE ? NAN : spec.slice->times[divergence];
  if (is_after && ts_view_state_get_option(state, TS_OPTION_OVERLAY))
    spec.overlay = other.slice;
  if (other.slice && !ts_view_state_get_option(state, TS_OPTION_OWN_SCALES))
    spec.top = fmax(ts_chart_highest(&spec), ts_chart_highest(&other));
  return spec;
}

TsFlameSpec ts_viewport_flame_spec(TsViewState *state, const TsTheme *theme) {
  const TsScene *scene = ts_view_state_get_scene(state);
  const TsCosts *costs = scene->sides[TS_SIDE_RUN].costs;
  TsFlameFocus focus = ts_view_state_get_flame(state);
  const guint8 *matched = scene->matches ? scene->matches->nodes : NULL;
  return (TsFlameSpec){.costs = costs && costs->inherited[focus.weight] ? costs : NULL,
                       .weight = focus.weight,
                       .root = focus.root,
                       .marked = scene->choice ? scene->marked_nodes : matched,
                       .theme = theme};
}
