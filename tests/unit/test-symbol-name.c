// SPDX-License-Identifier: BSD-3-Clause

#include "core/symbol-name.h"

static const struct {
  const char *symbol, *package, *module, *name;
  gboolean is_haskell;
} cases[] = {
    {"containerszm0zi6zi7_DataziMap_balanceR_info", "containers-0.6.7", "Data.Map", "balanceR",
     TRUE},
    {"base_GHCziBase_zdfOrdChar3_info", "base", "GHC.Base", "$fOrdChar3", TRUE},
    {"Main_zdwgrz0f6Uz0dfUe_info", NULL, "Main", "$wgröße", TRUE},
    {"ZCMain_main_closure", NULL, ":Main", "main", TRUE},
    {"QuickCheckzm2_TestziGen_ZZzzzu_slow", "QuickCheck-2", "Test.Gen", "Zz_", TRUE},
    {"ghczmprim_GHCziTuple_Z3T_con_info", "ghc-prim", "GHC.Tuple", "(,,)", TRUE},
    {"Main_Z2H_static_info", NULL, "Main", "(#,#)", TRUE},
    {"Main_Z0T_closure_tbl", NULL, "Main", "()", TRUE},
    {"Main_sat_s2Qx_info", NULL, "Main", "sat_s2Qx", TRUE},
    {"s1zd_info", NULL, NULL, "s1zd_info", TRUE},
    {"sat_s154_info", NULL, NULL, "sat_s154_info", TRUE},
    {"stg_newArrayzh", NULL, NULL, "newArray#", FALSE},
    {"stg_IND_STATIC_info", NULL, NULL, "stg_IND_STATIC_info", FALSE},
    {"evacuate.part.0", NULL, NULL, "evacuate", FALSE},
    {"bzero", NULL, NULL, "bzero", FALSE},
    {"get_stack_info", NULL, NULL, "get_stack_info", FALSE},
    {"Main_zx_info", NULL, NULL, "Main_zx_info", FALSE},
};

static void test_decode(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(TsSymbolName) name = {0};
    ts_symbol_name_decode(cases[i].symbol, &name);
    g_assert_cmpstr(name.name, ==, cases[i].name);
    g_assert_cmpstr(name.module, ==, cases[i].module);
    g_assert_cmpstr(name.package, ==, cases[i].package);
    g_assert_cmpint(name.is_haskell, ==, cases[i].is_haskell);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/symbol-name/decode", test_decode);
  return g_test_run();
}
