// SPDX-License-Identifier: BSD-3-Clause

#include "render/text.h"

#include <math.h>
#include <pango/pangocairo.h>

#define FAMILIES "Cantarell,Helvetica,Arial,sans-serif" // of much the same widths
#define MAX_CACHED_LAYOUTS 2048
#define NARROWEST_CHARACTER 0.25 // of the font's size
#define UTF8_MAX_BYTES 4
#define MAX_WRAPPED_CHARACTERS 8000

// Pango's default font map is one for each thread, and each would load the fonts again. All threads
// share this one instead, holding the lock for one piece of text at a time.
static GMutex lock;
static PangoContext *context;
static GHashTable *layouts;

static char *clean(const char *text, gsize limit, gboolean keep_breaks) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  gsize length = g_utf8_strlen(valid, -1);
  gsize head = length > limit ? limit / 2 : length;
  GString *result = g_string_new(NULL);
  const char *at = valid;
  for (gsize i = 0; *at; i++, at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    // XML forbids the last two.
    gboolean unfit =
        g_unichar_iscntrl(c) || c == 0x2028 || c == 0x2029 || c == 0xfffe || c == 0xffff;
    if (i == head) {
      c = 0x2026;
      at = g_utf8_offset_to_pointer(at, length - limit);
    } else if (unfit && !(keep_breaks && c == '\n')) {
      c = ' ';
    }
    g_string_append_unichar(result, c);
  }
  return g_string_free(result, FALSE);
}

char *ts_text_line(const char *text, gsize limit) {
  return clean(text, limit, FALSE);
}

char *ts_text_lines(const char *text, gsize limit) {
  return clean(text, limit, TRUE);
}

static void create_context(void) {
  g_autoptr(PangoFontMap) map = pango_cairo_font_map_new();
  context = pango_font_map_create_context(map);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  // Before 1.17.4 cairo snaps glyphs to pixels itself, which spaces them unevenly.
  pango_context_set_round_glyph_positions(context,
                                          cairo_version() < CAIRO_VERSION_ENCODE(1, 17, 4));
  layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static PangoLayout *new_layout(const char *text, TsFont font) {
  if (!context)
    create_context();
  g_autoptr(PangoFontDescription) description = pango_font_description_new();
  pango_font_description_set_family_static(description, font.mono ? "monospace" : FAMILIES);
  pango_font_description_set_weight(description,
                                    font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
  // Ligatures would keep a search in a PDF from finding "filter".
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0,tnum=1"));
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  PangoLayout *layout = pango_layout_new(context);
  pango_layout_set_font_description(layout, description);
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_text(layout, text, -1);
  return layout;
}

static PangoLayoutLine *shaped_line(const char *line, TsFont font) {
  g_autofree char *key =
      g_strdup_printf("%d %d%d%s", (int)(font.size * 10), font.bold, font.mono, line);
  PangoLayout *layout = layouts ? g_hash_table_lookup(layouts, key) : NULL;
  if (!layout) {
    layout = new_layout(line, font);
    if (g_hash_table_size(layouts) >= MAX_CACHED_LAYOUTS)
      g_hash_table_remove_all(layouts);
    g_hash_table_insert(layouts, g_steal_pointer(&key), layout);
  }
  return pango_layout_get_line_readonly(layout, 0);
}

double ts_text_measure(const char *line, TsFont font) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  PangoRectangle extents;
  pango_layout_line_get_extents(shaped_line(line, font), NULL, &extents);
  return pango_units_to_double(extents.width);
}

void ts_text_show(cairo_t *cr, const char *line, TsFont font, gboolean as_outlines) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  cairo_move_to(cr, 0, 0);
  (as_outlines ? pango_cairo_layout_line_path
               : pango_cairo_show_layout_line)(cr, shaped_line(line, font));
  cairo_fill(cr);
}

char *ts_text_family(void) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  const PangoGlyphItem *run = shaped_line("0", (TsFont){.size = 12})->runs->data;
  if (!run->item->analysis.font)
    return g_strdup(FAMILIES);
  g_autoptr(PangoFontDescription) font = pango_font_describe(run->item->analysis.font);
  const char *family = pango_font_description_get_family(font);
  return g_str_has_prefix(FAMILIES, family) ? g_strdup(FAMILIES)
                                            : g_strdup_printf("'%s'," FAMILIES, family);
}

