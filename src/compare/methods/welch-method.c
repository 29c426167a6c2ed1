/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/methods/welch-method.h"

#include <math.h>

#include "stats/welch.h"

static gboolean
has_enough_runs (const TareRow *row, TareSide side)
{
  return row->summary[side].n_runs >= row->settings->min_runs;
}

TareWelchInput
tare_welch_input_choose (const TareRow *row, const TareObservations sides[TARE_N_SIDES])
{
  TareWelchInput over_samples = { .is_constant = TRUE };
  TareWelchInput over_runs = { .is_constant = TRUE, .over_runs = TRUE };
  /* A summary cannot be trimmed, and trimming only the other side would make that side look better. */
  gboolean can_trim = sides[TARE_SIDE_BASELINE].samples.n > 0 && sides[TARE_SIDE_CANDIDATE].samples.n > 0;
  gboolean runs_vary = FALSE;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      over_samples.side[side] = can_trim ? sides[side].trimmed_moments : sides[side].moments;
      over_samples.values[side] = can_trim ? sides[side].trimmed : sides[side].samples;
      over_samples.is_constant &= over_samples.side[side].n == 1 || over_samples.side[side].deviation == 0;
      over_runs.values[side] = tare_row_trim (row, sides[side].run_means);
      over_runs.side[side] = tare_span_get_moments (over_runs.values[side]);
      runs_vary |= has_enough_runs (row, side) && over_runs.side[side].deviation > 0;
    }

  over_runs.is_constant = !runs_vary;
  if (runs_vary || tare_row_has_repeated_runs (row))
    return over_runs;
  /* This includes runs that agree exactly, which have no deviation to lend to a side with too few. */
  return over_samples;
}

static gboolean
run_test (const TareRow *row, const TareWelchInput *input, TareTTest *test)
{
  TareMoments baseline = input->side[TARE_SIDE_BASELINE], candidate = input->side[TARE_SIDE_CANDIDATE];
  double confidence = row->settings->confidence;

  if (!input->over_runs || tare_row_has_repeated_runs (row))
    return tare_welch_test (baseline, candidate, confidence, test);
  return tare_borrowed_deviation_test (baseline, candidate,
                                       has_enough_runs (row, TARE_SIDE_BASELINE) ? baseline : candidate,
                                       confidence, test);
}

/* Replaces @moments with those of the logarithms of @values. Returns FALSE unless all are positive. */
static gboolean
take_logarithms (TareSpan values, TareMoments *moments)
{
  double mean = tare_moments_get_mean (*moments);

  if (!((values.n > 0 ? values.values[0] : mean) > 0))
    return FALSE;
  /* Of a summary only the first-order approximation is known. */
  if (values.n == 0)
    {
      *moments = (TareMoments){ moments->n, log (mean), 0, moments->deviation / mean };
      return TRUE;
    }

  g_autofree double *logarithms = g_new (double, values.n);

  for (gsize i = 0; i < values.n; i++)
    logarithms[i] = log (values.values[i]);
  *moments = tare_span_get_moments ((TareSpan){ logarithms, values.n });
  return TRUE;
}

static double
to_change (double log_ratio)
{
  return MIN (expm1 (log_ratio), TARE_LARGEST_SAMPLE);
}

/* Positive values cannot fall by 100%. An interval that says so comes from noise that grows with the level,
 * which logarithms even out. */
static void
retest_on_logarithms (TareRow *row, TareWelchInput input)
{
  TareWelchResult *welch = &row->welch;
  TareTTest test;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (!take_logarithms (input.values[side], &input.side[side]))
      return;
  if (!run_test (row, &input, &test))
    return;

  double level = exp (tare_moments_get_mean (input.side[TARE_SIDE_BASELINE]));
  TareInterval relative = { to_change (test.difference), to_change (test.low), to_change (test.high) };

  welch->on_logarithms = TRUE;
  welch->mean[TARE_SIDE_BASELINE] = level;
  welch->mean[TARE_SIDE_CANDIDATE] = exp (tare_moments_get_mean (input.side[TARE_SIDE_CANDIDATE]));
  welch->p = test.p;
  welch->df = test.df;
  welch->relative = relative;
  welch->absolute = (TareInterval){ relative.change * level, relative.low * level, relative.high * level };
}

static TareVerdict
judge_interval (const TareRow *row)
{
  const TareSettings *settings = row->settings;
  TareInterval worse = tare_row_orient (row, row->welch.relative);

  if (row->better == TARE_BETTER_UNKNOWN || row->welch.p > 1 - settings->confidence)
    return TARE_VERDICT_INCONCLUSIVE;
  if (worse.low > 0 && (worse.low >= settings->welch_regression || worse.high > settings->welch_far_end))
    return TARE_VERDICT_REGRESSION;
  if (worse.high < 0 && worse.high <= -settings->welch_improvement)
    return TARE_VERDICT_IMPROVEMENT;
  return TARE_VERDICT_INCONCLUSIVE;
}

void
tare_welch_method_apply (TareRow *row, const TareWelchInput *input)
{
  TareWelchResult *welch = &row->welch;
  TareMoments baseline = input->side[TARE_SIDE_BASELINE], candidate = input->side[TARE_SIDE_CANDIDATE];
  TareTTest test = { tare_moments_get_difference (baseline, candidate), NAN, NAN, NAN, NAN };
  gboolean is_tested = run_test (row, input, &test);
  double level = tare_moments_get_mean (baseline);

  welch->over_runs = input->over_runs;
  welch->n[TARE_SIDE_BASELINE] = baseline.n;
  welch->n[TARE_SIDE_CANDIDATE] = candidate.n;
  welch->mean[TARE_SIDE_BASELINE] = level;
  welch->mean[TARE_SIDE_CANDIDATE] = tare_moments_get_mean (candidate);
  welch->p = test.p;
  welch->df = test.df;
  welch->absolute = (TareInterval){ test.difference, test.low, test.high };
  if (tare_row_has_percentages (row) && !isnan (tare_share_of (test.difference, level)))
    welch->relative = (TareInterval){
      test.difference / level,
      CLAMP (test.low / level, -TARE_LARGEST_SAMPLE, TARE_LARGEST_SAMPLE),
      CLAMP (test.high / level, -TARE_LARGEST_SAMPLE, TARE_LARGEST_SAMPLE),
    };
  if (welch->relative.low <= -1)
    retest_on_logarithms (row, *input);
  if (!is_tested)
    return;

  welch->verdict = judge_interval (row);
  /* The same holds with the sides exchanged, or a sevenfold rise would be missed where the fall is found. */
  if (welch->verdict == TARE_VERDICT_INCONCLUSIVE && !welch->on_logarithms
      && test.high >= welch->mean[TARE_SIDE_CANDIDATE] && test.difference > 0
      && !isnan (welch->relative.change))
    {
      retest_on_logarithms (row, *input);
      welch->verdict = judge_interval (row);
    }
}
