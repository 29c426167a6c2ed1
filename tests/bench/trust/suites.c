/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "suites.h"

#include <stdlib.h>

#include "stats/order.h"
#include "support/judging.h"

/* A suite with more rows than the recording has workloads takes each further lot this many rounds on. */
#define ROUNDS_BETWEEN_LOTS 11

typedef struct
{
  guint n_changed;
  guint n_false;
  guint n_found;
  guint n_shown;
} Tally;

static gboolean
is_changed (const Suite *suite, guint row, guint trial)
{
  return suite->one_in > 0 && (row + trial / 7) % suite->one_in == 0;
}

static void
add_scaled_run (TareResultSet *set, const char *name, const GArray *run, double factor)
{
  g_autofree double *samples = g_new (double, run->len);

  for (guint i = 0; i < run->len; i++)
    samples[i] = factor * g_array_index (run, double, i);
  test_add_run (set, name, samples, run->len);
}

static double
find_median (const GArray *run)
{
  g_autofree double *samples = g_memdup2 (run->data, run->len * sizeof (double));

  return tare_select_quantile (samples, run->len, 0.5);
}

static void
run_trial (const Suite *suite, const Recording *recording, guint trial, guint n_trials, Tally *tally)
{
  g_auto (TestCase) test = test_case_new ();
  g_autoptr (TareEarlierRuns) earlier = tare_earlier_runs_new ();
  guint n_workloads = recording_count_workloads (recording), first = suite->n_earlier * suite->spacing;
  guint n_starts = recording_count_rounds (recording) - first - suite->delay;

  for (guint i = 0; i < suite->n_rows; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);
      guint workload = (trial + i) % n_workloads;
      guint round = first + (trial * n_starts / n_trials + i / n_workloads * ROUNDS_BETWEEN_LOTS) % n_starts;

      for (guint age = suite->n_earlier; age > 0; age--)
        tare_earlier_runs_add (
            earlier, name, "Time", TARE_UNIT_TIME,
            find_median (recording_get_run (recording, round - age * suite->spacing, "base", workload)));
      add_scaled_run (test.baseline, name, recording_get_run (recording, round, "base", workload), 1);
      add_scaled_run (test.candidate, name,
                      recording_get_run (recording, round + suite->delay, "same", workload),
                      is_changed (suite, i, trial) ? suite->factor : 1);
    }

  /* No bootstrap decides here, so few resamples only save time. */
  test_case_configure (&test, NULL, "resamples", "100", NULL);
  test.context.earlier_runs = earlier;
  test_case_judge (&test);

  for (const TareRow *row = test.comparison->rows; row < test.comparison->rows + suite->n_rows; row++)
    {
      gboolean is_sure = tare_row_is_change (row) && row->certainty != TARE_CERTAINTY_POSSIBLE;
      gboolean was_changed = is_changed (suite, strtoul (row->name, NULL, 10), trial);

      tally->n_changed += was_changed;
      tally->n_false += !was_changed && is_sure;
      tally->n_shown += was_changed && row->verdict == TARE_VERDICT_REGRESSION;
      tally->n_found += was_changed && row->verdict == TARE_VERDICT_REGRESSION && is_sure;
    }
}

SuiteRates
suite_measure (const Suite *suite, const Recording *recording, guint n_trials)
{
  Tally tally = { 0 };

  for (guint trial = 0; trial < n_trials; trial++)
    run_trial (suite, recording, trial, n_trials, &tally);

  double n_changed = MAX (tally.n_changed, 1),
         n_unchanged = MAX (n_trials * suite->n_rows - tally.n_changed, 1);

  return (SuiteRates){ tally.n_false / n_unchanged, tally.n_found / n_changed, tally.n_shown / n_changed };
}
