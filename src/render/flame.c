// SPDX-License-Identifier: BSD-3-Clause

#include "render/flame.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW 21
#define FONT ((TsFont){.size = 12})
#define MIN_WIDTH 1.0 // narrower frames are not laid out
#define MIN_NAMED_WIDTH 40
#define MAX_NAME 120 // characters
#define MAX_CALLERS 2
#define MAX_VECTOR_FRAMES 1000 // the widest are kept, to bound the size of a file

typedef struct {
  guint32 node, row;
  double x, width;
} Frame;

struct TsFlame {
  TsFlameSpec spec;
  const TsTree *tree;
  const double *weights; // inherited; NULL when the cost was not measured
  GArray *frames;        // Frame, row by row and left to right
  guint n_callers;
  gboolean any_marked;
};

static const Frame *frame_at(const TsFlame *flame, guint index) {
  return &g_array_index(flame->frames, Frame, index);
}

static void add_root(TsFlame *flame, double width) {
  guint32 root = flame->spec.root < flame->tree->nodes->len ? flame->spec.root : 0;
  flame->n_callers = MIN(ts_tree_node(flame->tree, root)->depth, MAX_CALLERS);
  for (guint row = flame->n_callers + 1; row-- > 0;
       root = ts_tree_node(flame->tree, root)->parent) {
    Frame frame = {root, row, 0, width};
    g_array_prepend_val(flame->frames, frame);
  }
}

static int by_falling_width(const void *a, const void *b) {
  const Frame *first = a, *second = b;
  if (first->width != second->width)
    return first->width < second->width ? 1 : -1;
  return (first->node > second->node) - (first->node < second->node);
}

static void add_callees(TsFlame *flame, Frame parent) {
  const TsTree *tree = flame->tree;
  guint32 end = ts_tree_node(tree, parent.node)->end;
  double sum = 0;
  for (guint32 child = parent.node + 1; child < end; child = ts_tree_node(tree, child)->end)
    sum += flame->weights[child];
  if (!(sum > 0))
    return;
  // A report's rounded percentages can add up to more than the caller's.
  double unit = parent.width / MAX(sum, flame->weights[parent.node]);
  guint first = flame->frames->len;
  for (guint32 child = parent.node + 1; child < end; child = ts_tree_node(tree, child)->end) {
    Frame frame = {child, parent.row + 1, 0, flame->weights[child] * unit};
    if (frame.width >= MIN_WIDTH)
      g_array_append_val(flame->frames, frame);
  }
  Frame *callees = &g_array_index(flame->frames, Frame, first);
  guint count = flame->frames->len - first;
  qsort(callees, count, sizeof *callees, by_falling_width);
  for (guint i = 0; i < count; i++)
    callees[i].x = i > 0 ? callees[i - 1].x + callees[i - 1].width : parent.x;
}

TsFlame *ts_flame_new(const TsFlameSpec *spec, double width) {
  TsFlame *flame = g_new(TsFlame, 1);
  *flame = (TsFlame){*spec, spec->costs->profile->tree, spec->costs->inherited[spec->weight],
                     .frames = g_array_new(FALSE, FALSE, sizeof(Frame))};
  if (!flame->tree || !flame->weights || flame->tree->nodes->len == 0)
    return flame;
  add_root(flame, width);
  for (guint i = flame->n_callers; i < flame->frames->len; i++) {
    flame->any_marked |= spec->marked && spec->marked[frame_at(flame, i)->node];
    add_callees(flame, *frame_at(flame, i));
  }
  return flame;
}

void ts_flame_free(TsFlame *flame) {
  g_array_unref(flame->frames);
  g_free(flame);
}

double ts_flame_height(const TsFlame *flame) {
  guint count = flame->frames->len;
  return count > 0 ? (frame_at(flame, count - 1)->row + 1.0) * ROW : 0;
}

