/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* The outcome in one sentence of plain text, which may hold a benchmark's name: "2 regressions in 26
 * benchmarks, the worst being Sort at +22.0%." Free it. */
char *tare_comparison_describe_headline (const TareComparison *comparison);

/* "Overall 3.1% worse: the geometric mean of 24 rows." NULL if it covers fewer than two. Free it. */
char *tare_comparison_describe_overall (const TareComparison *comparison);
