// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/glossary.h"
#include "support/diagnose.h"

#define MIB (1024.0 * 1024)

static const char profiled_summary[] =
    "   9,000,000,000 bytes allocated in the heap\n"
    "     209,715,200 bytes maximum residency (300 sample(s))\n"
    "             410 MiB total memory in use (0 MB lost due to fragmentation)\n"
    "  INIT    time    0.000s  (  0.000s elapsed)\n"
    "  MUT     time   30.000s  ( 30.000s elapsed)\n"
    "  GC      time   30.000s  ( 30.000s elapsed)\n"
    "  RP      time    0.000s  (  0.000s elapsed)\n"
    "  PROF    time   30.000s  ( 30.000s elapsed)\n"
    "  EXIT    time    0.000s  (  0.000s elapsed)\n"
    "  Total   time   90.000s  ( 90.000s elapsed)\n"
    "  %GC     time       0.0%  (0.0% elapsed)\n"
    "  Productivity  66.7% of total user, 66.7% of total elapsed\n";

static char *one_line(const char *command, guint live_mib, guint total_mib, double gc_seconds) {
  return g_strdup_printf(
      "%s\n<<ghc: 8000000000 bytes, 9000 GCs, 1000000/%u avg/max bytes residency "
      "(40 samples), %uM in use, 0.00 INIT (0.00 elapsed), 9.00 MUT (9.00 "
      "elapsed), %.2f GC (%.2f elapsed) :ghc>>\n",
      command, live_mib << 20, total_mib, gc_seconds, gc_seconds);
}

static const TsSection *find_section(const TsDiagnosis *diagnosis, const char *id) {
  for (guint i = 0; i < diagnosis->sections->len; i++) {
    const TsSection *section = g_ptr_array_index(diagnosis->sections, i);
    if (g_str_equal(section->id, id))
      return section;
  }
  g_assert_not_reached();
}

static void assert_says(const TsDiagnosis *diagnosis, const char *id, const char *part) {
  const TsSection *section = find_section(diagnosis, id);
  g_autofree char *text = ts_section_to_text(section);
  assert_contains(text, part);
  for (guint i = 0; i < section->facts->len; i++) {
    g_autoptr(TsExplanation) explanation =
        ts_explain(g_array_index(section->facts, TsFact, i).term);
    g_assert_nonnull(explanation);
  }
}

static double sum_amounts(const TsSection *section) {
  double sum = 0;
  for (guint i = 0; i < section->facts->len; i++)
    sum += g_array_index(section->facts, TsFact, i).amount;
  return sum;
}

static void test_time_bar(void) {
  g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(profiled_summary, NULL);
  // Three thirds, each rounded alone, would give 99.9.
  g_assert_cmpfloat_with_epsilon(sum_amounts(find_section(diagnosis, "time")), 100, 1e-9);
  assert_says(diagnosis, "time", "divides whole numbers");
  assert_says(diagnosis, "time", "66.7% is higher because it counts the time spent on profiling");
  g_assert_nonnull(diagnosis_finding(diagnosis, "profiling-overhead"));
  g_assert_null(diagnosis_finding(diagnosis, "gc-share"));
}

static void test_old_productivity(void) {
  g_autoptr(TsDiagnosis) diagnosis =
      diagnose_texts("  INIT  time    0.00s  (  0.00s elapsed)\n"
                     "  MUT   time    3.50s  (  3.50s elapsed)\n"
                     "  GC    time    4.50s  (  4.50s elapsed)\n"
                     "  PROF  time    2.00s  (  2.00s elapsed)\n"
                     "  Total time   10.00s  ( 10.00s elapsed)\n"
                     "  %GC time      45.0%  (45.0% elapsed)\n"
                     "  Productivity  35.0% of total user, 35.0% of total elapsed\n",
                     NULL);
  assert_says(diagnosis, "time", "both leave out the profiler’s own 20.0%");
}

static void test_percentages_alone(void) {
  g_autoptr(TsDiagnosis) diagnosis =
      diagnose_texts("  %GC time      45.0%  (45.0% elapsed)\n"
                     "  Productivity  35.0% of total user, 35.0% of total elapsed\n",
                     NULL);
  assert_says(diagnosis, "time", "20.0%, which is usually the profiler’s");
}

