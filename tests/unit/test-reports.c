// SPDX-License-Identifier: BSD-3-Clause

// What holds for every report: telling them apart, and the properties of reading one.

#include "support/report-text.h"

#define SEED 20250303
// The input is read in pieces of this size.
#define CHUNK (128 << 10)

static void test_refusals(void) {
  static const char *const texts[][2] = {
      {"\nSTACK USAGE:\n\nENTERS: 12  of which 12 (100.0%) direct\n", "ticky"},
      {"Event Types:\n0: Create thread (size 4)\n", "ghc-events"},
      {"{-# LANGUAGE BangPatterns #-}\nf = let a = 1;b = 2 in 3\ng = 4\nh = 5\nmain = f\n",
       "Haskell source"},
      {"{\"program\": \"other\"}\n", "JSON, but not"},
      {"%!PS-Adobe-2.0\n", "picture"},
      {"'./tally' +RTS '-stally.stats'\n", "still running"},
      {"samples|      %|\n 12 50.0 tally\n", "opreport -l"},
      {"# Overhead  Command\n 100.00%  tally\n", "without symbols"},
      {" \n\n", "blank lines"},
      {"Dear user,\nthe real time was 12\n", "holds no"},
      {"name;count\nfirst;1\nsecond;2\n", "holds no"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_refused(texts[i][0], texts[i][1]);
}

static void test_binary(void) {
  static const char program[] = "\177ELF\2\1\1\0\0\0";
  static const char stray[] = "\0\n5 bytes allocated in the heap\n";
  g_autoptr(GError) error = NULL;
  const char *format = NULL;
  g_assert_null(try_report(program, sizeof program, &format, &error));
  g_assert_nonnull(strstr(error->message, "is a program"));
  g_autoptr(TsRun) run = try_report(stray, sizeof stray - 1, &format, NULL);
  g_assert_cmpint(run->rts.allocated_bytes, ==, 5);
}

static void test_several_in_one_text(void) {
  g_autofree char *time = load_seed("statistics/gnu.time");
  g_autofree char *report = load_seed("prof/fixed-widths.prof");
  g_autofree char *stats = load_seed("statistics/collections.stats");
  g_autofree char *text = g_strjoin("\nAnd this:\n", time, report, stats, NULL);
  g_autoptr(TsRun) run = read_report(text, "prof");
  assert_warned(run, NULL);
  g_assert_cmpuint(run->tree->nodes->len, ==, 5);
  g_assert_cmpint(run->rts.max_residency_bytes, ==, 310000);
  g_assert_cmpint(run->os.max_rss_bytes, ==, 30720 * 1024);
}

static void assert_same_node(const TsTree *a, const TsTree *b, guint32 index) {
  const TsNode *first = ts_tree_node(a, index);
  const TsNode *second = ts_tree_node(b, index);
  g_assert_cmpstr(ts_tree_centre(a, index)->label, ==, ts_tree_centre(b, index)->label);
  g_assert_cmpstr(ts_tree_centre(a, index)->module, ==, ts_tree_centre(b, index)->module);
  g_assert_cmpstr(ts_tree_centre(a, index)->source, ==, ts_tree_centre(b, index)->source);
  g_assert_cmpuint(first->parent, ==, second->parent);
  g_assert_cmpuint(first->entries, ==, second->entries);
  g_assert_cmpuint(first->ticks, ==, second->ticks);
  g_assert_cmpuint(first->bytes, ==, second->bytes);
}

static void assert_same_tree(const TsTree *a, const TsTree *b) {
  g_assert_cmpuint(a->nodes->len, ==, b->nodes->len);
  for (guint32 i = 0; i < a->nodes->len; i++)
    assert_same_node(a, b, i);
}

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

static guint64 random_count(GRand *random) {
  guint64 bits = (guint64)g_rand_int(random) << 32 | g_rand_int(random);
  return bits >> g_rand_int_range(random, 14, 64);
}

static TsTree *generate_tree(GRand *random) {
  static const char *const labels[] = {"f",     "go.\\", "</>",    "größe",
                                       "q\"uo", "你好",  "CAF:x1", "1.5"};
  static const char *const modules[] = {"Main", "Data.Base64", "Übung.A"};
  static const char *const sources[] = {"T.hs:11:1-15", "a b/M.hs:(1,1)-(16,41)",
                                        "<no location info>"};
  TsTree *tree = ts_tree_new(TS_TREE_REPORT);
  g_autoptr(TsTreeBuilder) builder = ts_tree_builder_new(tree);
  guint32 node = ts_tree_builder_child(
      builder, TS_NONE, ts_tree_builder_centre(builder, "MAIN", "MAIN", "<built-in>"));
  for (int left = g_rand_int_range(random, 1, 400); left > 0; left--) {
    while (node > 0 && g_rand_int_range(random, 0, 5) < 2)
      node = ts_tree_node(tree, node)->parent;
    const char *label = PICK(random, labels);
    const char *module = PICK(random, modules);
    node = ts_tree_builder_child(
        builder, node, ts_tree_builder_centre(builder, label, module, PICK(random, sources)));
    ts_tree_node(tree, node)->entries = random_count(random);
    ts_tree_node(tree, node)->ticks = random_count(random);
    ts_tree_node(tree, node)->bytes = random_count(random);
  }
  g_free(ts_tree_builder_finish(builder));
  return tree;
}

static void append_padded(GString *text, const char *word, glong width) {
  g_string_append_printf(text, "%s%*s", word, (int)(width - g_utf8_strlen(word, -1)), "");
}

// Before GHC 8.10 nothing stands between `no.` and `entries`.
static char *write_text(const TsTree *tree, gboolean is_old) {
  const glong label_width = 420;
  GString *text = g_string_new(NULL);
  append_padded(text, "COST CENTRE", label_width);
  g_string_append(text, "MODULE SRC no. entries %time %alloc %time %alloc ticks bytes\n\n");
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    const TsNode *node = ts_tree_node(tree, i);
    append_padded(text, "", node->depth);
    append_padded(text, ts_tree_centre(tree, i)->label, label_width - node->depth);
    append_padded(text, ts_tree_centre(tree, i)->module, 12);
    append_padded(text, ts_tree_centre(tree, i)->source, 23);
    g_string_append_printf(text,
                           "%3u%s%11" G_GUINT64_FORMAT
                           "    0.0    0.0     0.0    0.0 %6" G_GUINT64_FORMAT
                           " %9" G_GUINT64_FORMAT "\n",
                           i, is_old ? "" : " ", node->entries, node->ticks, node->bytes);
  }
  return g_string_free(text, FALSE);
}

// Before GHC 9.4.8 only the backslash is escaped.
static char *write_json(const TsTree *tree, gboolean is_old) {
  GString *text =
      g_string_new("{\n\"program\": \"p\",\n\"arguments\": [\"p\"],\n\"total_ticks\": 1,\n"
                   "\"total_alloc\":1,\n\"cost_centres\": [\n");
  for (guint i = 0; i < tree->centres->len; i++) {
    const TsCostCentre *centre = (const TsCostCentre *)(gpointer)tree->centres->data + i;
    g_autofree char *label = substitute(centre->label, is_old ? "\\\\" : "[\\\\\"]", "\\\\\\0");
    g_string_append_printf(text,
                           "%s{\"id\": %u, \"label\": \"%s\", \"module\": \"%s\", \"src_loc\": "
                           "\"%s\", \"is_caf\": false}",
                           i ? ", " : "", i, label, centre->module, centre->source);
  }
  g_string_append(text, "],\n\"profile\": ");
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    const TsNode *node = ts_tree_node(tree, i);
    g_string_append_printf(text,
                           "%s{\"id\": %u, \"entries\": %" G_GUINT64_FORMAT
                           ", \"alloc\": %" G_GUINT64_FORMAT ", \"ticks\": %" G_GUINT64_FORMAT
                           ", \"children\": [",
                           i > 0 && node->parent != i - 1 ? "," : "", node->centre, node->entries,
                           node->bytes, node->ticks);
    for (guint32 up = i; up != TS_NONE && ts_tree_node(tree, up)->end == i + 1;
         up = ts_tree_node(tree, up)->parent)
      g_string_append(text, "]}\n");
  }
  return g_string_free(g_string_append(text, "}\n"), FALSE);
}

