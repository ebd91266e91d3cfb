// SPDX-License-Identifier: BSD-3-Clause

#include "support/loading.h"
#include "support/log-writer.h"

static TsRun *load_log(const LogWriter *log) {
  return load_bytes(log->bytes->data, log->bytes->len);
}

static TsRun *finish(LogWriter *log) {
  log_end(log);
  return load_log(log);
}

static void stack_band(LogWriter *log, guint inner, guint outer, guint64 bytes) {
  log_event(log, TS_TAG_STACK_BAND, "18144", 0, bytes, 2, inner, outer);
}

static void test_process(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_event(log, TS_TAG_RTS_IDENTIFIER, "4s", 0, "GHC-9.6.6 rts_thr_p");
  log_event(log, TS_TAG_ARGUMENTS, "4zzz", 0, "/my bin/leak", "+RTS", "-l");
  log_event(log, TAG_ENVIRONMENT, "4z", 0, "TOKEN=secret");
  log_event(log, TAG_FUTURE, "");
  log_event(log, TS_TAG_CAPABILITY, "2", 3);
  log_at(log, 2);
  log_event(log, TS_TAG_MARKER, "s", "later");
  log_block(log, 1);
  log_at(log, 1);
  log_event(log, TS_TAG_MARKER, "s", "earlier \xff");
  log_event(log, TS_TAG_USER_MESSAGE, "s", "message");
  g_autoptr(TsRun) run = finish(log);
  g_assert_cmpstr(run->ghc_version, ==, "9.6.6");
  g_assert_cmpstr(run->command, ==, "leak +RTS -l");
  g_assert_true(run->profiled && !run->heap && !run->rts.present);
  g_assert_cmpuint(run->capabilities, ==, 4);
  g_assert_cmpuint(run->timeline->markers->len, ==, 2);
  g_assert_cmpstr(g_array_index(run->timeline->markers, TsMarker, 0).text, ==, "earlier \uFFFD");
  g_assert_cmpuint(run->timeline->messages->len, ==, 1);
  g_assert_cmpuint(run->warnings->len, ==, 0);
}

static void test_stacks(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_event(log, TS_TAG_CENSUS_BEGIN, "");
  stack_band(log, 1, 2, 100);
  log_event(log, TS_TAG_STACK_BAND, "181", 0, (guint64)16, 0);
  stack_band(log, 1, 2, 20);
  stack_band(log, 9, 2, 8);
  log_event(log, TS_TAG_CENSUS_END, "");
  log_cost_centre(log, 1, "go");
  log_cost_centre(log, 2, "CAF");
  g_autoptr(TsRun) run = finish(log);
  g_assert_cmpint(run->heap->clock, ==, TS_CLOCK_ELAPSED);
  g_assert_cmpuint(band_bytes(run->heap, 0, "go/Main.CAF"), ==, 120);
  g_assert_cmpstr(band_named(run->heap, "go/Main.CAF")->stack[0]->source, ==, "Main.hs:1:1-9");
  g_assert_nonnull(band_named(run->heap, "MAIN")->stack);
  g_assert_cmpuint(band_bytes(run->heap, 0, "#9/Main.CAF"), ==, 8);
  g_assert_true(has_warning(run, "does not define"));
}

static void test_info_tables(void) {
  for (guint excess = 0; excess < 2; excess++) {
    g_autoptr(LogWriter) log = log_new(TRUE);
    log_heap_profile(log, TS_BREAKDOWN_INFO_TABLE, "");
    log_census(log, 1, "0x40c5c8", 8);
    log_census(log, 2, "0xa68750", 8);
    for (guint64 address = 0x40c5c7; address <= 0x40c5c8; address++) {
      guint start = log->bytes->len;
      log_event(log, TS_TAG_INFO_TABLE, "8zzzzzz", address, "sat_info", "15", "Int", "go", "Main",
                "Main.hs:18:39-56");
      log->bytes->data[start + 11] += excess;
    }
    g_autoptr(TsRun) run = finish(log);
    g_assert_cmpstr(run->heap->bands[0].info->source, ==, "Main.hs:18:39-56");
    g_assert_cmpuint(run->heap->bands[0].info->closure_type, ==, 15);
    g_assert_null(run->heap->bands[1].info);
    g_assert_cmpuint(run->warnings->len, ==, 0);
  }
}

