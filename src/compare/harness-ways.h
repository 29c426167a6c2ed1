/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* What is particular to a harness and shows only once both sides are known. */

/* JMH's secondary metrics carry their mode, as in "gc.count (avgt)", only where a benchmark ran in several.
 * Returns the series of the baseline's benchmark @name that is the candidate's @series in the other spelling,
 * or NULL. */
const TareSeries *tare_comparison_find_in_mode (const TareComparison *comparison, const char *name,
                                                const TareSeries *series);

/* Replaces the series of @row with copies that state what their files only imply: the work behind a rate of
 * bytes, where it differs between the sides, and totals that a set of version 1 holds undivided. */
void tare_comparison_state_implied (TareComparison *comparison, TareRow *row);