static void test_ledger(void) {
  g_autofree char *line = one_line("", 80, 210, 1);
  g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(line, NULL);
  assert_says(diagnosis, "held", "130.0 MiB more");
  assert_says(diagnosis, "held", "2.62×");
  assert_says(diagnosis, "held", "Normal: the collector needs 2 to 3 times");
  assert_says(diagnosis, "held", "profiling.html#mem-residency");
  assert_says(diagnosis, "model", "a model");
  g_assert_cmpfloat(sum_amounts(find_section(diagnosis, "model")), ==, 210 * MIB);
  g_assert_cmpuint(diagnosis->findings->len, ==, 0);
  assert_contains(diagnosis->verdict, "Nothing stands out");
}

static void test_ledger_follows_flags(void) {
  static const struct {
    const char *command;
    guint total_mib;
    const char *remark;
  } cases[] = {
      {"'./prog' +RTS '-F4' '-tout'", 200, "Normal: the collector needs 2 to 5 times"},
      {"'./prog' +RTS '-c' '-tout'", 80, "Normal: the collector needs 1 to 2 times"},
      {"'./prog' +RTS '-A64m' '-N4' '-tout'", 370, "Normal"},
      {"'./prog' +RTS '-G3' '-tout'", 200, "does not apply"},
      {"'./prog' +RTS '-tout'", 50, "Below the usual"},
      {"'./prog' +RTS '-tout'", 370, "High"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *line = one_line(cases[i].command, 40, cases[i].total_mib, 1);
    g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(line, NULL);
    assert_says(diagnosis, "held", cases[i].remark);
    g_assert_cmpint(!!diagnosis_finding(diagnosis, "overhead"), ==,
                    g_str_equal(cases[i].remark, "High"));
  }
}

static void test_five_numbers(void) {
  g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(
      "Mon Jan  4 10:00 2027 Time and Allocation Profiling Report (Final)\n\n fetch +RTS -p "
      "-RTS\n\n"
      "total time = 0.04 secs (40 ticks @ 1000 us, 1 processor)\n"
      "total alloc = 70,000,000 bytes (excludes profiling overheads)\n\n"
      "COST CENTRE MODULE %time %alloc\n\nfetch Main 100.0 100.0\n",
      "99,000,000 bytes allocated in the heap\n2,000,000 bytes maximum residency (9 sample(s))\n"
      "6 MB total memory in use (0 MB lost due to fragmentation)\n",
      "4.00 real 0.30 user 0.10 sys\n16777216 maximum resident set size\n", NULL);
  assert_says(diagnosis, "held", "16,777,216 bytes");
  assert_says(diagnosis, "held", "the ratio says nothing");
  assert_says(diagnosis, "not-held", "includes profiling headers");
  assert_says(diagnosis, "not-held", "is an area");
  assert_says(diagnosis, "clocks", "Only 0.400 s of the 4.00 s");
  assert_contains(diagnosis_finding(diagnosis, "few-ticks")->text, "40 ticks");
}

static void test_native(void) {
  g_autoptr(TsDiagnosis) diagnosis =
      diagnose_texts("samples  %        image name  app name  symbol name\n"
                     "400  40.0000  prog  prog  Main_step_info\n"
                     "200  20.0000  prog  prog  stg_ap_p_fast\n"
                     "20    2.0000  cc1   cc1   yylex\n",
                     NULL);
  assert_says(diagnosis, "native", "cc1 is another process, and with 2.0%");
  assert_says(diagnosis, "native", "add up to 62.0%");
  assert_says(diagnosis, "native-modules", "Main  40.0%");
  g_assert_nonnull(diagnosis_finding(diagnosis, "apply-share"));
}

static void test_statistics_findings(void) {
  g_autofree char *slow = one_line("'./prog' 'in.txt' +RTS '-N2' '-tout'", 40, 100, 9);
  g_autoptr(TsDiagnosis) collecting = diagnose_texts(slow, NULL);
  g_assert_cmpstr(diagnosis_finding(collecting, "gc-share")->command, ==,
                  "./prog in.txt +RTS -N2 -hT -RTS");

  g_autoptr(TsDiagnosis) fragmented =
      diagnose_texts("50,000,000 bytes maximum residency (9 sample(s))\n"
                     "400 MiB total memory in use (250 MiB lost due to fragmentation)\n",
                     "0.03user 0.02system 0:00.52elapsed 11%CPU (0avgtext+0avgdata "
                     "2000000maxresident)k\n",
                     NULL);
  g_assert_nonnull(diagnosis_finding(fragmented, "fragmentation"));
  g_assert_nonnull(diagnosis_finding(fragmented, "outside-heap"));
}

// One band, which holds 4 MiB at the end and `start` bytes at first.
static GString *one_band(const char *job, const char *label, double start, guint censuses) {
  GString *text = hp_text_new(job);
  for (guint census = 1; census <= censuses; census++)
    hp_text_add(text, census * 0.1, &label,
                (const double[]){start + (4 * MIB - start) * census / censuses}, 1);
  return text;
}

static void test_commands(void) {
  static const char *const cases[][3] = {
      {"prog 5 +RTS -hc -A8m -i0.1 -sout", "(9)step/main",
       "./prog 5 +RTS -A8m -hd -hcstep -i0.1 -RTS"},
      {"prog $(x) a;b +RTS -hc", "(9)go'/main", "./prog '$(x)' 'a;b' +RTS -hd '-hcgo'\\''' -RTS"},
      {"prog +RTS -hc", "(9)aVeryLongFunctionName...", "./prog +RTS -hd -RTS"},
      {"prog +RTS -hy", "Map", "./prog +RTS -hc -hyMap -L200 -p -RTS"},
      {"prog +RTS -hd", "(,)", "./prog +RTS -hc -L200 -p -RTS"},
      {"prog +RTS -hb", "LAG", "./prog +RTS -hc -hblag -L200 -p -RTS"},
      {"prog +RTS -hy -xt", "STACK", "./prog +RTS -K32k -xc -RTS"},
      {"prog", "0x40c5c8", "./prog +RTS -hi -l-agu -RTS"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = one_band(cases[i][0], cases[i][1], 0, 30);
    g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, NULL);
    g_assert_cmpuint(diagnosis->findings->len, ==, 1);
    const TsFinding *growth = diagnosis_finding(diagnosis, "growth");
    g_assert_cmpstr(growth->command, ==, cases[i][2]);
    g_autofree char *printed = ts_finding_to_text(growth);
    assert_contains(printed, growth->causes);
  }
}

static void test_band_findings(void) {
  static const char *const cases[][3] = {{"prog +RTS -hb", "LAG", "lag"},
                                         {"prog +RTS -hb", "DRAG", "drag"},
                                         {"prog +RTS -hb", "VOID", "void"},
                                         {"prog", "STACK", "stack"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = one_band(cases[i][0], cases[i][1], 4 * MIB, 30);
    g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, NULL);
    g_assert_nonnull(diagnosis_finding(diagnosis, cases[i][2])->command);
  }
}

static void test_hidden_stack(void) {
  g_autoptr(GString) text = one_band("prog +RTS -hc", "(9)main", 4 * MIB, 30);
  g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, profiled_summary, NULL);
  assert_contains(diagnosis_finding(diagnosis, "uncounted")->command, "-xt");
}

