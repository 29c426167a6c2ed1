/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* What was found about a row, in the sentences that start its reason. */
char *tare_row_describe_finding (const TareRow *row);

/* The same for the calibrated rules alone, which need not be what decided the row. */
char *tare_row_describe_calibrated_finding (const TareRow *row);

/* Whether the baseline's harness left the benchmark out. */
static inline gboolean
tare_row_was_skipped_before (const TareRow *row)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];

  return baseline != NULL && baseline->skip_reason != NULL && !tare_series_has_values (baseline);
}