static void test_biography(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_heap_profile(log, TS_BREAKDOWN_BIOGRAPHY, "");
  log_at(log, 9);
  log_event(log, TS_TAG_BIOGRAPHY_BEGIN, "88", (guint64)3, (guint64)500000000);
  log_string_band(log, "DRAG", 8);
  log_event(log, TS_TAG_CENSUS_END, "");
  g_autoptr(TsRun) run = finish(log);
  g_assert_cmpfloat(run->heap->times[TS_CLOCK_ELAPSED][0], ==, 0.5);
  g_assert_cmpuint(run->warnings->len, ==, 0);

  g_autoptr(LogWriter) filtered = log_new(TRUE);
  log_heap_profile(filtered, TS_BREAKDOWN_TYPE, "drag");
  log_census(filtered, 9, "Int", 8);
  g_autoptr(TsRun) other = finish(filtered);
  g_assert_true(other->heap->filtered && has_warning(other, "not their true times"));
}

static void test_censuses_without_ends(void) {
  g_autoptr(LogWriter) log = log_new(FALSE);
  for (guint i = 0; i < 3; i++) {
    log_event(log, TS_TAG_CENSUS_BEGIN, "");
    log_string_band(log, "Int", 8);
  }
  g_autoptr(TsRun) cut = load_log(log);
  g_assert_cmpuint(cut->heap->n_censuses, ==, 2);
  g_autoptr(TsRun) whole = finish(log);
  g_assert_cmpuint(whole->heap->n_censuses, ==, 3);
}

static void collection(LogWriter *log, double start, double end, int generation) {
  log_at(log, start);
  log_event(log, TS_TAG_GC_START, "");
  log_event(log, TS_TAG_ALLOCATED, "48", 0, (guint64)(start * 1000));
  if (generation >= 0)
    log_event(log, TS_TAG_GC_STATISTICS, "428884", 0, generation, (guint64)50, (guint64)7,
              (guint64)0, 2);
  log_at(log, end);
  log_event(log, TS_TAG_GC_END, "");
}

static void test_collections(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_block(log, 0);
  collection(log, 1, 1.5, 0);
  collection(log, 3, 4, 1);
  log_event(log, TS_TAG_LIVE, "48", 0, (guint64)900);
  log_event(log, TS_TAG_HEAP_SIZE, "48", 0, (guint64)4000);
  log_event(log, TS_TAG_BLOCKS_SIZE, "48", 0, (guint64)2000);
  log_block(log, 1);
  collection(log, 1.25, 2, -1);
  collection(log, 3.5, 3.75, -1);
  g_autoptr(TsRun) run = finish(log);
  g_assert_true(run->rts.present && run->rts.from_events);
  g_assert_cmpint(run->rts.collections, ==, 2);
  g_assert_cmpint(run->rts.major_collections, ==, 1);
  g_assert_cmpint(run->rts.allocated_bytes, ==, 3000 + 3500);
  g_assert_cmpint(run->rts.copied_bytes, ==, 100);
  g_assert_cmpint(run->rts.max_residency_bytes, ==, 900);
  g_assert_cmpint(run->rts.total_memory_bytes, ==, 4000);
  g_assert_cmpfloat(run->rts.elapsed[TS_PHASE_GC], ==, 2);
  g_assert_cmpfloat(run->rts.cpu[TS_PHASE_GC], <, 0);
  g_assert_cmpuint(run->timeline->pauses->len, ==, 2);
  g_assert_true(g_array_index(run->timeline->pauses, TsPause, 1).major);
  g_assert_cmpuint(run->timeline->gauges[TS_GAUGE_BLOCKS]->len, ==, 1);
}

