// SPDX-License-Identifier: BSD-3-Clause

#include "render/flow.h"

#include <math.h>

#define BODY ((TsFont){.size = 13})
#define STRONG ((TsFont){.size = 13, .bold = TRUE})
#define HEADING ((TsFont){.size = 15, .bold = TRUE})
#define SMALL ((TsFont){.size = 11})
#define CODE ((TsFont){.size = 11, .mono = TRUE})
#define LEADING 1.36
#define INDENT 27
#define KEY_WIDTH 18
#define MIN_REMARK_WIDTH 44     // of one that has to be shortened
#define MIN_TWO_ENDED_WIDTH 130 // below which only its start is kept
#define MAX_FIRST_SENTENCE 4    // lines
#define CELL_GAP 14

// A line of text or a rectangle, placed from the top left of its strip.
typedef struct {
  char *text;
  TsBox box; // for text, only the start of its middle line
  TsFont font;
  TsColour colour;
  TsAlign align;
  gboolean badge;
} Mark;

typedef struct {
  guint end_mark;
  double space, height; // the space above it is dropped at the top of a column
  TsBreak before;
  guint header; // one more than the strip of its table's header, or 0
} Strip;

struct TsFlow {
  const TsTheme *theme;
  double width;
  guint max_lines;
  GArray *marks, *strips;
  Strip next; // the space and break before the strip being filled
};

static void clear_mark(gpointer data) {
  g_free(((Mark *)data)->text);
}

static double line_height(TsFont font) {
  return round(font.size * LEADING);
}

static void put_text(TsFlow *flow, double x, double y, const char *text, TsFont font,
                     TsColour colour, TsAlign align) {
  Mark mark = {g_strdup(text), {x, y, 0, 0}, font, colour, align, FALSE};
  g_array_append_val(flow->marks, mark);
}

static void put_box(TsFlow *flow, TsBox box, TsColour colour) {
  Mark mark = {.box = box, .colour = colour};
  g_array_append_val(flow->marks, mark);
}

static void end_strip(TsFlow *flow, double height) {
  flow->next.end_mark = flow->marks->len;
  flow->next.height = height;
  g_array_append_val(flow->strips, flow->next);
  flow->next = (Strip){.before = TS_BREAK_LINE};
}

// Leaves out whole sentences, and lets the first take more lines rather than cut it short.
static GStrv wrap_sentences(const char *text, TsFont font, double width, guint max_lines) {
  gboolean cut;
  GStrv lines = ts_text_wrap(text, font, width, max_lines, &cut);
  if (!cut)
    return lines;
  g_autofree char *shown = g_strjoinv(" ", lines);
  g_strfreev(lines);
  const char *stop = g_strrstr_len(text, strlen(shown), ". ");
  if (!stop)
    stop = strstr(text, ". ");
  g_autofree char *sentences = stop ? g_strndup(text, stop + 1 - text) : g_strdup(text);
  return ts_text_wrap(sentences, font, width, MAX(max_lines, MAX_FIRST_SENTENCE), NULL);
}

static void put_wrapped(TsFlow *flow, GStrv lines, double x, TsFont font, TsColour colour) {
  for (GStrv line = lines; *line; line++) {
    put_text(flow, x, line_height(font) / 2, *line, font, colour, TS_ALIGN_START);
    end_strip(flow, line_height(font));
  }
}

static void put_lines(TsFlow *flow, const char *text, double x, double width, TsFont font,
                      TsColour colour) {
  g_auto(GStrv) lines = wrap_sentences(text, font, width, MAX(flow->max_lines, 1));
  put_wrapped(flow, lines, x, font, colour);
}

static void put_code(TsFlow *flow, const char *text, double x) {
  TsColour shade = ts_colour_mix(flow->theme->grid, flow->theme->background, 0.45);
  g_auto(GStrv) lines =
      ts_text_wrap(text, CODE, flow->width - x - 16, MAX(flow->max_lines, 1), NULL);
  double height = g_strv_length(lines) * line_height(CODE) + 10;
  put_box(flow, (TsBox){x, 0, flow->width - x, height}, shade);
  for (guint i = 0; lines[i]; i++)
    put_text(flow, x + 8, 5 + (i + 0.5) * line_height(CODE), lines[i], CODE, flow->theme->text,
             TS_ALIGN_START);
  end_strip(flow, height);
}

