/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/counterparts.h"

#include <string.h>

#include "model/parameters.h"

/* Matching by paths tries each pair of namesakes. */
#define MAX_NAMESAKES_BY_PATH 64

/* Throughout, the first series of a benchmark stands for it, and side 0 is the set whose names are looked up.
 */

typedef struct
{
  GPtrArray *members[2]; /* TareSeries */
} Namesakes;

typedef struct
{
  GPtrArray *benchmarks[2];
  GHashTable *names[2];  /* to TareSeries */
  GHashTable *namesakes; /* plain name to Namesakes */
  GHashTable *taken;     /* the benchmarks of side 1 that have a counterpart */
  GHashTable *counterparts;
} Search;

static void
free_namesakes (gpointer data)
{
  Namesakes *namesakes = data;

  g_ptr_array_unref (namesakes->members[0]);
  g_ptr_array_unref (namesakes->members[1]);
  g_free (namesakes);
}

static Namesakes *
get_namesakes (const Search *search, const TareSeries *series)
{
  return series->identity != NULL ? g_hash_table_lookup (search->namesakes, series->identity->plain_name)
                                  : NULL;
}

static void
add_side (Search *search, const TareResultSet *set, int side)
{
  for (guint i = 0; i < set->series->len; i++)
    {
      TareSeries *series = g_ptr_array_index (set->series, i);

      if (g_hash_table_contains (search->names[side], series->name))
        continue;
      g_hash_table_insert (search->names[side], series->name, series);
      g_ptr_array_add (search->benchmarks[side], series);
      if (series->identity == NULL)
        continue;

      Namesakes *namesakes = get_namesakes (search, series);

      if (namesakes == NULL)
        {
          namesakes =
              g_memdup2 (&(Namesakes){ { g_ptr_array_new (), g_ptr_array_new () } }, sizeof *namesakes);
          g_hash_table_insert (search->namesakes, series->identity->plain_name, namesakes);
        }
      g_ptr_array_add (namesakes->members[side], series);
    }
}

static void
join (Search *search, const TareSeries *series, const TareSeries *other)
{
  if (other != NULL && !g_hash_table_contains (search->counterparts, series->name)
      && g_hash_table_add (search->taken, (gpointer) other))
    g_hash_table_insert (search->counterparts, series->name, (gpointer) other);
}

static const TareIdentity *
get_member (const Namesakes *namesakes, int side, guint index)
{
  return ((const TareSeries *) g_ptr_array_index (namesakes->members[side], index))->identity;
}

/* Whether @path ends in the "file" of @identity. */
static gboolean
leads_to_file (const char *path, const TareIdentity *identity)
{
  const char *file = tare_identity_get (identity, "file");

  return path != NULL && file != NULL && strlen (path) > strlen (file) && g_str_has_suffix (path, file)
         && strchr ("/\\", path[strlen (path) - strlen (file) - 1]) != NULL;
}

/* A "file" has only as many folders as its own side needs. Returns the one namesake on the other side whose
 * file may be that of @series, or NULL. */
static const TareSeries *
find_by_path (const Namesakes *namesakes, const TareSeries *series, int side)
{
  const TareSeries *found = NULL;

  for (guint i = 0; i < namesakes->members[!side]->len; i++)
    {
      const TareIdentity *other = get_member (namesakes, !side, i);

      if (!leads_to_file (other->path, series->identity) || !leads_to_file (series->identity->path, other))
        continue;
      if (found != NULL)
        return NULL;
      found = namesakes->members[!side]->pdata[i];
    }
  return found;
}

static void
match_paths (Search *search, const Namesakes *namesakes)
{
  if (MAX (namesakes->members[0]->len, namesakes->members[1]->len) > MAX_NAMESAKES_BY_PATH)
    return;
  for (guint i = 0; i < namesakes->members[0]->len; i++)
    {
      const TareSeries *series = namesakes->members[0]->pdata[i];
      const TareSeries *other = find_by_path (namesakes, series, 0);

      if (other != NULL && find_by_path (namesakes, other, 1) == series)
        join (search, series, other);
    }
}

static void
match_namesakes (Search *search, const Namesakes *namesakes)
{
  if (namesakes->members[0]->len == 1 && namesakes->members[1]->len == 1)
    {
      join (search, namesakes->members[0]->pdata[0], namesakes->members[1]->pdata[0]);
      return;
    }

  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) others = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (int side = 0; side < 2; side++)
    for (guint i = 1; i < namesakes->members[side]->len; i++)
      tare_identity_add_differences (get_member (namesakes, side, 0), get_member (namesakes, side, i), keys);
  for (guint i = 0; i < namesakes->members[1]->len; i++)
    g_hash_table_insert (others, tare_identity_spell (get_member (namesakes, 1, i), keys),
                         namesakes->members[1]->pdata[i]);
  for (guint i = 0; i < namesakes->members[0]->len; i++)
    {
      g_autofree char *spelled = tare_identity_spell (get_member (namesakes, 0, i), keys);

      join (search, namesakes->members[0]->pdata[i], g_hash_table_lookup (others, spelled));
    }
  match_paths (search, namesakes);
}

static gboolean
is_on_both_sides (const Namesakes *namesakes)
{
  return namesakes != NULL && namesakes->members[0]->len > 0 && namesakes->members[1]->len > 0;
}

/* Where the other side has one benchmark of this plain name and does not say what it is, it could be any of
 * the namesakes: "Encode" may have run on four processors, or on one. */
