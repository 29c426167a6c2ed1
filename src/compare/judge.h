/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"
#include "stats/median-bootstrap.h"

/* What is the same for all rows of a comparison. */
typedef struct
{
  gboolean has_baseline;
  gboolean order_needs_enough_runs;
  TareMedianBootstrap *medians;
  guint n_sequential_rows; /* that share the chance of a false alarm */
} TareJudge;

/* Computes everything about a matched row: statistics, methods, verdict, budget and notes. It touches only
 * that row, so threads may judge different rows at once. */
void tare_row_judge (TareRow *row, const TareJudge *judge);

/* Makes @row one of these series that belongs to no comparison, and knows its nature, direction and run
 * value.
 * @baseline may be NULL. The row borrows all three, and the caller clears it. */
void tare_row_init_for_series (TareRow *row, const TareSeries *baseline, const TareSeries *candidate,
                               const TareSettings *settings);
