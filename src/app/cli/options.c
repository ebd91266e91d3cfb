// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/options.h"

#include "analysis/pattern.h"
#include "app/cli/page.h"
#include "core/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_FIGURE_SIDE 200
#define MAX_FIGURE_SIDE 10000
#define MAX_BANDS 1000000
#define FILE_SETS (TS_OPTIONS_WINDOW | TS_OPTIONS_DATA | TS_OPTIONS_LIMITS)
#define ALL_SETS (FILE_SETS | TS_OPTIONS_NAMES)

// Stores an option's value. The error is the cause alone.
typedef gboolean Parser(TsOptions *options, const char *value, GError **error);

typedef struct {
  const char *name;
  TsOptionSet sets;
  char letter;
  Parser *parse;
  const char *placeholder;
  const char *help;
  gsize flag; // where an option without a value goes in TsOptions
} Option;

gboolean ts_usage_error(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(TS_ERROR, TS_ERROR_USAGE, format, arguments));
  va_end(arguments);
  return FALSE;
}

// Reads a plain decimal number, the same in every locale. Returns what follows it, or NULL.
static const char *read_number(const char *text, double *number) {
  char *end;
  *number = g_ascii_strtod(text, &end);
  gsize length = end - text;
  gboolean plain = length > 0 && strspn(text, "0123456789.eE+-") >= length;
  return plain && isfinite(*number) && *number >= 0 ? end : NULL;
}

static gboolean read_quantity(const char *text, const char *unit, double *number) {
  const char *rest = read_number(text, number);
  return rest && (!*rest || g_str_equal(rest, unit));
}

static gboolean parse_seconds(const char *value, double *seconds, GError **error) {
  return read_quantity(value, "s", seconds) ||
         ts_usage_error(error, _("Expected seconds, such as 1.5."));
}

static gboolean parse_bytes(const char *value, gint64 *bytes, GError **error) {
  static const char units[] = "KMGT";
  double number;
  const char *rest = read_number(value, &number);
  const char *unit = rest && *rest ? strchr(units, g_ascii_toupper(*rest)) : NULL;
  if (unit) {
    number = ldexp(number, 10 * (int)(unit - units + 1));
    rest += rest[1] == 'i' ? 2 : 1;
  }
  if (!rest || (*rest && g_ascii_strcasecmp(rest, "B") != 0) || number >= (double)G_MAXINT64)
    return ts_usage_error(error, _("Expected a size, such as 4096, 512K, 1.5M or 2G."));
  *bytes = (gint64)number;
  return TRUE;
}

// Returns the index of the word, or -1 with an error. `words` ends with NULL.
static int parse_word(const char *value, const char *const *words, GError **error) {
  for (int i = 0; words[i]; i++)
    if (g_str_equal(value, words[i]))
      return i;
  g_autofree char *list = g_strjoinv(", ", (GStrv)words);
  ts_usage_error(error, _("Expected one of: %s."), list);
  return -1;
}

static gboolean set_text(char **field, const char *value) {
  g_free(*field);
  *field = g_utf8_make_valid(value, -1);
  return TRUE;
}

static gboolean set_path(char **field, const char *value, GError **error) {
  if (*field)
    return ts_usage_error(error, _("This option can be given only once."));
  *field = g_strdup(value);
  return TRUE;
}

// A bad pattern is refused before a large file is read.
static gboolean set_pattern(char **field, const char *value, GError **error) {
  if (*field)
    return ts_usage_error(error, _("Give one pattern, with | between its alternatives."));
  set_text(field, value);
  g_autoptr(GRegex) regex = ts_pattern_new(*field, 0, error);
  return regex != NULL;
}

static gboolean parse_from(TsOptions *options, const char *value, GError **error) {
  return parse_seconds(value, &options->query->from, error);
}

static gboolean parse_to(TsOptions *options, const char *value, GError **error) {
  return parse_seconds(value, &options->query->to, error);
}

static gboolean parse_clock(TsOptions *options, const char *value, GError **error) {
  const char *words[] = {ts_clock_id(TS_CLOCK_MUTATOR), ts_clock_id(TS_CLOCK_ELAPSED), NULL};
  int clock = parse_word(value, words, error);
  options->query->clock = clock;
  options->clock_given = TRUE;
  return clock >= 0;
}

static gboolean parse_group(TsOptions *options, const char *value, GError **error) {
  const char *words[TS_N_GROUPINGS + 1] = {0};
  for (guint i = 0; i < TS_N_GROUPINGS; i++)
    words[i] = ts_grouping_id(i);
  int grouping = parse_word(value, words, error);
  options->query->grouping = grouping;
  return grouping >= 0;
}

