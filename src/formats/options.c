/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/options.h"

#include <glib/gi18n.h>

#include "formats/format.h"

typedef struct
{
  const char *word;
  char character;
} NamedCharacter;

static const NamedCharacter decimal_marks[] = { { "point", '.' }, { "comma", ',' }, { NULL } };
static const NamedCharacter delimiters[] = {
  { "comma", ',' }, { "semicolon", ';' }, { "tab", '\t' },
  { "pipe", '|' },  { "space", ' ' },     { "none", TARE_TABLE_NO_DELIMITER },
  { NULL },
};

const TareReadOptionInfo *
tare_read_options_list (void)
{
  static const TareReadOptionInfo keys[] = {
    { "input-format", N_ ("ID"), N_ ("Read files as this format instead of recognising them") },
    { "decimal-mark", "point|comma", N_ ("The decimal mark of the figures in a table") },
    { "delimiter", N_ ("NAME"), N_ ("What separates cells: comma, semicolon, tab, pipe, space or none") },
    { "unit", N_ ("UNIT"), N_ ("The unit of values whose file states none, such as ms") },
    { "direction", "lower|higher", N_ ("Which is better, for values whose file does not say") },
    { "column", N_ ("COLUMN"), N_ ("The column of a table that holds the values, by header or number") },
    { "name-column", N_ ("COLUMN"), N_ ("The column of a table that holds the names, by header or number") },
    { NULL },
  };

  return keys;
}

TareReadOptions *
tare_read_options_new (void)
{
  return g_new0 (TareReadOptions, 1);
}

TareReadOptions *
tare_read_options_copy (const TareReadOptions *options)
{
  TareReadOptions *copy = tare_read_options_new ();

  if (options != NULL)
    {
      *copy = *options;
      copy->format = g_strdup (options->format);
      copy->unit = g_strdup (options->unit);
      copy->column = g_strdup (options->column);
      copy->name_column = g_strdup (options->name_column);
    }
  return copy;
}

void
tare_read_options_free (TareReadOptions *options)
{
  g_free (options->format);
  g_free (options->unit);
  g_free (options->column);
  g_free (options->name_column);
  g_free (options);
}

static void
append_choice (GString *choices, const char *choice)
{
  g_string_append_printf (choices, "%s%s", choices->len > 0 ? ", " : "", choice);
}

static gboolean
refuse_value (const char *key, const char *value, const char *choices, GError **error)
{
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("“%s” is not a value of %s. Choose from: %s."), value,
               key, choices);
  return FALSE;
}

static gboolean
set_character (char *target, const NamedCharacter *names, const char *key, const char *value, GError **error)
{
  g_autoptr (GString) choices = g_string_new (NULL);

  for (; names->word != NULL; names++)
    {
      if (g_ascii_strcasecmp (value, names->word) == 0 || (value[0] == names->character && value[1] == '\0'))
        {
          *target = names->character;
          return TRUE;
        }
      append_choice (choices, names->word);
    }
  return refuse_value (key, value, choices->str, error);
}

static gboolean
set_text (char **target, const char *key, const char *value, GError **error)
{
  if (*value == '\0')
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("%s is empty. Give it a value, or leave it out."),
                   key);
      return FALSE;
    }
  g_free (*target);
  *target = g_utf8_make_valid (value, -1);
  return TRUE;
}

static gboolean
set_format (TareReadOptions *options, const char *key, const char *value, GError **error)
{
  if (tare_formats_find (value) != NULL)
    return set_text (&options->format, key, value, error);

  g_autoptr (GString) choices = g_string_new (NULL);

  for (const TareFormat *const *format = tare_formats_list (); *format != NULL; format++)
    append_choice (choices, (*format)->id);
  return refuse_value (key, value, choices->str, error);
}

static gboolean
set_direction (TareReadOptions *options, const char *key, const char *value, GError **error)
{
  if (tare_better_from_id (value) == TARE_BETTER_UNKNOWN)
    return refuse_value (key, value, "lower, higher", error);
  options->direction = tare_better_from_id (value);
  return TRUE;
}

static gboolean
refuse_key (const char *key, GError **error)
{
  g_autoptr (GString) choices = g_string_new (NULL);

  for (const TareReadOptionInfo *info = tare_read_options_list (); info->key != NULL; info++)
    append_choice (choices, info->key);
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("“%s” is not an input key. Choose from: %s."), key,
               choices->str);
  return FALSE;
}

gboolean
tare_read_options_set (TareReadOptions *options, const char *key, const char *value, GError **error)
{
  if (g_str_equal (key, "input-format"))
    return set_format (options, key, value, error);
  if (g_str_equal (key, "decimal-mark"))
    return set_character (&options->decimal_mark, decimal_marks, key, value, error);
  if (g_str_equal (key, "delimiter"))
    return set_character (&options->delimiter, delimiters, key, value, error);
  if (g_str_equal (key, "unit"))
    return set_text (&options->unit, key, value, error);
  if (g_str_equal (key, "direction"))
    return set_direction (options, key, value, error);
  if (g_str_equal (key, "column"))
    return set_text (&options->column, key, value, error);
  if (g_str_equal (key, "name-column"))
    return set_text (&options->name_column, key, value, error);
  return refuse_key (key, error);
}
