/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* Whether the rule is the method of @row and suits its kind, before that is judged. */
gboolean tare_sequential_method_suits (const TareRow *row);

/* Fills in the sequential result of a paired row, unless its direction is unknown or a run value is not
 * positive. @n_rows share the 1% chance of a false alarm. */
void tare_sequential_method_apply (TareRow *row, guint n_rows);