static gboolean parse_sort(TsOptions *options, const char *value, GError **error) {
  const char *words[TS_N_SORTS + 1] = {0};
  for (guint i = 0; i < TS_N_SORTS; i++)
    words[i] = ts_sort_id(i);
  int sort = parse_word(value, words, error);
  options->query->sort = sort;
  return sort >= 0;
}

static gboolean parse_mode(TsOptions *options, const char *value, GError **error) {
  const char *words[TS_N_MODES + 1] = {0};
  for (guint i = 0; i < TS_N_MODES; i++)
    words[i] = ts_mode_id(i);
  int mode = parse_word(value, words, error);
  options->query->mode = mode;
  return mode >= 0;
}

static gboolean parse_theme(TsOptions *options, const char *value, GError **error) {
  int theme = parse_word(value, (const char *[]){"light", "dark", NULL}, error);
  options->dark = theme == 1;
  return theme >= 0;
}

static gboolean parse_flame(TsOptions *options, const char *value, GError **error) {
  static const char *const words[TS_N_COSTS + 1] = {
      [TS_COST_LIVE_AT_PEAK] = "live",
      [TS_COST_LIVE_MEAN] = "live-mean",
      [TS_COST_TIME] = "time",
      [TS_COST_ALLOC] = "alloc",
  };
  int weight = parse_word(value, words, error);
  options->weight = weight;
  options->flame = TRUE;
  return weight >= 0;
}

static gboolean parse_bands(TsOptions *options, const char *value, GError **error) {
  guint64 count;
  if (!g_ascii_string_to_unsigned(value, 10, 1, MAX_BANDS, &count, NULL))
    return ts_usage_error(error, _("Expected a whole number from 1 to %d."), MAX_BANDS);
  options->bands = count;
  return TRUE;
}

static gboolean read_side(const char *text, int *side) {
  guint64 pixels = 0;
  gboolean valid =
      g_ascii_string_to_unsigned(text, 10, MIN_FIGURE_SIDE, MAX_FIGURE_SIDE, &pixels, NULL);
  *side = (int)pixels;
  return valid;
}

static gboolean parse_size(TsOptions *options, const char *value, GError **error) {
  g_auto(GStrv) sides = g_strsplit_set(value, "xX", -1);
  if (g_strv_length(sides) == 2 && read_side(sides[0], &options->width) &&
      read_side(sides[1], &options->height))
    return TRUE;
  return ts_usage_error(error, _("Expected a size such as 1200x675, with sides from %d to %d."),
                        MIN_FIGURE_SIDE, MAX_FIGURE_SIDE);
}

static gboolean parse_note(TsOptions *options, const char *value, GError **error) {
  double time, end = NAN;
  const char *rest = read_number(value, &time);
  if (rest && *rest == '-')
    rest = read_number(rest + 1, &end);
  if (!rest || *rest != ':' || !rest[1] || end <= time)
    return ts_usage_error(error, _("Expected seconds and text, such as “1.5:cache is full” or "
                                   "“1-2.5:parsing”."));
  TsNote *note = ts_note_new(rest + 1, TS_CLOCK_MUTATOR, time);
  note->end = end;
  g_ptr_array_add(options->notes, note);
  return TRUE;
}

static gboolean parse_filter(TsOptions *options, const char *value, GError **error) {
  return set_pattern(&options->query->filter, value, error);
}

static gboolean parse_exclude(TsOptions *options, const char *value, GError **error) {
  return set_pattern(&options->query->exclude, value, error);
}

static gboolean parse_select(TsOptions *options, const char *value, GError **error) {
  return set_pattern(&options->select, value, error);
}

static gboolean parse_title(TsOptions *options, const char *value, G_GNUC_UNUSED GError **error) {
  return set_text(&options->title, value);
}

static gboolean parse_output(TsOptions *options, const char *value, GError **error) {
  return set_path(&options->output, value, error) &&
         ts_export_format_for_path(value, &options->format, error);
}

static gboolean parse_baseline(TsOptions *options, const char *value, GError **error) {
  return set_path(&options->baseline, value, error);
}

static gboolean parse_max_peak(TsOptions *options, const char *value, GError **error) {
  return parse_bytes(value, &options->max_peak, error);
}

static gboolean parse_max_residency(TsOptions *options, const char *value, GError **error) {
  return parse_bytes(value, &options->max_residency, error);
}

static gboolean parse_tolerance(TsOptions *options, const char *value, GError **error) {
  return read_quantity(value, "%", &options->tolerance) ||
         ts_usage_error(error, _("Expected a percentage, such as 5 or 2.5."));
}

