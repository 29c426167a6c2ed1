/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/stores.h"
#include "support/windows.h"
#include "workspace/session/errands.h"

static void
write_results (double ms)
{
  g_autoptr (GString) table = g_string_new ("name,value,unit\n");

  for (int i = -10; i <= 10; i++)
    g_string_append_printf (table, "Sort,%f,ms\n", ms * (1 + i * 1e-4));
  g_free (test_write_file ("project/results.csv", table->str));
}

static void
set_up (TestWindow *session, gconstpointer data)
{
  g_free (test_write_file ("project/tare.ini", ""));
  write_results (20);
  test_window_open (session, "project");
  test_window_watch (session, "project/results.csv");
}

static void
rerun (TestWindow *session, double ms)
{
  write_results (ms);
  tare_state_reload (session->state);
  test_window_settle (session);
}

static void
set_collecting (TestWindow *session, gboolean collects)
{
  TareRequest *request = tare_state_copy_request (session->state);

  request->collects_runs = collects;
  tare_state_submit (session->state, request);
}

static void
assert_regression (TestWindow *session, double change)
{
  const TareComparison *comparison = tare_state_get_comparison (session->state);

  g_assert_cmpuint (comparison->n_rows, ==, 1);
  g_assert_cmpint (comparison->rows[0].verdict, ==, TARE_VERDICT_REGRESSION);
  g_assert_cmpfloat_with_epsilon (comparison->rows[0].shown.change, change, 1e-3);
}

static void
test_store_rerun_compare (TestWindow *session, gconstpointer data)
{
  g_assert_null (test_window_get_outcome (session)->sets[TARE_SIDE_BASELINE]);
  g_assert_false (test_window_is_enabled (session, "undo"));

  test_window_activate (session, "store-baseline");
  g_assert_true (tare_outcome_is_waiting (test_window_get_outcome (session)));
  g_assert_false (test_window_is_enabled (session, "store-baseline"));

  /* Only the watcher tells of this run. */
  write_results (30);
  while (tare_outcome_is_waiting (test_window_get_outcome (session)))
    g_main_context_iteration (NULL, TRUE);
  assert_regression (session, 0.5);

  test_window_close (session);
  test_window_open (session, "project");
  assert_regression (session, 0.5);
}

static void
test_undo (TestWindow *session, gconstpointer data)
{
  gint64 first;

  test_window_activate (session, "store-baseline");
  first = tare_state_get_stored_id (session->state, TARE_SIDE_BASELINE);
  rerun (session, 30);
  test_window_activate (session, "store-baseline");
  g_assert_cmpint (tare_state_get_stored_id (session->state, TARE_SIDE_BASELINE), !=, first);

  test_window_activate (session, "undo");
  g_assert_cmpint (tare_state_get_stored_id (session->state, TARE_SIDE_BASELINE), ==, first);
  assert_regression (session, 0.5);
  g_assert_false (test_window_is_enabled (session, "undo"));
}

static void
test_undo_of_collected_runs (TestWindow *session, gconstpointer data)
{
  set_collecting (session, TRUE);
  test_window_settle (session);
  rerun (session, 20.1);
  test_window_activate (session, "store-baseline");
  g_assert_cmpuint (test_window_get_outcome (session)->runs.n_collected, ==, 0);

  test_window_activate (session, "undo");
  g_assert_null (test_window_get_outcome (session)->sets[TARE_SIDE_BASELINE]);
  g_assert_cmpuint (
      test_window_get_outcome (session)->comparison->rows[0].summary[TARE_SIDE_CANDIDATE].n_runs, ==, 2);
}

static void
test_file_goes_bad (TestWindow *session, gconstpointer data)
{
  test_window_activate (session, "store-baseline");
  rerun (session, 30);

  g_free (test_write_file ("project/results.csv", "{\"Results\": ["));
  tare_state_reload (session->state);
  test_window_settle (session);
  g_assert_nonnull (strstr (tare_state_get_error (session->state), "results.csv"));
  assert_regression (session, 0.5);

  g_autofree char *path = g_build_filename (g_get_home_dir (), "project", "results.csv", NULL);

  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (mkfifo (path, 0600));
  tare_state_reload (session->state);
  test_window_settle (session);
  g_assert_nonnull (strstr (tare_state_get_error (session->state), "not a file"));
  g_assert_no_errno (g_remove (path));

  rerun (session, 40);
  g_assert_null (tare_state_get_error (session->state));
  assert_regression (session, 1);
}

static void
test_endless_reading (TestWindow *session, gconstpointer data)
{
  g_autofree char *pipe_path = g_build_filename (g_get_home_dir (), "endless.csv", NULL);
  g_autoptr (TareOutcome) shown = tare_outcome_ref (test_window_get_outcome (session));
  TareWork *renaming = NULL;
  int writer;

  /* Opening it returns once the session reads from it. */
  g_assert_no_errno (mkfifo (pipe_path, 0600));
  tare_open_sources (session->state, &session->launch, NULL, pipe_path);
  g_assert_no_errno (writer = open (pipe_path, O_WRONLY));

  tare_state_run (session->state, (TareWork){ tare_errand_rename, .slot = &renaming,
                                              .id = shown->runs.remembered_id, .text = "kept" });
  while (renaming != NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (tare_state_get_activity (session->state), ==, "Reading endless.csv…");

  tare_state_cancel (session->state);
  g_assert_null (tare_state_get_activity (session->state));
  g_assert_true (test_window_get_outcome (session) == shown);
  g_assert_no_errno (close (writer));

  g_autoptr (TareEntry) entry = test_get_entry (shown->request->workspace->store, shown->runs.remembered_id);

  g_assert_cmpstr (entry->name, ==, "kept");
}

static void
test_work_outlasts_the_window (TestWindow *session, gconstpointer data)
{
  gint64 id = test_window_get_outcome (session)->runs.remembered_id;

  tare_state_run (session->state, (TareWork){ tare_errand_delete, .id = id });
  tare_state_run (session->state, (TareWork){ tare_errand_restore, .id = id });
  tare_state_run (session->state, (TareWork){ tare_errand_rename, .id = id, .text = "last" });
  g_action_group_activate_action (session->actions, "store-baseline", NULL);
  test_window_close (session);

  test_window_open (session, "project");
  g_assert_true (tare_outcome_is_waiting (test_window_get_outcome (session)));

  g_autoptr (TareEntry) entry = test_get_entry (tare_state_get_workspace (session->state)->store, id);

  g_assert_cmpstr (entry->name, ==, "last");
}

static void
test_a_last_switch_is_remembered (TestWindow *session, gconstpointer data)
{
  set_collecting (session, TRUE);
  test_window_close (session);
  test_window_open (session, "project");
  g_assert_true (test_window_get_outcome (session)->request->collects_runs);
}

static void
add (const char *path, void (*test) (TestWindow *, gconstpointer))
{
  g_test_add (path, TestWindow, NULL, set_up, test, test_window_tear_down);
}

int
main (int argc, char **argv)
{
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  add ("/session/store-rerun-compare", test_store_rerun_compare);
  add ("/session/undo", test_undo);
  add ("/session/undo-of-collected-runs", test_undo_of_collected_runs);
  add ("/session/file-goes-bad", test_file_goes_bad);
  add ("/session/endless-reading", test_endless_reading);
  add ("/session/work-outlasts-the-window", test_work_outlasts_the_window);
  add ("/session/a-last-switch-is-remembered", test_a_last_switch_is_remembered);
  return g_test_run ();
}
