/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "support/judging.h"
#include "support/noise.h"

#define N_TRIALS 1000
#define N_SAMPLES 100
#define N_SUITE 6

typedef void (*Plant) (double *samples, gsize n, GRand *random);

static void
add_runs (TareResultSet *set, const char *name, TestMachine *machine, double level, guint n_runs,
          gsize n_samples, Plant plant)
{
  double samples[N_SAMPLES];

  for (guint i = 0; i < n_runs; i++)
    {
      test_machine_run (machine, level, samples, n_samples);
      if (plant != NULL)
        plant (samples, n_samples, machine->random);
      test_add_run (set, name, samples, n_samples);
    }
}

/* The share of comparisons of one benchmark that get each kind of note. */
static void
measure_rates (TestNoise noise, guint n_runs, gsize n_samples, Plant plant,
               double rates[TARE_NOTE_BUILDS + 1])
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1 + noise);

  for (TareNoteKind kind = 0; kind <= TARE_NOTE_BUILDS; kind++)
    rates[kind] = 0;
  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      g_auto (TestCase) test = test_case_new ();
      TestMachine machine = test_machine_new (noise, random);

      test_case_configure (&test, NULL, "resamples", "100", NULL);
      add_runs (test.baseline, "a", &machine, 1e6, n_runs, n_samples, NULL);
      add_runs (test.candidate, "a", &machine, 1e6, n_runs, n_samples, plant);

      const TareRow *row = test_case_judge (&test);

      for (TareNoteKind kind = 0; kind <= TARE_NOTE_BUILDS; kind++)
        if (tare_notes_find (row->notes, kind) != NULL
            || tare_notes_find (test.comparison->notes, kind) != NULL)
          rates[kind] += 1.0 / N_TRIALS;
    }
}

static void
test_clean_data (void)
{
  static const guint shapes[][2] = { { 1, 20 }, { 1, 100 }, { 3, 40 }, { 30, 1 } };
  double rates[TARE_NOTE_BUILDS + 1];

  for (TestNoise noise = 0; noise < TEST_N_NOISES; noise++)
    for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
      {
        measure_rates (noise, shapes[i][0], shapes[i][1], NULL, rates);
        g_test_message ("%s, %u runs of %u: tail %.4f, modes %.4f, drift %.4f", test_noise_get_name (noise),
                        shapes[i][0], shapes[i][1], rates[TARE_NOTE_TAIL], rates[TARE_NOTE_TWO_MODES],
                        rates[TARE_NOTE_DRIFT]);
        for (TareNoteKind kind = 0; kind <= TARE_NOTE_BUILDS; kind++)
          g_assert_cmpfloat (rates[kind], <, 0.02);
      }
}

static void
plant_tail (double *samples, gsize n, GRand *random)
{
  for (gsize i = 0; i < n; i += 25)
    samples[i + g_rand_int_range (random, 0, 25)] *= 10;
}

static void
plant_modes (double *samples, gsize n, GRand *random)
{
  for (gsize i = 0; i < n; i++)
    samples[i] *= g_rand_double (random) < 0.35 ? 1.5 : 1;
}

static void
plant_drift (double *samples, gsize n, GRand *random)
{
  for (gsize i = 0; i < n; i++)
    samples[i] *= 1 + 0.2 * (double) i / (double) n;
}

static void
assert_found (Plant plant, TareNoteKind kind, TestNoise noise)
{
  double rates[TARE_NOTE_BUILDS + 1];

  measure_rates (noise, 1, N_SAMPLES, plant, rates);
  g_test_message ("%s: found in %.4f", test_noise_get_name (noise), rates[kind]);
  g_assert_cmpfloat (rates[kind], >, 0.9);
}

static void
test_planted_tail (void)
{
  /* A spiky baseline has such a tail of its own, so four more spikes are nothing to remark on. */
  for (TestNoise noise = 0; noise < TEST_N_NOISES; noise++)
    if (noise != TEST_NOISE_SPIKY)
      assert_found (plant_tail, TARE_NOTE_TAIL, noise);
}

