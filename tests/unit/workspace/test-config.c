/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "support/stores.h"
#include "workspace/config/config.h"

static TareConfig *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  TareConfig *config = tare_config_parse (text, strlen (text), "tare.ini", &error);

  g_assert_no_error (error);
  return config;
}

static void
test_sections_in_order (void)
{
  g_autoptr (TareConfig) config = parse ("[rule a]\nmatch = A*\nthreshold = 10%\nmin-pairs = 4\n"
                                         "[defaults]\nmin-pairs = 12\n"
                                         "[rule a]\nmatch = AB\nthreshold = 20%\n"
                                         "[input]\ndecimal-mark = comma\n");
  TareSettings settings;
  const char *rule;

  tare_policy_resolve (config->policy, (const char *[]){ "AA", NULL }, "Time", &settings, &rule);
  g_assert_cmpfloat (settings.threshold, ==, 0.1);
  g_assert_cmpuint (settings.min_pairs, ==, 12);
  tare_policy_resolve (config->policy, (const char *[]){ "AB", NULL }, "Time", &settings, &rule);
  g_assert_cmpfloat (settings.threshold, ==, 0.2);
  g_assert_cmpstr (rule, ==, "a");
  g_assert_cmpint (config->read_options->decimal_mark, ==, ',');
}

static void
test_as_people_save_it (void)
{
  static const char *const texts[] = {
    "\xef\xbb\xbf[defaults]\r\nthreshold = 7%\r\n",
    "[defaults]\rthreshold=7",
    "\u00a0\n[\u00a0defaults]\u00a0\n\u00a0threshold\u00a0=\u00a0 7\u202f%\u00a0#\u00a0was 5\n",
    "; top\n\n  [ Defaults ]  # all rows\n\tThreshold\t=\t7 %  ; was 5\n",
    "[defaults]\nthreshold = \"7%\" # caf\xe9\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (TareConfig) config = parse (texts[i]);

      g_assert_cmpfloat (tare_policy_get_general (config->policy)->threshold, ==, 0.07);
    }
}

static void
test_values_keep_their_marks (void)
{
  g_autoptr (TareConfig) config = parse ("[rule sort[int]]\nmatch = Sort #2;n=[1]\nwas = \"a # b\"\n"
                                         "accept = 30% see #12; safer # for now\n");
  TareSettings settings;
  const char *rule;

  tare_policy_resolve (config->policy, (const char *[]){ "Sort #2;n=[1]", NULL }, "Time", &settings, &rule);
  g_assert_cmpstr (rule, ==, "sort[int]");
  g_assert_cmpstr (settings.was, ==, "a # b");
  g_assert_cmpstr (settings.accept_reason, ==, "see #12; safer");
}

