/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/notes/tail-notes.h"

#include <math.h>

#include "stats/distributions.h"
#include "stats/order.h"

/* The triggers are stated in docs/methods.md, and tests/unit/compare/test-notes.c measures how often they
 * fire. */
#define TAIL_FACTOR 2
#define TAIL_FAR_FACTOR 3
#define TAIL_LEAST_COUNT 4
#define TAIL_LEAST_SHARE 0.01
#define TAIL_LEAST_GROWTH 3
#define FRAMES_LEAST_COUNT 100
#define FRAMES_LONG_CAPTURE 200
#define FRAMES_FAR_FACTOR 1.5
#define FRAMES_LEAST_SLOW 3
#define FRAMES_LEAST_CHANGE 0.10

static gsize
count_beyond (const TareRow *row, TareSpan sorted, double level)
{
  if (row->better == TARE_BETTER_HIGHER)
    return tare_sorted_count_below (sorted.values, sorted.n, level);
  return sorted.n - tare_sorted_count_up_to (sorted.values, sorted.n, level);
}

/* Samples of one run share its luck, so one bad run among several is the machine, not a tail. */
static gboolean
is_tail_in_most_runs (const TareRow *row, double level)
{
  const TareSeries *series = row->series[TARE_SIDE_CANDIDATE];
  guint n_long = 0, n_affected = 0;

  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);
      gboolean is_affected = FALSE;

      if (run->n_samples < TARE_LEAST_SAMPLES_FOR_SHAPE)
        continue;
      for (gsize j = 0; j < run->n_samples; j++)
        is_affected |= row->better == TARE_BETTER_HIGHER ? run->samples[j] < level : run->samples[j] > level;
      n_long++;
      n_affected += is_affected;
    }
  return 2 * n_affected >= n_long;
}

/* A multiple of where the baseline's tail begins, moved along with a median that got worse. */
static double
get_tail_level (const TareRow *row, TareSpan baseline, double factor)
{
  double shift = row->summary[TARE_SIDE_CANDIDATE].median / row->summary[TARE_SIDE_BASELINE].median;

  if (row->better == TARE_BETTER_HIGHER)
    return tare_sorted_quantile (baseline.values, baseline.n, 0.1) * MIN (shift, 1) / factor;
  return tare_sorted_quantile (baseline.values, baseline.n, 0.9) * MAX (shift, 1) * factor;
}

/* The chance of so uneven a split if both sides had one tail. */
static double
get_chance_of_split (gsize before, gsize after, TareSpan baseline, TareSpan candidate)
{
  return tare_binomial_upper_tail (after, before + after,
                                   (double) candidate.n / (double) (baseline.n + candidate.n));
}

static void
note_tail (TareRow *row, TareSpan baseline, TareSpan candidate)
{
  if (row->better == TARE_BETTER_UNKNOWN || MIN (baseline.n, candidate.n) < TARE_LEAST_SAMPLES_FOR_SHAPE
      || !(row->summary[TARE_SIDE_BASELINE].median > 0))
    return;

  double level = get_tail_level (row, baseline, TAIL_FACTOR);
  gsize before = count_beyond (row, baseline, level), after = count_beyond (row, candidate, level);
  double share = (double) after / (double) candidate.n;

  if (after < TAIL_LEAST_COUNT || share < TAIL_LEAST_SHARE
      || share < TAIL_LEAST_GROWTH * (double) before / (double) baseline.n)
    return;
  if (fabs (level - row->summary[TARE_SIDE_BASELINE].median) < tare_row_get_resolution (row))
    return;
  /* A tail too long to trim, in a regression, is not hidden. */
  if (row->verdict == TARE_VERDICT_REGRESSION && tare_exceeds (share, row->settings->trim))
    return;

  /* Four against none is only 1 in 16, which will do where the tail is both new and far out. */
  gsize n_far = count_beyond (row, candidate, get_tail_level (row, baseline, TAIL_FAR_FACTOR));
  gboolean is_new = before == 0 && get_chance_of_split (0, n_far, baseline, candidate) <= 0.07;

  if ((is_new || get_chance_of_split (before, after, baseline, candidate) <= 0.001)
      && is_tail_in_most_runs (row, level))
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_TAIL, TARE_SIDE_CANDIDATE,
                                             .figures = { level, (double) after, (double) before } });
}

/* One hitch can sink the 1% low of a short capture, so several frames must be to blame. */
static void
note_slow_frames (TareRow *row, TareSpan baseline, TareSpan candidate)
{
  const TareSideSummary *summary = row->summary;
  double margin = MAX (FRAMES_LEAST_CHANGE, row->settings->threshold);

  if (row->better != TARE_BETTER_LOWER || MIN (baseline.n, candidate.n) < FRAMES_LEAST_COUNT
      || !(summary[TARE_SIDE_BASELINE].one_percent_low
           > summary[TARE_SIDE_CANDIDATE].one_percent_low * (1 + margin)))
    return;

  double level = summary[TARE_SIDE_BASELINE].p99 * (1 + margin);
  gsize before = count_beyond (row, baseline, level), after = count_beyond (row, candidate, level);

  /* Three against none is only 1 in 8, which will do where they are far out, and the baseline is long enough
   * to have shown any hitches of its own. */
  gboolean is_far =
      count_beyond (row, candidate, summary[TARE_SIDE_BASELINE].p99 * FRAMES_FAR_FACTOR) >= FRAMES_LEAST_SLOW;
  double most_chance = before > 0 ? 0.02 : is_far && baseline.n >= FRAMES_LONG_CAPTURE ? 0.13 : 0.04;

  if (after >= FRAMES_LEAST_SLOW && get_chance_of_split (before, after, baseline, candidate) <= most_chance
      && is_tail_in_most_runs (row, level))
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_SLOW_FRAMES, TARE_SIDE_CANDIDATE });
}

static void
note_stray_cost (TareRow *row, TareSpan candidate)
{
  gsize n_stray = count_beyond (row, candidate, 0);

  if (row->reason == TARE_REASON_ZERO_COST && row->verdict == TARE_VERDICT_NO_CHANGE && n_stray > 0)
    tare_notes_add (&row->notes,
                    (TareNote){ TARE_NOTE_STRAY_COST, TARE_SIDE_CANDIDATE, .figures = { (double) n_stray } });
}

void
tare_tail_notes_add (TareRow *row, const TareObservations sides[TARE_N_SIDES])
{
  note_tail (row, sides[TARE_SIDE_BASELINE].samples, sides[TARE_SIDE_CANDIDATE].samples);
  note_slow_frames (row, sides[TARE_SIDE_BASELINE].samples, sides[TARE_SIDE_CANDIDATE].samples);
  note_stray_cost (row, sides[TARE_SIDE_CANDIDATE].samples);
}
