/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/caveat.h"

#include <glib/gi18n.h>

TareCaveat *
tare_caveat_new (const char *sentence, const char *detail)
{
  TareCaveat *caveat = g_new (TareCaveat, 1);

  caveat->sentence = g_strdup (sentence);
  caveat->detail = g_strdup (detail != NULL ? detail : "");
  return caveat;
}

void
tare_caveat_free (TareCaveat *caveat)
{
  g_free (caveat->sentence);
  g_free (caveat->detail);
  g_free (caveat);
}

char *
tare_caveat_to_text (const TareCaveat *caveat)
{
  /* The sentence may come from a file, so it is never used as a printf format. */
  GString *text = g_string_new (*caveat->sentence != '\0' ? gettext (caveat->sentence) : "");

  g_string_replace (text, "%s", caveat->detail, 1);
  return g_string_free (text, FALSE);
}