static void
test_errors_name_the_line (void)
{
  static const char *const cases[][2] = {
    { "[defaults]\n\ntreshold = 5%\n", "tare.ini:3: *“treshold”*“threshold”*" },
    { "[defaults]\r\nthreshold = much\r\n", "tare.ini:2: “much”*" },
    { "threshold = 5%\n", "tare.ini:1: *[defaults]*" },
    { "# a\n[default]\n", "tare.ini:2: *[default]*[defaults]*" },
    { "[rule]\n", "tare.ini:1: *[rule NAME]*" },
    { "[rule a\n", "tare.ini:1: *cannot be read*" },
    { "[defaults]\nthreshold: 5\n", "tare.ini:2: *key = value*" },
    { "[defaults]\n= 5\n", "tare.ini:2: *key = value*" },
    { "[input]\nthreshold = 5\n", "tare.ini:2: *threshold*" },
    { "[input]\ndirection = up\n", "tare.ini:2: *“up”*lower, higher." },
    { "[defaults]\ncontrol = true\n", "tare.ini:2: *“control”*[rule NAME]*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (tare_config_parse (cases[i][0], strlen (cases[i][0]), "tare.ini", &error));
      g_assert_error (error, TARE_ERROR, TARE_ERROR_USAGE);
      if (!g_pattern_match_simple (cases[i][1], error->message))
        g_test_fail_printf ("“%s” is not like “%s”", error->message, cases[i][1]);
    }
}

static void
test_missing_file (void)
{
  g_autoptr (TareConfig) config = tare_config_load ("no-such.ini", FALSE, NULL);

  g_assert_cmpfloat (tare_policy_get_general (config->policy)->threshold, ==, 0.05);
  g_assert_null (tare_config_load ("no-such.ini", TRUE, NULL));
  g_assert_null (tare_config_load ("/", FALSE, NULL));
}

static gboolean
save_threshold (const char *path, const char *value)
{
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_insert (values, (char *) "threshold", (char *) value);
  return tare_config_save_defaults (path, values, NULL);
}

static void
assert_content (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_saving_keeps_the_rest (void)
{
  static const char *const cases[][3] = {
    { "", "3%", "[defaults]\nthreshold = 3%\n" },
    { "# only", "3%", "# only\n[defaults]\nthreshold = 3%\n" },
    { "\xef\xbb\xbf[defaults]\r\n Threshold=5%  # why\r\n", "3%",
      "\xef\xbb\xbf[defaults]\r\n Threshold=3%  # why\r\n" },
    { "[defaults]\r\ntrim = 1%", "3%", "[defaults]\r\ntrim = 1%\r\nthreshold = 3%\r\n" },
    { "[defaults]\ntrim = 1%\n\n# a\n[rule a]\nthreshold = 9%\n", "3%",
      "[defaults]\ntrim = 1%\nthreshold = 3%\n\n# a\n[rule a]\nthreshold = 9%\n" },
    { "# top\n\n# a\n[rule a]\nthreshold = 9%\n", "3%",
      "# top\n\n[defaults]\nthreshold = 3%\n\n# a\n[rule a]\nthreshold = 9%\n" },
    { "[defaults]\nthreshold = 1\nthreshold = 2\n", "3%", "[defaults]\nthreshold = 1\nthreshold = 3%\n" },
    { "[defaults]\n[rule a]\nthreshold = 9%\n[defaults]\n", "3%",
      "[defaults]\nthreshold = 3%\n[rule a]\nthreshold = 9%\n[defaults]\n" },
    { "[defaults]\nthreshold = 1\n# b\nthreshold = 2\n", NULL, "[defaults]\n# b\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = test_write_file ("tare.ini", cases[i][0]);

      g_assert_true (save_threshold (path, cases[i][1]));
      assert_content (path, cases[i][2]);
    }
}

static void
test_saving_is_careful (void)
{
  g_autofree char *path = test_write_file ("real.ini", "[defaults]\n");
  g_autofree char *link = g_build_filename (g_get_home_dir (), "tare.ini", NULL);

  g_assert_cmpint (symlink (path, link), ==, 0);
  g_assert_false (save_threshold (link, "much"));
  assert_content (path, "[defaults]\n");
  g_assert_true (save_threshold (link, "3%"));
  assert_content (path, "[defaults]\nthreshold = 3%\n");

  g_assert_cmpint (g_remove (link), ==, 0);
  g_assert_true (save_threshold (link, "4%"));
  assert_content (link, "[defaults]\nthreshold = 4%\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/workspace/config/sections-in-order", test_sections_in_order);
  g_test_add_func ("/workspace/config/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/workspace/config/values-keep-their-marks", test_values_keep_their_marks);
  g_test_add_func ("/workspace/config/errors-name-the-line", test_errors_name_the_line);
  g_test_add_func ("/workspace/config/missing-file", test_missing_file);
  g_test_add_func ("/workspace/config/saving-keeps-the-rest", test_saving_keeps_the_rest);
  g_test_add_func ("/workspace/config/saving-is-careful", test_saving_is_careful);
  return g_test_run ();
}
