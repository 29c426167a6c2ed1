/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/lookup.h"

#include "model/recording.h"
#include "store/earlier.h"
#include "store/sqlite/entries.h"
#include "store/sqlite/rows.h"
#include "store/suites.h"

typedef struct
{
  TareStandings *standings;
  TareChecklist *checklist;
  GHashTable *found; /* a series of the checklist to its baseline, a series of one of the parts */
  GArray *parts;
} Lookup;

static void
clear_part (gpointer data)
{
  TareBaselinePart *part = data;

  tare_result_set_unref (part->set);
  tare_baseline_origin_unref (part->origin);
}

static TareBaselineOrigin *
describe_origin (TareStandings *standings, const TareEntry *entry, const TareResultSet *set)
{
  TareBaselineOrigin *origin = tare_baseline_origin_new ();
  const TareRecording *first = tare_result_set_get_recording (set, 0);

  origin->set_id = entry->id;
  origin->reference = g_strdup (entry->reference);
  origin->label = g_strdup (entry->label);
  origin->branch = g_strdup (entry->branch);
  origin->commit = g_strdup (entry->commit);
  origin->machine = tare_environment_identify_machine (set->environment);
  origin->date = first->date != 0 ? first->date : entry->stored_at;
  origin->kinship = tare_standings_relate (standings, origin->branch, origin->commit);
  origin->is_other_branch =
      origin->branch != NULL && standings->branch != NULL && origin->kinship != TARE_KINSHIP_SAME_BRANCH;
  origin->is_other_machine = tare_machines_differ (origin->machine, standings->machine);
  origin->has_caveats = set->caveats->len > 0;
  for (guint i = 0; i < set->recordings->len; i++)
    origin->has_edits |= tare_result_set_get_recording (set, i)->tree == TARE_TREE_DIRTY;
  return origin;
}

/* It is borrowed, and has no set if the transaction fails. */
static TareBaselinePart
ensure_part (Lookup *lookup, gint64 set_id)
{
  TareTransaction *transaction = lookup->standings->transaction;

  for (guint i = lookup->parts->len; i-- > 0;)
    if (g_array_index (lookup->parts, TareBaselinePart, i).origin->set_id == set_id)
      return g_array_index (lookup->parts, TareBaselinePart, i);

  g_autoptr (TareEntry) entry = tare_entries_get (transaction, set_id);
  TareBaselinePart part = { tare_rows_load_set (transaction, set_id) };

  if (part.set == NULL)
    return part;
  if (entry->name != NULL)
    tare_result_set_set_label (part.set, entry->name);
  part.origin = describe_origin (lookup->standings, entry, part.set);
  g_array_append_val (lookup->parts, part);
  return part;
}

/* Takes what is still wanted of @names, which are those of @standing. */
static void
take (Lookup *lookup, const TareStanding *standing, const TareResultSet *names, gboolean needs_values)
{
  g_auto (TareChecklistMatch) match = tare_checklist_match (lookup->checklist, names);

  for (guint i = 0; i < names->series->len; i++)
    {
      const TareSeries *named = tare_result_set_get_series (names, i);
      const TareSeries *wanted = tare_checklist_match_find (&match, named);

      if (wanted == NULL || (needs_values && named->failure != NULL)
          || g_hash_table_contains (lookup->found, wanted))
        continue;

      TareBaselinePart part = ensure_part (lookup, standing->set_id);
      TareSeries *series =
          part.set != NULL ? tare_result_set_find_series (part.set, named->name, named->metric) : NULL;

      if (series == NULL)
        continue;
      if (series->baseline_origin == NULL)
        series->baseline_origin = tare_baseline_origin_ref (part.origin);
      g_hash_table_insert (lookup->found, (gpointer) wanted, series);
    }
}

static void
search_for_checklist (Lookup *lookup, const TareStanding *suite)
{
  g_autoptr (TareResultSet) suite_names = tare_standings_load_names (lookup->standings, suite);

  tare_checklist_extend (lookup->checklist, suite_names);
  for (guint i = 0; g_hash_table_size (lookup->found) < lookup->checklist->set->series->len; i++)
    {
      const TareStanding *standing = tare_standings_get (lookup->standings, i);

      if (standing == NULL)
        break;

      g_autoptr (TareResultSet) names = standing == suite
                                            ? tare_result_set_ref (suite_names)
                                            : tare_standings_load_names (lookup->standings, standing);

      take (lookup, standing, names, TRUE);
    }
  /* A benchmark that never had values is still shown as having failed. */
  take (lookup, suite, suite_names, FALSE);
}

static void
search_for_all (Lookup *lookup)
{
  const TareStanding *standing;

  for (guint i = 0; (standing = tare_standings_get (lookup->standings, i)) != NULL; i++)
    {
      g_autoptr (TareResultSet) names = tare_standings_load_names (lookup->standings, standing);

      tare_checklist_extend (lookup->checklist, names);
      take (lookup, standing, names, TRUE);
    }
}

/* Of equals it is the newest. */
static const TareBaselinePart *
find_main_part (const Lookup *lookup)
{
  const TareBaselinePart *main_part = NULL;
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer series;
  guint most = 0;

  for (g_hash_table_iter_init (&iter, lookup->found); g_hash_table_iter_next (&iter, NULL, &series);)
    g_hash_table_add (used, series);
  for (guint i = 0; i < lookup->parts->len; i++)
    {
      const TareBaselinePart *part = &g_array_index (lookup->parts, TareBaselinePart, i);
      guint count = 0;

      for (guint j = 0; j < part->set->series->len; j++)
        count += g_hash_table_contains (used, part->set->series->pdata[j]);
      if (count > most)
        main_part = part;
      most = MAX (most, count);
    }
  return main_part;
}

