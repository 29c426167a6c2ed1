/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/libtest/suites.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/harnesses/criterion/benchmark.h"

/* Cargo ends the name of an executable in a hyphen and this many hexadecimal digits. */
#define HASH_LENGTH 16

typedef struct
{
  char *executable;
  GChecksum *names; /* of its tests, which identify a suite whose executable is unknown */
} Suite;

typedef struct
{
  const Suite *suite;
  char *name;
  char *message;
  TareLibtestStatus status;
  TareLibtestFigures figures;
  guint place; /* in the roster */
} Test;

struct TareLibtestSuites
{
  TareInput *input;
  GPtrArray *suites;
  GPtrArray *tests;
  char *executable;     /* of the current suite */
  Suite *current;       /* NULL until that has a test */
  GHashTable *failures; /* name to Test, within it */
  gboolean has_measured;
  gboolean has_passed;
};

static void
free_suite (gpointer data)
{
  Suite *suite = data;

  g_free (suite->executable);
  g_checksum_free (suite->names);
  g_free (suite);
}

static void
free_test (gpointer data)
{
  Test *test = data;

  g_free (test->name);
  g_free (test->message);
  g_free (test);
}

TareLibtestSuites *
tare_libtest_suites_new (TareInput *input)
{
  TareLibtestSuites *suites = g_new0 (TareLibtestSuites, 1);

  suites->input = input;
  suites->suites = g_ptr_array_new_with_free_func (free_suite);
  suites->tests = g_ptr_array_new_with_free_func (free_test);
  suites->failures = g_hash_table_new (g_str_hash, g_str_equal);
  return suites;
}

void
tare_libtest_suites_free (TareLibtestSuites *suites)
{
  g_hash_table_unref (suites->failures);
  g_ptr_array_unref (suites->tests);
  g_ptr_array_unref (suites->suites);
  g_free (suites->executable);
  g_free (suites);
}

void
tare_libtest_suites_start (TareLibtestSuites *suites, const char *executable)
{
  g_free (suites->executable);
  suites->executable = g_strdup (executable);
  suites->current = NULL;
  g_hash_table_remove_all (suites->failures);
}

gboolean
tare_libtest_suites_add (TareLibtestSuites *suites, const char *name, TareLibtestStatus status,
                         const TareLibtestFigures *figures, const char *message, GError **error)
{
  suites->has_measured |= status == TARE_LIBTEST_MEASURED;
  suites->has_passed |= status == TARE_LIBTEST_PASSED;

  /* Every ordinary test is "ignored" too, so only a reason marks a deliberate skip. */
  if (status == TARE_LIBTEST_PASSED || (status == TARE_LIBTEST_IGNORED && message == NULL))
    return TRUE;
  if (suites->current == NULL)
    {
      suites->current = g_new (Suite, 1);
      *suites->current = (Suite){ g_steal_pointer (&suites->executable), g_checksum_new (G_CHECKSUM_SHA1) };
      g_ptr_array_add (suites->suites, suites->current);
    }

  Test *test = g_new (Test, 1);

  *test = (Test){ suites->current, g_strdup (name), g_strdup (message), status };
  if (figures != NULL)
    test->figures = *figures;
  g_ptr_array_add (suites->tests, test);
  g_checksum_update (suites->current->names, (const guchar *) name, (gssize) strlen (name) + 1);
  if (status == TARE_LIBTEST_FAILED)
    g_hash_table_replace (suites->failures, test->name, test);
  return tare_input_check_counts (suites->input, 0, suites->tests->len, 0, error)
         && tare_input_check_names (suites->input, &(TareSeries){ .name = test->name }, error);
}

void
tare_libtest_suites_explain (TareLibtestSuites *suites, const char *name, TareLines output)
{
  static const char mark[] = " panicked at ";
  Test *test = g_hash_table_lookup (suites->failures, name);

  while (test != NULL && test->message == NULL && tare_lines_next (&output)
         && !tare_lines_has_prefix (&output, "---- "))
    {
      const char *found = memmem (output.start, output.end - output.start, mark, strlen (mark));

      if (found == NULL)
        continue;

      g_autofree char *place = g_strndup (found + strlen (mark), output.end - found - strlen (mark));

      /* Since Rust 1.73 the message has a line of its own. */
      gboolean is_below = g_str_has_suffix (g_strstrip (place), ":") && tare_lines_next (&output);
      g_autofree char *below = is_below ? g_strndup (output.start, output.end - output.start) : NULL;

      test->message = g_strjoin (" ", place, is_below ? g_strstrip (below) : NULL, NULL);
    }
}

