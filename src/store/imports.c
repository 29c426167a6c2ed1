/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/imports.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "store/history.h"
#include "store/sqlite/packing.h"
#include "store/sqlite/rows.h"

static TareImportOutcome
import_set (TareTransaction *transaction, const TareResultSet *set, const char *name, gboolean may_append)
{
  gint64 holder = tare_rows_find_named_set (transaction, name);
  gint64 same = tare_rows_find_same_set (transaction, set, name);

  if (holder != 0 && may_append)
    return (TareImportOutcome){ holder, tare_rows_append_runs (transaction, holder, set)
                                            ? TARE_IMPORT_EXTENDED
                                            : TARE_IMPORT_UNCHANGED };
  if (tare_sql_get (transaction, "SELECT digest = ? FROM sets WHERE id = ?",
                    SQL_INT (tare_result_set_digest (set)), SQL_INT (holder)))
    return (TareImportOutcome){ holder, TARE_IMPORT_UNCHANGED };
  if (holder != 0)
    tare_transaction_fail (
        transaction, TARE_ERROR_CONFLICT,
        _ ("Other results are already stored as “%s”. Choose another name, add these to them "
           "as more runs with --add, or remove them first."),
        name);

  gint64 id = same != 0 ? same : tare_rows_insert_set (transaction, set, TARE_ENTRY_STORED);

  tare_sql_run (transaction, "UPDATE sets SET kind = ? WHERE id = ? AND kind = ?",
                SQL_INT (TARE_ENTRY_STORED), SQL_INT (id), SQL_INT (TARE_ENTRY_WATCHED));
  if (name != NULL)
    tare_rows_name_set (transaction, id, name);
  return (TareImportOutcome){ id, same != 0 && name == NULL ? TARE_IMPORT_UNCHANGED : TARE_IMPORT_CREATED };
}

gboolean
tare_store_import (TareStore *store, const TareResultSet *set, const char *name, gboolean may_append,
                   TareImportOutcome *outcome, GError **error)
{
  if (name != NULL && !tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);

  *outcome = import_set (&transaction, set, name, may_append);
  return tare_transaction_finish (&transaction, error);
}

/* Returns a set that holds the event of @run, and has the @name unless that is NULL; or else 0. */
static gint64
find_event (TareTransaction *transaction, const TareRun *run, const char *name)
{
  if (run->event_id == NULL)
    return 0;

  sqlite3_stmt *rows =
      tare_sql_query (transaction,
                      "SELECT set_id, events.digest, name FROM events CROSS JOIN history ON id = set_id"
                      " WHERE event_id = ? AND project = :project",
                      SQL_TEXT (run->event_id));

  while (tare_sql_next (transaction, rows))
    {
      if (g_strcmp0 (tare_sql_get_text (rows, 1), run->event_digest) != 0)
        tare_transaction_fail (
            transaction, TARE_ERROR_CONFLICT,
            _ ("The event “%s” conflicts with one that was imported before with other content, so "
               "nothing of this delivery was stored. Give each run its own event_id."),
            run->event_id);
      else if (name == NULL || g_strcmp0 (tare_sql_get_text (rows, 2), name) == 0)
        return sqlite3_column_int64 (rows, 0);
    }
  return 0;
}

/* @holder receives a set that has one of the events left out, if there are any. */
static TareResultSet *
leave_out_known_events (TareTransaction *transaction, const TareResultSet *set, const char *name,
                        gint64 *holder)
{
  TareResultSet *fresh = tare_result_set_copy_description (set);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      g_autoptr (TareSeries) copy = tare_series_copy_description (series);

      for (guint r = 0; r < series->runs->len; r++)
        {
          gint64 id = find_event (transaction, tare_series_get_run (series, r), name);

          if (id != 0)
            *holder = id;
          else
            g_ptr_array_add (copy->runs, tare_run_copy (tare_series_get_run (series, r), 1));
        }
      if (copy->runs->len > 0 || series->runs->len == 0)
        tare_result_set_take_series (fresh, g_steal_pointer (&copy));
    }
  return fresh;
}

