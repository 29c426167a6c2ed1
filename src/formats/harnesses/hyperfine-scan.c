/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/hyperfine-scan.h"

#include <string.h>

#include "formats/decode/limits.h"

/* Each is tried on every command. */
#define MAX_TEMPLATES 32

typedef struct
{
  char *text;
  guint n_fits;
} Template;

/* Returns the parameter with the longest value that @text starts with, or NULL. */
static const TareParameter *
find_value (const TareIdentity *identity, const char *text)
{
  const TareParameter *found = NULL;

  for (guint i = 0; i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (identity->parameters, TareParameter, i);

      if (*parameter->value == *text && strncmp (text, parameter->value, strlen (parameter->value)) == 0
          && (found == NULL || strlen (parameter->value) > strlen (found->value)))
        found = parameter;
    }
  return found;
}

/* A value may also occur by chance, as 1 does in "gzip -1 part1", so this is only a guess. */
static char *
guess_template (const TareIdentity *identity)
{
  GString *text = g_string_new (NULL);

  for (const char *rest = identity->plain_name; *rest != '\0';)
    {
      const TareParameter *parameter = text->len < TARE_MAX_NAME_LENGTH ? find_value (identity, rest) : NULL;

      if (parameter != NULL)
        g_string_append_printf (text, "{%s}", parameter->key);
      else
        g_string_append_c (text, *rest);
      rest += parameter != NULL ? strlen (parameter->value) : 1;
    }
  return g_string_free (text, FALSE);
}

static gboolean
fits (const char *template, const TareIdentity *identity)
{
  const char *command = identity->plain_name;

  while (*template != '\0')
    {
      gsize key_length = *template == '{' ? strcspn (template + 1, "{}") : 0;
      g_autofree char *key =
          key_length > 0 && template[key_length + 1] == '}' ? g_strndup (template + 1, key_length) : NULL;
      const char *value = key != NULL ? tare_identity_get (identity, key) : NULL;
      gsize length = value != NULL ? strlen (value) : 1;

      if (strncmp (command, value != NULL ? value : template, length) != 0)
        return FALSE;
      command += length;
      template += value != NULL ? key_length + 2 : 1;
    }
  return *command == '\0';
}

/* Of the guesses, the true one fits the most commands. */
void
tare_hyperfine_name_templates (GPtrArray *roster)
{
  g_autoptr (GHashTable) guesses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Template templates[MAX_TEMPLATES];
  guint n_templates = 0;

  for (guint i = 0; i < roster->len && n_templates < MAX_TEMPLATES; i++)
    {
      g_autofree char *guess = guess_template (roster->pdata[i]);

      if (g_hash_table_contains (guesses, guess))
        continue;
      templates[n_templates] = (Template){ guess };
      for (guint j = 0; j < roster->len; j++)
        templates[n_templates].n_fits += fits (guess, roster->pdata[j]);
      n_templates++;
      g_hash_table_add (guesses, g_steal_pointer (&guess));
    }

  for (guint i = 0; i < roster->len; i++)
    {
      TareIdentity *identity = roster->pdata[i];
      const Template *best = NULL;

      for (guint j = 0; j < n_templates; j++)
        if ((best == NULL || templates[j].n_fits > best->n_fits) && fits (templates[j].text, identity))
          best = &templates[j];

      g_autofree char *name = best != NULL ? g_strdup (best->text) : guess_template (identity);

      /* A scan may itself be over "name". */
      tare_identity_set (identity, TARE_PARAMETER_NAME "_",
                         tare_identity_get (identity, TARE_PARAMETER_NAME));
      tare_identity_set (identity, TARE_PARAMETER_NAME, name);
    }
}
