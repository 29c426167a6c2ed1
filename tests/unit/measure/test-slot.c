/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/slot.h"
#include "stopwatch/lap.h"
#include "support/sets.h"

static const TareRun *
get_only_run (const TareResultSet *slot, const char *metric)
{
  const TareSeries *series = tare_result_set_find_series (slot, "sort", metric);

  g_assert_cmpuint (series->runs->len, ==, 1);
  return tare_series_get_run (series, 0);
}

static void
test_executions_are_samples (void)
{
  const TareLap both[] = {
    { .wall_time = 50, .user_time = 30, .system_time = 4, .peak_memory = 4096, .processor = 3 },
    { .wall_time = 60, .user_time = 40, .system_time = 5, .peak_memory = 8192, .processor = -1 },
  };
  g_autoptr (GArray) laps = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (TareLap)), both, 2);
  g_autoptr (TareResultSet) slot =
      tare_slot_new_timed ("sort", laps, &(TareTiming){ .clock = TARE_CLOCK_WALL });

  tare_slot_add_diagnostics (slot, "another name", laps);
  g_assert_cmpfloat (get_only_run (slot, "Time")->samples[1], ==, 60);
  g_assert_cmpfloat (get_only_run (slot, "CPU time")->samples[0], ==, 34);
  g_assert_cmpfloat (get_only_run (slot, "Peak memory")->samples[1], ==, 8192);
  g_assert_cmpuint (get_only_run (slot, "Processor")->n_samples, ==, 1);

  g_autoptr (TareResultSet) duet = tare_slot_new_timed ("sort", laps, &(TareTiming){ TARE_CLOCK_CPU, TRUE });

  g_assert_cmpuint (get_only_run (duet, "CPU time")->n_samples, ==, 1);
  g_assert_cmpfloat (get_only_run (duet, "CPU time")->samples[0], ==, 39.5);
}

static void
test_neighbours_pair_and_eight_slots_make_a_batch (void)
{
  static const struct
  {
    guint order;
    const char *pair, *batch;
  } cases[] = { { 1, "1", "1" }, { 2, "1", "1" }, { 3, "2", "1" },
                { 8, "4", "1" }, { 9, "5", "2" }, { 64, "32", "8" } };
  g_autoptr (TareResultSet) reported = tare_result_set_new ();

  test_name_pairs (test_add_run (reported, "sort", (double[]){ 1 }, 1), 4);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TareResultSet) slot = tare_slot_new_reported (reported);

      tare_slot_set_duration (slot, 2e7);
      tare_slot_place (slot, cases[i].order, TARE_N_ARMS, TRUE);
      g_assert_cmpstr (get_only_run (slot, "Time")->pair, ==, cases[i].pair);
      g_assert_cmpstr (get_only_run (slot, "Time")->batch, ==, cases[i].batch);
      g_assert_cmpint (get_only_run (slot, "Time")->order, ==, cases[i].order);
      g_assert_cmpfloat (get_only_run (slot, "Time")->duration, ==, 2e7);
    }
}

static void
test_pooling_keeps_summaries_and_coverage (void)
{
  g_autoptr (TareResultSet) reported = tare_result_set_new ();
  TareSeries *series = test_add_run (reported, "sort", (double[]){ 1, 2, 3 }, 3);

  tare_series_ensure_run (series)->n_expected = 6;
  tare_run_add_summary (tare_series_add_run (series))->mean = 9;

  g_autoptr (TareResultSet) slot = tare_slot_new_reported (reported);
  const TareRun *run = get_only_run (slot, "Time");

  g_assert_cmpuint (run->n_samples, ==, 4);
  g_assert_cmpfloat (run->samples[3], ==, 9);
  g_assert_cmpfloat (tare_run_get_coverage (run), ==, 0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/measure/slot/timed", test_executions_are_samples);
  g_test_add_func ("/measure/slot/place", test_neighbours_pair_and_eight_slots_make_a_batch);
  g_test_add_func ("/measure/slot/pool", test_pooling_keeps_summaries_and_coverage);
  return g_test_run ();
}
