/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How often steps and creeps are found in histories with known answers, and how often falsely. The histories
 * are made from the recordings given, and from the one in TARE_SHARED_DIR if there is one. */

#include <math.h>
#include <stdlib.h>

#include "sources.h"
#include "stats/order.h"
#include "stats/shifts.h"
#include "support/sets.h"

#define LENGTH 120
#define N_SERIES 720
#define NEAR 5
#define MOST_FALSE_PER_100 0.5
#define N_NIGHTS 30
#define N_NIGHTLY_TRIALS 1000

typedef enum
{
  BACK_TO_BACK,
  SPACED,
  SHUFFLED,
  NORMAL,
  N_NOISES,
} Noise;

static const char *const noise_names[] = { "Back to back", "Spaced", "Shuffled", "Normal, 2%" };
static const double sizes[] = { 1.05, 1.1, 1.3 };

/* The logarithm of each run's p25, in the order measured, with its arm's own change taken out. */
typedef struct
{
  GArray *runs;
  guint n_arms;
} Track;

static void
add_tracks (const Recording *recording, GArray *tracks)
{
  for (guint workload = 0; workload < recording_count_workloads (recording); workload++)
    {
      Track track = { g_array_new (FALSE, FALSE, sizeof (double)) };

      for (guint round = 0; round < recording_count_rounds (recording); round++)
        for (track.n_arms = 0; recording_get_arm (recording, round, track.n_arms) != NULL; track.n_arms++)
          {
            const char *arm = recording_get_arm (recording, round, track.n_arms);
            const GArray *run = recording_get_run (recording, round, arm, workload);
            double percent = g_ascii_strtod (arm + strcspn (arm, "0123456789"), NULL);
            double value = log (tare_find_rank_value ((double *) run->data, run->len, 0.25))
                           - log1p ((g_str_has_prefix (arm, "minus") ? -percent : percent) / 100);

            g_array_append_val (track.runs, value);
          }
      g_array_append_val (tracks, track);
    }
}

static void
draw (const GArray *tracks, Noise noise, guint trial, GRand *random, double *values)
{
  const Track *track = &g_array_index (tracks, Track, trial % tracks->len);
  int n = (int) track->runs->len;
  g_autofree double *runs = g_memdup2 (track->runs->data, n * sizeof (double));
  int start = g_rand_int_range (random, 0, n - LENGTH + 1);

  for (int i = 0; i < LENGTH; i++)
    if (noise == NORMAL)
      values[i] = test_draw_normal (random, 0, 0.02);
    else if (noise == BACK_TO_BACK)
      values[i] = runs[start + i];
    else if (noise == SPACED)
      values[i] = runs[i * track->n_arms + start % track->n_arms];
    else
      {
        int chosen = g_rand_int_range (random, i, n);

        values[i] = runs[chosen];
        runs[chosen] = runs[i];
      }
}

static void
add_outliers (double *values, GRand *random)
{
  for (int i = 0; i < 3; i++)
    values[g_rand_int_range (random, 0, LENGTH)] += log (i < 2 ? g_rand_double_range (random, 1.3, 3) : 0.7);
}

static void
add_step (double *values, int n, int at, double size)
{
  for (int i = at; i < n; i++)
    values[i] += size;
}

static guint
count_shifts (const double *values, gsize n)
{
  g_autoptr (GArray) shifts = tare_find_shifts (values, n);

  return shifts->len;
}

static gboolean
hits (const TareShift *shift, int at, double size)
{
  return abs ((int) shift->index - at) <= NEAR && (shift->after > shift->before) == (size > 0);
}

typedef struct
{
  guint n_false, n_false_with_outliers, n_false_ever;
  guint n_reported, n_hits, n_suspected, n_steps_called_gradual;
  guint n_planted[G_N_ELEMENTS (sizes)], n_found[G_N_ELEMENTS (sizes)];
  guint n_creeps, n_creeps_called_gradual;
  double delays[N_SERIES];
} Score;

static void
score_steps (Score *score, double *values, guint round, GRand *random)
{
  int places[] = { g_rand_int_range (random, 25, 51), g_rand_int_range (random, 70, 96) };
  guint kind = round % G_N_ELEMENTS (sizes);
  double planted[2];

  for (int i = 0; i < 2; i++)
    add_step (values, LENGTH, places[i], planted[i] = log (sizes[kind]) * (g_rand_boolean (random) ? 1 : -1));

  g_autoptr (GArray) shifts = tare_find_shifts (values, LENGTH);

  score->n_reported += shifts->len;
  score->n_planted[kind] += 2;
  for (int i = 0; i < 2; i++)
    for (guint s = 0; s < shifts->len; s++)
      {
        const TareShift *shift = &g_array_index (shifts, TareShift, s);

        if (!hits (shift, places[i], planted[i]))
          continue;
        score->n_hits++;
        score->n_found[kind]++;
        score->n_suspected += (int) shift->first <= places[i] && places[i] <= (int) shift->last;
        score->n_steps_called_gradual += shift->is_gradual;
        break;
      }
}

static void
score_creep (Score *score, double *values)
{
  gboolean is_found = FALSE, is_gradual = FALSE;

  for (int i = 0; i < LENGTH; i++)
    values[i] += log (1.15) * (CLAMP (i, 20, 100) - 20) / 80;

  g_autoptr (GArray) shifts = tare_find_shifts (values, LENGTH);

  for (guint s = 0; s < shifts->len; s++)
    {
      const TareShift *shift = &g_array_index (shifts, TareShift, s);

      is_found |= shift->after > shift->before;
      is_gradual |= shift->after > shift->before && shift->is_gradual;
    }
  score->n_creeps += is_found;
  score->n_creeps_called_gradual += is_gradual;
}

