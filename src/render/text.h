// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <cairo.h>
#include <glib.h>

// Measures and draws plain text, the same at every scale. Any thread can call these.

typedef struct {
  double size;
  gboolean bold, mono;
} TsFont;

// A CSS list of families, led by the one that text is measured in on this machine.
char *ts_text_family(void);

// `text` as valid UTF-8 on one line, with blanks for control characters, and shortened in the
// middle to `limit` characters.
char *ts_text_line(const char *text, gsize limit);
// The same, but line breaks stay.
char *ts_text_lines(const char *text, gsize limit);

// `line` comes from one of the functions here, or from the program itself.
double ts_text_measure(const char *line, TsFont font);
// With its baseline at the origin. Outlines keep an even spacing at any scale, but are not text.
void ts_text_show(cairo_t *cr, const char *line, TsFont font, gboolean as_outlines);

// One line, shortened in the middle to fit. It is empty when nothing worth reading would be left.
char *ts_text_fit(const char *text, TsFont font, double width);
// As much of the start of a line as fits, and an ellipsis.
char *ts_text_start(const char *line, TsFont font, double width);
// From one to `max_lines` lines, the last ending in an ellipsis if `cut` (which can be NULL) is
// set.
GStrv ts_text_wrap(const char *text, TsFont font, double width, guint max_lines, gboolean *cut);
