/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/naming.h"

#include <string.h>

typedef struct
{
  TareIdentity *identity;
  guint hash; /* of the identity */
  char *long_name;
  char *numbered_name;    /* the working name of one that came second to its short name, or NULL */
  const char *final_name; /* NULL while the working name stands */
  gboolean is_contested;
  char short_name[];
} Claim;

struct TareNaming
{
  GPtrArray *claims;
  GHashTable *by_identity; /* a set of the claims */
  GHashTable *by_working_name;
  guint last_number;
};

static void
free_claim (gpointer data)
{
  Claim *claim = data;

  tare_identity_unref (claim->identity);
  g_free (claim->long_name);
  g_free (claim->numbered_name);
  g_free (claim);
}

static guint
hash_claim (gconstpointer claim)
{
  return ((const Claim *) claim)->hash;
}

static gboolean
claims_equal (gconstpointer claim, gconstpointer other)
{
  return tare_identity_equal (((const Claim *) claim)->identity, ((const Claim *) other)->identity);
}

static char *
get_working_name (Claim *claim)
{
  return claim->numbered_name != NULL ? claim->numbered_name : claim->short_name;
}

static TareNaming *
ensure_naming (TareResultSet *set)
{
  if (set->naming == NULL)
    {
      set->naming = g_new0 (TareNaming, 1);
      set->naming->claims = g_ptr_array_new_with_free_func (free_claim);
      set->naming->by_identity = g_hash_table_new (hash_claim, claims_equal);
      set->naming->by_working_name = g_hash_table_new (g_str_hash, g_str_equal);
    }
  return set->naming;
}

void
tare_naming_free (TareNaming *naming)
{
  g_hash_table_unref (naming->by_identity);
  g_hash_table_unref (naming->by_working_name);
  g_ptr_array_unref (naming->claims);
  g_free (naming);
}

/* Returns @wanted, with a number if @taken holds it. */
static char *
make_unique (const char *wanted, GHashTable *taken, guint *last_number)
{
  char *name = g_strdup (wanted);

  while (g_hash_table_contains (taken, name))
    {
      g_free (name);
      *last_number = MAX (*last_number, 1) + 1;
      name = g_strdup_printf ("%s (%u)", wanted, *last_number);
    }
  return name;
}

const char *
tare_result_set_name_benchmark (TareResultSet *set, const TareIdentity *identity, const char *short_name,
                                const char *long_name)
{
  TareNaming *naming = ensure_naming (set);
  const Claim wanted = { (TareIdentity *) identity, tare_identity_hash (identity) };
  Claim *claim = g_hash_table_lookup (naming->by_identity, &wanted);

  if (claim != NULL)
    return get_working_name (claim);

  const char *name = short_name != NULL ? short_name : identity->plain_name;
  gsize size = strlen (name) + 1;
  Claim *rival = g_hash_table_lookup (naming->by_working_name, name);

  claim = g_malloc (sizeof (Claim) + size);
  *claim = (Claim){ tare_identity_ref (identity), wanted.hash, g_strdup (long_name) };
  memcpy (claim->short_name, name, size);
  if (rival != NULL)
    {
      claim->numbered_name = make_unique (name, naming->by_working_name, &naming->last_number);
      claim->is_contested = TRUE;
      rival->is_contested = TRUE;
    }
  g_ptr_array_add (naming->claims, claim);
  g_hash_table_add (naming->by_identity, claim);
  g_hash_table_insert (naming->by_working_name, get_working_name (claim), claim);
  return get_working_name (claim);
}

void
tare_naming_identify (const TareNaming *naming, TareSeries *series)
{
  const Claim *claim = g_hash_table_lookup (naming->by_working_name, series->name);

  if (claim != NULL && series->identity == NULL)
    series->identity = tare_identity_ref (claim->identity);
}

/* Returns, for each short name that several want, the set of keys in which they differ. */
static GHashTable *
find_differences (const TareNaming *naming)
{
  GHashTable *differences =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);

  for (guint i = 0; i < naming->claims->len; i++)
    {
      Claim *claim = g_ptr_array_index (naming->claims, i);

      if (!claim->is_contested)
        continue;

      const Claim *first = g_hash_table_lookup (naming->by_working_name, claim->short_name);

      if (!g_hash_table_contains (differences, claim->short_name))
        g_hash_table_insert (differences, claim->short_name, g_hash_table_new (g_str_hash, g_str_equal));
      if (g_str_equal (first->short_name, claim->short_name))
        tare_identity_add_differences (claim->identity, first->identity,
                                       g_hash_table_lookup (differences, claim->short_name));
    }
  return differences;
}

static Claim *
find_contested_claim (const TareNaming *naming, const TareSeries *series)
{
  Claim *claim = g_hash_table_lookup (naming->by_working_name, series->name);

  return claim != NULL && claim->is_contested ? claim : NULL;
}

static void
rename_contested (TareResultSet *set, const TareNaming *naming)
{
  g_autoptr (GHashTable) differences = find_differences (naming);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint last_number = 0;

  for (guint i = 0; i < set->series->len; i++)
    if (find_contested_claim (naming, tare_result_set_get_series (set, i)) == NULL)
      g_hash_table_add (taken, g_strdup (tare_result_set_get_series (set, i)->name));

  g_hash_table_remove_all (set->index);
  for (guint i = 0; i < set->series->len; i++)
    {
      TareSeries *series = g_ptr_array_index (set->series, i);
      Claim *claim = find_contested_claim (naming, series);

      if (claim != NULL && claim->final_name == NULL)
        {
          g_autofree char *spelled =
              tare_identity_spell (claim->identity, g_hash_table_lookup (differences, claim->short_name));
          char *name =
              make_unique (claim->long_name != NULL ? claim->long_name : spelled, taken, &last_number);

          g_hash_table_add (taken, name);
          claim->final_name = name;
        }
      if (claim != NULL)
        tare_series_set_name (series, claim->final_name);
      g_hash_table_add (set->index, series);
    }
}

void
tare_result_set_settle_names (TareResultSet *set)
{
  if (set->naming != NULL && set->naming->last_number > 0)
    rename_contested (set, set->naming);
  g_clear_pointer (&set->naming, tare_naming_free);
}
