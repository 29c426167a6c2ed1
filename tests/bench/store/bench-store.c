/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <math.h>
#include <time.h>

#include "formats/read.h"
#include "store/baselines.h"
#include "store/history.h"
#include "store/imports.h"
#include "store/lookup.h"
#include "store/trend.h"
#include "support/sets.h"
#include "support/stores.h"

/* Times storing and reopening a set beside reading its file, and the store's operations as it fills. It works
 * below TMPDIR, which should be on the kind of disk that matters. */

#define N_REPEATS 7
#define RUNS_PER_BATCH 50

typedef struct
{
  char *file;
  char *database;
  TareResultSet *set;
  gint64 id;
  guint n_batches;
} Scene;

typedef void (*Step) (Scene *scene);

static void
append_figures (GString *json, GRand *random, guint n)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < n; i++)
    {
      g_string_append (json, i > 0 ? "," : "");
      g_string_append (json, g_ascii_formatd (text, sizeof text, "%.10f", test_draw_normal (random, 5, 0.2)));
    }
}

static GString *
make_many_series (GRand *random)
{
  GString *json = g_string_new ("{\"TestSuite\": \"Playmode\", \"Results\": [");

  for (guint i = 0; i < 2000; i++)
    {
      g_string_append_printf (
          json,
          "%s{\"Name\": \"Suite.Test%u\", \"SampleGroups\": [{\"Name\": \"Time\", \"Unit\": 2, "
          "\"Samples\": [",
          i > 0 ? "," : "", i);
      append_figures (json, random, 1000);
      g_string_append (json, "]}]}");
    }
  return g_string_append (json, "]}");
}

static GString *
make_many_runs (GRand *random)
{
  GString *json =
      g_string_new ("{\"results\": [{\"command\": \"work\", \"mean\": 5, \"stddev\": 0.2, \"times\": [");

  append_figures (json, random, 100000);
  return g_string_append (json, "]}]}");
}

static void
read_file (Scene *scene)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TareReading) reading =
      tare_read_path (scene->file, &(TareReadContext){ .records = TRUE }, &error);

  g_assert_no_error (error);
  scene->set = tare_result_set_ref (tare_reading_get_set (reading, 0));
}

static void
store_set (Scene *scene)
{
  g_autoptr (TareStore) store = tare_store_new (scene->database, "/project");
  TarePromotion promotion;

  g_assert_true (tare_store_promote (store, scene->set, NULL, &promotion, NULL));
  scene->id = promotion.set_id;
}

static void
reopen_set (Scene *scene)
{
  g_autoptr (TareStore) store = tare_store_new (scene->database, "/project");

  g_assert_true (tare_store_find_baseline (store, NULL, &scene->id, NULL));
  scene->set = tare_store_load (store, scene->id, NULL);
  g_assert_nonnull (scene->set);
}

static void
look_up (Scene *scene)
{
  g_autoptr (TareStore) store = tare_store_new (scene->database, "/project");
  g_autoptr (TareBaseline) baseline = tare_store_look_up_baseline (store, scene->set, NULL);

  g_assert_nonnull (baseline->set);
}

static void
list_sets (Scene *scene)
{
  g_autoptr (TareStore) store = tare_store_new (scene->database, "/project");

  test_count_sets (store);
}

static void
ignore_point (const TareEntry *entry, const TareSeriesPoint *point, gpointer data)
{
}

static void
visit_trend (Scene *scene)
{
  g_autoptr (TareStore) store = tare_store_new (scene->database, "/project");

  g_assert_true (tare_store_visit_trend (store, scene->set, tare_result_set_get_series (scene->set, 0),
                                         ignore_point, NULL, NULL));
}

static void
forget_set (Scene *scene)
{
  g_clear_pointer (&scene->set, tare_result_set_unref);
}

static void
remove_database (Scene *scene)
{
  g_remove (scene->database);
}

static void
make_new_results (Scene *scene)
{
  forget_set (scene);
  scene->set = test_make_set ("a b c d e f g h i j", g_random_double ());
}