static void test_time_samples(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_event(log, TS_TAG_TIME_PROFILE, "8", (guint64)500000000);
  log_cost_centre(log, 1, "main");
  log_cost_centre(log, 2, "parse");
  log_cost_centre(log, 3, "print");
  for (guint i = 0; i < 4; i++)
    log_time_sample(log, i % 2, i == 1 ? 3 : 2, 1);
  g_autoptr(TsRun) run = finish(log);
  g_assert_cmpint(run->tree->origin, ==, TS_TREE_SAMPLES);
  g_assert_cmpuint(run->tree->nodes->len, ==, 4);
  g_assert_cmpfloat(run->tree->seconds, ==, 1);
  guint32 node = g_array_index(run->timeline->samples, TsTimeSample, 0).node;
  g_assert_cmpstr(ts_tree_centre(run->tree, node)->label, ==, "parse");
  g_assert_cmpfloat(ts_tree_node(run->tree, node)->time, ==, 75);
  g_assert_cmpfloat(ts_tree_node(run->tree, 1)->inherited_time, ==, 100);
}

static void test_thread_that_never_stops(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_block(log, 0);
  log_event(log, TS_TAG_RUN_THREAD, "4", 1);
  g_autoptr(TsRun) run = finish(log);
  g_assert_true(has_warning(run, "still running"));
}

static void test_long_silences(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  for (guint day = 1; day <= 20; day++)
    log_census(log, day * 86400.0, "Int", day);
  g_autoptr(TsRun) run = finish(log);
  g_assert_cmpuint(run->heap->n_censuses, ==, 20);
  g_assert_cmpuint(run->warnings->len, ==, 0);
}

#define BANDS 8

// Census n is at n seconds and has bands of n, 2n, 3n… bytes. `starts` gets their offsets.
static LogWriter *generate(guint censuses, guint *starts) {
  LogWriter *log = log_new(TRUE);
  for (guint id = 1; id <= BANDS; id++)
    log_cost_centre(log, id, (char[]){(char)('a' + id), '\0'});
  for (guint n = 1; n <= censuses; n++) {
    log_at(log, n);
    if (starts)
      starts[n - 1] = log->bytes->len;
    log_event(log, TS_TAG_CENSUS_BEGIN, "");
    for (guint id = 1; id <= BANDS; id++)
      stack_band(log, id, 1, (guint64)n * id);
    log_event(log, TS_TAG_CENSUS_END, "");
    log_time_sample(log, 0, 2, 1);
  }
  log_end(log);
  return log;
}

static void assert_censuses_right(const TsHeap *heap, guint at_least) {
  g_assert_cmpuint(heap->n_censuses, >=, at_least);
  g_assert_cmpuint(heap->n_bands, ==, BANDS);
  for (guint32 i = 0; i < heap->n_censuses; i++) {
    double time = heap->times[TS_CLOCK_ELAPSED][i];
    g_assert_cmpuint(heap->censuses[i].total, ==, (guint64)time * BANDS * (BANDS + 1) / 2);
    g_assert_true(i == 0 || time > heap->times[TS_CLOCK_ELAPSED][i - 1]);
  }
}

static void test_reads_back_across_chunks(void) {
  g_autoptr(LogWriter) log = generate(20000, NULL);
  g_autoptr(TsRun) run = load_log(log);
  assert_censuses_right(run->heap, 20000);
  g_assert_cmpuint(run->warnings->len, ==, 0);
  g_autoptr(GBytes) packed = gzip_bytes(log->bytes->data, log->bytes->len);
  g_autoptr(TsRun) unpacked =
      load_bytes(g_bytes_get_data(packed, NULL), (gssize)g_bytes_get_size(packed));
  assert_same_heap(run->heap, unpacked->heap);
}

static TsRun *load_with_insertion(const LogWriter *log, guint at, const guint8 *bytes,
                                  guint length) {
  g_autoptr(GString) damaged = g_string_new_len((char *)log->bytes->data, log->bytes->len);
  g_string_insert_len(damaged, at, (const char *)bytes, length);
  return load_bytes(damaged->str, (gssize)damaged->len);
}