// Blank lines before the text put the end of the first chunk at a random byte of it.
static void assert_reads_back(const TsTree *tree, const char *text, const char *format,
                              GRand *random) {
  gsize lead = CHUNK - g_rand_int_range(random, 1, MIN(strlen(text), CHUNK - 1));
  g_autofree char *blanks = g_strnfill(lead - 1, ' ');
  g_autofree char *shifted = g_strconcat(blanks, "\n", text, NULL);
  g_autoptr(TsRun) run = read_report(shifted, format);
  assert_warned(run, NULL);
  assert_same_tree(run->tree, tree);
}

static void test_generated_trees_read_back(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  for (guint round = 0; round < 200; round++) {
    g_autoptr(TsTree) tree = generate_tree(random);
    g_autofree char *text = write_text(tree, round % 2 == 0);
    g_autofree char *json = write_json(tree, round % 2 == 0);
    assert_reads_back(tree, text, "prof", random);
    assert_reads_back(tree, json, "prof-json", random);
  }
}

#define assert_absent_or_same(field) g_assert_true(cut->field < 0 || cut->field == whole->field)

static void assert_statistics_are_part(const TsRtsStats *cut, const TsRtsStats *whole) {
  assert_absent_or_same(allocated_bytes);
  assert_absent_or_same(copied_bytes);
  assert_absent_or_same(max_residency_bytes);
  assert_absent_or_same(avg_residency_bytes);
  assert_absent_or_same(total_memory_bytes);
  assert_absent_or_same(collections);
  assert_absent_or_same(major_collections);
  assert_absent_or_same(parallel_collections);
  assert_absent_or_same(minor_cpu);
  assert_absent_or_same(max_pause);
  for (guint phase = 0; phase < TS_N_PHASES; phase++) {
    assert_absent_or_same(cpu[phase]);
    assert_absent_or_same(elapsed[phase]);
  }
}

