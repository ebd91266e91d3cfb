// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/glossary/entries.h"

#include <glib/gi18n.h>

const TsEntry ts_entries[] = {
    // Memory
    {"heap.peak_bytes", N_("Census peak"),
     N_("The largest census of the heap profile. It leaves out the two words that a profiled build "
        "adds to every object and, in profiled builds up to GHC 9.0 without -xt, thread stacks."),
     NULL, TS_CITE_CENSUS},
    {"rts.avg_residency_bytes", N_("Average residency"),
     N_("The live data that a major collection found on average. It is a mean over collections, "
        "not over time."),
     NULL, TS_CITE_STATS},
    {"rts.max_residency_bytes", N_("Maximum residency"),
     N_("The most live data that any major collection found: what your program really keeps. A "
        "peak between two major collections is missed."),
     NULL, TS_CITE_STATS},
    {"rts.total_memory_bytes", N_("Runtime total"),
     N_("“Total memory in use”: the most that the runtime held for the heap. Besides live data it "
        "covers garbage not yet collected, the nursery, free blocks and room for the collector to "
        "copy into, so 2 to 3 times the maximum residency is normal."),
     NULL, TS_CITE_RESIDENCY},
    {"os.max_rss_bytes", N_("Process RSS"),
     N_("The most pages that the process had in RAM. To the runtime’s heap it adds code, C stacks, "
        "malloc and mapped files, and it omits pages never touched. Memory that the runtime has "
        "returned can stay in it until the kernel needs it."),
     NULL, TS_CITE_RESIDENCY},
    {"memory.ratio", N_("Total ÷ residency"),
     N_("The old generation grows to twice its live size (-F2) before it is collected, and copying "
        "needs room for the survivors. So steady data takes about 3 times its size, and data that "
        "only grows about 2 times. After a spike the runtime keeps up to 4 times, and from GHC 9.2 "
        "returns it gradually (-Fd). -F1.5 or -c trade time for less memory."),
     NULL, TS_CITE_RESIDENCY},
    {"model.copy_space", N_("Copy space"),
     N_("A major collection copies live data to new blocks before it frees the old ones, so for a "
        "moment that data is held twice. Large, pinned and compact objects are never copied, and "
        "-c compacts in place."),
     NULL, TS_CITE_RESIDENCY},
    {"model.garbage", N_("Garbage"),
     N_("Dead data that waits for the next major collection, which starts when the old generation "
        "has grown to -F times its last live size (2 by default)."),
     NULL, TS_CITE_COLLECTOR},
    {"model.nursery", N_("Nursery"),
     N_("The area where new objects are made, one for each capability. -A sets its size: 4 MiB "
        "from GHC 9.2, 1 MiB from 8.2, and 512 KiB before."),
     NULL, TS_CITE_COLLECTOR},
    {"model.rest", N_("Unexplained"),
     N_("Memory that the model does not account for: a peak between two major collections, blocks "
        "kept by a few pinned objects, fragmentation, or a floor set by -H."),
     NULL, TS_CITE_OS_MEMORY},
    {"rts.slop_bytes", N_("Slop"),
     N_("Unused space at the ends of the heap’s blocks, at its largest. It is normally a small "
        "share of the heap."),
     NULL, TS_CITE_STATS},
    {"rts.fragmentation_bytes", N_("Fragmentation"),
     N_("Space in the runtime’s 1 MiB megablocks that no 4 KiB block uses. It does not count "
        "blocks that are kept by one small pinned object."),
     NULL, TS_CITE_OS_MEMORY},
    {"rts.allocated_bytes", N_("Total allocated"),
     N_("Every byte that was ever allocated. It measures work, not memory held: most objects die "
        "at once and cost almost nothing."),
     NULL, TS_CITE_STATS},
    {"time_profile.alloc_bytes", N_("Allocated (.prof)"),
     N_("Every byte that was ever allocated, less the profiling headers, so it is close to what an "
        "unprofiled build allocates. It is not memory held."),
     NULL, TS_CITE_RESIDENCY},
    {"heap.byte_seconds", N_("Bytes × seconds"),
     N_("The area under the heap profile. It is not a size, and it shrinks on a faster machine. "
        "hp2ps prints another area: it drops the smallest bands and adds a ramp down to the "
        "closing empty sample, which is on another clock."),
     NULL, TS_CITE_AREA},
    {"profiling.headers", N_("Profiling headers"),
     N_("A profiled build adds two words to every heap object, so a list cell grows from 24 to 40 "
        "bytes, and a whole heap by about a third or more. Heap profiles and the .prof subtract "
        "them. +RTS -s, memory events and RSS include them."),
     NULL, TS_CITE_RESIDENCY},

    // Time
    {"rts.mut_s", N_("Program"),
     N_("MUT, or mutator time: running your code and its libraries. Use its share of the total to "
        "compare runs."),
     NULL, TS_CITE_STATS},
    {"rts.gc_s", N_("GC"),
     N_("Time spent collecting garbage. It grows with the data that survives, not with the "
        "garbage. Every heap census forces a major collection, so measure it without -h."),
     NULL, TS_CITE_STATS},
    {"rts.prof_s", N_("Profiling"),
     N_("RP and PROF: time spent taking heap censuses. An unprofiled build has no such line and "
        "counts its censuses as GC."),
     NULL, TS_CITE_STATS},
    {"rts.init_s", N_("Start-up"), N_("INIT: starting the runtime, before main runs."), NULL,
     TS_CITE_STATS},
    {"rts.exit_s", N_("Exit"), N_("EXIT: shutting the runtime down, after main returns."), NULL,
     TS_CITE_STATS},
    {"rts.other_s", N_("Not itemised"),
     N_("The part of the total that no line of these statistics accounts for. It is usually the "
        "profiler’s own time, which old runtimes left out of both GC and productivity, or "
        "concurrent collection."),
     NULL, TS_CITE_STATS},
    {"rts.total_s", N_("CPU time"),
     N_("Time on a processor, summed over all threads. With several threads it can exceed the "
        "elapsed time."),
     NULL, TS_CITE_STATS},
    {"os.elapsed_s", N_("Elapsed"),
     N_("Time by the clock on the wall. What exceeds CPU time was spent waiting: for input, the "
        "network, a timer or a free processor."),
     NULL, TS_CITE_NOTHING},
    {"rts.productivity", N_("Productivity"),
     N_("GHC’s figure for the time outside collection. From GHC 8.8 it counts heap censuses as "
        "productive. Before that they were in neither it nor %GC, so the two did not add up to "
        "100%. From 8.6, “%GC time” always prints 0.0%."),
     NULL, TS_CITE_STATS},
    {"rts.collections", N_("Collections"),
     N_("All garbage collections. Most are minor: they look only at young objects, each time the "
        "nursery fills."),
     NULL, TS_CITE_COLLECTOR},
    {"rts.major_collections", N_("Major collections"),
     N_("Collections of the whole heap. They take time in proportion to all live data, and only "
        "they measure residency."),
     NULL, TS_CITE_COLLECTOR},
    {"rts.max_pause_s", N_("Longest pause"),
     N_("The longest time for which one collection stopped the program."), NULL, TS_CITE_STATS},
    {"rts.copied_bytes", N_("Copied"),
     N_("Bytes that the collector moved, summed over all collections. It measures the collector’s "
        "work, not memory held."),
     NULL, TS_CITE_STATS},

    // Profiles
    {"heap.censuses", N_("Censuses"),
     N_("A census counts all live data after a major collection, every -i seconds (0.1 by "
        "default). What happens between two censuses is not seen."),
     NULL, TS_CITE_CENSUS},
    {"heap.band_count", N_("Bands"),
     N_("The parts that each census is divided into. The -h flag chooses how: by cost centre, "
        "module, type, closure, retainer or biography."),
     NULL, TS_CITE_PROFILING},
    {"heap.last_s", N_("Last census"),
     N_("When the last census was taken. A .hp file counts only the program’s CPU time, so "
        "collection, profiling and waiting do not move its clock."),
     NULL, TS_CITE_CENSUS},
    {"time_profile.ticks", N_("Ticks"),
     N_("The profiler notes the running cost centre at each tick, every millisecond by default "
        "(-V). Time percentages are shares of these samples, so few ticks make them noisy."),
     NULL, TS_CITE_PROFILING},
    {"time_profile.seconds", N_("Sampled time"),
     N_("Ticks times their interval. It normally leaves out collection and profiling, and matches "
        "no line of +RTS -s."),
     NULL, TS_CITE_PROFILING},
    {"time_profile.nodes", N_("Stacks"),
     N_("The rows of the cost-centre tree: one for each path of calls by which a cost centre was "
        "reached."),
     NULL, TS_CITE_PROFILING},
    {"tree.entries", N_("Entries"),
     N_("How often this cost centre was entered on this stack. A row can have costs and no "
        "entries, when a function that it built is applied later."),
     NULL, TS_CITE_PROFILING},
    {"tree.individual", N_("Individual"),
     N_("The cost of this row alone, without the cost centres that it calls."), NULL,
     TS_CITE_PROFILING},
    {"tree.inherited", N_("Inherited"), N_("The cost of this row and of everything under it."),
     NULL, TS_CITE_PROFILING},
    {"tree.live", N_("Live bytes"),
     N_("Data that was allocated under this stack and is still reachable. The stack that allocated "
        "data is not always the one that keeps it: -hr shows that."),
     NULL, TS_CITE_RETAINERS},
    {"gauge.live", N_("Live data"),
     N_("What the program still kept after each major collection. Its highest point is the "
        "maximum residency."),
     NULL, TS_CITE_STATS},
    {"gauge.blocks", N_("Blocks in use"),
     N_("The memory that holds objects: live data, uncollected garbage, the nursery and the unused "
        "ends of blocks."),
     NULL, TS_CITE_OS_MEMORY},
    {"gauge.heap_size", N_("Heap size"),
     N_("All that the runtime has taken from the system for its heap, whether in use or free."),
     NULL, TS_CITE_OS_MEMORY},
    {"band.peak", N_("Peak"), N_("The most that was held at any census in the range."), NULL,
     TS_CITE_NOTHING},
    {"band.mean", N_("Mean"), N_("What was held on average over the time of the range."), NULL,
     TS_CITE_NOTHING},
    {"band.share", N_("Share"),
     N_("The part of the whole heap over the range, by area on the chart."), NULL, TS_CITE_NOTHING},
    {"band.growth", N_("Growth"),
     N_("The slope of the straight line that best fits the censuses in the range. It means little "
        "unless the fit is near 1."),
     NULL, TS_CITE_NOTHING},
    {"band.fit", N_("Fit"),
     N_("How closely the censuses follow a straight line (r²): near 1 for a steady climb or fall, "
        "near 0 for noise."),
     NULL, TS_CITE_NOTHING},

    // Classes of native symbols
    {"native.haskell", NULL, N_("Compiled Haskell, from your program and its libraries."), NULL,
     TS_CITE_NOTHING},
    {"native.gc", NULL,
     N_("The garbage collector, which copies live data (evacuate) and follows its pointers "
        "(scavenge)."),
     NULL, TS_CITE_NOTHING},
    {"native.apply", NULL,
     N_("Runtime code that calls unknown functions and overwrites thunks with their results. Much "
        "of it points to unspecialised, higher-order or very lazy code."),
     NULL, TS_CITE_APPLY},
    {"native.allocation", NULL, N_("Runtime code that hands out blocks, arrays and pinned memory."),
     NULL, TS_CITE_NOTHING},
    {"native.scheduler", NULL,
     N_("Runtime code that switches between Haskell threads and waits for work."), NULL,
     TS_CITE_NOTHING},
    {"native.profiling", NULL, N_("Runtime code that only profiling runs."), NULL, TS_CITE_NOTHING},
    {"native.rts", NULL, N_("The rest of GHC’s runtime system."), NULL, TS_CITE_NOTHING},
    {"native.foreign", NULL, N_("C libraries and other code that GHC did not compile."), NULL,
     TS_CITE_NOTHING},
    {"native.kernel", NULL, N_("The operating system: system calls, page faults and interrupts."),
     NULL, TS_CITE_NOTHING},
    {"native.other_process", NULL,
     N_("Other programs that ran while the whole system was sampled."), NULL, TS_CITE_NOTHING},
    {"native.module", NULL,
     N_("Samples in symbols that name this module. Local code names none, so the module’s real "
        "share can be larger."),
     NULL, TS_CITE_NOTHING},

    // Biography and retainers
    {"LAG", NULL,
     N_("Data that has been created and will be used, but not yet. Much lag means that it is built "
        "too early. To see who built it, run with -hc -hblag. Biographical profiling can hang or "
        "crash the runtime; a longer -i can help."),
     "table <- evaluate (force (build input))  -- built here\nlongJob >> print (table ! key)       "
     "    -- first used here",
     TS_CITE_BIOGRAPHY},
    {"USE", NULL,
     N_("Data between its first and its last use: the part of the heap that is doing work."), NULL,
     TS_CITE_BIOGRAPHY},
    {"DRAG", NULL,
     N_("Data that has been used for the last time but is still reachable, so it is likely waste. "
        "Run with -hc -hbdrag,void to see who built it, then with -hr to see who holds it."),
     "print (sum (rows db))         -- last use of the rows\nlongJob >> putStrLn (name db) -- db "
     "still holds them",
     TS_CITE_BIOGRAPHY},
    {"VOID", NULL,
     N_("Data that is never used at all, so it is likely waste. Run with -hc -hbdrag,void to see "
        "who built it, then with -hr to see who holds it."),
     "modifyIORef' history (event :)     -- every event is kept\nreadIORef history >>= print . "
     "head -- only one is read",
     TS_CITE_BIOGRAPHY},
    {"INHERENT_USE", NULL,
     N_("Objects whose use is not tracked: arrays, byte arrays, mutable variables, weak pointers, "
        "threads and stacks. It does not show that the data is needed."),
     NULL, TS_CITE_LDV},
    {"MANY", NULL,
     N_("Data with more retainers than -R allows (8 by default), so they are not listed. Raise -R "
        "to split this band."),
     NULL, TS_CITE_RETAINERS},
    {"retainer", N_("Retainer"),
     N_("A stack, thunk or mutable object that keeps data alive. A band of -hr names the cost "
        "centres that made the nearest such holders of its data. Constructors and functions are "
        "not retainers. SYSTEM usually means a thread’s stack."),
     NULL, TS_CITE_RETAINERS},
    {"cost-centre", N_("Cost centre"),
     N_("A band of -hc names the stack of cost centres that allocated the data, innermost first. "
        "That is not always who keeps it alive: -hr shows that."),
     NULL, TS_CITE_RETAINERS},
    {"band.module", NULL,
     N_("Data allocated by the cost centres of this module. Run with -hc to see which."), NULL,
     TS_CITE_PROFILING},
    {"band.type", NULL,
     N_("Values and thunks of this type. Run with -hc to see who allocated them."), NULL,
     TS_CITE_PROFILING},
    {"band.constructor", NULL,
     N_("Evaluated values made with this data constructor. Their fields are counted in other "
        "bands."),
     NULL, TS_CITE_PROFILING},
    {"band.thunk", NULL,
     N_("Unevaluated expressions made at this place in the source. Each keeps alive all that it "
        "refers to, so if they pile up, force the value there."),
     NULL, TS_CITE_PROFILING},
    {"band.function", NULL,
     N_("Functions made at this place in the source. Each keeps alive the variables that it "
        "captured."),
     NULL, TS_CITE_PROFILING},
    {"band.era", NULL,
     N_("Data allocated during this era (-he). An old era that never shrinks is data kept from "
        "that time."),
     NULL, TS_CITE_PROFILING},
    {"info-table", NULL,
     N_("The address of an info table, which stands for one place in the code that allocates. Its "
        "name and source are in the eventlog (-l), for modules built with -finfo-table-map."),
     NULL, TS_CITE_PROFILING},

    // Closures and types
    {"THUNK", NULL,
     N_("An unevaluated expression. It keeps alive everything that it refers to, so a growing band "
        "of thunks is the classic space leak. In THUNK_x_y, x counts its pointers and y its other "
        "words."),
     "foldl (+) 0 xs   -- can build a chain of thunks\nfoldl' (+) 0 xs  -- does not",
     TS_CITE_CLOSURE_TYPES},
    {"FUN", NULL,
     N_("A function with the variables that it captured, which it keeps alive. In FUN_x_y, x "
        "counts its pointers and y its other words."),
     NULL, TS_CITE_CLOSURE_TYPES},
    {"CONSTR", NULL,
     N_("An evaluated data constructor. In CONSTR_x_y, x counts its pointers and y its other "
        "words."),
     NULL, TS_CITE_CLOSURE_TYPES},
    {"PAP", NULL, N_("A function applied to too few arguments. It holds those that it has."), NULL,
     TS_CITE_APPLY},
    {"AP", NULL,
     N_("An unevaluated application of a function. AP_STACK is a computation that an asynchronous "
        "exception froze."),
     NULL, TS_CITE_APPLY},
    {"stg_ap_upd", NULL,
     N_("A thunk for a function applied to arguments, such as f x. In stg_ap_N_upd_info, N counts "
        "the function and its arguments. All modules share this code, so the name does not say "
        "whose thunk it is: -hc does."),
     NULL, TS_CITE_THUNKS},
    {"stg_ap", NULL,
     N_("Runtime code that applies a function not known at compile time. The letters describe the "
        "arguments, one p for each pointer."),
     NULL, TS_CITE_APPLY},
    {"stg_upd", NULL,
     N_("Runtime code that overwrites a thunk with its result, so that it is evaluated only once."),
     NULL, TS_CITE_NOTHING},
    {"stg", NULL,
     N_("A primitive operation or a helper in GHC’s runtime, not code of your program."), NULL,
     TS_CITE_NOTHING},
    {"THUNK_SELECTOR", NULL,
     N_("The pending selection of one field, often from a lazy pattern. It holds the whole record "
        "until that is evaluated."),
     "let (front, back) = span p xs", TS_CITE_THUNKS},
    {"BLACKHOLE", NULL,
     N_("A thunk that is being evaluated, or has just been overwritten with its result. Many of "
        "them mean a deep chain of evaluation."),
     NULL, TS_CITE_MISC_CLOSURES},
    {"IND", NULL,
     N_("An indirection: what is left of an evaluated thunk or constant, pointing to its value."),
     NULL, TS_CITE_MISC_CLOSURES},
    {"ARR_WORDS", NULL,
     N_("A byte array: the contents of a ByteString, Text, unboxed array or big Integer. A small "
        "slice keeps the whole array alive."),
     NULL, TS_CITE_CLOSURE_TYPES},
    {"MUT_ARR_PTRS", NULL,
     N_("A boxed array, as inside Array, Vector or HashMap. FROZEN means immutable. CLEAN and "
        "DIRTY are the collector’s states of the same thing."),
     NULL, TS_CITE_CLOSURE_TYPES},
    {"MUT_VAR", NULL, N_("An IORef or STRef. What it holds is counted in other bands."), NULL,
     TS_CITE_CLOSURE_TYPES},
    {"MVAR", NULL,
     N_("An MVar, or its queue of waiting threads. What it holds is counted in other bands."), NULL,
     TS_CITE_CLOSURE_TYPES},
    {"TVAR", NULL,
     N_("A TVar of software transactional memory. What it holds is counted in other bands."), NULL,
     TS_CITE_CLOSURE_TYPES},
    {"WEAK", NULL, N_("A weak pointer, often for the finalizer of a Handle or ForeignPtr."), NULL,
     TS_CITE_CLOSURE_TYPES},
    {"TSO", NULL,
     N_("The record of a Haskell thread. Before GHC 7.2 it includes the thread’s stack."), NULL,
     TS_CITE_CENSUS},
    {"STACK", NULL,
     N_("The stacks of Haskell threads. A large band means deep recursion, a long chain of thunks "
        "being forced, or many threads. Profiled builds up to GHC 9.0 show it only with -xt."),
     NULL, TS_CITE_CENSUS},
    {":", NULL,
     N_("A list cell, of 24 bytes on a 64-bit machine. A String takes one for each character."),
     NULL, TS_CITE_NOTHING},
    {"[]", NULL, N_("Lists, String included: their cells, and thunks that will yield a list."),
     NULL, TS_CITE_NOTHING},
    {"(,)", NULL,
     N_("A tuple. Its fields are lazy, so forcing a tuple does not force them: an accumulator or a "
        "lazy Writer can pile up thunks inside."),
     NULL, TS_CITE_NOTHING},
    {"I#", NULL,
     N_("A boxed number or character: I# is Int, W# Word, C# Char, D# Double and F# Float. Strict, "
        "unpacked fields and unboxed arrays need no box."),
     NULL, TS_CITE_NOTHING},
    {"dictionary", NULL,
     N_("A dictionary of the class {name}, built at run time. Many of them mean overloaded code "
        "that was not specialised, as in a stack of monad transformers. GHC writes D: up to 7.10 "
        "and C: from 8.0."),
     NULL, TS_CITE_NAMES},
    {"*", NULL,
     N_("A closure whose type is a type variable, so the profiler does not know it. Run with -hd "
        "or -hc to learn more."),
     NULL, TS_CITE_TYPES},
    {"->", NULL,
     N_("A function, with one > for each argument, followed by the type of its result. * is an "
        "unknown type."),
     NULL, TS_CITE_TYPES},

    // Names that the compiler makes
    {"sat", NULL,
     N_("A thunk or function that GHC made for an argument expression. The compiler invented the "
        "name, so it has no cost centre and is not in the .prof. Its suffix changes between "
        "builds."),
     NULL, TS_CITE_PREP},
    {"closure", NULL,
     N_("A thunk or function of the binding {name}. A suffix such as _s2CK is the compiler’s, and "
        "changes between builds."),
     NULL, TS_CITE_NOTHING},
    {"closure.module", NULL, N_("It comes from the module {module}."), NULL, TS_CITE_NOTHING},
    {"closure.package", NULL,
     N_("It comes from the module {module} of the package {package}, which must be rebuilt for new "
        "cost centres to show."),
     NULL, TS_CITE_NOTHING},
    {"closure.advice", NULL,
     N_("To find it, put an SCC pragma on an expression there, or build that code with -fprof-auto "
        "or -fprof-late (GHC 9.4), and run with -hc. From GHC 9.2, -hi gives its source line, "
        "after a build with -finfo-table-map."),
     "step x = {-# SCC \"step\" #-} f (g x)", TS_CITE_PROFILING},
    {"$w", NULL,
     N_("The worker of {name}: GHC split the function into a small wrapper and this part, which "
        "takes unboxed arguments. Its cost is that function’s."),
     NULL, TS_CITE_NAMES},
    {"$s", NULL, N_("A copy of {name} that GHC specialised to particular types or arguments."),
     NULL, TS_CITE_NAMES},
    {"$f", NULL,
     N_("Part of a class instance. {name} is the class followed by the type, and a number at the "
        "end marks a helper that GHC lifted out."),
     NULL, TS_CITE_NAMES},
    {"$c", NULL, N_("The method {name}, as one class instance defines it."), NULL, TS_CITE_NAMES},
    {"$d", NULL,
     N_("A class dictionary passed as an argument or, after $dm, a class’s default method."), NULL,
     TS_CITE_NAMES},
    {"symbol", NULL,
     N_("This is {name} in the package {package}. GHC spells symbols in Z-encoding, where zi is a "
        "dot and zd a dollar sign."),
     NULL, TS_CITE_NOTHING},
    {"symbol.main", NULL,
     N_("This is {name}. GHC spells symbols in Z-encoding, where zi is a dot and zd a dollar "
        "sign."),
     NULL, TS_CITE_NOTHING},
    {"symbol.local", NULL,
     N_("Local Haskell code with no name: a thunk, a lambda or a return point that GHC numbered. "
        "Build with -g, or profile with cost centres, to see where it comes from."),
     NULL, TS_CITE_NOTHING},

    // Built-in cost centres
    {"MAIN", NULL,
     N_("The root of all cost centres, not the function main. It receives whatever no other cost "
        "centre covers: if it is large, build with -fprof-auto or -fprof-late."),
     NULL, TS_CITE_BUILTINS},
    {"CAF", NULL,
     N_("Top-level constants, evaluated once and kept while any code can reach them. There is one "
        "for each module, or for each constant with -fprof-cafs. main often is one, so a large "
        "inherited cost here is normal."),
     NULL, TS_CITE_BUILTINS},
    {"SYSTEM", NULL,
     N_("The runtime outside collection: the scheduler, threads and stacks. Without -threaded it "
        "also gets time spent in threadDelay. As a retainer it usually means a thread’s stack."),
     NULL, TS_CITE_BUILTINS},
    {"IDLE", NULL, N_("Ticks on a capability that had nothing to run."), NULL, TS_CITE_BUILTINS},
    {"OVERHEAD_of", NULL, N_("Time and allocation that only profiling causes."), NULL,
     TS_CITE_BUILTINS},
    {"DONT_CARE", NULL, N_("A placeholder for static constructors. It should have no cost."), NULL,
     TS_CITE_BUILTINS},
    {"PINNED", NULL,
     N_("Pinned memory, such as the contents of ByteStrings. GHC 7.4 to 9.0 count it in whole "
        "blocks, with no owner. One live object keeps its whole 4 KiB block, so many small ones "
        "can hold far more than their size."),
     NULL, TS_CITE_CENSUS},
    {"SUBSUMED", NULL,
     N_("Up to GHC 7.2, a placeholder for top-level functions, whose cost goes to their caller."),
     NULL, TS_CITE_BUILTINS},
};

const guint ts_n_entries = G_N_ELEMENTS(ts_entries);

const TsEntry *ts_entry_find(const char *id) {
  for (const TsEntry *entry = ts_entries; entry < ts_entries + ts_n_entries; entry++)
    if (g_str_equal(entry->id, id))
      return entry;
  return NULL;
}
