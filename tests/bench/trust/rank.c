/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints how often one of four identical variants is the sole winner, and how often a faster one is. */

#include "rank/ranking.h"
#include "sources.h"
#include "support/sets.h"

#define N_VARIANTS 4

typedef struct
{
  const char *title;
  guint n_runs;
  gboolean is_interleaved;
  gboolean is_paired;
} Protocol;

static const Protocol protocols[] = {
  { "provisional", 1, TRUE },
  { "repeated, by turns", 3, TRUE },
  { "repeated, by turns", 10, TRUE },
  { "repeated, one after another", 3 },
  { "repeated, one after another", 10 },
  { "paired", 8, TRUE, TRUE },
  { "paired", 32, TRUE, TRUE },
};

/* A round has two arms of the same code, so four variants take two rounds for each run. */
static GPtrArray *
replay (const Recording *recording, const Protocol *protocol, guint start, guint workload,
        const char *last_arm)
{
  GPtrArray *sets = tare_result_set_array_new ();

  for (guint variant = 0; variant < N_VARIANTS; variant++)
    {
      TareResultSet *set = tare_result_set_new ();
      const char *arm = variant == N_VARIANTS - 1 ? last_arm : variant % 2 == 0 ? "base" : "same";
      TareSeries *series = NULL;

      for (guint run = 0; run < protocol->n_runs; run++)
        {
          guint round = protocol->is_interleaved ? 2 * run + variant / 2 : variant * protocol->n_runs + run;
          const GArray *samples = recording_get_run (recording, start + round, arm, workload);

          series = test_add_run (set, "workload", (const double *) samples->data, samples->len);
        }
      if (protocol->is_paired)
        test_name_pairs (series, 0);
      g_ptr_array_add (sets, set);
    }
  return sets;
}

/* With a faster last arm, only its own wins count. */
static void
print_rate (const Recording *recording, const Protocol *protocol, const char *last_arm)
{
  g_autoptr (TarePolicy) policy = tare_policy_new ();
  guint span = protocol->n_runs * (protocol->is_interleaved ? 2 : N_VARIANTS);
  gboolean are_identical = g_str_equal (last_arm, "same");
  guint n_trials = 0, n_wins = 0;

  for (guint start = 0; start + span <= recording_count_rounds (recording); start += 2)
    for (guint workload = 0; workload < recording_count_workloads (recording); workload++, n_trials++)
      {
        g_autoptr (GPtrArray) sets = replay (recording, protocol, start, workload, last_arm);
        g_autoptr (TareRanking) ranking = tare_ranking_new (sets, (TareRankKeys){ 0 }, policy, NULL, NULL);
        const TareCase *only = ranking->contests->cases;

        n_wins += only->n_first == 1 && (are_identical || only->leader == N_VARIANTS - 1);
      }
  g_print (" %.1f%% of %u |", 100.0 * n_wins / MAX (n_trials, 1), n_trials);
}

int
main (int argc, char **argv)
{
  g_print ("| Evidence | Runs each | Identical variants: a sole winner | One 20%% faster: it wins alone |\n"
           "|---|--:|--:|--:|\n");
  for (int i = 1; i < argc; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (Recording) recording = recording_load (argv[i], &error);

      if (recording == NULL)
        {
          g_printerr ("%s\n", error->message);
          return 2;
        }
      for (const Protocol *protocol = protocols; protocol < protocols + G_N_ELEMENTS (protocols); protocol++)
        {
          g_print ("| %s | %u |", protocol->title, protocol->n_runs);
          print_rate (recording, protocol, "same");
          print_rate (recording, protocol, "minus20");
          g_print ("\n");
        }
    }
  return 0;
}