static void
test_planted_modes (void)
{
  for (TestNoise noise = 0; noise < TEST_N_NOISES; noise++)
    assert_found (plant_modes, TARE_NOTE_TWO_MODES, noise);
}

static void
test_planted_drift (void)
{
  for (TestNoise noise = 0; noise < TEST_N_NOISES; noise++)
    assert_found (plant_drift, TARE_NOTE_DRIFT, noise);
}

static double
measure_slow_frames (TestNoise noise, guint n_hundreds, double factor)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  gsize n = 100 * n_hundreds;
  g_autofree double *frames = g_new (double, n);
  guint n_noted = 0;

  for (guint trial = 0; trial < N_TRIALS / 2; trial++)
    {
      g_auto (TestCase) test = test_case_new ();
      TestMachine machine = test_machine_new (noise, random);

      test_case_configure (&test, NULL, "resamples", "100", NULL);
      test_machine_run (&machine, 1e7, frames, n);
      test_add_run (test.baseline, "a", frames, n)->flags = TARE_SERIES_FRAMES;
      test_machine_run (&machine, 1e7, frames, n);
      for (gsize i = 0; i < n; i += 33)
        frames[i] *= factor;
      test_add_run (test.candidate, "a", frames, n);
      n_noted += tare_notes_find (test_case_judge (&test)->notes, TARE_NOTE_SLOW_FRAMES) != NULL;
    }
  g_test_message ("%s, %zu frames, times %g: noted in %u of %u", test_noise_get_name (noise), n, factor,
                  n_noted, N_TRIALS / 2);
  return 2.0 * n_noted / N_TRIALS;
}

static void
test_slow_frames (void)
{
  for (TestNoise noise = 0; noise < TEST_N_NOISES; noise++)
    {
      for (guint n_hundreds = 1; n_hundreds <= 4; n_hundreds *= 2)
        g_assert_cmpfloat (measure_slow_frames (noise, n_hundreds, 1), <, 0.02);
      if (noise != TEST_NOISE_SPIKY)
        g_assert_cmpfloat (measure_slow_frames (noise, 5, 3), >, 0.9);
    }
}

static double
measure_suite_shifts (TestNoise noise, double factor)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  guint n_noted = 0;

  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      g_auto (TestCase) test = test_case_new ();

      test_case_configure (&test, NULL, "resamples", "100", NULL);
      for (guint i = 0; i < N_SUITE; i++)
        {
          TestMachine machine = test_machine_new (noise, random);
          char name[] = { (char) ('a' + i), '\0' };

          add_runs (test.baseline, name, &machine, 1e6, 1, 30, NULL);
          add_runs (test.candidate, name, &machine, 1e6 * factor, 1, 30, NULL);
        }
      test_case_judge (&test);
      n_noted += tare_notes_find (test.comparison->notes, TARE_NOTE_SUITE_SHIFT) != NULL;
    }
  g_test_message ("%s, times %g: noted in %u of %u", test_noise_get_name (noise), factor, n_noted, N_TRIALS);
  return (double) n_noted / N_TRIALS;
}

static void
test_suite_shift (void)
{
  for (TestNoise noise = 0; noise < TEST_N_NOISES; noise++)
    {
      g_assert_cmpfloat (measure_suite_shifts (noise, 1), <, 0.02);
      g_assert_cmpfloat (measure_suite_shifts (noise, 1.11), >, 0.9);
    }
}

static gboolean
suggests_rename (const char *old_name, const char *new_name)
{
  g_auto (TestCase) test = test_case_new ();
  const double samples[] = { 10, 11, 12 };

  test_add_run (test.baseline, "kept", samples, 3);
  test_add_run (test.candidate, "kept", samples, 3);
  test_add_run (test.baseline, old_name, samples, 3);
  test_add_run (test.candidate, new_name, samples, 3);
  test_case_judge (&test);
  return tare_notes_find (tare_comparison_find_row (test.comparison, new_name, "Time")->notes,
                          TARE_NOTE_LIKELY_RENAME)
         != NULL;
}