/* Namesakes from several sets can differ in circumstances that would part them from the candidate's. */
static TareSeries *
copy_as (const TareSeries *series, const TareSeries *wanted)
{
  TareSeries *copy = tare_series_copy (series, series->unit, 1);

  tare_series_set_name (copy, wanted->name);
  if (wanted->identity != NULL && !g_str_equal (wanted->name, wanted->identity->plain_name))
    {
      g_clear_pointer (&copy->identity, tare_identity_unref);
      copy->identity = tare_identity_ref (wanted->identity);
    }
  return copy;
}

static TareResultSet *
join_parts (const Lookup *lookup, const TareBaselinePart *main_part)
{
  TareResultSet *set = tare_result_set_copy_description (main_part->set);

  for (guint i = 0; i < lookup->checklist->set->series->len; i++)
    {
      const TareSeries *wanted = tare_result_set_get_series (lookup->checklist->set, i);
      const TareSeries *series = g_hash_table_lookup (lookup->found, wanted);

      if (series != NULL)
        tare_result_set_take_series (set, copy_as (series, wanted));
    }
  return set;
}

static TareResultSet *
assemble (const Lookup *lookup, const TareStanding *suite)
{
  const TareBaselinePart *main_part = find_main_part (lookup);

  if (main_part == NULL)
    return NULL;

  gboolean is_whole =
      lookup->parts->len == 1 && (suite == NULL || suite->set_id == main_part->origin->set_id);
  TareResultSet *set = is_whole ? tare_result_set_ref (main_part->set) : join_parts (lookup, main_part);

  set->baseline_origin = tare_baseline_origin_ref (main_part->origin);
  return set;
}

TareBaseline *
tare_store_look_up_baseline (TareStore *store, const TareResultSet *candidate, GError **error)
{
  g_autoptr (TareBaseline) baseline = g_new0 (TareBaseline, 1);
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (TareStandings) standings = tare_standings_load (&transaction, candidate);
  g_autoptr (TareChecklist) checklist = tare_checklist_new (candidate);
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);
  const TareStanding *suite = tare_suites_find (standings, checklist);
  Lookup lookup = { standings, checklist, found, g_array_new (FALSE, FALSE, sizeof (TareBaselinePart)) };

  baseline->parts = lookup.parts;
  g_array_set_clear_func (baseline->parts, clear_part);
  if (candidate == NULL)
    search_for_all (&lookup);
  else if (suite != NULL)
    search_for_checklist (&lookup, suite);
  baseline->set = assemble (&lookup, suite);
  if (baseline->set != NULL && candidate != NULL)
    baseline->earlier_runs = tare_earlier_runs_gather (&transaction, baseline, candidate);
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&baseline) : NULL;
}

void
tare_baseline_free (TareBaseline *baseline)
{
  g_clear_pointer (&baseline->set, tare_result_set_unref);
  g_array_unref (baseline->parts);
  g_clear_pointer (&baseline->earlier_runs, tare_earlier_runs_free);
  g_free (baseline);
}

gboolean
tare_store_count_left_out (TareStore *store, const TareResultSet *set, guint *n_benchmarks, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (TareStandings) standings = tare_standings_load (&transaction, set);
  g_autoptr (TareChecklist) own = tare_checklist_new (set);
  g_autoptr (TareChecklist) all = tare_checklist_new (NULL);
  g_autoptr (GHashTable) benchmarks = g_hash_table_new (g_str_hash, g_str_equal);
  const TareStanding *standing;

  tare_checklist_note_benchmarks (all, set, benchmarks);

  guint n_own = g_hash_table_size (benchmarks);

  for (guint i = 0; (standing = tare_standings_get (standings, i)) != NULL; i++)
    {
      g_autoptr (TareResultSet) names = tare_standings_load_names (standings, standing);

      if (tare_suites_overlap (own, names))
        tare_checklist_note_benchmarks (all, names, benchmarks);
    }
  *n_benchmarks = g_hash_table_size (benchmarks) - n_own;
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_count_overtaken (TareStore *store, const TareResultSet *set, gint64 set_id, guint *n_benchmarks,
                            GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (TareStandings) standings = tare_standings_load (&transaction, set);
  g_autoptr (TareChecklist) checklist = tare_checklist_new (set);
  g_autoptr (GHashTable) benchmarks = g_hash_table_new (g_str_hash, g_str_equal);
  const TareStanding *standing;

  for (guint i = 0; (standing = tare_standings_get (standings, i)) != NULL && standing->set_id != set_id; i++)
    {
      g_autoptr (TareResultSet) names = tare_standings_load_names (standings, standing);
      g_auto (TareChecklistMatch) match = tare_checklist_match (checklist, names);

      for (guint j = 0; j < names->series->len; j++)
        {
          const TareSeries *series = tare_result_set_get_series (names, j);
          const TareSeries *own = tare_checklist_match_find (&match, series);

          if (own != NULL && series->failure == NULL)
            g_hash_table_add (benchmarks, own->name);
        }
    }
  *n_benchmarks = g_hash_table_size (benchmarks);
  return tare_transaction_finish (&transaction, error);
}
