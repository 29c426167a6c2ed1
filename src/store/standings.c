/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/standings.h"

#include "model/recording.h"

#define SELECT_STANDINGS(condition)                                                                          \
  "SELECT promotions.id, set_id, outline, n_series, sets.deleted_at IS NOT NULL, promotions.branch,"         \
  " promotions.commit_id, (SELECT machine FROM members CROSS JOIN recordings ON recordings.id = recording"   \
  "  WHERE members.set_id = sets.id ORDER BY position LIMIT 1), shape, successor IS NOT NULL,"               \
  " (SELECT tree FROM members CROSS JOIN recordings ON recordings.id = recording"                            \
  "  WHERE members.set_id = sets.id ORDER BY position LIMIT 1), sets.stored_at"                              \
  " FROM promotions CROSS JOIN sets ON sets.id = set_id CROSS JOIN contents ON contents.id = outline"        \
  " WHERE " condition " AND sets." TARE_SQL_IN_PROJECT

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
free_standing (gpointer data)
{
  TareStanding *standing = data;

  g_free (standing->branch);
  g_free (standing->commit);
  g_free (standing->machine);
  g_free (standing);
}

static int
compare_standings (gconstpointer first, gconstpointer second)
{
  const TareStanding *a = *(TareStanding *const *) first, *b = *(TareStanding *const *) second;

  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  return (a->promotion_id < b->promotion_id) - (a->promotion_id > b->promotion_id);
}

static gboolean
is_this_branch (const TareStandings *standings, const char *branch)
{
  return branch != NULL && g_strcmp0 (branch, standings->branch) == 0;
}

/* Names such as "fix" are used again once their branch has been deleted. */
static gboolean
is_of_earlier_namesake (const TareStandings *standings, const char *commit, gint64 stored_at)
{
  return stored_at < standings->life.created_at && commit != NULL
         && !g_hash_table_contains (standings->life.commits, commit);
}

static void
read_standings (TareStandings *standings, sqlite3_stmt *rows, gboolean minds_machine)
{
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
        .is_succeeded = sqlite3_column_int (rows, 9),
        .has_edits = sqlite3_column_int (rows, 10) == TARE_TREE_DIRTY,
      };

      standing.rank =
          is_this_branch (standings, standing.branch)
                  && !is_of_earlier_namesake (standings, standing.commit, sqlite3_column_int64 (rows, 11))
              ? RANK_THIS_BRANCH
              : RANK_REST;
      if (minds_machine && tare_machines_differ (standing.machine, standings->machine))
        standing.rank += RANK_OTHER_MACHINE;
      if (standing.is_deleted)
        standing.rank = RANK_LEFT_OUT;
      standings->n_ordered += standing.rank == RANK_THIS_BRANCH;
      g_ptr_array_add (standings->list, g_memdup2 (&standing, sizeof standing));
    }
}

/* What harnesses write for a detached head would make all such checkouts one branch. */
static const char *
get_named_branch (const TareResultSet *set)
{
  static const char *const placeholders[] = { "HEAD", "(detached head)", NULL };
  const char *branch = tare_environment_get (set->environment, TARE_FACT_BRANCH);

  return branch != NULL && g_strv_contains (placeholders, branch) ? NULL : branch;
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
    standings->branch = g_strdup (get_named_branch (set));
  if (standings->checkout != NULL)
    standings->life = tare_checkout_read_branch_life (standings->checkout);
  standings->machine = set != NULL ? tare_environment_identify_machine (set->environment) : NULL;
  standings->list = g_ptr_array_new_with_free_func (free_standing);
  read_standings (standings, tare_sql_query (transaction, SELECT_STANDINGS ("successor IS NULL")),
                  set != NULL);
  g_ptr_array_sort (standings->list, compare_standings);
  return standings;
}

void
tare_standings_free (TareStandings *standings)
{
  g_ptr_array_unref (standings->list);
  g_clear_pointer (&standings->lineage, tare_lineage_free);
  g_clear_pointer (&standings->checkout, tare_checkout_free);
  tare_branch_life_clear (&standings->life);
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
      TareStanding *standing = g_ptr_array_index (standings->list, i);

      if (standing->shape != 0 && !g_hash_table_add (shapes, &standing->shape) && i >= standings->n_ordered)
        standing->rank = RANK_LEFT_OUT;
    }
}

/* Edits that were made on an ancestor need not have come this way: they may be another branch's experiment.
 */
static gboolean
has_foreign_edits (const TareStandings *standings, const TareStanding *standing)
{
  if (!standing->has_edits || standing->branch == NULL)
    return FALSE;
  for (guint i = 0; i < standings->list->len; i++)
    {
      const TareStanding *other = g_ptr_array_index (standings->list, i);

      if (!other->has_edits && !other->is_deleted && g_strcmp0 (other->commit, standing->commit) == 0
          && g_strcmp0 (other->branch, standing->branch) != 0)
        return TRUE;
    }
  return tare_lineage_parts_after (standings->lineage, standing->branch, standing->commit);
}

/* A branch whose end is an ancestor has not gone on: the commit of its baseline was rewritten. */
static void
read_predecessors (TareStandings *standings, const TareStanding *standing)
{
  if (standing->branch != NULL && tare_lineage_holds_branch (standings->lineage, standing->branch))
    return;
  read_standings (standings,
                  tare_sql_query (standings->transaction,
                                  SELECT_STANDINGS ("successor = ? AND promotions.branch IS ?"),
                                  SQL_INT (standing->promotion_id), SQL_TEXT (standing->branch)),
                  standing->rank >= RANK_OTHER_MACHINE);
}

/* Those that were in order already stay where they are. */
static void
bring_ancestors_forward (TareStandings *standings)
{
  for (guint i = standings->n_ordered; i < standings->list->len; i++)
    {
      TareStanding *standing = g_ptr_array_index (standings->list, i);

      if (standing->rank % RANK_OTHER_MACHINE != RANK_REST)
        continue;

      TareKinship kinship = tare_standings_relate (standings, NULL, standing->commit);

      if (kinship == TARE_KINSHIP_ANCESTOR && !has_foreign_edits (standings, standing))
        standing->rank -= RANK_REST - RANK_ANCESTOR;
      else if (kinship != TARE_KINSHIP_UNKNOWN)
        read_predecessors (standings, standing);
      if (standing->is_succeeded && standing->rank % RANK_OTHER_MACHINE == RANK_REST)
        standing->rank = RANK_LEFT_OUT;
    }
  g_ptr_array_sort (standings->list, compare_standings);
  leave_out_repeated_shapes (standings);
  g_ptr_array_sort (standings->list, compare_standings);
  standings->n_ordered = standings->list->len;
}

const TareStanding *
tare_standings_get (TareStandings *standings, guint index)
{
  if (index >= standings->list->len)
    return NULL;
  if (index >= standings->n_ordered)
    bring_ancestors_forward (standings);

  const TareStanding *standing = g_ptr_array_index (standings->list, index);

  return standing->rank == RANK_LEFT_OUT ? NULL : standing;
}
