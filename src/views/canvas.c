// SPDX-License-Identifier: BSD-3-Clause

#include "views/canvas-private.h"

#include "core/units.h"
#include "model/commands.h"
#include "views/hover-card.h"
#include "views/viewport.h"

#include <glib/gi18n.h>

#define PROP_BASELINE 1
#define DOT_RADIUS 3.5

static const TsChartHit no_hit = {
    .census = TS_NONE, .layer = TS_NONE, .note = TS_NONE, .finding = TS_NONE};

G_DEFINE_FINAL_TYPE(TsCanvas, ts_canvas, TS_TYPE_VIEW)

static void drop_drawing(TsCanvas *self) {
  g_clear_pointer(&self->chart_node, gsk_render_node_unref);
  g_clear_pointer(&self->glow_node, gsk_render_node_unref);
  g_clear_pointer(&self->chart, ts_chart_free);
  g_clear_pointer(&self->notes, g_ptr_array_unref);
  g_clear_object(&self->card);
  self->hit = no_hit;
}

void ts_canvas_invalidate(TsCanvas *self) {
  drop_drawing(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

const TsChart *ts_canvas_get_chart(TsCanvas *self) {
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  int height = gtk_widget_get_height(GTK_WIDGET(self));
  if (self->chart && width == self->width && height == self->height)
    return self->chart;
  drop_drawing(self);
  self->spec = ts_viewport_chart_spec(ts_view_state_of(self), self->side, ts_view_theme(self));
  if (!self->spec.slice || width == 0 || height == 0)
    return NULL;
  self->rival = ts_viewport_chart_spec(ts_view_state_of(self),
                                       self->side == TS_SIDE_RUN ? TS_SIDE_BASELINE : TS_SIDE_RUN,
                                       self->spec.theme);
  if (self->dragged_notes)
    self->spec.notes = self->dragged_notes;
  self->notes = self->spec.notes ? g_ptr_array_ref((GPtrArray *)self->spec.notes) : NULL;
  self->width = width;
  self->height = height;
  self->chart = ts_chart_new(&self->spec, width, height);
  return self->chart;
}

double ts_canvas_time_scale(TsCanvas *self) {
  return ts_view_scene(self)->sides[self->side].time_scale;
}

static double clamp_to_plot(const TsChart *chart, double x) {
  TsBox plot = ts_chart_plot(chart);
  return fmax(plot.x, fmin(x, plot.x + plot.width));
}

double ts_canvas_time(TsCanvas *self, double x) {
  const TsChart *chart = ts_canvas_get_chart(self);
  return chart ? ts_chart_time(chart, clamp_to_plot(chart, x)) / ts_canvas_time_scale(self) : 0;
}

double ts_canvas_x(TsCanvas *self, double time) {
  const TsChart *chart = ts_canvas_get_chart(self);
  return chart ? clamp_to_plot(chart, ts_chart_x(chart, time * ts_canvas_time_scale(self))) : 0;
}

static gboolean same_hit(const TsChartHit *a, const TsChartHit *b) {
  return a->census == b->census && a->layer == b->layer && a->note == b->note &&
         a->finding == b->finding && a->marker == b->marker && a->pause == b->pause;
}

void ts_canvas_show_hit(TsCanvas *self, TsChartHit hit, double x, double y) {
  self->pointed = TRUE;
  self->x = x;
  self->y = y;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (same_hit(&hit, &self->hit))
    return;
  self->hit = hit;
  g_autofree char *markup =
      ts_hover_card_markup(&self->spec, self->rival.slice ? &self->rival : NULL, &hit);
  g_clear_object(&self->card);
  self->card = markup ? ts_hover_card_layout(GTK_WIDGET(self), markup) : NULL;
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 self->card ? pango_layout_get_text(self->card) : "", -1);
  gboolean on_callout = hit.note != TS_NONE || hit.finding != TS_NONE;
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), on_callout ? "pointer" : NULL);
  const TsSlice *slice = self->spec.slice;
  ts_view_state_set_hover(
      ts_view_state_of(self),
      hit.census == TS_NONE ? NAN : slice->times[hit.census] / ts_canvas_time_scale(self),
      hit.layer == TS_NONE || on_callout ? NULL : slice->layers[hit.layer].key);
}