#define VALUE(parser, name) .parse = (parser), .placeholder = (name)
#define FLAG(field) .flag = G_STRUCT_OFFSET(TsOptions, field)

static const Option all_options[] = {
    {"json", TS_OPTIONS_JSON, FLAG(json), .help = N_("Print JSON, for scripts")},
    {"window", TS_OPTIONS_COMPARE, FLAG(window), .help = N_("Show both runs in the window")},
    {"output", TS_OPTIONS_FIGURE, VALUE(parse_output, "OUT"), .letter = 'o',
     .help = N_("The file to write: .svg, .pdf, .png, .html, .md, .csv or .folded")},
    {"from", TS_OPTIONS_DATA, VALUE(parse_from, "S"), .help = N_("Start at this many seconds")},
    {"to", TS_OPTIONS_DATA, VALUE(parse_to, "S"), .help = N_("End at this many seconds")},
    {"clock", TS_OPTIONS_DATA, VALUE(parse_clock, "CLOCK"),
     .help = N_("The time axis of a run that has both: mutator or elapsed")},
    {"group", TS_OPTIONS_DATA, VALUE(parse_group, "BY"),
     .help = N_("Group bands: auto, none, cost-centre, name, module, namespace, package, type, "
                "kind or source")},
    {"bands", TS_OPTIONS_DATA, VALUE(parse_bands, "N"), .help = N_("Show this many bands by name")},
    {"filter", TS_OPTIONS_DATA, VALUE(parse_filter, "REGEX"),
     .help = N_("Keep only bands that match")},
    {"exclude", TS_OPTIONS_DATA, VALUE(parse_exclude, "REGEX"),
     .help = N_("Leave out bands that match")},
    {"sort", TS_OPTIONS_DATA, VALUE(parse_sort, "ORDER"),
     .help = N_("Order bands by size, growth, variation or name")},
    {"mode", TS_OPTIONS_FIGURE, VALUE(parse_mode, "MODE"),
     .help = N_("How bands are drawn: stacked, share or lines")},
    {"size", TS_OPTIONS_FIGURE, VALUE(parse_size, "WxH"),
     .help = N_("The figure’s size in pixels")},
    {"title", TS_OPTIONS_FIGURE, VALUE(parse_title, "TEXT"), .help = N_("The figure’s title")},
    {"note", TS_OPTIONS_FIGURE, VALUE(parse_note, "S:TEXT"),
     .help = N_("Pin a note to a time, or with S-S:TEXT to a span; can be repeated")},
    {"select", TS_OPTIONS_FIGURE, VALUE(parse_select, "REGEX"),
     .help = N_("Light the bands and cost centres that match, and dim the rest")},
    {"no-findings", TS_OPTIONS_FIGURE, FLAG(no_findings), .help = N_("Leave the findings out")},
    {"gauges", TS_OPTIONS_FIGURE, FLAG(gauges),
     .help = N_("Draw an eventlog’s live bytes and heap size over the bands")},
    {"theme", TS_OPTIONS_FIGURE, VALUE(parse_theme, "THEME"),
     .help = N_("The colours: light or dark")},
    {"flame", TS_OPTIONS_FIGURE, VALUE(parse_flame, "WEIGHT"),
     .help = N_("Draw the flame graph, weighted by time, alloc, live or live-mean")},
    {"report", TS_OPTIONS_FIGURE, FLAG(report),
     .help = N_("Put the full report in a PDF, not just the figure")},
    {"own-scales", TS_OPTIONS_COMPARE, FLAG(own_scales),
     .help = N_("Fit each chart to its own run")},
    {"overlay", TS_OPTIONS_COMPARE, FLAG(overlay),
     .help = N_("Draw the other run’s total over each chart")},
    {"relative-time", TS_OPTIONS_COMPARE, FLAG(relative_time),
     .help = N_("Show time as a share of each run")},
    {"max-peak", TS_OPTIONS_LIMITS, VALUE(parse_max_peak, "SIZE"),
     .help = N_("The most that a heap census may hold; K, M and G are powers of 1024")},
    {"max-residency", TS_OPTIONS_LIMITS, VALUE(parse_max_residency, "SIZE"),
     .help = N_("The highest maximum residency allowed")},
    {"no-growth", TS_OPTIONS_LIMITS, FLAG(no_growth),
     .help = N_("Neither the heap nor a band may keep growing")},
    {"baseline", TS_OPTIONS_LIMITS, VALUE(parse_baseline, "RUN"),
     .help = N_("The census peak, or else maximum residency, may not be higher than this run’s")},
    {"tolerance", TS_OPTIONS_LIMITS, VALUE(parse_tolerance, "PERCENT"),
     .help = N_("How far above the baseline is still a pass; 0 unless given")},
    {"alone", FILE_SETS, FLAG(alone), .help = N_("Read only the files named, not their siblings")},
    {"version", TS_OPTIONS_WINDOW, FLAG(version), .help = N_("Print the version")},
    {"help", ALL_SETS, FLAG(help), .letter = 'h', .help = N_("Print this help")},
};

