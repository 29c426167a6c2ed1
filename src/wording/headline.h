/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* A whole comparison in a few words of plain text. Free the results. */

/* The outcome in one sentence, which may hold a benchmark's name: "2 regressions, the worst being Sort at
 * +22.0%; 1 failed." */
char *tare_comparison_describe_headline (const TareComparison *comparison);

/* Returns users' @text as it is to stand within a sentence. */
typedef char *(*TareQuoteFunc) (const char *text);

/* Likewise, with whatever users wrote passed through @quote. */
char *tare_comparison_quote_headline (const TareComparison *comparison, TareQuoteFunc quote);

/* The verdict that sums the headline up: a regression for whatever needs mending. */
TareVerdict tare_comparison_get_tone (const TareComparison *comparison);

/* "2 regressions · 19 with no clear change · 3 of 4 budgets met". NULL if there is nothing to count. */
char *tare_comparison_describe_counts (const TareComparison *comparison);

/* "Overall 3.1% worse (geometric mean of 24 results)." NULL if it covers fewer than two. */
char *tare_comparison_describe_overall (const TareComparison *comparison);

/* What the head of a report says of @level, or NULL unless all rows rest on it, or some do and there is a
 * step up. Free it. */
char *tare_comparison_explain_evidence (const TareComparison *comparison, TareEvidence level);

/* "Baseline" or "Candidate"; "Source" for a set that stands alone. */
const char *tare_comparison_get_side_title (const TareComparison *comparison, TareSide side);
