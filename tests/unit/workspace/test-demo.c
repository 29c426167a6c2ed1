/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/comparison.h"
#include "support/stores.h"
#include "workspace/config/config.h"
#include "workspace/demo/demo.h"
#include "workspace/history/history.h"
#include "workspace/sides.h"

static void
test_shows_every_verdict (void)
{
  g_autofree char *path = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (TareWorkspace) workspace = tare_demo_open (&path, &error);

  g_assert_no_error (error);

  g_autoptr (TareConfig) config = tare_config_load (workspace->config_path, TRUE, NULL);
  g_autoptr (TareSource) source = tare_source_load (workspace, path, NULL, NULL);
  g_autoptr (TareSides) sides = tare_sides_choose (workspace, NULL, source, NULL, TARE_SIDES_LENIENT, NULL);
  g_autoptr (TareComparison) comparison = tare_comparison_new (
      sides->sets[TARE_SIDE_BASELINE], sides->sets[TARE_SIDE_CANDIDATE], config->policy, NULL, NULL);

  g_assert_true (sides->is_against_stored);
  g_assert_cmpstr (sides->sets[TARE_SIDE_BASELINE]->label, ==, "1.4.0");
  for (TareVerdict verdict = 0; verdict < TARE_VERDICT_NONE; verdict++)
    g_assert_cmpuint (comparison->counts[verdict], >, 0);
  g_assert_nonnull (tare_notes_find (comparison->notes, TARE_NOTE_SYNTHETIC));
  g_assert_cmpuint (test_count_sets (workspace->store), >, 5);

  g_autoptr (TareHistory) history =
      tare_workspace_load_history (workspace, config, &(TareHistoryQuery){ 0 }, NULL, NULL);
  TareHistoryCounts counts = tare_history_count (history);

  g_assert_cmpuint (counts.n_steps, ==, 1);
  g_assert_cmpuint (counts.n_creeps, ==, 1);
}

static void
test_leaves_nothing_behind (void)
{
  g_autofree char *path = NULL;
  TareWorkspace *workspace = tare_demo_open (&path, NULL);
  g_autofree char *root = g_strdup (workspace->root);
  g_autoptr (TareStore) own = test_open_store ();

  tare_workspace_unref (workspace);
  g_assert_false (g_file_test (root, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (tare_store_get_path (own), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/workspace/demo/shows-every-verdict", test_shows_every_verdict);
  g_test_add_func ("/workspace/demo/leaves-nothing-behind", test_leaves_nothing_behind);
  return g_test_run ();
}
