// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis.h"
#include "analysis/glossary.h"
#include "render/theme.h"

#include <gtk/gtk.h>

// A titled block of the stats panel. `copy_text`, unless NULL, gets a button.
GtkWidget *ts_box_add_block(gpointer box, const char *title, const char *copy_text);
// A label and a value. With a glossary `term`, clicking the row explains it. `detail` can be NULL.
GtkWidget *ts_box_add_fact(gpointer box, const char *label, const char *value, const char *term,
                           const char *detail);
void ts_box_add_section(gpointer box, const TsSection *section, const TsTheme *theme);
void ts_box_add_explanation(gpointer box, const TsExplanation *explanation);
// A command or an example, with a button to copy it. Nothing is added for NULL.
void ts_box_add_code(gpointer box, const char *code);
void ts_box_add_citation(gpointer box, const char *citation, const char *url);
