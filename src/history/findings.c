/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "history/findings.h"

#include <math.h>

#include "model/commit.h"
#include "stats/order.h"
#include "stats/shifts.h"

/* An exact metric wavers if it changes at more than one point in so many. */
#define POINTS_PER_STEADY_CHANGE 5

/* Lets a change that equals a limit reach it, whatever the rounding. */
#define TOLERANCE 1e-9

/* One line of a trend that is being judged. Places are indices of its own points. */
typedef struct
{
  TareTrend *trend;
  const TareTrendRules *rules;
  gsize n;
  guint *indices; /* among the trend's points */
  double *values; /* as stats/ wants them */
  double sign;
  double scale; /* by which values were divided, as some have no logarithm; else 0 */
} Judging;

static double
get_value (const Judging *judging, gsize place)
{
  return tare_trend_get_point (judging->trend, judging->indices[place])->value;
}

static double
restore (const Judging *judging, double value)
{
  return judging->scale > 0 ? judging->sign * value * judging->scale : exp (judging->sign * value);
}

static double
find_change (double before, double after)
{
  return after == before ? 0 : (after - before) / fabs (before);
}

static void
add_finding (const Judging *judging, const TareShift *shift, double before, double after)
{
  const TareTrendRules *rules = judging->rules;
  TareTrendFinding finding = {
    .index = judging->indices[shift->index],
    .good = judging->indices[shift->first - 1],
    .bad = judging->indices[shift->last],
    .before = before,
    .after = after,
    .change = find_change (before, after),
    .is_gradual = shift->is_gradual,
    .is_regression = judging->sign * (after - before) > 0,
  };

  finding.is_accepted = finding.is_regression && fabs (finding.change) <= rules->accept + TOLERANCE;
  if (fabs (finding.change) + TOLERANCE < rules->threshold || fabs (after - before) < rules->min_change
      || tare_trend_get_moment (judging->trend, finding.is_gradual ? finding.bad : finding.index)->flags
             & TARE_MOMENT_IS_PAST)
    return;
  g_array_append_val (judging->trend->findings, finding);
}

/* Both ends are included. */
static void
add_level (const Judging *judging, gsize first, gsize last, double start, double end)
{
  gsize n = last + 1 - first;
  g_autofree double *residuals = g_new (double, n);
  TareTrendLevel level = { judging->indices[first], judging->indices[last], start, end };

  for (gsize i = 0; i < n; i++)
    residuals[i] = get_value (judging, first + i) - start - (end - start) * i / MAX (n - 1, 1);
  level.below = MIN (tare_select (residuals, n, (n - 1) / 10), 0);
  level.above = MAX (tare_select (residuals, n, n - 1 - n / 10), 0);
  g_array_append_val (judging->trend->levels, level);
}

static void
judge_exact (const Judging *judging)
{
  gsize n_changes = 0, since = 0;

  for (gsize i = 1; i < judging->n; i++)
    n_changes += get_value (judging, i) != get_value (judging, i - 1);

  gboolean wavers = n_changes > 1 + judging->n / POINTS_PER_STEADY_CHANGE;
  double least = fmin (judging->rules->threshold, judging->rules->exact_change);

  for (gsize i = 1; i < judging->n; i++)
    {
      double before = get_value (judging, since), after = get_value (judging, i);

      if (after == before || (wavers && fabs (find_change (before, after)) + TOLERANCE < least))
        continue;
      add_level (judging, since, i - 1, before, before);
      add_finding (judging, &(TareShift){ i, i, i }, before, after);
      since = i;
    }
  add_level (judging, since, judging->n - 1, get_value (judging, since), get_value (judging, since));
}

static void
transform (Judging *judging)
{
  double least = INFINITY, largest = G_MINDOUBLE;

  for (gsize i = 0; i < judging->n; i++)
    {
      least = MIN (least, get_value (judging, i));
      largest = MAX (largest, fabs (get_value (judging, i)));
    }
  judging->scale = least > 0 ? 0 : largest;
  for (gsize i = 0; i < judging->n; i++)
    judging->values[i] =
        judging->sign * (least > 0 ? log (get_value (judging, i)) : get_value (judging, i) / largest);
}

/* The level up to @end that lies between two shifts, either of which may be NULL. It meets any creep. */
static void
add_plateau (const Judging *judging, const TareShift *previous, const TareShift *next, gsize end)
{
  gsize start = previous == NULL ? 0 : previous->is_gradual ? previous->last : previous->index;

  if (start >= end)
    return;

  double level = previous != NULL && previous->is_gradual ? previous->after
                 : next != NULL && next->is_gradual
                     ? next->before
                     : tare_find_rank_value (judging->values + start, end - start, 0.1);

  add_level (judging, start, end - 1, restore (judging, level), restore (judging, level));
}

static void
judge_noisy (Judging *judging)
{
  const TareShift *previous = NULL;

  transform (judging);

  g_autoptr (GArray) shifts = tare_find_shifts (judging->values, judging->n);

  for (guint i = 0; i < shifts->len; i++)
    {
      const TareShift *shift = &g_array_index (shifts, TareShift, i);
      double before = restore (judging, shift->before), after = restore (judging, shift->after);

      add_plateau (judging, previous, shift, shift->index);
      if (shift->is_gradual)
        add_level (judging, shift->first - 1, shift->last, before, after);
      add_finding (judging, shift, before, after);
      previous = shift;
    }
  add_plateau (judging, previous, NULL, judging->n);
}

