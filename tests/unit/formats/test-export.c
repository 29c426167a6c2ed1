/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#include "formats/export.h"
#include "support/reading.h"
#include "support/sets.h"

static const double samples[] = {
  1, 0.1, -0.0, 1e20, 1e-7, 5e-324, 1e100, 9007199254740994.0, -18399999.999999996
};

/* Every member has a value of its own, so that a lost or swapped one shows. */
static TareResultSet *
make_full_set (void)
{
  TareResultSet *set = tare_result_set_new ();
  TareSeries *series = test_add_run (set, "a \"b\"\n\x1b[1m\x1f e\u0301 😀", samples, G_N_ELEMENTS (samples));
  TareRun *run = tare_series_ensure_run (series);

  set->label = g_strdup ("label");
  set->build = g_strdup ("1.0");
  set->origin = g_strdup ("folder/results.json");
  set->format = g_strdup ("unity-json");
  set->date = 1600000000;
  set->samples_flag = g_strdup ("--repeat");
  tare_environment_set (set->environment, TARE_FACT_CPU, "Chip");
  tare_environment_set (set->environment, TARE_FACT_HOST, "secret-host");
  tare_result_set_add_caveat (set, "Mind %s.", "this");

  series->better = TARE_BETTER_HIGHER;
  series->flags = TARE_SERIES_EXTRA | TARE_SERIES_EXACT | TARE_SERIES_FRAMES | TARE_SERIES_INCIDENTAL_NAME
                  | TARE_SERIES_OUTLIERS_REMOVED | TARE_SERIES_SYNTHETIC;
  series->version = g_strdup ("2");
  series->budget = 1.5;
  series->frame_budget = 2.5;
  *tare_series_add_calibration (series) =
      (TareCalibration){ TRUE, TRUE, G_MAXUINT32, 1, 2, 3, 4, 5, 6, 7, INFINITY };

  run->n_dropped = 1;
  run->n_captured = 2;
  run->n_expected = 3;
  run->pair = g_strdup ("pair");
  run->batch = g_strdup ("batch");
  run->order = G_MAXINT64;
  run->duration = 4.5;
  run->event_id = g_strdup ("event");
  run->event_digest = g_strdup ("digest");
  *tare_run_add_summary (tare_series_add_run (series)) = (TareRecordedSummary){ 9, 1, NAN, 3, 4, 5 };

  series = tare_series_new ("broken", "", "", TARE_BETTER_UNKNOWN);
  tare_series_mark_failed (series, NULL);
  tare_result_set_take_series (set, series);
  return set;
}

static void
assert_same_run (const TareRun *run, const TareRun *expected)
{
  g_assert_true (tare_run_has_same_values (run, expected));
  g_assert_cmpmem (run->summary, (run->summary != NULL ? sizeof *run->summary : 0), expected->summary,
                   (expected->summary != NULL ? sizeof *run->summary : 0));
  g_assert_cmpuint (run->n_dropped, ==, expected->n_dropped);
  g_assert_cmpuint (run->n_captured, ==, expected->n_captured);
  g_assert_cmpuint (run->n_expected, ==, expected->n_expected);
  g_assert_cmpstr (run->pair, ==, expected->pair);
  g_assert_cmpstr (run->batch, ==, expected->batch);
  g_assert_cmpint (run->order, ==, expected->order);
  g_assert_cmpmem (&run->duration, sizeof (double), &expected->duration, sizeof (double));
  g_assert_cmpstr (run->event_id, ==, expected->event_id);
  g_assert_cmpstr (run->event_digest, ==, expected->event_digest);
}

static void
assert_same_series (const TareSeries *series, const TareSeries *expected)
{
  g_assert_cmpstr (series->name, ==, expected->name);
  g_assert_cmpstr (series->metric, ==, expected->metric);
  g_assert_cmpstr (series->unit, ==, expected->unit);
  g_assert_cmpint (series->better, ==, expected->better);
  g_assert_cmpint (series->flags, ==, expected->flags);
  g_assert_cmpstr (series->failure, ==, expected->failure);
  g_assert_cmpstr (series->version, ==, expected->version);
  g_assert_cmpmem (&series->budget, sizeof (double), &expected->budget, sizeof (double));
  g_assert_cmpmem (&series->frame_budget, sizeof (double), &expected->frame_budget, sizeof (double));
  g_assert_cmpuint (series->runs->len, ==, expected->runs->len);
  for (guint i = 0; i < series->runs->len; i++)
    assert_same_run (tare_series_get_run (series, i), tare_series_get_run (expected, i));
}

