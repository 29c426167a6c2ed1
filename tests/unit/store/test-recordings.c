/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "formats/read.h"
#include "model/naming.h"
#include "store/baselines.h"
#include "store/collection.h"
#include "store/history.h"
#include "store/imports.h"
#include "store/trend.h"
#include "support/sets.h"
#include "support/stores.h"

/* One series of "Parse" for each job, whose samples lie around @level, then twice that, and so on. */
static TareResultSet *
make_jobs (const char *jobs, double level)
{
  TareResultSet *set = tare_result_set_new ();
  g_auto (GStrv) list = g_strsplit (jobs, " ", -1);

  for (guint i = 0; list[i] != NULL; i++)
    {
      g_autoptr (TareIdentity) identity = tare_identity_new ("Parse");
      double middle = level * (i + 1);

      tare_identity_set (identity, "job", list[i]);
      test_add_run (set, tare_result_set_name_benchmark (set, identity, NULL, NULL),
                    (double[]){ middle - 1, middle, middle + 1 }, 3);
    }
  tare_result_set_settle_names (set);
  return set;
}

/* These take @set. */
static TarePromotion
promote (TareStore *store, TareResultSet *set)
{
  g_autoptr (TareResultSet) owned = set;
  TarePromotion promotion;

  g_assert_true (tare_store_promote (store, set, NULL, &promotion, NULL));
  return promotion;
}

static gint64
find_baseline (TareStore *store, TareResultSet *set)
{
  g_autoptr (TareResultSet) owned = set;
  gint64 id;

  g_assert_true (tare_store_find_baseline (store, set, &id, NULL));
  return id;
}

static void
append_point (const TareEntry *entry, const TareSeriesPoint *point, gpointer text)
{
  g_string_append_printf (text, "%g<%g<%g/%u ", point->p25, point->median, point->p75, point->n_runs);
}

static void
assert_trend (TareStore *store, TareResultSet *set, guint index, const char *expected)
{
  g_autoptr (TareResultSet) owned = set;
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_true (
      tare_store_visit_trend (store, set, tare_result_set_get_series (set, index), append_point, text, NULL));
  g_assert_cmpstr (text->str, ==, expected);
}

/* Writes the file anew, at a time of its own. */
static TareResultSet *
read_new_file (const char *content)
{
  static guint64 time = 1000000000;
  g_autofree char *path = test_write_file ("results.csv", content);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_assert_true (g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, time++, 0, NULL, NULL));

  g_autoptr (TareReading) reading = tare_read_path (path, &(TareReadContext){ .records = TRUE }, NULL);

  return tare_result_set_ref (tare_reading_get_set (reading, 0));
}

static void
test_suites_follow_identities (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 alone = promote (store, make_jobs ("A", 10)).set_id;

  test_promote (store, "other", 1);
  g_assert_cmpint (find_baseline (store, make_jobs ("A B", 10)), ==, alone);
  g_assert_cmpint (find_baseline (store, make_jobs ("B C", 10)), ==, alone);

  TarePromotion both = promote (store, make_jobs ("A B", 20));
  TarePromotion apart = promote (store, make_jobs ("C D", 20));

  g_assert_cmpint (both.previous_set_id, ==, alone);
  g_assert_cmpint (apart.previous_set_id, ==, 0);
  g_assert_cmpint (find_baseline (store, make_jobs ("B", 10)), ==, both.set_id);
  g_assert_cmpint (find_baseline (store, make_jobs ("D", 10)), ==, apart.set_id);
}

static void
test_suite_without_identities (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 plain = test_promote (store, "Parse", 1);

  test_promote (store, "other", 1);
  g_assert_cmpint (find_baseline (store, make_jobs ("A B", 10)), ==, plain);
  g_autoptr (TareResultSet) jobs = make_jobs ("A B", 20);
  gint64 found;

  g_assert_true (tare_store_find_baseline (store, jobs, &found, NULL));
  g_assert_cmpint (found, ==, plain);
}

static void
test_trend_follows_identities_without_samples (void)
{
  g_autoptr (TareStore) store = test_open_store ();

  promote (store, make_jobs ("A", 10));
  promote (store, make_jobs ("B A", 20));
  promote (store, make_jobs ("B", 30));
  test_run_sql (store, "DELETE FROM series");
  assert_trend (store, make_jobs ("A B", 1), 0, "9.5<10<10.5/1 39.5<40<40.5/1 ");
  assert_trend (store, make_jobs ("A B", 1), 1, "19.5<20<20.5/1 29.5<30<30.5/1 ");
}

