/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times `tare trend` as a stored history grows. The arguments are the program and, optionally, the most
 * commits. It works below TMPDIR. With `--write FOLDER`, it only leaves a history there. */

#include <gio/gio.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/remove-tree.h"
#include "store/imports.h"
#include "support/sets.h"
#include "workspace/workspace.h"

#define N_BENCHMARKS 500
#define N_SAMPLES 10
#define N_REPEATS 3
#define USUAL_COMMITS 2000
#define FIRST_DATE 1700000000
#define SECONDS_PER_COMMIT 10000

static char *
run_git (const char *folder, const char *input, const char *const *words)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  char *output = NULL;

  g_subprocess_launcher_set_cwd (launcher, folder);

  g_autoptr (GSubprocess) git = g_subprocess_launcher_spawnv (launcher, words, NULL);

  g_assert_true (g_subprocess_communicate_utf8 (git, input, NULL, &output, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (git));
  return output;
}

/* Returns the names of the commits, oldest first. */
static GStrv
make_commits (const char *folder, guint n)
{
  g_autoptr (GString) script = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    g_string_append_printf (script,
                            "commit refs/heads/main\ncommitter t <t@example.invalid> %u +0000\ndata 0\n\n",
                            FIRST_DATE + i * SECONDS_PER_COMMIT);
  g_free (run_git (folder, "", (const char *[]){ "git", "init", "-q", "-b", "main", NULL }));
  g_free (run_git (folder, script->str, (const char *[]){ "git", "fast-import", "--quiet", NULL }));

  g_autofree char *names =
      run_git (folder, "", (const char *[]){ "git", "rev-list", "--reverse", "main", NULL });

  return g_strsplit (names, "\n", -1);
}

/* One benchmark in five steps every 400 commits, one in ten creeps, and one run in ten meets a slow spell. */
static void
store_commit (TareStore *store, const char *commit, guint number, GRand *random)
{
  g_autoptr (TareResultSet) set = tare_result_set_new ();
  TareImportOutcome outcome;

  set->date = FIRST_DATE + number * SECONDS_PER_COMMIT;
  tare_environment_set (set->environment, TARE_FACT_COMMIT, commit);
  tare_environment_set (set->environment, TARE_FACT_BRANCH, "main");
  for (guint i = 0; i < N_BENCHMARKS; i++)
    {
      g_autofree char *name = g_strdup_printf ("Engine.Suite%u.Benchmark%u", i / 20, i);
      double level = test_draw_normal (random, 1e6, 2e4) * (g_rand_int_range (random, 0, 10) == 0 ? 1.3 : 1);

      level *= i % 5 == 0 && (number + i) / 400 % 2 == 1 ? 1.12 : 1;
      level *= i % 10 == 1 ? 1 + number / 1e4 : 1;
      test_add_normal_run (set, name, random, level, level / 100, N_SAMPLES);
    }
  g_assert_true (tare_store_import (store, set, NULL, FALSE, &outcome, NULL));
}

static void
time_program (const char *program, const TareWorkspace *workspace, guint n_commits)
{
  const char *words[] = { program, "trend", "--store", tare_store_get_path (workspace->store), NULL };
  double wall = INFINITY, cpu = INFINITY;
  struct rusage usage;

  for (int i = 0; i < N_REPEATS; i++)
    {
      gint64 start = g_get_monotonic_time ();
      GPid child;
      int status;

      g_assert_true (g_spawn_async (workspace->root, (char **) words, NULL,
                                    G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                    &child, NULL));
      g_assert_true (wait4 (child, &status, 0, &usage) == child && status == 0);
      wall = fmin (wall, (g_get_monotonic_time () - start) / 1e6);
      cpu = fmin (cpu, usage.ru_utime.tv_sec + usage.ru_stime.tv_sec
                           + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    }
  g_print ("| %u | %.2f s | %.2f s | %.0f MB |\n", n_commits, wall, cpu, usage.ru_maxrss / 1e3);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc > 1, EXIT_FAILURE);

  gboolean only_writes = argc == 3 && g_str_equal (argv[1], "--write");
  guint most = argc > 2 && !only_writes ? g_ascii_strtoull (argv[2], NULL, 10) : USUAL_COMMITS;
  g_autofree char *program = g_canonicalize_filename (argv[1], NULL);
  g_autofree char *folder = only_writes ? g_strdup (argv[2]) : g_dir_make_tmp ("tare-history-XXXXXX", NULL);
  g_autofree char *store_path = g_build_filename (folder, "tare.db", NULL);
  g_auto (GStrv) commits = make_commits (folder, most);
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (folder, store_path);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_print ("| Commits of %d benchmarks | Wall time | CPU time | Memory |\n|--:|--:|--:|--:|\n", N_BENCHMARKS);
  for (guint n = 1; n <= most; n++)
    {
      store_commit (workspace->store, commits[n - 1], n, random);
      if (!only_writes && (n == most / 4 || n == most / 2 || n == most))
        time_program (program, workspace, n);
    }
  if (!only_writes)
    tare_remove_tree (folder);
  return EXIT_SUCCESS;
}
