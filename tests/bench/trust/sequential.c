/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How often the sequential rule raises a false alarm in a suite, and how often it finds +3%, on recordings
 * and under simulated noise. Usage: sequential RECORDING... */

#include <math.h>

#include "sources.h"
#include "stats/order.h"
#include "stats/sequential.h"
#include "support/sets.h"

#define CHANGE 0.03
#define MAX_PAIRS 120
#define N_TOSSED_SUITES 5000
#define N_SIMULATED_ROWS 10

typedef struct
{
  guint n_suites;
  guint n_rows;
  guint n_alarmed_suites; /* in which some row was called worse or better */
  guint n_worse;
  guint n_covered; /* rows whose interval holds the true change */
  guint n_pairs;
} Tally;

/* Fills in one row's differences for a suite. */
typedef void (*DrawFunc) (gconstpointer source, guint suite, guint row, GRand *random, double *differences);

/* Adds @planted to the differences, whose true change is then @truth. */
static Tally
judge_suites (DrawFunc draw, gconstpointer source, guint n_suites, guint n_rows, double planted, double truth)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Tally tally = { n_suites, n_suites * n_rows };

  for (guint suite = 0; suite < n_suites; suite++)
    {
      gboolean is_alarmed = FALSE;

      for (guint row = 0; row < n_rows; row++)
        {
          double differences[MAX_PAIRS];
          TareSequential rule;

          draw (source, suite, row, random, differences);
          tare_sequential_init (&rule, log1p (CHANGE), (double) TARE_SEQUENTIAL_LIMIT * n_rows);
          for (guint i = 0; i < MAX_PAIRS; i++)
            tare_sequential_feed (&rule, differences[i] += log1p (planted));

          TareSequentialEstimate estimate =
              tare_sequential_estimate (differences, rule.n_pairs, log1p (CHANGE));

          is_alarmed |= rule.state == TARE_SEQUENTIAL_WORSE || rule.state == TARE_SEQUENTIAL_BETTER;
          tally.n_worse += rule.state == TARE_SEQUENTIAL_WORSE;
          tally.n_covered += estimate.low <= log1p (truth) && log1p (truth) <= estimate.high;
          tally.n_pairs += rule.n_pairs;
        }
      tally.n_alarmed_suites += is_alarmed;
    }
  return tally;
}

static void
print_tallies (const char *title, Tally same, Tally slower)
{
  g_print ("| %s | %u | %.2f%% | %.0f | %.1f%% | %.0f | %.1f%% |\n", title, same.n_suites,
           100.0 * same.n_alarmed_suites / same.n_suites, (double) same.n_pairs / same.n_rows,
           100.0 * slower.n_worse / slower.n_rows, (double) slower.n_pairs / slower.n_rows,
           100.0 * slower.n_covered / slower.n_rows);
}

static void
print_planted (const char *title, DrawFunc draw, gconstpointer source, guint n_rows)
{
  print_tallies (title, judge_suites (draw, source, N_TOSSED_SUITES, n_rows, 0, 0),
                 judge_suites (draw, source, N_TOSSED_SUITES, n_rows, CHANGE, CHANGE));
}

static double
find_cost (const Recording *recording, guint round, const char *arm, guint workload)
{
  const GArray *run = recording_get_run (recording, round, arm, workload);
  g_autofree double *sorted = tare_sorted_copy (&g_array_index (run, double, 0), run->len);

  return log (sorted[tare_nearest_rank (run->len, 0.25)]);
}

/* An arm's differences from the arm "base". */
typedef struct
{
  guint n_rounds;
  double differences[]; /* by workload, then by round */
} Replay;

static Replay *
replay_new (const Recording *recording, const char *arm)
{
  guint n_rounds = recording_count_rounds (recording), n = n_rounds * recording_count_workloads (recording);
  Replay *replay = g_malloc0 (sizeof *replay + n * sizeof (double));

  replay->n_rounds = n_rounds;
  for (guint i = 0; i < n; i++)
    replay->differences[i] = find_cost (recording, i % n_rounds, arm, i / n_rounds)
                             - find_cost (recording, i % n_rounds, "base", i / n_rounds);
  return replay;
}

