/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* Where the sides declare different amounts of work, scales the baseline's costs to the candidate's amount,
 * so that every method judges the throughput, and notes that. @owner takes the scaled series. */
void tare_row_equalize_work (TareRow *row, GPtrArray *owner);

/* Whether the sides declare work that cannot be set against each other, such as bytes and elements. */
gboolean tare_row_has_unlike_work (const TareRow *row);
