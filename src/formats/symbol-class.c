// SPDX-License-Identifier: BSD-3-Clause

#include "formats/symbol-class.h"

#include <fnmatch.h>

#define PATTERNS(...) ((const char *const[]){__VA_ARGS__, NULL})

// The first class with a matching pattern wins.
static const struct {
  TsSymbolClass symbol_class;
  const char *const *patterns;
} classes[] = {
    {TS_CLASS_PROFILING,
     PATTERNS("enterFun*", "pushCostCentre", "appendCCS", "actualPush*", "heapCensus*",
              "heapProfObject", "closureIdentity", "closureSatisfiesConstraints", "dumpCensus",
              "LDV_*", "Ldv*", "retain*", "traversePush*", "traverseWorkStack", "handleProfTick")},
    {TS_CLASS_GC,
     PATTERNS("evacuate*", "scavenge*", "GarbageCollect", "gcWorkerThread", "eval_thunk_selector",
              "unchain_thunk_selectors", "*todo_block*", "push_scanned_block", "mark*", "isAlive",
              "compact", "thread", "thread_*", "sweep", "nonmoving*", "tidyWeakList",
              "traverseWeakPtrList", "waitForGcThreads", "dirty_*", "copy_tag*", "any_work",
              "steal_todo*", "update_fwd*", "update_bkwd*")},
    {TS_CLASS_ALLOCATION,
     PATTERNS("allocate*", "allocGroup*", "allocBlock*", "allocLargeChunk*", "freeGroup*",
              "freeChain*", "getMBlock*", "stg_new*Arrayzh", "stg_gc_*", "__stg_gc_*")},
    {TS_CLASS_APPLY,
     PATTERNS("stg_ap_*", "stg_PAP_*", "stg_AP_*", "stg_*upd_frame_*", "stg_sel_*", "stg_IND*",
              "stg_BLACKHOLE_*", "stg_CAF_BLACKHOLE_*", "stg_enter_*", "updateThunk", "newCAF")},
    {TS_CLASS_SCHEDULER,
     PATTERNS("schedule*", "StgRun*", "StgReturn", "stg_returnToSched*", "stg_block_*",
              "threadPaused", "threadStackOverflow", "threadStackUnderflow", "*Capability*",
              "suspendThread", "resumeThread", "createThread", "tryWakeupThread")},
    {TS_CLASS_RTS, PATTERNS("stg_*", "__stg_*", "*HashTable*", "*WSDeque*", "hs_init*", "hs_exit*",
                            "rts_*", "*StablePtr*", "stat_*GC*", "resetNurseries", "countOccupied",
                            "countBlocks", "calcNeeded")},
};

static gboolean matches_any(const char *const *patterns, const char *symbol) {
  for (; *patterns; patterns++) {
    gboolean may_match = (*patterns)[0] == '*' || (*patterns)[0] == symbol[0];
    if (may_match && fnmatch(*patterns, symbol, 0) == 0)
      return TRUE;
  }
  return FALSE;
}

TsSymbolClass ts_runtime_symbol_class(const char *symbol) {
  for (gsize i = 0; i < G_N_ELEMENTS(classes); i++)
    if (matches_any(classes[i].patterns, symbol))
      return classes[i].symbol_class;
  return TS_CLASS_FOREIGN;
}

gboolean ts_is_unmistakably_runtime(const char *symbol) {
  return matches_any(PATTERNS("stg_*", "evacuate", "evacuate1", "scavenge_block*", "StgRun*",
                              "GarbageCollect", "eval_thunk_selector"),
                     symbol);
}
