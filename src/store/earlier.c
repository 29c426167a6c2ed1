/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/earlier.h"

#include <math.h>

#include "model/recording.h"
#include "store/checklist.h"
#include "store/sqlite/contents.h"
#include "store/sqlite/recordings.h"

/* From so many reruns on, other runs would only add real changes to what is taken for noise. */
#define ENOUGH_RERUNS 5

/* A new benchmark has no earlier runs, and must not make every comparison read the whole history. */
#define MOST_POINTS_PER_SERIES 30
#define MOST_POINTS_BESIDES 10000

typedef enum
{
  ROLE_EARLIER,
  ROLE_RERUN,
  ROLE_NONE,
} Role;

/* What was found for one series of the baseline, newest first. */
typedef struct
{
  const TareSeries *series;
  const TareBaselinePart *part;
  double medians[ROLE_NONE][TARE_MAX_EARLIER_RUNS];
  guint n[ROLE_NONE];
} Findings;

typedef struct
{
  TareTransaction *transaction;
  const GArray *parts;
  TareChecklist *checklist;
  GHashTable *findings; /* a series of the checklist to its Findings */
  guint *n_wanting;     /* for each part and role, the series that have room for another run */
} Search;

static Role
get_role (const TareRecording *recording, const TareBaselinePart *part)
{
  const TareRecording *first = tare_result_set_get_recording (part->set, 0);

  if (part->origin->is_other_machine || g_strcmp0 (recording->machine, part->origin->machine) != 0)
    return ROLE_NONE;
  if (tare_recording_has_same_code (recording, first))
    return ROLE_RERUN;
  if (recording->date != part->origin->date)
    return recording->date < part->origin->date ? ROLE_EARLIER : ROLE_NONE;
  return recording->stored_id < first->stored_id ? ROLE_EARLIER : ROLE_NONE;
}

static guint *
count_wanting (const Search *search, const TareBaselinePart *part, Role role)
{
  return &search->n_wanting[(part - (const TareBaselinePart *) search->parts->data) * ROLE_NONE + role];
}

static gboolean
is_wanted (const Search *search, const TareRecording *recording)
{
  for (guint i = 0; i < search->parts->len; i++)
    {
      const TareBaselinePart *part = &g_array_index (search->parts, TareBaselinePart, i);
      Role role = get_role (recording, part);

      if (role != ROLE_NONE && *count_wanting (search, part, role) > 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_key (const TareResultSet *set, guint64 key)
{
  for (guint i = 0; i < tare_result_set_count_recordings (set); i++)
    if (tare_result_set_get_recording (set, i)->key == key)
      return TRUE;
  return FALSE;
}

static void
add_point (const Search *search, Findings *findings, const TareRecording *recording, const char *unit,
           const TareSeriesPoint *point)
{
  Role role = get_role (recording, findings->part);
  double factor;

  if (role == ROLE_NONE || findings->n[role] == TARE_MAX_EARLIER_RUNS || point->is_failed
      || isnan (point->median) || point->workload != tare_series_digest_workload (findings->series)
      || !tare_unit_find_factor (unit, findings->series->unit, &factor)
      || has_key (findings->part->set, recording->key))
    return;
  findings->medians[role][findings->n[role]++] = point->median * factor;
  *count_wanting (search, findings->part, role) -= findings->n[role] == TARE_MAX_EARLIER_RUNS;
}

/* Returns how many points it has. */
static guint
add_recording (const Search *search, const TareRecording *recording)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TareSeriesPoint));
  g_autoptr (TareResultSet) names =
      tare_contents_load_names (search->transaction, recording->stored_id, points);
  g_auto (TareChecklistMatch) match = tare_checklist_match (search->checklist, names);

  for (guint i = 0; i < names->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (names, i);
      Findings *findings = g_hash_table_lookup (search->findings, tare_checklist_match_find (&match, series));

      if (findings != NULL)
        add_point (search, findings, recording, series->unit, &g_array_index (points, TareSeriesPoint, i));
    }
  return names->series->len;
}

