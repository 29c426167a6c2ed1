/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/harness-ways.h"

#include <math.h>
#include <string.h>

/* Times are printed with as few as three digits. */
#define PRINTED_ERROR 0.01

/* Google Benchmark writes every digit, so a whole amount comes back as one. */
#define WHOLE_ERROR 1e-4

static const struct
{
  const char *suffix;
  const char *primary;
} modes[] = {
  { " (thrpt)", "Throughput" },
  { " (avgt)", "Time" },
  { " (sample)", "Sampled time" },
  { " (ss)", "Single-shot time" },
};

/* A rate that a harness works out from the bytes that a benchmark declares for each iteration. */
typedef struct
{
  const char *format; /* the start of its id */
  const char *rate;
  const char *times[3]; /* that it may be divided by */
  double step;          /* of the printed rate, in MB/s; 0 if it is not rounded */
} Rate;

static const Rate rates[] = {
  { "google-benchmark", "bytes_per_second", { "CPU time", "Time" }, 0 },
  { "go", "MB/s", { "ns/op" }, 0.01 },
  { "libtest", "Throughput", { "Time" }, 1 },
};

typedef struct
{
  double bytes; /* NAN if unknown */
  double error; /* that rounding may have left, as a share */
} Work;

static gboolean
is_in_format (const TareResultSet *set, const char *format)
{
  return set->format != NULL && g_str_has_prefix (set->format, format);
}

const TareSeries *
tare_comparison_find_in_mode (const TareComparison *comparison, const char *name, const TareSeries *series)
{
  const TareResultSet *baseline = comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];

  for (gsize i = 0; is_in_format (candidate, "jmh") && i < G_N_ELEMENTS (modes); i++)
    {
      if (tare_result_set_find_series (baseline, name, modes[i].primary) == NULL
          || tare_result_set_find_series (candidate, series->name, modes[i].primary) == NULL)
        continue;

      g_autofree char *metric =
          g_str_has_suffix (series->metric, modes[i].suffix)
              ? g_strndup (series->metric, strlen (series->metric) - strlen (modes[i].suffix))
              : g_strconcat (series->metric, modes[i].suffix, NULL);
      const TareSeries *found = tare_result_set_find_series (baseline, name, metric);

      if (found != NULL && tare_result_set_find_series (candidate, series->name, metric) == NULL)
        return found;
    }
  return NULL;
}

/* The product of the two, if it is the same in every sample. */
static Work
multiply (const Rate *rate, const TareSeries *speeds, const TareSeries *times)
{
  const Work unknown = { NAN };
  double to_megabytes;
  gsize n, n_times;

  if (times == NULL || !tare_unit_find_factor (speeds->unit, "MB/s", &to_megabytes))
    return unknown;

  g_autofree double *speed = tare_series_copy_samples (speeds, &n);
  g_autofree double *time = tare_series_copy_samples (times, &n_times);
  Work work = unknown;

  for (gsize i = 0; n == n_times && i < n; i++)
    {
      double megabytes = speed[i] * to_megabytes, bytes = megabytes * time[i] / 1000;
      double error = rate->step > 0 ? PRINTED_ERROR + rate->step / megabytes + 1 / time[i] : 0;

      /* A total that was not multiplied by the iterations is no declaration, and rarely whole. */
      if (!(bytes > 0.5) || (rate->step == 0 && fabs (bytes - round (bytes)) > WHOLE_ERROR))
        return unknown;
      if (i == 0)
        work = (Work){ round (bytes), error };
      else if (fabs (round (bytes) / work.bytes - 1) > error + work.error)
        return unknown;
    }
  return work;
}

static Work
find_work (const TareResultSet *set, const TareSeries *series)
{
  Work work = { NAN };

  for (const Rate *rate = rates; rate < rates + G_N_ELEMENTS (rates); rate++)
    if (is_in_format (set, rate->format) && g_strv_contains (rate->times, series->metric))
      {
        const TareSeries *speeds = tare_result_set_find_series (set, series->name, rate->rate);

        for (const char *const *time = rate->times; speeds != NULL && *time != NULL && isnan (work.bytes);
             time++)
          work = multiply (rate, speeds, tare_result_set_find_series (set, series->name, *time));
        break;
      }
  return work;
}

static TareSeries *
replace_with_copy (TareComparison *comparison, TareRow *row, TareSide side)
{
  TareSeries *copy = tare_series_copy (row->series[side], row->series[side]->unit, 1);

  g_ptr_array_add (comparison->converted_series, copy);
  row->series[side] = copy;
  return copy;
}

static void
state_work (TareComparison *comparison, TareRow *row)
{
  Work work[TARE_N_SIDES];

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      work[side] = find_work (comparison->sets[side], row->series[side]);
      if (isnan (work[side].bytes) || row->series[side]->work_unit != NULL)
        return;
    }
  if (fabs (log (work[0].bytes / work[1].bytes)) <= work[0].error + work[1].error)
    return;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      TareSeries *copy = replace_with_copy (comparison, row, side);

      copy->work = work[side].bytes;
      copy->work_unit = g_strdup ("B");
    }
}

/* Sets of version 1 have no identities. A total of 0 is 0 for each iteration too. */
static gboolean
is_undivided (const TareSeries *series)
{
  gsize n;
  g_autofree double *samples = tare_series_copy_samples (series, &n);

  return series->identity == NULL && n > 0 && samples[0] != 0;
}

static void
state_totals (TareComparison *comparison, TareRow *row)
{
  TareSide older =
      row->series[TARE_SIDE_BASELINE]->identity == NULL ? TARE_SIDE_BASELINE : TARE_SIDE_CANDIDATE;

  if ((!g_str_equal (row->metric, "total_allocated_bytes") && !g_str_equal (row->metric, "net_heap_growth"))
      || !is_in_format (comparison->sets[older], "google-benchmark") || row->series[!older]->identity == NULL
      || !is_undivided (row->series[older]))
    return;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      TareSeries *copy = replace_with_copy (comparison, row, side);

      g_free (copy->version);
      copy->version = g_strdup (copy->identity != NULL ? "2 (per iteration)" : "1 (a total)");
    }
}

void
tare_comparison_state_implied (TareComparison *comparison, TareRow *row)
{
  if (row->series[TARE_SIDE_BASELINE] == NULL || row->series[TARE_SIDE_CANDIDATE] == NULL)
    return;
  state_work (comparison, row);
  state_totals (comparison, row);
}
