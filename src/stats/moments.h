/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The mean is kept as origin + offset, so that the difference of two large, close means keeps its digits. */
typedef struct
{
  gsize n;
  double origin;
  double offset;
  double deviation; /* divided by n - 1; NAN for a single value */
} TareMoments;

/* A stretch of sorted values. */
typedef struct
{
  const double *values;
  gsize n;
} TareSpan;

/* Drops floor(@share n) values from the high end, or from the low end. @share is below 1. */
TareSpan tare_span_trim (TareSpan span, double share, gboolean high_end);

/* @span must not be empty. */
TareMoments tare_span_get_moments (TareSpan span);

/* The moments of two groups taken together. The first may be empty. */
TareMoments tare_moments_pool (TareMoments first, TareMoments second);

static inline double
tare_moments_get_mean (TareMoments moments)
{
  return moments.origin + moments.offset;
}

/* The mean of @to minus that of @from. */
static inline double
tare_moments_get_difference (TareMoments from, TareMoments to)
{
  return (to.origin - from.origin) + (to.offset - from.offset);
}
