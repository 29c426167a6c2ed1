/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/roster.h"

#include <glib/gi18n.h>
#include <string.h>

/* Adding one takes linear time. Benchmarks that differ only in later ones are told apart by their order. */
#define MAX_PARAMETERS 100

#define MAX_MEGABYTES 150

/* What a parameter takes beside its text. */
#define PARAMETER_OVERHEAD 48

GHashTable *
tare_tally_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

guint
tare_tally_add (GHashTable *tally, const char *name)
{
  guint count = tare_tally_get (tally, name) + 1;

  g_hash_table_insert (tally, g_strdup (name), GUINT_TO_POINTER (count));
  return count;
}

guint
tare_tally_get (GHashTable *tally, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (tally, name));
}

char *
tare_tally_number (GHashTable *tally, const char *name)
{
  char *numbered = g_strdup (name);

  /* A benchmark may itself be called "name (2)". */
  while (tare_tally_add (tally, numbered) > 1)
    {
      guint number =
          g_str_equal (numbered, name) ? tare_tally_get (tally, name) : tare_tally_add (tally, name);

      g_free (numbered);
      numbered = g_strdup_printf ("%s (%u)", name, number);
    }
  return numbered;
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (tare_json_get_key (*(const TareJson **) a), tare_json_get_key (*(const TareJson **) b));
}

static const char *
spell_value (const TareJson *member)
{
  const char *value =
      tare_json_has (member, "value") ? tare_json_get_text (member, "value") : tare_json_to_text (member);

  return value != NULL ? value : "";
}

GString *
tare_format_parameters (const TareJson *object)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  GString *text = g_string_new (NULL);

  if (tare_json_get_type (object) != TARE_JSON_OBJECT)
    return text;

  TARE_JSON_FOREACH (member, object)
    g_ptr_array_add (members, (gpointer) member);
  g_ptr_array_sort (members, compare_keys);

  for (guint i = 0; i < members->len; i++)
    {
      const TareJson *member = g_ptr_array_index (members, i);

      g_string_append_printf (text, "%s%s=%s", i > 0 ? ", " : "", tare_json_get_key (member),
                              spell_value (member));
    }
  return text;
}

TareIdentity *
tare_identify (const char *plain_name, gsize name_length)
{
  TareIdentity *identity = tare_identity_new (plain_name);
  g_autofree char *name = g_strndup (plain_name, name_length);

  tare_identity_set (identity, TARE_PARAMETER_NAME, name);
  return identity;
}

void
tare_add_parameter (TareIdentity *identity, const char *key, const char *value)
{
  if (identity->parameters->len >= MAX_PARAMETERS)
    return;

  g_autofree char *longer_key = NULL;

  while (tare_identity_get (identity, key) != NULL)
    {
      g_autofree char *taken_key = longer_key;

      key = longer_key = g_strconcat (key, "_", NULL);
    }
  tare_identity_set (identity, key, value);
}

void
tare_add_parameters (TareIdentity *identity, const TareJson *object)
{
  if (tare_json_get_type (object) == TARE_JSON_OBJECT)
    TARE_JSON_FOREACH (member, object)
      tare_add_parameter (identity, tare_json_get_key (member), spell_value (member));
}

GPtrArray *
tare_roster_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) tare_identity_unref);
}

gboolean
tare_roster_add (GPtrArray *roster, TareIdentity *identity, const TareInput *input, GError **error)
{
  g_ptr_array_add (roster, identity);
  return tare_input_check_counts (input, roster->len, 0, 0, error)
         && tare_input_check_names (input, &(TareSeries){ .name = identity->plain_name }, error);
}

gboolean
tare_name_budget_spend (gsize *n_bytes, const TareIdentity *identity, const TareInput *input, GError **error)
{
  *n_bytes += strlen (identity->plain_name);
  for (guint i = 0; i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (identity->parameters, TareParameter, i);

      *n_bytes += strlen (parameter->key) + strlen (parameter->value) + PARAMETER_OVERHEAD;
    }
  return *n_bytes <= (gsize) MAX_MEGABYTES * 1000 * 1000
         || tare_input_fail (
             input, error, TARE_ERROR_LIMIT, 0,
             _ ("The names and parameters of its benchmarks pass the limit of %d MB. Split the "
                "results into several files."),
             MAX_MEGABYTES);
}

typedef struct
{
  guint first; /* the index of the first equal identity */
  guint number;
  guint total; /* kept by the first */
} Occurrence;

/* Returns, for each identity, how many equal it. Free with g_free(). */
static guint *
number_occurrences (GPtrArray *roster)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (tare_identity_hash, tare_identity_equal);
  g_autofree Occurrence *occurrences = g_new0 (Occurrence, roster->len);
  guint *totals = g_new (guint, roster->len);

  for (guint i = 0; i < roster->len; i++)
    {
      Occurrence *first = g_hash_table_lookup (firsts, roster->pdata[i]);

      if (first == NULL)
        g_hash_table_insert (firsts, roster->pdata[i], first = &occurrences[i]);
      occurrences[i].first = (guint) (first - occurrences);
      occurrences[i].number = ++first->total;
    }
  for (guint i = 0; i < roster->len; i++)
    {
      totals[i] = occurrences[occurrences[i].first].total;
      if (totals[i] > 1)
        {
          g_autofree char *text = g_strdup_printf ("%u of %u", occurrences[i].number, totals[i]);

          tare_identity_set (roster->pdata[i], TARE_PARAMETER_OCCURRENCE, text);
        }
    }
  return totals;
}

void
tare_roster_number (GPtrArray *roster)
{
  g_free (number_occurrences (roster));
}

GPtrArray *
tare_roster_name (GPtrArray *roster, TareResultSet *set)
{
  g_autofree guint *n_equal = number_occurrences (roster);
  g_autoptr (GHashTable) namesakes = tare_tally_new ();
  g_autoptr (GHashTable) numbers = tare_tally_new ();
  GPtrArray *names = g_ptr_array_sized_new (roster->len);

  for (guint i = 0; i < roster->len; i++)
    tare_tally_add (namesakes, ((TareIdentity *) roster->pdata[i])->plain_name);
  for (guint i = 0; i < roster->len; i++)
    {
      TareIdentity *identity = roster->pdata[i];
      g_autofree char *numbered = tare_tally_number (numbers, identity->plain_name);

      if (tare_tally_get (namesakes, identity->plain_name) > n_equal[i])
        {
          if (identity->other_name == NULL)
            identity->other_name = g_strdup (numbered);
          g_clear_pointer (&numbered, g_free);
        }
      g_ptr_array_add (names, (gpointer) tare_result_set_name_benchmark (set, identity, numbered, NULL));
    }
  return names;
}