static void
test_trend_leaves_out_what_does_not_compare (void)
{
  g_autoptr (TareStore) store = test_open_store ();

  promote (store, read_new_file ("name,metric,value,unit\na,Time,4,B\n"));
  promote (store, read_new_file ("name,metric,value,unit\na,Time,5,ns\n"));

  TareResultSet *failed = test_make_set ("a", 1);

  tare_series_mark_failed (tare_result_set_find_series (failed, "a", "Time"), NULL);
  promote (store, failed);
  assert_trend (store, test_make_set ("a", 1), 0, "5<5<5/1 ");
}

static void
test_equal_values_are_runs (void)
{
  g_autoptr (TareStore) store = test_open_store ();

  for (const char *digit = "23222423"; *digit != '\0'; digit++)
    {
      g_autofree char *content = g_strdup_printf ("name,metric,value,unit\na,Time,1%c,ns\n", *digit);
      g_autoptr (TareResultSet) set = read_new_file (content);
      TareImportOutcome outcome;

      for (int i = 0; i < 2; i++)
        {
          g_assert_true (
              tare_store_collect (store, "results", &(TareArrival){ set, .joins_unknown = TRUE }, NULL));
          g_assert_true (tare_store_import (store, set, "all", TRUE, &outcome, NULL));
        }
    }

  g_autoptr (TareCollection) collection = tare_store_load_collection (store, "results", NULL);

  g_assert_cmpuint (collection->runs->len, ==, 8);
  assert_trend (store, test_make_set ("a", 1), 0, "12<12<13/8 ");
}

/* Any read of the earlier recordings would find them damaged. */
static void
test_appending_reads_no_earlier_runs (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (TareImportOutcome));

  for (int i = 0; i < 5; i++)
    {
      g_autofree char *json = g_strdup_printf ("{\"batch_id\": \"%d\", \"runs\": [{\"event_id\": \"%d\", "
                                               "\"build\": \"b\", \"pair_id\": \"%d\", \"p95_ms\": 12}]}",
                                               i, i, i);
      g_autoptr (TareReading) reading = tare_read_data (json, strlen (json), "batch.json", NULL, NULL);

      g_assert_true (tare_store_deliver (
          store, &(TareDelivery){ reading->sets, reading->batch_id, reading->batch_digest }, outcomes, NULL));
      if (i > 0)
        test_run_sql (store, "UPDATE series SET checksum = 0 WHERE content IN (SELECT id FROM recordings)");
    }

  g_autoptr (TareEntry) entry = tare_store_find (store, "@b", NULL);

  g_assert_cmpuint (entry->n_runs, ==, 5);
  g_assert_cmpuint (entry->n_recordings, ==, 5);
}

static void
install_version_1 (TareStore *store)
{
  g_autoptr (GFile) packed =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data/store/version-1-history.db.gz", NULL));
  g_autoptr (GFile) file = g_file_new_for_path (tare_store_get_path (store));
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GZlibDecompressor) gunzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GFileInputStream) input = g_file_read (packed, NULL, NULL);
  g_autoptr (GInputStream) unpacked =
      g_converter_input_stream_new (G_INPUT_STREAM (input), G_CONVERTER (gunzip));

  g_assert_true (g_file_make_directory_with_parents (folder, NULL, NULL));

  g_autoptr (GFileOutputStream) output = g_file_create (file, G_FILE_CREATE_NONE, NULL, NULL);

  g_assert_cmpint (g_output_stream_splice (G_OUTPUT_STREAM (output), unpacked,
                                           G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, NULL),
                   >, 0);
}

/* Windows stay open while the store is migrated, by themselves or by another program. */
static void
test_trend_across_the_migration (void)
{
  g_autoptr (TareStore) migrating = test_open_store ();
  g_autoptr (TareStore) other = test_open_store ();

  install_version_1 (migrating);
  for (int round = 0; round < 2; round++)
    {
      for (int i = 0; i < 2; i++)
        assert_trend (i == 0 ? migrating : other, read_new_file ("name,value,unit\nparse,1,ms\n"), 0,
                      "1.015e+07<1.02e+07<1.025e+07/1 1.1225e+07<1.17e+07<1.2175e+07/2 ");
      test_promote (migrating, "new", round);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store/recordings/suites-follow-identities", test_suites_follow_identities);
  g_test_add_func ("/store/recordings/suite-without-identities", test_suite_without_identities);
  g_test_add_func ("/store/recordings/trend-follows-identities",
                   test_trend_follows_identities_without_samples);
  g_test_add_func ("/store/recordings/trend-leaves-out", test_trend_leaves_out_what_does_not_compare);
  g_test_add_func ("/store/recordings/equal-values-are-runs", test_equal_values_are_runs);
  g_test_add_func ("/store/recordings/appending-reads-no-earlier-runs", test_appending_reads_no_earlier_runs);
  g_test_add_func ("/store/recordings/trend-across-the-migration", test_trend_across_the_migration);
  return g_test_run ();
}
