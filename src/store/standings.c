/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/standings.h"

#include "model/recording.h"

/* Lower comes first. */
enum
{
  RANK_THIS_BRANCH,
  RANK_ANCESTOR,
  RANK_REST,
  RANK_OTHER_MACHINE, /* added to one of those */
  RANK_LEFT_OUT = 2 * RANK_OTHER_MACHINE,
};

static void
clear_standing (gpointer data)
{
  TareStanding *standing = data;

  g_free (standing->branch);
  g_free (standing->commit);
  g_free (standing->machine);
}

static int
compare_standings (gconstpointer first, gconstpointer second)
{
  const TareStanding *a = first, *b = second;

  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  return (a->promotion_id < b->promotion_id) - (a->promotion_id > b->promotion_id);
}

static gboolean
is_this_branch (const TareStandings *standings, const char *branch)
{
  return branch != NULL && g_strcmp0 (branch, standings->branch) == 0;
}

static void
read_standings (TareStandings *standings, gboolean minds_machine)
{
  sqlite3_stmt *rows = tare_sql_query (
      standings->transaction,
      "SELECT promotions.id, set_id, outline, n_series, sets.deleted_at IS NOT NULL, promotions.branch,"
      " promotions.commit_id, (SELECT machine FROM members CROSS JOIN recordings ON recordings.id = recording"
      "  WHERE members.set_id = sets.id ORDER BY position LIMIT 1), shape"
      " FROM promotions CROSS JOIN sets ON sets.id = set_id CROSS JOIN contents ON contents.id = outline"
      " WHERE successor IS NULL AND sets." TARE_SQL_IN_PROJECT);

  while (tare_sql_next (standings->transaction, rows))
    {
      TareStanding standing = {
        .promotion_id = sqlite3_column_int64 (rows, 0),
        .set_id = sqlite3_column_int64 (rows, 1),
        .outline = sqlite3_column_int64 (rows, 2),
        .n_series = sqlite3_column_int (rows, 3),
        .is_deleted = sqlite3_column_int (rows, 4),
        .branch = g_strdup (tare_sql_get_text (rows, 5)),
        .commit = g_strdup (tare_sql_get_text (rows, 6)),
        .machine = g_strdup (tare_sql_get_text (rows, 7)),
        .shape = sqlite3_column_int64 (rows, 8),
      };

      standing.rank = is_this_branch (standings, standing.branch) ? RANK_THIS_BRANCH : RANK_REST;
      if (minds_machine && tare_machines_differ (standing.machine, standings->machine))
        standing.rank += RANK_OTHER_MACHINE;
      if (standing.is_deleted)
        standing.rank = RANK_LEFT_OUT;
      standings->n_ordered += standing.rank == RANK_THIS_BRANCH;
      g_array_append_val (standings->list, standing);
    }
}

TareStandings *
tare_standings_load (TareTransaction *transaction, const TareResultSet *set)
{
  TareStandings *standings = g_new0 (TareStandings, 1);

  standings->transaction = transaction;
  standings->checkout = tare_checkout_open (tare_store_get_folder (transaction->store));
  if (standings->checkout != NULL && standings->checkout->branch != NULL)
    standings->branch = g_strdup (standings->checkout->branch);
  else if (set != NULL)
    standings->branch = g_strdup (tare_environment_get (set->environment, TARE_FACT_BRANCH));
  standings->machine = set != NULL ? tare_environment_identify_machine (set->environment) : NULL;
  standings->list = g_array_new (FALSE, FALSE, sizeof (TareStanding));
  g_array_set_clear_func (standings->list, clear_standing);
  read_standings (standings, set != NULL);
  g_array_sort (standings->list, compare_standings);
  return standings;
}

void
tare_standings_free (TareStandings *standings)
{
  g_array_unref (standings->list);
  g_clear_pointer (&standings->lineage, tare_lineage_free);
  g_clear_pointer (&standings->checkout, tare_checkout_free);
  g_free (standings->branch);
  g_free (standings->machine);
  g_free (standings);
}

TareKinship
tare_standings_relate (TareStandings *standings, const char *branch, const char *commit)
{
  if (is_this_branch (standings, branch))
    return TARE_KINSHIP_SAME_BRANCH;
  if (standings->checkout == NULL || commit == NULL)
    return TARE_KINSHIP_UNKNOWN;
  if (standings->lineage == NULL)
    standings->lineage = tare_lineage_new (standings->checkout);
  return tare_lineage_relate (standings->lineage, commit);
}

/* Every branch that ever stored the suite has such a one. */
static void
leave_out_repeated_shapes (TareStandings *standings)
{
  g_autoptr (GHashTable) shapes = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < standings->list->len; i++)
    {
      TareStanding *standing = &g_array_index (standings->list, TareStanding, i);

      if (standing->shape != 0 && !g_hash_table_add (shapes, &standing->shape) && i >= standings->n_ordered)
        standing->rank = RANK_LEFT_OUT;
    }
}

/* Those that were in order already stay where they are. */
static void
bring_ancestors_forward (TareStandings *standings)
{
  for (guint i = standings->n_ordered; i < standings->list->len; i++)
    {
      TareStanding *standing = &g_array_index (standings->list, TareStanding, i);

      if (standing->rank % RANK_OTHER_MACHINE == RANK_REST
          && tare_standings_relate (standings, NULL, standing->commit) == TARE_KINSHIP_ANCESTOR)
        standing->rank -= RANK_REST - RANK_ANCESTOR;
    }
  g_array_sort (standings->list, compare_standings);
  leave_out_repeated_shapes (standings);
  g_array_sort (standings->list, compare_standings);
  standings->n_ordered = standings->list->len;
}

const TareStanding *
tare_standings_get (TareStandings *standings, guint index)
{
  if (index >= standings->list->len)
    return NULL;
  if (index >= standings->n_ordered)
    bring_ancestors_forward (standings);

  const TareStanding *standing = &g_array_index (standings->list, TareStanding, index);

  return standing->rank == RANK_LEFT_OUT ? NULL : standing;
}
