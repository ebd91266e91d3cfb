// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/json.h"

#include <json-glib/json-glib.h>
#include <math.h>

#define SCHEMA 1
#define DEFAULT_BANDS 50
#define TOP_COST_CENTRES 50

// The setters leave out a member that has no data.

static void set_text(JsonObject *object, const char *key, const char *text) {
  if (!text)
    return;
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  json_object_set_string_member(object, key, valid);
}

static void set_real(JsonObject *object, const char *key, double value) {
  if (isfinite(value))
    json_object_set_double_member(object, key, value);
}

static void set_whole(JsonObject *object, const char *key, guint64 value) {
  json_object_set_int_member(object, key, (gint64)MIN(value, G_MAXINT64));
}

static void set_measure(JsonObject *object, const char *key, const TsMeasure *measure) {
  if (measure->unit == TS_UNIT_BYTES || measure->unit == TS_UNIT_COUNT)
    set_whole(object, key, measure->exact);
  else
    set_real(object, key, measure->value);
}

static JsonObject *object_at(JsonObject *parent, const char *key) {
  if (!json_object_has_member(parent, key))
    json_object_set_object_member(parent, key, json_object_new());
  return json_object_get_object_member(parent, key);
}

static JsonArray *array_at(JsonObject *parent, const char *key) {
  if (!json_object_has_member(parent, key))
    json_object_set_array_member(parent, key, json_array_new());
  return json_object_get_array_member(parent, key);
}

// Adds an object to the array at `key`.
static JsonObject *add_item(JsonObject *parent, const char *key) {
  JsonObject *item = json_object_new();
  json_array_add_object_element(array_at(parent, key), item);
  return item;
}

static void set_texts(JsonObject *object, const char *key, const GPtrArray *texts) {
  JsonArray *array = array_at(object, key);
  for (guint i = 0; i < texts->len; i++) {
    g_autofree char *valid = g_utf8_make_valid(texts->pdata[i], -1);
    json_array_add_string_element(array, valid);
  }
}

static void add_files(JsonObject *summary, const TsRun *run) {
  for (guint i = 0; i < run->files->len; i++) {
    const TsRunFile *file = &g_array_index(run->files, TsRunFile, i);
    JsonObject *item = add_item(summary, "files");
    set_text(item, "path", file->path ? file->path : "-");
    set_text(item, "format", file->format);
  }
}

// A group's context counts its members, so it is no part of a name that scripts match.
static char *name_of(const TsSlice *slice, const TsGroup *group) {
  return slice->query->grouping == TS_GROUPING_NONE ? ts_group_full_name(slice, group)
                                                    : g_strdup(group->name);
}

static void add_band(JsonObject *heap, const TsSlice *slice, const TsGroup *group) {
  JsonObject *item = add_item(heap, "bands");
  gboolean single = slice->query->grouping == TS_GROUPING_NONE;
  const TsProfile *profile = slice->profile;
  g_autofree char *name = name_of(slice, group);
  set_text(item, "label", single ? profile->heap->bands[group->bands[0]].label : group->name);
  set_text(item, "name", name);
  set_text(item, "context", single ? NULL : group->context);
  set_whole(item, "peak_bytes", group->figures.peak);
  set_real(item, "peak_s", group->figures.peak_time);
  set_real(item, "byte_seconds", group->figures.byte_seconds);
  set_real(item, "mean_bytes", group->figures.mean);
  set_real(item, "share_percent", group->figures.share);
  set_real(item, "growth_bytes_per_s", group->figures.growth);
  set_real(item, "growth_fit", group->figures.fit);
  set_text(item, "source", group->source);
  if (!single) {
    set_whole(item, "members", group->n_bands);
    return;
  }
  const TsBandInfo *info = &profile->bands[group->bands[0]];
  set_text(item, "module", info->module);
  set_text(item, "type", info->type);
  set_text(item, "closure_kind", info->closure_kind);
  g_autoptr(GPtrArray) stack = ts_profile_band_stack(profile, group->bands[0]);
  if (stack)
    set_texts(item, "stack", stack);
}

static void add_series(JsonObject *object, const TsSlice *slice, const char *count_key) {
  set_text(object, "clock", ts_clock_id(slice->query->clock));
  set_whole(object, count_key, slice->end - slice->first);
  set_real(object, "first_s", slice->times[slice->first]);
  set_real(object, "last_s", slice->times[slice->end - 1]);
  set_whole(object, "peak_bytes", slice->total.peak);
  set_real(object, "peak_s", slice->total.peak_time);
  set_real(object, "byte_seconds", slice->total.byte_seconds);
}

