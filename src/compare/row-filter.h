/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* A filter is a TareVerdict or one of these. As in the headline, a change that is accepted, likely or
 * possible counts as that and not under its verdict, and a skipped row not as removed. */
enum
{
  TARE_ROW_FILTER_OVER_BUDGET = TARE_N_VERDICTS,
  TARE_ROW_FILTER_ACCEPTED,
  TARE_ROW_FILTER_SKIPPED,
  TARE_ROW_FILTER_WORSE_TAIL,
  TARE_ROW_FILTER_ALL,
  TARE_ROW_FILTER_LIKELY_REGRESSION,
  TARE_ROW_FILTER_POSSIBLE_REGRESSION,
  TARE_ROW_FILTER_LIKELY_IMPROVEMENT,
  TARE_ROW_FILTER_POSSIBLE_IMPROVEMENT,
  TARE_N_ROW_FILTERS,
};

gboolean tare_row_filter_passes (guint filter, const TareRow *row);

/* How many rows of @comparison pass @filter. */
guint tare_row_filter_count (guint filter, const TareComparison *comparison);
