/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/runs.h"

#include "model/merge.h"
#include "store/history.h"
#include "store/repeats.h"
#include "workspace/far-run.h"
#include "workspace/keep.h"
#include "workspace/session/queue.h"

static const char *
get_path (const TareGathering *gathering)
{
  return tare_request_get_path (gathering->request, TARE_SIDE_CANDIDATE);
}

/* The build that was chosen among several, each of which has runs of its own. */
static const char *
get_build (const TareGathering *gathering)
{
  const TareSource *source = gathering->inputs->sources[TARE_SIDE_CANDIDATE];

  if (source != NULL && source->reading->sets->len > 1)
    return gathering->latest->build;
  return gathering->request->builds[TARE_SIDE_CANDIDATE];
}

static gboolean
is_folder_of_runs (const TareGathering *gathering)
{
  const TareSource *source = gathering->inputs->sources[TARE_SIDE_CANDIDATE];

  return source != NULL && source->reading->format == NULL;
}

/* Looking at the code may take a while, so it happens outside the queue. */
static gboolean
hand_in (TareRuns *runs, const TareGathering *gathering, TareArrival arrival, GError **error)
{
  const TareWorkspace *workspace = gathering->request->workspace;
  g_autoptr (TareResultSet) stamped = tare_workspace_stamp (workspace, arrival.set);
  gboolean is_kept;

  arrival.set = stamped;
  arrival.is_folder = is_folder_of_runs (gathering);
  arrival.saw_closing = gathering->inputs->saw_closing;
  arrival.joins_unknown = gathering->request->collects_runs;

  tare_queue_enter ();
  if (!arrival.is_part)
    runs->remembered_id = tare_store_remember (workspace->store, stamped, error);
  is_kept = (arrival.is_part || runs->remembered_id != 0)
            && tare_store_collect (workspace->store, runs->source, &arrival, error);
  tare_queue_leave ();
  return is_kept;
}

static gboolean
hand_in_news (TareRuns *runs, const TareGathering *gathering, gboolean is_known, GError **error)
{
  const TareInputs *inputs = gathering->inputs;
  gboolean is_folder = is_folder_of_runs (gathering);

  for (guint i = 0; i < inputs->caught->len; i++)
    {
      g_autoptr (TareResultSet) set =
          tare_source_pick (inputs->caught->pdata[i], get_build (gathering), "", NULL);

      if (set != NULL && !hand_in (runs, gathering, (TareArrival){ set, .is_part = is_folder }, error))
        return FALSE;
    }
  if (gathering->latest == NULL || (is_known && !inputs->is_candidate_new)
      || (inputs->is_being_written && !is_folder))
    return TRUE;
  return hand_in (runs, gathering, (TareArrival){ gathering->latest, inputs->unfinished }, error);
}

/* What was said of a folder as a whole is in none of its runs. */
static TareResultSet *
merge_runs (const GPtrArray *sets, const TareResultSet *latest, GError **error)
{
  const TareResultSet *last = sets->pdata[sets->len - 1];
  g_autoptr (TareMerge) merge = tare_merge_new ();

  for (guint i = 0; i < sets->len; i++)
    if (!tare_merge_add (merge, sets->pdata[i], error))
      return NULL;

  TareResultSet *merged = tare_merge_finish (merge);
  g_autofree char *name = g_filename_display_basename (last->label);

  tare_result_set_set_label (merged, latest != NULL ? latest->label : name);
  if (latest == NULL)
    return merged;
  g_free (merged->origin);
  merged->origin = g_strdup (latest->origin);
  tare_result_set_add_caveats (merged, latest);
  return merged;
}

/* Half a run never hides whole ones. */
static gboolean
shows_unfinished (const TareGathering *gathering, const TareCollection *collection)
{
  return gathering->inputs->is_being_written && gathering->latest != NULL && !is_folder_of_runs (gathering)
         && (collection->is_spent
             || tare_result_set_has_grown (gathering->latest,
                                           collection->runs->pdata[collection->runs->len - 1]));
}

static TareResultSet *
load (TareRuns *runs, const TareGathering *gathering, GError **error)
{
  tare_queue_enter ();

  g_autoptr (TareCollection) collection =
      tare_store_load_collection (gathering->request->workspace->store, runs->source, error);

  tare_queue_leave ();
  if (collection == NULL || collection->runs->len == 0 || shows_unfinished (gathering, collection))
    return NULL;

  const TareResultSet *last = collection->runs->pdata[collection->runs->len - 1];

  runs->n_collected = collection->is_spent ? 0 : collection->runs->len;
  runs->marks = collection->marks;
  runs->newest = collection->newest;
  runs->has_earlier = collection->has_earlier && !collection->is_spent;
  runs->is_code_known = tare_result_set_get_likeness (last, last) == TARE_LIKENESS_SAME;
  runs->far_run = tare_find_far_run (collection->runs);

  TareResultSet *merged = merge_runs (collection->runs, gathering->latest, error);
  guint n_series = 0;

  for (guint i = 0; i < collection->runs->len; i++)
    n_series += ((TareResultSet *) collection->runs->pdata[i])->series->len;
  runs->has_reruns = merged != NULL && merged->series->len < n_series;
  return merged;
}

TareResultSet *
tare_runs_gather (TareRuns *runs, const TareGathering *gathering, GError **setback)
{
  const TareRuns *earlier = gathering->earlier;
  g_autoptr (GError) error = NULL;
  TareResultSet *candidate = NULL;

  runs->source = g_strjoin ("\n", get_path (gathering), get_build (gathering), NULL);
  if (earlier != NULL && g_strcmp0 (earlier->source, runs->source) != 0)
    earlier = NULL;
  if (earlier != NULL)
    runs->remembered_id = earlier->remembered_id;

  if (hand_in_news (runs, gathering, earlier != NULL, &error))
    candidate = load (runs, gathering, &error);
  if (runs->n_collected > 0)
    runs->n_missed = gathering->inputs->n_missed
                     + (earlier != NULL && earlier->marks.first == runs->marks.first ? earlier->n_missed : 0);
  if (error != NULL)
    {
      tare_runs_clear (runs);
      g_propagate_error (setback, g_steal_pointer (&error));
    }
  return candidate == NULL && gathering->latest != NULL ? tare_result_set_ref (gathering->latest) : candidate;
}

void
tare_runs_clear (TareRuns *runs)
{
  g_free (runs->source);
  *runs = (TareRuns){ 0 };
}
