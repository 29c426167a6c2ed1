/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/certainty.h"

#include <math.h>

#include "compare/screening.h"

/* Halving and doubling are the same size. A cost that was 0 has grown without bound. */
static double
get_size (const TareRow *row)
{
  return row->shown.change > -1 ? fabs (log1p (row->shown.change)) : INFINITY;
}

/* A machine that got faster by 8% has moved, although the t-test asks more of an improvement. */
static gboolean
is_moved_control (const TareRow *row)
{
  if (!row->settings->control || row->is_extra)
    return FALSE;
  return tare_row_is_change (row)
         || (row->reason == TARE_REASON_INTERVAL && (row->shown.low > 0 || row->shown.high < 0)
             && !tare_exceeds (row->settings->threshold, fabs (row->shown.change)));
}

/* Sets @largest to the control of each nature that moved most, or NULL. */
static void
find_moved_controls (TareComparison *comparison, TareRow *const *rows, guint n_rows,
                     const TareRow *largest[TARE_N_NATURES])
{
  const TareRow *leader = NULL;

  for (guint i = 0; i < n_rows; i++)
    {
      TareRow *row = rows[i];

      row->is_moved_control = is_moved_control (row);
      if (!row->is_moved_control)
        continue;
      comparison->n_moved_controls++;
      if (largest[row->nature] == NULL || get_size (row) > get_size (largest[row->nature]))
        largest[row->nature] = row;
      if (leader == NULL || get_size (row) > get_size (leader))
        leader = row;
    }
  if (leader != NULL)
    tare_notes_add (&comparison->notes,
                    (TareNote){ TARE_NOTE_CONTROL_MOVED,
                                .figures = { leader->shown.change, comparison->n_moved_controls },
                                .words = { leader->name, leader->metric } });
}

static TareDoubt
find_doubt (const TareRow *row)
{
  const TareScreenResult *screen = &row->screen;

  if (row->evidence != TARE_EVIDENCE_SINGLE_RUN || row->reason == TARE_REASON_ZERO_COST
      || row->reason == TARE_REASON_ZERO_TIME
      || (row->decided_by == TARE_METHOD_EXACT && row->nature == TARE_NATURE_TIMING
          && tare_row_has_flag (row, TARE_SERIES_EXACT)))
    return TARE_DOUBT_NONE;
  /* A median that fell to 0 has moved by more than any factor. */
  if (row->summary[TARE_SIDE_CANDIDATE].median == 0 && row->summary[TARE_SIDE_BASELINE].median > 0
      && row->difference < 0)
    return TARE_DOUBT_NONE;
  if (screen->passed != TARE_SCREEN_TEST_NONE && (screen->change > 0) == (row->difference > 0))
    return TARE_DOUBT_NONE;
  return screen->has_suite || screen->n_earlier_runs > 0 ? TARE_DOUBT_NOISE : TARE_DOUBT_ALONE;
}

static void
rate_change (TareRow *row, const TareRow *control)
{
  if (tare_row_is_confirmed (row))
    {
      row->certainty = TARE_CERTAINTY_CONFIRMED;
      return;
    }
  row->doubt = control != NULL && !tare_exceeds (get_size (row), get_size (control)) ? TARE_DOUBT_CONTROL
                                                                                     : find_doubt (row);
  row->certainty = row->doubt == TARE_DOUBT_NONE ? TARE_CERTAINTY_LIKELY : TARE_CERTAINTY_POSSIBLE;
}

/* A miss must not read as "no change". */
static void
note_cannot_tell (TareRow *row)
{
  const TareScreenResult *screen = &row->screen;

  if (row->reason == TARE_REASON_INTERVAL && screen->passed == TARE_SCREEN_TEST_NONE
      && (screen->has_suite || screen->n_earlier_runs > 0)
      && !tare_exceeds (row->settings->threshold, fabs (screen->change)) && screen->change != 0)
    tare_notes_add (&row->notes,
                    (TareNote){ TARE_NOTE_CANNOT_TELL,
                                .figures = { screen->change, screen->change > 0 ? screen->limits.high
                                                                                : screen->limits.low } });
}

void
tare_comparison_rate_certainty (TareComparison *comparison, const TareEarlierRuns *earlier)
{
  guint n_rows = comparison->n_rows + comparison->unlisted_rows->len;
  g_autofree TareRow **rows = g_new (TareRow *, n_rows);
  const TareRow *controls[TARE_N_NATURES] = { NULL };

  for (guint i = 0; i < n_rows; i++)
    rows[i] = i < comparison->n_rows
                  ? &comparison->rows[i]
                  : &g_array_index (comparison->unlisted_rows, TareRow, i - comparison->n_rows);
  tare_screening_apply (rows, n_rows, earlier);
  find_moved_controls (comparison, rows, n_rows, controls);

  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (tare_row_is_change (row))
      rate_change (row, controls[row->nature]);
    else
      note_cannot_tell (row);
}
