/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/line.h"

#include <string.h>

#include "measure/process/words.h"

void
tare_line_append_word (GString *line, const char *word)
{
  g_autofree char *quoted = tare_words_join ((const char *[]){ word, NULL });

  g_string_append_printf (line, " %s", quoted);
}

/* How many words from @word on give one of @options its value: 0, 1 for "--a=b", or 2 for "--a b". */
static guint
measure_option (const char *const *word, const char *const *options)
{
  g_autofree char *name = g_strndup (*word, strcspn (*word, "="));

  if (!g_strv_contains (options, name))
    return 0;
  return g_str_equal (name, *word) && word[1] != NULL ? 2 : 1;
}

const char *const *
tare_line_append_options (GString *line, const char *const *words, const char *const *options,
                          const char *flag)
{
  for (guint n_left = 0; *words != NULL && !g_str_equal (*words, "--"); words++)
    {
      if (n_left == 0)
        n_left = g_str_equal (*words, flag) ? 1 : measure_option (words, options);
      if (n_left > 0)
        {
          tare_line_append_word (line, *words);
          n_left--;
        }
    }
  return words;
}

void
tare_line_append_all_but (GString *line, const char *const *words, const char *const *options,
                          const char *flag)
{
  for (gboolean is_command = FALSE; *words != NULL;)
    {
      guint n_skipped = is_command ? 0 : g_strcmp0 (*words, flag) == 0 ? 1 : measure_option (words, options);

      is_command |= g_str_equal (*words, "--");
      if (n_skipped == 0)
        tare_line_append_word (line, *words);
      words += MAX (n_skipped, 1);
    }
}