// Bands come and go, some censuses repeat the bands of the last, and other events come inside some.
static LogWriter *generate_varied(GRand *random) {
  LogWriter *log = log_new(TRUE);
  for (guint n = 1; log->bytes->len < 6 << 20; n++) {
    log_at(log, n);
    log_event(log, TS_TAG_CENSUS_BEGIN, "");
    for (guint band = 0; band < 40; band++) {
      guint outer = n % 8 < 3 ? 1 : g_rand_int_range(random, 1, 4) + n / 500;
      stack_band(log, band % 37, outer, g_rand_int(random));
      if (g_rand_int_range(random, 0, 900) == 0)
        log_block(log, 0);
      if (g_rand_int_range(random, 0, 200) == 0)
        log_event(log, TS_TAG_MARKER, "s", "inside");
    }
    log_event(log, TS_TAG_CENSUS_END, "");
    log_event(log, TS_TAG_MARKER, "s", "between");
  }
  log_end(log);
  return log;
}

// A packed log cannot be read ahead, and so shows what reading in order gives.
static void test_threads_change_nothing(void) {
  for (guint seed = 0; seed < 4; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(LogWriter) log = generate_varied(random);
    g_autoptr(GString) bytes = g_string_new_len((char *)log->bytes->data, log->bytes->len);
    for (guint damage = 0; damage < 20 * seed; damage++) {
      gint32 length = g_rand_int_range(random, 1, damage % 2 ? 40 : 9000);
      gint32 at = g_rand_int_range(random, 20000, (gint32)log->bytes->len);
      g_string_insert_len(bytes, at, (char *)log->bytes->data + at - length, length);
    }
    g_string_truncate(bytes, bytes->len - (seed % 2 ? 700 : 0));
    g_autoptr(GBytes) packed = gzip_bytes(bytes->str, bytes->len);
    g_autoptr(TsRun) run = load_bytes(bytes->str, (gssize)bytes->len);
    g_autoptr(TsRun) in_order =
        load_bytes(g_bytes_get_data(packed, NULL), (gssize)g_bytes_get_size(packed));
    g_assert_cmpuint(run->heap->n_censuses, >, 4000);
    assert_same_heap(run->heap, in_order->heap);
    g_assert_cmpfloat(run->timeline->end, ==, in_order->timeline->end);
    g_assert_cmpuint(run->timeline->markers->len, ==, in_order->timeline->markers->len);
    g_assert_cmpuint(run->warnings->len, ==, in_order->warnings->len);
    for (guint i = 0; i < run->warnings->len; i++)
      g_assert_cmpstr(run->warnings->pdata[i], ==, in_order->warnings->pdata[i]);
  }
}

static void test_event_inside_event(void) {
  guint starts[6];
  g_autoptr(LogWriter) log = generate(6, starts);
  const guint sample_size = 33;
  for (guint at = starts[2]; at < starts[3]; at++) {
    g_autoptr(TsRun) run =
        load_with_insertion(log, at, log->bytes->data + starts[3] - sample_size, sample_size);
    assert_censuses_right(run->heap, 5);
    g_assert_true(run->heap->finished);
    g_assert_true(run->heap->n_censuses == 6 || has_warning(run, "is damaged in 1 place"));
  }
}

static void test_buffer_written_twice(void) {
  guint starts[8];
  g_autoptr(LogWriter) log = generate(8, starts);
  const guint three_bands = 18 + 3 * 30;
  g_autoptr(TsRun) run =
      load_with_insertion(log, starts[5] + three_bands, log->bytes->data + starts[1] + three_bands,
                          starts[5] - starts[1]);
  assert_censuses_right(run->heap, 8);
  g_assert_cmpuint(run->timeline->samples->len, ==, 8);
}

static void test_zeros(void) {
  static const guint8 zeros[1400];
  guint starts[6];
  g_autoptr(LogWriter) log = generate(6, starts);
  g_autoptr(TsRun) run = load_with_insertion(log, starts[3] + 48, zeros, sizeof zeros);
  assert_censuses_right(run->heap, 5);
  g_assert_true(has_warning(run, "is damaged"));
}