/* Criterion joins a group, a function and a value with slashes, and may leave out either of the last two. */
static TareIdentity *
identify (const Test *test)
{
  g_auto (GStrv) parts = g_strsplit (test->name, "/", 3);
  guint n_parts = g_strv_length (parts);
  gboolean has_value = n_parts == 3 || (n_parts == 2 && g_ascii_isdigit (*parts[1]));
  TareIdentity *identity = tare_criterion_identify (&(TareCriterionBenchmark){
      .full_id = test->name,
      .group = parts[0],
      .function = n_parts > 1U + has_value ? parts[1] : NULL,
      .value = has_value ? parts[n_parts - 1] : NULL,
  });
  g_autofree char *binary = g_strdup (test->suite->executable);
  char *hyphen = binary != NULL ? strrchr (binary, '-') : NULL;

  if (hyphen != NULL && strspn (hyphen + 1, "0123456789abcdef") == HASH_LENGTH)
    *hyphen = '\0';
  tare_identity_set (identity, "binary", binary);
  return identity;
}

/* A binary that comes back has run again. Equal names in different binaries are different benchmarks. */
static gboolean
list_benchmarks (const TareLibtestSuites *suites, GPtrArray *roster, TareResultSet *set, GError **error)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < suites->tests->len; i++)
    {
      Test *test = g_ptr_array_index (suites->tests, i);
      const char *executable = test->suite->executable;
      g_autofree char *key =
          g_strjoin ("\n", executable != NULL ? executable : g_checksum_get_string (test->suite->names),
                     test->name, NULL);
      const Test *first = g_hash_table_lookup (firsts, key);

      test->place = first != NULL ? first->place : roster->len;
      if (first != NULL && executable == NULL)
        tare_result_set_add_caveat (set,
                                    N_ ("Benchmarks that repeat are taken as further runs. If they are of "
                                        "different binaries, keep Cargo’s “Running” lines with “2>&1”."),
                                    NULL);
      if (first != NULL)
        continue;
      g_hash_table_insert (firsts, g_steal_pointer (&key), test);
      if (!tare_roster_add (roster, identify (test), suites->input, error))
        return FALSE;
    }
  return TRUE;
}

static void
add_test (TareResultSet *set, const char *name, const Test *test)
{
  static const TareMetric throughput = { "Throughput", "MB/s", TARE_BETTER_HIGHER, TARE_SERIES_EXTRA };
  const TareLibtestFigures *figures = &test->figures;
  TareMetric time = { TARE_METRIC_TIME, *figures->unit != '\0' ? figures->unit : "ns", TARE_BETTER_LOWER };
  TareMetric spread = { "Spread", time.unit, TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA };
  double factor;

  if (test->status == TARE_LIBTEST_FAILED)
    tare_metric_add_failure (&time, set, name, test->message);
  else if (test->status == TARE_LIBTEST_IGNORED)
    tare_metric_add_skip (&time, set, name, test->message);
  else
    {
      TareSeries *series = tare_metric_ensure_series (&time, set, name, &factor);

      tare_run_add_sample (tare_series_add_run (series), figures->median * factor);
      series->resolution = fmax (series->resolution, figures->resolution * factor);
      if (!isnan (figures->spread))
        tare_metric_add_value (&spread, set, name, figures->spread);
      if (!isnan (figures->megabytes_per_second))
        tare_metric_add_value (&throughput, set, name, figures->megabytes_per_second);
    }
}

gboolean
tare_libtest_suites_finish (TareLibtestSuites *suites, GError **error)
{
  TareResultSet *set = tare_input_get_set (suites->input, NULL);
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  if (!suites->has_measured && (suites->has_passed || suites->tests->len == 0))
    return tare_input_fail (suites->input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This is output of Rust tests without benchmark results. Save that of “cargo "
                               "bench”."));
  if (!list_benchmarks (suites, roster, set, error))
    return FALSE;

  g_autoptr (GPtrArray) names = tare_roster_name (roster, set);

  for (guint i = 0; i < suites->tests->len; i++)
    {
      const Test *test = g_ptr_array_index (suites->tests, i);

      add_test (set, g_ptr_array_index (names, test->place), test);
      if (!tare_input_check (suites->input, set, error))
        return FALSE;
    }
  tare_describe_harness (set, "cargo bench", NULL, NULL);
  return TRUE;
}
