/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/places.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

#include "base/parallel.h"
#include "compare/judge.h"
#include "compare/methods/observations.h"
#include "compare/policy/policy.h"
#include "rank/luck.h"
#include "stats/distributions.h"
#include "stats/order.h"
#include "stats/screen.h"

#define LEAST_CASES_PER_THREAD 4

/* Fewer runs, or a weaker likeness of each to the next, are no sign of drift. */
#define LEAST_RUNS_FOR_DRIFT 8
#define LEAST_CORRELATION 0.3
#define MOST_CORRELATION 0.8

/* No widening could bring a smaller p near any level, and it may have no t left to widen. */
#define LEAST_P 1e-100

typedef struct
{
  const TareContest *contest;
  TareCase *subject;
  const TareScreen *screen;
} Heat;

typedef struct
{
  const TareRanking *ranking;
  Heat *heats;
  TareJudge judge;
  GCancellable *cancellable;
} Meet;

static gboolean
is_better (const TareContest *contest, double value, double other)
{
  return contest->better == TARE_BETTER_HIGHER ? value > other : value < other;
}

/* Runs on a machine that drifts resemble their neighbours, and so say less than their number suggests. */
static double
find_widening (const TareObservations *side)
{
  gsize n = side->series->runs->len;
  double correlation =
      n >= LEAST_RUNS_FOR_DRIFT ? gsl_stats_lag1_autocorrelation (side->value_of_run, 1, n) : 0;

  if (!(correlation > LEAST_CORRELATION))
    return 1;
  correlation = fmin (correlation, MOST_CORRELATION);
  return sqrt ((1 + correlation) / (1 - correlation));
}

/* The value is the level that a comparison would show: over pairs the median run, else the trimmed mean of
 * the runs if they are enough, or of the samples. */
static void
find_value (TareContender *contender, const TareSettings *settings)
{
  TareObservations side;
  TareRow row;

  tare_row_init_for_series (&row, NULL, contender->series, settings);
  tare_observations_init (&side, &row, TARE_SIDE_CANDIDATE);

  gboolean is_paired = tare_series_get_run (contender->series, 0)->pair != NULL;
  TareMoments moments = side.run_means.n < settings->min_runs
                            ? side.trimmed_moments
                            : tare_span_get_moments (tare_row_trim (&row, side.run_means));
  double value = is_paired ? tare_sorted_quantile (side.run_values.values, side.run_values.n, 0.5)
                           : tare_moments_get_mean (moments);
  double reach = moments.n > 1
                     ? tare_student_critical_value (1 - settings->confidence, (double) moments.n - 1)
                           * moments.deviation / sqrt ((double) moments.n)
                     : NAN;
  double factor = exp (tare_share_of (reach, value));

  contender->widening = find_widening (&side);
  contender->value = value;
  contender->value_low = value > 0 ? value / factor : value - reach;
  contender->value_high = value > 0 ? value * factor : value + reach;
  tare_observations_clear (&side);
}

static TarePlacing
find_gap (const TareContest *contest, const TareSeries *series)
{
  if (series == NULL)
    return TARE_PLACING_MISSING;
  if (series->failure != NULL || series->exit_status != 0)
    return TARE_PLACING_FAILED;
  if (!tare_series_has_values (series))
    return series->skip_reason != NULL ? TARE_PLACING_SKIPPED : TARE_PLACING_MISSING;
  return g_str_equal (series->unit, contest->unit) ? TARE_PLACING_FIRST : TARE_PLACING_INCOMPARABLE;
}

/* Commands that all end with the same status, as "grep" may, have not failed. */
static gboolean
shares_exit_status (const TareContest *contest, const TareCase *subject, const TareSeries *series)
{
  for (guint i = 0; i < contest->n_variants; i++)
    if (subject->contenders[i].series != NULL
        && subject->contenders[i].series->exit_status != series->exit_status)
      return FALSE;
  return series->exit_status != 0 && series->failure == NULL && tare_series_has_values (series);
}

static void
observe_heat (guint index, gpointer data)
{
  const Meet *meet = data;
  const TareContest *contest = meet->heats[index].contest;
  TareCase *subject = meet->heats[index].subject;

  for (guint i = 0; i < contest->n_variants; i++)
    {
      TareContender *contender = &subject->contenders[i];
      const TareSeries *series = contender->series;
      TareSettings settings;

      *contender =
          (TareContender){ find_gap (contest, series), series, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN };
      if (contender->placing == TARE_PLACING_FAILED && shares_exit_status (contest, subject, series))
        contender->placing = TARE_PLACING_FIRST;
      if (!tare_contender_is_ranked (contender))
        continue;
      tare_series_resolve_settings (series, meet->ranking->policy, &settings);
      find_value (contender, &settings);
      if (subject->n_ranked++ == 0
          || is_better (contest, contender->value, subject->contenders[subject->leader].value))
        subject->leader = i;
    }
}