static void test_cut_anywhere(void) {
  guint starts[3];
  g_autoptr(LogWriter) log = generate(3, starts);
  g_autoptr(TsRun) whole = load_log(log);
  for (guint length = 4; length < log->bytes->len; length++) {
    if (length < log->block) {
      assert_refused(log->bytes->data, length, "cut short inside its header");
      continue;
    }
    g_autoptr(TsRun) run = load_bytes(log->bytes->data, length);
    g_assert_true(has_warning(run, "only part of the run"));
    g_assert_false(has_warning(run, "damaged"));
    g_assert_true(length != starts[1] || has_warning(run, "no end marker"));
    g_assert_true(length != starts[1] + 5 || has_warning(run, "middle of an event"));
    if (length >= starts[1]) {
      g_assert_false(run->heap->finished);
      g_assert_cmpuint(run->heap->n_censuses, >, 0);
      assert_heap_starts(whole->heap, run->heap);
    }
  }
}

static void test_translated_line_ends(void) {
  g_autoptr(LogWriter) log = generate(4000, NULL);
  g_autoptr(GString) to_crlf = g_string_new(NULL);
  g_autoptr(GString) to_lf = g_string_new(NULL);
  for (const char *at = (char *)log->bytes->data, *end = at + log->bytes->len; at < end; at++) {
    if (*at == '\n')
      g_string_append_c(to_crlf, '\r');
    g_string_append_c(to_crlf, *at);
    if (*at != '\r' || at[1] != '\n')
      g_string_append_c(to_lf, *at);
  }
  assert_refused(to_crlf->str, (gssize)to_crlf->len, "line ends were translated");
  g_assert_cmpuint(to_lf->len, <, log->bytes->len);
  assert_refused(to_lf->str, (gssize)to_lf->len, "line ends were translated");
}

static void test_foreign_headers(void) {
  static const char mercury[] = "hdrbhetbetb\0\0\x11\0\2\0\0\0\x15Startup (num_engines)\0\0\0\0"
                                "ete\0hetehdredatb\xff\xff";
  assert_refused(mercury, sizeof mercury - 1, "Mercury");
  assert_refused("hdrbhetb and then something else", -1, "header of this eventlog is damaged");
}

static void test_figures_without_pauses(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_event(log, TS_TAG_ALLOCATED, "48", 0, (guint64)777);
  g_autoptr(TsRun) run = finish(log);
  g_assert_true(run->rts.present);
  g_assert_cmpint(run->rts.allocated_bytes, ==, 777);
  g_assert_cmpint(run->rts.collections, ==, -1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/eventlog/process", test_process);
  g_test_add_func("/eventlog/stacks", test_stacks);
  g_test_add_func("/eventlog/info-tables", test_info_tables);
  g_test_add_func("/eventlog/biography", test_biography);
  g_test_add_func("/eventlog/censuses-without-ends", test_censuses_without_ends);
  g_test_add_func("/eventlog/collections", test_collections);
  g_test_add_func("/eventlog/time-samples", test_time_samples);
  g_test_add_func("/eventlog/thread-that-never-stops", test_thread_that_never_stops);
  g_test_add_func("/eventlog/long-silences", test_long_silences);
  g_test_add_func("/eventlog/reads-back-across-chunks", test_reads_back_across_chunks);
  g_test_add_func("/eventlog/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func("/eventlog/event-inside-event", test_event_inside_event);
  g_test_add_func("/eventlog/buffer-written-twice", test_buffer_written_twice);
  g_test_add_func("/eventlog/zeros", test_zeros);
  g_test_add_func("/eventlog/cut-anywhere", test_cut_anywhere);
  g_test_add_func("/eventlog/translated-line-ends", test_translated_line_ends);
  g_test_add_func("/eventlog/foreign-headers", test_foreign_headers);
  g_test_add_func("/eventlog/figures-without-pauses", test_figures_without_pauses);
  return g_test_run();
}
