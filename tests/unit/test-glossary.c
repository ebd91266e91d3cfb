// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/glossary.h"
#include "analysis/glossary/entries.h"
#include "support/diagnose.h"

static void test_names(void) {
  static const char *const cases[][2] = {
      {"LAG", "-hc -hblag"},
      {"lag", "hang or crash"},
      {"DRAG", "last use of the rows"},
      {"VOID", "never used"},
      {"USE", "first and its last use"},
      {"INHERENT_USE", "not tracked"},
      {"MANY", "-R"},
      {"<mtl-1.1.0.2:Control.Monad.Writer.Lazy.sat_sltc>", "is not in the .prof"},
      {"<mtl-1.1.0.2:Control.Monad.Writer.Lazy.sat_sltc>",
       "module Control.Monad.Writer.Lazy of the package mtl-1.1.0.2"},
      {"<Main.sat_s2CK>", "-fprof-late"},
      {"<Main.$wgo_s5Vw>", "The worker of"},
      {"sat_sltc", "SCC"},
      {"sat_s3c7_info", "argument expression"},
      {"stg_ap_2_upd_info", "A thunk for a function"},
      {"stg_ap_pp_fast", "not known at compile time"},
      {"stg_sel_0_upd_info", "selection of one field"},
      {"stg_upd_frame_info", "overwrites a thunk"},
      {"stg_newByteArrayzh", "primitive operation"},
      {"THUNK_1_0", "unevaluated expression"},
      {"FUN_2_0", "captured"},
      {"PAP", "too few arguments"},
      {"AP_STACK", "asynchronous exception"},
      {"BLACKHOLE", "being evaluated"},
      {"ARR_WORDS", "byte array"},
      {"SMALL_MUT_ARR_PTRS_FROZEN_CLEAN", "boxed array"},
      {"MUT_VAR_DIRTY", "IORef"},
      {"MVAR_CLEAN", "MVar"},
      {"TSO", "thread"},
      {"STACK", "-xt"},
      {":", "list cell"},
      {"ghc-prim:GHC.Types.:", "list cell"},
      {"ghc-prim:GHC.Tuple.(,,)", "tuple"},
      {"containers-0.6.4.1:Data.Map.Internal.Bin", "data constructor"},
      {"[]", "Lists"},
      {"(,)", "tuple"},
      {"W64#", "boxed number"},
      {"D:Monad", "class Monad"},
      {"C:Ord", "class Ord"},
      {"*", "type variable"},
      {"->>IO", "one > for each argument"},
      {"MAIN", "not the function main"},
      {"Data.Map.CAF", "Top-level constants"},
      {"CAF:table", "Top-level constants"},
      {"(153)PINNED", "whole 4 KiB block"},
      {"OVERHEAD_of", "only profiling"},
      {"(304)sz/main/Main.CAF", "allocated the data"},
      {"(87)CAF,SYSTEM,main", "keeps data alive"},
      {"$wgo", "The worker of go"},
      {"$w$sgo", "A copy of go"},
      {"Data.Map.$fOrdMap", "class instance"},
      {"$cshow", "The method show"},
      {"base_GHCziBase_zdfOrdChar3_info", "GHC.Base.$fOrdChar3 in the package base"},
      {"s1PI_info", "no name"},
      {"0x409f78", "-finfo-table-map"},
      {"rts.max_residency_bytes", "rts/Stats.c"},
      {" Total memory in use ", "profiling.html#mem-residency"},
      {"bytes x seconds", "not a size"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i][0]);
    g_autoptr(TsExplanation) explanation = ts_explain(cases[i][0]);
    g_assert_nonnull(explanation);
    g_autofree char *text = ts_explanation_to_text(explanation);
    assert_contains(text, cases[i][1]);
    g_assert_null(strchr(explanation->text, '{'));
  }
}

static void test_unknown(void) {
  static const char *const names[] = {"",     "main",         "parseRow", "<>",        "<$>",
                                      "\xff", "/usr/bin/cc1", "Main.",    "TupleSpace"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    g_assert_null(ts_explain(names[i]));
  g_assert_null(ts_explain_cost_centre("drag"));
}

static void test_entries_are_distinct(void) {
  for (const TsEntry *entry = ts_entries; entry < ts_entries + ts_n_entries; entry++)
    g_assert_true(ts_entry_find(entry->id) == entry);
}

static void test_band_follows_breakdown(void) {
  static const char *const cases[][3] = {
      {"prog +RTS -hc", "(7)drag/main", "allocated the data"},
      {"prog +RTS -hc", "(7)SYSTEM", "scheduler"},
      {"prog +RTS -hr", "(7)main", "keeps data alive"},
      {"prog +RTS -hb", "DRAG", "used for the last time"},
      {"prog +RTS -hm", "Main", "this module"},
      {"prog +RTS -hy", "Map", "this type"},
      {"prog +RTS -hd", "Bin", "data constructor"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = hp_text_new(cases[i][0]);
    hp_text_add(text, 1, &cases[i][1], (const double[]){100}, 1);
    g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, NULL);
    g_autoptr(TsExplanation) explanation = ts_explain_band(diagnosis->profile, 0);
    assert_contains(explanation->text, cases[i][2]);
  }
}

static void test_generic_bands(void) {
  static const char *const labels[] = {"(1)parse/main", "(2)PINNED"};
  g_autoptr(GString) text = hp_text_new("prog +RTS -hc");
  hp_text_add(text, 1, labels, (const double[]){100, 100}, 2);
  g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, NULL);
  g_autoptr(TsExplanation) ordinary = ts_explain_band(diagnosis->profile, 0);
  g_autoptr(TsExplanation) special = ts_explain_band(diagnosis->profile, 1);
  g_assert_true(ordinary->is_generic);
  g_assert_false(special->is_generic);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/glossary/names", test_names);
  g_test_add_func("/glossary/unknown", test_unknown);
  g_test_add_func("/glossary/entries-are-distinct", test_entries_are_distinct);
  g_test_add_func("/glossary/band-follows-breakdown", test_band_follows_breakdown);
  g_test_add_func("/glossary/generic-bands", test_generic_bands);
  return g_test_run();
}