void ts_canvas_point_at(TsCanvas *self, double x, double y) {
  const TsChart *chart = ts_canvas_get_chart(self);
  self->by_keyboard = FALSE;
  if (chart)
    ts_canvas_show_hit(self, ts_chart_hit(chart, x, y), x, y);
}

void ts_canvas_leave(TsCanvas *self) {
  if (!self->pointed)
    return;
  self->pointed = FALSE;
  self->hit = no_hit;
  g_clear_object(&self->card);
  ts_view_state_set_hover(ts_view_state_of(self), NAN, NULL);
}

void ts_canvas_choose_hit(TsCanvas *self) {
  TsViewState *state = ts_view_state_of(self);
  const TsSlice *slice = self->spec.slice;
  TsChartHit hit = self->hit;
  if (hit.census != TS_NONE)
    ts_view_state_set_pin(state, slice->times[hit.census] / ts_canvas_time_scale(self));
  if (hit.finding != TS_NONE)
    ts_show_finding(state, g_ptr_array_index(self->spec.findings, hit.finding), hit.finding);
  else if (hit.layer != TS_NONE)
    ts_view_state_choose(state, ts_choice_new_for_group(slice, slice->layers[hit.layer].group));
  else
    ts_view_state_choose(state, NULL);
}

static cairo_t *begin_node(TsCanvas *self, GskRenderNode **node) {
  *node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, self->width, self->height));
  return gsk_cairo_node_get_draw_context(*node);
}

static void snapshot_chart(TsCanvas *self, GtkSnapshot *snapshot) {
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
  if (!self->chart_node || scale != self->node_scale) {
    g_clear_pointer(&self->chart_node, gsk_render_node_unref);
    cairo_t *cr = begin_node(self, &self->chart_node);
    ts_chart_draw(self->chart, cr, scale);
    cairo_destroy(cr);
    self->node_scale = scale;
  }
  gtk_snapshot_append_node(snapshot, self->chart_node);
}

static void snapshot_glow(TsCanvas *self, GtkSnapshot *snapshot, guint32 layer) {
  if (!self->glow_node || layer != self->glow_layer) {
    g_clear_pointer(&self->glow_node, gsk_render_node_unref);
    cairo_t *cr = begin_node(self, &self->glow_node);
    TsBox plot = ts_chart_plot(self->chart);
    for (guint column = 0; column < (guint)plot.width; column++) {
      double top = 0;
      double bottom = 0;
      ts_chart_layer_extent(self->chart, layer, column, &top, &bottom);
      if (round(bottom) > round(top))
        cairo_rectangle(cr, round(plot.x) + column, round(top), 1, round(bottom) - round(top));
    }
    cairo_set_source_rgba(cr, 1, 1, 1, 0.25);
    cairo_fill(cr);
    cairo_destroy(cr);
    self->glow_layer = layer;
  }
  gtk_snapshot_append_node(snapshot, self->glow_node);
}

static void snapshot_column(TsCanvas *self, GtkSnapshot *snapshot, double left, double width,
                            GdkRGBA colour) {
  TsBox plot = ts_chart_plot(self->chart);
  gtk_snapshot_append_color(snapshot, &colour,
                            &GRAPHENE_RECT_INIT(floor(left), plot.y, width, plot.height));
}

static void snapshot_dot(TsCanvas *self, GtkSnapshot *snapshot, double x, double y) {
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(x - 6, y - 6, 12, 12));
  GdkRGBA fill = ts_rgba(self->spec.theme->background, 1);
  GdkRGBA edge = ts_rgba(self->spec.theme->text, 1);
  cairo_arc(cr, x, y, DOT_RADIUS, 0, 2 * G_PI);
  gdk_cairo_set_source_rgba(cr, &fill);
  cairo_fill_preserve(cr);
  gdk_cairo_set_source_rgba(cr, &edge);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
  cairo_destroy(cr);
}

