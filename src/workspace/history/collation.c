/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/history/collation.h"

#include <math.h>

#include "base/parallel.h"
#include "compare/nature.h"
#include "compare/policy/policy.h"
#include "store/checklist.h"

#define LEAST_TRENDS_PER_THREAD 16

typedef struct
{
  TareTrendPoint point;
  guint64 workload;
} Sighting;

typedef struct
{
  TareSeries *series; /* without runs */
  TareSettings settings;
  gboolean is_wanted;
  GArray *sightings; /* newest first */
  GArray *pending;   /* TareSeriesPoint, of the runs of one moment */
  guint moment;
  guint routed_in; /* the number of the last set that had it */
  TareTrend *trend;
} Row;

typedef struct
{
  Row *row; /* NULL to leave the series out */
  double factor;
  guint *reason; /* counts what is left out, unless it is not asked for */
} Route;

struct TareCollation
{
  TareHistory *history;
  const TarePolicy *policy;
  TareChecklist *checklist;
  GPtrArray *rows;
  GHashTable *by_series; /* a series of the checklist to its Row */
  GHashTable *renamed;   /* an old name and a metric to the Row that has another name now */
  guint n_routed;
  gboolean counts_back;
  gboolean keeps_all_machines;
  gint *is_left_out; /* for each moment, for its machine */
};

static void
free_row (gpointer data)
{
  Row *row = data;

  tare_series_free (row->series);
  g_clear_pointer (&row->sightings, g_array_unref);
  g_array_unref (row->pending);
  g_free (row);
}

TareCollation *
tare_collation_new (TareHistory *history, const TarePolicy *policy)
{
  TareCollation *collation = g_new (TareCollation, 1);

  *collation = (TareCollation){ history,
                                policy,
                                tare_checklist_new (NULL),
                                g_ptr_array_new_with_free_func (free_row),
                                g_hash_table_new (NULL, NULL),
                                g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return collation;
}

void
tare_collation_free (TareCollation *collation)
{
  tare_checklist_free (collation->checklist);
  g_ptr_array_unref (collation->rows);
  g_hash_table_unref (collation->by_series);
  g_hash_table_unref (collation->renamed);
  g_free (collation->is_left_out);
  g_free (collation);
}

static char *
make_key (const char *name, const char *metric)
{
  return g_strconcat (name, "\n", metric, NULL);
}

/* An old name may have a rule of its own, with a name before that. */
static void
note_old_names (TareCollation *collation, Row *row)
{
  TareSettings settings = row->settings;
  const char *rule;

  while (settings.was != NULL)
    {
      g_autofree char *key = make_key (settings.was, row->series->metric);

      if (g_hash_table_contains (collation->renamed, key))
        return;
      g_hash_table_insert (collation->renamed, g_steal_pointer (&key), row);
      tare_policy_resolve (collation->policy, (const char *[]){ settings.was, NULL }, row->series->metric,
                           &settings, &rule);
    }
}

static Row *
add_row (TareCollation *collation, const TareSeries *series, const TareSeries *listed)
{
  Row *row = g_new0 (Row, 1);

  row->series = tare_series_copy_description (series);
  g_free (row->series->name);
  row->series->name = g_strdup (listed->name);
  row->sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));
  row->pending = g_array_new (FALSE, FALSE, sizeof (TareSeriesPoint));
  row->is_wanted = tare_series_resolve_settings (row->series, collation->policy, &row->settings);
  if (row->settings.better != TARE_BETTER_UNKNOWN)
    row->series->better = row->settings.better;
  collation->history->is_synthetic |= row->is_wanted && (series->flags & TARE_SERIES_SYNTHETIC);
  g_ptr_array_add (collation->rows, row);
  g_hash_table_insert (collation->by_series, (gpointer) listed, row);
  note_old_names (collation, row);
  return row;
}

static Row *
find_renamed (const TareCollation *collation, const TareSeries *series)
{
  g_autofree char *key = make_key (series->name, series->metric);
  Row *row = g_hash_table_lookup (collation->renamed, key);

  return row != NULL && row->routed_in != collation->n_routed ? row : NULL;
}

