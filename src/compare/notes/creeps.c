/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/notes/creeps.h"

#include <math.h>

#include "stats/shifts.h"

static gboolean
is_compared (const TareRow *row)
{
  return (tare_row_is_change (row) || row->verdict == TARE_VERDICT_NO_CHANGE
          || row->verdict == TARE_VERDICT_INCONCLUSIVE)
         && row->better != TARE_BETTER_UNKNOWN && tare_notes_find (row->notes, TARE_NOTE_THROUGHPUT) == NULL;
}

/* Returns a note whose first figure is 0 if there is no creep. */
static TareNote
find_creep (const TareRow *row, const TareEarlierRuns *runs)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];
  const TareEarlierMedians *earlier = tare_earlier_runs_find (runs, baseline->name, baseline->metric);
  double values[TARE_MAX_EARLIER_RUNS + TARE_N_SIDES], factor,
      sign = row->better == TARE_BETTER_HIGHER ? -1 : 1;
  TareNote note = { TARE_NOTE_CREEP };
  guint n = 0;

  if (earlier == NULL || !tare_unit_find_factor (earlier->unit, row->unit, &factor))
    return note;
  for (guint i = 0; i < earlier->n; i++)
    values[n++] = earlier->medians[i] * factor;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    values[n++] = isnan (row->summary[side].median) ? row->summary[side].mean : row->summary[side].median;
  for (guint i = 0; i < n; i++)
    {
      if (!(values[i] > 0))
        return note;
      values[i] = sign * log (values[i]);
    }

  double change = expm1 (sign * tare_find_short_creep (values, n));

  if (fabs (change) >= row->settings->threshold && !(fabs (change) <= row->settings->accept))
    note.figures[0] = change;
  note.figures[1] = n;
  return note;
}

void
tare_comparison_note_creeps (TareComparison *comparison, const TareEarlierRuns *earlier)
{
  TareNote largest = { TARE_NOTE_CREEPS };

  for (TareRow *row = comparison->rows; earlier != NULL && row < comparison->rows + comparison->n_rows; row++)
    {
      TareNote note = is_compared (row) ? find_creep (row, earlier) : (TareNote){ TARE_NOTE_CREEP };

      if (note.figures[0] == 0)
        continue;
      tare_notes_add (&row->notes, note);
      largest.figures[2]++;
      if (fabs (note.figures[0]) > fabs (largest.figures[0]))
        largest =
            (TareNote){ TARE_NOTE_CREEPS, .figures = { note.figures[0], note.figures[1], largest.figures[2] },
                        .words = { row->name } };
    }
  if (largest.figures[2] > 0)
    tare_notes_add (&comparison->notes, largest);
}
