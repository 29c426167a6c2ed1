/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/row-filter.h"

static guint
classify (const TareRow *row)
{
  gboolean is_worse = row->verdict == TARE_VERDICT_REGRESSION;

  if (tare_row_is_skipped (row))
    return TARE_ROW_FILTER_SKIPPED;
  if (row->is_accepted)
    return TARE_ROW_FILTER_ACCEPTED;
  if (row->certainty == TARE_CERTAINTY_LIKELY)
    return is_worse ? TARE_ROW_FILTER_LIKELY_REGRESSION : TARE_ROW_FILTER_LIKELY_IMPROVEMENT;
  if (row->certainty == TARE_CERTAINTY_POSSIBLE)
    return is_worse ? TARE_ROW_FILTER_POSSIBLE_REGRESSION : TARE_ROW_FILTER_POSSIBLE_IMPROVEMENT;
  return row->verdict;
}

gboolean
tare_row_filter_passes (guint filter, const TareRow *row)
{
  if (filter == TARE_ROW_FILTER_OVER_BUDGET)
    return tare_row_fails_budget (row);
  if (filter == TARE_ROW_FILTER_WORSE_TAIL)
    return tare_row_hides_worse_tail (row);
  return filter == TARE_ROW_FILTER_ALL || filter == classify (row);
}

guint
tare_row_filter_count (guint filter, const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += tare_row_filter_passes (filter, &comparison->rows[i]);
  return count;
}
