/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/imports.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/hash.h"
#include "store/append.h"
#include "store/history.h"
#include "store/sqlite/events.h"
#include "store/sqlite/packing.h"
#include "store/sqlite/recordings.h"
#include "store/sqlite/rows.h"

static TareImportOutcome
append_to (TareTransaction *transaction, gint64 set_id, const TareResultSet *set, gboolean by_values)
{
  TareAddition addition = tare_append (transaction, set_id, set, by_values);

  return (TareImportOutcome){ set_id, addition.n_added > 0 ? TARE_IMPORT_EXTENDED : TARE_IMPORT_UNCHANGED,
                              addition };
}

static TareImportOutcome
import_set (TareTransaction *transaction, const TareResultSet *set, const char *name, gboolean may_append)
{
  gint64 holder = tare_rows_find_named_set (transaction, name);

  if (holder != 0 && may_append)
    return append_to (transaction, holder, set, FALSE);
  if (holder != 0 && tare_rows_has_same_text (transaction, holder, set))
    return (TareImportOutcome){ holder, TARE_IMPORT_UNCHANGED };
  if (holder != 0)
    tare_transaction_fail (
        transaction, TARE_ERROR_CONFLICT,
        _ ("Other results are already stored as “%s”. Choose another name, add these to them "
           "as more runs with --add, or remove them first."),
        name);

  gint64 same = tare_rows_find_same_set (transaction, set, name);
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
  if (!tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (&transaction, set);
  TareAddition given = tare_recordings_count (set, prepared);

  *outcome = import_set (&transaction, prepared, name, may_append);
  outcome->addition.n_repeated += given.n_repeated;
  if (outcome->effect == TARE_IMPORT_CREATED)
    outcome->addition.n_added = given.n_added;
  return tare_transaction_finish (&transaction, error);
}

/* A delivery is known by its values, whatever their layout. Those that could be equal by chance are another
 * measurement under another batch id. */
static void
record_delivery (TareResultSet *fresh, const TareResultSet *set, const char *batch_id)
{
  TareRecording *recording = tare_result_set_count_recordings (set) == 1
                                 ? tare_recording_derive (tare_result_set_get_recording (set, 0), fresh)
                                 : tare_recording_new (fresh);

  recording->source = tare_hash_word (1, tare_result_set_digest (fresh));
  recording->key = tare_hash_text (recording->source, tare_result_set_varies (fresh) ? NULL : batch_id);
  tare_result_set_take_recording (fresh, recording);
}

static TareImportOutcome
add_fresh_runs (TareTransaction *transaction, const TareResultSet *fresh, const char *name, gboolean has_id)
{
  TareImportOutcome outcome = { tare_rows_find_named_set (transaction, name), TARE_IMPORT_CREATED };

  if (outcome.set_id != 0)
    outcome = append_to (transaction, outcome.set_id, fresh, !has_id || tare_result_set_varies (fresh));
  else
    {
      outcome.set_id = tare_rows_insert_set (transaction, fresh, TARE_ENTRY_STORED);
      tare_rows_name_set (transaction, outcome.set_id, name);
    }
  tare_events_mark_delivered (transaction, outcome.set_id, fresh);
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
      " AND deliveries.digest = ? AND deliveries.build = ? AND " TARE_SQL_IN_PROJECT
      " AND name IS coalesce(?, name)",
      SQL_TEXT (delivery->batch_id), SQL_TEXT (digest), SQL_TEXT (set->build), SQL_TEXT (delivery->name));
  if (outcome.set_id != 0)
    return outcome;

  const char *name = delivery->name != NULL ? delivery->name : set->build;
  TareEventSearch search = { tare_rows_find_named_set (transaction, name), TRUE, delivery->name == NULL };
  g_autoptr (TareResultSet) fresh = tare_events_leave_out_known (transaction, set, &search);

  outcome.set_id = search.holder;
  record_delivery (fresh, set, delivery->batch_id);
  if (fresh->series->len > 0 || outcome.set_id == 0)
    outcome = add_fresh_runs (transaction, fresh, name, delivery->batch_id != NULL);
  tare_sql_run (transaction, "INSERT INTO deliveries VALUES (?, ?, ?, ?)", SQL_INT (outcome.set_id),
                SQL_TEXT (set->build), SQL_TEXT (delivery->batch_id), SQL_TEXT (digest));
  return outcome;
}

gboolean
tare_store_deliver (TareStore *store, const TareDelivery *delivery, GArray *outcomes, GError **error)
{
  if (!tare_store_check_name (delivery->name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);
  guint n_earlier = outcomes->len;

  if (tare_sql_get (&transaction,
                    "SELECT set_id FROM deliveries CROSS JOIN history ON id = set_id"
                    " WHERE batch_id = ? AND deliveries.digest <> ? AND " TARE_SQL_IN_PROJECT,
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