static void test_few_censuses(void) {
  g_autoptr(GString) text = one_band("prog +RTS -hc", "(9)main", 0, 5);
  g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, NULL);
  g_assert_cmpuint(diagnosis->findings->len, ==, 1);
  g_assert_cmpstr(diagnosis_finding(diagnosis, "few-censuses")->command, ==,
                  "./prog +RTS -hc -i0.01 -RTS");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/diagnosis/time-bar", test_time_bar);
  g_test_add_func("/diagnosis/old-productivity", test_old_productivity);
  g_test_add_func("/diagnosis/percentages-alone", test_percentages_alone);
  g_test_add_func("/diagnosis/ledger", test_ledger);
  g_test_add_func("/diagnosis/ledger-follows-flags", test_ledger_follows_flags);
  g_test_add_func("/diagnosis/five-numbers", test_five_numbers);
  g_test_add_func("/diagnosis/native", test_native);
  g_test_add_func("/diagnosis/statistics-findings", test_statistics_findings);
  g_test_add_func("/diagnosis/commands", test_commands);
  g_test_add_func("/diagnosis/band-findings", test_band_findings);
  g_test_add_func("/diagnosis/hidden-stack", test_hidden_stack);
  g_test_add_func("/diagnosis/few-censuses", test_few_censuses);
  return g_test_run();
}
