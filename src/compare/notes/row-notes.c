/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/notes/row-notes.h"

#include <math.h>

#include "compare/methods/timer.h"
#include "compare/notes/tail-notes.h"
#include "stats/order.h"
#include "stats/shape.h"

/* The triggers are stated in docs/methods.md, and tests/unit/compare/test-notes.c measures how often they
 * fire. */
#define MODES_LEAST_DISTANCE 0.10
#define MODES_LEAST_SEPARATION 0.35
#define MODES_LEAST_COUNT 7
#define DRIFT_LEAST_CHANGE 0.10
#define DRIFT_LEAST_Z 3
#define LEAST_PAIRS_FOR_ORDER 4

/* How many independent observations show the modes: the samples if runs hold both, and else only the runs. */
static gsize
count_witnesses (const TareObservations *side, double boundary)
{
  guint n_with_both = 0;

  for (guint i = 0; i < side->series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (side->series, i);
      gsize n_lower = 0;

      for (gsize j = 0; j < run->n_samples; j++)
        n_lower += run->samples[j] < boundary;
      n_with_both += 10 * MIN (n_lower, run->n_samples - n_lower) > run->n_samples;
    }
  return 2 * n_with_both >= side->run_values.n ? side->samples.n : side->run_values.n;
}

static gboolean
note_two_modes (TareRow *row, const TareObservations *observations, TareSide side)
{
  TareModes modes;

  if (observations->samples.n < TARE_LEAST_SAMPLES_FOR_SHAPE
      || !tare_find_modes (observations->samples, &modes) || modes.separation < MODES_LEAST_SEPARATION
      || modes.upper - modes.lower < MODES_LEAST_DISTANCE * fabs (modes.lower)
      || (tare_unit_is_time (row->unit) && tare_times_are_one_tick_apart (modes.lower, modes.upper)))
    return FALSE;

  double n_smaller = round (modes.smaller_share * (double) count_witnesses (observations, modes.boundary));

  /* Few values fall into clusters by chance, so they must show a wider gap. */
  if (n_smaller < MODES_LEAST_COUNT || modes.separation < MODES_LEAST_SEPARATION + 3 / sqrt (n_smaller))
    return FALSE;
  tare_notes_add (&row->notes,
                  (TareNote){ TARE_NOTE_TWO_MODES, side, .figures = { modes.lower, modes.upper } });
  return TRUE;
}

/* Returns the change from start to end, or 0 unless it is both large and beyond chance. */
static double
measure_drift (const double *samples, gsize n)
{
  TareDrift trend;

  /* Noise never leaves many samples in order, so a harness or a spreadsheet did. */
  if (tare_is_monotonic (samples, n) || !tare_find_drift (samples, n, DRIFT_LEAST_Z, &trend))
    return 0;

  double change = tare_share_of (trend.end - trend.start, trend.start);

  return fabs (change) >= DRIFT_LEAST_CHANGE ? change : 0;
}

/* Returns the typical drift if most long runs drift the same way, and else 0. */
static double
find_drift (const TareRow *row, const TareObservations *observations)
{
  const TareSeries *series = observations->series;
  g_autofree double *drifts = g_new (double, series->runs->len);
  gsize n = 0;

  /* Where every run is one sample, the sequence of runs is what can drift. Pairing cancels that. */
  if (observations->samples.n == series->runs->len && observations->run_values.n == series->runs->len)
    return row->bootstrap.is_paired ? 0 : measure_drift (observations->value_of_run, series->runs->len);
  if (series->flags & TARE_SERIES_UNORDERED)
    return 0;

  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);

      if (run->n_samples >= TARE_LEAST_SAMPLES_FOR_SHAPE)
        drifts[n++] = measure_drift (run->samples, run->n_samples);
    }
  if (n == 0)
    return 0;

  tare_sort (drifts, n);
  return drifts[(n - 1) / 2] > 0 || drifts[n / 2] < 0 ? tare_sorted_quantile (drifts, n, 0.5) : 0;
}

static void
note_shape (TareRow *row, const TareObservations *observations, TareSide side)
{
  if (observations->samples.n < TARE_LEAST_SAMPLES_FOR_SHAPE || row->nature == TARE_NATURE_EXACT
      || row->summary[side].max - row->summary[side].min <= fmax (tare_row_get_resolution (row), 0)
      || note_two_modes (row, observations, side))
    return;

  double drift = find_drift (row, observations);

  if (drift != 0)
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_DRIFT, side, .figures = { drift } });
}

