/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "model/labels.h"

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

/* Whether @row has each of @labels that is not NULL. */
gboolean tare_row_has_labels (const TareRow *row, char *const labels[TARE_N_LABELS]);

/* Returns the values that @label has among the rows of @comparison, in natural order. There are none where
 * most rows lack it, since it then is no way to divide them. */
GStrv tare_comparison_list_labels (const TareComparison *comparison, TareLabel label);
