/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/reading.h"

#define RUN(facts, results) "{\"TestSuite\": \"Playmode\", " facts "\"Results\": [" results "]}"
#define TEST(groups) "{\"Name\": \"T\", \"Version\": \"2.1\", \"SampleGroups\": [" groups "]}"
#define GROUP(name, unit, samples)                                                                           \
  "{\"Name\": \"" name "\", \"Unit\": " unit ", \"IncreaseIsBetter\": false, \"Samples\": [" samples "]}"
#define SIMPLE TEST (GROUP ("Time", "2", "1, 2"))
#define OLD_TEST                                                                                             \
  "{\"TestName\": \"T\", \"TestVersion\": \"7\", \"SampleGroups\": [{\"Samples\": [60], \"Median\": 1, "     \
  "\"Definition\": {\"Name\": \"FPS\", \"SampleUnit\": 8, \"IncreaseIsBetter\": true}}]}"

static const TestReadCase cases[] = {
  { "new-shape", RUN ("", SIMPLE), "T:Time ns (1000000 2000000)" },
  { "old-shape", RUN ("", OLD_TEST), "T:FPS higher (60)" },
  { "wrapped", "[" RUN ("", OLD_TEST) "," RUN ("", OLD_TEST) "]", "T:FPS higher (60) (60)" },
  { "amid-output", "Running tests\n" RUN ("", OLD_TEST) "\nExiting\n", "T:FPS higher (60)" },
  { "times", RUN ("", TEST (GROUP ("a", "0", "1") "," GROUP ("b", "1", "1") "," GROUP ("c", "3", "1"))),
    "T:a ns (1); T:b ns (1000); T:c ns (1000000000)" },
  { "sizes",
    RUN ("", TEST (GROUP ("a", "4", "1") "," GROUP ("b", "5", "1") "," GROUP ("c", "6", "1") "," GROUP (
                 "d", "7", "1"))),
    "T:a B (1); T:b B (1000); T:c B (1000000); T:d B (1000000000)" },
  { "unit-by-name",
    RUN ("", TEST (GROUP ("a", "\"Microsecond\"", "1") "," GROUP ("b", "\"Undefined\"", "1"))),
    "T:a ns (1000); T:b (1)" },
  { "repeated-test", RUN ("", TEST (GROUP ("a", "0", "1")) "," TEST (GROUP ("a", "1", "1"))),
    "T [occurrence=1 of 2]:a ns (1); T [occurrence=2 of 2]:a ns (1000)" },
  { "empty-samples", RUN ("", TEST (GROUP ("a", "0", "") "," GROUP ("b", "0", "1, NaN"))),
    "T:a ns; T:b ns (1 -1)" },
  { "decoy", RUN ("", ""), "!PerformanceTestRunInfo.json" },
  { "no-samples", RUN ("", TEST ("{\"Name\": \"a\"}")), "!no Samples array" },
  { "foreign", "{\"name\": \"package\", \"version\": \"1.0\"}",
    "!This JSON is not in a benchmark result format" },
};

static void
test_dates (void)
{
  static const char *const runs[] = {
    RUN ("\"Date\": 1600000000, ", SIMPLE),
    RUN ("\"Date\": 1600000000999, ", SIMPLE),
    RUN ("\"StartTime\": 1600000000999.5, ", OLD_TEST),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (TareReading) reading = test_read_text (runs[i]);

      g_assert_cmpint (tare_reading_get_set (reading, 0)->date, ==, 1600000000);
    }
}

static void
test_description (void)
{
  g_autoptr (TareReading) reading = test_read_text (
      RUN ("\"Player\": {\"Platform\": \"LinuxEditor\", \"ScriptingBackend\": \"IL2CPP\"}, \"Editor\": "
           "{\"Version\": \"6000.1\"}, "
           "\"Hardware\": {\"ProcessorType\": \"Chip \", \"ProcessorCount\": 0, \"DeviceModel\": \"\"}, ",
           TEST (GROUP ("Time.GC()", "8", "0.5"))));
  const TareResultSet *set = tare_reading_get_set (reading, 0);

  g_assert_cmpstr (set->label, ==, "data.txt");
  g_assert_cmpstr (set->format, ==, "unity-json");
  g_assert_cmpstr (tare_environment_get (set->environment, TARE_FACT_BACKEND), ==, "Mono");
  g_assert_cmpstr (tare_environment_get (set->environment, TARE_FACT_RUNTIME), ==, "Unity 6000.1");
  g_assert_cmpstr (tare_environment_get (set->environment, TARE_FACT_CPU), ==, "Chip");
  g_assert_null (tare_environment_get (set->environment, TARE_FACT_CORES));
  g_assert_null (tare_environment_get (set->environment, TARE_FACT_DEVICE));
  g_assert_cmpint (tare_result_set_get_series (set, 0)->flags, ==, TARE_SERIES_EXACT);
  g_assert_cmpstr (tare_result_set_get_series (set, 0)->version, ==, "2.1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_read_cases ("/unity-json", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/unity-json/dates", test_dates);
  g_test_add_func ("/unity-json/description", test_description);
  return g_test_run ();
}
