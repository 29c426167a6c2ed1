/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/policy/glob-index.h"

#include <string.h>

struct TareGlobIndex
{
  GHashTable *numbers; /* a literal start to the GArray of its globs' numbers */
  GByteArray *lengths; /* whether any start has this length */
  GArray *latest;      /* the array that was added to last */
};

TareGlobIndex *
tare_glob_index_new (void)
{
  TareGlobIndex *index = g_new0 (TareGlobIndex, 1);

  index->numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  index->lengths = g_byte_array_new ();
  return index;
}

void
tare_glob_index_free (TareGlobIndex *index)
{
  g_hash_table_unref (index->numbers);
  g_byte_array_unref (index->lengths);
  g_free (index);
}

void
tare_glob_index_add (TareGlobIndex *index, const char *glob, guint number)
{
  gsize length = strcspn (glob, "*?");
  g_autofree char *start = g_strndup (glob, length);

  if (index->latest != NULL && g_array_index (index->latest, guint, index->latest->len - 1) == number)
    g_array_set_size (index->latest, index->latest->len - 1);

  index->latest = g_hash_table_lookup (index->numbers, start);
  if (index->latest == NULL)
    {
      index->latest = g_array_new (FALSE, FALSE, sizeof (guint));
      g_hash_table_insert (index->numbers, g_steal_pointer (&start), index->latest);
    }
  g_array_append_val (index->latest, number);

  while (index->lengths->len <= length)
    g_byte_array_append (index->lengths, &(guint8){ FALSE }, 1);
  index->lengths->data[length] = TRUE;
}

static void
add_numbers (const TareGlobIndex *index, const char *start, GArray *found)
{
  const GArray *numbers = g_hash_table_lookup (index->numbers, start);

  if (numbers != NULL)
    g_array_append_vals (found, numbers->data, numbers->len);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

GArray *
tare_glob_index_find (const TareGlobIndex *index, const char *const *names)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint));

  add_numbers (index, "", found);

  guint n_unfiled = found->len, n_kept = 0;

  for (; index->lengths->len > 1 && *names != NULL; names++)
    {
      g_autofree char *start = g_strdup (*names);

      for (gsize length = MIN (strlen (start), index->lengths->len - 1); length > 0; length--)
        {
          start[length] = '\0';
          if (index->lengths->data[length])
            add_numbers (index, start, found);
        }
    }
  if (found->len == n_unfiled)
    return found;

  /* Names of one benchmark often start alike. */
  g_array_sort (found, compare_numbers);
  for (guint i = 0; i < found->len; i++)
    if (n_kept == 0 || g_array_index (found, guint, i) != g_array_index (found, guint, n_kept - 1))
      g_array_index (found, guint, n_kept++) = g_array_index (found, guint, i);
  return g_array_set_size (found, n_kept);
}