static gboolean
is_one_of_several (const Search *search, const TareSeries *series, int side)
{
  const Namesakes *namesakes = get_namesakes (search, series);

  if (namesakes == NULL || namesakes->members[side]->len < 2
      || !g_str_equal (series->name, get_member (namesakes, side, 0)->plain_name))
    return FALSE;
  for (guint i = 0; i < namesakes->members[side]->len; i++)
    {
      const TareSeries *member = g_ptr_array_index (namesakes->members[side], i);

      if (member != series && g_hash_table_contains (search->names[!side], member->name))
        return FALSE;
    }
  return TRUE;
}

static gboolean
goes_by_name (const Search *search, const TareSeries *series, int side)
{
  return !is_on_both_sides (get_namesakes (search, series)) && !is_one_of_several (search, series, side);
}

static gboolean
has_occurrence (const TareSeries *series)
{
  return tare_series_get_parameter (series, TARE_PARAMETER_OCCURRENCE) != NULL;
}

/* Whether @side has the name that namesake @number of @plain_name gets, and not as a name in its own right.
 */
static gboolean
has_numbered (const Search *search, int side, const char *plain_name, guint number)
{
  g_autofree char *name = g_strdup_printf ("%s (%u)", plain_name, number);

  return g_hash_table_contains (search->names[side], name)
         && !g_hash_table_contains (search->namesakes, name);
}

/* A side without identities numbers its namesakes, "parse" and "parse (2)", or pools them. Such a name means
 * the same on both sides only if they have equally many. */
static gboolean
has_shifted (const Search *search, const TareSeries *series, int side, const TareSeries *found)
{
  if (series->identity == NULL || found->identity != NULL)
    return FALSE;

  const char *plain_name = series->identity->plain_name;
  guint count = get_namesakes (search, series)->members[side]->len;

  if (!g_hash_table_contains (search->names[!side], plain_name) || !g_str_has_prefix (found->name, plain_name)
      || (!g_str_equal (found->name, plain_name)
          && !g_str_has_prefix (found->name + strlen (plain_name), " (")))
    return FALSE;
  return has_numbered (search, !side, plain_name, count + 1)
         || (count > 1 && (has_occurrence (series) || !g_str_equal (series->name, found->name))
             && !has_numbered (search, !side, plain_name, count));
}

/* Looks for the benchmarks of @side, by their name or their other name, among the names of the other side. */
static void
match_names (Search *search, int side, gboolean by_other_name)
{
  for (guint i = 0; i < search->benchmarks[side]->len; i++)
    {
      const TareSeries *series = g_ptr_array_index (search->benchmarks[side], i);
      const char *other_name = series->identity != NULL ? series->identity->other_name : NULL;

      if (by_other_name && other_name == NULL)
        continue;

      const TareSeries *found =
          g_hash_table_lookup (search->names[!side], by_other_name ? other_name : series->name);

      if (found != NULL && goes_by_name (search, series, side) && goes_by_name (search, found, !side)
          && !has_shifted (search, series, side, found) && !has_shifted (search, found, !side, series))
        join (search, side == 0 ? series : found, side == 0 ? found : series);
    }
}

GHashTable *
tare_result_set_find_counterparts (const TareResultSet *set, const TareResultSet *other)
{
  g_autoptr (GPtrArray) benchmarks = g_ptr_array_new ();
  g_autoptr (GPtrArray) other_benchmarks = g_ptr_array_new ();
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) other_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_namesakes);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  Search search = {
    { benchmarks, other_benchmarks },           { names, other_names }, groups, taken,
    g_hash_table_new (g_str_hash, g_str_equal),
  };
  GHashTableIter iter;
  gpointer namesakes;

  add_side (&search, set, 0);
  add_side (&search, other, 1);
  for (g_hash_table_iter_init (&iter, groups); g_hash_table_iter_next (&iter, NULL, &namesakes);)
    if (is_on_both_sides (namesakes))
      match_namesakes (&search, namesakes);
  if (g_hash_table_size (taken) < MIN (benchmarks->len, other_benchmarks->len))
    {
      match_names (&search, 0, FALSE);
      match_names (&search, 0, TRUE);
      match_names (&search, 1, TRUE);
    }
  return search.counterparts;
}

TareObstacle
tare_result_set_find_obstacle (const TareResultSet *set, const TareResultSet *other, const char **name)
{
  g_autoptr (GHashTable) counterparts = tare_result_set_find_counterparts (set, other);
  g_autoptr (GHashTable) others = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < other->series->len; i++)
    g_hash_table_insert (others, (gpointer) tare_series_get_plain_name (other->series->pdata[i]),
                         other->series->pdata[i]);
  for (guint i = 0; g_hash_table_size (counterparts) == 0 && i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const TareSeries *namesake = g_hash_table_lookup (others, tare_series_get_plain_name (series));

      *name = tare_series_get_plain_name (series);
      if (namesake != NULL && (series->identity == NULL) != (namesake->identity == NULL))
        return TARE_OBSTACLE_UNIDENTIFIED;
      if (namesake != NULL && (has_occurrence (series) || has_occurrence (namesake)))
        return TARE_OBSTACLE_NUMBER;
    }
  return TARE_OBSTACLE_NONE;
}

guint
tare_result_set_count_shared (const TareResultSet *set, const TareResultSet *other)
{
  g_autoptr (GHashTable) counterparts = tare_result_set_find_counterparts (set, other);
  guint count = 0;

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const TareSeries *counterpart = g_hash_table_lookup (counterparts, series->name);

      count += counterpart != NULL
               && tare_result_set_find_series (other, counterpart->name, series->metric) != NULL;
    }
  return count;
}
