/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* What stands below a headline, in plain text. Free what is not const. */

/* "2 regressions · 19 with no clear change · 3 of 4 budgets met". NULL if there is nothing to count. */
char *tare_comparison_describe_counts (const TareComparison *comparison);

/* "Overall 3.1% worse (geometric mean of 24 results)." NULL if it covers fewer than two. */
char *tare_comparison_describe_overall (const TareComparison *comparison);

/* "Baseline" or "Candidate"; "Source" for a set that stands alone. */
const char *tare_comparison_get_side_title (const TareComparison *comparison, TareSide side);
