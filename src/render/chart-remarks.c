// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"

#include <math.h>

#define NOTE_FONT ((TsFont){.size = 12})
#define NOTE_LINE 15
#define MIN_TEXT_WIDTH 11 // so that all tags have one size
#define NOTE_PADDING 7
#define FEW_NOTES 3 // so few have room for a whole sentence on one line
#define MAX_ONE_LINE 420
#define MAX_COVERED_SHARE (1.0 / 6) // of the plot, by notes with text
#define ANCHOR_DEPTH 18             // below the upper edge of a band

// A finding or a note that is in view.
typedef struct {
  TsCallout callout;
  guint32 index;
  const TsNote *note; // NULL for a finding
  GStrv lines;
  gboolean cut;
  double left, right; // the ends of a note's span, else equal
} Remark;

// Notes take the first of these shapes in which they all find room. The last is the tag alone.
static const struct {
  double width;
  guint lines;
} shapes[] = {{190, 6}, {150, 2}, {0, 0}};

static void clear_remark(gpointer data) {
  g_strfreev(((Remark *)data)->lines);
}

static Remark *remark_at(const TsChart *chart, guint i) {
  return &g_array_index(chart->remarks, Remark, i);
}

TsText ts_note_tag(guint32 note) {
  TsText tag = {{(char)('A' + note % 26)}};
  if (note >= 26)
    g_snprintf(tag.text + 1, sizeof tag.text - 1, "%u", note / 26 + 1);
  return tag;
}

static float *find_skyline(const TsChart *chart) {
  float *skyline = g_new(float, chart->n_columns);
  const TsSamples *layers = &chart->layers;
  for (guint column = 0; column < chart->n_columns; column++) {
    float y = chart->plot.height;
    for (guint i = 0; column >= layers->first && column < layers->end && i < layers->width; i++)
      y = MIN(y, ts_samples_at(layers, column)[i]);
    skyline[column] = chart->plot.y + y;
  }
  return skyline;
}

// A point inside a layer at `x`, or on top of all of them for TS_NONE.
static TsPoint anchor_at(const TsChart *chart, const float *skyline, double x, guint32 layer) {
  guint column = CLAMP(x - chart->plot.x, 0, chart->n_columns - 1);
  double top = skyline[column], bottom = top;
  if (layer != TS_NONE)
    ts_chart_layer_extent(chart, layer, column, &top, &bottom);
  return (TsPoint){x, MIN((top + bottom) / 2, top + ANCHOR_DEPTH)};
}

static void add_finding(TsChart *chart, const float *skyline, guint32 index) {
  const TsChartSpec *spec = &chart->spec;
  const TsSlice *slice = spec->slice;
  const TsFinding *finding = g_ptr_array_index(spec->findings, index);
  if (!finding->is_shape)
    return;
  guint32 first =
      MAX(finding->first_census, ts_times_search(slice->times, slice->n_censuses, spec->from));
  guint32 end = MIN(finding->last_census + 1, ts_times_search(slice->times, slice->n_censuses,
                                                              nextafter(spec->to, INFINITY)));
  if (first >= end)
    return;
  guint32 group = finding->n_bands > 0 ? slice->group_of_band[finding->bands[0]] : TS_NONE;
  // Shapes that last all peak at the run's end, so each points at an earlier part of its own.
  gboolean grows = g_str_equal(finding->kind, "growth");
  if (grows || g_str_equal(finding->kind, "sawtooth"))
    end -= (guint32)((end - first) * (0.2 + 0.1 * MIN(index, TS_MAX_FINDINGS)));
  double x =
      ts_chart_x(chart, slice->times[grows ? end - 1 : ts_slice_highest_census(slice, first, end)]);
  Remark remark = {.index = index};
  remark.callout.anchor =
      anchor_at(chart, skyline, x, group != TS_NONE ? slice->groups[group].layer : TS_NONE);
  remark.callout.box = (TsBox){0, 0, TS_BADGE_SIZE, TS_BADGE_SIZE};
  g_array_append_val(chart->remarks, remark);
}