/* Newest first, and each with a date. */
static GPtrArray *
list_recordings (TareTransaction *transaction)
{
  GPtrArray *recordings = tare_recordings_read (
      transaction,
      tare_sql_query (
          transaction,
          "SELECT recordings.id, 0, recordings.key, NULL, 0, commit_id, NULL, tree, code, NULL, machine,"
          " iif(date, date, stored_at) AS measured_at FROM history CROSS JOIN members"
          " ON set_id = history.id CROSS JOIN recordings ON recordings.id = recording"
          " WHERE " TARE_SQL_IN_PROJECT " ORDER BY measured_at DESC, recordings.id DESC"));

  for (guint i = 0; transaction->reads_version_1 && i < recordings->len; i++)
    {
      TareRecording *recording = recordings->pdata[i];
      g_autoptr (TareResultSet) description =
          tare_contents_load_description (transaction, recording->stored_id);

      recording->machine = tare_environment_identify_machine (description->environment);
    }
  return recordings;
}

static void
read_history (const Search *search, const TareResultSet *candidate)
{
  g_autoptr (GPtrArray) recordings = list_recordings (search->transaction);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_int64_hash, g_int64_equal);
  gint64 budget = (gint64) search->checklist->set->series->len * MOST_POINTS_PER_SERIES + MOST_POINTS_BESIDES;

  for (guint i = 0; i < tare_result_set_count_recordings (candidate); i++)
    g_hash_table_add (keys, (gpointer) &tare_result_set_get_recording (candidate, i)->key);
  for (guint i = 0; i < recordings->len && budget > 0; i++)
    {
      TareRecording *recording = recordings->pdata[i];

      if (g_hash_table_add (keys, &recording->key) && is_wanted (search, recording))
        budget -= add_recording (search, recording);
    }
}

/* The reruns come last, since the table keeps the newest. */
static void
report (const Findings *findings, TareEarlierRuns *runs)
{
  const TareSeries *series = findings->series;

  for (Role role = findings->n[ROLE_RERUN] < ENOUGH_RERUNS ? ROLE_EARLIER : ROLE_RERUN; role < ROLE_NONE;
       role++)
    for (guint i = findings->n[role]; i-- > 0;)
      tare_earlier_runs_add (runs, series->name, series->metric, series->unit, findings->medians[role][i]);
}

TareEarlierRuns *
tare_earlier_runs_gather (TareTransaction *transaction, const TareBaseline *baseline,
                          const TareResultSet *candidate)
{
  guint n_series = baseline->set->series->len;
  g_autoptr (TareChecklist) checklist = tare_checklist_new (baseline->set);
  g_autoptr (GHashTable) by_series = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) by_origin = g_hash_table_new (NULL, NULL);
  g_autofree Findings *findings = g_new0 (Findings, n_series);
  g_autofree guint *n_wanting = g_new0 (guint, (gsize) baseline->parts->len * ROLE_NONE);
  Search search = { transaction, baseline->parts, checklist, by_series, n_wanting };
  TareEarlierRuns *runs = tare_earlier_runs_new ();

  for (guint i = 0; i < baseline->parts->len; i++)
    g_hash_table_insert (by_origin, g_array_index (baseline->parts, TareBaselinePart, i).origin,
                         &g_array_index (baseline->parts, TareBaselinePart, i));
  for (guint i = 0; i < n_series; i++)
    {
      const TareSeries *series = tare_result_set_get_series (baseline->set, i);

      findings[i] = (Findings){ series, g_hash_table_lookup (by_origin, series->baseline_origin) };
      if (findings[i].part == NULL)
        continue;
      g_hash_table_insert (by_series, checklist->set->series->pdata[i], &findings[i]);
      for (Role role = 0; role < ROLE_NONE; role++)
        ++*count_wanting (&search, findings[i].part, role);
    }

  read_history (&search, candidate);
  for (guint i = 0; i < n_series; i++)
    report (&findings[i], runs);
  return runs;
}
