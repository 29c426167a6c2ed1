/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How often a bisection names the right commit, when its runs are replayed from a recording in which a
 * change is planted. Usage: bisect RECORDING... */

#include <math.h>

#include "measure/bisect/search.h"
#include "sources.h"
#include "stats/order.h"

#define N_SEARCHES 1000
#define TARGET 0.03

/* Each run takes the next of the unchanged ones that were recorded, so neighbours share their luck. */
typedef struct
{
  GArray *costs;
  guint next;
  const TareListedCommit *culprit;
  double change;
} Replay;

static GArray *
list_costs (const Recording *recording, guint workload)
{
  GArray *costs = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < 2 * recording_count_rounds (recording); i++)
    {
      const GArray *run = recording_get_run (recording, i / 2, i % 2 == 0 ? "base" : "same", workload);
      g_autofree double *sorted = tare_sorted_copy (&g_array_index (run, double, 0), run->len);

      g_array_append_vals (costs, &(double){ log (sorted[tare_nearest_rank (run->len, 0.25)]) }, 1);
    }
  return costs;
}

static gboolean
prepare (TareListedCommit *commit, gpointer data, GError **error)
{
  return TRUE;
}

static gboolean
run (const TareListedCommit *commit, double *costs, gpointer data, GError **error)
{
  Replay *replay = data;

  *costs = g_array_index (replay->costs, double, replay->next++ % replay->costs->len)
           + (commit >= replay->culprit ? log1p (replay->change) : 0);
  return TRUE;
}

static void
print_rates (const GPtrArray *workloads, guint n_commits, double change)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (n_commits);
  guint n_right = 0, n_wrong = 0, n_unconfirmed = 0, n_runs = 0;

  for (guint i = 0; i < N_SEARCHES; i++)
    {
      g_autoptr (TareBisection) bisection = tare_bisection_new (log1p (TARGET));
      GArray *commits =
          g_array_set_size (g_array_new (FALSE, TRUE, sizeof (TareListedCommit)), n_commits + 1);
      TareBisectLine *line = tare_bisection_add_line (bisection, commits, NULL);
      guint culprit = g_rand_int_range (random, 1, (gint32) n_commits + 1), row;
      Replay replay = { workloads->pdata[i % workloads->len], g_rand_int_range (random, 0, G_MAXINT16),
                        tare_bisect_line_get_commit (line, culprit), change };
      const TareCommitRunner runner = { prepare, run, .data = &replay, .random = random };

      tare_bisect_check_ends (bisection, line, &runner, 1, &row, NULL);
      if (line->outcome == TARE_BISECT_OPEN)
        tare_bisect_narrow (bisection, line, &runner, NULL);
      if (line->outcome == TARE_BISECT_CONFIRMED)
        ++*(line->bad == culprit && change > 0 ? &n_right : &n_wrong);
      n_unconfirmed += line->outcome == TARE_BISECT_UNCONFIRMED;
      n_runs += bisection->n_runs;
    }
  g_print ("| %u | %+.0f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% | %.0f |\n", n_commits, 100 * change,
           100.0 * n_right / N_SEARCHES, 100.0 * n_wrong / N_SEARCHES, 100.0 * n_unconfirmed / N_SEARCHES,
           100.0 * (N_SEARCHES - n_right - n_wrong - n_unconfirmed) / N_SEARCHES,
           (double) n_runs / N_SEARCHES);
}

int
main (int argc, char **argv)
{
  static const double changes[] = { 0, 0.03, 0.1, 0.3 };

  for (int i = 1; i < argc; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (Recording) recording = recording_load (argv[i], &error);
      g_autoptr (GPtrArray) workloads = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

      if (recording == NULL)
        {
          g_printerr ("%s\n", error->message);
          return 1;
        }
      for (guint workload = 0; workload < recording_count_workloads (recording); workload++)
        g_ptr_array_add (workloads, list_costs (recording, workload));

      g_print ("%s\n\n| Commits | Change | Right | Wrong | Unconfirmed | Ends did not differ | Runs |\n"
               "|--:|--:|--:|--:|--:|--:|--:|\n",
               argv[i]);
      for (gsize j = 0; j < G_N_ELEMENTS (changes); j++)
        print_rates (workloads, 64, changes[j]);
      print_rates (workloads, 1024, 0.1);
    }
  return 0;
}
