// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/slice/partition.h"

#include "analysis/names.h"
#include "analysis/ranking.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  const TsProfile *profile;
  TsPartition *partition;
  GHashTable *class_of_identity; // interned text → index + 1
  GString *text;
} Classifier;

static const char *take_text(Classifier *classifier) {
  const char *kept = ts_strings_intern(classifier->partition->strings, classifier->text->str,
                                       classifier->text->len);
  g_string_truncate(classifier->text, 0);
  return kept;
}

static guint32 add_class(TsPartition *partition, const char *name, guint32 band, guint32 node) {
  TsClass class = {.name = name, .band = band, .node = node};
  g_array_append_val(partition->classes, class);
  return partition->classes->len - 1;
}

static const char *or_empty(const char *text) {
  return text ? text : "";
}

static void append_centre_key(GString *text, const char *name, const char *module) {
  ts_append_stable_name(text, name, strlen(name));
  g_string_append(text, " in ");
  g_string_append(text, or_empty(module));
}

// What a band shares with the rest of its class. NULL when the profile does not tell.
static const char *trait_of(Classifier *classifier, const TsBandInfo *info) {
  const TsSplit *split = &classifier->partition->split;
  switch (split->grouping) {
  case TS_GROUPING_MODULE:
    return info->home;
  case TS_GROUPING_NAMESPACE: {
    if (!info->home)
      return NULL;
    gsize open = strlen(or_empty(split->space));
    open = ts_namespace_holds(split->space, open, info->home) ? open : 0;
    return ts_strings_intern(classifier->partition->strings, info->home,
                             ts_namespace_deeper(info->home, open));
  }
  case TS_GROUPING_PACKAGE:
    return info->package;
  case TS_GROUPING_TYPE:
    return info->type;
  case TS_GROUPING_KIND:
    return ts_closure_kind_plural(info->kind);
  case TS_GROUPING_SOURCE:
    return info->source;
  case TS_GROUPING_NAME:
    return ts_band_info_family(info);
  default:
    return info->name;
  }
}

static const char *name_for_unknown(TsGrouping grouping) {
  switch (grouping) {
  case TS_GROUPING_PACKAGE:
    return _("(no package)");
  case TS_GROUPING_TYPE:
    return _("(unknown type)");
  case TS_GROUPING_SOURCE:
    return _("(unknown source)");
  default:
    return _("(unknown module)");
  }
}

static const char *key_of(Classifier *classifier, const TsClass *class) {
  const TsBandInfo *info = &classifier->profile->bands[class->band];
  TsGrouping grouping = classifier->partition->split.grouping;
  GString *text = classifier->text;
  if (class->node != TS_NONE) {
    g_string_append(text, class->node == classifier->partition->split.node ? "self:" : "child:");
    append_centre_key(text, class->name,
                      ts_tree_centre(classifier->profile->tree, class->node)->module);
    return take_text(classifier);
  }
  if (grouping == TS_GROUPING_NONE)
    return info->key;

  const char *trait = trait_of(classifier, info);

  g_string_append(text, ts_grouping_id(grouping));
  g_string_append_c(text, ':');
  if (!trait)
    return take_text(classifier);
  if (grouping == TS_GROUPING_COST_CENTRE || grouping == TS_GROUPING_SOURCE)
    append_centre_key(text, info->name, info->module);
  else if (grouping == TS_GROUPING_KIND)
    g_string_append(text, ts_closure_kind_id(info->kind));
  else if (grouping == TS_GROUPING_NAME && (*trait == '<' || g_str_has_prefix(trait, "0x")) &&
           !info->context_is_path)
    g_string_append(text, info->key);
  else if (grouping == TS_GROUPING_NAME)
    ts_append_stable_name(text, trait, strlen(trait));
  else
    g_string_append(text, trait);
  return take_text(classifier);
}

static guint32 classify(Classifier *classifier, guint32 band) {
  const TsBandInfo *info = &classifier->profile->bands[band];
  TsPartition *partition = classifier->partition;
  TsGrouping grouping = partition->split.grouping;
  if (grouping == TS_GROUPING_NONE)
    return add_class(partition, info->name, band, TS_NONE);

  // The profile's strings are interned, so an address identifies one.
  const char *trait = trait_of(classifier, info);
  const char *identity = trait;
  if (grouping == TS_GROUPING_COST_CENTRE) {
    const char *parts[] = {trait, info->module, info->source};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
      g_string_append_c(g_string_append(classifier->text, or_empty(parts[i])), '\t');
    identity = take_text(classifier);
  }
  guint found = GPOINTER_TO_UINT(g_hash_table_lookup(classifier->class_of_identity, identity));
  if (found)
    return found - 1;
  guint32 class = add_class(partition, trait ? trait : name_for_unknown(grouping), band, TS_NONE);
  g_hash_table_insert(classifier->class_of_identity, (gpointer)identity,
                      GUINT_TO_POINTER(class + 1));
  return class;
}