static void add_note(TsChart *chart, const float *skyline, guint32 index) {
  const TsChartSpec *spec = &chart->spec;
  const TsSlice *slice = spec->slice;
  const TsNote *note = g_ptr_array_index(spec->notes, index);
  const TsRun *run = slice->profile->run;
  double start = ts_run_convert_time(run, note->clock, slice->query->clock, note->time);
  double end = isnan(note->end)
                   ? start
                   : ts_run_convert_time(run, note->clock, slice->query->clock, note->end);
  if (!(end >= spec->from && start <= spec->to && start <= end))
    return;
  Remark remark = {.index = index,
                   .note = note,
                   .cut = TRUE,
                   .left = ts_chart_x(chart, MAX(start, spec->from)),
                   .right = ts_chart_x(chart, MIN(end, spec->to))};
  guint32 group = note->band ? ts_slice_find_group(slice, note->band) : TS_NONE;
  TsPoint anchor = anchor_at(chart, skyline, (remark.left + remark.right) / 2,
                             group == TS_NONE ? TS_NONE : slice->groups[group].layer);
  if (group == TS_NONE && remark.right > remark.left) {
    for (guint column = remark.left - chart->plot.x;
         column < MIN(remark.right - chart->plot.x, chart->n_columns); column++)
      anchor.y = MIN(anchor.y, skyline[column] - 8);
    anchor.y = MAX(anchor.y, chart->plot.y + 4);
  }
  remark.callout = (TsCallout){.anchor = anchor, .offset = {note->dx, note->dy}};
  g_array_append_val(chart->remarks, remark);
}

static void shape_note(Remark *remark, double width, guint max_lines, double one_line) {
  g_clear_pointer(&remark->lines, g_strfreev);
  remark->cut = TRUE;
  // A note that is a little too long stays on one line, and leaves no word alone on a second.
  for (int wrapped = 0; max_lines > 0 && remark->cut && wrapped < 2; wrapped++) {
    g_strfreev(remark->lines);
    remark->lines =
        ts_text_wrap(remark->note->text, NOTE_FONT, wrapped ? width : MAX(1.3 * width, one_line),
                     wrapped ? max_lines : 1, &remark->cut);
  }
  if (remark->cut) {
    g_autofree char *tagged = g_strjoin(" · ", ts_note_tag(remark->index).text,
                                        max_lines > 0 ? remark->note->text : NULL, NULL);
    g_strfreev(remark->lines);
    remark->lines = ts_text_wrap(tagged, NOTE_FONT, MAX(width, 60), MAX(max_lines, 1), NULL);
  }
  double widest = MIN_TEXT_WIDTH;
  for (GStrv line = remark->lines; *line; line++)
    widest = MAX(widest, ts_text_measure(*line, NOTE_FONT));
  remark->callout.box.width = ceil(widest) + 2 * NOTE_PADDING;
  remark->callout.box.height = g_strv_length(remark->lines) * NOTE_LINE + NOTE_PADDING + 1;
}

void ts_chart_place_remarks(TsChart *chart) {
  const TsChartSpec *spec = &chart->spec;
  chart->remarks = g_array_new(FALSE, FALSE, sizeof(Remark));
  g_array_set_clear_func(chart->remarks, clear_remark);
  g_autofree float *skyline = find_skyline(chart);
  for (guint i = 0; spec->findings && i < spec->findings->len; i++)
    add_finding(chart, skyline, i);
  guint n_findings = chart->remarks->len;
  for (guint i = 0; spec->notes && i < spec->notes->len; i++)
    add_note(chart, skyline, i);

  TsCallout *callouts[TS_MAX_CALLOUTS];
  guint count = MIN(chart->remarks->len, TS_MAX_CALLOUTS);
  double one_line = count <= n_findings + FEW_NOTES ? MIN(chart->plot.width / 2, MAX_ONE_LINE) : 0;
  for (guint shape = 0; shape < G_N_ELEMENTS(shapes); shape++) {
    double area = 0;
    for (guint i = 0; i < count; i++) {
      Remark *remark = remark_at(chart, i);
      if (remark->note)
        shape_note(remark, shapes[shape].width, shapes[shape].lines, shape == 0 ? one_line : 0);
      callouts[i] = &remark->callout;
      area += remark->callout.box.width * remark->callout.box.height;
    }
    gboolean buries_data = area > chart->plot.width * chart->plot.height * MAX_COVERED_SHARE &&
                           shapes[shape].lines > 0;
    if (!buries_data && ts_callouts_place(callouts, count, chart->plot, skyline))
      break;
  }
}

