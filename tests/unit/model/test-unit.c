/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/unit.h"

static void
assert_normalized (const char *text, const char *unit, double expected_factor)
{
  double factor;

  g_assert_cmpstr (tare_unit_normalize (text, &factor), ==, unit);
  g_assert_cmpfloat (factor, ==, expected_factor);
}

static void
test_normalize (void)
{
  assert_normalized ("ms", "ns", 1e6);
  assert_normalized ("Microseconds", "ns", 1e3);
  assert_normalized ("\u00b5s/op", "ns", 1e3);
  assert_normalized ("\u03bcs", "ns", 1e3);
  assert_normalized ("KB", "B", 1e3);
  assert_normalized ("MiB", "B", 1048576);
  assert_normalized ("MB/s", "MB/s", 1);
  assert_normalized ("allocs/op", "allocs/op", 1);
  assert_normalized ("", "", 1);
}

static void
test_convert (void)
{
  double factor;

  g_assert_true (tare_unit_find_factor ("ops/ms", "ops/s", &factor));
  g_assert_cmpfloat_with_epsilon (factor, 1000, 1e-9);
  g_assert_true (tare_unit_find_factor ("MB/s", "B/s", &factor));
  g_assert_cmpfloat_with_epsilon (factor, 1e6, 1e-6);
  g_assert_false (tare_unit_find_factor ("ms", "B", &factor));
  g_assert_false (tare_unit_find_factor ("ops/s", "B/s", &factor));
  g_assert_false (tare_unit_find_factor ("", "ns", &factor));
}

static void
assert_factor (const char *from, const char *to, double expected)
{
  double factor;

  g_assert_true (tare_unit_find_factor (from, to, &factor));
  g_assert_cmpfloat_with_epsilon (factor, expected, 1e-12 * expected);
}

static void
test_letter_case (void)
{
  double factor;

  assert_normalized ("Mb", "B", 125000);
  assert_normalized ("Kib/op", "B", 128);
  assert_normalized ("bits", "bits", 1);
  assert_normalized ("mb", "B", 1e6);
  assert_normalized ("kb", "B", 1e3);
  assert_normalized ("MS", "ns", 1e6);
  assert_factor ("MEGABITS", "B", 125000);
  assert_factor ("Mb/s", "MB/s", 0.125);
  assert_factor ("ms/frame", "ns/Frame", 1e6);
  assert_factor ("KiB/request", "B/request", 1024);
  assert_factor ("kb/s", "B/s", 125);
  assert_factor ("mb/s", "MB/s", 1);
  assert_factor ("Gbit/sec", "Mb/s", 1000);
  assert_factor ("Mbps", "MB/s", 0.125);
  assert_factor ("MBps", "MB/s", 1);
  assert_factor ("Ops/S", "ops/s", 1);
  g_assert_false (tare_unit_find_factor ("mW", "MW", &factor));
  g_assert_false (tare_unit_find_factor ("mJ/s", "MJ/s", &factor));
  g_assert_cmpint (tare_unit_get_better ("Gbps"), ==, TARE_BETTER_HIGHER);
}

static void
test_direction (void)
{
  g_assert_cmpint (tare_unit_get_better ("us/op"), ==, TARE_BETTER_LOWER);
  g_assert_cmpint (tare_unit_get_better ("ops/s"), ==, TARE_BETTER_HIGHER);
  g_assert_cmpint (tare_unit_get_better ("FPS"), ==, TARE_BETTER_HIGHER);
  g_assert_cmpint (tare_unit_get_better ("widgets"), ==, TARE_BETTER_UNKNOWN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/unit/normalize", test_normalize);
  g_test_add_func ("/unit/convert", test_convert);
  g_test_add_func ("/unit/letter-case", test_letter_case);
  g_test_add_func ("/unit/direction", test_direction);
  return g_test_run ();
}
