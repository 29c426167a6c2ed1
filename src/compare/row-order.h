/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

typedef enum
{
  TARE_ROW_ORDER_VERDICT, /* controls that moved, then worst first */
  TARE_ROW_ORDER_NAME,
  TARE_ROW_ORDER_CHANGE,     /* from the greatest change for the worse to the greatest for the better */
  TARE_ROW_ORDER_DIFFERENCE, /* the same in the rows' units: times first, then unit by unit */
} TareRowOrder;

/* Returns every TareRow of @comparison, which owns them. */
GPtrArray *tare_comparison_sort_rows (const TareComparison *comparison, TareRowOrder order);
