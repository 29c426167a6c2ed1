/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "base/error.h"
#include "workspace/config/config.h"
#include "workspace/config/rule.h"

static void
assert_added (TareRule rule, const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *result = tare_rule_add (&rule, text, "tare.ini", &error);

  g_assert_no_error (error);
  g_assert_cmpstr (result, ==, expected);
}

static void
test_goes_last (void)
{
  TareRule rule = { "Sort", "Time", "accept", "30% safer # locking" };

  assert_added (rule, "", "[rule Sort]\nmatch = Sort\nmetric = Time\naccept = \"30% safer # locking\"\n");
  assert_added (rule, "# Ours\r\n[defaults]\r\naccept=1%",
                "# Ours\r\n[defaults]\r\naccept=1%\r\n\r\n"
                "[rule Sort]\r\nmatch = Sort\r\nmetric = Time\r\naccept = \"30% safer # locking\"\r\n");
}

static void
test_edits_its_own_section (void)
{
  assert_added ((TareRule){ "Sort", NULL, "threshold", "9%" },
                "[rule Sort]\nmatch = Sort\nthreshold = 3% # agreed\n[rule b]\nmatch = B\nthreshold = 4%\n",
                "[rule Sort]\nmatch = Sort\nthreshold = 9% # agreed\n[rule b]\nmatch = B\nthreshold = 4%\n");
}

static void
test_leaves_other_sections (void)
{
  TareRule rule = { "Sort", NULL, "budget", "2 ms" };

  /* One of the same title that is for more rows, and its own where a later one has the last word. */
  assert_added (rule, "[rule sort]\nmatch = Sort*\n",
                "[rule sort]\nmatch = Sort*\n\n[rule Sort 2]\nmatch = Sort\nbudget = 2 ms\n");
  assert_added (
      rule, "[rule Sort]\nmatch = Sort\n[defaults]\nbudget = 1 ms\n",
      "[rule Sort]\nmatch = Sort\n[defaults]\nbudget = 1 ms\n\n[rule Sort 2]\nmatch = Sort\nbudget = 2 ms\n");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = { { "", "soon" },
                                          { "[nonsense]\n", "2 ms" },
                                          { "", "2 ms\nignore = true" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (tare_rule_add (&(TareRule){ "Sort", NULL, "budget", cases[i][1] }, cases[i][0],
                                    "tare.ini", &error));
      g_assert_error (error, TARE_ERROR, TARE_ERROR_USAGE);
    }
}

static gboolean
is_matched (const TareConfig *config, const char *name, const char *metric)
{
  TareSettings settings;
  const char *rule;

  tare_policy_resolve (config->policy, (const char *[]){ name, NULL }, metric, &settings, &rule);
  return settings.has_threshold;
}

static void
test_names_stay_text (void)
{
  static const char *const pieces[] = { "a", "*", "?", " ",  "#",  ";", "\"",
                                        "[", "]", "=", "\n", "\t", "é", "\u00a0" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 2000; trial++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      g_autoptr (GError) error = NULL;

      for (int n = g_rand_int_range (random, 1, 7); n > 0; n--)
        g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);

      TareRule rule = { name->str, name->str, "threshold", "9%" };
      g_autofree char *longer = g_strconcat (name->str, "a", NULL);
      g_autofree char *text = tare_rule_add (&rule, "", "tare.ini", &error);

      g_assert_no_error (error);

      g_autoptr (TareConfig) config = tare_config_parse (text, strlen (text), "tare.ini", NULL);

      g_assert_true (is_matched (config, name->str, name->str));
      g_assert_false (is_matched (config, longer, name->str) || is_matched (config, name->str, longer));
      assert_added (rule, text, text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workspace/rule/goes-last", test_goes_last);
  g_test_add_func ("/workspace/rule/edits-its-own-section", test_edits_its_own_section);
  g_test_add_func ("/workspace/rule/leaves-other-sections", test_leaves_other_sections);
  g_test_add_func ("/workspace/rule/refusals", test_refusals);
  g_test_add_func ("/workspace/rule/names-stay-text", test_names_stay_text);
  return g_test_run ();
}