/* A series from the store has no runs, and is marked as failed if it had no values. */
static gboolean
is_usable (const TareSeries *series)
{
  return series->failure == NULL && series->skip_reason == NULL;
}

static TareChecklistMatch
match (TareChecklist *checklist, const TareResultSet *set)
{
  TareChecklistMatch known = tare_checklist_match (checklist, set);

  for (guint i = 0; i < set->series->len; i++)
    if (tare_checklist_match_find (&known, tare_result_set_get_series (set, i)) == NULL)
      {
        tare_checklist_match_clear (&known);
        tare_checklist_extend (checklist, set);
        return tare_checklist_match (checklist, set);
      }
  return known;
}

static Route
route (TareCollation *collation, const TareSeries *series, const TareSeries *listed)
{
  guint *remarks = collation->history->remarks;
  Row *row = g_hash_table_size (collation->renamed) > 0 ? find_renamed (collation, series) : NULL;
  double factor;

  if (row == NULL)
    row = g_hash_table_lookup (collation->by_series, listed);
  if (!is_usable (series))
    return (Route){ .reason = row == NULL || row->is_wanted ? &remarks[TARE_HISTORY_FAILURES] : NULL };
  if (row == NULL)
    row = add_row (collation, series, listed);
  row->routed_in = collation->n_routed;
  if (!row->is_wanted)
    return (Route){ NULL };
  if (!tare_unit_find_factor (series->unit, row->series->unit, &factor))
    return (Route){ .reason = &remarks[TARE_HISTORY_OTHER_UNITS] };
  return (Route){ row, factor };
}

GArray *
tare_collation_route (TareCollation *collation, const TareResultSet *set)
{
  g_auto (TareChecklistMatch) known = match (collation->checklist, set);
  GArray *routes = g_array_sized_new (FALSE, TRUE, sizeof (Route), set->series->len);
  g_autofree const TareSeries **listed = g_new0 (const TareSeries *, set->series->len);

  /* An old name stands for the new one only in a set that lacks that. */
  collation->n_routed++;
  for (guint i = 0; i < set->series->len; i++)
    {
      listed[i] = tare_checklist_match_find (&known, tare_result_set_get_series (set, i));

      Row *row = g_hash_table_lookup (collation->by_series, listed[i]);

      if (row != NULL)
        row->routed_in = collation->n_routed;
    }
  g_array_set_size (routes, set->series->len);
  for (guint i = 0; i < set->series->len; i++)
    if (listed[i] != NULL)
      g_array_index (routes, Route, i) = route (collation, tare_result_set_get_series (set, i), listed[i]);
  return routes;
}

/* The better quartile, which slow spells hardly move. Slow frames are what counts, so they keep the median.
 */
static double
choose_value (const TareSeries *series, const TareSeriesPoint *point)
{
  double quartile = series->better == TARE_BETTER_HIGHER ? point->p75 : point->p25;

  return isnan (quartile) || (series->flags & TARE_SERIES_FRAMES) ? point->median : quartile;
}

static void
flush (Row *row)
{
  const TareSeriesPoint *points = (TareSeriesPoint *) row->pending->data;

  if (row->pending->len == 0)
    return;

  TareSeriesPoint pooled = row->pending->len > 1 ? tare_points_pool (points, row->pending->len) : *points;
  Sighting sighting = { { row->moment, 0, pooled.n_runs, choose_value (row->series, &pooled), pooled.p25,
                          pooled.p75 },
                        points->workload };

  g_array_append_val (row->sightings, sighting);
  g_array_set_size (row->pending, 0);
}

void
tare_collation_add (TareCollation *collation, const GArray *routes, const GArray *points, guint moment)
{
  for (guint i = 0; i < MIN (routes->len, points->len); i++)
    {
      const Route *way = &g_array_index (routes, Route, i);
      TareSeriesPoint point = g_array_index (points, TareSeriesPoint, i);
      Row *row = way->row;

      if (way->reason != NULL)
        ++*way->reason;
      if (row == NULL || isnan (point.median))
        continue;
      if (row->pending->len > 0
          && (row->moment != moment
              || g_array_index (row->pending, TareSeriesPoint, 0).workload != point.workload))
        flush (row);
      tare_point_scale (&point, way->factor);
      g_array_append_val (row->pending, point);
      row->moment = moment;
    }
}

