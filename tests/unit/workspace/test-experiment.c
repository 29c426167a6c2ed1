/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/history.h"
#include "support/repositories.h"
#include "workspace/experiment.h"

static gboolean
stop_after_two (const TarePlan *plan, guint n_batches_done)
{
  return n_batches_done < 2;
}

static void
test_two_revisions_until_told_to_stop (void)
{
  const char *const revisions[] = { "HEAD~1", "HEAD" };

  test_make_repository ("repo");
  test_run_shell (
      "cd repo; for n in 10 20; do echo $n >cost; git add .; git commit -qm $n; done; echo 30 >cost");

  g_autofree char *folder = g_build_filename (g_get_home_dir (), "repo", NULL);
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (folder, NULL);
  TarePlan *plan = tare_plan_new (folder);

  for (int i = 0; i < TARE_N_ARMS; i++)
    plan->arms[i] = (TareArm){ g_strdup ("cat cost"), g_strdup (revisions[i]) };
  plan->results = g_strdup ("-");
  plan->warm_up_time = 0;
  plan->goes_on = stop_after_two;

  g_autoptr (TareExperiment) experiment = tare_experiment_start (workspace, plan, NULL);
  const TareExperimentEnd *end = NULL;

  while (end == NULL)
    end = tare_experiment_wait (experiment, G_TIME_SPAN_SECOND, NULL);
  g_assert_no_error (end->error);
  for (int i = 0; i < TARE_N_ARMS; i++)
    {
      g_autoptr (TareResultSet) set = tare_store_load (workspace->store, end->ids[i], NULL);
      const TareSeries *series = g_ptr_array_index (set->series, 0);
      const TareRun *run = g_ptr_array_index (series->runs, 0);

      g_assert_cmpstr (set->label, ==, revisions[i]);
      g_assert_cmpstr (tare_environment_get (set->environment, "batches"), ==, "2");
      g_assert_cmpuint (series->runs->len, ==, 8);
      g_assert_cmpfloat (run->samples[0], ==, 10 * (i + 1));
    }
  test_run_shell ("test $(git -C repo worktree list | wc -l) = 1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/workspace/experiment/two-revisions", test_two_revisions_until_told_to_stop);
  return g_test_run ();
}
