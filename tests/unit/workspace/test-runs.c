/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <stdio.h>

#include "support/repositories.h"
#include "support/stores.h"
#include "support/windows.h"

#define RESULTS "project/r.csv"

static void
reload (TestWindow *window)
{
  tare_state_reload (window->state);
  test_window_settle (window);
}

static char *
make_table (const char *name, double ms)
{
  return g_strdup_printf ("name,value,unit\n%s,%f,ms\n%s,%f,ms\n%s,%f,ms\n", name, ms - 0.001, name, ms, name,
                          ms + 0.001);
}

static void
write_run (const char *file, const char *name, double ms)
{
  g_autofree char *table = make_table (name, ms);

  g_free (test_write_file (file, table));
}

static void
run (TestWindow *window, double ms)
{
  write_run (RESULTS, "Sort", ms);
  reload (window);
}

static void
edit_code (void)
{
  test_run_shell ("echo more >> project/a.c");
}

static void
restart (TestWindow *window)
{
  test_window_close (window);
  test_window_open (window, "project");
}

static FILE *
open_results (const char *mode)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), RESULTS, NULL);

  return fopen (path, mode);
}

/* Gives the middle sample of each run, in ms: "20 | 30 31" for one run against two. */
static char *
describe (TestWindow *window)
{
  GString *text = g_string_new (NULL);

  g_assert_cmpstr (tare_state_get_error (window->state), ==, NULL);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareResultSet *set = test_window_get_outcome (window)->sets[side];

      for (guint i = 0; set != NULL && i < set->series->len; i++)
        for (guint r = 0; r < tare_result_set_get_series (set, i)->runs->len; r++)
          {
            const TareRun *one = tare_series_get_run (tare_result_set_get_series (set, i), r);

            g_string_append_printf (text, "%g ", one->samples[one->n_samples / 2] / 1e6);
          }
      g_string_append (text, side == TARE_SIDE_BASELINE ? "| " : "");
    }
  return g_strstrip (g_string_free (text, FALSE));
}

#define assert_runs(window, expected)                                                                        \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *found = describe (window);                                                              \
    g_assert_cmpstr (found, ==, expected);                                                                   \
  }                                                                                                          \
  G_STMT_END

static const TareRuns *
get_runs (TestWindow *window)
{
  return &test_window_get_outcome (window)->runs;
}

static void
set_up (TestWindow *window, gconstpointer has_git)
{
  if (has_git != NULL)
    test_make_repository ("project");
  g_free (test_write_file ("project/tare.ini", ""));
  write_run (RESULTS, "Sort", 20);
  test_window_open (window, "project");
  test_window_watch (window, RESULTS);
}

static void
test_runs_join_by_code (TestWindow *window, gconstpointer data)
{
  run (window, 21);
  test_run_shell ("touch " RESULTS);
  reload (window);
  assert_runs (window, "| 20 21");

  edit_code ();
  restart (window);
  assert_runs (window, "| 20 21");
  run (window, 30);
  assert_runs (window, "| 30");
  g_assert_false (test_window_is_enabled (window, "add-run"));

  test_run_shell ("git -C project commit -qam more");
  test_window_close (window);
  write_run (RESULTS, "Sort", 31);
  test_window_open (window, "project");
  write_run (RESULTS, "Hash", 5);
  reload (window);
  assert_runs (window, "| 30 31 5");

  write_run ("project/other.csv", "Sort", 32);
  test_window_watch (window, "project/other.csv");
  assert_runs (window, "| 32");
  test_window_watch (window, RESULTS);
  assert_runs (window, "| 30 31 5");
}

static void
test_storing_and_adding (TestWindow *window, gconstpointer data)
{
  run (window, 21);
  test_window_activate (window, "store-baseline");
  assert_runs (window, "20 21 |");
  run (window, 22);
  assert_runs (window, "20 21 | 22");
  test_window_activate (window, "undo");
  assert_runs (window, "| 20 21 22");

  test_window_activate (window, "store-baseline");
  run (window, 23);
  run (window, 24);
  test_window_activate (window, "add-to-baseline");
  assert_runs (window, "20 21 22 23 24 |");
  test_window_activate (window, "undo");
  assert_runs (window, "20 21 22 | 23 24");

  test_window_activate (window, "store-baseline");
  restart (window);
  assert_runs (window, "23 24 |");
  edit_code ();
  run (window, 30);
  assert_runs (window, "23 24 | 30");
  g_assert_false (test_window_is_enabled (window, "add-to-baseline"));
}

