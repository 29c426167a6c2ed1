/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/append.h"

#include <glib/gi18n.h>

#include "store/repeats.h"
#include "store/sqlite/events.h"
#include "store/sqlite/outline.h"
#include "store/sqlite/recordings.h"
#include "store/sqlite/rows.h"

#define SELECT_MEMBERS TARE_SQL_SELECT_RECORDINGS "FROM members CROSS JOIN recordings ON id = recording "

/* Throughout, a part is a set of one recording. */
typedef struct
{
  TareTransaction *transaction;
  gint64 set_id;
  gboolean by_values;
  TareOutline outline;  /* loaded with the first addition */
  GHashTable *outgrown; /* the ids of members that an added recording holds whole */
  gboolean needs_rebuilding;
  TareAddition addition;
} Append;

static const TareRecording *
get_recording (const TareResultSet *part)
{
  return tare_result_set_get_recording (part, 0);
}

static gboolean
has_key (const Append *append, const TareRecording *recording)
{
  return tare_sql_get (append->transaction,
                       "SELECT 1 FROM recordings CROSS JOIN members INDEXED BY members_by_recording"
                       " ON recording = id WHERE key = ? AND set_id = ?",
                       SQL_INT (recording->key), SQL_INT (append->set_id))
         != 0;
}

/* The members that only values can tell from @recording. They are few, unless it has no source itself. */
static GPtrArray *
list_lookalikes (const Append *append, const TareRecording *recording)
{
  TareTransaction *transaction = append->transaction;

  if (recording->source == 0)
    return tare_recordings_list (transaction, append->set_id);
  return tare_recordings_read (
      transaction,
      tare_sql_query (
          transaction,
          TARE_SQL_SELECT_RECORDINGS
          "FROM recordings WHERE id IN ("
          " SELECT recording FROM members INDEXED BY members_without_source"
          "  WHERE set_id = ? AND has_source = 0"
          " UNION SELECT * FROM (SELECT id FROM recordings CROSS JOIN members INDEXED BY members_by_recording"
          "  ON recording = id WHERE path = ? AND set_id = ? ORDER BY id DESC LIMIT 1)"
          " UNION SELECT * FROM (SELECT recording FROM members WHERE set_id = ? AND ?"
          "  ORDER BY position DESC LIMIT 1))",
          SQL_INT (append->set_id), SQL_TEXT (recording->path), SQL_INT (append->set_id),
          SQL_INT (append->set_id), SQL_INT (append->by_values || recording->path == NULL)));
}

/* Equal values are a repeat if they could not be equal by chance, or if the file is older than a set that
 * does not know its sources. */
static gboolean
repeats (const Append *append, const TareResultSet *part, const TareResultSet *known)
{
  gint64 modified_at = get_recording (part)->modified_at;

  if (append->by_values)
    return tare_result_set_holds (known, part);
  return tare_result_set_repeats (part, known)
         && (tare_result_set_varies (part)
             || (modified_at != 0
                 && tare_sql_get (append->transaction, "SELECT stored_at >= ? FROM sets WHERE id = ?",
                                  SQL_INT (modified_at / G_USEC_PER_SEC), SQL_INT (append->set_id))));
}

/* Returns whether @part is a repeat, and otherwise notes the members that it has outgrown. */
static gboolean
compare_values (Append *append, const TareResultSet *part)
{
  g_autoptr (GPtrArray) lookalikes = list_lookalikes (append, get_recording (part));
  g_autoptr (GArray) outgrown = g_array_new (FALSE, FALSE, sizeof (gint64));

  if (get_recording (part)->source == 0 && lookalikes->len > 1)
    {
      g_autoptr (TareResultSet) description = tare_result_set_new ();
      g_autoptr (TareResultSet) whole = tare_recordings_merge (append->transaction, lookalikes, description);

      if (whole != NULL && repeats (append, part, whole))
        return TRUE;
    }
  for (guint i = 0; i < lookalikes->len; i++)
    {
      g_autoptr (TareResultSet) known =
          tare_recording_load (append->transaction, g_ptr_array_index (lookalikes, i));

      if (known == NULL || repeats (append, part, known))
        return TRUE;
      if (tare_result_set_has_grown (part, known))
        g_array_append_val (outgrown, get_recording (known)->stored_id);
    }
  for (guint i = 0; i < outgrown->len; i++)
    g_hash_table_add (append->outgrown, g_memdup2 (&g_array_index (outgrown, gint64, i), sizeof (gint64)));
  return FALSE;
}