/* The t of the two values' logarithms, to first order. A variant that takes a hundred times as long also
 * scatters a hundred times as much, which hides the gap from a test of a few values as they are. */
static double
find_t_of_factor (const TareRow *row, const TareContender *leader, const TareContender *contender)
{
  const TareContender *sides[TARE_N_SIDES] = { leader, contender };
  double variance = 0;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    variance += pow (log (sides[side]->value_high / sides[side]->value)
                         / tare_student_critical_value (1 - row->settings->confidence,
                                                        (double) MAX (row->welch.n[side], 2) - 1),
                     2);
  return variance > 0 ? fabs (log (contender->ratio)) / sqrt (variance) : 0;
}

/* The level at which the interval over pairs would just reach the threshold. */
static double
test_pairs (const TareRow *row)
{
  TareInterval worse = tare_row_orient (row, row->shown);
  double df = MAX (row->bootstrap.n_pairs, 2) - 1;
  double error = (worse.change - worse.low) / tare_student_critical_value (1 - row->settings->confidence, df);
  double excess = worse.change - (worse.low > row->settings->threshold ? row->settings->threshold : 0);

  if (row->verdict != TARE_VERDICT_REGRESSION)
    return 1;
  return error > 0 ? tare_student_two_tailed_p (excess / error, df) : 0;
}

static double
find_p (const TareRow *row, const TareContender *leader, const TareContender *contender)
{
  if (row->is_over_pairs)
    return test_pairs (row);
  if (row->decided_by != TARE_METHOD_WELCH)
    return row->verdict == TARE_VERDICT_REGRESSION ? 0 : 1;

  double widening = fmax (leader->widening, contender->widening), size = fabs (log (contender->ratio));
  gboolean is_far = isfinite (size) && size > log (TARE_SCREEN_FOLD);

  if (is_far)
    return fmin (row->welch.p,
                 tare_student_two_tailed_p (find_t_of_factor (row, leader, contender), row->welch.df));
  if (widening == 1 || !(row->welch.p > LEAST_P))
    return row->welch.p;
  return tare_student_two_tailed_p (tare_student_critical_value (row->welch.p, row->welch.df) / widening,
                                    row->welch.df);
}

static void
note_evidence (TareCase *subject, const TareRow *row)
{
  guint n_runs = row->is_over_pairs ? row->bootstrap.n_pairs
                                    : MIN (row->summary[TARE_SIDE_BASELINE].n_runs,
                                           row->summary[TARE_SIDE_CANDIDATE].n_runs);

  if (subject->evidence == TARE_EVIDENCE_NONE || row->evidence < subject->evidence)
    subject->evidence = row->evidence;
  subject->n_runs = subject->n_runs > 0 ? MIN (subject->n_runs, n_runs) : n_runs;
}

/* Judges @contender as the candidate against the leader, as any comparison would. */
static void
try_contender (const Meet *meet, const Heat *heat, TareContender *contender, const TareSettings *settings)
{
  const TareContender *leader = &heat->subject->contenders[heat->subject->leader];
  TareRow row;

  tare_row_init_for_series (&row, leader->series, contender->series, settings);
  tare_row_judge (&row, &meet->judge);
  contender->ratio = row.is_over_pairs                   ? 1 + row.shown.change
                     : contender->value == leader->value ? 1
                                                         : tare_share_of (contender->value, leader->value);
  contender->low = 1 + row.shown.low;
  contender->high = 1 + row.shown.high;
  contender->p = find_p (&row, leader, contender);
  contender->placing = row.verdict == TARE_VERDICT_REGRESSION ? TARE_PLACING_BEHIND : TARE_PLACING_FIRST;
  contender->may_be_luck = row.evidence == TARE_EVIDENCE_SINGLE_RUN
                           && row.reason != TARE_REASON_RECORDED_CHANGE
                           && !tare_stands_out (heat->screen, contender->ratio, row.screen.width);

  /* One value a side allows no test, but beyond the screen's fold no luck explains a gap. */
  if ((row.reason == TARE_REASON_ONE_SAMPLE || row.reason == TARE_REASON_NO_DEVIATION)
      && tare_stands_out (NULL, contender->ratio, row.screen.width))
    {
      contender->placing = TARE_PLACING_BEHIND;
      contender->p = 0;
    }
  if (row.verdict == TARE_VERDICT_INCOMPARABLE)
    *contender =
        (TareContender){ TARE_PLACING_INCOMPARABLE, contender->series, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN };
  else
    note_evidence (heat->subject, &row);
  tare_row_clear (&row);
}

