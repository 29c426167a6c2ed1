/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

/* A span of values. It is empty while its ends are NAN. */
typedef struct
{
  double low;
  double high;
} TareRange;

#define TARE_RANGE_EMPTY ((TareRange){ NAN, NAN })

static inline gboolean
tare_range_is_empty (TareRange range)
{
  return isnan (range.low);
}

static inline gboolean
tare_range_holds (TareRange range, double value)
{
  return value >= range.low && value <= range.high;
}

/* Widens @range to hold @value, unless that is not finite. */
void tare_range_include (TareRange *range, double value);

/* Whether all of @range lies far enough above zero for a log scale. */
gboolean tare_range_allows_log (TareRange range);

/* Adds @share of the span at each end, or room around a range of one value. */
TareRange tare_range_pad (TareRange range, double share, gboolean is_log);

/* The span of sorted values without the outermost twentieth at each end. @n is at least 1. */
TareRange tare_range_find_core (const double *sorted, gsize n);

/* Widens @range to hold those sorted values that lie near enough to @core not to flatten it. */
void tare_range_include_near (TareRange *range, TareRange core, const double *sorted, gsize n);

/* Maps a range, which must be positive if the scale is logarithmic, to pixels. */
typedef struct
{
  TareRange range;
  gboolean is_log;
  double start; /* the position of the low end, which is the greater one on a vertical axis */
  double end;
} TareScale;

double tare_scale_map (const TareScale *scale, double value);
double tare_scale_unmap (const TareScale *scale, double position);

/* Like map(), but what lies beyond the range lands on its end. */
double tare_scale_map_clamped (const TareScale *scale, double value);

/* The range that is @factor times as magnified, with the value at @anchor staying in place where @limits
 * allow. It is never narrower than @least_span, nor so narrow that doubles could not tell its pixels apart.
 */
TareRange tare_scale_zoom (const TareScale *scale, double anchor, double factor, TareRange limits,
                           double least_span);

/* The range after dragging the picture by @distance pixels, within @limits. */
TareRange tare_scale_pan (const TareScale *scale, double distance, TareRange limits);
