/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/names.h"

#include <string.h>

#include "base/terminal.h"

/* In bytes: a longer name sheds namespaces until it is short, if that saves enough. */
#define LONG_LENGTH 40
#define SHORT_LENGTH 32
#define LEAST_SAVING 8

/* A shorter end, such as a file's extension, does not tell benchmarks apart. */
#define SHORTEST_END 6

static const char *
find_before_arguments (const char *name, const char *mark)
{
  const char *found = strstr (name, mark);

  return found != NULL && found < name + strcspn (name, " (<[=") ? found : NULL;
}

/* Returns what follows the first namespace of @name, or with @or_group the first "group/". NULL if there is
 * none. */
static const char *
skip_part (const char *name, gboolean or_group)
{
  const char *end = name + strcspn (name, ".:/ (<[=");
  const char *rest = NULL;

  /* Only the files of pytest and the packages of Go are namespaces that hold dots and slashes. */
  const char *file_end = or_group ? NULL : find_before_arguments (name, ".py::");
  const char *package_end = or_group || *end != '/' ? NULL : find_before_arguments (name, ".Benchmark");

  if (file_end != NULL)
    end = file_end + strlen (".py");
  else if (package_end != NULL)
    end = package_end;

  if (*end == '.' || (*end == '/' && or_group))
    rest = end + 1;
  else if (g_str_has_prefix (end, "::"))
    rest = end + 2;
  return rest != NULL && *rest != '\0' && !g_ascii_isdigit (*rest) ? rest : NULL;
}

const char *
tare_name_skip_namespace (const char *name)
{
  const char *rest = skip_part (name, FALSE);

  return rest != NULL && strlen (rest) >= SHORTEST_END ? rest : NULL;
}

gsize
tare_name_measure_shared (const char *name, const char *other, gsize limit)
{
  gsize shared = 0;

  for (const char *rest = skip_part (name, TRUE); rest != NULL; rest = skip_part (rest, TRUE))
    {
      gsize length = rest - name;

      if (length > limit || strncmp (name, other, length) != 0 || strlen (other + length) < SHORTEST_END)
        break;
      shared = length;
    }
  return shared;
}

const char *
tare_row_get_telling_metric (const TareRow *row)
{
  /* The time of a command would be taken for how long it lasts. */
  if (tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME) && g_str_equal (row->metric, "CPU time"))
    return row->metric;
  if (*row->metric == '\0'
      || (!row->has_siblings && (*row->unit != '\0' || g_str_equal (row->metric, "value"))))
    return NULL;

  for (const char *name = row->name; name != NULL; name = skip_part (name, TRUE))
    {
      const char *rest = g_str_has_prefix (row->metric, name) ? row->metric + strlen (name) : "";
      gsize n_separators = strspn (rest, ":._-/ ");

      if (n_separators > 0 && rest[n_separators] != '\0')
        return rest + n_separators;
    }
  return row->metric;
}

char *
tare_row_format_title (const TareRow *row)
{
  return g_strjoin (TARE_PART_SEPARATOR, row->name, row->has_siblings ? row->metric : NULL, NULL);
}

static const char *
find_short_end (const TareRow *row)
{
  const char *limit = strchr (row->name, '\0');
  const char *end = row->name;
  const char *next;

  if (limit - row->name <= LONG_LENGTH || tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME))
    return NULL;
  while (limit - end > SHORT_LENGTH && (next = tare_name_skip_namespace (end)) != NULL)
    end = next;
  return end - row->name >= LEAST_SAVING ? end : NULL;
}

/* The table maps an end to the one name that has it, or to NULL if several do. */
TareShortNames *
tare_short_names_new (const TareComparison *comparison)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      const char *end = find_short_end (row);
      gpointer owner;

      if (end == NULL)
        continue;
      if (!g_hash_table_lookup_extended (names, end, NULL, &owner))
        g_hash_table_insert (names, (gpointer) end, (gpointer) row->name);
      else if (g_strcmp0 (owner, row->name) != 0)
        g_hash_table_insert (names, (gpointer) end, NULL);
    }
  return names;
}

const char *
tare_short_names_get (TareShortNames *names, const TareRow *row)
{
  const char *end = find_short_end (row);

  return end != NULL && g_hash_table_lookup (names, end) != NULL ? end : NULL;
}