/* Fills @rivals with those that could be held against the leader, and returns their number. */
static guint
try_rivals (const Meet *meet, const Heat *heat, const TareSettings *settings, TareContender **rivals)
{
  TareCase *subject = heat->subject;
  TareContender *leader = &subject->contenders[subject->leader];
  guint n_rivals = 0;

  leader->placing = TARE_PLACING_FIRST;
  leader->place = 1;
  leader->ratio = leader->low = leader->high = 1;
  leader->p = NAN;
  leader->may_be_luck = FALSE;
  for (TareContender *each = subject->contenders; each < subject->contenders + heat->contest->n_variants;
       each++)
    {
      if (each != leader && tare_contender_is_ranked (each))
        try_contender (meet, heat, each, settings);
      if (each != leader && tare_contender_is_ranked (each))
        rivals[n_rivals++] = each;
    }
  return n_rivals;
}

static int
compare_p (const void *first, const void *second)
{
  const TareContender *a = *(TareContender *const *) first, *b = *(TareContender *const *) second;

  return (a->p > b->p) - (a->p < b->p);
}

static void
apply_holm (TareContender **rivals, guint n_rivals, double confidence)
{
  double adjusted = 0;

  qsort (rivals, n_rivals, sizeof (TareContender *), compare_p);
  for (guint i = 0; i < n_rivals; i++)
    {
      TareContender *rival = rivals[i];

      rival->p = adjusted = fmin (1, fmax (adjusted, (n_rivals - i) * rival->p));
      if (tare_exceeds (rival->p, 1 - confidence))
        rival->placing = TARE_PLACING_FIRST;
      rival->may_be_luck &= rival->placing == TARE_PLACING_BEHIND;
      if (rival->may_be_luck)
        rival->placing = TARE_PLACING_FIRST;
    }
}

/* Against a leader of 0 there are no ratios. */
static gboolean
is_ahead (const TareContest *contest, const TareContender *contender, const TareContender *other)
{
  return isnan (contender->ratio + other->ratio) ? is_better (contest, contender->value, other->value)
                                                 : is_better (contest, contender->ratio, other->ratio);
}

static void
judge_heat (guint index, gpointer data)
{
  const Meet *meet = data;
  const Heat *heat = &meet->heats[index];
  TareCase *subject = heat->subject;
  TareContender *rivals[TARE_MAX_VARIANTS];
  TareContender *leader = &subject->contenders[subject->leader], *best = leader;
  TareSettings settings;

  if (subject->n_ranked == 0 || g_cancellable_is_cancelled (meet->cancellable))
    return;
  tare_series_resolve_settings (leader->series, meet->ranking->policy, &settings);

  guint n_rivals = try_rivals (meet, heat, &settings, rivals);

  /* Pair by pair, another may beat the one whose median run is best. */
  for (guint i = 0; i < n_rivals; i++)
    if (is_ahead (heat->contest, rivals[i], best))
      best = rivals[i];
  if (best != leader)
    {
      subject->leader = best - subject->contenders;
      n_rivals = try_rivals (meet, heat, &settings, rivals);
    }

  apply_holm (rivals, n_rivals, settings.confidence);
  subject->n_ranked = n_rivals + 1;
  subject->n_first = 1;
  for (guint i = 0; i < n_rivals; i++)
    {
      gboolean is_first = rivals[i]->placing == TARE_PLACING_FIRST;

      subject->n_first += is_first;
      rivals[i]->place = is_first ? 1 : 2;
      for (guint k = 0; !is_first && k < n_rivals; k++)
        rivals[i]->place +=
            rivals[k]->placing == TARE_PLACING_FIRST || is_ahead (heat->contest, rivals[k], rivals[i]);
    }
}

void
tare_ranking_assign_places (TareRanking *ranking, GCancellable *cancellable)
{
  g_autoptr (TareMedianBootstrap) medians = tare_median_bootstrap_new ();
  g_autoptr (GPtrArray) screens = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_screen_free);
  g_autoptr (GArray) heats = g_array_new (FALSE, FALSE, sizeof (Heat));

  for (const TareContest *contest = ranking->contests; contest < ranking->contests + ranking->n_contests;
       contest++)
    for (guint i = 0; i < contest->n_cases; i++)
      g_array_append_vals (heats, &(Heat){ contest, &contest->cases[i] }, 1);

  Meet meet = { ranking, (Heat *) heats->data, { .has_baseline = TRUE, .medians = medians }, cancellable };

  tare_parallel_for (heats->len, LEAST_CASES_PER_THREAD, observe_heat, &meet);
  for (guint i = 0; i < ranking->n_contests; i++)
    g_ptr_array_add (screens, tare_contest_estimate_luck (&ranking->contests[i]));
  for (guint i = 0; i < heats->len; i++)
    meet.heats[i].screen = screens->pdata[meet.heats[i].contest - ranking->contests];
  tare_parallel_for (heats->len, LEAST_CASES_PER_THREAD, judge_heat, &meet);
}
