/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/reading.h"

#define UNITY_RUN(results) "{\"TestSuite\": \"\", \"Date\": 1600000000, \"Results\": [" results "]}"
#define UNITY_TEST                                                                                           \
  "{\"Name\": \"T\", \"SampleGroups\": [{\"Name\": \"m\", \"Unit\": 0, \"Samples\": [1, 2]}]}"
#define SUMMARY(build, event)                                                                                \
  "{\"build\": \"" build "\", \"pair_id\": \"p\", \"p95_ms\": 1e-6, \"event_id\": " event "}"

/* Each test has a data folder of its own, which GLib removes. */
static const char *
get_folder (void)
{
  g_assert_cmpint (g_mkdir_with_parents (g_get_user_data_dir (), 0700), ==, 0);
  return g_get_user_data_dir ();
}

static void
put (const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (get_folder (), name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
assert_reads (const char *expected, guint n_skipped)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TareReading) reading = tare_read_path (get_folder (), NULL, &error);

  g_assert_no_error (error);

  g_autofree char *outline = test_outline_reading (reading);

  g_assert_cmpstr (outline, ==, expected);
  g_assert_cmpuint (reading->skipped->len, ==, n_skipped);
  g_assert_cmpuint (tare_reading_get_set (reading, 0)->caveats->len, ==, n_skipped > 0);
}

static void
assert_refused (TareError code, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tare_read_path (get_folder (), NULL, &error));
  g_assert_error (error, TARE_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, part));
}

static void
test_natural_order (void)
{
  put ("run10.txt", "10\n");
  put ("run2.txt", "2\n");
  put ("run1.txt", "1\n");
  assert_reads ("run1 (1) (2) (10)", 0);
}

static void
test_skips_what_is_no_result (void)
{
  put ("a.json", UNITY_RUN (UNITY_TEST));
  put ("decoy.json", UNITY_RUN (""));
  put ("README.md", "# Results\n\n| name | value |\n|-|-|\n| cpu | fast |\n");
  put ("settings.json", "{\"a\": 1, // why\n}");
  put ("build.log", "12:00:01 started\n12:00:09 done\n");
  put ("stderr.log", "");
  put ("status", "0\n");
  put (".hidden", "1\n2\n");
  assert_reads ("T:m ns (1 2)", 6);
}

static void
test_special_files (void)
{
  g_autofree char *before = g_get_current_dir ();

  put ("a.csv", "name,value\na,1\n");
  g_assert_cmpint (g_chdir (get_folder ()), ==, 0);
  g_assert_cmpint (mkfifo ("fifo.json", 0600), ==, 0);
  g_assert_cmpint (symlink ("/dev/zero", "device.json"), ==, 0);
  g_assert_cmpint (symlink ("loop.json", "loop.json"), ==, 0);
  g_assert_cmpint (symlink ("a.csv", "latest.csv"), ==, 0);
  g_assert_cmpint (symlink (".", "here"), ==, 0);
  assert_reads ("a (1)", 5);

  /* GLib's clean-up would follow this link. */
  g_assert_cmpint (g_unlink ("here"), ==, 0);
  g_assert_cmpint (g_chdir (before), ==, 0);
}

static void
test_damage_is_an_error (void)
{
  assert_refused (TARE_ERROR_NO_RESULTS, "The folder is empty");
  put ("notes.txt", "Nothing to see\n");
  assert_refused (TARE_ERROR_NO_RESULTS, "notes.txt");
  put ("a.json", UNITY_RUN (UNITY_TEST));
  put ("b.json", "{\"TestSuite\": \"\", \"Resu");
  assert_refused (TARE_ERROR_DAMAGED, "b.json:1:");
  put ("b.json", "");
  assert_refused (TARE_ERROR_DAMAGED, "b.json: The file is empty");
  put ("b.json", "name,metric,value\nT,m,1 MB\n");
  assert_refused (TARE_ERROR_CONFLICT, "b.json: ");
}

static void
test_one_run_in_two_formats (void)
{
  put ("PerformanceTestResults.json", UNITY_RUN (UNITY_TEST));
  put ("Player.log",
       "##performancetestruninfo2:" UNITY_RUN ("") "\n##performancetestresult2:" UNITY_TEST "\n");
  assert_reads ("T:m ns (1 2)", 1);
}

static void
test_retries (void)
{
  put ("1.json", SUMMARY ("x", "1"));
  put ("2.json", SUMMARY ("y", "2") SUMMARY ("x", "1"));
  put ("3.json", "{\"batch_id\": 1, \"runs\": [" SUMMARY ("z", "null") "]}");
  put ("4.json", "{\"batch_id\": 1, \"runs\": [" SUMMARY ("z", "null") "]}");
  assert_reads ("x> All runs:p95 ns p(1); y> All runs:p95 ns p(1); z> All runs:p95 ns p(1)", 0);
  put ("5.json", SUMMARY ("y", "1"));
  assert_refused (TARE_ERROR_CONFLICT, "5.json: The event “1”");
  put ("5.json", "{\"batch_id\": 1, \"runs\": [" SUMMARY ("x", "null") "]}");
  assert_refused (TARE_ERROR_CONFLICT, "5.json: The batch “1”");
}

static void
note_progress (double fraction, gpointer data)
{
  double *last = data;

  g_assert_cmpfloat (fraction, >, *last);
  *last = fraction;
}

static void
test_progress_and_cancelling (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  double last = 0;
  TareReadContext context = { .cancellable = cancellable, .progress = note_progress, .user_data = &last };

  put ("1.txt", "1\n2\n");
  put ("2.txt", "3\n4\n");
  tare_reading_free (tare_read_path (get_folder (), &context, NULL));
  g_assert_cmpfloat (last, ==, 1);

  g_cancellable_cancel (cancellable);
  g_assert_null (tare_read_path (get_folder (), &context, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/folders/natural-order", test_natural_order);
  g_test_add_func ("/folders/skips-what-is-no-result", test_skips_what_is_no_result);
  g_test_add_func ("/folders/special-files", test_special_files);
  g_test_add_func ("/folders/damage-is-an-error", test_damage_is_an_error);
  g_test_add_func ("/folders/one-run-in-two-formats", test_one_run_in_two_formats);
  g_test_add_func ("/folders/retries", test_retries);
  g_test_add_func ("/folders/progress-and-cancelling", test_progress_and_cancelling);
  return g_test_run ();
}
