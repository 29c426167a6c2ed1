/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/words.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"

#define SHELL_OPERATORS "|&;<>"
#define PLAIN_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "%+,-./:=@_"

/* Returns the first shell operator outside quotes, or 0. */
static char
find_operator (const char *command)
{
  char quote = 0;

  for (const char *c = command; *c != '\0'; c++)
    if (*c == '\\' && quote != '\'' && c[1] != '\0')
      c++;
    else if (*c == quote)
      quote = 0;
    else if (quote == 0 && (*c == '\'' || *c == '"'))
      quote = *c;
    else if (quote == 0 && strchr (SHELL_OPERATORS, *c) != NULL)
      return *c;
  return 0;
}

GStrv
tare_words_split (const char *command, gboolean use_shell, GError **error)
{
  char shell_operator = find_operator (command);
  GStrv words = NULL;

  if (command[strspn (command, " \t\n")] == '\0')
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("A command is empty. Say what to run."));
  else if (use_shell)
    words = g_strdupv ((GStrv) (const char *[]){ "/bin/sh", "-c", command, NULL });
  else if (shell_operator != 0)
    g_set_error (
        error, TARE_ERROR, TARE_ERROR_USAGE,
        _ ("“%s” holds “%c”, which only a shell understands. Run it in a shell (--shell), or put that "
           "part in quotes."),
        command, shell_operator);
  else if (!g_shell_parse_argv (command, NULL, &words, NULL))
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                 _ ("“%s” cannot be split into words. Check that its quotes are closed."), command);
  return words;
}

char *
tare_words_join (const char *const *words)
{
  GString *command = g_string_new (NULL);

  for (const char *const *word = words; *word != NULL; word++)
    {
      gboolean is_plain = **word != '\0' && (*word)[strspn (*word, PLAIN_CHARACTERS)] == '\0';
      g_autofree char *quoted = is_plain ? g_strdup (*word) : g_shell_quote (*word);

      g_string_append_printf (command, "%s%s", word != words ? " " : "", quoted);
    }
  return g_string_free (command, FALSE);
}
