/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/state/trend-feed.h"

#include "store/trend.h"

typedef struct
{
  TareOutcome *outcome;
  const TareRow *row;
  TareTrend *trend;
} Feed;

static void
free_feed (gpointer data)
{
  Feed *feed = data;

  tare_outcome_unref (feed->outcome);
  g_clear_pointer (&feed->trend, tare_trend_free);
  g_free (feed);
}

static void
add_point (const TareEntry *entry, const TareSeriesPoint *point, gpointer data)
{
  Feed *feed = data;
  const TareOutcome *outcome = feed->outcome;
  TareTrendFlags flags = entry->was_baseline ? TARE_TREND_WAS_BASELINE : 0;
  TareSide watched = tare_request_get_origin (outcome->request, TARE_SIDE_CANDIDATE);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (entry->id == outcome->stored_ids[side] || (side == watched && entry->id == outcome->remembered_id))
      flags |= side == TARE_SIDE_BASELINE ? TARE_TREND_IS_BASELINE : TARE_TREND_IS_CANDIDATE;
  tare_trend_add (feed->trend,
                  (TareTrendPoint){
                      .set_id = entry->id,
                      .date = entry->date != 0 ? entry->date : entry->stored_at,
                      .flags = flags,
                      .median = point->median,
                      .low = point->p25,
                      .high = point->p75,
                      .n_runs = point->n_runs,
                  },
                  entry->label);
}

static void
fetch (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Feed *feed = data;
  const TareSeries *series = tare_row_get_series (feed->row);
  const TareResultSet *set = feed->outcome->sets[TARE_SIDE_CANDIDATE];

  if (set == NULL || feed->row->series[TARE_SIDE_CANDIDATE] == NULL)
    set = feed->outcome->sets[TARE_SIDE_BASELINE];

  /* A store that cannot be read leaves the trend empty, and the banner says why already. */
  tare_store_visit_trend (feed->outcome->request->workspace->store, set, series, add_point, feed, NULL);
  g_task_return_pointer (task, g_steal_pointer (&feed->trend), (GDestroyNotify) tare_trend_free);
}

static void
hand_over (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (TareDetailPane) pane = data;
  TareTrend *trend = g_task_propagate_pointer (G_TASK (result), NULL);

  if (trend != NULL)
    tare_detail_pane_take_trend (pane, trend);
}

void
tare_trend_feed (TareDetailPane *pane, TareState *state, const TareRow *row, GCancellable *cancellable)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, hand_over, g_object_ref (pane));
  Feed *feed = g_new (Feed, 1);

  *feed = (Feed){ tare_outcome_ref (tare_state_get_outcome (state)), row, tare_trend_new (row->unit) };
  g_task_set_task_data (task, feed, free_feed);
  g_task_run_in_thread (task, fetch);
}