static int
compare_by_index (gconstpointer first, gconstpointer second)
{
  const TareTrendFinding *a = first, *b = second;

  return (a->index > b->index) - (a->index < b->index);
}

static gboolean
is_short (const TareTrend *trend, const TareTrendLine *line)
{
  return line->n_points < (trend->is_exact ? 2 : TARE_LEAST_HISTORY);
}

void
tare_trend_judge (TareTrend *trend, const TareTrendRules *rules)
{
  g_autofree guint *indices = g_new0 (guint, trend->points->len);
  g_autofree double *values = g_new (double, trend->points->len);

  for (guint l = 0; l < trend->lines->len; l++)
    {
      const TareTrendLine *line = tare_trend_get_line (trend, l);
      Judging judging = { trend, rules, 0, indices, values, trend->better == TARE_BETTER_HIGHER ? -1 : 1 };

      if (is_short (trend, line))
        continue;
      for (guint i = line->first; i <= line->last; i++)
        if (tare_trend_get_point (trend, i)->line == l)
          indices[judging.n++] = i;
      if (trend->is_exact)
        judge_exact (&judging);
      else
        judge_noisy (&judging);
    }
  g_array_sort (trend->findings, compare_by_index);
}

gboolean
tare_trend_is_short (const TareTrend *trend)
{
  return is_short (trend, tare_trend_get_newest_line (trend));
}

double
tare_trend_get_overall_change (const TareTrend *trend)
{
  const TareTrendLine *line = tare_trend_get_newest_line (trend);

  return find_change (tare_trend_get_point (trend, line->first)->value,
                      tare_trend_get_point (trend, line->last)->value);
}

static int
rank (const TareTrendFinding *finding)
{
  return finding == NULL ? 3 : !finding->is_regression ? 2 : finding->is_accepted;
}

int
tare_trend_findings_compare (const TareTrendFinding *a, const TareTrendFinding *b)
{
  if (a == NULL || b == NULL || rank (a) != rank (b))
    return rank (a) - rank (b);
  return (fabs (a->change) < fabs (b->change)) - (fabs (a->change) > fabs (b->change));
}

const TareTrendFinding *
tare_trend_get_main_finding (const TareTrend *trend)
{
  const TareTrendFinding *best = NULL;

  for (guint i = 0; i < trend->findings->len; i++)
    if (tare_trend_findings_compare (tare_trend_get_finding (trend, i), best) < 0)
      best = tare_trend_get_finding (trend, i);
  return best;
}

GArray *
tare_trend_outline (const TareTrend *trend, guint n)
{
  const TareTrendFinding *finding = tare_trend_get_main_finding (trend);
  guint wanted =
      tare_trend_get_point (trend, finding != NULL ? finding->index : trend->points->len - 1)->line;
  const TareTrendLine *line = tare_trend_get_line (trend, wanted);
  GArray *outline = g_array_new (FALSE, FALSE, sizeof (double));
  double (*choose) (double, double) = trend->better == TARE_BETTER_HIGHER ? fmax : fmin;

  for (gsize i = line->first, place = 0; i <= line->last; i++)
    {
      const TareTrendPoint *point = tare_trend_get_point (trend, i);

      if (point->line != wanted)
        continue;

      gsize part = place++ * MIN (n, line->n_points) / line->n_points;

      if (part == outline->len)
        g_array_append_val (outline, point->value);
      g_array_index (outline, double, part) = choose (g_array_index (outline, double, part), point->value);
    }
  return outline;
}

gboolean
tare_trend_knows_suspects (const TareTrend *trend, const TareTrendFinding *finding)
{
  guint good = tare_trend_get_moment (trend, finding->good)->position;

  return good > 0 && tare_trend_get_moment (trend, finding->bad)->position > good;
}

GPtrArray *
tare_trend_list_suspects (const TareTrend *trend, const TareTrendFinding *finding)
{
  GPtrArray *suspects = g_ptr_array_new ();

  if (tare_trend_knows_suspects (trend, finding))
    for (guint i = tare_trend_get_moment (trend, finding->good)->position;
         i < tare_trend_get_moment (trend, finding->bad)->position; i++)
      g_ptr_array_add (suspects, trend->timeline->commits->pdata[i]);
  else
    for (guint i = finding->good + 1; i <= finding->bad; i++)
      {
        const TareMoment *moment = tare_trend_get_moment (trend, i);

        if (tare_trend_get_point (trend, i)->line == tare_trend_get_point (trend, finding->good)->line)
          g_ptr_array_add (suspects, moment->commit != NULL ? moment->commit : moment->label);
      }
  return suspects;
}

gboolean
tare_trend_can_search (const TareTrend *trend, const TareTrendFinding *finding)
{
  const char *good = tare_trend_get_moment (trend, finding->good)->commit;
  const char *bad = tare_trend_get_moment (trend, finding->bad)->commit;

  return finding->is_regression && tare_commit_is_hash (good) && tare_commit_is_hash (bad)
         && tare_commits_differ (good, bad);
}
