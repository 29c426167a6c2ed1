/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/short-names.h"

#include <string.h>

/* In bytes: a longer name sheds namespaces until it is short, if that saves enough. */
#define LONG_LENGTH 40
#define SHORT_LENGTH 32
#define LEAST_SAVING 8

#define PYTEST_FILE_END ".py::"

/* Returns what follows the first namespace of @name, or NULL if there is none. */
static const char *
skip_namespace (const char *name)
{
  const char *file_end = g_strstr_len (name, strcspn (name, "(<[ "), PYTEST_FILE_END);
  const char *end = name + strcspn (name, ".:(<[/ ");

  if (file_end != NULL)
    return file_end + strlen (PYTEST_FILE_END);
  if (g_str_has_prefix (end, "::"))
    return end + strlen ("::");

  /* A dot before a digit is a decimal point. */
  return *end == '.' && !g_ascii_isdigit (end[1]) ? end + 1 : NULL;
}

static const char *
find_short_end (const TareRow *row)
{
  const char *limit = strchr (row->name, '\0');
  const char *end = row->name;
  const char *next;

  if (limit - row->name <= LONG_LENGTH || tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME))
    return NULL;
  while (limit - end > SHORT_LENGTH && (next = skip_namespace (end)) != NULL && next < limit)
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
