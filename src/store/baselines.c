/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/baselines.h"

#include "store/append.h"
#include "store/history.h"
#include "store/sqlite/recordings.h"
#include "store/sqlite/rows.h"
#include "store/suites.h"

static void
succeed (TareTransaction *transaction, const TareSuiteMatch *match, const TarePromotion *promotion,
         const char *name)
{
  gboolean passes_name = tare_rows_find_named_set (transaction, name) == match->set_id;

  tare_sql_run (transaction,
                "UPDATE promotions SET successor = ?, passed_name = ?, is_covered = ? WHERE id = ?",
                SQL_INT (promotion->id), SQL_TEXT (passes_name ? name : NULL), SQL_INT (match->is_covered),
                SQL_INT (match->promotion_id));
  if (passes_name)
    tare_sql_run (transaction, "UPDATE sets SET name = NULL WHERE id = ?", SQL_INT (match->set_id));
}

/* Beside the baseline that shares most, it succeeds any of which nothing would be left to compare with. */
static TarePromotion
promote (TareTransaction *transaction, gint64 set_id, const TareResultSet *set, const char *name)
{
  g_autoptr (GArray) matches = tare_suites_match (transaction, set);
  TarePromotion promotion = { .set_id = set_id };

  promotion.id =
      tare_sql_get (transaction, "INSERT INTO promotions (set_id) VALUES (?) RETURNING id", SQL_INT (set_id));
  for (guint i = 0; i < matches->len; i++)
    {
      const TareSuiteMatch *match = &g_array_index (matches, TareSuiteMatch, i);

      if (i == 0)
        promotion.previous_set_id = match->set_id;
      if (i == 0 || match->is_covered)
        succeed (transaction, match, &promotion, name);
    }
  if (name != NULL)
    tare_rows_name_set (transaction, set_id, name);
  return promotion;
}

static gint64
ensure_stored (TareTransaction *transaction, const TareResultSet *prepared, const char *name)
{
  gint64 id = tare_rows_find_same_set (transaction, prepared, name);

  return id != 0 ? id : tare_rows_insert_set (transaction, prepared, TARE_ENTRY_STORED);
}

gboolean
tare_store_promote (TareStore *store, const TareResultSet *set, const char *name, TarePromotion *promotion,
                    GError **error)
{
  if (name != NULL && !tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (&transaction, set);

  *promotion = promote (&transaction, ensure_stored (&transaction, prepared, name), set, name);
  promotion->addition = tare_recordings_count (set, prepared);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_promote_stored (TareStore *store, gint64 set_id, const char *name, TarePromotion *promotion,
                           GError **error)
{
  if (name != NULL && !tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);

  tare_rows_require_set (&transaction, set_id);

  g_autoptr (TareResultSet) set = tare_rows_load_set (&transaction, set_id);

  /* Under a new name it is a copy, so that the old name keeps its meaning. */
  if (set != NULL
      && tare_sql_get (&transaction, "SELECT name <> ? FROM sets WHERE id = ?", SQL_TEXT (name),
                       SQL_INT (set_id)))
    set_id = ensure_stored (&transaction, set, name);
  if (set != NULL)
    *promotion = promote (&transaction, set_id, set, name);
  return tare_transaction_finish (&transaction, error);
}

static void
return_passed_name (TareTransaction *transaction, const TarePromotion *promotion)
{
  sqlite3_stmt *rows =
      tare_sql_query (transaction,
                      "SELECT set_id, passed_name FROM promotions"
                      " WHERE successor = ? AND passed_name = (SELECT name FROM sets WHERE id = ?)",
                      SQL_INT (promotion->id), SQL_INT (promotion->set_id));

  if (!tare_sql_next (transaction, rows))
    return;
  tare_sql_run (transaction, "UPDATE sets SET name = NULL WHERE id = ?", SQL_INT (promotion->set_id));
  tare_sql_run (transaction, "UPDATE OR IGNORE sets SET name = ? WHERE id = ? AND name IS NULL",
                SQL_TEXT (tare_sql_get_text (rows, 1)), SQL_INT (sqlite3_column_int64 (rows, 0)));
}

gboolean
tare_store_undo_promotion (TareStore *store, const TarePromotion *promotion, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  return_passed_name (&transaction, promotion);
  /* If it has been succeeded in turn, that successor stays the baseline. */
  tare_sql_run (&transaction,
                "UPDATE promotions SET successor = (SELECT successor FROM promotions WHERE id = ?),"
                " passed_name = NULL, is_covered = NULL WHERE successor = ?",
                SQL_INT (promotion->id), SQL_INT (promotion->id));
  tare_sql_run (&transaction, "DELETE FROM promotions WHERE id = ?", SQL_INT (promotion->id));
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_extend_baseline (TareStore *store, const TareResultSet *set, const char *name, gint64 *set_id,
                            TareAddition *addition, GError **error)
{
  if (name != NULL && !tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (&transaction, set);

  *set_id = tare_suites_find_baseline (&transaction, set);
  if (*set_id == 0)
    {
      *set_id = promote (&transaction, ensure_stored (&transaction, prepared, name), set, name).set_id;
      *addition = tare_recordings_count (set, prepared);
    }
  else
    {
      *addition = tare_append (&transaction, *set_id, prepared, FALSE);
      addition->n_repeated += tare_recordings_count (set, prepared).n_repeated;
    }
  if (name != NULL)
    tare_rows_name_set (&transaction, *set_id, name);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_find_baseline (TareStore *store, const TareResultSet *candidate, gint64 *set_id, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);

  *set_id = tare_suites_find_baseline (&transaction, candidate);
  return tare_transaction_finish (&transaction, error);
}