static void add_heap(JsonObject *summary, const TsSlice *slice, guint limit) {
  if (!slice || slice->first >= slice->end)
    return;
  if (slice->profile->heap_is_live_gauge) {
    static const char *const kinds[TS_N_GAUGES] = {"live", "blocks", "heap-size"};
    JsonObject *gauge = object_at(summary, "gauge");
    set_text(gauge, "kind", kinds[slice->profile->gauge]);
    add_series(gauge, slice, "readings");
    return;
  }
  JsonObject *heap = object_at(summary, "heap");
  set_text(heap, "breakdown", ts_breakdown_id(slice->profile->heap->breakdown));
  add_series(heap, slice, "censuses");
  guint64 band_count = 0;
  for (guint32 i = 0; i < slice->n_groups; i++)
    band_count += slice->groups[i].n_bands;
  set_whole(heap, "band_count", band_count);
  set_text(heap, "grouping", ts_grouping_id(slice->query->grouping));
  set_whole(heap, "group_count", slice->n_groups);
  array_at(heap, "bands");
  for (guint32 i = 0; i < MIN(slice->n_groups, limit); i++)
    add_band(heap, slice, &slice->groups[i]);
}

static void add_markers(JsonObject *summary, const TsRun *run, const TsSlice *slice) {
  for (guint i = 0; run->timeline && i < run->timeline->markers->len; i++) {
    const TsMarker *marker = &g_array_index(run->timeline->markers, TsMarker, i);
    JsonObject *item = add_item(summary, "markers");
    set_real(item, "s", ts_marker_time(run, slice, marker));
    set_real(item, "elapsed_s", marker->time);
    set_text(item, "text", marker->text);
  }
}

static void add_measures(JsonObject *summary, const TsRun *run) {
  g_autoptr(GArray) measures = ts_measures_new(run, NULL);
  for (guint i = 0; i < measures->len; i++) {
    const TsMeasure *measure = &g_array_index(measures, TsMeasure, i);
    g_auto(GStrv) path = g_strsplit(measure->path, ".", 2);
    set_measure(object_at(summary, path[0]), path[1], measure);
  }
}

static void add_time_profile(JsonObject *summary, const TsTree *tree) {
  if (!ts_is_time_profile(tree))
    return;
  JsonObject *profile = object_at(summary, "time_profile");
  if (tree->nodes->len > 0)
    set_whole(profile, "nodes", tree->nodes->len);
  g_autoptr(GArray) top = ts_top_cost_centres(tree, TOP_COST_CENTRES);
  array_at(profile, "top");
  for (guint i = 0; i < top->len; i++) {
    const TsFlatCost *cost = &g_array_index(top, TsFlatCost, i);
    const TsCostCentre *centre = &g_array_index(tree->centres, TsCostCentre, cost->centre);
    JsonObject *item = add_item(profile, "top");
    set_text(item, "name", centre->label);
    set_text(item, "module", *centre->module ? centre->module : NULL);
    set_text(item, "source", centre->source);
    set_real(item, "time_percent", tree->has_time ? cost->time : NAN);
    set_real(item, "alloc_percent", tree->has_alloc ? cost->alloc : NAN);
  }
}

static void add_native(JsonObject *summary, const GArray *symbols) {
  if (symbols->len == 0)
    return;
  JsonObject *native = object_at(summary, "native");
  JsonObject *classes = object_at(native, "classes");
  double percent[TS_N_CLASSES] = {0};
  for (guint i = 0; i < symbols->len; i++) {
    const TsSymbol *symbol = &g_array_index(symbols, TsSymbol, i);
    percent[symbol->symbol_class] += symbol->percent;
    JsonObject *item = add_item(native, "symbols");
    set_text(item, "raw", symbol->raw);
    set_text(item, "name", symbol->name);
    set_text(item, "class", ts_symbol_class_id(symbol->symbol_class));
    set_real(item, "percent", symbol->percent);
    set_text(item, "module", symbol->module);
    set_text(item, "package", symbol->package);
    set_text(item, "process", symbol->process);
  }
  for (guint i = 0; i < TS_N_CLASSES; i++)
    set_real(classes, ts_symbol_class_id(i), percent[i]);
}

static void add_shape(JsonObject *item, const TsFinding *finding, const TsSlice *slice) {
  set_real(item, "from_s", slice->times[finding->first_census]);
  set_real(item, "to_s", slice->times[finding->last_census]);
  set_whole(item, "bytes", finding->bytes);
  JsonArray *bands = array_at(item, "bands");
  for (guint i = 0; i < finding->n_bands && !slice->profile->heap_is_live_gauge; i++)
    json_array_add_string_element(bands, slice->profile->heap->bands[finding->bands[i]].label);
}

static void add_findings(JsonObject *parent, const GPtrArray *findings, const TsSlice *slice) {
  array_at(parent, "findings");
  for (guint i = 0; i < findings->len; i++) {
    const TsFinding *finding = findings->pdata[i];
    JsonObject *item = add_item(parent, "findings");
    set_text(item, "kind", finding->kind);
    set_text(item, "title", finding->title);
    set_text(item, "text", finding->text);
    set_text(item, "causes", finding->causes);
    // A script that shows only `next` must not lose the command that it introduces.
    g_autofree char *next = g_strjoin("\n", finding->next, finding->command, NULL);
    set_text(item, "next", finding->next ? next : finding->command);
    set_text(item, "command", finding->command);
    set_text(item, "citation", finding->citation);
    set_text(item, "url", finding->url);
    if (finding->is_shape)
      add_shape(item, finding, slice);
  }
}