static void
record_events (TareTransaction *transaction, gint64 id, const TareResultSet *set)
{
  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      for (guint r = 0; r < series->runs->len; r++)
        {
          const TareRun *run = tare_series_get_run (series, r);

          if (run->event_id != NULL)
            tare_sql_run (transaction, "INSERT OR IGNORE INTO events VALUES (?, ?, ?)", SQL_INT (id),
                          SQL_TEXT (run->event_id), SQL_TEXT (run->event_digest));
        }
    }
}

static TareImportOutcome
add_fresh_runs (TareTransaction *transaction, const TareResultSet *fresh, const char *name)
{
  TareImportOutcome outcome = { tare_rows_find_named_set (transaction, name), TARE_IMPORT_EXTENDED };

  if (outcome.set_id == 0)
    {
      outcome = (TareImportOutcome){ tare_rows_insert_set (transaction, fresh, TARE_ENTRY_STORED),
                                     TARE_IMPORT_CREATED };
      tare_rows_name_set (transaction, outcome.set_id, name);
    }
  else if (!tare_rows_append_runs (transaction, outcome.set_id, fresh))
    outcome.effect = TARE_IMPORT_UNCHANGED;
  record_events (transaction, outcome.set_id, fresh);
  return outcome;
}

/* What is known of a delivery goes with the sets that it filled, so a removed build can be imported again. */
static TareImportOutcome
deliver_build (TareTransaction *transaction, const TareDelivery *delivery, const TareResultSet *set)
{
  g_autofree char *digest = delivery->batch_id != NULL ? g_strdup (delivery->batch_digest)
                                                       : g_strdup_printf ("%016" G_GINT64_MODIFIER "x",
                                                                          tare_result_set_digest (set));
  TareImportOutcome outcome = { .effect = TARE_IMPORT_UNCHANGED };

  outcome.set_id = tare_sql_get (
      transaction,
      "SELECT set_id FROM deliveries CROSS JOIN history ON id = set_id WHERE batch_id IS ?"
      " AND deliveries.digest = ? AND deliveries.build = ? AND project = :project"
      " AND name IS coalesce(?, name)",
      SQL_TEXT (delivery->batch_id), SQL_TEXT (digest), SQL_TEXT (set->build), SQL_TEXT (delivery->name));
  if (outcome.set_id != 0)
    return outcome;

  g_autoptr (TareResultSet) fresh =
      leave_out_known_events (transaction, set, delivery->name, &outcome.set_id);

  if (fresh->series->len > 0 || outcome.set_id == 0)
    outcome = add_fresh_runs (transaction, fresh, delivery->name != NULL ? delivery->name : set->build);
  tare_sql_run (transaction, "INSERT INTO deliveries VALUES (?, ?, ?, ?)", SQL_INT (outcome.set_id),
                SQL_TEXT (set->build), SQL_TEXT (delivery->batch_id), SQL_TEXT (digest));
  return outcome;
}

gboolean
tare_store_deliver (TareStore *store, const TareDelivery *delivery, GArray *outcomes, GError **error)
{
  if (delivery->name != NULL && !tare_store_check_name (delivery->name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);
  guint n_earlier = outcomes->len;

  if (tare_sql_get (&transaction,
                    "SELECT set_id FROM deliveries CROSS JOIN history ON id = set_id"
                    " WHERE batch_id = ? AND deliveries.digest <> ? AND project = :project",
                    SQL_TEXT (delivery->batch_id), SQL_TEXT (delivery->batch_digest)))
    tare_transaction_fail (
        &transaction, TARE_ERROR_CONFLICT,
        _ ("The batch “%s” conflicts with one that was imported before with other content, so "
           "nothing of it was stored. Give each batch its own batch_id."),
        delivery->batch_id);

  for (guint i = 0; i < delivery->sets->len; i++)
    {
      TareImportOutcome outcome =
          deliver_build (&transaction, delivery, g_ptr_array_index (delivery->sets, i));

      g_array_append_val (outcomes, outcome);
    }
  if (tare_transaction_finish (&transaction, error))
    return TRUE;
  g_array_set_size (outcomes, n_earlier);
  return FALSE;
}