// Where in a subtree a band belongs: at its owner, or else at the first node that it links to.
static guint32 place_in_subtree(const TsBandInfo *info, guint32 node, guint32 end) {
  if (info->owner >= node && info->owner < end)
    return info->owner;
  for (guint32 i = 0; i < info->n_nodes; i++)
    if (info->nodes[i] >= node && info->nodes[i] < end)
      return info->nodes[i];
  return TS_NONE;
}

static guint32 add_node_class(Classifier *classifier, guint32 band, guint32 node) {
  ts_append_centre_name(classifier->text, ts_tree_centre(classifier->profile->tree, node));
  return add_class(classifier->partition, take_text(classifier), band, node);
}

static void classify_by_children(Classifier *classifier) {
  const TsProfile *profile = classifier->profile;
  guint32 node = classifier->partition->split.node;
  guint32 end = ts_tree_node(profile->tree, node)->end;
  g_autofree guint32 *branch = g_new(guint32, end - node);
  g_autofree guint32 *class_of_branch = g_new(guint32, end - node);
  for (guint32 at = node; at < end; at++) {
    guint32 parent = ts_tree_node(profile->tree, at)->parent;
    branch[at - node] = at == node || parent == node ? at : branch[parent - node];
    class_of_branch[at - node] = TS_NONE;
  }
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    guint32 at = place_in_subtree(&profile->bands[band], node, end);
    classifier->partition->class_of_band[band] = TS_NONE;
    if (at == TS_NONE)
      continue;
    guint32 *class = &class_of_branch[branch[at - node] - node];
    if (*class == TS_NONE)
      *class = add_node_class(classifier, band, branch[at - node]);
    classifier->partition->class_of_band[band] = *class;
  }
}

// Classes that differ only in what a rebuild changes are told apart by their order of size.
static void number_equal_keys(Classifier *classifier) {
  TsPartition *partition = classifier->partition;
  guint32 count = partition->classes->len;
  g_autofree TsRanked *ranked = g_new(TsRanked, count);
  for (guint32 i = 0; i < count; i++)
    ranked[i] = (TsRanked){ts_partition_class(partition, i)->mean, 0, i};
  ts_rank(ranked, count);
  g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
  for (guint32 i = 0; i < count; i++) {
    TsClass *class = ts_partition_class(partition, ranked[i].id);
    guint use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, class->key)) + 1;
    g_hash_table_insert(uses, (gpointer) class->key, GUINT_TO_POINTER(use));
    if (use > 1) {
      g_string_printf(classifier->text, "%s\t%u", class->key, use);
      class->key = take_text(classifier);
    }
  }
}

TsPartition *ts_partition_new(const TsProfile *profile, TsSplit split) {
  guint32 n_bands = profile->heap->n_bands;
  TsPartition *partition = g_new(TsPartition, 1);
  *partition = (TsPartition){split, g_array_new(FALSE, FALSE, sizeof(TsClass)),
                             g_new(guint32, n_bands), ts_strings_new()};
  if (split.space)
    partition->split.space = ts_strings_intern(partition->strings, split.space, -1);
  g_autoptr(GHashTable) class_of_identity = g_hash_table_new(NULL, NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  Classifier classifier = {profile, partition, class_of_identity, text};

  if (split.node != TS_NONE)
    classify_by_children(&classifier);
  else
    for (guint32 band = 0; band < n_bands; band++)
      partition->class_of_band[band] = classify(&classifier, band);
  for (guint32 band = 0; band < n_bands; band++)
    if (partition->class_of_band[band] != TS_NONE)
      ts_partition_class(partition, partition->class_of_band[band])->mean +=
          profile->figures[band].mean;
  return partition;
}

void ts_partition_make_keys(TsPartition *partition, const TsProfile *profile) {
  g_autoptr(GString) text = g_string_new(NULL);
  Classifier classifier = {profile, partition, NULL, text};
  for (guint32 i = 0; i < partition->classes->len; i++)
    ts_partition_class(partition, i)->key = key_of(&classifier, ts_partition_class(partition, i));
  number_equal_keys(&classifier);
}

void ts_partition_free(TsPartition *partition) {
  g_array_unref(partition->classes);
  g_free(partition->class_of_band);
  ts_strings_unref(partition->strings);
  g_free(partition);
}
