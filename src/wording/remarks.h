/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Adds to @remarks, which frees them, the plain sentences that a table's figures leave unsaid about @row.
 * They repeat few figures, so that the rows with the same thing to say can share one. */
void tare_row_collect_remarks (const TareRow *row, const TareComparison *comparison, gboolean keep_private,
                               GPtrArray *remarks);
