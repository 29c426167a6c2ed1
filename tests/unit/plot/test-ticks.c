/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/ticks.h"

#include "model/unit.h"

static void
assert_labels (TareRange range, gboolean is_log, TareMeasure measure, guint most, const char *expected)
{
  TareTicks ticks = tare_ticks_find (&(TareScale){ range, is_log, 0, 100 }, measure, most);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < ticks.n_values; i++)
    {
      g_autofree char *label = tare_ticks_format (&ticks, i, measure);

      g_string_append_printf (labels, "%s%s", i > 0 ? "|" : "", label);
    }
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_times (void)
{
  TareMeasure time = { TARE_UNIT_TIME };

  assert_labels ((TareRange){ 1.95e6, 2.7e6 }, FALSE, time, 5, "2.0 ms|2.2 ms|2.4 ms|2.6 ms");
  assert_labels ((TareRange){ 700e3, 1.25e6 }, FALSE, time, 3, "0.8 ms|1.0 ms|1.2 ms");
  assert_labels ((TareRange){ -1100, 1100 }, FALSE, time, 3, "−1 µs|0 µs|1 µs");
  assert_labels ((TareRange){ 0.1, 0.3 }, FALSE, time, 3, "0.1 ns|0.2 ns|0.3 ns");
  assert_labels ((TareRange){ 1e9 - 1, 1e9 + 1 }, FALSE, time, 3,
                 "0.999999999 s|1.000000000 s|1.000000001 s");
}

static void
test_counts_and_rates (void)
{
  assert_labels ((TareRange){ -0.2, 2.2 }, FALSE, (TareMeasure){ TARE_UNIT_NONE, TRUE }, 10, "0|1|2");
  assert_labels ((TareRange){ 1.9e6, 3.1e6 }, FALSE, (TareMeasure){ "ops/s" }, 3,
                 "2.0M ops/s|2.5M ops/s|3.0M ops/s");
}

static void
test_changes (void)
{
  assert_labels ((TareRange){ -0.12, 0.25 }, FALSE, (TareMeasure){ NULL }, 5, "−10%|0%|+10%|+20%");
  assert_labels ((TareRange){ -0.006, 0.006 }, FALSE, (TareMeasure){ NULL }, 3, "−0.5%|0%|+0.5%");
}

static void
test_logarithmic (void)
{
  TareMeasure time = { TARE_UNIT_TIME };

  assert_labels ((TareRange){ 150, 6000 }, TRUE, time, 8, "200 ns|500 ns|1 µs|2 µs|5 µs");
  assert_labels ((TareRange){ 0.9, 2e9 }, TRUE, time, 4, "1 ns|1 µs|1 ms|1 s");
  assert_labels ((TareRange){ 95, 125 }, TRUE, time, 3, "100 ns|110 ns|120 ns");
}

static void
test_one_notation (void)
{
  TareMeasure plain = { "" };

  assert_labels ((TareRange){ 9.4e-6, 1.06e-5 }, FALSE, plain, 3, "9.5e-06|1.00e-05|1.05e-05");
  assert_labels ((TareRange){ 9e-7, 2e-4 }, TRUE, plain, 3, "1e-06|1e-05|1e-04");
  assert_labels ((TareRange){ 1.9e-5, 4.1e-5 }, FALSE, plain, 3, "0.00002|0.00003|0.00004");
}

static void
test_any_range (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 3000; trial++)
    {
      gboolean is_log = g_rand_boolean (random);
      double size = pow (10, g_rand_double_range (random, -30, 90));
      double low = is_log || g_rand_boolean (random) ? size : -size;
      double span = size * pow (10, g_rand_double_range (random, -10, 8));
      guint most = g_rand_int_range (random, 4, 20);
      TareMeasure measure = { TARE_UNIT_TIME };
      TareTicks ticks = tare_ticks_find (&(TareScale){ { low, low + span }, is_log, 0, 100 }, measure, most);

      g_assert_cmpuint (ticks.n_values, >=, 1);
      g_assert_cmpuint (ticks.n_values, <=, most);
      g_assert_cmpfloat (ticks.values[0], >=, low - span / 1000);
      g_assert_cmpfloat (ticks.values[ticks.n_values - 1], <=, low + span * 1.001);
      for (guint i = 1; i < ticks.n_values; i++)
        {
          g_autofree char *previous = tare_ticks_format (&ticks, i - 1, measure);
          g_autofree char *label = tare_ticks_format (&ticks, i, measure);

          g_assert_cmpstr (previous, !=, label);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plot/ticks/times", test_times);
  g_test_add_func ("/plot/ticks/counts-and-rates", test_counts_and_rates);
  g_test_add_func ("/plot/ticks/changes", test_changes);
  g_test_add_func ("/plot/ticks/logarithmic", test_logarithmic);
  g_test_add_func ("/plot/ticks/one-notation", test_one_notation);
  g_test_add_func ("/plot/ticks/any-range", test_any_range);
  return g_test_run ();
}
