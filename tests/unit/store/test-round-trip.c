/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "base/error.h"
#include "store/history.h"
#include "support/stores.h"

#define N_RANDOM_SETS 60

#define assert_same_bits(a, b) g_assert_cmpmem (&(a), sizeof (a), &(b), sizeof (b))

static char *
draw_text (GRand *random)
{
  static const char *const texts[] = { NULL,       "",  "plain", "'); DROP TABLE sets; --", "línea\n日本語",
                                       "\xff raw", "12" };

  return g_strdup (texts[g_rand_int_range (random, 0, G_N_ELEMENTS (texts))]);
}

static double
draw_sample (GRand *random)
{
  static const double awkward[] = { 0.0, -0.0, 5e-324, 1e100, -1e100, 1, 0.1 };

  return g_rand_boolean (random) ? g_rand_double (random)
                                 : awkward[g_rand_int_range (random, 0, G_N_ELEMENTS (awkward))];
}

static double
draw_figure (GRand *random)
{
  return g_rand_boolean (random) ? NAN : draw_sample (random);
}

static gsize
draw_count (GRand *random)
{
  return g_rand_boolean (random) ? 0 : G_MAXSIZE >> g_rand_int_range (random, 0, 8 * sizeof (gsize));
}

static void
fill_run (TareRun *run, GRand *random)
{
  for (int n = g_rand_int_range (random, 0, 4) * g_rand_int_range (random, 1, 90); n > 0; n--)
    tare_run_add_sample (run, draw_sample (random));
  if (g_rand_boolean (random))
    *tare_run_add_summary (run) =
        (TareRecordedSummary){ draw_count (random),  draw_figure (random), draw_figure (random),
                               draw_figure (random), draw_figure (random), draw_figure (random) };
  run->n_dropped = draw_count (random);
  run->n_captured = draw_count (random);
  run->n_expected = draw_count (random);
  run->order = (gint64) draw_count (random);
  run->duration = draw_figure (random);
  run->pair = g_rand_boolean (random) ? draw_text (random) : NULL;
  run->batch = g_rand_boolean (random) ? draw_text (random) : NULL;
  run->event_id = g_rand_boolean (random) ? draw_text (random) : NULL;
  run->event_digest = g_rand_boolean (random) ? draw_text (random) : NULL;
}

static TareSeries *
draw_series (GRand *random, int number)
{
  g_autofree char *ending = draw_text (random);
  g_autofree char *name = g_strdup_printf ("%d%s", number, ending != NULL ? ending : "");
  TareSeries *series = tare_series_new (name, number % 2 ? "" : "Time", number % 3 ? "ns" : "", number % 3);

  series->flags = g_rand_int_range (random, 0, 2 * TARE_SERIES_SYNTHETIC);
  series->failure = draw_text (random);
  series->version = draw_text (random);
  series->budget = draw_figure (random);
  series->frame_budget = draw_figure (random);
  if (g_rand_boolean (random))
    *tare_series_add_calibration (series) = (TareCalibration){
      g_rand_boolean (random), g_rand_boolean (random), g_rand_int (random),  draw_figure (random),
      draw_figure (random),    draw_figure (random),    draw_figure (random), draw_figure (random),
      draw_figure (random),    draw_figure (random),    draw_figure (random),
    };
  for (int n = g_rand_int_range (random, 0, 6); n > 0; n--)
    fill_run (tare_series_add_run (series), random);
  return series;
}

static TareResultSet *
draw_set (GRand *random)
{
  TareResultSet *set = tare_result_set_new ();

  set->label = draw_text (random);
  set->build = draw_text (random);
  set->origin = draw_text (random);
  set->format = draw_text (random);
  set->samples_flag = draw_text (random);
  set->date = (gint64) draw_count (random);
  for (int n = g_rand_int_range (random, 1, 12); n > 0; n--)
    {
      g_autofree char *key = g_strdup_printf ("fact %d", n);
      g_autofree char *text = draw_text (random);

      tare_environment_set (set->environment, key, text);
      tare_result_set_add_caveat (set, key, text);
      tare_result_set_take_series (set, draw_series (random, n));
    }
  return set;
}

static void
assert_same_run (const TareRun *a, const TareRun *b)
{
  g_assert_cmpmem (a->samples, a->n_samples * sizeof (double), b->samples, b->n_samples * sizeof (double));
  g_assert_cmpmem (a->summary, (a->summary != NULL ? sizeof *a->summary : 0), b->summary,
                   (b->summary != NULL ? sizeof *b->summary : 0));
  g_assert_cmpuint (a->n_dropped, ==, b->n_dropped);
  g_assert_cmpuint (a->n_captured, ==, b->n_captured);
  g_assert_cmpuint (a->n_expected, ==, b->n_expected);
  g_assert_cmpint (a->order, ==, b->order);
  assert_same_bits (a->duration, b->duration);
  g_assert_cmpstr (a->pair, ==, b->pair);
  g_assert_cmpstr (a->batch, ==, b->batch);
  g_assert_cmpstr (a->event_id, ==, b->event_id);
  g_assert_cmpstr (a->event_digest, ==, b->event_digest);
}