void ts_options_write_help(GString *out, TsOptionSet sets) {
  g_autoptr(TsColumns) table = ts_columns_new("lw");
  for (const Option *option = all_options; option < all_options + G_N_ELEMENTS(all_options);
       option++) {
    if (!(option->sets & sets))
      continue;
    g_autoptr(GString) form = g_string_new(NULL);
    if (option->letter && !(sets & TS_OPTIONS_NAMES))
      g_string_printf(form, "-%c, ", option->letter);
    g_string_append_printf(form, "--%s", option->name);
    if (option->placeholder)
      g_string_append_printf(form, " %s", option->placeholder);
    ts_columns_add(table, form->str, _(option->help), NULL);
  }
  ts_columns_write(table, out);
}

// GOption calls this for every option with a value, under the name that the user gave.
static gboolean take_value(const char *name, const char *value, gpointer options, GError **error) {
  const Option *option = all_options;
  while (name[1] == '-' ? !g_str_equal(name + 2, option->name) : name[1] != option->letter)
    option++;
  ((TsOptions *)options)->has_values = TRUE;
  if (option->parse(options, value, error))
    return TRUE;
  g_prefix_error(error, "%s %s: ", name, value);
  return FALSE;
}

static GOptionEntry entry_for(const Option *option, TsOptions *options) {
  GOptionEntry entry = {.long_name = option->name, .short_name = option->letter};
  entry.arg = option->parse ? G_OPTION_ARG_CALLBACK : G_OPTION_ARG_NONE;
  // As file names, values arrive unconverted. Otherwise the C locale would refuse all but ASCII.
  entry.flags = option->parse ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NONE;
  entry.arg_data = option->parse ? (gpointer)take_value : G_STRUCT_MEMBER_P(options, option->flag);
  return entry;
}

static gboolean parse_arguments(TsOptions *options, char **arguments, TsOptionSet sets,
                                GError **error) {
  GOptionEntry entries[G_N_ELEMENTS(all_options) + 2] = {
      {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &options->operands},
  };
  for (guint i = 0, count = 1; i < G_N_ELEMENTS(all_options); i++)
    if (all_options[i].sets & sets)
      entries[count++] = entry_for(&all_options[i], options);
  GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, options, NULL);
  g_option_group_add_entries(group, entries);
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_main_group(context, group);

  g_auto(GStrv) copy = g_strdupv(arguments);
  g_autoptr(GError) cause = NULL;
  if (!g_option_context_parse_strv(context, &copy, &cause))
    return ts_usage_error(error, "%s", cause->message);
  if (!options->operands)
    options->operands = g_new0(char *, 1);
  if (options->query->from >= options->query->to)
    return ts_usage_error(error, _("--from must be less than --to."));
  if (options->window && (options->json || options->has_values))
    return ts_usage_error(error,
                          _("--window cannot be combined with options for text or figures."));
  return TRUE;
}

// A band such as ->>IO is a name to explain, not an option.
static void take_names(TsOptions *options, char **names) {
  options->help = g_strcmp0(names[0], "--help") == 0;
  options->operands = g_strdupv(names + (g_strcmp0(names[0], "--") == 0));
}

TsOptions *ts_options_parse(char **arguments, TsOptionSet sets, GError **error) {
  g_autoptr(TsOptions) options = g_new0(TsOptions, 1);
  options->query = ts_query_new();
  options->notes = ts_note_array_new();
  options->width = TS_FIGURE_WIDTH;
  options->height = TS_FIGURE_HEIGHT;
  options->max_peak = options->max_residency = -1;
  options->tolerance = NAN;
  if (sets & TS_OPTIONS_NAMES)
    take_names(options, arguments + 1);
  else if (!parse_arguments(options, arguments, sets, error))
    return NULL;
  return g_steal_pointer(&options);
}

void ts_options_free(TsOptions *options) {
  g_strfreev(options->operands);
  ts_query_free(options->query);
  g_free(options->output);
  g_free(options->title);
  g_free(options->select);
  g_ptr_array_unref(options->notes);
  g_free(options->baseline);
  g_free(options);
}
