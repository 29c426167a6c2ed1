/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/row.h"

#include <math.h>

/* Far below any real difference, and far above the error of converting a unit. */
#define ROUNDING_TOLERANCE 1e-12

void
tare_row_init (TareRow *row)
{
  const TareInterval undefined = { NAN, NAN, NAN };
  const TareSideSummary empty = { 0, 0, FALSE, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN };
  const TareCalibratedSide unmeasured = { NAN, NAN, NAN, NAN };

  *row = (TareRow){
    .summary = { empty, empty },
    .verdict = TARE_VERDICT_NONE,
    .shown = undefined,
    .difference = NAN,
    .level = { NAN, NAN },
    .welch = { .verdict = TARE_VERDICT_NONE,
               .mean = { NAN, NAN },
               .p = NAN,
               .df = NAN,
               .relative = undefined,
               .absolute = undefined },
    .bootstrap = { .verdict = TARE_VERDICT_NONE,
                   .reason = TARE_REASON_NO_PAIRS,
                   .relative = undefined,
                   .coverage = NAN },
    .in_order = { .relative = undefined },
    .sequential = { .relative = undefined, .duration = NAN },
    .screen = { .change = NAN, .limits = { NAN, NAN }, .width = { NAN, NAN } },
    .calibrated = { .verdict = TARE_VERDICT_NONE,
                    .ratio = NAN,
                    .low = NAN,
                    .high = NAN,
                    .relative = undefined,
                    .side = { unmeasured, unmeasured },
                    .shortest_slot = NAN },
    .budget = { NAN, NAN, NAN, TRUE },
  };
}

void
tare_row_clear (TareRow *row)
{
  g_clear_pointer (&row->bootstrap.slots, g_array_unref);
  g_clear_pointer (&row->notes, g_array_unref);
}

TareBand
tare_row_get_band (const TareRow *row, TareMethod method)
{
  const TareSettings *settings = row->settings;
  double improvement = settings->threshold, regression = settings->threshold;

  if (method == TARE_METHOD_WELCH)
    {
      improvement = settings->welch_improvement;
      regression = settings->welch_regression;
    }
  else if (method == TARE_METHOD_SEQUENTIAL)
    improvement = regression = settings->find;
  else if (method == TARE_METHOD_EXACT)
    improvement = regression = settings->exact_change;

  if (row->better == TARE_BETTER_HIGHER)
    return (TareBand){ -regression, improvement };
  return (TareBand){ -improvement, regression };
}

TareInterval
tare_row_orient (const TareRow *row, TareInterval interval)
{
  if (row->better != TARE_BETTER_HIGHER)
    return interval;
  return (TareInterval){ -interval.change, -interval.high, -interval.low };
}

gboolean
tare_row_has_flag (const TareRow *row, TareSeriesFlags flag)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (row->series[side] != NULL && (row->series[side]->flags & flag))
      return TRUE;
  return FALSE;
}

gboolean
tare_row_has_failed_on (const TareRow *row, TareSide side)
{
  const TareSeries *series = row->series[side], *other = row->series[!side];

  if (series == NULL || series->failure != NULL)
    return series != NULL;
  if (other == NULL)
    return series->exit_status != 0 && side == TARE_SIDE_CANDIDATE;
  return series->exit_status != 0 && series->exit_status != other->exit_status;
}

const TareNote *
tare_row_find_tail_note (const TareRow *row)
{
  const TareNote *note = tare_notes_find (row->notes, TARE_NOTE_TAIL);

  return note != NULL ? note : tare_notes_find (row->notes, TARE_NOTE_SLOW_FRAMES);
}

gboolean
tare_row_has_worse_tail (const TareRow *row)
{
  return tare_row_find_tail_note (row) != NULL;
}

gboolean
tare_row_hides_worse_tail (const TareRow *row)
{
  return row->verdict != TARE_VERDICT_REGRESSION && tare_row_has_worse_tail (row);
}

