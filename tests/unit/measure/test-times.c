/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/plan.h"
#include "measure/progress.h"

static void
test_lengths_of_time_are_parsed (void)
{
  static const struct
  {
    const char *text;
    double time;
  } cases[] = { { "30", 30e9 }, { "0.5", 5e8 }, { "20ms", 2e7 }, { " 2 min ", 120e9 }, { "0", 0 } };
  static const char *const refused[] = { "", "ms", "-1", "nan", "inf", "1,5", "3 MB", "1e30" };
  double time;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_true (tare_plan_parse_time (cases[i].text, &time, NULL));
      g_assert_cmpfloat (time, ==, cases[i].time);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (tare_plan_parse_time (refused[i], &time, NULL));
}

static void
test_time_left_takes_a_fitting_unit (void)
{
  static const struct
  {
    double seconds;
    const char *text;
  } cases[] = {
    { -5, "About 1 second left" },
    { 44.5, "About 45 seconds left" },
    { 170, "About 3 minutes left" },
    { 11000, "About 3 hours left" },
  };
  const gint64 now = 100 * G_TIME_SPAN_SECOND;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TareProgress progress = { TARE_STAGE_MEASURING, .n_slots = 64,
                                .expected_end = now + cases[i].seconds * G_USEC_PER_SEC };
      g_autofree char *text = tare_progress_describe_time_left (&progress, now);

      g_assert_cmpstr (text, ==, cases[i].text);
    }
  g_assert_null (tare_progress_describe_time_left (&(TareProgress){ TARE_STAGE_WARMING_UP }, now));
  g_assert_null (
      tare_progress_describe_time_left (&(TareProgress){ TARE_STAGE_MEASURING, .n_slots = 0 }, now));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/measure/times/parse", test_lengths_of_time_are_parsed);
  g_test_add_func ("/measure/times/left", test_time_left_takes_a_fitting_unit);
  return g_test_run ();
}
