/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/privacy.h"

#include <string.h>

#define PATH_ENDS " \t\n\"'`:;,)"

static gboolean
is_separator (char c)
{
  return c == '/' || c == '\\';
}

static gboolean
ends_folder_name (char c)
{
  return is_separator (c) || strchr (PATH_ENDS, c) != NULL;
}

/* The length of the home folder that @path starts with, or 0. */
static gsize
measure_home (const char *path)
{
  static const char *const parents[] = { "/home/", "/var/home/", "/Users/", "\\Users\\" };
  const char *own = g_get_home_dir ();
  gsize drive = g_ascii_isalpha (path[0]) && path[1] == ':' ? 2 : 0;

  if (!is_separator (path[drive]))
    return 0;
  if (strlen (own) > 1 && g_str_has_prefix (path, own) && ends_folder_name (path[strlen (own)]))
    return strlen (own);

  for (guint i = 0; i < G_N_ELEMENTS (parents); i++)
    if (g_str_has_prefix (path + drive, parents[i]))
      {
        gsize start = drive + strlen (parents[i]);

        /* A Windows account may have spaces in its name. */
        gsize spaced = strcspn (path + start, "/\\\n\"':");
        gsize length = drive > 0 && is_separator (path[start + spaced])
                           ? spaced
                           : strcspn (path + start, "/\\" PATH_ENDS);
        const char *quote = g_strstr_len (path + start, length, "”");

        if (quote != NULL)
          return quote - path;
        return length > 0 ? start + length : 0;
      }
  return 0;
}

char *
tare_privacy_filter (const char *text, gboolean keep_private)
{
  if (keep_private || strpbrk (text, "/\\") == NULL)
    return g_strdup (text);

  GString *out = g_string_new (NULL);

  for (const char *p = text; *p != '\0';)
    {
      gboolean is_within_word = p > text && (g_ascii_isalnum (p[-1]) || strchr ("._~", p[-1]) != NULL);
      gsize length = is_within_word ? 0 : measure_home (p);

      g_string_append_c (out, length > 0 ? '~' : *p);
      p += MAX (length, 1);
    }
  return g_string_free (out, FALSE);
}

char *
tare_privacy_name_row (const TareRow *row, gboolean keep_private)
{
  return tare_privacy_filter (row->name,
                              keep_private || !tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME));
}

gboolean
tare_privacy_covers_ranking (const TareRanking *ranking)
{
  const TareResultSet *set = ranking->sets->pdata[0];

  return ranking->sets->len > 1
         || (set->series->len > 0
             && (tare_result_set_get_series (set, 0)->flags & TARE_SERIES_INCIDENTAL_NAME));
}