char *ts_text_fit(const char *text, TsFont font, double width) {
  double limit = width / (font.size * NARROWEST_CHARACTER);
  while (limit >= 4) {
    g_autofree char *line = ts_text_line(text, limit);
    double measured = ts_text_measure(line, font);
    if (measured <= width)
      return g_steal_pointer(&line);
    limit = g_utf8_strlen(line, -1) * width / measured - 0.5;
  }
  return g_strdup("");
}

char *ts_text_start(const char *line, TsFont font, double width) {
  double limit = g_utf8_strlen(line, -1);
  for (;;) {
    g_autofree char *start = g_utf8_substring(line, 0, (glong)limit);
    g_autofree char *shorter = g_strconcat(start, "…", NULL);
    double measured = ts_text_measure(shorter, font);
    if (limit < 1 || measured <= width)
      return g_steal_pointer(&shorter);
    limit = MAX(floor(limit) * width / measured - 0.01, 0);
  }
}

static void add_attribute(PangoAttrList *attributes, PangoAttribute *attribute, guint start,
                          guint end) {
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert(attributes, attribute);
}

// "1.5 MiB" and "-hc" stay on one line, and a qualified name breaks at its dots.
static void guide_breaks(PangoLayout *layout, const char *text) {
  g_autoptr(PangoAttrList) attributes = pango_attr_list_copy(pango_layout_get_attributes(layout));
  gboolean is_name = !strchr(text, ' ');
  for (guint i = 0; text[i] && text[i + 1]; i++) {
    const char *at = text + i;
    if (g_ascii_isdigit(at[0]) && at[1] == ' ' && at[2] && strchr("BKMGTs", at[2]))
      add_attribute(attributes, pango_attr_allow_breaks_new(FALSE), i, i + 3);
    else if (at[0] == '-' && g_ascii_isalpha(at[1]))
      add_attribute(attributes, pango_attr_allow_breaks_new(FALSE), i, i + 2);
    else if (is_name && at[0] == '.' && g_ascii_isalpha(at[1]))
      add_attribute(attributes, pango_attr_word_new(), i + 1, i + 1 + strcspn(at + 1, "./"));
  }
  pango_layout_set_attributes(layout, attributes);
}

static GPtrArray *break_lines(const char *text, TsFont font, double width) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  g_autoptr(PangoLayout) layout = new_layout(text, font);
  guide_breaks(layout, text);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width(layout, pango_units_from_double(CLAMP(width, 1, 100000)));
  GPtrArray *lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (GSList *item = pango_layout_get_lines_readonly(layout); item; item = item->next) {
    const PangoLayoutLine *line = item->data;
    g_ptr_array_add(lines, g_strchomp(g_strndup(text + line->start_index, line->length)));
  }
  return lines;
}

GStrv ts_text_wrap(const char *text, TsFont font, double width, guint max_lines, gboolean *cut) {
  // No more is shaped than could be shown.
  double room =
      MIN(max_lines * MAX(width, 1) / (font.size * NARROWEST_CHARACTER), MAX_WRAPPED_CHARACTERS);
  g_autofree char *start = g_strndup(text, strnlen(text, UTF8_MAX_BYTES * (room + 2)));
  g_autofree char *whole = g_strstrip(ts_text_lines(start, G_MAXSIZE));
  gboolean overflows = g_utf8_strlen(whole, -1) > room;
  if (overflows)
    *g_utf8_offset_to_pointer(whole, room) = '\0';
  GPtrArray *lines = break_lines(whole, font, width);
  if (overflows || lines->len > max_lines) {
    overflows = TRUE;
    g_ptr_array_set_size(lines, MIN(lines->len, max_lines));
    g_autofree char *last = g_ptr_array_steal_index(lines, lines->len - 1);
    g_ptr_array_add(lines, ts_text_start(last, font, width));
  }
  if (cut)
    *cut = overflows;
  return (GStrv)g_ptr_array_free(lines, FALSE);
}
