// SPDX-License-Identifier: BSD-3-Clause

#include "core/error.h"
#include "render/writers.h"

#include <glib/gi18n.h>
#include <math.h>

#define WEIGHT_OF_WHOLE_RUN 1e6 // for a share whose total is not known

static void flush(GString *text, FILE *file) {
  fwrite(text->str, 1, text->len, file);
  g_string_truncate(text, 0);
}

static void append_integer(GString *out, guint64 number) {
  char digits[20];
  char *start = digits + sizeof digits;
  do {
    *--start = '0' + number % 10;
    number /= 10;
  } while (number > 0);
  g_string_append_len(out, start, digits + sizeof digits - start);
}

static void append_field(GString *out, const char *text) {
  g_autofree char *line = ts_text_line(text ? text : "", G_MAXSIZE);
  // A spreadsheet would run such a field as a formula.
  char first = line[strspn(line, " ")];
  gboolean formula = first && strchr("=+-@", first);
  gboolean quoted = formula || strpbrk(line, "\",;");
  g_autoptr(GString) field = g_string_new(line);
  g_string_replace(field, "\"", "\"\"", 0);
  g_string_append_printf(out, "%s%s%s%s,", quoted ? "\"" : "", formula ? "'" : "", field->str,
                         quoted ? "\"" : "");
}

static GStrv group_fields(const TsSlice *slice) {
  GStrv fields = g_new0(char *, slice->n_groups + 1);
  for (guint32 i = 0; i < slice->n_groups; i++) {
    GString *text = g_string_new(NULL);
    append_field(text, slice->groups[i].name);
    append_field(text, slice->groups[i].context);
    fields[i] = g_string_free(text, FALSE);
  }
  return fields;
}

static int ascending(const void *a, const void *b) {
  guint32 first = *(const guint32 *)a, second = *(const guint32 *)b;
  return (first > second) - (first < second);
}

// ts_census_gather, with the groups listed in order.
static guint32 sum_groups(const TsSlice *slice, const TsCensus *census, guint64 *sums,
                          guint32 *present) {
  guint32 count = ts_census_gather(*census, slice->group_of_band, sums, present);
  qsort(present, count, sizeof *present, ascending);
  return count;
}

// `run` starts each row.
static void write_censuses(FILE *file, const TsSlice *slice, const char *run) {
  g_auto(GStrv) fields = group_fields(slice);
  g_autofree guint64 *sums = g_new0(guint64, slice->n_groups);
  g_autofree guint32 *present = g_new(guint32, slice->n_groups + 1);
  g_autoptr(GString) start = g_string_new(NULL);
  g_autoptr(GString) out = g_string_new(NULL);
  for (guint32 census = slice->first; census < slice->end && !ferror(file); census++) {
    char time[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_printf(start, "%s%u,%s,", run, census + 1,
                    g_ascii_formatd(time, sizeof time, "%.15g", slice->times[census]));
    guint32 count = sum_groups(slice, &slice->profile->heap->censuses[census], sums, present);
    if (count == 0)
      g_string_append_printf(out, "%s,,0\n", start->str);
    for (guint32 i = 0; i < count; i++) {
      g_string_append_len(out, start->str, start->len);
      g_string_append(out, fields[present[i]]);
      append_integer(out, sums[present[i]]);
      g_string_append_c(out, '\n');
      sums[present[i]] = 0;
    }
    flush(out, file);
  }
}

static void append_percent(GString *out, gboolean known, double percent, char after) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append_printf(out, "%s%c",
                         known ? g_ascii_formatd(text, sizeof text, "%.10g", percent) : "", after);
}

static void write_cost_centres(FILE *file, const TsTree *tree) {
  g_autoptr(GString) out = g_string_new("cost_centre,module,source,time_percent,alloc_percent\n");
  g_autoptr(GArray) costs = ts_top_cost_centres(tree, G_MAXUINT);
  for (guint i = 0; i < costs->len; i++) {
    const TsFlatCost *cost = &g_array_index(costs, TsFlatCost, i);
    const TsCostCentre *centre = &g_array_index(tree->centres, TsCostCentre, cost->centre);
    append_field(out, centre->label);
    append_field(out, centre->module);
    append_field(out, centre->source);
    append_percent(out, tree->has_time, cost->time, ',');
    append_percent(out, tree->has_alloc, cost->alloc, '\n');
  }
  flush(out, file);
}

