/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "wording/certainty.h"
#include "wording/totals.h"

/* Returns users' @text as it is to stand within a sentence. g_strdup() leaves it plain. */
typedef char *(*TareQuoteFunc) (const char *text);

/* The outcome of a comparison in sentences, the most pressing first, so that the first can stand as a title:
 * "2 likely regressions, the worst being Sort at +22.0%." There is always one. Whatever users wrote passes
 * through @quote. Free the result. */
GStrv tare_comparison_list_headline (const TareComparison *comparison, TareQuoteFunc quote);

/* All of them as one plain text. Free it. */
char *tare_comparison_describe_headline (const TareComparison *comparison);

/* The colour that sums the headline up. */
TareTone tare_comparison_get_tone (const TareComparison *comparison);
