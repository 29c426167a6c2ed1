/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/names.h"

#include <string.h>

gsize
tare_series_measure_namespace (const TareSeries *series)
{
  const char *name = tare_series_get_parameter (series, TARE_PARAMETER_NAME);
  gsize length = 0, i = 0;

  if (series->flags & TARE_SERIES_INCIDENTAL_NAME)
    return 0;
  for (; strchr ("(<[ ", name[i]) == NULL; i++)
    if (i > 0 && g_ascii_isalpha (name[i + 1]) && (name[i] == '.' || (name[i] == ':' && name[i - 1] == ':')))
      length = i + 1;
  return i > 0 && name[i] == '<' && name[i + 1] != '>' && g_str_has_suffix (name, ">") ? i + 1 : length;
}

static gboolean
is_template (const char *name, gsize namespace_length)
{
  return namespace_length > 0 && name[namespace_length - 1] == '<';
}

const char *
tare_name_pool (GStringChunk *names, const GArray *members, gsize skipped)
{
  const char *first = tare_members_get_name (members, 0);
  gsize length = strlen (first);

  for (guint i = 1; i < members->len; i++)
    while (strncmp (first, tare_members_get_name (members, i), length) != 0)
      length--;
  while (length > 0 && strchr ("_.:/ ", first[length - 1]) == NULL)
    length--;

  g_autofree char *pattern = is_template (first, skipped) ? g_strdup_printf ("%.*s*>", (int) skipped, first)
                                                          : g_strdup_printf ("%.*s*", (int) length, first);

  return g_string_chunk_insert_const (names, pattern);
}

const char *
tare_name_variant (GStringChunk *names, const char *name, gsize skipped)
{
  if (!is_template (name, skipped))
    return name + skipped;

  g_autofree char *arguments = g_strndup (name + skipped, strlen (name + skipped) - 1);

  return g_string_chunk_insert_const (names, arguments);
}

void
tare_append_parameter (GString *out, const char *key, const char *value)
{
  if (value == NULL)
    return;
  g_string_append_c (out, '/');
  if (!tare_parameter_is_unnamed (key))
    g_string_append_c (g_string_append (out, key), '=');
  g_string_append (out, value);
}
