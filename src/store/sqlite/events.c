/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/events.h"

#include <glib/gi18n.h>

#include "base/error.h"

static void
write_events (TareTransaction *transaction, gint64 set_id, const TareSeries *series, gboolean is_delivered)
{
  for (guint r = 0; r < series->runs->len; r++)
    {
      const TareRun *run = tare_series_get_run (series, r);

      if (run->event_id != NULL)
        tare_sql_run (
            transaction,
            "INSERT INTO events VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET is_delivered = 1 WHERE excluded.is_delivered > is_delivered",
            SQL_INT (set_id), SQL_TEXT (run->event_id), SQL_TEXT (run->event_digest), SQL_INT (is_delivered));
    }
}

void
tare_events_add_series (TareTransaction *transaction, gint64 set_id, const TareSeries *series)
{
  write_events (transaction, set_id, series, FALSE);
}

void
tare_events_add (TareTransaction *transaction, gint64 set_id, const TareResultSet *set)
{
  for (guint i = 0; i < set->series->len; i++)
    write_events (transaction, set_id, tare_result_set_get_series (set, i), FALSE);
}

void
tare_events_mark_delivered (TareTransaction *transaction, gint64 set_id, const TareResultSet *set)
{
  for (guint i = 0; i < set->series->len; i++)
    write_events (transaction, set_id, tare_result_set_get_series (set, i), TRUE);
}

gboolean
tare_result_set_has_events (const TareResultSet *set)
{
  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      for (guint r = 0; r < series->runs->len; r++)
        if (tare_series_get_run (series, r)->event_id != NULL)
          return TRUE;
    }
  return FALSE;
}

static gboolean
is_known (TareTransaction *transaction, const TareRun *run, TareEventSearch *search)
{
  if (run->event_id == NULL)
    return FALSE;

  sqlite3_stmt *rows =
      tare_sql_query (transaction,
                      "SELECT set_id, digest FROM events CROSS JOIN history ON id = set_id"
                      " WHERE event_id = ? AND " TARE_SQL_IN_PROJECT " AND (id = ? OR (is_delivered AND ?))",
                      SQL_TEXT (run->event_id), SQL_INT (search->set_id), SQL_INT (search->is_delivery));

  while (tare_sql_next (transaction, rows))
    {
      if (g_strcmp0 (tare_sql_get_text (rows, 1), run->event_digest) != 0)
        tare_transaction_fail (
            transaction, TARE_ERROR_CONFLICT,
            _ ("The event “%s” conflicts with one that was imported before with other content, so "
               "nothing of this delivery was stored. Give each run its own event_id."),
            run->event_id);
      else if (search->counts_any_set || sqlite3_column_int64 (rows, 0) == search->set_id)
        {
          search->holder = sqlite3_column_int64 (rows, 0);
          return TRUE;
        }
    }
  return FALSE;
}

TareResultSet *
tare_events_leave_out_known (TareTransaction *transaction, const TareResultSet *set, TareEventSearch *search)
{
  TareResultSet *fresh = tare_result_set_copy_description (set);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      g_autoptr (TareSeries) copy = tare_series_copy_description (series);

      for (guint r = 0; r < series->runs->len; r++)
        if (!is_known (transaction, tare_series_get_run (series, r), search))
          g_ptr_array_add (copy->runs, tare_run_copy (tare_series_get_run (series, r), 1));
      if (copy->runs->len > 0 || series->runs->len == 0)
        tare_result_set_take_series (fresh, g_steal_pointer (&copy));
    }
  return fresh;
}
