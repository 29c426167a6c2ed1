/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/stand-ins.h"

#include <string.h>

#include "model/parameters.h"

/* No suite nests deeper, and each level costs a lookup of the whole name. */
#define MAX_DEPTH 16

static const char *
get_file (const TareSeries *series)
{
  const char *file = tare_series_get_parameter (series, "file");

  return file != NULL ? file : "";
}

/* The file comes first, so that any start of the name is a key too. */
static char *
make_key (const TareSeries *series)
{
  return g_strconcat (get_file (series), "\n", tare_series_get_plain_name (series), NULL);
}

static gpointer
find_innermost (GHashTable *groups, const TareSeries *series)
{
  g_autofree char *key = make_key (series);
  g_autofree char *file_key = g_strconcat (get_file (series), "\n", get_file (series), NULL);
  gpointer found = g_hash_table_lookup (groups, file_key);
  guint depth = 0;

  for (char *end = key + strlen (get_file (series)); *end != '\0' && depth < MAX_DEPTH; end++)
    if (*end == '/' || g_str_has_prefix (end, " > "))
      {
        g_autofree char *start = g_strndup (key, end - key);
        gpointer group = g_hash_table_lookup (groups, start);

        found = group != NULL ? group : found;
        depth++;
      }
  return found;
}

GHashTable *
tare_result_set_find_stand_ins (const TareResultSet *set, GHashTable *matched, const TareResultSet *other,
                                GHashTable *other_matched)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *stand_ins = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; other != NULL && i < other->series->len; i++)
    {
      TareSeries *series = g_ptr_array_index (other->series, i);

      if ((series->failure != NULL || series->skip_reason != NULL) && !tare_series_has_values (series)
          && !g_hash_table_contains (other_matched, series->name))
        g_hash_table_insert (groups, make_key (series), series);
    }
  for (guint i = 0; set != NULL && g_hash_table_size (groups) > 0 && i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      gpointer group = g_hash_table_contains (matched, series->name) ? NULL : find_innermost (groups, series);

      if (group != NULL && tare_series_has_values (series))
        g_hash_table_insert (stand_ins, series->name, group);
    }
  return stand_ins;
}