/* Prints the least of several timings. */
static void
time_step (const char *title, Step prepare, Step step, Scene *scene)
{
  double wall = INFINITY, cpu = INFINITY;

  for (int i = 0; i < N_REPEATS; i++)
    {
      if (prepare != NULL)
        prepare (scene);

      gint64 start = g_get_monotonic_time ();
      clock_t cpu_start = clock ();

      step (scene);
      wall = fmin (wall, (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND);
      cpu = fmin (cpu, (double) (clock () - cpu_start) * 1000 / CLOCKS_PER_SEC);
    }
  g_print ("  %-8s %8.1f ms wall %8.1f ms CPU\n", title, wall, cpu);
}

/* Takes @content. */
static void
time_one_set (const char *title, GString *content, Scene *scene)
{
  g_print ("%s (%.1f MB)\n", title, (double) content->len / 1e6);
  g_assert_true (g_file_set_contents (scene->file, content->str, content->len, NULL));
  g_string_free (content, TRUE);
  time_step ("read", forget_set, read_file, scene);
  time_step ("store", remove_database, store_set, scene);
  time_step ("reopen", forget_set, reopen_set, scene);
}

static void
time_history (guint n_sets, Scene *scene)
{
  remove_database (scene);

  TareStore *store = tare_store_new (scene->database, "/project");

  for (guint i = 0; i < n_sets; i++)
    test_promote (store, "a b c d e f g h i j", i + 1);
  tare_store_free (store);

  g_print ("%u stored sets of 10 series\n", n_sets);
  time_step ("store", make_new_results, store_set, scene);
  time_step ("reopen", forget_set, reopen_set, scene);
  time_step ("look up", make_new_results, look_up, scene);
  time_step ("list", NULL, list_sets, scene);
  time_step ("trend", NULL, visit_trend, scene);
}

/* The benchmarks have consecutive numbers. */
static TareResultSet *
make_part (guint first, guint count, const char *branch, GRand *random)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = first; i < first + count; i++)
    g_string_append_printf (names, "%sb%u", i > first ? " " : "", i);

  TareResultSet *set = test_make_set (names->str, g_rand_double_range (random, 1, 2));

  tare_environment_set (set->environment, TARE_FACT_BRANCH, branch);
  return set;
}

/* A new benchmark is the worst case, since every baseline has to be asked for it. */
static void
time_baselines (guint n_branches, guint n_parts, GRand *random, Scene *scene)
{
  remove_database (scene);

  TareStore *store = tare_store_new (scene->database, "/project");
  TarePromotion promotion;

  for (guint i = 0; i <= n_branches + n_parts; i++)
    {
      g_autofree char *branch = i < n_branches ? g_strdup_printf ("branch %u", i) : g_strdup ("main");
      g_autoptr (TareResultSet) set = i < n_branches ? make_part (0, 100, branch, random)
                                      : i == n_branches
                                          ? make_part (0, 1000, branch, random)
                                          : make_part (2 * (i - n_branches), 10, branch, random);

      g_assert_true (tare_store_promote (store, set, NULL, &promotion, NULL));
    }
  tare_store_free (store);

  g_print ("1,000 series with %u partial baselines, beside %u branches of 100 series\n", n_parts, n_branches);
  for (guint n_new = 0; n_new <= 1; n_new++)
    {
      forget_set (scene);
      scene->set = make_part (0, 1000 + n_new, "main", random);
      time_step (n_new == 0 ? "look up" : "one new", NULL, look_up, scene);
    }
}

static void
deliver_batch (TareStore *store, guint number)
{
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (TareImportOutcome));

  g_string_printf (json, "{\"batch_id\": \"%u\", \"runs\": [", number);
  for (guint i = 0; i < RUNS_PER_BATCH; i++)
    g_string_append_printf (json,
                            "%s{\"event_id\": \"%u-%u\", \"build\": \"1.0\", \"scenario\": \"combat\", "
                            "\"pair_id\": \"%u-%u\", \"p95_ms\": 12.%03u%02u, \"memory_mb\": 200}",
                            i > 0 ? "," : "", number, i, number, i, number, i);
  g_string_append (json, "]}");

  g_autoptr (TareReading) reading = tare_read_data (json->str, json->len, "batch.json", NULL, NULL);
  TareDelivery delivery = { reading->sets, reading->batch_id, reading->batch_digest };

  g_assert_true (tare_store_deliver (store, &delivery, outcomes, NULL));
}

static void
deliver_batches (Scene *scene)
{
  g_autoptr (TareStore) store = tare_store_new (scene->database, "/project");

  for (guint i = 0; i < scene->n_batches; i++)
    deliver_batch (store, i);
}

static void
time_deliveries (guint n_batches, Scene *scene)
{
  g_print ("%u batches of %d runs of one build\n", n_batches, RUNS_PER_BATCH);
  scene->n_batches = n_batches;
  time_step ("import", remove_database, deliver_batches, scene);
}

int
main (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree char *folder = g_dir_make_tmp ("tare-bench-XXXXXX", NULL);
  g_autofree char *file = g_build_filename (folder, "results.json", NULL);
  g_autofree char *database = g_build_filename (folder, "tare.db", NULL);
  Scene scene = { file, database };

  time_one_set ("2,000 series of 1,000 samples, Unity JSON", make_many_series (random), &scene);
  time_one_set ("100,000 runs of one sample, hyperfine JSON", make_many_runs (random), &scene);
  time_deliveries (100, &scene);
  time_deliveries (400, &scene);
  for (guint n_sets = 100; n_sets <= 10000; n_sets *= 10)
    time_history (n_sets, &scene);
  time_baselines (2000, 400, random, &scene);

  forget_set (&scene);
  remove_database (&scene);
  g_remove (file);
  return g_rmdir (folder);
}
