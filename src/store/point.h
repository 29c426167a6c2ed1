/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/series.h"

/* The summary of a series that is stored beside its samples, in its unit. */
typedef struct
{
  gboolean is_failed;
  guint n_runs;
  guint64 n_samples;
  double median; /* of the samples, or else of what the runs recorded; NAN without values */
  double p10;    /* these are NAN without samples */
  double p25;
  double p75;
  guint64 workload; /* see tare_series_digest_workload() */
} TareSeriesPoint;

/* Equal for series of the same version and declared work, and 0 for one that has neither. */
guint64 tare_series_digest_workload (const TareSeries *series);

TareSeriesPoint tare_series_summarize (const TareSeries *series);

/* Estimates the point of several recordings from theirs, of which there is at least one, without the samples.
 * Each quantile is the median of theirs, or that quantile of their medians where this lies further out. */
TareSeriesPoint tare_points_pool (const TareSeriesPoint *points, guint n_points);

void tare_point_scale (TareSeriesPoint *point, double factor);
