/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "stats/steps.h"

/* The steps and creeps of a series. Values are as steps.h has them. */

typedef struct
{
  gsize index; /* of the first changed value, which is never 0 */

  /* The first value to have changed lies between these two, both included. A creep runs from the one to the
   * other, where it reaches its new level. */
  gsize first;
  gsize last;

  double before; /* the floor on either side */
  double after;
  gboolean is_gradual;
} TareShift;

/* Returns each TareShift, in order. */
GArray *tare_find_shifts (const double *values, gsize n);

/* Looks at a dozen values or fewer for a steady rise that no single jump makes up. Returns its size from the
 * first to the last, or 0. */
double tare_find_short_creep (const double *values, gsize n);
