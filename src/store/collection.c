/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/collection.h"

#include "model/merge.h"
#include "store/gain.h"
#include "store/repeats.h"
#include "store/sqlite/packing.h"
#include "store/sqlite/recordings.h"
#include "store/sqlite/rows.h"

/* Each run is a hidden set, labelled with its source. The project's state has, under this prefix and the
 * source, the marks and the keys of the last arrival. */
#define KEY_PREFIX "runs:"
#define NOTES_TYPE "(xxat)"
#define MOST_SOURCES 10

typedef struct
{
  gint64 id;
  TareResultSet *set;
  gboolean is_spent;
} Run;

typedef struct
{
  TareTransaction *transaction;
  const char *source;
  GArray *runs;
  TareRunMarks marks;
  GHashTable *seen;   /* keys */
  gboolean continues; /* what arrives is more of a file that the candidate has runs of */
} Ledger;

static const TareRecording *
get_last (const TareResultSet *set)
{
  return tare_result_set_get_recording (set, set->recordings->len - 1);
}

TareLikeness
tare_result_set_get_likeness (const TareResultSet *set, const TareResultSet *other)
{
  if (tare_result_set_count_recordings (set) == 0 || tare_result_set_count_recordings (other) == 0)
    return TARE_LIKENESS_UNKNOWN;

  const TareRecording *a = get_last (set), *b = get_last (other);

  if (tare_recording_has_other_code (a, b)
      || (a->machine != NULL && b->machine != NULL && !g_str_equal (a->machine, b->machine)))
    return TARE_LIKENESS_OTHER;
  return tare_recording_has_same_code (a, b) ? TARE_LIKENESS_SAME : TARE_LIKENESS_UNKNOWN;
}

static void
clear_run (gpointer run)
{
  tare_result_set_unref (((Run *) run)->set);
}

static Run *
get_run (const Ledger *ledger, guint index)
{
  return &g_array_index (ledger->runs, Run, index);
}

static gboolean
is_live (const Ledger *ledger, const Run *run)
{
  return run->id >= ledger->marks.first && !run->is_spent;
}

static void
add_key (GHashTable *keys, guint64 key)
{
  g_hash_table_add (keys, g_memdup2 (&key, sizeof key));
}

static GHashTable *
new_keys (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

static void
load_notes (Ledger *ledger)
{
  sqlite3_stmt *row = tare_sql_query (ledger->transaction,
                                      "SELECT value FROM state WHERE project = :project AND key = ? || ?",
                                      SQL_TEXT (KEY_PREFIX), SQL_TEXT (ledger->source));
  g_autoptr (GVariant) notes =
      tare_sql_next_with_texts (ledger->transaction, row, 1)
          ? g_variant_parse (G_VARIANT_TYPE (NOTES_TYPE), tare_sql_get_text (row, 0), NULL, NULL, NULL)
          : NULL;
  g_autoptr (GVariantIter) keys = NULL;
  guint64 key;

  ledger->seen = new_keys ();
  if (notes != NULL)
    g_variant_get (notes, NOTES_TYPE, &ledger->marks.earlier, &ledger->marks.first, &keys);
  while (keys != NULL && g_variant_iter_next (keys, "t", &key))
    add_key (ledger->seen, key);
}

static void
save_notes (const Ledger *ledger)
{
  GVariantBuilder keys = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("at"));
  GHashTableIter iter;
  gpointer key;

  g_hash_table_iter_init (&iter, ledger->seen);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    g_variant_builder_add (&keys, "t", *(guint64 *) key);

  g_autoptr (GVariant) notes = g_variant_new (NOTES_TYPE, ledger->marks.earlier, ledger->marks.first, &keys);
  g_autofree char *text = g_variant_print (notes, FALSE);

  tare_sql_run (ledger->transaction, "INSERT OR REPLACE INTO state VALUES (:project, ? || ?, ?)",
                SQL_TEXT (KEY_PREFIX), SQL_TEXT (ledger->source), SQL_TEXT (text));
}

static gboolean
is_promoted (TareTransaction *transaction, guint64 key)
{
  return tare_sql_get (transaction,
                       "SELECT 1 FROM recordings CROSS JOIN members ON recording = recordings.id"
                       " CROSS JOIN promotions USING (set_id) CROSS JOIN history ON history.id = set_id"
                       " WHERE recordings.key = ? AND history." TARE_SQL_IN_PROJECT,
                       SQL_INT (key))
         != 0;
}