// The first frame in the row at `y` or below it.
static guint first_frame_from(const TsFlame *flame, double y) {
  guint low = 0, high = flame->frames->len;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    if ((frame_at(flame, middle)->row + 1.0) * ROW <= y)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static TsBox box_of(const Frame *frame) {
  double left = round(frame->x), width = round(frame->x + frame->width) - left;
  return (TsBox){left, (double)frame->row * ROW, width > 2 ? width - 1 : width, ROW - 1};
}

guint32 ts_flame_hit(const TsFlame *flame, double x, double y) {
  for (guint i = first_frame_from(flame, y); i < flame->frames->len; i++) {
    const Frame *frame = frame_at(flame, i);
    if (box_of(frame).y > y)
      break;
    if (x >= frame->x && x < frame->x + frame->width)
      return frame->node;
  }
  return TS_NONE;
}

gboolean ts_flame_box(const TsFlame *flame, guint32 node, TsBox *box) {
  for (guint i = 0; i < flame->frames->len; i++)
    if (frame_at(flame, i)->node == node) {
      *box = box_of(frame_at(flame, i));
      return TRUE;
    }
  return FALSE;
}

static TsText weight_text(const TsFlame *flame, guint32 node) {
  gboolean percent = flame->spec.weight == TS_COST_TIME || flame->spec.weight == TS_COST_ALLOC;
  double weight = flame->weights[node];
  return percent ? ts_percent(MIN(weight, 100)) : ts_bytes(weight); // rounded shares can pass 100
}

// A module has one hue, and its cost centres differ a little in shade.
static TsColour fill_of(const TsFlame *flame, const Frame *frame) {
  const TsTheme *theme = flame->spec.theme;
  if (frame->row < flame->n_callers)
    return theme->grid;
  if (flame->any_marked && flame->spec.marked[frame->node])
    return theme->accent;
  const TsCostCentre *centre = ts_tree_centre(flame->tree, frame->node);
  const char *module = *centre->module ? centre->module : centre->label;
  // The pale half of the colours goes under dark text, and the deep half under light text.
  guint hue = 2 * ts_hash_bytes(module, strlen(module)) + !theme->dark;
  double wash = 0.14 + g_str_hash(centre->label) % 4 * 0.05;
  TsColour fill = ts_colour_mix(ts_theme_colour(theme, hue), theme->background, wash);
  return flame->any_marked ? ts_colour_mix(fill, theme->background, 0.55) : fill;
}

static void paint_name(const TsFlame *flame, TsPainter *painter, const Frame *frame, TsColour ink) {
  const TsCostCentre *centre = ts_tree_centre(flame->tree, frame->node);
  TsBox box = ts_box_grown(box_of(frame), -5);
  double y = ts_box_centre(box).y;
  g_autofree char *label = ts_text_line(centre->label, MAX_NAME);
  g_autofree char *name = ts_text_measure(label, FONT) <= box.width
                              ? g_strdup(label)
                              : ts_text_start(label, FONT, box.width);
  ts_paint_text(painter, box.x, y, name, FONT, ink, TS_ALIGN_START);
  double used = ts_text_measure(name, FONT) + 8;
  if (box.width - used < 60)
    return;
  TsText weight = weight_text(flame, frame->node);
  ts_paint_text(painter, box.x + box.width, y, weight.text, FONT, ts_colour_faded(ink, 0.75),
                TS_ALIGN_END);
  g_autofree char *module = ts_text_line(centre->module, 80);
  if (!g_str_equal(module, label) &&
      used + ts_text_measure(module, FONT) + ts_text_measure(weight.text, FONT) + 12 < box.width)
    ts_paint_text(painter, box.x + used, y, module, FONT, ts_colour_faded(ink, 0.62),
                  TS_ALIGN_START);
}

static void paint_frame(const TsFlame *flame, TsPainter *painter, const Frame *frame) {
  if (painter->describe) {
    const TsCostCentre *centre = ts_tree_centre(flame->tree, frame->node);
    g_autofree char *name = g_strjoin(" ", centre->label, centre->module, NULL);
    g_autofree char *line = ts_text_line(name, 70);
    g_autofree char *text = g_strjoin(" · ", line, weight_text(flame, frame->node).text, NULL);
    ts_paint_describe(painter, text);
  }
  TsColour fill = fill_of(flame, frame);
  painter->box(painter, box_of(frame), frame->width >= MIN_NAMED_WIDTH ? 2 : 0, fill, 0);
  if (frame->width >= MIN_NAMED_WIDTH)
    paint_name(flame, painter, frame, ts_colour_ink(fill));
  ts_paint_describe(painter, NULL);
}

void ts_flame_paint(const TsFlame *flame, TsPainter *painter, double top, double bottom) {
  guint first = first_frame_from(flame, top), count = first_frame_from(flame, bottom) - first;
  if (count == 0)
    return;
  g_autofree Frame *frames = g_memdup2(frame_at(flame, first), count * sizeof *frames);
  if (painter->pixels == 0 && count > MAX_VECTOR_FRAMES) {
    qsort(frames, count, sizeof *frames, by_falling_width);
    count = MAX_VECTOR_FRAMES;
  }
  for (guint i = 0; i < count; i++)
    paint_frame(flame, painter, &frames[i]);
}

void ts_flame_draw(const TsFlame *flame, cairo_t *cr) {
  double left, top, right, bottom;
  cairo_clip_extents(cr, &left, &top, &right, &bottom);
  TsPainter painter = ts_cairo_painter(cr, 1);
  ts_flame_paint(flame, &painter, top, bottom + ROW);
}

const char *ts_flame_caption(TsCost weight) {
  static const char *const captions[TS_N_COSTS] = {
      N_("Width is live bytes at the peak. Callees are sorted by size, not by when they ran."),
      N_("Width is mean live bytes. Callees are sorted by size, not by when they ran."),
      N_("Width is the share of time. Callees are sorted by size, not by when they ran."),
      N_("Width is the share of allocation. Callees are sorted by size, not by when they ran."),
  };
  return _(captions[weight]);
}
