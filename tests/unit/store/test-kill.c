/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "store/baselines.h"
#include "store/history.h"
#include "support/sets.h"
#include "support/stores.h"

/* The writer does nothing but open, store and close, so that every kill lands in one of those. */

#define N_KILLS 200
#define KILLS_PER_STORE 20
#define N_SERIES 20
#define N_SAMPLES 500

static TareResultSet *
make_generation (guint32 generation)
{
  TareResultSet *set = tare_result_set_new ();
  double samples[N_SAMPLES];

  set->date = generation;
  for (int i = 0; i < N_SERIES; i++)
    {
      g_autofree char *name = g_strdup_printf ("benchmark %d", i);

      for (int s = 0; s < N_SAMPLES; s++)
        samples[s] = generation * 1e6 + i * N_SAMPLES + s;
      test_add_run (set, name, samples, N_SAMPLES);
    }
  return set;
}

static void
store_generation (const char *path, guint32 generation)
{
  g_autoptr (TareResultSet) set = make_generation (generation);
  g_autoptr (TareStore) store = tare_store_new (path, "/project");
  TarePromotion promotion;

  g_assert_true (tare_store_promote (store, set, "main", &promotion, NULL));
}

/* Returns the last generation that the writer reported as stored. */
static guint32
kill_writer (const char *path, guint32 generation, gulong delay)
{
  int ends[2], status;

  g_assert_cmpint (pipe (ends), ==, 0);

  pid_t writer = fork ();

  g_assert_cmpint (writer, >=, 0);
  if (writer == 0)
    {
      close (ends[0]);
      for (; write (ends[1], &generation, sizeof generation) > 0; generation++)
        store_generation (path, generation + 1);
      _exit (1);
    }

  close (ends[1]);
  g_assert_cmpint (read (ends[0], &generation, sizeof generation), >, 0);
  g_usleep (delay);
  kill (writer, SIGKILL);
  g_assert_cmpint (waitpid (writer, &status, 0), ==, writer);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL);
  while (read (ends[0], &generation, sizeof generation) > 0)
    ;
  close (ends[0]);
  return generation;
}

/* Returns the generation of the baseline, or 0 if there is none yet. */
static guint32
check_baseline (const char *path)
{
  g_autoptr (TareStore) store = tare_store_new (path, "/project");

  if (test_count_sets (store) == 0)
    return 0;

  g_autoptr (TareEntry) entry = tare_store_find (store, "@baseline", NULL);
  g_autoptr (TareResultSet) set = tare_store_load (store, entry->id, NULL);
  g_autoptr (TareResultSet) expected = make_generation (set->date);

  g_assert_cmpstr (entry->name, ==, "main");
  g_assert_cmpuint (test_count_sets (store), ==, set->date);
  g_assert_cmpuint (set->series->len, ==, N_SERIES);
  for (guint i = 0; i < N_SERIES; i++)
    g_assert_true (tare_series_has_same_values (tare_result_set_get_series (set, i),
                                                tare_result_set_get_series (expected, i)));
  return set->date;
}

static void
check_integrity (const char *path)
{
  sqlite3 *database;
  sqlite3_stmt *statement;

  sqlite3_open (path, &database);
  g_assert_cmpint (sqlite3_prepare_v2 (database, "PRAGMA integrity_check", -1, &statement, NULL), ==,
                   SQLITE_OK);
  g_assert_cmpint (sqlite3_step (statement), ==, SQLITE_ROW);
  g_assert_cmpstr ((const char *) sqlite3_column_text (statement, 0), ==, "ok");
  sqlite3_finalize (statement);
  sqlite3_close (database);
}

static void
test_old_or_new_baseline (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (9);
  g_autofree char *probe = test_write_file ("probe.db", "");
  gint64 start = g_get_monotonic_time ();

  store_generation (probe, 1);

  double duration = (double) (g_get_monotonic_time () - start);

  for (int round = 0; round < N_KILLS / KILLS_PER_STORE; round++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%d.db", g_get_home_dir (), round);
      guint32 generation = 0;

      for (int i = 0; i < KILLS_PER_STORE; i++)
        {
          guint32 reported = kill_writer (path, generation, g_rand_double_range (random, 0, 2 * duration));

          generation = check_baseline (path);
          g_assert_true (generation == reported || generation == reported + 1);
          check_integrity (path);
        }
      g_test_message ("%u baselines were stored between %d kills", generation, KILLS_PER_STORE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store/kill/old-or-new-baseline", test_old_or_new_baseline);
  return g_test_run ();
}