/* A baseline without a source has the digest of its values as its key. */
static gboolean
is_spent (TareTransaction *transaction, const TareResultSet *set)
{
  return is_promoted (transaction, get_last (set)->key)
         || (tare_sql_get (transaction, "SELECT 1 FROM members WHERE has_source = 0")
             && tare_result_set_varies (set) && is_promoted (transaction, tare_result_set_digest (set)));
}

/* Runs that were collected in a store of version 1 have no label. */
static Ledger
open_ledger (TareTransaction *transaction, const char *source)
{
  Ledger ledger = { transaction, source, g_array_new (FALSE, FALSE, sizeof (Run)) };
  sqlite3_stmt *rows =
      tare_sql_query (transaction,
                      "SELECT sets.id FROM sets CROSS JOIN contents ON contents.id = outline"
                      " WHERE sets.project = :project AND sets.kind = ? AND sets.deleted_at IS NULL"
                      " AND coalesce(sets.label, origin) = ? ORDER BY sets.id",
                      SQL_INT (TARE_ENTRY_COLLECTED), SQL_TEXT (source));

  g_array_set_clear_func (ledger.runs, clear_run);
  while (tare_sql_next (transaction, rows))
    {
      Run run = { sqlite3_column_int64 (rows, 0) };

      run.set = tare_rows_load_set (transaction, run.id);
      if (run.set == NULL)
        break;
      run.is_spent = is_spent (transaction, run.set);
      g_array_append_val (ledger.runs, run);
    }
  load_notes (&ledger);
  return ledger;
}

static void
close_ledger (Ledger *ledger)
{
  g_clear_pointer (&ledger->runs, g_array_unref);
  g_hash_table_unref (ledger->seen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ledger, close_ledger)

static void
erase (Ledger *ledger, guint index)
{
  tare_rows_erase_set (ledger->transaction, get_run (ledger, index)->id);
  g_array_remove_index (ledger->runs, index);
}

/* The history has mostly stored the recording just before, and then the two share it. */
static gint64
insert (const Ledger *ledger, const TareResultSet *run)
{
  TareTransaction *transaction = ledger->transaction;
  const TareRecording *recording = get_last (run);
  g_autoptr (GPtrArray) twins = tare_recordings_read (
      transaction,
      tare_sql_query (transaction,
                      TARE_SQL_SELECT_RECORDINGS
                      "FROM recordings CROSS JOIN members ON recording = recordings.id"
                      " CROSS JOIN history ON history.id = set_id WHERE recordings.key = ?"
                      " AND path = ? AND code IS ? AND commit_id IS ? AND project = :project LIMIT 1",
                      SQL_INT (recording->key), SQL_TEXT (recording->path), SQL_TEXT (recording->code),
                      SQL_TEXT (recording->commit)));
  g_autoptr (TareResultSet) shared = tare_result_set_share_series (run);

  tare_result_set_take_recording (shared, tare_recording_ref (twins->len > 0 ? twins->pdata[0] : recording));

  gint64 id = tare_rows_insert_set (transaction, shared, TARE_ENTRY_COLLECTED);

  tare_sql_run (transaction, "UPDATE sets SET label = ? WHERE id = ?", SQL_TEXT (ledger->source),
                SQL_INT (id));
  return id;
}

static gboolean
is_noisy (const TareSeries *series)
{
  const TareRun *run = series->runs->len > 0 ? tare_series_get_run (series, 0) : NULL;

  return run != NULL && run->n_samples > 1 && run->samples[0] != run->samples[run->n_samples - 1];
}

/* A tree such as Criterion's is rewritten one benchmark at a time. */
static gboolean
shares_a_measurement (const TareResultSet *set, const TareResultSet *known)
{
  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const TareSeries *earlier = tare_result_set_find_series (known, series->name, series->metric);

      if (earlier != NULL && tare_unit_is_time (series->unit) && is_noisy (series)
          && tare_series_has_same_values (series, earlier))
        return TRUE;
    }
  return FALSE;
}

/* Whether @set is another state of the measurement in @known. */
static gboolean
restates (const TareResultSet *set, const TareResultSet *known)
{
  const TareRecording *now = get_last (set), *before = get_last (known);

  if (now->key == before->key)
    return TRUE;
  if (before->path != NULL && g_strcmp0 (now->path, before->path) != 0)
    return FALSE;
  if (now->source == 0 || before->source == 0)
    return shares_a_measurement (set, known) || tare_result_set_holds (set, known);
  return tare_result_set_has_grown (set, known) || tare_result_set_has_grown (known, set);
}

