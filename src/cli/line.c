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

void
tare_line_append_reference (GString *line, const TareEntry *entry)
{
  if (entry->name != NULL)
    tare_line_append_word (line, entry->reference);
  else
    g_string_append_printf (line, " %s", entry->reference);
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

GStrv
tare_line_spell_plan (const TarePlan *plan, const char *name)
{
  const char *command = plan->arms[TARE_ARM_CANDIDATE].command;
  g_auto (GStrv) split = plan->use_shell ? NULL : tare_words_split (command, FALSE, NULL);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  if (plan->clock != TARE_CLOCK_WALL)
    g_strv_builder_add_many (words, "--clock", tare_clock_to_id (plan->clock), NULL);
  if (plan->build != NULL)
    g_strv_builder_add_many (words, "--build", plan->build, NULL);
  if (plan->results != NULL)
    g_strv_builder_add_many (words, "--filter", name, "--results", plan->results, NULL);
  if (split == NULL)
    g_strv_builder_add_many (words, "--shell", "--", command, NULL);
  else
    {
      g_strv_builder_add (words, "--");
      g_strv_builder_addv (words, (const char **) split);
    }
  return g_strv_builder_end (words);
}
