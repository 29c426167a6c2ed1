/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/slot.h"

#include <math.h>

#include "measure/order.h"

#define CPU_METRIC "CPU time"

static TareRun *
add_metric (TareResultSet *slot, const char *name, const char *metric, const char *unit, TareBetter better,
            TareSeriesFlags flags)
{
  double factor;
  TareSeries *series = tare_result_set_ensure_series (slot, name, metric, unit, better, &factor);

  series->flags = flags | TARE_SERIES_INCIDENTAL_NAME;
  return tare_series_ensure_run (series);
}

static double
get_time (const TareLap *lap, TareClock clock)
{
  return clock == TARE_CLOCK_CPU ? tare_lap_get_cpu_time (lap) : lap->wall_time;
}

static void
add_times (TareResultSet *slot, const char *name, const GArray *laps, TareClock clock, TareSeriesFlags flags)
{
  const char *metric = clock == TARE_CLOCK_CPU ? CPU_METRIC : "Time";
  TareRun *run = add_metric (slot, name, metric, TARE_UNIT_TIME, TARE_BETTER_LOWER, flags);

  for (guint i = 0; i < laps->len; i++)
    tare_run_add_sample (run, get_time (&g_array_index (laps, TareLap, i), clock));
}

/* Only the slot as a whole meets the same machine as its partner, so its mean is steadier than any quantile.
 */
static void
add_duet_time (TareResultSet *slot, const char *name, const GArray *laps)
{
  double sum = 0;

  for (guint i = 0; i < laps->len; i++)
    sum += tare_lap_get_cpu_time (&g_array_index (laps, TareLap, i));
  tare_run_add_sample (add_metric (slot, name, CPU_METRIC, TARE_UNIT_TIME, TARE_BETTER_LOWER, 0),
                       sum / laps->len);
}

TareResultSet *
tare_slot_new_timed (const char *name, const GArray *laps, const TareTiming *timing)
{
  TareResultSet *slot = tare_result_set_new ();

  /* The wall time of a duet is mostly the partner's, and hides a change. */
  if (timing->is_duet)
    add_duet_time (slot, name, laps);
  else
    {
      add_times (slot, name, laps, timing->clock, 0);
      add_times (slot, name, laps, timing->clock == TARE_CLOCK_CPU ? TARE_CLOCK_WALL : TARE_CLOCK_CPU,
                 TARE_SERIES_EXTRA);
    }

  TareRun *memory =
      add_metric (slot, name, "Peak memory", TARE_UNIT_SIZE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA);

  for (guint i = 0; i < laps->len; i++)
    tare_run_add_sample (memory, g_array_index (laps, TareLap, i).peak_memory);
  return slot;
}

TareResultSet *
tare_slot_new_counted (const char *name, double count, const TareTiming *timing)
{
  TareResultSet *slot = tare_result_set_new ();
  TareSeriesFlags flags = timing->is_exact ? TARE_SERIES_EXACT : 0;

  tare_run_add_sample (add_metric (slot, name, "Instructions", TARE_UNIT_NONE, TARE_BETTER_LOWER, flags),
                       count);
  return slot;
}

/* Summaries cannot be pooled, so each stands for its run as one sample. */
static void
add_to_pool (TareRun *pool, const TareRun *run)
{
  tare_run_add_samples (pool, run->samples, run->n_samples, 1);
  if (run->n_samples == 0 && run->summary != NULL)
    tare_run_add_sample (pool, isnan (run->summary->median) ? run->summary->mean : run->summary->median);
  pool->n_dropped += run->n_dropped;
  if (run->n_expected > 0)
    {
      pool->n_captured += run->n_captured > 0 ? run->n_captured : run->n_samples;
      pool->n_expected += run->n_expected;
    }
}

static TareSeries *
pool_runs (const TareSeries *series)
{
  TareSeries *pooled = tare_series_copy_description (series);

  g_clear_pointer (&pooled->calibration, g_free);
  if (series->runs->len == 1 && tare_series_get_run (series, 0)->summary != NULL)
    *tare_run_add_summary (tare_series_add_run (pooled)) = *tare_series_get_run (series, 0)->summary;
  else
    for (guint i = 0; i < series->runs->len; i++)
      add_to_pool (tare_series_ensure_run (pooled), tare_series_get_run (series, i));
  return pooled;
}

TareResultSet *
tare_slot_new_reported (const TareResultSet *reported)
{
  TareResultSet *slot = tare_result_set_copy_description (reported);

  g_clear_pointer (&slot->origin, g_free);
  g_clear_pointer (&slot->build, g_free);
  for (guint i = 0; i < reported->series->len; i++)
    tare_result_set_take_series (slot, pool_runs (tare_result_set_get_series (reported, i)));
  return slot;
}

static TareRun *
add_diagnostic (TareResultSet *slot, const char *name, const char *metric, const char *unit)
{
  /* Without a direction, a diagnostic is shown but never judged. */
  return add_metric (slot, name, metric, unit, TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA);
}

void
tare_slot_add_diagnostics (TareResultSet *slot, const char *name, const GArray *laps)
{
  if (tare_result_set_get_incidental_name (slot) != NULL)
    name = tare_result_set_get_incidental_name (slot);

  TareRun *user = add_diagnostic (slot, name, "User CPU time", TARE_UNIT_TIME);
  TareRun *system = add_diagnostic (slot, name, "System CPU time", TARE_UNIT_TIME);
  TareRun *voluntary = add_diagnostic (slot, name, "Voluntary context switches", TARE_UNIT_NONE);
  TareRun *involuntary = add_diagnostic (slot, name, "Involuntary context switches", TARE_UNIT_NONE);
  TareRun *processor = add_diagnostic (slot, name, "Processor", TARE_UNIT_NONE);

  for (guint i = 0; i < laps->len; i++)
    {
      const TareLap *lap = &g_array_index (laps, TareLap, i);

      tare_run_add_sample (user, lap->user_time);
      tare_run_add_sample (system, lap->system_time);
      tare_run_add_sample (voluntary, lap->voluntary_switches);
      tare_run_add_sample (involuntary, lap->involuntary_switches);
      tare_run_add_sample (processor, lap->processor >= 0 ? (double) lap->processor : NAN);
    }
}

void
tare_slot_set_duration (TareResultSet *slot, double duration)
{
  for (guint i = 0; i < slot->series->len; i++)
    tare_series_ensure_run (g_ptr_array_index (slot->series, i))->duration = duration;
}

void
tare_slot_place (TareResultSet *slot, guint order, guint n_arms, gboolean has_batches)
{
  guint round = (order - 1) / n_arms;

  for (guint i = 0; i < slot->series->len; i++)
    {
      TareRun *run = tare_series_ensure_run (g_ptr_array_index (slot->series, i));

      run->order = order;
      run->pair = g_strdup_printf ("%u", round + 1);
      run->batch = has_batches ? g_strdup_printf ("%u", round / TARE_ROUNDS_PER_BATCH + 1) : NULL;
    }
}
