/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/keyword.h"

#include <glib/gi18n.h>

#include "base/error.h"

const TareKeyword *
tare_keywords_find (const TareKeyword *keywords, int value)
{
  for (; keywords->id != NULL; keywords++)
    if (keywords->value == value)
      return keywords;
  return NULL;
}

gboolean
tare_keywords_parse (const TareKeyword *keywords, const char *name, const char *text, int *value,
                     GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (; keywords->id != NULL; keywords++)
    {
      if (g_ascii_strcasecmp (keywords->id, text) == 0)
        {
          *value = keywords->value;
          return TRUE;
        }
      g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", keywords->id);
    }

  g_autofree char *advice = g_strdup_printf (_ ("Give one of these: %s."), ids->str);

  return tare_refuse_value (name, text, advice, error);
}

gboolean
tare_refuse_value (const char *name, const char *text, const char *advice, GError **error)
{
  /* Translators: a value, the name of a setting, and a sentence that says what is allowed. */
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("“%s” is not a value for %s. %s"), text, name, advice);
  return FALSE;
}

gboolean
tare_parse_count (const char *option, const char *text, guint least, guint most, guint *count, GError **error)
{
  guint64 number = *count;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, least, most, &number, NULL))
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("%s: “%s” is not a whole number from %u to %u."),
                   option, text, least, most);
      return FALSE;
    }
  *count = number;
  return TRUE;
}