static void
note_dropped (TareRow *row, TareSide side)
{
  gsize n_dropped = 0;

  for (guint i = 0; row->series[side] != NULL && i < row->series[side]->runs->len; i++)
    n_dropped += tare_series_get_run (row->series[side], i)->n_dropped;
  if (n_dropped > 0)
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_DROPPED, side, .figures = { (double) n_dropped } });
}

static void
note_pairs (TareRow *row)
{
  guint n_first[TARE_N_SIDES] = { 0 };

  if (row->bootstrap.n_excluded > 0 && tare_row_has_percentages (row))
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_LEFT_OUT, .figures = { row->bootstrap.n_excluded } });

  for (guint i = 0; i < row->bootstrap.slots->len; i++)
    {
      const TareSlot *slot = &g_array_index (row->bootstrap.slots, TareSlot, i);

      if (slot->status != TARE_SLOT_USED)
        continue;

      gint64 baseline =
          tare_series_get_run (row->series[TARE_SIDE_BASELINE], slot->run[TARE_SIDE_BASELINE])->order;
      gint64 candidate =
          tare_series_get_run (row->series[TARE_SIDE_CANDIDATE], slot->run[TARE_SIDE_CANDIDATE])->order;

      if (baseline > 0 && candidate > 0 && baseline != candidate)
        n_first[baseline < candidate ? TARE_SIDE_BASELINE : TARE_SIDE_CANDIDATE]++;
    }

  /* Tare's own order is balanced, or else a coin's. */
  const TareCalibration *own = row->series[TARE_SIDE_CANDIDATE]->calibration;

  for (TareSide side = 0; side < TARE_N_SIDES && (own == NULL || own->is_logged); side++)
    if (n_first[side] >= LEAST_PAIRS_FOR_ORDER && n_first[side] == row->bootstrap.n_pairs)
      tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_ALWAYS_FIRST, side });
}

static gboolean
is_direction_assumed (const TareRow *row)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (row->summary[side].n_runs > 0 && row->series[side]->better != TARE_BETTER_UNKNOWN
        && !(row->series[side]->flags & TARE_SERIES_ASSUMED_DIRECTION))
      return FALSE;
  return tare_row_has_flag (row, TARE_SERIES_ASSUMED_DIRECTION)
         && row->settings->better == TARE_BETTER_UNKNOWN && row->nature != TARE_NATURE_EXACT;
}

static void
note_how_compared (TareRow *row)
{
  gint64 status = row->series[TARE_SIDE_CANDIDATE]->exit_status;

  if (row->welch.on_logarithms && row->decided_by == TARE_METHOD_WELCH)
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_LOGARITHMS });
  if (status != 0)
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_EXIT_STATUS, .figures = { (double) status } });
}

static void
note_partly_skipped (TareRow *row, TareSide side)
{
  if (row->summary[side].n_runs > 0 && row->series[side]->skip_reason != NULL)
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_PARTLY_SKIPPED, side,
                                             .words = { row->series[side]->skip_reason } });
}

void
tare_row_notes_add (TareRow *row, const TareObservations sides[TARE_N_SIDES])
{
  const TareQuantity *budget = &row->settings->budget;
  gboolean is_summary_only = FALSE;

  if (row->evidence != TARE_EVIDENCE_NONE)
    {
      tare_tail_notes_add (row, sides);
      note_how_compared (row);
    }
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      note_shape (row, &sides[side], side);
      note_dropped (row, side);
      note_partly_skipped (row, side);
      is_summary_only |= row->summary[side].is_summary_only;
    }
  if (row->bootstrap.is_paired)
    note_pairs (row);
  if (is_summary_only && row->nature != TARE_NATURE_EXACT)
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_SUMMARY_ONLY, .words = { row->samples_flag } });
  if (tare_row_has_flag (row, TARE_SERIES_SYNTHETIC))
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_SYNTHETIC });
  if (is_direction_assumed (row))
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_ASSUMED_DIRECTION });
  /* A rule without a metric also reaches a benchmark's other metrics, where its budget is not meant to apply.
   */
  if (!isnan (budget->value) && isnan (tare_quantity_in_unit (*budget, row->unit)) && !row->has_siblings)
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_BUDGET_UNIT, .words = { budget->unit } });
}
