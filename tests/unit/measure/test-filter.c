/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/filter.h"
#include "measure/process/words.h"

/* Each benchmark is its plain name, and then the name without parameters. */
static void
assert_spelled (TareHarness harness, const char *const *names, const char *expected)
{
  g_autoptr (GPtrArray) benchmarks = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_series_free);

  for (; *names != NULL; names += 2)
    {
      TareSeries *series = tare_series_new (names[0], "Time", TARE_UNIT_TIME, TARE_BETTER_LOWER);

      series->identity = tare_identity_new (names[0]);
      tare_identity_set (series->identity, TARE_PARAMETER_NAME, names[1]);
      g_ptr_array_add (benchmarks, series);
    }

  g_autofree char *filter = tare_filter_spell (harness, "bench", benchmarks);

  g_assert_cmpstr (filter, ==, expected);
}

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_each_syntax (void)
{
  assert_spelled (TARE_HARNESS_GO,
                  NAMES ("p.BenchmarkA", "BenchmarkA", "p.BenchmarkB/a|b/n-16", "BenchmarkB"),
                  "^BenchmarkA$|^BenchmarkB$/^a\\|b$/^n(-[0-9]+)?$");
  assert_spelled (TARE_HARNESS_GOOGLE_BENCHMARK, NAMES ("BM_Fill<int[2]*>/8", "BM_Fill<int[2]*>"),
                  "^BM_Fill<int\\[2]\\*>/8$");
  assert_spelled (TARE_HARNESS_CRITERION, NAMES ("fib/a+b (1.5)", "fib", "x", "x"),
                  "^fib/a\\+b \\(1\\.5\\)$|^x$");
  assert_spelled (TARE_HARNESS_JMH, NAMES ("a.B.run (n=1)", "a.B.run", "a.B.run (n=2)", "a.B.run"),
                  "^a\\.B\\.run$");
  assert_spelled (
      TARE_HARNESS_PYTEST,
      NAMES ("t.py::T::test_a[1-x]", "t.py::T::test_a", "t.py::test_b[a::b or (c]", "t.py::test_b"),
      "test_a[1-x] or test_b[a");
  assert_spelled (TARE_HARNESS_BENCHMARKDOTNET,
                  NAMES ("N.T.ParseA(n: 1)", "N.T.ParseA", "N.T.ParseB", "N.T.ParseB"), "N.T.Parse*");
  assert_spelled (TARE_HARNESS_UNITY, NAMES ("T.Run(\"a;b\")", "T.Run", "!Odd", "!Odd"),
                  "(^|\\.)T\\.Run\\(\"a.b\"\\)$;(^|\\.)!Odd$");
  assert_spelled (TARE_HARNESS_OTHER, NAMES ("a", "a"), ".");
}

static void
test_a_filter_stays_one_word (void)
{
  const char *const filter = "a b|'c'\"$(echo d)`echo e`;*\\ {filter}";
  const struct
  {
    const char *command;
    gboolean use_shell;
  } cases[] = {
    { "printf (%s) x={filter}", FALSE },
    { "printf '(%s)' x={filter}", TRUE },
    { "printf '(%s)' 'x={filter}'", TRUE },
    { "printf '(%s)' \"x={filter}\"", TRUE },
    { "env sh -ec \"printf '(%s)' x={filter}\"", FALSE },
  };
  g_autofree char *expected = g_strdup_printf ("(x=%s)", filter);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (GStrv) words = tare_words_split (cases[i].command, cases[i].use_shell, NULL);
      g_auto (GStrv) filled = tare_filter_insert ((const char *const *) words, filter);
      g_autofree char *output = NULL;

      g_assert_true (
          g_spawn_sync (NULL, filled, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, NULL, NULL));
      g_assert_cmpstr (output, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/filter/each-syntax", test_each_syntax);
  g_test_add_func ("/filter/stays-one-word", test_a_filter_stays_one_word);
  return g_test_run ();
}
