/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/work.h"

#include <math.h>

static gboolean
declares_work (const TareSeries *series)
{
  return series != NULL && series->work > 0 && tare_series_has_values (series);
}

/* The candidate's work over the baseline's: 1 unless both declare it, and NAN if they differ in kind. */
static double
find_ratio (const TareRow *row)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE], *candidate = row->series[TARE_SIDE_CANDIDATE];
  double factor;

  if (!declares_work (baseline) || !declares_work (candidate) || row->better != TARE_BETTER_LOWER)
    return 1;
  if (!tare_unit_find_factor (baseline->work_unit != NULL ? baseline->work_unit : TARE_UNIT_NONE,
                              candidate->work_unit != NULL ? candidate->work_unit : TARE_UNIT_NONE, &factor))
    return NAN;
  return tare_share_of (candidate->work, baseline->work * factor);
}

gboolean
tare_row_has_unlike_work (const TareRow *row)
{
  return isnan (find_ratio (row));
}

void
tare_row_equalize_work (TareRow *row, GPtrArray *owner)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];
  double ratio = find_ratio (row);

  if (!(tare_exceeds (ratio, 1) || tare_exceeds (1, ratio)) || !g_str_equal (baseline->unit, row->unit))
    return;

  TareSeries *scaled = tare_series_copy (baseline, row->unit, ratio);

  g_ptr_array_add (owner, scaled);
  row->series[TARE_SIDE_BASELINE] = scaled;
  tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_THROUGHPUT, .figures = { ratio } });
}
