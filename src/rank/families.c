/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/families.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "model/parameters.h"
#include "rank/keys.h"
#include "rank/names.h"

/* Variants were written to be compared, so they fill most of their table. */
#define LEAST_EVIDENT_FILL 0.7

/* Lists of TareMember under a name, in the order first met. */
typedef struct
{
  GPtrArray *lists;
  GHashTable *by_name;
} Buckets;

typedef struct
{
  TareRankKeys keys;
  GStringChunk *names;
  GPtrArray *evident; /* TareFamily */
  GPtrArray *guessed;
} Surveyor;

static Buckets
buckets_begin (void)
{
  return (Buckets){ g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
}

static void
buckets_clear (Buckets *buckets)
{
  g_ptr_array_unref (buckets->lists);
  g_hash_table_unref (buckets->by_name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Buckets, buckets_clear)

static void
buckets_add (Buckets *buckets, const char *name, const TareMember *members, guint n_members)
{
  GArray *list = g_hash_table_lookup (buckets->by_name, name);

  if (list == NULL)
    {
      list = g_array_new (FALSE, FALSE, sizeof (TareMember));
      g_ptr_array_add (buckets->lists, list);
      g_hash_table_insert (buckets->by_name, g_strdup (name), list);
    }
  g_array_append_vals (list, members, n_members);
}

static void
free_family (gpointer data)
{
  TareFamily *family = data;

  g_ptr_array_unref (family->other_keys);
  g_array_unref (family->members);
  g_free (family);
}

static gboolean
fills_its_table (const TareFamily *family, const GArray *keys)
{
  g_autoptr (GHashTable) benchmarks = g_hash_table_new (g_str_hash, g_str_equal);
  double n_cells = 1;

  for (guint i = 0; i < family->members->len; i++)
    g_hash_table_add (benchmarks, tare_members_get (family->members, i)->series->name);
  for (guint i = 0; i < keys->len; i++)
    {
      const TareKey *key = &g_array_index (keys, TareKey, i);

      if (g_str_equal (key->name, family->by) || g_strcmp0 (key->name, family->over) == 0)
        n_cells *= g_hash_table_size (key->values);
    }
  return g_hash_table_size (benchmarks) >= LEAST_EVIDENT_FILL * n_cells;
}

static TareFamily *
family_new (const Surveyor *surveyor, const char *name, GArray *members, const GArray *keys, const char *by)
{
  TareFamily *family = g_new0 (TareFamily, 1);
  const TareKey *variant = tare_keys_find (keys, by);
  const TareKey *size = surveyor->keys.over != NULL ? tare_keys_find (keys, surveyor->keys.over)
                                                    : tare_keys_pick_size (keys, by);

  *family = (TareFamily){ name,
                          by,
                          size != NULL ? size->name : NULL,
                          size != NULL && size->is_numeric,
                          g_ptr_array_new (),
                          g_array_ref (members) };
  for (guint i = 0; i < keys->len; i++)
    {
      const TareKey *key = &g_array_index (keys, TareKey, i);

      if (key != variant && key != size && (variant == NULL || !tare_key_restates (key, variant, members)))
        g_ptr_array_add (family->other_keys, (gpointer) key->name);
    }
  return family;
}

static void
add_by_key (Surveyor *surveyor, const char *name, GArray *members, const GArray *keys, const char *by,
            gboolean is_likely)
{
  TareFamily *family = family_new (surveyor, name, members, keys, by);

  for (guint i = 0; i < members->len; i++)
    tare_members_get (members, i)->variant =
        tare_series_get_parameter (tare_members_get (members, i)->series, by);
  g_ptr_array_add (is_likely && fills_its_table (family, keys) ? surveyor->evident : surveyor->guessed,
                   family);
}

static gboolean
takes_size (const TareSeries *series)
{
  for (guint i = 0; series->identity != NULL && i < series->identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (series->identity->parameters, TareParameter, i);

      if ((tare_parameter_is_unnamed (parameter->key) || tare_parameter_is_size (parameter->key))
          && !isnan (tare_parameter_to_number (parameter->value)))
        return TRUE;
    }
  return FALSE;
}

static void
add_by_name (Surveyor *surveyor, GArray *members, gboolean shares_namespace)
{
  g_autoptr (GArray) keys = tare_keys_find_varying (members);
  gboolean are_commands = (tare_members_get (members, 0)->series->flags & TARE_SERIES_INCIDENTAL_NAME) != 0;
  gsize skipped =
      shares_namespace ? tare_series_measure_namespace (tare_members_get (members, 0)->series) : 0;
  TareFamily *family =
      family_new (surveyor, are_commands ? "*" : tare_name_pool (surveyor->names, members, skipped), members,
                  keys, TARE_PARAMETER_NAME);

  for (guint i = 0; i < members->len; i++)
    tare_members_get (members, i)->variant =
        tare_name_variant (surveyor->names, tare_members_get_name (members, i), skipped);

  gboolean share_sizes = takes_size (tare_members_get (members, 0)->series) && fills_its_table (family, keys);

  g_ptr_array_add (are_commands || share_sizes ? surveyor->evident : surveyor->guessed, family);
}

/* Benchmarks can be rivals under their names only if they take the same parameters. */
static void
pool (Buckets *pools, const GArray *members, gboolean by_namespace)
{
  const TareSeries *series = tare_members_get (members, 0)->series;
  g_autoptr (GString) kind = g_string_new_len (
      tare_members_get_name (members, 0), by_namespace ? (gssize) tare_series_measure_namespace (series) : 0);

  for (guint i = 0; series->identity != NULL && i < series->identity->parameters->len; i++)
    {
      const char *key = g_array_index (series->identity->parameters, TareParameter, i).key;

      /* Go does not say how many processors a benchmark that failed had. */
      if (!g_str_equal (key, "processors") && !g_str_equal (key, TARE_PARAMETER_NAME))
        g_string_append_printf (kind, "\n%s", key);
    }
  buckets_add (pools, kind->str, tare_members_get (members, 0), members->len);
}

static gboolean
has_one_name (const GArray *members)
{
  return g_str_equal (tare_members_get_name (members, 0), tare_members_get_name (members, members->len - 1));
}

/* The methods of one class are rivals. What is alone in its class may have rivals in others. */
static void
add_pools (Surveyor *surveyor, const GPtrArray *lists)
{
  g_auto (Buckets) classes = buckets_begin ();
  g_auto (Buckets) rest = buckets_begin ();

  for (guint i = 0; i < lists->len; i++)
    pool (&classes, lists->pdata[i], TRUE);
  for (guint i = 0; i < classes.lists->len; i++)
    if (has_one_name (classes.lists->pdata[i]))
      pool (&rest, classes.lists->pdata[i], FALSE);
    else
      add_by_name (surveyor, classes.lists->pdata[i], TRUE);
  for (guint i = 0; i < rest.lists->len; i++)
    if (!has_one_name (rest.lists->pdata[i]))
      add_by_name (surveyor, rest.lists->pdata[i], FALSE);
}

static const TareKey *
find_any_key (const GArray *keys, const char *taken)
{
  for (guint i = 0; i < keys->len; i++)
    if (g_strcmp0 (g_array_index (keys, TareKey, i).name, taken) != 0)
      return &g_array_index (keys, TareKey, i);
  return NULL;
}

/* Where nothing else has rivals, those of a scan over one number are its values. */
static void
add_last_resorts (Surveyor *surveyor, const GPtrArray *lists)
{
  for (guint i = 0; i < lists->len; i++)
    {
      g_autoptr (GArray) keys = tare_keys_find_varying (lists->pdata[i]);
      const TareKey *size = tare_keys_pick_size (keys, NULL);
      const TareKey *by = find_any_key (keys, surveyor->keys.over != NULL     ? surveyor->keys.over
                                              : size != NULL && keys->len > 1 ? size->name
                                                                              : NULL);

      if (by != NULL)
        add_by_key (surveyor, tare_members_get_name (lists->pdata[i], 0), lists->pdata[i], keys, by->name,
                    FALSE);
    }
}

/* Returns whether @members have the key that is wanted, or a likely one. */
static gboolean
try_keys (Surveyor *surveyor, const char *name, GArray *members)
{
  g_autoptr (GArray) keys = tare_keys_find_varying (members);
  const TareKey *by = surveyor->keys.by != NULL ? tare_keys_find (keys, surveyor->keys.by)
                                                : tare_keys_pick_variant (keys, surveyor->keys.over);

  if (by == NULL || g_str_equal (by->name, TARE_PARAMETER_NAME))
    return FALSE;
  add_by_key (surveyor, name, members, keys, by->name, TRUE);
  return TRUE;
}

static const char *
get_method (const GArray *members)
{
  return tare_members_get_name (members, 0)
         + tare_series_measure_namespace (tare_members_get (members, 0)->series);
}

/* Each variant may have a class of its own, with the same methods. Removes those from @lists. */
static void
try_keys_across_classes (Surveyor *surveyor, GPtrArray *lists)
{
  g_auto (Buckets) methods = buckets_begin ();
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_kept = 0;

  for (guint i = 0; i < lists->len; i++)
    buckets_add (&methods, get_method (lists->pdata[i]), tare_members_get (lists->pdata[i], 0),
                 ((GArray *) lists->pdata[i])->len);
  for (guint i = 0; i < methods.lists->len; i++)
    {
      GArray *members = methods.lists->pdata[i];

      if (!has_one_name (members) && try_keys (surveyor, get_method (members), members))
        g_hash_table_add (taken, (gpointer) get_method (members));
    }
  for (guint i = 0; i < lists->len; i++)
    if (!g_hash_table_contains (taken, get_method (lists->pdata[i])))
      lists->pdata[n_kept++] = lists->pdata[i];
  g_ptr_array_set_size (lists, (int) n_kept);
}

static void
survey_one_set (Surveyor *surveyor, const GPtrArray *lists)
{
  const char *wanted = surveyor->keys.by;
  g_autoptr (GPtrArray) keyless = g_ptr_array_new ();

  for (guint i = 0; i < lists->len; i++)
    if (!try_keys (surveyor, tare_members_get_name (lists->pdata[i], 0), lists->pdata[i]))
      g_ptr_array_add (keyless, lists->pdata[i]);
  try_keys_across_classes (surveyor, keyless);
  if (wanted != NULL ? g_str_equal (wanted, TARE_PARAMETER_NAME)
                     : g_strcmp0 (surveyor->keys.over, TARE_PARAMETER_NAME) != 0)
    add_pools (surveyor, keyless);
  if (wanted == NULL && surveyor->evident->len + surveyor->guessed->len == 0)
    add_last_resorts (surveyor, keyless);
}

static const char **
name_sets (const GPtrArray *sets, GStringChunk *names)
{
  const char **variants = g_new0 (const char *, sets->len + 1);

  for (guint i = 0; i < sets->len; i++)
    {
      const TareResultSet *set = sets->pdata[i];
      const char *name = tare_result_set_get_name (set) != NULL ? tare_result_set_get_name (set) : "";
      g_autofree char *numbered = g_strdup_printf ("%s (%u)", name, i + 1);

      variants[i] = g_string_chunk_insert (names, g_strv_contains (variants, name) ? numbered : name);
    }
  return variants;
}

static void
survey_sets (Surveyor *surveyor, const GPtrArray *sets, const GPtrArray *lists, gboolean are_commands)
{
  g_autofree const char **variants = name_sets (sets, surveyor->names);

  for (guint i = 0; i < lists->len; i++)
    {
      GArray *members = lists->pdata[i];
      g_autoptr (GArray) keys = tare_keys_find_varying (members);

      for (guint k = 0; k < members->len; k++)
        tare_members_get (members, k)->variant = variants[tare_members_get (members, k)->set];
      g_ptr_array_add (surveyor->evident,
                       family_new (surveyor, are_commands ? "*" : tare_members_get_name (members, 0), members,
                                   keys, TARE_KEY_SOURCE));
    }
}

static gboolean
check_keys (const GArray *members, TareRankKeys keys, guint n_sets, GError **error)
{
  if (members->len == 0)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                         _ ("No benchmark is left to rank. Check --filter and the rules of tare.ini."));
  else if (keys.by != NULL && g_strcmp0 (keys.by, keys.over) == 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("--by and --over both name “%s”. Choose two keys."),
                 keys.by);
  else
    return (keys.by == NULL || n_sets > 1 || tare_keys_check (members, keys.by, error))
           && (keys.over == NULL || tare_keys_check (members, keys.over, error));
  return FALSE;
}

TareFamilies *
tare_families_new (const GPtrArray *sets, TareRankKeys keys, const TarePolicy *policy, GStringChunk *names,
                   GError **error)
{
  guint n_benchmarks = 0;
  g_autoptr (GArray) members = tare_members_select (sets, policy, &n_benchmarks);

  if (!check_keys (members, keys, sets->len, error))
    return NULL;

  g_auto (Buckets) namesakes = buckets_begin ();
  g_autoptr (GPtrArray) guessed = g_ptr_array_new_with_free_func (free_family);
  TareFamilies *families = g_new0 (TareFamilies, 1);
  Surveyor surveyor = { keys, names, g_ptr_array_new_with_free_func (free_family), guessed };
  gboolean are_commands = sets->len > 1;

  for (guint i = 0; are_commands && i < sets->len; i++)
    are_commands = tare_result_set_get_incidental_name (sets->pdata[i]) != NULL;
  for (guint i = 0; i < members->len; i++)
    buckets_add (&namesakes, are_commands ? "" : tare_members_get_name (members, i),
                 tare_members_get (members, i), 1);
  if (sets->len > 1)
    survey_sets (&surveyor, sets, namesakes.lists, are_commands);
  else
    survey_one_set (&surveyor, namesakes.lists);

  *families = (TareFamilies){ surveyor.evident, surveyor.evident->len > 0, n_benchmarks };
  if (keys.by != NULL || !families->is_evident)
    g_ptr_array_extend_and_steal (families->list, g_steal_pointer (&guessed));
  return families;
}

void
tare_families_free (TareFamilies *families)
{
  g_ptr_array_unref (families->list);
  g_free (families);
}

void
tare_family_append_name (const TareFamily *family, const TareSeries *series, GString *out)
{
  g_string_append (out, family->name);
  for (guint i = 0; i < family->other_keys->len; i++)
    tare_append_parameter (out, family->other_keys->pdata[i],
                           tare_series_get_parameter (series, family->other_keys->pdata[i]));
}

TareIdentity *
tare_family_identify (const TareFamily *family, const TareSeries *series, const char *plain_name)
{
  TareIdentity *identity = tare_identity_new (plain_name);

  for (guint i = 0; i <= family->other_keys->len; i++)
    {
      const char *key = i < family->other_keys->len ? family->other_keys->pdata[i] : family->over;

      if (key != NULL)
        tare_identity_set (identity, key, tare_series_get_parameter (series, key));
    }
  return identity;
}