static void
erase_restated (Ledger *ledger, const TareResultSet *set)
{
  for (guint i = ledger->runs->len; i-- > 0;)
    if (restates (set, get_run (ledger, i)->set))
      {
        ledger->continues |= is_live (ledger, get_run (ledger, i));
        erase (ledger, i);
      }
}

static gboolean
is_candidate (const Ledger *ledger, guint64 key)
{
  for (guint i = 0; i < ledger->runs->len; i++)
    if (is_live (ledger, get_run (ledger, i)) && get_last (get_run (ledger, i)->set)->key == key)
      return TRUE;
  return FALSE;
}

/* A run from a store of version 1 has only its values to be known by. */
static gboolean
repeats_last (const Ledger *ledger, const TareResultSet *set)
{
  const Run *last = ledger->runs->len > 0 ? get_run (ledger, ledger->runs->len - 1) : NULL;

  return last != NULL && is_live (ledger, last) && get_last (last->set)->path == NULL
         && tare_result_set_holds (last->set, set);
}

/* What was appended to a file is a run of its own, unless it may be the rest of the candidate's last. */
static void
add_fresh (Ledger *ledger, const TareArrival *arrival, const TareRecording *recording, GHashTable *seen,
           GPtrArray *fresh)
{
  g_autoptr (TareResultSet) whole = tare_recording_load (ledger->transaction, recording);
  TareGain gain = arrival->is_folder ? (TareGain){ NULL } : tare_gain_find (ledger->transaction, whole, seen);
  g_autoptr (TareResultSet) appended = gain.set;

  if (appended != NULL
      && ((arrival->saw_closing && gain.is_rerun) || !is_candidate (ledger, gain.shorter_key)))
    {
      ledger->continues = TRUE;
      g_ptr_array_add (fresh, g_steal_pointer (&appended));
      return;
    }
  if (g_hash_table_size (seen) == 0 && repeats_last (ledger, whole))
    return;
  erase_restated (ledger, whole);
  g_ptr_array_add (fresh, g_steal_pointer (&whole));
}

/* Returns a set for each recording that is new, and notes them as seen. */
static GPtrArray *
take_fresh (Ledger *ledger, const TareArrival *arrival, const TareResultSet *prepared)
{
  GPtrArray *fresh = tare_result_set_array_new ();
  g_autoptr (GHashTable) seen = ledger->seen;

  ledger->seen = arrival->is_part ? g_hash_table_ref (seen) : new_keys ();
  for (guint i = 0; i < prepared->recordings->len; i++)
    {
      const TareRecording *recording = tare_result_set_get_recording (prepared, i);

      if (arrival->unfinished != NULL && recording->path != NULL
          && g_hash_table_contains (arrival->unfinished, recording->path))
        continue;
      if (!g_hash_table_contains (seen, &recording->key) && !is_candidate (ledger, recording->key))
        add_fresh (ledger, arrival, recording, seen, fresh);
      add_key (ledger->seen, recording->key);
    }
  return fresh;
}

/* The run of a file that was overwritten stays only where runs would have joined anyway. */
static void
follow_folder (Ledger *ledger, const TareArrival *arrival)
{
  for (guint i = ledger->runs->len; i-- > 0;)
    {
      const TareRecording *recording = get_last (get_run (ledger, i)->set);
      gboolean may_stay = (tare_recording_has_same_code (recording, recording) || arrival->joins_unknown)
                          && recording->path != NULL && g_file_test (recording->path, G_FILE_TEST_EXISTS);

      if (!may_stay && !g_hash_table_contains (ledger->seen, &recording->key))
        erase (ledger, i);
    }
}

static gboolean
fits (const TareResultSet *known, const TareResultSet *set)
{
  g_autoptr (TareResultSet) merged = tare_merge_two (known, set, NULL);

  return merged != NULL;
}

