/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/scale.h"

static const TareScale linear = { { 10, 20 }, FALSE, 100, 300 };
static const TareScale logarithmic = { { 1, 1000 }, TRUE, 0, 300 };

static void
assert_range (TareRange range, double low, double high)
{
  g_assert_cmpfloat_with_epsilon (range.low, low, 1e-9);
  g_assert_cmpfloat_with_epsilon (range.high, high, 1e-9);
}

static void
test_map (void)
{
  TareScale upright = { { 0, 1 }, FALSE, 200, 0 };

  g_assert_cmpfloat (tare_scale_map (&linear, 12.5), ==, 150);
  g_assert_cmpfloat (tare_scale_unmap (&linear, 250), ==, 17.5);
  g_assert_cmpfloat (tare_scale_map_clamped (&linear, 1e9), ==, 300);
  g_assert_cmpfloat (tare_scale_map (&upright, 0.25), ==, 150);
  g_assert_cmpfloat_with_epsilon (tare_scale_map (&logarithmic, 10), 100, 1e-9);
  g_assert_cmpfloat_with_epsilon (tare_scale_unmap (&logarithmic, 200), 100, 1e-9);
}

static void
test_pad (void)
{
  assert_range (tare_range_pad ((TareRange){ 10, 20 }, 0.1, FALSE), 9, 21);
  assert_range (tare_range_pad ((TareRange){ 10, 100 }, 1, TRUE), 1, 1000);
  assert_range (tare_range_pad ((TareRange){ -50, -50 }, 0.1, FALSE), -55, -45);
  assert_range (tare_range_pad ((TareRange){ 0, 0 }, 0.1, FALSE), -1, 1);
}

static void
test_zoom_keeps_anchor (void)
{
  assert_range (tare_scale_zoom (&linear, 150, 2, (TareRange){ 0, 100 }, 0), 11.25, 16.25);
  assert_range (tare_scale_zoom (&logarithmic, 0, 3, logarithmic.range, 0), 1, 10);
}

static void
test_zoom_has_limits (void)
{
  TareScale scale = linear;

  assert_range (tare_scale_zoom (&linear, 200, 0.5, (TareRange){ 10, 100 }, 0), 10, 30);
  assert_range (tare_scale_zoom (&linear, 200, 0.01, (TareRange){ 5, 40 }, 0), 5, 40);
  assert_range (tare_scale_zoom (&linear, 200, 100, linear.range, 4), 13, 17);
  for (int i = 0; i < 500; i++)
    scale.range = tare_scale_zoom (&scale, 170, 2, linear.range, 0);
  g_assert_cmpfloat (tare_scale_unmap (&scale, 171), >, tare_scale_unmap (&scale, 170));
}

static void
test_pan (void)
{
  assert_range (tare_scale_pan (&linear, 40, (TareRange){ 0, 100 }), 8, 18);
  assert_range (tare_scale_pan (&linear, -1e6, (TareRange){ 0, 100 }), 90, 100);
  assert_range (tare_scale_pan (&logarithmic, -100, (TareRange){ 1, 1e6 }), 10, 10000);
}

static void
test_spike_is_left_out (void)
{
  static const double sorted[] = { 9, 10, 10, 11, 11, 12, 12, 13, 14, 5000 };
  TareRange core = tare_range_find_core (sorted, G_N_ELEMENTS (sorted));
  TareRange range = core;

  assert_range (core, 10, 14);
  tare_range_include_near (&range, core, sorted, G_N_ELEMENTS (sorted));
  assert_range (range, 9, 14);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plot/scale/map", test_map);
  g_test_add_func ("/plot/scale/pad", test_pad);
  g_test_add_func ("/plot/scale/zoom-keeps-anchor", test_zoom_keeps_anchor);
  g_test_add_func ("/plot/scale/zoom-has-limits", test_zoom_has_limits);
  g_test_add_func ("/plot/scale/pan", test_pan);
  g_test_add_func ("/plot/scale/spike-is-left-out", test_spike_is_left_out);
  return g_test_run ();
}
