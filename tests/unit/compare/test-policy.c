/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "support/judging.h"

static TareSettings
resolve (const TarePolicy *policy, const char *name, const char *expected_rule)
{
  TareSettings settings;
  const char *rule;

  tare_policy_resolve (policy, (const char *[]){ name, NULL }, "Time", &settings, &rule);
  g_assert_cmpstr (rule, ==, expected_rule);
  return settings;
}

static void
test_layers (void)
{
  g_auto (TestCase) test = test_case_new ();

  test_case_configure (&test, NULL, "threshold", "3%", "min-pairs", "10", NULL);
  test_case_configure (&test, "pools", "match", "*Pool*", "threshold", "10 %", "budget", "2 ms", NULL);
  test_case_configure (&test, "lists", "match", "List*", "threshold", "20", NULL);
  test_case_configure (&test, "memory", "metric", "Alloc*", "ignore", "true", NULL);

  g_assert_cmpfloat (resolve (test.policy, "Sort", NULL).threshold, ==, 0.03);
  g_assert_cmpfloat (resolve (test.policy, "SetPool", "pools").threshold, ==, 0.10);
  g_assert_cmpfloat (resolve (test.policy, "ListPool", "lists").threshold, ==, 0.20);
  g_assert_cmpfloat (resolve (test.policy, "ListPool", "lists").budget.value, ==, 2e6);
  g_assert_cmpuint (resolve (test.policy, "ListPool", "lists").min_pairs, ==, 10);

  g_autoptr (TarePolicy) copy = tare_policy_copy (test.policy);

  g_assert_true (tare_policy_override (copy, "threshold", "7", NULL));
  g_assert_cmpfloat (tare_policy_get_general (test.policy)->threshold, ==, 0.03);
  test_case_clear (&test);
  g_assert_cmpfloat (resolve (copy, "ListPool", "lists").threshold, ==, 0.07);
  g_assert_cmpstr (resolve (copy, "ListPool", "lists").budget.unit, ==, "ns");
}

static void
test_threshold_reaches_all_methods (void)
{
  g_auto (TestCase) test = test_case_new ();

  test_case_configure (&test, NULL, "threshold", "3%", NULL);
  test_case_configure (&test, "wide", "match", "a", "welch-improvement", "50%", "threshold", "150%", NULL);

  TareSettings ruled = resolve (test.policy, "a", "wide"), other = resolve (test.policy, "b", NULL);

  g_assert_cmpfloat (ruled.welch_regression, ==, 1.5);
  g_assert_cmpfloat (ruled.exact_change, ==, 1.5);
  g_assert_cmpfloat (ruled.welch_improvement, ==, 0.5);
  g_assert_true (isinf (ruled.welch_far_end));
  g_assert_cmpfloat (other.welch_regression, ==, 0.03);
  g_assert_true (other.has_threshold);
  g_assert_false (tare_settings_get_defaults ()->has_threshold);
}

static void
test_bad_values (void)
{
  static const char *const cases[][3] = {
    { "treshold", "5%", "“threshold”" },   { "macth", "*", "“match”" },
    { "threshold", "five", "percentage" }, { "threshold", "-1%", "from 0" },
    { "threshold", "2,5", "point" },       { "threshold", "nan", "percentage" },
    { "min-pairs", "8.5", "whole" },       { "budget", "1,500 ms", "unit" },
    { "budget", "fast", "unit" },          { "better", "up", "lower, higher" },
    { "ignore", "maybe", "true" },         { "accept", "30 ms", "sign" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TarePolicy) policy = tare_policy_new ();
      g_autoptr (GError) error = NULL;

      tare_policy_begin_section (policy, "rule");
      g_assert_false (tare_policy_set (policy, cases[i][0], cases[i][1], &error));
      g_assert_error (error, TARE_ERROR, TARE_ERROR_USAGE);
      g_assert_nonnull (strstr (error->message, cases[i][2]));
    }
}

static void
test_selection (void)
{
  g_auto (TestCase) test = test_case_new ();

  test_case_configure (&test, "cpu", "match", "a*", "metric", "CPU*", NULL);
  g_assert_true (tare_policy_selects (test.policy, (const char *[]){ "a", NULL }, "CPU time", TRUE));
  g_assert_false (tare_policy_selects (test.policy, (const char *[]){ "b", NULL }, "CPU time", TRUE));
  tare_policy_add_filter (test.policy, "f[x]*");
  g_assert_true (tare_policy_selects (test.policy, (const char *[]){ "f[x]/8", NULL }, "Time", FALSE));
  g_assert_false (tare_policy_selects (test.policy, (const char *[]){ "fx", NULL }, "Time", FALSE));
}

static char *
draw_word (GRand *random, const char *letters)
{
  GString *word = g_string_new (NULL);

  for (int n = g_rand_int_range (random, 1, 5); n > 0; n--)
    g_string_append_c (word, letters[g_rand_int_range (random, 0, (int) strlen (letters))]);
  return g_string_free (word, FALSE);
}

/* Rules are looked up by how their globs start, which must find what trying each in turn does. */
static void
test_last_matching_rule_wins (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 300; trial++)
    {
      g_auto (TestCase) test = test_case_new ();
      g_autofree char *name = draw_word (random, "ab"), *alias = draw_word (random, "ab");
      g_autofree char *expected = NULL;
      TareSettings settings;
      const char *found;

      for (int i = 0; i < 6; i++)
        {
          g_autofree char *rule = g_strdup_printf ("%d", i), *glob = draw_word (random, "aabb*?");

          test_case_configure (&test, rule, "match", "a", "match", glob, NULL);
          if (g_pattern_match_simple (glob, name) || g_pattern_match_simple (glob, alias))
            {
              g_free (expected);
              expected = g_strdup (rule);
            }
        }

      g_autoptr (TarePolicy) copy = tare_policy_copy (test.policy);

      tare_policy_resolve (trial % 2 ? copy : test.policy, (const char *[]){ name, alias, NULL }, "Time",
                           &settings, &found);
      g_assert_cmpstr (found, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/policy/layers", test_layers);
  g_test_add_func ("/policy/threshold", test_threshold_reaches_all_methods);
  g_test_add_func ("/policy/bad-values", test_bad_values);
  g_test_add_func ("/policy/selection", test_selection);
  g_test_add_func ("/policy/last-matching-rule", test_last_matching_rule_wins);
  return g_test_run ();
}
