/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/unity/test-list.h"

#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/unity/test-names.h"

typedef struct
{
  const char *name;
  guint run;
  guint first_series;
  guint n_series;
  TareIdentity *identity; /* borrowed while its run is moved; may be NULL */
} Test;

struct TareUnityTestList
{
  GArray *tests;
  GPtrArray *series; /* of all tests, in order */
  GStringChunk *names;
  guint run;
};

TareUnityTestList *
tare_unity_test_list_new (void)
{
  TareUnityTestList *tests = g_new0 (TareUnityTestList, 1);

  tests->tests = g_array_new (FALSE, FALSE, sizeof (Test));
  tests->series = g_ptr_array_new ();
  tests->names = g_string_chunk_new (4096);
  return tests;
}

void
tare_unity_test_list_free (TareUnityTestList *tests)
{
  g_ptr_array_set_free_func (tests->series, (GDestroyNotify) tare_series_free);
  g_ptr_array_unref (tests->series);
  g_array_unref (tests->tests);
  g_string_chunk_free (tests->names);
  g_free (tests);
}

static Test *
get_test (const TareUnityTestList *tests, guint index)
{
  return &g_array_index (tests->tests, Test, index);
}

gboolean
tare_unity_test_list_add (TareUnityTestList *tests, const TareInput *input, const char *name, GError **error)
{
  if (!tare_input_check_names (input, &(TareSeries){ .name = (char *) name }, error))
    return FALSE;

  Test test = { g_string_chunk_insert (tests->names, name), tests->run, tests->series->len };

  g_array_append_val (tests->tests, test);
  return tare_input_check_counts (input, MAX (tests->tests->len, tests->series->len) / (tests->run + 1),
                                  MAX (tests->tests->len, tests->series->len), 0, error);
}

TareSeries *
tare_unity_test_list_add_series (TareUnityTestList *tests, const char *metric, const char *unit,
                                 TareBetter better)
{
  Test *test = get_test (tests, tests->tests->len - 1);
  TareSeries *series = tare_series_new (test->name, metric, unit, better);

  g_ptr_array_add (tests->series, series);
  test->n_series++;
  return series;
}

void
tare_unity_test_list_start_run (TareUnityTestList *tests, gboolean takes_last)
{
  if (tests->tests->len == 0)
    return;
  tests->run++;
  if (takes_last)
    get_test (tests, tests->tests->len - 1)->run = tests->run;
}

/* Returns the names that several of the tests from @start to before @end have. */
static GHashTable *
find_shared_names (const TareUnityTestList *tests, guint start, guint end)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *shared = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = start; i < end; i++)
    if (!g_hash_table_add (names, (gpointer) get_test (tests, i)->name))
      g_hash_table_add (shared, (gpointer) get_test (tests, i)->name);
  return shared;
}

/* Takes @series. */
static void
pool_series (TareResultSet *set, TareSeries *series)
{
  TareSeries *known = tare_result_set_find_series (set, series->name, series->metric);
  double factor;

  if (known == NULL)
    {
      tare_result_set_take_series (set, series);
      return;
    }

  if (!tare_unit_find_factor (series->unit, known->unit, &factor))
    factor = NAN;
  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);
      TareRun *copy = tare_series_add_run (known);

      tare_run_add_samples (copy, run->samples, run->n_samples, factor);
      copy->n_dropped += run->n_dropped;
    }
  tare_series_free (series);
}

static void
move_test (TareUnityTestList *tests, const Test *test, TareResultSet *set)
{
  const char *name = NULL;

  if (test->identity != NULL && test->n_series > 0)
    name = tare_unity_name_test (set, test->identity, test->name);
  for (guint i = 0; i < test->n_series; i++)
    {
      TareSeries *series = g_ptr_array_index (tests->series, test->first_series + i);

      if (name != NULL)
        tare_series_set_name (series, name);
      pool_series (set, series);
    }
}

/* Most tests have neither arguments nor namesakes, and are spared an identity. */
static void
move_run (TareUnityTestList *tests, guint start, guint end, TareResultSet *set)
{
  g_autoptr (GHashTable) shared = find_shared_names (tests, start, end);
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  for (guint i = start; i < end; i++)
    {
      Test *test = get_test (tests, i);

      if (strchr (test->name, '(') != NULL
          || (g_hash_table_size (shared) > 0 && g_hash_table_contains (shared, test->name)))
        g_ptr_array_add (roster, test->identity = tare_unity_identify_test (test->name));
    }
  tare_roster_number (roster);
  for (guint i = start; i < end; i++)
    move_test (tests, get_test (tests, i), set);
}

void
tare_unity_test_list_finish (TareUnityTestList *tests, TareResultSet *set)
{
  for (guint start = 0, end = 1; end <= tests->tests->len; end++)
    if (end == tests->tests->len || get_test (tests, end)->run != get_test (tests, start)->run)
      {
        move_run (tests, start, end, set);
        start = end;
      }
  g_array_set_size (tests->tests, 0);
  g_ptr_array_set_size (tests->series, 0);
}
