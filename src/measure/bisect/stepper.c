/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/bisect/stepper.h"

#include <math.h>

#include "stats/order.h"
#include "stats/sequential.h"

TareStepper
tare_stepper_begin (TareBisection *bisection, TareBisectLine *line, const TareCommitRunner *runner,
                    guint n_rows)
{
  gsize n_costs = (gsize) TARE_BISECT_MAX_PAIRS * TARE_N_PARTS * n_rows;

  return (TareStepper){ bisection, line, runner, n_rows, .costs = g_new0 (double, n_costs) };
}

void
tare_stepper_clear (TareStepper *stepper)
{
  g_free (stepper->costs);
}

void
tare_stepper_report (const TareStepper *stepper)
{
  if (stepper->runner->report != NULL)
    stepper->runner->report (stepper->runner->data);
}

TareBisectStep *
tare_stepper_get_step (const TareStepper *stepper)
{
  return &g_array_index (stepper->line->steps, TareBisectStep, stepper->line->steps->len - 1);
}

static TareListedCommit *
get_part (const TareStepper *stepper, guint part)
{
  return tare_bisect_line_get_commit (stepper->line, stepper->places[part]);
}

static double *
get_costs (const TareStepper *stepper, guint pair, guint part)
{
  return stepper->costs + ((gsize) pair * TARE_N_PARTS + part) * stepper->n_rows;
}

/* From @part to the one after it. */
static double
get_difference (const TareStepper *stepper, guint pair, guint part, guint row)
{
  double difference = get_costs (stepper, pair, part + 1)[row] - get_costs (stepper, pair, part)[row];

  return CLAMP (difference, -TARE_LARGEST_COST_DIFFERENCE, TARE_LARGEST_COST_DIFFERENCE);
}

double
tare_stepper_get_last_difference (const TareStepper *stepper, guint part, guint row)
{
  return get_difference (stepper, tare_stepper_get_step (stepper)->n_pairs - 1, part, row);
}

/* Lists those of the complete pairs, and returns their number. */
static guint
list_differences (const TareStepper *stepper, guint row, double differences[TARE_BISECT_MAX_PAIRS])
{
  guint n = 0;

  for (guint pair = 0; pair < tare_stepper_get_step (stepper)->n_pairs; pair++)
    {
      differences[n] = get_difference (stepper, pair, TARE_PART_GOOD, row);
      n += !isnan (differences[n]);
    }
  return n;
}

double
tare_stepper_find_median (const TareStepper *stepper, guint row)
{
  double differences[TARE_BISECT_MAX_PAIRS];
  guint n = list_differences (stepper, row, differences);

  return n > 0 ? tare_select_quantile (differences, n, 0.5) : -TARE_LARGEST_COST_DIFFERENCE;
}

static double
find_level (const TareStepper *stepper, guint part, guint row)
{
  double costs[TARE_BISECT_MAX_PAIRS];
  guint n = 0;

  for (guint pair = 0; pair < tare_stepper_get_step (stepper)->n_pairs; pair++)
    if (!isnan (get_costs (stepper, pair, part)[row]))
      costs[n++] = get_costs (stepper, pair, part)[row];
  return tare_select (costs, n, n / 2);
}

TareCostChange
tare_stepper_estimate_change (const TareStepper *stepper, guint row, double target)
{
  double differences[TARE_BISECT_MAX_PAIRS];
  guint n = list_differences (stepper, row, differences);

  if (n == 0)
    return (TareCostChange){ 0 };

  TareSequentialEstimate estimate = tare_sequential_estimate (differences, n, target);
  double before = find_level (stepper, TARE_PART_GOOD, row);

  /* On a machine with two speeds, the sides' own medians can contradict their pairs. */
  double after = fabs (estimate.median) < TARE_LARGEST_COST_DIFFERENCE
                     ? before + estimate.median
                     : find_level (stepper, TARE_PART_JUDGED, row);

  return (TareCostChange){ n, before, after, estimate.median, estimate.low, estimate.high };
}

/* The scores hold only if chance decides the order. */
static gboolean
run_pair (TareStepper *stepper, GError **error)
{
  const TareCommitRunner *runner = stepper->runner;
  guint order[TARE_N_PARTS] = { 0 };

  for (guint i = 0; i < stepper->n_parts; i++)
    {
      guint other = g_rand_int_range (runner->random, 0, (gint32) i + 1);

      order[i] = order[other];
      order[other] = i;
    }
  for (guint i = 0; i < stepper->n_parts; i++, stepper->bisection->n_runs++)
    {
      stepper->failed_part = order[i];
      if (!runner->run (get_part (stepper, order[i]),
                        get_costs (stepper, tare_stepper_get_step (stepper)->n_pairs, order[i]), runner->data,
                        error))
        return FALSE;
    }
  tare_stepper_get_step (stepper)->n_pairs++;
  return TRUE;
}

/* The commit that is judged comes last, so that its build cannot push out one that is needed. */
static gboolean
prepare_parts (TareStepper *stepper, GError **error)
{
  static const guint order[TARE_N_PARTS] = { TARE_PART_GOOD, TARE_PART_BAD, TARE_PART_JUDGED };

  for (guint i = 0; i < TARE_N_PARTS; i++)
    {
      stepper->failed_part = order[i];
      if (order[i] < stepper->n_parts
          && !stepper->runner->prepare (get_part (stepper, order[i]), stepper->runner->data, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tare_stepper_take (TareStepper *stepper, TareBisectStepKind kind, guint place, TareStepJudge judge,
                   gpointer evidence, GError **error)
{
  TareBisectLine *line = stepper->line;
  TareBisectStep started = { kind, place, line->good, TARE_COMMIT_MEASURING, .median = NAN };

  g_array_append_val (line->steps, started);
  stepper->places[TARE_PART_GOOD] = line->good;
  stepper->places[TARE_PART_JUDGED] = place;
  stepper->places[TARE_PART_BAD] = line->bad;
  stepper->n_parts = kind == TARE_BISECT_STEP_CAREFUL ? TARE_N_PARTS : TARE_PART_BAD;
  if (!prepare_parts (stepper, error))
    return FALSE;

  TareBisectStep *step = tare_stepper_get_step (stepper);
  TareListedCommit *commit = get_part (stepper, TARE_PART_JUDGED);
  TareCommitState state = commit->state;

  commit->state = TARE_COMMIT_MEASURING;
  while (step->verdict == TARE_COMMIT_MEASURING)
    {
      tare_stepper_report (stepper);
      if (!run_pair (stepper, error))
        break;
      step->verdict = judge (stepper, evidence, step->n_pairs == TARE_BISECT_MAX_PAIRS);
    }
  commit->state = state;
  if (step->verdict == TARE_COMMIT_MEASURING)
    return FALSE;
  step->median = tare_stepper_find_median (stepper, 0);
  return TRUE;
}
