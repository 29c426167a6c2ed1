/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/errands.h"

#include "base/output-file.h"
#include "formats/export.h"
#include "history/trend.h"
#include "store/history.h"
#include "store/state.h"
#include "store/trend.h"
#include "workspace/remote.h"
#include "workspace/session/queue.h"

#define MOST_PROJECTS 5
#define SETUP_KEY "measure-setup"

void
tare_errand_list_sets (TareWork *work)
{
  tare_work_return (work, tare_store_list (work->workspace->store, &work->error),
                    (GDestroyNotify) g_ptr_array_unref);
}

void
tare_errand_rename (TareWork *work)
{
  tare_store_rename (work->workspace->store, work->id, work->text, &work->error);
}

void
tare_errand_delete (TareWork *work)
{
  tare_store_delete (work->workspace->store, work->id, &work->error);
}

void
tare_errand_restore (TareWork *work)
{
  tare_store_restore (work->workspace->store, work->id, &work->error);
}

void
tare_errand_export (TareWork *work)
{
  g_autoptr (TareResultSet) set = tare_store_load (work->workspace->store, work->id, &work->error);
  g_autofree char *text = NULL;

  tare_queue_leave ();
  if (set == NULL)
    return;
  text = tare_export_set (set, TARE_EXPORT_DEFAULT);
  tare_output_file_write (work->text, text, -1, &work->error);
}

static void
add_point (const TareEntry *entry, const TareSeriesPoint *point, gpointer data)
{
  TareWork *work = data;
  const TareOutcome *outcome = work->outcome;
  TareTrend *trend = work->result;
  TareMomentFlags flags = entry->was_baseline ? TARE_MOMENT_WAS_BASELINE : 0;
  TareSide watched = tare_request_get_origin (outcome->request, TARE_SIDE_CANDIDATE);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (entry->id == outcome->stored_ids[side]
        || (side == watched && entry->id == outcome->runs.remembered_id))
      flags |= side == TARE_SIDE_BASELINE ? TARE_MOMENT_IS_BASELINE : TARE_MOMENT_IS_CANDIDATE;

  guint moment = tare_timeline_take_moment (trend->timeline,
                                            (TareMoment){
                                                .label = g_strdup (entry->label),
                                                .set_id = entry->id,
                                                .date = entry->date != 0 ? entry->date : entry->stored_at,
                                                .flags = flags,
                                            });

  tare_trend_add (trend, (TareTrendPoint){ moment, 0, point->n_runs, point->median, point->p25, point->p75 },
                  0);
}

void
tare_errand_load_trend (TareWork *work)
{
  const TareRow *row = work->data;
  const TareResultSet *set = work->outcome->sets[TARE_SIDE_CANDIDATE];
  g_autoptr (TareTimeline) timeline = tare_timeline_new ();

  if (set == NULL || row->series[TARE_SIDE_CANDIDATE] == NULL)
    set = work->outcome->sets[TARE_SIDE_BASELINE];
  tare_work_return (work, tare_trend_new (timeline, row->unit), (GDestroyNotify) tare_trend_free);
  tare_store_visit_trend (work->workspace->store, set, tare_row_get_series (row), add_point, work,
                          &work->error);
}

void
tare_errand_list_projects (TareWork *work)
{
  tare_work_return (work,
                    tare_store_list_recent_projects (work->workspace->store, MOST_PROJECTS, &work->error),
                    (GDestroyNotify) g_strfreev);
}

void
tare_errand_save_setup (TareWork *work)
{
  g_autofree char *key = g_strjoin (":", SETUP_KEY, work->data, NULL);

  tare_store_set_state (work->workspace->store, key, work->text, &work->error);
}

void
tare_errand_load_setup (TareWork *work)
{
  g_autofree char *key = g_strjoin (":", SETUP_KEY, work->data, NULL);
  g_autoptr (GHashTable) state = tare_store_load_state (work->workspace->store, &work->error);

  if (state != NULL)
    tare_work_return (work, g_strdup (g_hash_table_lookup (state, key)), g_free);
}

void
tare_errand_list_builds (TareWork *work)
{
  tare_work_return (work, tare_remote_list_builds (work->text, work->cancellable, &work->error),
                    (GDestroyNotify) tare_remote_builds_free);
}