/* Each suite starts one round later, and goes on with the first round after the last. */
static void
draw_recorded (gconstpointer source, guint suite, guint row, GRand *random, double *differences)
{
  const Replay *replay = source;

  for (guint i = 0; i < MAX_PAIRS; i++)
    differences[i] = replay->differences[row * replay->n_rounds + (suite + i) % replay->n_rounds];
}

/* As in an experiment, one coin orders a pair for all the rows of a suite. */
static void
draw_tossed (gconstpointer source, guint suite, guint row, GRand *random, double *differences)
{
  g_autoptr (GRand) coin = g_rand_new_with_seed (suite);

  draw_recorded (source, suite, row, random, differences);
  for (guint i = 0; i < MAX_PAIRS; i++)
    differences[i] *= g_rand_boolean (coin) ? 1 : -1;
}

static void
print_recording (const Recording *recording)
{
  guint n_rounds = recording_count_rounds (recording), n_rows = recording_count_workloads (recording);
  gboolean has_slower = recording_get_run (recording, 0, "plus3", 0) != NULL;
  g_autofree Replay *same = replay_new (recording, "same");
  g_autofree Replay *slower = replay_new (recording, has_slower ? "plus3" : "same");
  g_autofree char *title = g_strdup_printf ("%u workloads, as recorded", n_rows);

  print_tallies (title, judge_suites (draw_recorded, same, n_rounds, n_rows, 0, 0),
                 judge_suites (draw_recorded, slower, n_rounds, n_rows, has_slower ? 0 : CHANGE, CHANGE));
  print_planted ("The same, with new coins", draw_tossed, same, n_rows);
}

/* The logarithm of the machine's slowness in each slot of an experiment. */
typedef struct
{
  const char *title;
  double (*draw) (guint slot, GRand *random);
} Noise;

static double
draw_normal (guint slot, GRand *random)
{
  return test_draw_normal (random, 0, 0.02);
}

static double
draw_heavy_tail (guint slot, GRand *random)
{
  return 0.02 * fabs (tan (G_PI * g_rand_double (random)));
}

static double
draw_drift (guint slot, GRand *random)
{
  return test_draw_normal (random, 0.01 * slot, 0.02);
}

static double
draw_cold_start (guint slot, GRand *random)
{
  return test_draw_normal (random, slot % 2 == 0 ? 0.05 : 0, 0.02);
}

static void
draw_simulated (gconstpointer source, guint suite, guint row, GRand *random, double *differences)
{
  const Noise *noise = source;

  for (guint i = 0; i < MAX_PAIRS; i++)
    {
      double first = noise->draw (2 * i, random), second = noise->draw (2 * i + 1, random);

      differences[i] = g_rand_boolean (random) ? first - second : second - first;
    }
}

int
main (int argc, char **argv)
{
  static const Noise noises[] = {
    { "Normal, 2% a run", draw_normal },
    { "Heavy tails: Cauchy delays of 2%", draw_heavy_tail },
    { "Drift: normal, and 1% slower each run", draw_drift },
    { "Normal, and a pair's first run 5% slower", draw_cold_start },
  };

  g_print ("| Noise | Suites | Unchanged: suites with a false alarm | Pairs | +3%%: rows found | Pairs "
           "| Interval holds +3%% |\n|---|--:|--:|--:|--:|--:|--:|\n");
  for (int i = 1; i < argc; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (Recording) recording = recording_load (argv[i], &error);

      if (recording == NULL)
        {
          g_printerr ("%s\n", error->message);
          return 2;
        }
      print_recording (recording);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (noises); i++)
    print_planted (noises[i].title, draw_simulated, &noises[i], N_SIMULATED_ROWS);
  return 0;
}
