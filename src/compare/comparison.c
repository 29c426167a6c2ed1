/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/comparison.h"

#include <math.h>

#include "base/parallel.h"
#include "compare/certainty.h"
#include "compare/judge.h"
#include "compare/matching.h"
#include "compare/methods/sequential-method.h"
#include "compare/notes/comparison-notes.h"
#include "compare/notes/creeps.h"
#include "compare/notes/renames.h"
#include "compare/policy/recall.h"
#include "compare/scaling.h"
#include "compare/work.h"
#include "compare/worst-first.h"

/* With fewer rows than this, starting a thread costs more than it saves. */
#define LEAST_ROWS_PER_THREAD 16

typedef struct
{
  TareRow *rows;
  TareJudge judge;
  GCancellable *cancellable;
} Judging;

static void
judge_row (guint index, gpointer data)
{
  const Judging *judging = data;

  if (!g_cancellable_is_cancelled (judging->cancellable))
    tare_row_judge (&judging->rows[index], &judging->judge);
}

static void
judge_rows (TareComparison *comparison, TareRow *rows, guint n_rows, const TareJudge *judge,
            GCancellable *cancellable)
{
  for (guint i = 0; i < n_rows; i++)
    tare_row_equalize_work (&rows[i], comparison->converted_series);
  tare_parallel_for (n_rows, LEAST_ROWS_PER_THREAD, judge_row, &(Judging){ rows, *judge, cancellable });
}

static guint
count_sequential_rows (const TareRow *rows, guint n_rows)
{
  guint count = 0;

  for (guint i = 0; i < n_rows; i++)
    count += !rows[i].is_extra && tare_sequential_method_suits (&rows[i]);
  return count;
}

static void
tally (TareComparison *comparison)
{
  gboolean evidence_differs = FALSE;
  double log_sum = 0;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      comparison->counts[row->verdict]++;
      comparison->regressions[row->certainty] += row->verdict == TARE_VERDICT_REGRESSION;
      comparison->improvements[row->certainty] += row->verdict == TARE_VERDICT_IMPROVEMENT;
      comparison->n_skipped += tare_row_is_skipped (row);
      comparison->n_worse_tails += tare_row_hides_worse_tail (row);
      comparison->n_budgets += !isnan (row->budget.limit);
      comparison->n_budgets_failed += tare_row_fails_budget (row);
      if (row->evidence == TARE_EVIDENCE_NONE)
        continue;

      evidence_differs |=
          comparison->shared_evidence != TARE_EVIDENCE_NONE && comparison->shared_evidence != row->evidence;
      comparison->shared_evidence = row->evidence;
      if (row->better != TARE_BETTER_UNKNOWN && row->shown.change > -1
          && row->reason != TARE_REASON_BELOW_RESOLUTION)
        {
          log_sum += (row->better == TARE_BETTER_HIGHER ? -1 : 1) * log1p (row->shown.change);
          comparison->n_overall_rows++;
        }
    }

  if (evidence_differs)
    comparison->shared_evidence = TARE_EVIDENCE_NONE;
  comparison->overall_change =
      comparison->n_overall_rows > 0 ? expm1 (log_sum / comparison->n_overall_rows) : NAN;
}

TareComparison *
tare_comparison_new (const TareResultSet *baseline, const TareResultSet *candidate, const TarePolicy *policy,
                     GCancellable *cancellable, GError **error)
{
  return tare_comparison_new_in_context (baseline, candidate, policy, &(TareComparisonContext){ 0 },
                                         cancellable, error);
}

