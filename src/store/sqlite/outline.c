/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/outline.h"

#include <math.h>

#include "model/merge.h"
#include "store/sqlite/contents.h"

static gsize
count_outlined_runs (const TareSeries *series)
{
  gsize count = 0;

  for (guint i = 0; i < series->runs->len; i++)
    if (tare_series_get_run (series, i)->summary != NULL)
      count += tare_series_get_run (series, i)->summary->count;
  return count;
}

static TareResultSet *
condense (const TareResultSet *set, gboolean is_outlined)
{
  TareResultSet *outline = tare_result_set_copy_description (set);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      TareSeries *copy = tare_series_copy_description (series);
      TareRecordedSummary *summary = tare_run_add_summary (tare_series_add_run (copy));

      summary->count = is_outlined ? count_outlined_runs (series) : series->runs->len;
      summary->mean = tare_series_has_values (series) ? 0 : NAN;
      tare_result_set_take_series (outline, copy);
    }
  return outline;
}

TareOutline
tare_outline_new (const TareResultSet *set)
{
  return (TareOutline){ condense (set, FALSE), .n_samples = tare_result_set_count_samples (set) };
}

TareOutline
tare_outline_load (TareTransaction *transaction, gint64 set_id)
{
  gint64 id = tare_sql_get (transaction, "SELECT outline FROM sets WHERE id = ?", SQL_INT (set_id));
  g_autoptr (TareResultSet) set = tare_contents_load (transaction, id);

  if (set != NULL && tare_sql_get (transaction, "SELECT 1 FROM recordings WHERE id = ?", SQL_INT (id)))
    return tare_outline_new (set);
  return (
      TareOutline){ g_steal_pointer (&set),
                    tare_sql_get (transaction, "SELECT n_samples FROM contents WHERE id = ?", SQL_INT (id)) };
}

void
tare_outline_clear (TareOutline *outline)
{
  g_clear_pointer (&outline->set, tare_result_set_unref);
}

void
tare_outline_add (TareTransaction *transaction, TareOutline *outline, const TareResultSet *set)
{
  if (!tare_transaction_is_ok (transaction))
    return;

  g_auto (TareOutline) added = tare_outline_new (set);
  g_autoptr (TareResultSet) merged = tare_merge_two (outline->set, added.set, &transaction->error);

  if (merged == NULL)
    return;
  tare_result_set_unref (outline->set);
  outline->set = condense (merged, TRUE);
  outline->n_samples += added.n_samples;
}

void
tare_outline_save (TareTransaction *transaction, gint64 set_id, const TareOutline *outline, guint64 digest)
{
  if (!tare_transaction_is_ok (transaction))
    return;

  gint64 id = tare_contents_insert (transaction, outline->set);
  gsize n_runs = 0;

  for (guint i = 0; i < outline->set->series->len; i++)
    n_runs = MAX (n_runs, count_outlined_runs (tare_result_set_get_series (outline->set, i)));
  tare_sql_run (transaction, "UPDATE contents SET n_runs = ?, n_samples = ?, digest = ? WHERE id = ?",
                SQL_INT (n_runs), SQL_INT (outline->n_samples), SQL_INT (digest), SQL_INT (id));
  tare_sql_run (transaction, "UPDATE sets SET outline = ? WHERE id = ?", SQL_INT (id), SQL_INT (set_id));
}