static void paint_leader(const TsChart *chart, TsPainter *painter, const Remark *remark) {
  const TsTheme *theme = chart->spec.theme;
  TsColour colour = ts_colour_faded(theme->text, 0.72);
  TsPoint anchor = remark->callout.anchor;
  ts_paint_line(painter, anchor, ts_callout_foot(&remark->callout), colour, 1);
  if (remark->right > remark->left) {
    double left = round(remark->left) + 0.5, right = round(remark->right) - 0.5,
           y = floor(anchor.y) + 0.5;
    ts_paint_rectangle(painter, (TsBox){left, y, right - left, ts_chart_base(chart) - y},
                       ts_colour_faded(theme->text, 0.06));
    painter->path(painter, (TsPoint[]){{left, y + 5}, {left, y}, {right, y}, {right, y + 5}}, 4,
                  colour, 1);
  } else {
    ts_paint_dot(painter, anchor, 3.5, theme->background);
    ts_paint_dot(painter, anchor, 2.5, theme->text);
  }
}

static void paint_callout(const TsChart *chart, TsPainter *painter, const Remark *remark) {
  const TsTheme *theme = chart->spec.theme;
  TsBox box = remark->callout.box;
  if (!remark->note) {
    ts_paint_badge(painter, ts_box_centre(box), ts_count(remark->index + 1).text, theme);
    return;
  }
  ts_paint_describe(painter, remark->note->text); // which a search finds across its lines
  painter->box(painter, box, 4,
               ts_colour_mix(theme->background, theme->grid, theme->dark ? 0.6 : 0), 0);
  painter->box(painter, ts_box_grown(box, -0.5), 4,
               ts_colour_mix(theme->dim_text, theme->background, 0.35), 1);
  gboolean single = !remark->lines[1];
  for (guint i = 0; remark->lines[i]; i++)
    ts_paint_text(painter, box.x + (single ? box.width / 2 : NOTE_PADDING),
                  box.y + (NOTE_PADDING + 1) / 2.0 + (i + 0.5) * NOTE_LINE, remark->lines[i],
                  NOTE_FONT, theme->text, single ? TS_ALIGN_CENTRE : TS_ALIGN_START);
  ts_paint_describe(painter, NULL);
}

void ts_chart_paint_remarks(const TsChart *chart, TsPainter *painter) {
  for (int boxes = 0; boxes < 2; boxes++)
    for (guint i = 0; i < chart->remarks->len; i++)
      if (remark_at(chart, i)->callout.placed)
        (boxes ? paint_callout : paint_leader)(chart, painter, remark_at(chart, i));
}

static const Remark *remark_over(const TsChart *chart, TsBox box) {
  for (guint i = 0; i < MIN(chart->remarks->len, TS_MAX_CALLOUTS); i++)
    if (remark_at(chart, i)->callout.placed &&
        ts_box_overlaps(remark_at(chart, i)->callout.box, box))
      return remark_at(chart, i);
  return NULL;
}

void ts_chart_hit_remarks(const TsChart *chart, TsPoint point, TsChartHit *hit) {
  const Remark *remark = remark_over(chart, ts_box_grown((TsBox){point.x, point.y, 0, 0}, 1));
  if (remark)
    *(remark->note ? &hit->note : &hit->finding) = remark->index;
}

gboolean ts_chart_remarks_cover(const TsChart *chart, TsBox box) {
  for (guint i = 0; i < MIN(chart->remarks->len, TS_MAX_CALLOUTS); i++)
    if (remark_at(chart, i)->callout.placed &&
        ts_callout_touches(&remark_at(chart, i)->callout, box))
      return TRUE;
  return FALSE;
}

static const Remark *find_note(const TsChart *chart, guint32 note) {
  for (guint i = 0; i < chart->remarks->len; i++)
    if (remark_at(chart, i)->note && remark_at(chart, i)->index == note)
      return remark_at(chart, i);
  return NULL;
}

gboolean ts_chart_note_box(const TsChart *chart, guint32 note, TsBox *box) {
  const Remark *remark = find_note(chart, note);
  if (!remark || !remark->callout.placed)
    return FALSE;
  *box = remark->callout.box;
  return TRUE;
}

gboolean ts_chart_abridges_note(const TsChart *chart, guint32 note) {
  const Remark *remark = find_note(chart, note);
  return remark && (remark->cut || !remark->callout.placed);
}

void ts_chart_note_offset(const TsChart *chart, guint32 note, double *dx, double *dy) {
  const Remark *remark = find_note(chart, note);
  *dx = *dy = 0;
  if (!remark || !remark->callout.placed)
    return;
  TsPoint centre = ts_box_centre(remark->callout.box);
  *dx = centre.x - remark->callout.anchor.x;
  *dy = centre.y - remark->callout.anchor.y;
}
