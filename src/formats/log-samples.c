// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-samples.h"

#include "formats/keys.h"
#include "formats/log-memory.h"

typedef struct {
  double time;
  guint32 stack;
  guint32 capability;
} Sample;

struct TsLogSamples {
  TsKeys stacks;
  GArray *samples; // Sample
  double interval; // 0 when unknown
};

TsLogSamples *ts_log_samples_new(void) {
  TsLogSamples *samples = g_new0(TsLogSamples, 1);
  ts_keys_init(&samples->stacks);
  samples->samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  return samples;
}

void ts_log_samples_free(TsLogSamples *samples) {
  ts_keys_clear(&samples->stacks);
  g_array_unref(samples->samples);
  g_free(samples);
}

void ts_log_samples_add(TsLogSamples *samples, const TsEvent *event) {
  if (event->tag == TS_TAG_TIME_PROFILE) {
    samples->interval = event->length >= 8 ? ts_event_seconds(ts_read_u64(event->payload)) : 0;
    return;
  }
  Sample sample = {ts_event_seconds(event->time),
                   ts_keys_add(&samples->stacks, event->payload + 13, event->length - 13),
                   ts_read_u32(event->payload)};
  g_array_append_val(samples->samples, sample);
}

// A buffer that GHC wrote twice repeats its samples. Returns the number of capabilities.
static guint sort_without_repeats(GArray *array) {
  ts_sort_by_time(array);
  g_autoptr(GHashTable) last_of = g_hash_table_new(NULL, NULL);
  Sample *samples = (Sample *)(gpointer)array->data;
  guint count = 0;
  for (guint i = 0; i < array->len; i++) {
    gpointer capability = GUINT_TO_POINTER(samples[i].capability);
    const Sample *last = g_hash_table_lookup(last_of, capability);
    if (last && last->time == samples[i].time && last->stack == samples[i].stack)
      continue;
    samples[count] = samples[i];
    g_hash_table_insert(last_of, capability, &samples[count++]);
  }
  g_array_set_size(array, count);
  return g_hash_table_size(last_of);
}

// Returns the node of each stack.
static guint32 *build_tree(const TsKeys *stacks, TsLogNames *names, TsTree *tree) {
  g_autoptr(TsTreeBuilder) builder = ts_tree_builder_new(tree);
  g_autoptr(GHashTable) centre_of_id = g_hash_table_new(NULL, NULL);
  guint32 root = ts_tree_builder_child(
      builder, TS_NONE, ts_tree_builder_centre(builder, "MAIN", "MAIN", "<built-in>"));
  guint32 *nodes = g_new(guint32, stacks->count);
  for (guint32 i = 0; i < stacks->count; i++) {
    nodes[i] = root;
    for (guint32 offset = stacks->keys[i].length; offset > 0; offset -= 4) {
      const guint8 *id = stacks->keys[i].bytes + offset - 4;
      gpointer key = GUINT_TO_POINTER(ts_read_u32(id));
      gpointer index = NULL;
      if (!g_hash_table_lookup_extended(centre_of_id, key, NULL, &index)) {
        gboolean undefined = FALSE;
        const TsCostCentre *centre = ts_log_names_centre(names, id, &undefined);
        index = GUINT_TO_POINTER(
            ts_tree_builder_centre(builder, centre->label, centre->module, centre->source));
        g_hash_table_insert(centre_of_id, key, index);
      }
      nodes[i] = ts_tree_builder_child(builder, nodes[i], GPOINTER_TO_UINT(index));
    }
  }
  g_autofree guint32 *moved = ts_tree_builder_finish(builder);
  for (guint32 i = 0; i < stacks->count; i++)
    nodes[i] = moved[nodes[i]];
  return nodes;
}

void ts_log_samples_fill(TsLogSamples *samples, TsLogNames *names, TsTimeline *timeline) {
  if (samples->samples->len == 0)
    return;
  guint capabilities = sort_without_repeats(samples->samples);
  guint count = samples->samples->len;
  TsTree *tree = timeline->sample_tree = ts_tree_new(TS_TREE_SAMPLES);
  g_autofree guint32 *nodes = build_tree(&samples->stacks, names, tree);
  g_array_set_size(timeline->samples, count);
  for (guint i = 0; i < count; i++) {
    const Sample *sample = &g_array_index(samples->samples, Sample, i);
    TsNode *node = ts_tree_node(tree, nodes[sample->stack]);
    node->time = 100.0 * (double)++node->ticks / count;
    g_array_index(timeline->samples, TsTimeSample, i) =
        (TsTimeSample){sample->time, nodes[sample->stack]};
  }
  ts_tree_inherit(tree);
  tree->has_time = tree->has_ticks = tree->includes_builtins = TRUE;
  tree->ticks = count;
  // As in a .prof: every capability is sampled on every tick.
  if (samples->interval > 0)
    tree->seconds = count * samples->interval / capabilities;
}