static void
test_renames (void)
{
  static const char *const names[] = {
    "Suite.Tests.ListPooling", "Suite.Tests.JsonDecode", "Suite.Tests.RangeQuery",
    "Suite.Tests.HashInsert",  "BenchmarkEncode",        "BenchmarkSort",
    "BenchmarkLookup",         "BM_memcpy/64",           "BM_strlen/64",
    "test_parse_header",       "test_write_file",        "Pack/size=1024-8",
    "Walk/size=1024-8",
  };

  g_assert_true (suggests_rename ("parse", "parse_v2"));
  g_assert_true (suggests_rename ("Suite.ListPooling", "Suite.ListPool"));
  g_assert_true (suggests_rename ("Old.Space.RangeQuery", "New.Space.RangeQuery"));
  g_assert_true (suggests_rename ("json_decode", "JsonDecode"));
  g_assert_true (suggests_rename ("BenchmarkEncode-8", "BenchmarkEncode-16"));
  g_assert_true (suggests_rename ("BenchmarkParse", "BenchmarkParseFast"));
  g_assert_true (suggests_rename ("DecodeJson", "JsonDecode"));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (gsize j = 0; j < i; j++)
      if (suggests_rename (names[i], names[j]))
        g_test_fail_printf ("%s taken for %s", names[j], names[i]);
}

static void
test_set_wide_notes (void)
{
  g_auto (TestCase) test = test_case_new ();
  const double samples[] = { 10, 11, 12, NAN };

  for (const char *const *name = (const char *const[]){ "a", "b", NULL }; *name != NULL; name++)
    {
      test_add_run (test.baseline, *name, samples, 3)->flags =
          TARE_SERIES_SYNTHETIC | TARE_SERIES_OUTLIERS_REMOVED;
      test_add_run (test.candidate, *name, samples, 4);
    }
  tare_environment_set (test.baseline->environment, TARE_FACT_CPU, "Old");
  tare_environment_set (test.candidate->environment, TARE_FACT_CPU, "New");
  tare_environment_set (test.baseline->environment, "mhz", "3000");
  tare_environment_set (test.candidate->environment, "mhz", "3003");

  const TareRow *row = test_case_judge (&test);

  g_assert_cmpuint (tare_notes_count (row->notes), ==, 1);
  g_assert_cmpfloat (tare_notes_find (row->notes, TARE_NOTE_DROPPED)->figures[0], ==, 1);
  g_assert_cmpuint (tare_notes_count (test.comparison->notes), ==, 4);
  g_assert_nonnull (tare_notes_find (test.comparison->notes, TARE_NOTE_IDENTICAL));
  g_assert_nonnull (tare_notes_find (test.comparison->notes, TARE_NOTE_SYNTHETIC));
  g_assert_nonnull (tare_notes_find (test.comparison->notes, TARE_NOTE_OUTLIERS_REMOVED));
  g_assert_cmpstr (tare_notes_find (test.comparison->notes, TARE_NOTE_ENVIRONMENT)->words[0], ==,
                   TARE_FACT_CPU);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/notes/rare-on-clean-data", test_clean_data);
  g_test_add_func ("/notes/planted-tail", test_planted_tail);
  g_test_add_func ("/notes/planted-modes", test_planted_modes);
  g_test_add_func ("/notes/planted-drift", test_planted_drift);
  g_test_add_func ("/notes/slow-frames", test_slow_frames);
  g_test_add_func ("/notes/suite-shift", test_suite_shift);
  g_test_add_func ("/notes/renames", test_renames);
  g_test_add_func ("/notes/said-once-for-the-set", test_set_wide_notes);
  return g_test_run ();
}
