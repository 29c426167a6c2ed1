/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/options.h"

#include <glib/gi18n.h>

#include "base/keyword.h"
#include "formats/format.h"

static const TareKeyword decimal_marks[] = { { "point", '.' }, { "comma", ',' }, { NULL } };
static const TareKeyword delimiters[] = {
  { "comma", ',' }, { "semicolon", ';' }, { "tab", '\t' },
  { "pipe", '|' },  { "space", ' ' },     { "none", TARE_TABLE_NO_DELIMITER },
  { NULL },
};
static const TareKeyword directions[] = { { "lower", TARE_BETTER_LOWER },
                                          { "higher", TARE_BETTER_HIGHER },
                                          { NULL } };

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

/* A character may be named, or stand for itself. */
static gboolean
set_character (char *target, const TareKeyword *choices, const char *key, const char *value, GError **error)
{
  int character = (guchar) value[0];

  if ((tare_keywords_find (choices, character) == NULL || value[1] != '\0')
      && !tare_keywords_parse (choices, key, value, &character, error))
    return FALSE;
  *target = (char) character;
  return TRUE;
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
  const TareFormat *const *formats = tare_formats_list ();
  g_autoptr (GArray) choices = g_array_new (TRUE, FALSE, sizeof (TareKeyword));
  int chosen;

  for (int i = 0; formats[i] != NULL; i++)
    g_array_append_vals (choices, &(TareKeyword){ formats[i]->id, i }, 1);
  return tare_keywords_parse ((TareKeyword *) choices->data, key, value, &chosen, error)
         && set_text (&options->format, key, formats[chosen]->id, error);
}

static gboolean
refuse_key (const char *key, GError **error)
{
  g_autoptr (GString) keys = g_string_new (NULL);

  for (const TareReadOptionInfo *info = tare_read_options_list (); info->key != NULL; info++)
    g_string_append_printf (keys, "%s%s", keys->len > 0 ? ", " : "", info->key);
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("“%s” is not an input key. Choose from: %s."), key,
               keys->str);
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
    return tare_keywords_parse (directions, key, value, (int *) &options->direction, error);
  if (g_str_equal (key, "column"))
    return set_text (&options->column, key, value, error);
  if (g_str_equal (key, "name-column"))
    return set_text (&options->name_column, key, value, error);
  return refuse_key (key, error);
}