double
tare_row_get_resolution (const TareRow *row)
{
  double resolution = NAN;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (row->series[side] != NULL)
      resolution = fmax (resolution, row->series[side]->resolution);
  return resolution;
}

gboolean
tare_row_has_percentages (const TareRow *row)
{
  const TareSideSummary *baseline = &row->summary[TARE_SIDE_BASELINE];

  if (baseline->is_summary_only)
    return (isnan (baseline->mean) ? baseline->median : baseline->mean) > 0;
  /* Values that are mostly negative, such as the time by which frames miss a deadline, have no natural zero.
   */
  return baseline->trimmed_mean > 0 && baseline->median >= 0;
}

gboolean
tare_row_is_flagged (const TareRow *row)
{
  if (row->is_extra || row->is_accepted || row->better == TARE_BETTER_UNKNOWN || isnan (row->shown.change))
    return FALSE;
  return (tare_row_is_change (row) && row->certainty != TARE_CERTAINTY_CONFIRMED)
         || row->verdict == TARE_VERDICT_INCONCLUSIVE
         || tare_notes_find (row->notes, TARE_NOTE_CANNOT_TELL) != NULL;
}

gboolean
tare_row_is_open (const TareRow *row)
{
  /* Rows that the rule cannot judge are left to the paired bootstrap, which needs its minimum. */
  return !row->is_extra && row->verdict == TARE_VERDICT_INCONCLUSIVE
         && (row->reason == TARE_REASON_SEQUENTIAL || row->reason == TARE_REASON_TOO_FEW_PAIRS);
}

guint
tare_rows_count_benchmarks (const GPtrArray *rows)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < rows->len; i++)
    g_hash_table_add (names, (gpointer) ((const TareRow *) g_ptr_array_index (rows, i))->name);
  return g_hash_table_size (names);
}

gboolean
tare_row_is_confirmed (const TareRow *row)
{
  return row->evidence == TARE_EVIDENCE_PAIRED || row->evidence == TARE_EVIDENCE_EXACT;
}

gboolean
tare_row_is_confirmed_regression (const TareRow *row)
{
  return row->verdict == TARE_VERDICT_REGRESSION && tare_row_is_confirmed (row) && !row->is_extra
         && !row->is_accepted;
}

gboolean
tare_row_fails_budget (const TareRow *row)
{
  return !row->budget.passes;
}

gboolean
tare_exceeds (double value, double limit)
{
  return value > limit + fabs (limit) * ROUNDING_TOLERANCE;
}

const char *
tare_verdict_to_id (TareVerdict verdict)
{
  static const char *const ids[TARE_N_VERDICTS] = {
    [TARE_VERDICT_REGRESSION] = "regression",
    [TARE_VERDICT_FAILED] = "failed",
    [TARE_VERDICT_IMPROVEMENT] = "improvement",
    [TARE_VERDICT_INCONCLUSIVE] = "inconclusive",
    [TARE_VERDICT_INCOMPARABLE] = "incomparable",
    [TARE_VERDICT_REMOVED] = "removed",
    [TARE_VERDICT_ADDED] = "added",
    [TARE_VERDICT_NO_CHANGE] = "no-change",
  };

  return ids[verdict];
}

const char *
tare_evidence_to_id (TareEvidence evidence)
{
  static const char *const ids[] = { NULL, "single-run", "repeated", "paired", "exact" };

  return ids[evidence];
}

const char *
tare_certainty_to_id (TareCertainty certainty)
{
  static const char *const ids[] = { NULL, "confirmed", "likely", "possible" };

  return ids[certainty];
}

const char *
tare_doubt_to_id (TareDoubt doubt)
{
  static const char *const ids[] = { NULL, "noise", "alone", "control" };

  return ids[doubt];
}

const char *
tare_screen_test_to_id (TareScreenTest test)
{
  static const char *const ids[] = { NULL, "size", "suite", "history" };

  return ids[test];
}

const char *
tare_margin_to_id (TareMargin margin)
{
  static const char *const ids[] = { NULL, "meets-margin", "below-margin" };

  return ids[margin];
}
