/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/tables/columns.h"

/* A spreadsheet's totals and averages are no samples. */

/* The figures above the current row, in the first column of values. */
typedef struct
{
  gsize count;
  double sum;
} TareRunningTotal;

/* Returns the cell that marks the current row as a total or statistic of the rows above, or NULL. */
const char *tare_row_find_total (const TareTable *table, const TareColumns *columns,
                                 const TareRunningTotal *above);
