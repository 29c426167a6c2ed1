/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/succession.h"

#include "model/recording.h"
#include "store/sqlite/rows.h"
#include "store/suites.h"

/* Where a set becomes the baseline. It owns nothing. */
typedef struct
{
  const char *branch;
  const char *commit;
} Place;

/* That is where the user stands, so that an old set can be made the baseline again. A branch or a commit that
 * the user gives says otherwise. */
static Place
choose_place (TareStandings *standings, const TareResultSet *set)
{
  const TareCheckout *checkout = standings->checkout;
  Place measured = { tare_environment_get (set->environment, TARE_FACT_BRANCH),
                     tare_environment_get (set->environment, TARE_FACT_COMMIT) };
  gboolean is_claimed = tare_result_set_count_recordings (set) > 0
                        && tare_result_set_get_recording (set, 0)->witness == TARE_WITNESS_USER;

  if (checkout == NULL
      || (is_claimed
          && (measured.branch != NULL
              || tare_standings_relate (standings, NULL, measured.commit) == TARE_KINSHIP_NONE)))
    return measured;
  return (Place){ standings->branch, checkout->commit };
}

/* Without a branch, as on a detached head, a line is followed by its commits. */
static gboolean
is_in_line (TareStandings *standings, const TareStanding *standing, Place place)
{
  if (tare_machines_differ (standing->machine, standings->machine))
    return FALSE;
  if (standing->branch != NULL)
    return g_strcmp0 (standing->branch, place.branch) == 0;
  return standing->commit == NULL
         || (place.branch == NULL
             && tare_standings_relate (standings, NULL, standing->commit) != TARE_KINSHIP_NONE);
}

/* Whether the checklist has values for all that @names has values for, and shares anything. */
static gboolean
covers (const TareChecklist *checklist, const TareResultSet *names)
{
  g_auto (TareChecklistMatch) match = tare_checklist_match (checklist, names);

  for (guint i = 0; i < names->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (names, i);
      const TareSeries *successor = tare_checklist_match_find (&match, series);

      if (series->failure == NULL && (successor == NULL || successor->failure != NULL))
        return FALSE;
    }
  return g_hash_table_size (match.benchmarks) > 0;
}

/* Marks the series that lack values as failed, as stored names are. */
static TareChecklist *
list_series (const TareResultSet *set)
{
  TareChecklist *checklist = tare_checklist_new (set);

  for (guint i = 0; i < set->series->len; i++)
    if (!tare_series_has_values (tare_result_set_get_series (set, i)))
      tare_series_mark_failed (checklist->set->series->pdata[i], NULL);
  return checklist;
}

typedef struct
{
  TareStandings *standings;
  TareChecklist *checklist;
  Place place;
  gint64 name_holder;
  TarePromotion promotion;
} Succession;

static void
succeed (Succession *succession, gint64 suite_id)
{
  TareStandings *standings = succession->standings;
  TarePromotion *promotion = &succession->promotion;
  g_autoptr (TareChecklist) all = tare_checklist_new (NULL);
  g_autoptr (GHashTable) benchmarks = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_newer = FALSE;

  tare_checklist_note_benchmarks (all, succession->checklist->set, benchmarks);
  promotion->n_updated = g_hash_table_size (benchmarks);
  for (guint i = 0; i < standings->list->len; i++)
    {
      const TareStanding *standing = g_ptr_array_index (standings->list, i);
      gboolean is_own = !standing->is_succeeded && is_in_line (standings, standing, succession->place);

      if (!is_own && standing->set_id != suite_id && standing->set_id != succession->name_holder)
        continue;

      g_autoptr (TareResultSet) names = tare_standings_load_names (standings, standing);

      if (standing->set_id == succession->name_holder && tare_suites_overlap (succession->checklist, names))
        promotion->name_giver_id = standing->set_id;
      if (is_own && covers (succession->checklist, names))
        {
          tare_sql_run (standings->transaction, "UPDATE promotions SET successor = ? WHERE id = ?",
                        SQL_INT (promotion->id), SQL_INT (standing->promotion_id));
          /* A set that is promoted again was the baseline already only if nothing newer overlaps it. */
          if (!standing->is_deleted && (standing->set_id != promotion->set_id || !has_newer)
              && (promotion->previous_set_id == 0 || standing->set_id == suite_id))
            promotion->previous_set_id = standing->set_id;
        }
      else if (!standing->is_deleted && (is_own || standing->set_id == suite_id))
        tare_checklist_note_benchmarks (all, names, benchmarks);
      has_newer = has_newer || (is_own && tare_suites_overlap (succession->checklist, names));
    }
  promotion->n_kept = g_hash_table_size (benchmarks) - promotion->n_updated;
}

static void
move_name (TareTransaction *transaction, gint64 from, gint64 to)
{
  sqlite3_stmt *row = tare_sql_query (transaction, "SELECT name FROM sets WHERE id = ?", SQL_INT (from));
  g_autofree char *name = tare_sql_next (transaction, row) ? g_strdup (tare_sql_get_text (row, 0)) : NULL;

  tare_sql_run (transaction, "UPDATE sets SET name = NULL WHERE id = ?", SQL_INT (from));
  tare_sql_run (transaction, "UPDATE sets SET name = ? WHERE id = ? AND name IS NULL", SQL_TEXT (name),
                SQL_INT (to));
}

TarePromotion
tare_succession_promote (TareTransaction *transaction, gint64 set_id, const TareResultSet *set,
                         const char *name)
{
  g_autoptr (TareStandings) standings = tare_standings_load (transaction, set);
  g_autoptr (TareChecklist) checklist = list_series (set);
  const TareStanding *suite = tare_suites_find (standings, checklist);
  Succession succession = { standings, checklist, choose_place (standings, set),
                            tare_rows_find_named_set (transaction, name), .promotion.set_id = set_id };
  TarePromotion *promotion = &succession.promotion;

  promotion->id = tare_sql_get (
      transaction, "INSERT INTO promotions (set_id, branch, commit_id) VALUES (?, ?, ?) RETURNING id",
      SQL_INT (set_id), SQL_TEXT (succession.place.branch), SQL_TEXT (succession.place.commit));
  succeed (&succession, suite != NULL ? suite->set_id : 0);

  promotion->has_named = name != NULL && succession.name_holder != set_id;
  if (promotion->has_named && promotion->name_giver_id != 0)
    move_name (transaction, promotion->name_giver_id, set_id);
  else if (promotion->has_named)
    tare_rows_name_set (transaction, set_id, name);
  return *promotion;
}

void
tare_succession_undo (TareTransaction *transaction, const TarePromotion *promotion)
{
  if (promotion->has_named)
    move_name (transaction, promotion->set_id, promotion->name_giver_id);
  /* If it has been succeeded in turn, that successor stays the baseline. */
  tare_sql_run (transaction,
                "UPDATE promotions SET successor = (SELECT successor FROM promotions WHERE id = ?)"
                " WHERE successor = ?",
                SQL_INT (promotion->id), SQL_INT (promotion->id));
  tare_sql_run (transaction, "DELETE FROM promotions WHERE id = ?", SQL_INT (promotion->id));
}
