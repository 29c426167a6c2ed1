/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "stats/moments.h"

/* Features of a distribution that a mean or a median does not show. */

typedef struct
{
  double lower; /* the median of each cluster */
  double upper;
  double boundary;      /* a value between them */
  double smaller_share; /* of all values, in the smaller cluster */
  /* The empty stretch between the central 80% of each cluster, over the mean width of those. It is about 0.25
   * for a flat distribution, less for a bell, and infinite for two constant values. */
  double separation;
} TareModes;

/* Splits values where the two parts are tightest, leaving at least 15% in each. Returns FALSE if there is no
 * such place. */
gboolean tare_find_modes (TareSpan sorted, TareModes *modes);

typedef struct
{
  double start; /* the medians of the first and the last third */
  double end;
} TareDrift;

/* @values are in the order measured, and there are at least 3. At most 30 evenly spaced values of each third
 * are used, since neighbours in a long run are not independent. Returns FALSE unless the Mann–Whitney
 * statistic of the last third against the first reaches @least_z, either way. */
gboolean tare_find_drift (const double *values, gsize n, double least_z, TareDrift *drift);