TareComparison *
tare_comparison_new_in_context (const TareResultSet *baseline, const TareResultSet *candidate,
                                const TarePolicy *policy, const TareComparisonContext *context,
                                GCancellable *cancellable, GError **error)
{
  g_autoptr (TareComparison) comparison = g_atomic_rc_box_new0 (TareComparison);
  g_autoptr (TareMedianBootstrap) medians = tare_median_bootstrap_new ();
  TareJudge judge = { baseline != NULL, context->order_needs_enough_runs, medians };

  comparison->sets[TARE_SIDE_BASELINE] = baseline != NULL ? tare_result_set_ref (baseline) : NULL;
  comparison->sets[TARE_SIDE_CANDIDATE] = tare_result_set_ref (candidate);
  comparison->policy = tare_policy_recall (policy, baseline, candidate, &judge.n_sequential_rows);
  comparison->unlisted_rows = g_array_new (FALSE, FALSE, sizeof (TareRow));
  g_array_set_clear_func (comparison->unlisted_rows, (GDestroyNotify) tare_row_clear);
  comparison->converted_series = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_series_free);
  comparison->rule_settings = g_ptr_array_new_with_free_func (g_free);
  comparison->names = g_string_chunk_new (256);
  if (!tare_comparison_match (comparison, error))
    return NULL;

  /* Hidden rows count too, so that a filter changes no verdict. */
  if (judge.n_sequential_rows == 0)
    judge.n_sequential_rows =
        count_sequential_rows (comparison->rows, comparison->n_rows)
        + count_sequential_rows ((TareRow *) comparison->unlisted_rows->data, comparison->unlisted_rows->len);
  judge_rows (comparison, comparison->rows, comparison->n_rows, &judge, cancellable);
  judge_rows (comparison, (TareRow *) comparison->unlisted_rows->data, comparison->unlisted_rows->len, &judge,
              cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  tare_comparison_rate_certainty (comparison, context->earlier_runs);
  tare_rows_put_worst_first (comparison->rows, comparison->n_rows);
  tally (comparison);
  tare_comparison_find_scalings (comparison);
  tare_comparison_suggest_renames (comparison);
  tare_comparison_note_creeps (comparison, context->earlier_runs);
  tare_comparison_notes_add (comparison);
  return g_steal_pointer (&comparison);
}

TareComparison *
tare_comparison_ref (const TareComparison *comparison)
{
  return g_atomic_rc_box_acquire ((TareComparison *) comparison);
}

static void
clear_comparison (gpointer data)
{
  TareComparison *comparison = data;

  for (guint i = 0; i < comparison->n_rows; i++)
    tare_row_clear (&comparison->rows[i]);
  g_free (comparison->rows);
  g_array_unref (comparison->unlisted_rows);
  g_clear_pointer (&comparison->notes, g_array_unref);
  g_ptr_array_unref (comparison->converted_series);
  g_ptr_array_unref (comparison->rule_settings);
  g_clear_pointer (&comparison->scalings, g_ptr_array_unref);
  g_string_chunk_free (comparison->names);
  tare_policy_unref (comparison->policy);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    g_clear_pointer (&comparison->sets[side], tare_result_set_unref);
}

void
tare_comparison_unref (TareComparison *comparison)
{
  g_atomic_rc_box_release_full (comparison, clear_comparison);
}

const TareRow *
tare_comparison_find_row (const TareComparison *comparison, const char *name, const char *metric)
{
  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (g_str_equal (row->name, name) && g_str_equal (row->metric, metric))
      return row;
  return NULL;
}

guint
tare_comparison_count_changes (const TareComparison *comparison, TareVerdict verdict, TareCertainty certainty)
{
  guint count = 0;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    count += row->verdict == verdict && row->certainty == certainty && !row->is_accepted;
  return count;
}

guint
tare_comparison_count_accepted (const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += comparison->rows[i].is_accepted;
  return count;
}

guint
tare_comparison_count_missing (const TareComparison *comparison)
{
  return comparison->sets[TARE_SIDE_BASELINE] != NULL
             ? comparison->counts[TARE_VERDICT_REMOVED] - comparison->n_skipped
             : 0;
}

gboolean
tare_comparison_has_open_rows (const TareComparison *comparison)
{
  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_row_is_open (&comparison->rows[i]))
      return TRUE;
  return FALSE;
}

gboolean
tare_comparison_can_pair_by_order (const TareComparison *comparison)
{
  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (row->in_order.over_runs && row->in_order.n_pairs >= row->settings->min_pairs
        && row->evidence != TARE_EVIDENCE_EXACT && row->better != TARE_BETTER_UNKNOWN)
      return TRUE;
  return FALSE;
}