static double
find_delay (double *values)
{
  static const int delays[] = { 2, 3, 4, 6, 8, 12, 16, 24, 32, 50 };

  add_step (values, LENGTH, 70, log (1.1));
  for (gsize i = 0; i < G_N_ELEMENTS (delays); i++)
    {
      g_autoptr (GArray) shifts = tare_find_shifts (values, 70 + delays[i]);

      for (guint s = 0; s < shifts->len; s++)
        if (hits (&g_array_index (shifts, TareShift, s), 70, 1))
          return delays[i];
    }
  return LENGTH;
}

/* Looks again after every third commit, and counts every finding that ever appears. */
static guint
count_ever (const double *values)
{
  gboolean is_known[LENGTH + NEAR] = { FALSE };
  guint count = 0;

  for (int n = TARE_LEAST_HISTORY; n <= LENGTH; n += 3)
    {
      g_autoptr (GArray) shifts = tare_find_shifts (values, n);

      for (guint s = 0; s < shifts->len; s++)
        {
          int index = (int) g_array_index (shifts, TareShift, s).index;

          count += !is_known[index];
          for (int i = MAX (index - NEAR, 0); i <= index + NEAR; i++)
            is_known[i] = TRUE;
        }
    }
  return count;
}

static gboolean
report_noise (const GArray *tracks, Noise noise)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (noise);
  double values[LENGTH], per_100 = 100. / (N_SERIES * LENGTH);
  Score score = { 0 };

  for (guint trial = 0; trial < N_SERIES; trial++)
    {
      draw (tracks, noise, trial, random, values);
      score.n_false += count_shifts (values, LENGTH);
      score.n_false_ever += count_ever (values);
      add_outliers (values, random);
      score.n_false_with_outliers += count_shifts (values, LENGTH);
      score_steps (&score, values, trial / tracks->len, random);
      draw (tracks, noise, trial, random, values);
      score_creep (&score, values);
      draw (tracks, noise, trial, random, values);
      score.delays[trial] = find_delay (values);
    }
  g_print ("| %s | %.2f | %.2f | %.2f | %.0f | %.0f / %.0f / %.0f | %.0f | %.0f | %.0f | %.0f | %.0f |\n",
           noise_names[noise], score.n_false * per_100, score.n_false_with_outliers * per_100,
           score.n_false_ever * per_100, 100. * score.n_hits / score.n_reported,
           100. * score.n_found[0] / score.n_planted[0], 100. * score.n_found[1] / score.n_planted[1],
           100. * score.n_found[2] / score.n_planted[2], 100. * score.n_suspected / score.n_hits,
           100. * score.n_steps_called_gradual / score.n_hits, 100. * score.n_creeps / N_SERIES,
           100. * score.n_creeps_called_gradual / score.n_creeps,
           tare_select_quantile (score.delays, N_SERIES, 0.5));
  return MAX (score.n_false, score.n_false_with_outliers) * per_100 <= MOST_FALSE_PER_100;
}

/* One benchmark creeps by 1% a night, one steps by 12% on night 18, and one holds steady. */
static void
report_nights (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_right[3] = { 0 }, n_noted = 0;

  for (guint trial = 0; trial < 3 * N_NIGHTLY_TRIALS; trial++)
    {
      guint kind = trial % 3;
      double values[N_NIGHTS];

      for (int i = 0; i < N_NIGHTS; i++)
        values[i] = test_draw_normal (random, kind == 0 ? i * log (1.01) : 0, 0.01);
      add_step (values, N_NIGHTS, 17, kind == 1 ? log (1.12) : 0);

      g_autoptr (GArray) shifts = tare_find_shifts (values, N_NIGHTS);
      const TareShift *shift = shifts->len == 1 ? (TareShift *) shifts->data : NULL;

      n_right[kind] += kind == 2 ? shifts->len == 0
                                 : shift != NULL && (kind == 0 ? shift->is_gradual : shift->index == 17);
      n_noted += kind == 0 && tare_find_short_creep (values + N_NIGHTS - 12, 12) > 0;
    }
  g_print (
      "\nOf %d times thirty nights with 1%% noise, just the right finding: creep %u, step %u, steady %u.\n"
      "The last twelve nights alone show the creep in %u.\n",
      N_NIGHTLY_TRIALS, n_right[0], n_right[1], n_right[2], n_noted);
}

static void
clear_track (gpointer track)
{
  g_array_unref (((Track *) track)->runs);
}

int
main (int argc, char **argv)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (Track));
  const char *folder = g_getenv ("TARE_SHARED_DIR");
  g_autofree char *shared =
      folder != NULL ? g_build_filename (folder, "noise", "recording.txt.gz", NULL) : NULL;
  gboolean is_within_budget = TRUE;

  g_array_set_clear_func (tracks, clear_track);
  for (int i = 1; i < argc + (shared != NULL); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (Recording) recording = recording_load (i < argc ? argv[i] : shared, &error);

      g_assert_no_error (error);
      add_tracks (recording, tracks);
    }
  g_return_val_if_fail (tracks->len > 0, EXIT_FAILURE);

  g_print ("%d histories of %d commits for each cell, from %u workloads.\n\n"
           "| Noise | False per 100 | With outliers | Ever seen | Precision | Recall of 5%% / 10%% / 30%% "
           "| Among the suspects | Steps called creep | Creep found | Called creep | Delay |\n"
           "|---|--:|--:|--:|--:|---|--:|--:|--:|--:|--:|\n",
           N_SERIES, LENGTH, tracks->len);
  for (Noise noise = 0; noise < N_NOISES; noise++)
    is_within_budget &= report_noise (tracks, noise);
  report_nights ();
  return is_within_budget ? EXIT_SUCCESS : EXIT_FAILURE;
}
