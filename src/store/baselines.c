/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/baselines.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "store/append.h"
#include "store/history.h"
#include "store/sqlite/recordings.h"
#include "store/sqlite/rows.h"
#include "store/succession.h"
#include "store/suites.h"

static gint64
get_key (TareTransaction *transaction, gint64 set_id)
{
  return tare_sql_get (transaction, "SELECT key FROM sets WHERE id = ?", SQL_INT (set_id));
}

static TarePromotion
store_and_promote (TareTransaction *transaction, const TareResultSet *set, const char *name)
{
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (transaction, set);
  gint64 known = tare_rows_find_same_set (transaction, prepared, name);
  gint64 id = known != 0 ? known : tare_rows_insert_set (transaction, prepared, TARE_ENTRY_STORED);
  TarePromotion promotion = tare_succession_promote (transaction, id, set, name);

  promotion.addition = tare_recordings_count (set, prepared);
  promotion.has_created = known == 0;
  promotion.key = get_key (transaction, id);
  return promotion;
}

gboolean
tare_store_promote (TareStore *store, const TareResultSet *set, const char *name, TarePromotion *promotion,
                    GError **error)
{
  if (!tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);

  *promotion = store_and_promote (&transaction, set, name);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_promote_stored (TareStore *store, gint64 set_id, const char *name, TarePromotion *promotion,
                           GError **error)
{
  if (!tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);

  tare_rows_require_set (&transaction, set_id);

  g_autoptr (TareResultSet) set = tare_rows_load_set (&transaction, set_id);

  /* Under a new name it is a copy, so that the old name keeps its meaning. */
  if (set != NULL
      && tare_sql_get (&transaction, "SELECT name <> ? FROM sets WHERE id = ?", SQL_TEXT (name),
                       SQL_INT (set_id)))
    *promotion = store_and_promote (&transaction, set, name);
  else if (set != NULL)
    *promotion = tare_succession_promote (&transaction, set_id, set, name);
  return tare_transaction_finish (&transaction, error);
}

static TareAddition
append (TareTransaction *transaction, gint64 set_id, const TareResultSet *set)
{
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (transaction, set);
  TareAddition addition = tare_append (transaction, set_id, prepared, FALSE);

  addition.n_repeated += tare_recordings_count (set, prepared).n_repeated;
  return addition;
}

gboolean
tare_store_extend_baseline (TareStore *store, const TareResultSet *set, const char *name, gint64 *set_id,
                            TareAddition *addition, GError **error)
{
  if (!tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);

  *set_id = tare_suites_find_baseline (&transaction, set);
  if (*set_id == 0)
    {
      TarePromotion promotion = store_and_promote (&transaction, set, name);

      *set_id = promotion.set_id;
      *addition = promotion.addition;
    }
  else
    *addition = append (&transaction, *set_id, set);
  if (name != NULL)
    tare_rows_name_set (&transaction, *set_id, name);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_add_to_baseline (TareStore *store, const TareResultSet *set, TarePromotion *promotion,
                            GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);
  gint64 id = tare_suites_find_baseline (&transaction, set);

  if (id == 0)
    {
      *promotion = store_and_promote (&transaction, set, NULL);
      return tare_transaction_finish (&transaction, error);
    }

  g_autoptr (TareResultSet) before = tare_rows_load_set (&transaction, id);

  *promotion = (TarePromotion){ .set_id = id,
                                .backup_id = tare_rows_insert_set (&transaction, before, TARE_ENTRY_STORED) };
  tare_rows_hide_set (&transaction, promotion->backup_id);
  promotion->addition = append (&transaction, id, set);
  promotion->key = get_key (&transaction, id);
  return tare_transaction_finish (&transaction, error);
}

static void
take_runs_back (TareTransaction *transaction, const TarePromotion *promotion)
{
  if (get_key (transaction, promotion->set_id) != promotion->key
      || !tare_sql_get (transaction, "SELECT id FROM sets WHERE id = ?", SQL_INT (promotion->backup_id)))
    tare_transaction_fail (transaction, TARE_ERROR_CONFLICT,
                           _ ("The baseline has changed since, so its runs were left as they are."));

  g_autoptr (TareResultSet) before = tare_rows_load_set (transaction, promotion->backup_id);

  tare_sql_run (transaction, "DELETE FROM events WHERE set_id = ? AND NOT is_delivered",
                SQL_INT (promotion->set_id));
  tare_rows_fill_set (transaction, promotion->set_id, before);
  tare_rows_erase_set (transaction, promotion->backup_id);
}

gboolean
tare_store_undo_promotion (TareStore *store, const TarePromotion *promotion, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  if (promotion->backup_id != 0)
    take_runs_back (&transaction, promotion);
  else
    tare_succession_undo (&transaction, promotion);
  if (promotion->has_created
      && tare_sql_get (&transaction,
                       "SELECT key = ? AND name IS NULL AND id NOT IN (SELECT set_id FROM promotions)"
                       " FROM history WHERE id = ?",
                       SQL_INT (promotion->key), SQL_INT (promotion->set_id)))
    tare_rows_hide_set (&transaction, promotion->set_id);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_find_baseline (TareStore *store, const TareResultSet *candidate, gint64 *set_id, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);

  *set_id = tare_suites_find_baseline (&transaction, candidate);
  return tare_transaction_finish (&transaction, error);
}