static void
assert_is_full_set (const TareReading *reading)
{
  g_autoptr (TareResultSet) expected = make_full_set ();
  const TareResultSet *set = tare_reading_get_set (reading, 0);
  const TareCalibration *calibration = tare_result_set_get_series (set, 0)->calibration;
  g_autofree char *caveat = tare_caveat_to_text (g_ptr_array_index (set->caveats, 0));

  g_assert_cmpstr (reading->format, ==, "tare");
  g_assert_cmpstr (set->label, ==, expected->label);
  g_assert_cmpstr (set->build, ==, expected->build);
  g_assert_cmpstr (set->origin, ==, expected->origin);
  g_assert_cmpstr (set->format, ==, expected->format);
  g_assert_cmpint (set->date, ==, expected->date);
  g_assert_cmpstr (set->samples_flag, ==, expected->samples_flag);
  g_assert_cmpstr (tare_environment_get (set->environment, TARE_FACT_HOST), ==, "secret-host");
  g_assert_cmpstr (caveat, ==, "Mind this.");
  g_assert_cmpuint (set->series->len, ==, expected->series->len);
  for (guint i = 0; i < set->series->len; i++)
    assert_same_series (tare_result_set_get_series (set, i), tare_result_set_get_series (expected, i));

  g_assert_true (calibration->is_logged && calibration->has_diagnostics);
  g_assert_cmpuint (calibration->seed, ==, G_MAXUINT32);
  g_assert_cmpmem (&calibration->iterations, 8 * sizeof (double),
                   ((double[]){ 1, 2, 3, 4, 5, 6, 7, INFINITY }), 8 * sizeof (double));
}

static void
test_round_trip (void)
{
  g_autoptr (TareResultSet) set = make_full_set ();
  g_autofree char *text = tare_export_set (set, TARE_EXPORT_PRIVATE);
  g_autoptr (TareReading) reading = test_read_text (text);
  g_autoptr (JsonNode) strict = json_from_string (text, NULL);

  g_assert_nonnull (strict);
  assert_is_full_set (reading);
}

/* Every later release must read this file. Never write it again. */
static void
test_version_1 (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TareReading) reading = tare_read_path (
      g_test_get_filename (G_TEST_DIST, "data", "input", "exported-v1.json", NULL), NULL, &error);

  g_assert_no_error (error);
  assert_is_full_set (reading);
}

static void
test_privacy (void)
{
  g_autoptr (TareResultSet) set = make_full_set ();
  g_autofree char *text = tare_export_set (set, TARE_EXPORT_DEFAULT);

  g_assert_null (strstr (text, "secret-host"));
  g_assert_null (strstr (text, "folder"));
  g_assert_nonnull (strstr (text, "Chip"));
}

#define SERIES "{\"name\": \"a\", \"metric\": \"m\", \"unit\": \"\", \"runs\": [{\"samples\": [1]}]}"

static const TestReadCase cases[] = {
  { "least", "{\"tare_set\": 1, \"series\": [" SERIES "]}", "a:m (1)" },
  { "newer", "{\"tare_set\": 2, \"series\": [" SERIES "]}", "!newer release" },
  { "repeated-series", "{\"tare_set\": 1, \"series\": [" SERIES ",\n" SERIES "]}", "!data.txt:2: This part" },
  { "nameless-series", "{\"tare_set\": 1, \"series\": [{\"runs\": []}]}", "!incomplete" },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/round-trip", test_round_trip);
  g_test_add_func ("/export/version-1", test_version_1);
  g_test_add_func ("/export/privacy", test_privacy);
  test_add_read_cases ("/export", cases, G_N_ELEMENTS (cases));
  return g_test_run ();
}