static void add_sections(JsonObject *summary, const GPtrArray *sections) {
  for (guint i = 0; i < sections->len; i++) {
    const TsSection *section = sections->pdata[i];
    JsonObject *item = add_item(summary, "sections");
    set_text(item, "id", section->id);
    set_text(item, "title", section->title);
    for (guint place = 0; place < section->facts->len; place++) {
      const TsFact *fact = &g_array_index(section->facts, TsFact, place);
      JsonObject *row = add_item(item, "facts");
      set_text(row, "label", fact->label);
      set_text(row, "value", fact->value);
      set_text(row, "detail", fact->detail);
      set_text(row, "remark", fact->remark);
    }
    set_texts(item, "remarks", section->remarks);
    set_text(item, "citation", section->citation);
    set_text(item, "url", section->url);
  }
}

static guint band_limit(const TsOptions *options) {
  return options->bands ? options->bands : DEFAULT_BANDS;
}

static JsonObject *summarise(TsSubject *subject, const TsSlice *slice, const TsOptions *options) {
  const TsRun *run = subject->profile->run;
  JsonObject *summary = json_object_new();
  set_whole(summary, "schema", SCHEMA);
  set_text(summary, "program", run->program);
  set_text(summary, "command", run->command);
  set_text(summary, "date", run->date);
  set_text(summary, "ghc_version", run->ghc_version);
  add_files(summary, run);
  add_heap(summary, slice, band_limit(options));
  add_markers(summary, run, slice);
  add_measures(summary, run);
  add_time_profile(summary, run->tree);
  add_native(summary, run->symbols);
  const TsDiagnosis *diagnosis = ts_subject_diagnosis(subject);
  g_autoptr(GPtrArray) findings = ts_findings_in_slice(diagnosis, slice);
  add_findings(summary, findings, slice);
  set_text(summary, "verdict", diagnosis->verdict);
  add_sections(summary, diagnosis->sections);
  set_texts(summary, "warnings", subject->warnings);
  return summary;
}

static void write_document(GString *out, JsonObject *document) {
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), document);
  g_autofree char *text = json_to_string(root, TRUE);
  g_string_append_printf(out, "%s\n", text);
}

void ts_json_write_summary(GString *out, TsSubject *subject, const TsSlice *slice,
                           const TsOptions *options) {
  g_autoptr(JsonObject) summary = summarise(subject, slice, options);
  write_document(out, summary);
}

static void add_changes(JsonObject *document, const GArray *changes) {
  array_at(document, "changes");
  for (guint i = 0; i < changes->len; i++) {
    const TsChange *change = &g_array_index(changes, TsChange, i);
    JsonObject *item = add_item(document, "changes");
    set_text(item, "figure", change->figure);
    set_measure(item, "before", &change->before_measure);
    set_measure(item, "after", &change->after_measure);
    set_real(item, "percent", change->percent);
  }
}

static void add_band_changes(JsonObject *document, const GArray *bands, guint limit) {
  for (guint i = 0; i < MIN(bands->len, limit); i++) {
    const TsBandChange *band = &g_array_index(bands, TsBandChange, i);
    JsonObject *item = add_item(document, "bands");
    g_autofree char *name = name_of(band->slice, band->group);
    set_text(item, "name", name);
    set_text(item, "source", band->source);
    set_text(item, "status", ts_band_status_id(band->status));
    set_whole(item, "before_peak_bytes", band->before_peak);
    set_whole(item, "after_peak_bytes", band->after_peak);
  }
}

void ts_json_write_comparison(GString *out, TsSubject *before, TsSubject *after, const TsPair *pair,
                              const TsOptions *options) {
  const TsComparison *comparison = pair->comparison;
  g_autoptr(JsonObject) document = json_object_new();
  set_whole(document, "schema", SCHEMA);
  set_text(document, "verdict", comparison->verdict);
  add_changes(document, comparison->changes);
  add_band_changes(document, comparison->bands, band_limit(options));
  if (comparison->after_divergence != TS_NONE) {
    JsonObject *divergence = object_at(document, "divergence");
    set_real(divergence, "before_s", pair->before->times[comparison->before_divergence]);
    set_real(divergence, "after_s", pair->after->times[comparison->after_divergence]);
  }
  add_findings(document, comparison->findings, pair->after);
  set_texts(document, "warnings", comparison->warnings);
  json_object_set_object_member(document, "before", summarise(before, pair->before, options));
  json_object_set_object_member(document, "after", summarise(after, pair->after, options));
  write_document(out, document);
}