static void
assert_same_calibration (const TareCalibration *a, const TareCalibration *b)
{
  gsize figures_size = sizeof *a - offsetof (TareCalibration, iterations);

  g_assert_cmpint (a->is_logged, ==, b->is_logged);
  g_assert_cmpint (a->has_diagnostics, ==, b->has_diagnostics);
  g_assert_cmpuint (a->seed, ==, b->seed);
  g_assert_cmpmem (&a->iterations, figures_size, &b->iterations, figures_size);
}

static void
assert_same_series (const TareSeries *a, const TareSeries *b)
{
  g_assert_cmpstr (a->name, ==, b->name);
  g_assert_cmpstr (a->metric, ==, b->metric);
  g_assert_cmpstr (a->unit, ==, b->unit);
  g_assert_cmpint (a->better, ==, b->better);
  g_assert_cmpint (a->flags, ==, b->flags);
  g_assert_cmpstr (a->failure, ==, b->failure);
  g_assert_cmpstr (a->version, ==, b->version);
  assert_same_bits (a->budget, b->budget);
  assert_same_bits (a->frame_budget, b->frame_budget);
  g_assert_cmpint (a->calibration != NULL, ==, b->calibration != NULL);
  if (a->calibration != NULL && b->calibration != NULL)
    assert_same_calibration (a->calibration, b->calibration);
  g_assert_cmpuint (a->runs->len, ==, b->runs->len);
  for (guint i = 0; i < a->runs->len; i++)
    assert_same_run (tare_series_get_run (a, i), tare_series_get_run (b, i));
}

static void
assert_same_set (const TareResultSet *a, const TareResultSet *b)
{
  g_assert_cmpstr (a->label, ==, b->label);
  g_assert_cmpstr (a->build, ==, b->build);
  g_assert_cmpstr (a->origin, ==, b->origin);
  g_assert_cmpstr (a->format, ==, b->format);
  g_assert_cmpstr (a->samples_flag, ==, b->samples_flag);
  g_assert_cmpint (a->date, ==, b->date);
  g_assert_cmpuint (a->environment->facts->len, ==, b->environment->facts->len);
  for (guint i = 0; i < a->environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (a->environment->facts, TareFact, i);

      g_assert_cmpstr (fact->key, ==, g_array_index (b->environment->facts, TareFact, i).key);
      g_assert_cmpstr (fact->value, ==, tare_environment_get (b->environment, fact->key));
    }
  g_assert_cmpuint (a->caveats->len, ==, b->caveats->len);
  for (guint i = 0; i < a->caveats->len; i++)
    {
      const TareCaveat *first = g_ptr_array_index (a->caveats, i),
                       *second = g_ptr_array_index (b->caveats, i);

      g_assert_cmpstr (first->sentence, ==, second->sentence);
      g_assert_cmpstr (first->detail, ==, second->detail);
    }
  g_assert_cmpuint (a->series->len, ==, b->series->len);
  for (guint i = 0; i < a->series->len; i++)
    assert_same_series (tare_result_set_get_series (a, i), tare_result_set_get_series (b, i));
}

static void
test_every_field (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (TareStore) writer = test_open_store ();
  g_autoptr (TareStore) reader = test_open_store ();

  for (int i = 0; i < N_RANDOM_SETS; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TareResultSet) set = draw_set (random);
      g_autoptr (TareResultSet) loaded =
          tare_store_load (reader, tare_store_remember (writer, set, NULL), &error);

      g_assert_no_error (error);
      assert_same_set (set, loaded);
    }
}

static void
test_damaged_series (void)
{
  static const char *const damages[] = {
    "UPDATE series SET samples = zeroblob(length(samples))",
    "UPDATE series SET samples = substr(samples, 9)",
    "UPDATE series SET details = x''",
    "UPDATE series SET unit = 'B'",
    "DELETE FROM series WHERE name = 'b'",
  };
  g_autoptr (TareStore) store = test_open_store ();

  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      g_autoptr (GError) error = NULL;
      gint64 id = test_promote (store, "a b", 1 + (double) i);

      test_run_sql (store, damages[i]);
      g_assert_null (tare_store_load (store, id, &error));
      g_assert_error (error, TARE_ERROR, TARE_ERROR_STORE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store/round-trip/every-field", test_every_field);
  g_test_add_func ("/store/round-trip/damaged-series", test_damaged_series);
  return g_test_run ();
}