static void assert_tree_is_prefix(const TsTree *cut, const TsTree *whole) {
  assert_absent_or_same(seconds);
  assert_absent_or_same(ticks);
  assert_absent_or_same(alloc_bytes);
  g_assert_cmpuint(cut->nodes->len, <=, whole->nodes->len);
  for (guint32 i = 0; i < cut->nodes->len; i++) {
    assert_same_node(cut, whole, i);
    assert_near(ts_tree_node(cut, i)->time, ts_tree_node(whole, i)->time);
    assert_near(ts_tree_node(cut, i)->alloc, ts_tree_node(whole, i)->alloc);
  }
  g_assert_cmpuint(cut->flat->len, <=, whole->flat->len);
  const TsFlatCost *costs[] = {(gpointer)cut->flat->data, (gpointer)whole->flat->data};
  for (guint i = 0; i < cut->flat->len; i++)
    g_assert_true(costs[0][i].time == costs[1][i].time && costs[0][i].alloc == costs[1][i].alloc);
}

static void assert_is_part(const TsRun *cut, const TsRun *whole) {
  if (cut->tree)
    assert_tree_is_prefix(cut->tree, whole->tree);
  // A figure that may be too small comes with a warning.
  if (cut->warnings->len > 0)
    return;
  assert_statistics_are_part(&cut->rts, &whole->rts);
  assert_absent_or_same(os.max_rss_bytes);
  assert_absent_or_same(os.elapsed);
  assert_absent_or_same(os.user);
  assert_absent_or_same(os.system);
}

static void test_cut_at_any_byte(gconstpointer path) {
  g_autofree char *text = load_seed(path);
  const char *format = NULL;
  g_autoptr(TsRun) whole = try_report(text, strlen(text), &format, NULL);
  for (gsize length = strlen(text); length > 0; length--) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TsRun) cut = try_report(text, length, &format, &error);
    if (cut)
      assert_is_part(cut, whole);
    else
      g_assert_nonnull(strstr(error->message, "pasted"));
  }
}

int main(int argc, char **argv) {
  static const char *const seeds[] = {
      "prof/fixed-widths.prof",       "prof/ticks-and-bytes.prof",
      "prof/retainers.prof",          "json/unescaped.prof",
      "json/reformatted.json",        "statistics/summary.stats",
      "statistics/collections.stats", "statistics/machine-readable.stats",
      "statistics/one-line.stats",    "statistics/gnu-verbose.time",
      "statistics/gnu.time",          "statistics/macos.time"};
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reports/refusals", test_refusals);
  g_test_add_func("/reports/binary", test_binary);
  g_test_add_func("/reports/several-in-one-text", test_several_in_one_text);
  g_test_add_func("/reports/generated-trees-read-back", test_generated_trees_read_back);
  for (gsize i = 0; i < G_N_ELEMENTS(seeds); i++) {
    g_autofree char *name = g_strconcat("/reports/cut-at-any-byte/", seeds[i], NULL);
    g_test_add_data_func(name, seeds[i], test_cut_at_any_byte);
  }
  return g_test_run();
}
