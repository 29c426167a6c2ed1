/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Following rows of a comparison into further runs of the same benchmarks. */

/* Whether the row has values on both sides that can be held against each other, and a direction. */
gboolean tare_row_can_be_followed (const TareRow *row);

/* Gives the cost (model/bisection.h) of each such TareRow of @rows in @slot, whose series have one run each.
 * It is NAN where the slot lacks the row, or has no value or a negative one. */
void tare_comparison_read_costs (const TareComparison *comparison, const GPtrArray *rows,
                                 const TareResultSet *slot, double *costs);
