/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "suites.h"

static void
test_false_alarms (gconstpointer recording)
{
  static const guint sizes[] = { 1, 3, 10, 100 }, histories[] = { 0, 2, 10 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (histories); j++)
      {
        const Suite suite = { sizes[i], histories[j], .spacing = 1, .delay = 8 };

        g_assert_cmpfloat (suite_measure (&suite, recording, 600 / sizes[i]).false_alarms, <=, 0.05);
      }
}

static void
test_detection (void)
{
  g_autoptr (Recording) quiet = recording_simulate_quiet ();

  g_assert_cmpfloat (suite_measure (&(Suite){ 10, .one_in = 10, .factor = 1.1 }, quiet, 40).found, >, 0.9);
  g_assert_cmpfloat (suite_measure (&(Suite){ 100, .one_in = 5, .factor = 1.3 }, quiet, 4).found, >, 0.9);
  g_assert_cmpfloat (suite_measure (&(Suite){ 10, 5, 1, .one_in = 1, .factor = 1.3 }, quiet, 20).found, >,
                     0.9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (GError) error = NULL;
  g_autoptr (Recording) recording = recording_load (argv[1], &error);

  g_assert_no_error (error);
  g_test_add_data_func ("/screen/false-alarms-on-a-busy-machine", recording, test_false_alarms);
  g_test_add_func ("/screen/detection-on-a-quiet-machine", test_detection);
  return g_test_run ();
}