static void put_item(TsFlow *flow, const TsBlock *item) {
  const TsTheme *theme = flow->theme;
  double width = flow->width - INDENT, middle = line_height(BODY) / 2;
  put_text(flow, TS_BADGE_SIZE / 2.0, middle, item->tag, STRONG, theme->text, TS_ALIGN_CENTRE);
  g_array_index(flow->marks, Mark, flow->marks->len - 1).badge = item->badge;
  g_autofree char *lead = ts_text_fit(item->lead, STRONG, width);
  put_text(flow, INDENT, middle, lead, STRONG, theme->text, TS_ALIGN_START);
  double used = ts_text_measure(lead, STRONG) + 10;
  // A short note follows on the same line. So does a short finding, if it has to.
  gboolean cut = TRUE;
  g_auto(GStrv) rest = NULL;
  if (width - used > 40 && (item->badge ? flow->max_lines == 0 : strlen(item->text) < 120))
    rest = ts_text_wrap(item->text, BODY, width - used, 1, &cut);
  if (!cut)
    put_text(flow, INDENT + used, middle, rest[0], BODY, theme->text, TS_ALIGN_START);
  end_strip(flow, line_height(BODY));
  if (!cut || (item->badge && flow->max_lines == 0))
    return;
  // A user's own words outlast the findings, and are never dropped without a sign.
  g_auto(GStrv) lines = item->badge
                            ? wrap_sentences(item->text, BODY, width, flow->max_lines)
                            : ts_text_wrap(item->text, BODY, width, MAX(flow->max_lines, 2), NULL);
  put_wrapped(flow, lines, INDENT, BODY, theme->text);
}

// Where the parts of a table's rows go.
typedef struct {
  double name_x;
  double starts[TS_MAX_COLUMNS], ends[TS_MAX_COLUMNS]; // of each column of figures
  double bar_x, bar_width;
} Grid;

static double widest_cell(const TsBlock *table, guint column) {
  double widest = 0;
  for (guint i = 0; i < table->rows->len; i++)
    widest = MAX(widest, ts_text_measure(ts_block_row(table, i)->cells[column],
                                         i == 0 && table->has_header ? SMALL : BODY));
  return widest;
}

static Grid measure_table(const TsFlow *flow, const TsBlock *table) {
  Grid grid = {0};
  double right = flow->width;
  for (guint column = table->n_columns; column-- > 1;) {
    grid.ends[column] = right;
    grid.starts[column] = right - MIN(widest_cell(table, column), flow->width * 0.6);
    right = grid.starts[column] - CELL_GAP * (flow->width > 500 ? 2 : 1);
  }
  for (guint i = 0; i < table->rows->len; i++)
    if (ts_block_row(table, i)->key != TS_KEY_NONE)
      grid.name_x = KEY_WIDTH;
  grid.ends[0] = right;
  if (table->bars == TS_BARS_EACH) {
    double after_names = ceil(widest_cell(table, 0)) + 1 + CELL_GAP;
    grid.bar_x = round(MIN(MAX(flow->width * 0.42, MIN(after_names, right * 0.75)), right));
    grid.bar_width = right - grid.bar_x;
    grid.ends[0] = grid.bar_x - CELL_GAP;
  }
  return grid;
}

static void put_figures(TsFlow *flow, const TsBlock *table, const TsRow *row, const Grid *grid,
                        TsFont font, TsColour colour) {
  for (guint column = 1; column < table->n_columns; column++) {
    double room = grid->ends[column] - grid->starts[column];
    const char *cell = row->cells[column];
    g_autofree char *text =
        ts_text_measure(cell, font) > room + 0.01 ? ts_text_fit(cell, font, room) : g_strdup(cell);
    put_text(flow, grid->ends[column], line_height(font) / 2, text, font, colour, TS_ALIGN_END);
  }
}

static void put_header(TsFlow *flow, const TsBlock *table, const Grid *grid) {
  const TsRow *row = ts_block_row(table, 0);
  TsColour colour = flow->theme->dim_text;
  g_autofree char *title = ts_text_fit(row->cells[0], SMALL, grid->ends[0]);
  put_text(flow, 0, line_height(SMALL) / 2, title, SMALL, colour, TS_ALIGN_START);
  put_figures(flow, table, row, grid, SMALL, colour);
  put_box(flow, (TsBox){0, line_height(SMALL) + 3, flow->width, 1}, flow->theme->other);
  end_strip(flow, line_height(SMALL) + 4);
}

static char *fit_remark(const char *remark, double room) {
  return room < MIN_TWO_ENDED_WIDTH && ts_text_measure(remark, SMALL) > room
             ? ts_text_start(remark, SMALL, room)
             : ts_text_fit(remark, SMALL, room);
}

