/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/scale.h"

#include "stats/order.h"

#define CORE_TAIL 0.05
#define LEAST_VALUES_TO_CLIP 5
#define NEAR_SPANS 1.5
#define LEAST_RELATIVE_SPAN 1e-11
#define LEAST_SHARE_OF_LIMITS 1e-12
#define NEGLIGIBLE 1e-200 /* arithmetic on anything smaller would soon underflow */

void
tare_range_include (TareRange *range, double value)
{
  if (!isfinite (value))
    return;
  range->low = fmin (range->low, value);
  range->high = fmax (range->high, value);
}

gboolean
tare_range_allows_log (TareRange range)
{
  return range.low > NEGLIGIBLE;
}

static double
measure_room (TareRange range)
{
  double size = fmax (fabs (range.low), fabs (range.high));

  if (range.high - range.low > size * LEAST_RELATIVE_SPAN + NEGLIGIBLE)
    return 0;
  return size > NEGLIGIBLE ? size / 10 : 1;
}

TareRange
tare_range_pad (TareRange range, double share, gboolean is_log)
{
  double room = measure_room (range);

  if (is_log)
    {
      double factor = room > 0 ? 1.1 : exp ((log (range.high) - log (range.low)) * share);

      return (TareRange){ fmax (range.low / factor, G_MINDOUBLE), range.high * factor };
    }
  if (room == 0)
    room = (range.high - range.low) * share;
  return (TareRange){ range.low - room, range.high + room };
}

TareRange
tare_range_find_core (const double *sorted, gsize n)
{
  gsize tail = n < LEAST_VALUES_TO_CLIP ? 0 : (gsize) ceil (n * CORE_TAIL);

  return (TareRange){ sorted[tail], sorted[n - 1 - tail] };
}

void
tare_range_include_near (TareRange *range, TareRange core, const double *sorted, gsize n)
{
  /* A constant core has no shape to flatten. */
  double reach = core.high > core.low ? (core.high - core.low) * NEAR_SPANS : INFINITY;
  gsize first = tare_sorted_count_below (sorted, n, core.low - reach);
  gsize end = tare_sorted_count_up_to (sorted, n, core.high + reach);

  if (first < end)
    {
      tare_range_include (range, sorted[first]);
      tare_range_include (range, sorted[end - 1]);
    }
}

/* Unlike fmax(), this lets NAN through. */
static double
straighten (const TareScale *scale, double value)
{
  return scale->is_log ? log (value < G_MINDOUBLE ? G_MINDOUBLE : value) : value;
}

double
tare_scale_map (const TareScale *scale, double value)
{
  double low = straighten (scale, scale->range.low);
  double share = (straighten (scale, value) - low) / (straighten (scale, scale->range.high) - low);

  return scale->start + share * (scale->end - scale->start);
}

double
tare_scale_map_clamped (const TareScale *scale, double value)
{
  return tare_scale_map (scale, CLAMP (value, scale->range.low, scale->range.high));
}

double
tare_scale_unmap (const TareScale *scale, double position)
{
  double low = straighten (scale, scale->range.low);
  double share = (position - scale->start) / (scale->end - scale->start);
  double value = low + share * (straighten (scale, scale->range.high) - low);

  return scale->is_log ? exp (value) : value;
}

/* The range that @length pixels from @start now show, slid to lie within @limits. */
static TareRange
cut_window (const TareScale *scale, double start, double length, TareRange limits)
{
  double first = tare_scale_map (scale, limits.low);
  double last = tare_scale_map (scale, limits.high);

  if (length >= last - first)
    return limits;
  start = CLAMP (start, first, last - length);
  return (TareRange){ tare_scale_unmap (scale, start), tare_scale_unmap (scale, start + length) };
}

TareRange
tare_scale_zoom (const TareScale *scale, double anchor, double factor, TareRange limits, double least_span)
{
  TareRange range = scale->range;
  double size = fmax (fabs (range.low), fabs (range.high));

  least_span = fmax (least_span, size * LEAST_RELATIVE_SPAN);
  if (!scale->is_log)
    least_span = fmax (least_span, (limits.high - limits.low) * LEAST_SHARE_OF_LIMITS);
  factor = fmin (factor, fmax (1, (range.high - range.low) / least_span));
  anchor = CLAMP (anchor, scale->start, scale->end);
  return cut_window (scale, anchor - (anchor - scale->start) / factor, (scale->end - scale->start) / factor,
                     limits);
}

TareRange
tare_scale_pan (const TareScale *scale, double distance, TareRange limits)
{
  return cut_window (scale, scale->start - distance, scale->end - scale->start, limits);
}
