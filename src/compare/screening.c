/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/screening.h"

#include <math.h>
#include <string.h>

#include "stats/order.h"
#include "stats/screen.h"

#define LEAST_SAMPLES_FOR_WIDTH 4
#define MAX_LEVELS (TARE_MAX_EARLIER_RUNS + 1)

typedef struct
{
  TareRow *row;
  TareMovement movement;
  double levels[MAX_LEVELS];
} Subject;

/* From p10 to p75, counted from the better end: noise stretches the worse one. */
static double
measure_width (const TareRow *row, TareSpan sorted)
{
  if (sorted.n < LEAST_SAMPLES_FOR_WIDTH)
    return 0;

  gsize near = tare_nearest_rank (sorted.n, 0.10), far = tare_nearest_rank (sorted.n, 0.75);
  gboolean mirrored = row->better == TARE_BETTER_HIGHER;
  double low = sorted.values[mirrored ? sorted.n - 1 - far : near];
  double high = sorted.values[mirrored ? sorted.n - 1 - near : far];

  return low > 0 ? log (high) - log (low) : INFINITY;
}

void
tare_screening_observe (TareRow *row, const TareObservations sides[TARE_N_SIDES])
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    row->screen.width[side] = measure_width (row, sides[side].samples);
}

/* Where one side has only a mean, the other's median would differ from it by the skew alone. */
static double
get_level (const TareRow *row, TareSide side)
{
  gboolean has_medians =
      !isnan (row->summary[TARE_SIDE_BASELINE].median) && !isnan (row->summary[TARE_SIDE_CANDIDATE].median);

  return has_medians || isnan (row->summary[side].mean) ? row->summary[side].median : row->summary[side].mean;
}

static gboolean
can_be_screened (const TareRow *row)
{
  return row->evidence == TARE_EVIDENCE_SINGLE_RUN && get_level (row, TARE_SIDE_BASELINE) > 0
         && get_level (row, TARE_SIDE_CANDIDATE) > 0;
}

static void
add_level (Subject *subject, double median)
{
  if (!(median > 0) || isinf (median))
    return;
  if (subject->movement.n_levels == MAX_LEVELS)
    memmove (subject->levels, subject->levels + 1, --subject->movement.n_levels * sizeof (double));
  subject->levels[subject->movement.n_levels++] =
      log (median) - log (get_level (subject->row, TARE_SIDE_BASELINE));
}

static void
add_earlier_levels (Subject *subject, const TareEarlierRuns *runs)
{
  const TareRow *row = subject->row;
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];
  const TareEarlierMedians *earlier = tare_earlier_runs_find (runs, baseline->name, baseline->metric);
  const TareNote *scaling = tare_notes_find (row->notes, TARE_NOTE_THROUGHPUT);
  double factor;

  if (earlier != NULL && tare_unit_find_factor (earlier->unit, row->unit, &factor))
    for (guint i = 0; i < earlier->n; i++)
      add_level (subject, earlier->medians[i] * factor * (scaling != NULL ? scaling->figures[0] : 1));
}

static double
find_median (const TareRun *run)
{
  if (run->n_samples == 0)
    return isnan (run->summary->median) ? run->summary->mean : run->summary->median;

  g_autofree double *samples = g_memdup2 (run->samples, run->n_samples * sizeof (double));

  return tare_select_quantile (samples, run->n_samples, 0.5);
}

/* The baseline's own runs are reruns of unchanged code, which are the best history there is. */
static void
add_baseline_levels (Subject *subject)
{
  const TareRow *row = subject->row;
  const TareSeries *series = row->series[TARE_SIDE_BASELINE];

  if (row->summary[TARE_SIDE_BASELINE].n_runs == 1)
    add_level (subject, get_level (row, TARE_SIDE_BASELINE));
  else
    for (guint i = 0; i < series->runs->len; i++)
      if (tare_run_has_values (tare_series_get_run (series, i)))
        add_level (subject, find_median (tare_series_get_run (series, i)));
}

static void
subject_init (Subject *subject, TareRow *row, const TareEarlierRuns *earlier)
{
  subject->row = row;
  subject->movement = (TareMovement){
    .change = log (get_level (row, TARE_SIDE_CANDIDATE)) - log (get_level (row, TARE_SIDE_BASELINE)),
    .width = { row->screen.width[TARE_SIDE_BASELINE], row->screen.width[TARE_SIDE_CANDIDATE] },
    .levels = subject->levels,
  };
  if (earlier != NULL)
    add_earlier_levels (subject, earlier);
  add_baseline_levels (subject);
}

static void
screen_subject (const Subject *subject, const TareScreen *screen, const TareMovement *own)
{
  TareScreenResult *result = &subject->row->screen;
  double change = subject->movement.change, fold = log (TARE_SCREEN_FOLD), low, high;
  double limit = tare_screen_get_suite_limit (screen, &subject->movement, own);

  tare_screen_get_history_limits (screen, &subject->movement, &low, &high);
  result->change = MIN (expm1 (change), TARE_LARGEST_SAMPLE);
  result->has_suite = isfinite (limit);
  result->n_earlier_runs = MAX (subject->movement.n_levels, 1) - 1;
  limit = MIN (limit, fold);
  result->limits = (TareBand){ expm1 (MAX (-limit, low)), expm1 (MIN (limit, high)) };

  if (tare_exceeds (fabs (change), fold))
    result->passed = TARE_SCREEN_TEST_SIZE;
  else if (limit < fold && fabs (change) > limit)
    result->passed = TARE_SCREEN_TEST_SUITE;
  else if (change < low || change > high)
    result->passed = TARE_SCREEN_TEST_HISTORY;
}

static const char *
get_benchmark (const Subject *subject)
{
  return subject->row->series[TARE_SIDE_CANDIDATE]->name;
}

/* The luck of times says nothing of that of memory, so each nature is a suite of its own. */
static void
screen_nature (TareRow *const *rows, guint n_rows, TareNature nature, const TareEarlierRuns *earlier)
{
  g_autofree Subject *subjects = g_new (Subject, n_rows);
  g_autofree const TareMovement **members = g_new (const TareMovement *, n_rows);
  g_autoptr (GHashTable) member_of = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_subjects = 0, n_members = 0;

  for (guint i = 0; i < n_rows; i++)
    if (rows[i]->nature == nature && can_be_screened (rows[i]))
      {
        Subject *subject = &subjects[n_subjects++];

        subject_init (subject, rows[i], earlier);
        /* Extra metrics come and go with an option, and times below the resolution move by any factor. */
        if (rows[i]->is_extra || rows[i]->reason == TARE_REASON_BELOW_RESOLUTION
            || g_hash_table_contains (member_of, get_benchmark (subject)))
          continue;
        members[n_members++] = &subject->movement;
        g_hash_table_insert (member_of, (gpointer) get_benchmark (subject), &subject->movement);
      }

  g_autoptr (TareScreen) screen = tare_screen_new (members, n_members);

  for (const Subject *subject = subjects; subject < subjects + n_subjects; subject++)
    screen_subject (subject, screen, g_hash_table_lookup (member_of, get_benchmark (subject)));
}

void
tare_screening_apply (TareRow *const *rows, guint n_rows, const TareEarlierRuns *earlier)
{
  for (TareNature nature = 0; nature < TARE_N_NATURES; nature++)
    screen_nature (rows, n_rows, nature, earlier);
}