// Names and their remarks are cut in the middle, since both of their ends matter.
static void put_row_text(TsFlow *flow, const TsRow *row, const Grid *grid) {
  const TsTheme *theme = flow->theme;
  double x = grid->name_x, room = grid->ends[0] - x, middle = line_height(BODY) / 2;
  if (!row->cells[1] || !*row->cells[1])
    room = flow->width - x;
  if (flow->max_lines > 1) {
    put_lines(flow, row->cells[0], x, room, BODY, theme->text);
    if (row->remark)
      put_lines(flow, row->remark, x, flow->width - x, SMALL, theme->dim_text);
    return;
  }
  g_autofree char *name = ts_text_fit(row->cells[0], BODY, room);
  put_text(flow, x, middle, name, BODY, theme->text, TS_ALIGN_START);
  if (flow->max_lines == 1) {
    end_strip(flow, line_height(BODY));
    room = flow->width - x;
    middle = line_height(SMALL) / 2;
  } else {
    x += ts_text_measure(name, BODY) + 7;
    room = grid->ends[0] - x;
  }
  if (row->remark && (room > MIN_REMARK_WIDTH || ts_text_measure(row->remark, SMALL) <= room)) {
    g_autofree char *remark = fit_remark(row->remark, room);
    put_text(flow, x, middle + (flow->max_lines == 0), remark, SMALL, theme->dim_text,
             TS_ALIGN_START);
  }
  if (flow->max_lines == 0 || row->remark)
    end_strip(flow, 2 * middle);
}

static void put_row(TsFlow *flow, const TsBlock *table, const TsRow *row, const Grid *grid) {
  double middle = line_height(BODY) / 2;
  if (row->key != TS_KEY_NONE) {
    double height = row->key == TS_KEY_AREA ? 11 : 2;
    put_box(flow, (TsBox){0, ceil(middle - height / 2), 11, height}, row->colour);
  }
  if (table->bars == TS_BARS_EACH && row->bar > 0)
    put_box(flow, (TsBox){grid->bar_x, middle - 5, MAX(row->bar * grid->bar_width, 1), 11},
            row->colour);
  put_figures(flow, table, row, grid, BODY, flow->theme->text);
  put_row_text(flow, row, grid);
}

static void put_joined_bar(TsFlow *flow, const TsBlock *table) {
  double along = 0;
  for (guint i = 0; i < table->rows->len; i++) {
    const TsRow *row = ts_block_row(table, i);
    double width = row->bar * flow->width;
    if (width > 0)
      put_box(flow, (TsBox){along, 0, width > 3 ? width - 1 : width, 16}, row->colour);
    along += width;
  }
  end_strip(flow, 19);
}

static void put_table(TsFlow *flow, const TsBlock *table) {
  Grid grid = measure_table(flow, table);
  if (table->bars == TS_BARS_JOINED)
    put_joined_bar(flow, table);
  if (table->has_header)
    put_header(flow, table, &grid);
  guint header = table->has_header ? flow->strips->len : 0;
  for (guint i = table->has_header; i < table->rows->len; i++) {
    flow->next.header = header;
    flow->next.space = MAX(flow->next.space, flow->max_lines > 1 ? 5 : 3);
    // A row is not left alone at either end of its table.
    if (i > table->has_header + 1U && i + 1 < table->rows->len)
      flow->next.before = TS_BREAK_BLOCK;
    // Rules lead the eye across a page.
    if (flow->max_lines == TS_FLOW_ALL_LINES && i > (guint)table->has_header) {
      flow->next.space = 7;
      put_box(flow, (TsBox){0, -4, flow->width, 0.6}, flow->theme->grid);
    }
    put_row(flow, table, ts_block_row(table, i), &grid);
  }
}

static void put_block(TsFlow *flow, const TsBlock *block) {
  const TsTheme *theme = flow->theme;
  double x = block->indented ? INDENT : 0;
  switch (block->kind) {
  case TS_BLOCK_HEADING:
    flow->next.space = flow->max_lines > 1 ? 22 : 14;
    put_lines(flow, block->text, 0, flow->width, HEADING, theme->text);
    break;
  case TS_BLOCK_TEXT:
    put_lines(flow, block->text, x, flow->width - x, BODY, theme->text);
    break;
  case TS_BLOCK_ASIDE:
    put_lines(flow, block->text, x, flow->width - x, block->url ? SMALL : BODY, theme->dim_text);
    if (block->url && !strstr(block->text, block->url))
      put_lines(flow, block->url, x, flow->width - x, SMALL, theme->dim_text);
    break;
  case TS_BLOCK_CODE:
    put_code(flow, block->text, x);
    break;
  case TS_BLOCK_ITEM:
    flow->next.space = flow->max_lines > 0 ? 9 : 3;
    put_item(flow, block);
    break;
  case TS_BLOCK_TABLE:
    put_table(flow, block);
    break;
  }
}

