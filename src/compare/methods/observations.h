/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"
#include "stats/moments.h"

/* One side of a row, reduced to what the methods and notes work from. It lives while the row is judged. */
typedef struct
{
  const TareSeries *series;
  TareSpan samples;    /* of all runs, sorted; empty for a summary-only series */
  TareSpan trimmed;    /* the part of those that trimming keeps */
  TareSpan run_means;  /* the trimmed mean of each run that has values, sorted */
  TareSpan run_values; /* likewise its run value */
  double
      *value_of_run; /* the run value of every run, in the order of the series; NAN where it has no values */
  TareMoments moments; /* of all samples, or of the pooled summaries */
  TareMoments trimmed_moments;

  /*< private >*/
  double *storage;
} TareObservations;

/* Fills in one side of @row, and that side's summary, if the series has values. The row's nature, direction,
 * settings and run value must be set. */
void tare_observations_init (TareObservations *observations, TareRow *row, TareSide side);
void tare_observations_clear (TareObservations *observations);

/* Drops the worst of some sorted values, by the row's direction and settings. */
TareSpan tare_row_trim (const TareRow *row, TareSpan sorted);

/* Whether both sides have enough runs for the run to be the unit. */
gboolean tare_row_has_repeated_runs (const TareRow *row);
