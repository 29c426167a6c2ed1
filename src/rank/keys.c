/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/keys.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "model/parameters.h"

/* Each costs a pass over the members. */
#define MAX_KEYS 64
#define MAX_LISTED_VALUES 4

static int
compare_names (gconstpointer first, gconstpointer second)
{
  return strcmp (*(const char *const *) first, *(const char *const *) second);
}

static GPtrArray *
list_key_names (const GArray *members)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();

  g_hash_table_add (seen, (gpointer) TARE_PARAMETER_NAME);
  g_ptr_array_add (names, (gpointer) TARE_PARAMETER_NAME);
  for (guint i = 0; i < members->len; i++)
    {
      const TareIdentity *identity = tare_members_get (members, i)->series->identity;

      for (guint k = 0; identity != NULL && k < identity->parameters->len && names->len < MAX_KEYS; k++)
        {
          char *name = g_array_index (identity->parameters, TareParameter, k).key;

          if (g_hash_table_add (seen, name))
            g_ptr_array_add (names, name);
        }
    }
  g_ptr_array_sort (names, compare_names);
  return names;
}

/* Sets that hold one benchmark each have only its spelling to tell a parameter from a circumstance. */
static gboolean
is_spelled_otherwise (const TareSeries *series, const TareSeries *other, const char *value)
{
  return value != NULL && !(series->flags & TARE_SERIES_INCIDENTAL_NAME)
         && !g_str_equal (tare_series_get_plain_name (series), tare_series_get_plain_name (other))
         && strstr (tare_series_get_plain_name (series), value) != NULL;
}

/* A benchmark that failed may not have got as far as stating all its parameters. */
static gboolean
varies (const GArray *members, const char *key)
{
  const TareMember *first = NULL;

  for (guint i = 0; i < members->len; i++)
    {
      const TareMember *member = tare_members_get (members, i);
      const char *value = tare_series_get_parameter (member->series, key);

      if (value == NULL && !tare_series_has_values (member->series))
        continue;
      if (first != NULL && g_strcmp0 (value, tare_series_get_parameter (first->series, key)) != 0
          && (first->set == member->set || is_spelled_otherwise (member->series, first->series, value)))
        return TRUE;
      if (first == NULL || first->set != member->set)
        first = member;
    }
  return FALSE;
}

static TareKey
describe_key (const GArray *members, const char *name)
{
  TareKey key = { name, g_hash_table_new (g_str_hash, g_str_equal), TRUE };

  for (guint i = 0; i < members->len; i++)
    {
      const char *value = tare_series_get_parameter (tare_members_get (members, i)->series, name);

      if (value != NULL && g_hash_table_add (key.values, (gpointer) value))
        key.is_numeric &= !isnan (tare_parameter_to_number (value));
    }
  return key;
}

static void
clear_key (gpointer key)
{
  g_hash_table_unref (((TareKey *) key)->values);
}

GArray *
tare_keys_find_varying (const GArray *members)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (TareKey));

  g_array_set_clear_func (keys, clear_key);
  if (members->len < 2)
    return keys;

  g_autoptr (GPtrArray) names = list_key_names (members);

  for (guint i = 0; i < names->len; i++)
    if (varies (members, names->pdata[i]))
      {
        TareKey key = describe_key (members, names->pdata[i]);

        g_array_append_val (keys, key);
      }
  return keys;
}

static gboolean
is_one_of (const char *text, const char *const *words)
{
  g_autofree char *folded = g_ascii_strdown (text, -1);

  return g_strv_contains (words, folded);
}

/* That a small input takes less time than a large one is no ranking. */
static gboolean
describes_input (const TareKey *key)
{
  static const char *const names[] = { "input", "data",    "dataset", "file",     "case",
                                       "mode",  "package", "payload", "workload", TARE_PARAMETER_OCCURRENCE,
                                       NULL };
  static const char *const sizes[] = { "empty", "tiny", "small", "short", "medium",
                                       "large", "long", "big",   "huge",  NULL };
  GHashTableIter iter;
  gpointer value;

  for (g_hash_table_iter_init (&iter, key->values); g_hash_table_iter_next (&iter, &value, NULL);)
    if (is_one_of (value, sizes))
      return TRUE;
  return is_one_of (key->name, names) || tare_parameter_is_size (key->name);
}