static void snapshot_hover(TsCanvas *self, GtkSnapshot *snapshot) {
  const TsHover *hover = ts_view_state_get_hover(ts_view_state_of(self));
  const TsSlice *slice = self->spec.slice;
  for (guint32 layer = 0; hover->key && layer < slice->n_layers; layer++)
    if (g_strcmp0(slice->layers[layer].key, hover->key) == 0)
      snapshot_glow(self, snapshot, layer);
  double time = hover->time * ts_canvas_time_scale(self);
  if (time >= self->spec.from && time <= self->spec.to) {
    double x = ts_chart_x(self->chart, time);
    snapshot_column(self, snapshot, x, 1, ts_rgba(self->spec.theme->text, 0.6));
    if (self->hit.census != TS_NONE && self->hit.layer != TS_NONE)
      snapshot_dot(self, snapshot, floor(x) + 0.5,
                   ts_chart_layer_y(self->chart, self->hit.census, self->hit.layer));
  }
  if (self->card)
    ts_hover_card_snapshot(snapshot, self->card, self->spec.theme,
                           (TsBox){0, 0, self->width, self->height}, self->x, self->y);
}

static void ts_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  TsCanvas *self = TS_CANVAS(widget);
  if (!ts_canvas_get_chart(self))
    return;
  snapshot_chart(self, snapshot);
  if (self->drag == TS_DRAG_RANGE) {
    double start = clamp_to_plot(self->chart, self->drag_start_x);
    double end = clamp_to_plot(self->chart, self->x);
    snapshot_column(self, snapshot, MIN(start, end), fabs(end - start),
                    ts_rgba(self->spec.theme->accent, 0.25));
  } else if (self->drag == TS_DRAG_NONE) {
    snapshot_hover(self, snapshot);
  }
}

// The card follows the new chart without waiting for the pointer to move.
static void point_again(TsCanvas *self, TsChartHit before, TsAspect aspects) {
  const TsChart *chart = ts_canvas_get_chart(self);
  if (chart && !self->by_keyboard) {
    ts_canvas_point_at(self, self->x, self->y);
  } else if (chart && before.census < self->spec.slice->n_censuses &&
             before.layer < self->spec.slice->n_layers && !(aspects & TS_ASPECT_DOCUMENT)) {
    ts_canvas_show_hit(self, before, ts_chart_x(chart, self->spec.slice->times[before.census]),
                       ts_chart_layer_y(chart, before.census, before.layer));
  } else {
    ts_canvas_leave(self);
  }
}

static void ts_canvas_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsCanvas *self = TS_CANVAS(view);
  TsChartHit before = self->hit;
  ts_canvas_invalidate(self);
  if (aspects & TS_ASPECT_DOCUMENT)
    self->cursor_census = self->range_anchor = TS_NONE;
  if (self->pointed && self->drag == TS_DRAG_NONE)
    point_again(self, before, aspects);
  const TsSlice *slice = scene->sides[self->side].slice;
  if (!slice || !(aspects & TS_ASPECT_SLICE))
    return;
  g_autofree char *label = g_strdup_printf(
      _("Heap chart. Peak %s at %s. The arrow keys step through censuses and bands."),
      ts_bytes(slice->total.peak).text, ts_seconds(slice->total.peak_time).text);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static void ts_canvas_attached(TsView *view, TsViewState *state) {
  g_signal_connect_swapped(state, "hovered", G_CALLBACK(gtk_widget_queue_draw), view);
}

static void ts_canvas_finalize(GObject *object) {
  drop_drawing(TS_CANVAS(object));
  g_clear_pointer(&TS_CANVAS(object)->dragged_notes, g_ptr_array_unref);
  G_OBJECT_CLASS(ts_canvas_parent_class)->finalize(object);
}

static void ts_canvas_set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                                   G_GNUC_UNUSED GParamSpec *spec) {
  TS_CANVAS(object)->side = g_value_get_boolean(value) ? TS_SIDE_BASELINE : TS_SIDE_RUN;
}

static void ts_canvas_class_init(TsCanvasClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->finalize = ts_canvas_finalize;
  object_class->set_property = ts_canvas_set_property;
  g_object_class_install_property(
      object_class, PROP_BASELINE,
      g_param_spec_boolean("baseline", NULL, NULL, FALSE,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  GTK_WIDGET_CLASS(klass)->snapshot = ts_canvas_snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "canvas");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
  TS_VIEW_CLASS(klass)->attached = ts_canvas_attached;
  TS_VIEW_CLASS(klass)->changed = ts_canvas_changed;
}

static void ts_canvas_init(TsCanvas *self) {
  self->hit = no_hit;
  self->cursor_census = self->range_anchor = TS_NONE;
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  ts_canvas_add_pointer_controllers(self);
  ts_canvas_add_key_controller(self);
}
