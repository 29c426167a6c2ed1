/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Verdicts in words. Everything is plain text in the current language, and may hold users' names, so escape
 * it for wherever it goes. Strings that are not const are the caller's to free. */

/* The verdict as a title: "Regression", "No clear change". */
const char *tare_verdict_get_title (TareVerdict verdict);

/* Likewise for a row, which may be "Likely regression" or "Skipped". */
const char *tare_row_get_verdict_title (const TareRow *row);

/* Without a baseline, only a skip is worth a title. */
static inline gboolean
tare_row_has_verdict_title (const TareRow *row)
{
  return row->verdict != TARE_VERDICT_NONE || tare_row_is_skipped (row);
}

/* The verdict as the sentence that goes before its reason: "Likely regression." Empty without a
 * baseline. */
char *tare_row_state_verdict (const TareRow *row);

/* One character that tells the verdicts apart without colour. */
const char *tare_verdict_get_symbol (TareVerdict verdict);
const char *tare_row_get_symbol (const TareRow *row);

#define TARE_ACCEPTED_SYMBOL "✓"
#define TARE_SKIPPED_SYMBOL "»"
#define TARE_WORSE_TAIL_SYMBOL "↗"

/* "2 regressions", "19 with no clear change". */
char *tare_verdict_describe_count (TareVerdict verdict, guint count);

/* "2 skipped", "1 with a worse tail". */
char *tare_describe_skipped_count (guint count);
char *tare_describe_worse_tail_count (guint count);

/* "Welch t-test", "Paired bootstrap". NULL for TARE_METHOD_NONE. */
const char *tare_method_get_title (TareMethod method);

/* The same in a word, to stand before an interval: "Welch", "paired". NULL for a method that gives none. */
const char *tare_method_get_label (TareMethod method);

/* A few sentences with the row's own numbers: why it has its verdict, and what to do next. */
char *tare_row_describe_reason (const TareRow *row);