/* Returns @part, or what is left of it without the events that the set has; NULL if that is nothing. */
static TareResultSet *
leave_out_known_events (const Append *append, const TareResultSet *part)
{
  TareEventSearch search = { .set_id = append->set_id };
  g_autoptr (TareResultSet) fresh = tare_events_leave_out_known (append->transaction, part, &search);

  if (search.holder == 0)
    return tare_result_set_ref (part);
  if (fresh->series->len == 0)
    return NULL;
  tare_result_set_take_recording (fresh, tare_recording_derive (get_recording (part), fresh));
  return g_steal_pointer (&fresh);
}

static gboolean
has_other_code (const Append *append, const TareRecording *recording)
{
  g_autoptr (GPtrArray) first = tare_recordings_read (
      append->transaction,
      tare_sql_query (append->transaction, SELECT_MEMBERS "WHERE set_id = ? ORDER BY position LIMIT 1",
                      SQL_INT (append->set_id)));

  return first->len > 0 && tare_recording_has_other_code (recording, g_ptr_array_index (first, 0));
}

static void
add_part (Append *append, const TareResultSet *part)
{
  TareTransaction *transaction = append->transaction;

  if (append->outline.set == NULL)
    append->outline = tare_outline_load (transaction, append->set_id);
  if (!tare_transaction_is_ok (transaction))
    return;

  guint n_series = append->outline.set->series->len;
  gint64 id = tare_recordings_add_member (transaction, append->set_id, get_recording (part));

  tare_outline_add (transaction, &append->outline, part);
  tare_events_add (transaction, append->set_id, part);
  append->addition.n_added++;
  if (has_other_code (append, get_recording (part)))
    {
      append->addition.other_code_id = id;
      tare_result_set_add_caveat (append->outline.set, N_ ("The runs did not all measure the same code."),
                                  NULL);
    }
  /* A new benchmark can be a namesake, and change what all of them are called. */
  for (guint i = 0; append->outline.set->series->len != n_series && i < part->series->len; i++)
    append->needs_rebuilding |= tare_result_set_get_series (part, i)->identity != NULL;
}

static void
offer (Append *append, const TareRecording *recording)
{
  g_autoptr (TareResultSet) part =
      has_key (append, recording) ? NULL : tare_recording_load (append->transaction, recording);
  g_autoptr (TareResultSet) fresh = NULL;

  if (part != NULL && tare_result_set_has_events (part))
    fresh = leave_out_known_events (append, part);
  else if (part != NULL && !compare_values (append, part))
    fresh = g_steal_pointer (&part);

  if (fresh != NULL)
    add_part (append, fresh);
  else
    append->addition.n_repeated++;
}

static void
rebuild (const Append *append)
{
  g_autoptr (GPtrArray) members = tare_recordings_list (append->transaction, append->set_id);

  for (guint i = members->len; i-- > 0;)
    if (g_hash_table_contains (append->outgrown,
                               &((TareRecording *) g_ptr_array_index (members, i))->stored_id))
      g_ptr_array_remove_index (members, i);

  g_autoptr (TareResultSet) set = tare_recordings_merge (append->transaction, members, append->outline.set);

  tare_rows_fill_set (append->transaction, append->set_id, set);
}

TareAddition
tare_append (TareTransaction *transaction, gint64 set_id, const TareResultSet *set, gboolean by_values)
{
  g_autoptr (GHashTable) outgrown = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Append append = { transaction, set_id, by_values, .outgrown = outgrown };

  for (guint i = 0; tare_transaction_is_ok (transaction) && i < set->recordings->len; i++)
    offer (&append, tare_result_set_get_recording (set, i));

  if (tare_transaction_is_ok (transaction) && (append.needs_rebuilding || g_hash_table_size (outgrown) > 0))
    rebuild (&append);
  else if (append.addition.n_added > 0)
    tare_outline_save (transaction, set_id, &append.outline, 0);
  tare_outline_clear (&append.outline);
  return append.addition;
}
