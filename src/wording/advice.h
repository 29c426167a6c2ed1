/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Says that tare.ini accepts a regression, for a @reason that may be NULL. Free it. */
char *tare_describe_acceptance (const char *reason);

/* What to do next about a row, as the sentence that ends its reason. It may be empty. */
char *tare_row_describe_next_step (const TareRow *row);

/* The row that the next step of a comparison is about: a failure, else the most pressing change or doubt.
 * NULL where nothing needs doing. */
const TareRow *tare_comparison_find_pressing_row (const TareComparison *comparison);

/* That step in a sentence or two, or NULL. Free it. */
char *tare_comparison_describe_next_step (const TareComparison *comparison);

/* What goes before a command that settles a comparison in about @seconds, which may be NAN. Free it. */
char *tare_describe_rerun (double seconds);
