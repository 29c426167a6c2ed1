/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <pango/pango.h>

#include "gui/export/markdown-markup.h"
#include "report/markdown/markdown-escape.h"

static void
assert_shown_as (const char *markdown, const char *expected)
{
  g_autofree char *markup = tare_markdown_to_markup (markdown);
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;

  pango_parse_markup (markup, -1, 0, NULL, &text, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_styles (void)
{
  g_autofree char *strong = tare_markdown_to_markup ("**a** b");

  g_assert_cmpstr (strong, ==, "<span weight='bold'>a</span><span> b</span>");
  assert_shown_as ("**+5%**<br><sub>p < 0.001</sub>", "+5%\np < 0.001");
  assert_shown_as ("**a <sub>b** c</sub>", "a b c");
  assert_shown_as ("`open & <i>", "`open & <i>");
}

static void
test_names_show_as_typed (void)
{
  static const char *const pieces[] = { "a", "é", " ", "`", "**", "|", "\\", "<br>", "<b>", "&amp;", "\n" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 2000; i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      g_autoptr (GString) line = g_string_new ("| ");
      g_auto (GStrv) cells = NULL;

      for (int n = g_rand_int_range (random, 1, 7); n > 0; n--)
        g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      tare_markdown_append_code (line, name->str, TARE_MARKDOWN_IN_TABLE);
      g_string_append (line, " | next |");

      cells = tare_markdown_split_cells (line->str);
      g_assert_cmpuint (g_strv_length (cells), ==, 2);
      assert_shown_as (cells[0], name->str);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/markdown-markup/styles", test_styles);
  g_test_add_func ("/markdown-markup/names-show-as-typed", test_names_show_as_typed);
  return g_test_run ();
}
