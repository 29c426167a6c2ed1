/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/joiner.h"

void
tare_joiner_add (TareJoiner *joiner, const char *phrase)
{
  if (phrase == NULL || *phrase == '\0')
    return;
  if (joiner->text == NULL)
    joiner->text = g_string_new (phrase);
  else
    g_string_append (g_string_append (joiner->text, joiner->separator), phrase);
}

void
tare_joiner_take (TareJoiner *joiner, char *phrase)
{
  tare_joiner_add (joiner, phrase);
  g_free (phrase);
}

char *
tare_joiner_finish (TareJoiner *joiner)
{
  return joiner->text != NULL ? g_string_free (g_steal_pointer (&joiner->text), FALSE) : g_strdup ("");
}