void
tare_collation_count_back (TareCollation *collation)
{
  collation->counts_back = TRUE;
}

static gboolean
is_exact (const TareSeries *series, const TareTrend *trend)
{
  TareRow row = {
    .name = series->name, .metric = series->metric, .unit = series->unit, .series = { series }
  };

  /* A name is only a hint, which the values can refute. */
  for (guint i = 0; i < trend->points->len && !(series->flags & TARE_SERIES_EXACT); i++)
    if (tare_trend_get_point (trend, i)->low < tare_trend_get_point (trend, i)->high)
      return FALSE;
  return tare_row_find_nature (&row) == TARE_NATURE_EXACT;
}

static void
add_points (TareCollation *collation, const Row *row)
{
  const TareTimeline *timeline = collation->history->timeline;
  Sighting *sightings = (Sighting *) row->sightings->data;

  for (guint i = 0; collation->counts_back && i < row->sightings->len; i++)
    sightings[i].point.moment = timeline->moments->len - 1 - sightings[i].point.moment;

  guint machine = tare_timeline_get_moment (timeline, sightings->point.moment)->machine;

  for (guint i = row->sightings->len; i-- > 0;)
    if (collation->keeps_all_machines
        || tare_timeline_get_moment (timeline, sightings[i].point.moment)->machine == machine)
      tare_trend_add (row->trend, sightings[i].point, sightings[i].workload);
    else
      g_atomic_int_set (&collation->is_left_out[sightings[i].point.moment], TRUE);
}

static void
judge_row (guint index, gpointer data)
{
  TareCollation *collation = data;
  Row *row = collation->rows->pdata[index];
  const TareSeries *series = row->series;
  const TareSettings *settings = &row->settings;

  flush (row);
  if (row->sightings->len == 0)
    return;

  TareTrend *trend = row->trend = tare_trend_new (collation->history->timeline, series->unit);
  gboolean has_exact_change = settings->exact_change != tare_settings_get_defaults ()->exact_change;

  add_points (collation, row);
  g_clear_pointer (&row->sightings, g_array_unref);
  trend->name = g_strdup (series->name);
  trend->metric = g_strdup (series->metric);
  trend->better = series->better;
  trend->is_exact = is_exact (series, trend);
  trend->has_incidental_name = (series->flags & TARE_SERIES_INCIDENTAL_NAME) != 0;
  trend->accept_reason = g_strdup (settings->accept_reason);
  tare_trend_judge (trend, &(TareTrendRules){
                               .threshold = trend->is_exact && has_exact_change ? settings->exact_change
                                            : settings->has_threshold           ? settings->threshold
                                                                                : NAN,
                               .exact_change = settings->exact_change,
                               .min_change = tare_quantity_in_unit (settings->min_change, series->unit),
                               .accept = settings->accept,
                           });
}

void
tare_collation_finish (TareCollation *collation, gboolean keeps_all_machines)
{
  TareHistory *history = collation->history;
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  collation->keeps_all_machines = keeps_all_machines;
  collation->is_left_out = g_new0 (gint, history->timeline->moments->len);
  tare_parallel_for (collation->rows->len, LEAST_TRENDS_PER_THREAD, judge_row, collation);
  for (guint i = 0; i < history->timeline->moments->len; i++)
    history->remarks[TARE_HISTORY_OTHER_MACHINES] += collation->is_left_out[i];
  for (guint i = 0; i < collation->rows->len; i++)
    {
      TareTrend *trend = ((Row *) collation->rows->pdata[i])->trend;
      TareTrend *sibling = trend != NULL ? g_hash_table_lookup (by_name, trend->name) : NULL;

      if (trend == NULL)
        continue;
      if (sibling != NULL)
        sibling->has_siblings = trend->has_siblings = TRUE;
      g_hash_table_insert (by_name, trend->name, trend);
      g_ptr_array_add (history->trends, trend);
    }
  tare_history_sort (history);
}