gboolean ts_check_csv(const TsExport *export, GError **error) {
  if (export->chart.slice || export->diagnosis->profile->run->tree)
    return TRUE;
  g_set_error_literal(error, TS_ERROR, TS_ERROR_USAGE,
                      _("CSV needs a heap profile or a time profile, and this run has neither."));
  return FALSE;
}

void ts_write_csv(FILE *file, gconstpointer data) {
  const TsExport *export = data;
  if (!export->chart.slice) {
    write_cost_centres(file, export->diagnosis->profile->run->tree);
    return;
  }
  const TsSlice *before = export->comparison ? export->before.slice : NULL;
  fprintf(file, "%scensus,time_s,band,context,bytes\n", before ? "run," : "");
  if (before)
    write_censuses(file, before, "before,");
  write_censuses(file, export->chart.slice, before ? "after," : "");
}

// A semicolon would split a frame in two.
static void append_frame(GString *out, const char *module, const char *label) {
  g_autofree char *name = *module && !g_str_equal(module, label)
                              ? g_strjoin(".", module, label, NULL)
                              : g_strdup(label);
  g_autofree char *line = ts_text_line(name, G_MAXSIZE);
  g_string_append(out, g_strdelimit(line, ";", ':'));
}

static void write_stack(FILE *file, const char *stack, double weight) {
  if (weight >= 0.5)
    fprintf(file, "%s %" G_GUINT64_FORMAT "\n", stack, (guint64)MIN(round(weight), 0x1p63));
}

// What one unit of a cost weighs: bytes for memory, ticks for time where the report counts them.
static double unit_weight(const TsFlameSpec *spec) {
  const TsTree *tree = spec->costs->profile->tree;
  if (spec->weight == TS_COST_TIME)
    return (tree->has_ticks && tree->ticks > 0 && !spec->costs->time_follows_range
                ? tree->ticks
                : WEIGHT_OF_WHOLE_RUN) /
           100.0;
  if (spec->weight == TS_COST_ALLOC)
    return (tree->alloc_bytes > 0 ? tree->alloc_bytes : WEIGHT_OF_WHOLE_RUN) / 100.0;
  return 1;
}

static void write_tree(FILE *file, const TsFlameSpec *spec) {
  const TsTree *tree = spec->costs->profile->tree;
  guint32 root = spec->root < tree->nodes->len ? spec->root : 0;
  guint32 end = ts_tree_node(tree, root)->end;
  g_autofree gsize *lengths = g_new(gsize, end); // of each node's stack
  g_autoptr(GString) stack = g_string_new(NULL);
  double unit = unit_weight(spec);
  for (guint32 node = root; node < end; node++) {
    const TsCostCentre *centre = ts_tree_centre(tree, node);
    if (node > root) {
      g_string_truncate(stack, lengths[ts_tree_node(tree, node)->parent]);
      g_string_append_c(stack, ';');
    }
    append_frame(stack, centre->module, centre->label);
    lengths[node] = stack->len;
    write_stack(file, stack->str, spec->costs->individual[spec->weight][node] * unit);
  }
}

// Without a tree, each group at the range's highest census is a stack of one frame.
static void write_groups(FILE *file, const TsSlice *slice) {
  if (slice->first == slice->end)
    return;
  g_autofree guint64 *sums = g_new0(guint64, slice->n_groups);
  g_autofree guint32 *present = g_new(guint32, slice->n_groups + 1);
  guint32 census = ts_slice_highest_census(slice, slice->first, slice->end);
  guint32 count = sum_groups(slice, &slice->profile->heap->censuses[census], sums, present);
  for (guint32 i = 0; i < count; i++) {
    const TsGroup *group = &slice->groups[present[i]];
    g_autofree char *name = g_strjoin(" ", group->name, group->context, NULL);
    g_autoptr(GString) stack = g_string_new(NULL);
    append_frame(stack, "", name);
    write_stack(file, stack->str, sums[present[i]]);
  }
}

static gboolean has_weighted_tree(const TsExport *export) {
  const TsCosts *costs = export->flame.costs;
  return costs && costs->profile->tree && costs->individual[export->flame.weight];
}

gboolean ts_check_folded(const TsExport *export, GError **error) {
  if (has_weighted_tree(export) || export->chart.slice)
    return TRUE;
  g_set_error_literal(
      error, TS_ERROR, TS_ERROR_USAGE,
      _("Folded stacks need a heap profile or a cost-centre tree, and this run has neither."));
  return FALSE;
}

void ts_write_folded(FILE *file, gconstpointer data) {
  const TsExport *export = data;
  if (has_weighted_tree(export))
    write_tree(file, &export->flame);
  else
    write_groups(file, export->chart.slice);
}