static guint
rate_as_variant (const TareKey *key)
{
  static const char *const names[] = { "impl",      "implementation", "variant", "algo",
                                       "algorithm", "function",       "func",    "method",
                                       "lib",       "library",        "backend", "engine",
                                       "strategy",  "compiler",       "job",     NULL };

  if (g_hash_table_size (key->values) < 2)
    return 0;
  if (is_one_of (key->name, names))
    return G_MAXUINT;
  if (key->is_numeric || g_str_equal (key->name, TARE_PARAMETER_NAME) || describes_input (key))
    return 0;
  /* A switch is the least likely. Otherwise the first will do, as "arg1" usually names the variant. */
  return g_hash_table_contains (key->values, "true") || g_hash_table_contains (key->values, "True") ? 1 : 2;
}

static guint
rate_as_size (const TareKey *key)
{
  guint n_values = g_hash_table_size (key->values);

  if (!key->is_numeric || n_values < 2 || g_str_equal (key->name, TARE_PARAMETER_NAME))
    return 0;
  return tare_parameter_is_size (key->name) ? G_MAXUINT / 2 + n_values : n_values;
}

static const TareKey *
pick (const GArray *keys, const char *taken, guint (*rate) (const TareKey *))
{
  const TareKey *best = NULL;
  guint best_rating = 0;

  for (guint i = 0; i < keys->len; i++)
    {
      const TareKey *key = &g_array_index (keys, TareKey, i);
      guint rating = g_strcmp0 (key->name, taken) != 0 ? rate (key) : 0;

      if (rating > best_rating)
        {
          best = key;
          best_rating = rating;
        }
    }
  return best;
}

const TareKey *
tare_keys_pick_variant (const GArray *keys, const char *taken)
{
  return pick (keys, taken, rate_as_variant);
}

const TareKey *
tare_keys_pick_size (const GArray *keys, const char *taken)
{
  return pick (keys, taken, rate_as_size);
}

const TareKey *
tare_keys_find (const GArray *keys, const char *name)
{
  for (guint i = 0; i < keys->len; i++)
    if (g_strcmp0 (g_array_index (keys, TareKey, i).name, name) == 0)
      return &g_array_index (keys, TareKey, i);
  return NULL;
}

gboolean
tare_key_restates (const TareKey *key, const TareKey *by, const GArray *members)
{
  if (g_str_has_prefix (key->name, by->name) && key->name[strlen (by->name)] == '.')
    return TRUE;
  if (key->is_numeric || describes_input (key))
    return FALSE;

  g_autoptr (GHashTable) implied = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < members->len; i++)
    {
      const TareSeries *series = tare_members_get (members, i)->series;
      const char *variant = tare_series_get_parameter (series, by->name);
      const char *value = tare_series_get_parameter (series, key->name);
      gpointer known;

      if (variant == NULL)
        continue;
      if (g_hash_table_lookup_extended (implied, variant, NULL, &known) && g_strcmp0 (known, value) != 0)
        return FALSE;
      g_hash_table_insert (implied, (gpointer) variant, (gpointer) value);
    }
  return TRUE;
}

static void
append_values (GString *out, const GArray *members, const char *key)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < members->len && g_hash_table_size (seen) <= MAX_LISTED_VALUES; i++)
    {
      const char *value = tare_series_get_parameter (tare_members_get (members, i)->series, key);

      if (value != NULL && g_hash_table_add (seen, (gpointer) value))
        g_string_append_printf (out, "%s%s", g_hash_table_size (seen) > 1 ? ", " : "",
                                g_hash_table_size (seen) > MAX_LISTED_VALUES ? "…" : value);
    }
}

gboolean
tare_keys_check (const GArray *members, const char *key, GError **error)
{
  for (guint i = 0; i < members->len; i++)
    if (tare_series_get_parameter (tare_members_get (members, i)->series, key) != NULL)
      return TRUE;

  g_autoptr (GPtrArray) names = list_key_names (members);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    {
      g_string_append_printf (list, "%s%s (", i > 0 ? "; " : "", (const char *) names->pdata[i]);
      append_values (list, members, names->pdata[i]);
      g_string_append_c (list, ')');
    }
  g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
               _ ("No benchmark has the key “%s”. Choose one of these: %s."), key, list->str);
  return FALSE;
}