static void
test_starting_over (TestWindow *window, gconstpointer data)
{
  g_assert_false (test_window_is_enabled (window, "start-over"));
  run (window, 21);
  g_assert_cmpuint (get_runs (window)->far_run, ==, 0);
  run (window, 30);
  run (window, 31);
  g_assert_cmpuint (get_runs (window)->far_run, ==, 3);

  test_window_activate (window, "start-over");
  assert_runs (window, "| 31");
  g_assert_cmpuint (get_runs (window)->far_run, ==, 0);
  run (window, 32);
  test_window_activate (window, "undo");
  assert_runs (window, "| 20 21 30 31 32");

  test_window_activate (window, "start-over");
  edit_code ();
  run (window, 40);
  g_assert_false (test_window_is_enabled (window, "undo"));
}

static void
test_unknown_code (TestWindow *window, gconstpointer data)
{
  run (window, 21);
  run (window, 22);
  assert_runs (window, "| 22");
  restart (window);
  test_window_activate (window, "add-run");
  assert_runs (window, "| 21 22");
  test_window_activate (window, "undo");
  assert_runs (window, "| 22");

  TareRequest *request = tare_state_copy_request (window->state);

  request->collects_runs = TRUE;
  tare_state_submit (window->state, request);
  test_window_settle (window);
  run (window, 23);
  assert_runs (window, "| 22 23");

  write_run (RESULTS, "Hash", 5);
  reload (window);
  assert_runs (window, "| 5");
}

static void
test_runs_that_cannot_be_merged (TestWindow *window, gconstpointer data)
{
  g_free (test_write_file (RESULTS, "name,metric,value,unit\nSort,Size,3000000,B\n"));
  reload (window);
  test_window_activate (window, "start-over");
  g_free (test_write_file (RESULTS, "name,metric,value,unit\nSort,Size,4,ms\n"));
  reload (window);
  assert_runs (window, "| 4");
}

/* The moment catches up with the events, as the catcher's thread does when it gets its turn in time. */
static void
test_overwritten_files_are_caught (void)
{
  g_autofree char *path = test_write_file (RESULTS, "");
  TareCatcher *catcher = tare_catcher_new (path, g_free, NULL);

  for (int i = 1; i <= 5; i++)
    {
      FILE *stream = open_results ("w");

      fprintf (stream, "%d", i);
      fclose (stream);
      tare_catcher_get_moment (catcher);
    }

  g_auto (TareCatch) slow = tare_catcher_take (catcher, tare_catcher_get_moment (catcher));

  g_assert_cmpuint (slow.snapshots->len, ==, 5);
  for (guint i = 0; i < 5; i++)
    g_assert_cmpint (*(char *) g_bytes_get_data (((TareSnapshot *) slow.snapshots->pdata[i])->bytes, NULL),
                     ==, '1' + i);

  /* However the race goes, each writing is either caught or counted. */
  test_run_shell ("for i in $(seq 10 99); do echo $i > " RESULTS "; done");

  g_auto (TareCatch) fast = tare_catcher_take (catcher, 0);
  guint n_writings = fast.snapshots->len;

  for (guint i = 0; i < fast.snapshots->len; i++)
    n_writings += ((TareSnapshot *) fast.snapshots->pdata[i])->n_missed;
  g_assert_cmpuint (n_writings, ==, 90);
  tare_catcher_stop (catcher);
}

static void
test_back_to_back_runs (TestWindow *window, gconstpointer data)
{
  static const char *const writers[] = { "cp $i.run project/r.csv",
                                         "cp $i.run project/.new; mv project/.new project/r.csv" };

  for (guint i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autofree char *script = g_strdup_printf (
          "for i in 1 2 3 4 5; do printf 'name,value,unit\\nSort,2%u.'$i'12345,ms\\n' > $i.run; done;"
          "for i in 1 2 3 4 5; do %s; done",
          i, writers[i]);

      test_run_shell (script);
      reload (window);
      g_assert_cmpuint (get_runs (window)->n_collected + get_runs (window)->n_missed, ==, 6 + 5 * i);
    }
}

static void
test_appended_runs (TestWindow *window, gconstpointer data)
{
  test_run_shell ("echo 'BenchmarkSort-8 100 20000000 ns/op' > project/go.txt");
  test_window_watch (window, "project/go.txt");
  for (int i = 1; i <= 4; i++)
    {
      g_autofree char *script =
          g_strdup_printf ("echo BenchmarkSort-8 100 2%d000000 ns/op >> project/go.txt", i);

      test_run_shell (script);
      reload (window);
    }
  restart (window);
  assert_runs (window, "| 20 21 22 23 24");
  g_assert_cmpuint (get_runs (window)->n_missed, ==, 0);

  test_window_activate (window, "store-baseline");
  edit_code ();
  test_run_shell ("echo BenchmarkSort-8 100 30000000 ns/op >> project/go.txt");
  restart (window);
  assert_runs (window, "20 21 22 23 24 | 30");
}