static gboolean
joins (const Ledger *ledger, const TareArrival *arrival, const TareResultSet *set)
{
  const TareResultSet *last = ledger->runs->len > 0 ? get_run (ledger, ledger->runs->len - 1)->set : NULL;
  TareLikeness likeness = last != NULL ? tare_result_set_get_likeness (set, last) : TARE_LIKENESS_OTHER;

  /* The files of a folder may come from several machines. */
  if (last != NULL && arrival->is_folder)
    return !tare_recording_has_other_code (get_last (set), get_last (last)) && fits (last, set);
  if (likeness == TARE_LIKENESS_UNKNOWN)
    return (ledger->continues || (arrival->joins_unknown && tare_result_set_is_same_suite (set, last)))
           && fits (last, set);
  return likeness == TARE_LIKENESS_SAME && fits (last, set);
}

/* The candidate's runs become the earlier ones, if they could still turn out to belong with @set. */
static void
begin_candidate (Ledger *ledger, const TareResultSet *set, gint64 id)
{
  for (guint i = ledger->runs->len; i-- > 0;)
    {
      const Run *run = get_run (ledger, i);

      if (!is_live (ledger, run) || tare_result_set_get_likeness (set, run->set) != TARE_LIKENESS_UNKNOWN
          || !tare_result_set_is_same_suite (set, run->set) || !fits (run->set, set))
        erase (ledger, i);
    }
  ledger->marks = (TareRunMarks){ ledger->marks.first, id };
}

static void
forget_old_sources (TareTransaction *transaction)
{
  tare_sql_run (
      transaction,
      "DELETE FROM sets WHERE project = :project AND kind = ? AND label IN (SELECT label FROM sets"
      " WHERE project = :project AND kind = ? GROUP BY label ORDER BY max(id) DESC LIMIT -1 OFFSET ?)",
      SQL_INT (TARE_ENTRY_COLLECTED), SQL_INT (TARE_ENTRY_COLLECTED), SQL_INT (MOST_SOURCES));
  tare_sql_run (transaction,
                "DELETE FROM state WHERE project = :project AND key GLOB '" KEY_PREFIX "*' AND key NOT IN"
                " (SELECT '" KEY_PREFIX
                "' || label FROM sets WHERE project = :project AND label IS NOT NULL)");
}

static void
receive (Ledger *ledger, const TareArrival *arrival, const TareResultSet *prepared)
{
  g_autoptr (GPtrArray) fresh = take_fresh (ledger, arrival, prepared);

  if (arrival->is_folder && !arrival->is_part)
    follow_folder (ledger, arrival);

  for (guint i = 0; i < fresh->len; i++)
    {
      const TareResultSet *newest = fresh->pdata[fresh->len - 1];
      gint64 id = insert (ledger, fresh->pdata[i]);

      if (i == 0 && !joins (ledger, arrival, newest))
        begin_candidate (ledger, newest, id);
    }
  save_notes (ledger);
  forget_old_sources (ledger->transaction);
}

gboolean
tare_store_collect (TareStore *store, const char *source, const TareArrival *arrival, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);
  g_auto (Ledger) ledger = open_ledger (&transaction, source);
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (&transaction, arrival->set);

  if (prepared != NULL)
    receive (&ledger, arrival, prepared);
  return tare_transaction_finish (&transaction, error);
}

TareCollection *
tare_store_load_collection (TareStore *store, const char *source, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_auto (Ledger) ledger = open_ledger (&transaction, source);
  g_autoptr (TareCollection) collection = g_new0 (TareCollection, 1);

  collection->runs = tare_result_set_array_new ();
  collection->marks = ledger.marks;
  for (guint i = 0; i < ledger.runs->len; i++)
    {
      const Run *run = get_run (&ledger, i);

      collection->has_earlier |=
          !run->is_spent && run->id >= ledger.marks.earlier && run->id < ledger.marks.first;
      collection->is_spent = run->is_spent && collection->runs->len == 0 && i + 1 == ledger.runs->len;
      if (is_live (&ledger, run) || collection->is_spent)
        {
          g_ptr_array_add (collection->runs, tare_result_set_ref (run->set));
          collection->newest = run->id;
        }
    }
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&collection) : NULL;
}

void
tare_collection_free (TareCollection *collection)
{
  g_ptr_array_unref (collection->runs);
  g_free (collection);
}

gboolean
tare_store_move_run_marks (TareStore *store, const char *source, TareRunMarks from, TareRunMarks to,
                           GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);
  g_auto (Ledger) ledger = { &transaction, source };

  load_notes (&ledger);
  if (ledger.marks.earlier == from.earlier && ledger.marks.first == from.first)
    {
      ledger.marks = to;
      save_notes (&ledger);
    }
  return tare_transaction_finish (&transaction, error);
}