TsFlow *ts_flow_new(const GPtrArray *blocks, const TsTheme *theme, double width, guint max_lines) {
  TsFlow *flow = g_new(TsFlow, 1);
  *flow = (TsFlow){theme,
                   width,
                   max_lines,
                   g_array_new(FALSE, FALSE, sizeof(Mark)),
                   g_array_new(FALSE, FALSE, sizeof(Strip)),
                   {0}};
  g_array_set_clear_func(flow->marks, clear_mark);
  gboolean after_heading = FALSE;
  for (guint i = 0; i < blocks->len; i++) {
    const TsBlock *block = g_ptr_array_index(blocks, i);
    gboolean leads = block->kind == TS_BLOCK_HEADING || block->kind == TS_BLOCK_ITEM;
    flow->next = (Strip){.space = 7, .before = leads ? TS_BREAK_SECTION : TS_BREAK_BLOCK};
    if (after_heading)
      flow->next.before = TS_BREAK_LINE;
    put_block(flow, block);
    after_heading = block->kind == TS_BLOCK_HEADING;
  }
  return flow;
}

void ts_flow_free(TsFlow *flow) {
  g_array_unref(flow->marks);
  g_array_unref(flow->strips);
  g_free(flow);
}

guint ts_flow_length(const TsFlow *flow) {
  return flow->strips->len;
}

static const Strip *strip_at(const TsFlow *flow, guint index) {
  return &g_array_index(flow->strips, Strip, index);
}

// The room for the header that is repeated when a column starts within a table.
static double repeated_height(const TsFlow *flow, guint first) {
  const Strip *strip = strip_at(flow, first);
  return strip->header ? strip_at(flow, strip->header - 1)->height + strip->space : 0;
}

static double advance(const TsFlow *flow, guint first, guint index) {
  const Strip *strip = strip_at(flow, index);
  return strip->height + (index > first ? strip->space : repeated_height(flow, first));
}

double ts_flow_height(const TsFlow *flow, guint first, guint end) {
  double height = 0;
  for (guint i = first; i < end; i++)
    height += advance(flow, first, i);
  return height;
}

guint ts_flow_fit(const TsFlow *flow, guint first, double height, TsBreak wanted) {
  guint end = first, length = flow->strips->len;
  for (; end < length; end++) {
    height -= advance(flow, first, end);
    if (height < 0)
      break;
  }
  if (end == length)
    return end;
  for (int quality = wanted; quality >= 0; quality--)
    for (guint at = end; at > first; at--)
      if ((int)strip_at(flow, at)->before >= quality)
        return at;
  return first + 1;
}

static void paint_mark(const TsFlow *flow, TsPainter *painter, const Mark *mark, TsPoint origin) {
  TsBox box = {origin.x + mark->box.x, origin.y + mark->box.y, mark->box.width, mark->box.height};
  if (!mark->text)
    painter->box(painter, box, box.height > 2 ? 2 : 0, mark->colour, 0);
  else if (mark->badge)
    ts_paint_badge(painter, (TsPoint){box.x, box.y}, mark->text, flow->theme);
  else
    ts_paint_text(painter, box.x, box.y, mark->text, mark->font, mark->colour, mark->align);
}

static void paint_strip(const TsFlow *flow, TsPainter *painter, guint index, TsPoint origin) {
  guint mark = index > 0 ? strip_at(flow, index - 1)->end_mark : 0;
  for (; mark < strip_at(flow, index)->end_mark; mark++)
    paint_mark(flow, painter, &g_array_index(flow->marks, Mark, mark), origin);
}

void ts_flow_paint(const TsFlow *flow, TsPainter *painter, guint first, guint end, TsPoint origin) {
  for (guint i = first; i < end; i++) {
    const Strip *strip = strip_at(flow, i);
    if (i == first && strip->header)
      paint_strip(flow, painter, strip->header - 1, origin);
    origin.y += advance(flow, first, i);
    paint_strip(flow, painter, i, (TsPoint){origin.x, origin.y - strip->height});
  }
}

TsBreak ts_flow_break(const TsFlow *flow, guint strip) {
  return strip < flow->strips->len ? strip_at(flow, strip)->before : TS_BREAK_SECTION;
}