static void
test_an_open_file_is_no_run (TestWindow *window, gconstpointer data)
{
  FILE *stream = open_results ("w");

  reload (window);
  assert_runs (window, "| 20");
  fputs ("name,value,unit\nSort,2", stream);
  fflush (stream);
  reload (window);
  assert_runs (window, "| 20");
  g_assert_true (test_window_get_outcome (window)->inputs.is_being_written);

  /* Only the closing tells of this. */
  fputs ("1,ms\n", stream);
  fflush (stream);
  reload (window);
  fclose (stream);
  while (get_runs (window)->n_collected == 1)
    g_main_context_iteration (NULL, TRUE);
  assert_runs (window, "| 20 21");
  g_assert_cmpuint (test_count_sets (tare_state_get_workspace (window->state)->store), ==, 2);
}

static void
test_folder (TestWindow *window, gconstpointer has_git)
{
  write_run ("project/out/1.csv", "Sort", 11);
  write_run ("project/out/2.csv", "Sort", 12);
  test_window_watch (window, "project/out");
  write_run ("project/out/3.csv", "Sort", 13);
  test_run_shell ("rm project/out/1.csv");
  reload (window);
  assert_runs (window, "| 12 13");

  write_run ("project/out/3.csv", "Sort", 14);
  reload (window);
  assert_runs (window, has_git != NULL ? "| 12 13 14" : "| 12 14");
  test_window_activate (window, "start-over");
  test_window_activate (window, "store-baseline");
  write_run ("project/out/4.csv", "Sort", 15);
  restart (window);
  assert_runs (window, "14 | 15");

  edit_code ();
  write_run ("project/out/5.csv", "Sort", 16);
  reload (window);
  assert_runs (window, has_git != NULL ? "14 | 16" : "14 | 15 16");
}

static void
test_runs_outlast_their_file (TestWindow *window, gconstpointer data)
{
  run (window, 21);
  test_run_shell ("rm " RESULTS);
  restart (window);
  tare_state_dismiss_error (window->state);
  assert_runs (window, "| 20 21");
  test_window_activate (window, "store-baseline");
  g_assert_true (tare_outcome_is_waiting (test_window_get_outcome (window)));
}

static const char *
get_project (TestWindow *window)
{
  return tare_state_get_workspace (window->state)->name;
}

static void
test_unity_results_find_their_project (TestWindow *window, gconstpointer data)
{
  const char *results = ".config/unity3d/Acme Co_/Rockets/PerformanceTestResults.json";
  g_autofree char *other = g_build_filename (g_get_home_dir (), "other", NULL);

  write_run (results, "Fly", 7);
  test_window_watch (window, results);
  g_assert_cmpstr (get_project (window), ==, "Rockets");
  g_assert_null (strstr (tare_state_get_workspace (window->state)->config_path, "unity3d"));

  g_free (test_write_file ("project/Game/ProjectSettings/ProjectSettings.asset",
                           "PlayerSettings:\n  companyName: 'Acme Co:'\r\n  productName: Rockets\n"));
  test_window_watch (window, results);
  g_assert_cmpstr (get_project (window), ==, "project");
  test_window_activate (window, "store-baseline");

  g_free (test_write_file ("other/tare.ini", ""));
  test_window_close (window);
  test_window_open (window, "other");
  test_window_watch (window, results);
  assert_runs (window, "7 |");

  tare_change_project (window->state, &window->launch, other);
  test_window_settle (window);
  restart (window);
  test_window_watch (window, results);
  g_assert_cmpstr (get_project (window), ==, "other");
}

static void
add (const char *path, gboolean has_git, void (*test) (TestWindow *, gconstpointer))
{
  g_test_add (path, TestWindow, GINT_TO_POINTER (has_git), set_up, test, test_window_tear_down);
}

int
main (int argc, char **argv)
{
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  add ("/runs/join-by-code", TRUE, test_runs_join_by_code);
  add ("/runs/starting-over", TRUE, test_starting_over);
  add ("/runs/unknown-code", FALSE, test_unknown_code);
  add ("/runs/cannot-be-merged", TRUE, test_runs_that_cannot_be_merged);
  g_test_add_func ("/runs/overwritten-files-are-caught", test_overwritten_files_are_caught);
  add ("/runs/back-to-back", TRUE, test_back_to_back_runs);
  add ("/runs/appended", TRUE, test_appended_runs);
  add ("/runs/an-open-file-is-no-run", TRUE, test_an_open_file_is_no_run);
  add ("/runs/folder-with-git", TRUE, test_folder);
  add ("/runs/folder-without-git", FALSE, test_folder);
  add ("/runs/outlast-their-file", TRUE, test_runs_outlast_their_file);
  add ("/runs/unity-results-find-their-project", TRUE, test_unity_results_find_their_project);
  add ("/runs/storing-and-adding", TRUE, test_storing_and_adding);
  return g_test_run ();
}
