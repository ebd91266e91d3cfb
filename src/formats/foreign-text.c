// SPDX-License-Identifier: BSD-3-Clause

#include "formats/foreign-text.h"

#include "core/error.h"

#include <glib/gi18n.h>
#include <string.h>

#define UNFINISHED_STATISTICS "^\\s*Alloc\\s+Copied\\s+Live\\s|\\A'.*' \\+RTS "

// The first pattern to match decides. They apply to bytes, and ^ is the start of any line.
static const struct {
  const char *pattern, *message;
} kinds[] = {
    {"\\APERFILE2",
     N_("%s is perf's own data file. Run “perf report --stdio” or “perf script” on it, and open "
        "that output.")},
    {"\\A(\\xfd7zXZ|BZh\\d|\\x28\\xb5\\x2f\\xfd|PK\\x03\\x04)",
     N_("%s is packed with something other than gzip. Unpack it first.")},
    {"\\A(\\x7fELF|\\xcf\\xfa\\xed\\xfe|MZ\\x90)",
     N_("%s is a program, not a profile. Run it with +RTS -hT -s, and open the .hp file that it "
        "writes.")},
    {"\\A(%!PS|%PDF|\\x89PNG)|<svg\\b",
     N_("%s is a picture or a document, not a profile. Open the .hp file or the eventlog that it "
        "was drawn from.")},
    {"\\x00", N_("%s holds binary data that is not a GHC eventlog.")},
    {"^\\s*(ENTERS: \\d|STACK USAGE:|The following table is explained by|Entries\\s+Alloc\\s)",
     N_("%s is a ticky-ticky report (+RTS -r), which Thunkscope does not read. Run with +RTS -hT "
        "for a heap profile, or with +RTS -p for cost centres.")},
    {"^(Event Types:|\\s*\\d+: cap \\d+: )",
     N_("%s is an eventlog printed as text by ghc-events. Open the .eventlog file itself.")},
    {"^(BEGIN|END)_SAMPLE ",
     N_("%s is part of a heap profile, without its first lines. Open the whole .hp file.")},
    {"^\\s*samples\\|",
     N_("%s is an OProfile summary without symbols. Run “opreport -l”, and open that output.")},
    {"^# +(Overhead|Children) ",
     N_("%s is a perf report without symbols. Run “perf report --stdio” with its default "
        "columns, and open that output.")},
    {"Time and Allocation Profiling Report|^\\s*COST CENTRE\\s",
     N_("%s is the start of a time report, cut short before its first figure.")},
    {UNFINISHED_STATISTICS,
     N_("%s is the start of a statistics file, with no figures. The program is still running or "
        "was killed: the runtime writes them when it exits.")},
    {"^(\\{-# LANGUAGE |(> )?module [A-Z][\\w.]*|(> )?import +(qualified +)?[A-Z]|main (::|=) )",
     N_("%s is Haskell source code, not a profile. Build it with -rtsopts, run it with +RTS -hT "
        "-s, and open the .hp file that it writes.")},
    {"(?i)\\A\\s*<(!doctype html|html)",
     N_("%s is a web page, not a profile. If the page shows one, save the raw file or paste its "
        "text.")},
    {"\\A\\s*[\\[{]\\s*[\"{]", N_("%s is JSON, but not a time report written by +RTS -pj.")},
    {"", N_("%s is text, but holds no heap profile, time report, runtime statistics, output of "
            "time or native profile.")},
};

static gboolean matches(const char *pattern, TsLine text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  return g_regex_match_full(regex, text.text, text.length, 0, 0, NULL, NULL);
}

void ts_foreign_text_refuse(const char *name, TsLine opening, GError **error) {
  if (opening.length == 0) {
    g_set_error(error, TS_ERROR, TS_ERROR_EMPTY, _("%s holds nothing but blank lines."), name);
    return;
  }
  gsize kind = 0;
  while (kind + 1 < G_N_ELEMENTS(kinds) && !matches(kinds[kind].pattern, opening))
    kind++;
  // Like an empty file, that is what a killed run leaves, and can be named with its other files.
  gboolean is_empty = g_str_equal(kinds[kind].pattern, UNFINISHED_STATISTICS);
  g_set_error(error, TS_ERROR, is_empty ? TS_ERROR_EMPTY : TS_ERROR_FOREIGN, _(kinds[kind].message),
              name);
}

gboolean ts_foreign_binary_refuse(TsInput *input, GError **error) {
  const gsize sample = 512;
  gsize length = 0;
  const char *start = (const char *)ts_input_peek(input, sample, &length);
  length = MIN(length, sample);
  // A program can print a stray zero before its statistics.
  const char *zero = length > 0 ? memchr(start, '\0', length) : NULL;
  if (!zero || zero == memrchr(start, '\0', length))
    return FALSE;
  ts_foreign_text_refuse(ts_input_name(input), (TsLine){start, length}, error);
  return TRUE;
}
