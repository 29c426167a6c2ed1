/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holds docs/configuration.md and the help of flags to the table of settings. */

#include <math.h>
#include <string.h>

#include "compare/policy/setting-keys.h"
#include "workspace/config/config.h"

static char *manual;

/* Returns the cells of the table row that starts with @key: the first is empty, the second holds the key. */
static GStrv
find_row (const char *key)
{
  g_autofree char *pattern = g_strdup_printf ("^\\| (`[a-z-]+`, )*`%s`.*", key);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (regex, manual, 0, &match))
    g_error ("The manual has no row for %s", key);

  g_autofree char *row = g_match_info_fetch (match, 0);

  return g_strsplit (row, "|", -1);
}

static void
assert_is_default (const TareSettingKey *key, const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (64);
  g_autoptr (GError) error = NULL;
  TareSettings settings = { 0 };

  tare_setting_key_parse (key, text, strings, &settings, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (tare_setting_key_get_number (key, &settings),
                                  tare_setting_key_get_number (key, tare_settings_get_defaults ()), 1e-9);
}

static void
test_setting (gconstpointer data)
{
  const TareSettingKey *key = data;
  g_auto (GStrv) cells = find_row (key->name);
  g_autofree char *row = g_strjoinv ("|", cells);
  const char *stated = g_strstrip (g_strdelimit (cells[2], "`", ' '));

  /* The keys for rules only come first, and have no default. */
  g_assert_cmpint (strstr (manual, row) < strstr (manual, "## Judging"), ==, key->is_for_rules);
  if (key->is_for_rules)
    return;

  if (!g_str_equal (stated, "none"))
    assert_is_default (key, stated);
  else if (g_str_equal (key->name, "threshold"))
    g_assert_false (tare_settings_get_defaults ()->has_threshold);
  else
    g_assert_true (isnan (tare_setting_key_get_number (key, tare_settings_get_defaults ())));

  for (const TareKeyword *choice = key->choices; choice != NULL && choice->id != NULL; choice++)
    {
      g_autofree char *quoted = g_strdup_printf ("`%s`", choice->id);

      g_assert_nonnull (strstr (row, quoted));
      g_assert_true (key->dialog.title == NULL || choice->title != NULL);
    }

  if (key->flag.help != NULL && g_str_has_suffix (key->flag.help, ")"))
    {
      g_autofree char *in_help = g_strdup (strrchr (key->flag.help, '(') + 1);

      assert_is_default (key, g_strdelimit (in_help, ")", ' '));
    }
}

static void
test_input_keys (void)
{
  for (const TareReadOptionInfo *info = tare_read_options_list (); info->key != NULL; info++)
    {
      g_auto (GStrv) cells = find_row (info->key);

      g_assert_true (strstr (manual, cells[1]) > strstr (manual, "## Reading files"));
    }
}

static void
test_no_other_keys (void)
{
  g_autoptr (GRegex) regex = g_regex_new ("^\\| `([a-z-]+)`", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_regex_match (regex, manual, 0, &match));
  do
    {
      g_autofree char *key = g_match_info_fetch (match, 1);
      gboolean is_known = tare_setting_key_find (key, NULL, NULL) != NULL
                          || g_strv_contains ((const char *[]){ "match", "metric", NULL }, key);

      for (const TareReadOptionInfo *info = tare_read_options_list (); info->key != NULL; info++)
        is_known |= g_str_equal (info->key, key);
      if (!is_known)
        g_test_fail_printf ("The manual has a row for %s, which is no key", key);
    }
  while (g_match_info_next (match, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "docs", "configuration.md", NULL);

  g_assert_true (g_file_get_contents (path, &manual, NULL, NULL));
  for (const TareSettingKey *key = tare_setting_keys; key->name != NULL; key++)
    {
      g_autofree char *name = g_strconcat ("/config-manual/setting/", key->name, NULL);

      g_test_add_data_func (name, key, test_setting);
    }
  g_test_add_func ("/config-manual/input-keys", test_input_keys);
  g_test_add_func ("/config-manual/no-other-keys", test_no_other_keys);
  return g_test_run ();
}
