/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/error.h"
#include "measure/process/words.h"

static void
test_joined_words_split_back (void)
{
  static const char alphabet[] = "ab '\"\\$|;#*\n\t=-";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 2000; trial++)
    {
      char letters[3][8] = { 0 };
      const char *words[] = { letters[0], letters[1], letters[2], NULL };

      for (int word = 0; word < 3; word++)
        for (int i = g_rand_int_range (random, 0, 8); i > 0; i--)
          letters[word][i - 1] = alphabet[g_rand_int_range (random, 0, sizeof alphabet - 1)];

      g_autofree char *command = tare_words_join (words);
      g_auto (GStrv) split = tare_words_split (command, FALSE, NULL);

      g_assert_cmpstrv (split, words);
    }
}

static void
test_plain_words_are_not_quoted (void)
{
  g_autofree char *command = tare_words_join ((const char *[]){ "./bench", "--size=10", "a b", NULL });

  g_assert_cmpstr (command, ==, "./bench --size=10 'a b'");
}

static void
test_shell_operators_need_a_shell_or_quotes (void)
{
  static const char *const refused[] = {
    "a | b", "a>b", "a && b", "'a'; b", "a '\\' <b", "a \"b", "", " \t"
  };
  static const char *const accepted[] = { "a '|' b", "a \"'>\"", "a \\; b", "a \"\\\"&\"" };

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (tare_words_split (refused[i], FALSE, &error));
      g_assert_error (error, TARE_ERROR, TARE_ERROR_USAGE);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (accepted); i++)
    {
      g_auto (GStrv) words = tare_words_split (accepted[i], FALSE, NULL);

      g_assert_cmpstr (words[0], ==, "a");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/measure/words/round-trip", test_joined_words_split_back);
  g_test_add_func ("/measure/words/plain", test_plain_words_are_not_quoted);
  g_test_add_func ("/measure/words/operators", test_shell_operators_need_a_shell_or_quotes);
  return g_test_run ();
}
