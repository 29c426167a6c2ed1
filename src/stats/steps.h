/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Where the floor of a series jumps. Noise only adds time, so a change in the code is what moves the lowest
 * values. Values are finite logarithms, oldest first, turned so that larger is worse. */

/* Nothing is found in a shorter series. */
#define TARE_LEAST_HISTORY 12

/* Values closer than this count as equal. */
#define TARE_STEP_MARGIN 0.015

typedef struct
{
  gsize index; /* of the first changed value */
  gboolean is_rise;
} TareStep;

/* Returns each TareStep, in order. A creep gives several, or none: shifts.h tells the two apart. */
GArray *tare_find_steps (const double *values, gsize n);

/* The ceil(p n)-th smallest of @n values, at least one, which stay as they are. */
double tare_find_rank_value (const double *values, gsize n, double p);

/* Returns each value as the median of itself and its neighbours, which removes single outliers and leaves
 * steps where they are. @n is at least 3. Free the result. */
double *tare_remove_spikes (const double *values, gsize n);
