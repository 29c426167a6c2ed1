/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/ticks.h"

#include "wording/numbers.h"

#define TOLERANCE 1e-9
#define LEAST_PLAIN_VALUE 1e-5
#define MOST_PLAIN_VALUE 1e15
#define LEAST_RATIO_FOR_LOG_TICKS 8

double
tare_round_step (double size)
{
  double power = pow (10, floor (log10 (size)));
  double leading = size / power - TOLERANCE;

  if (leading <= 2)
    return leading <= 1 ? power : 2 * power;
  return leading <= 5 ? 5 * power : 10 * power;
}

static TareTicks
find_even_ticks (TareRange range, gboolean is_whole, guint most)
{
  double step = tare_round_step ((range.high - range.low) / (most + 1));

  if (is_whole)
    step = fmax (step, 1);
  while (floor (range.high / step + TOLERANCE) - ceil (range.low / step - TOLERANCE) >= most)
    step = tare_round_step (step * 1.5);

  TareTicks ticks = { .step = step };
  double first = ceil (range.low / step - TOLERANCE);

  while (ticks.n_values < most && first + ticks.n_values <= range.high / step + TOLERANCE)
    {
      ticks.values[ticks.n_values] = (first + ticks.n_values) * step;
      ticks.n_values++;
    }
  return ticks;
}

/* Puts a tick at each of the zero-terminated @multiples of every @stride-th power of ten, if they all fit. */
static gboolean
fit_log_ticks (TareTicks *ticks, TareRange range, const int *multiples, int stride, guint most)
{
  int last = (int) ceil (log10 (range.high));

  ticks->n_values = 0;
  for (int exponent = (int) floor (log10 (range.low) / stride) * stride; exponent <= last; exponent += stride)
    for (const int *multiple = multiples; *multiple != 0; multiple++)
      {
        double value = *multiple * pow (10, exponent);

        if (!tare_range_holds (range, value))
          continue;
        if (ticks->n_values == most)
          return FALSE;
        ticks->values[ticks->n_values++] = value;
      }
  return TRUE;
}

TareTicks
tare_ticks_find (const TareScale *scale, TareMeasure measure, guint most)
{
  TareRange range = scale->range;
  TareTicks ticks = { 0 };

  most = CLAMP (most, 1, TARE_MAX_TICKS);
  if (!scale->is_log || range.high / range.low < LEAST_RATIO_FOR_LOG_TICKS)
    return find_even_ticks (range, measure.is_whole, most);

  if (fit_log_ticks (&ticks, range, (const int[]){ 1, 2, 5, 0 }, 1, most)
      || fit_log_ticks (&ticks, range, (const int[]){ 1, 3, 0 }, 1, most))
    return ticks;
  for (int stride = 1; !fit_log_ticks (&ticks, range, (const int[]){ 1, 0 }, stride, most);)
    stride++;
  return ticks;
}

/* The size that a tick's unit is chosen for. */
static double
get_size (const TareTicks *ticks, guint index)
{
  if (ticks->step > 0)
    return fmax (fabs (ticks->values[0]), fabs (ticks->values[ticks->n_values - 1]));
  return ticks->values[index];
}

/* If one label needs an exponent, all get one. */
static gboolean
needs_exponents (const TareTicks *ticks, const char *unit)
{
  for (guint i = 0; i < ticks->n_values; i++)
    {
      double shown = fabs (ticks->values[i]) / tare_display_unit_choose (get_size (ticks, i), unit).factor;

      if (shown > 0 && (shown < LEAST_PLAIN_VALUE || shown >= MOST_PLAIN_VALUE))
        return TRUE;
    }
  return FALSE;
}

char *
tare_ticks_format (const TareTicks *ticks, guint index, TareMeasure measure)
{
  double value = ticks->values[index];
  double step = ticks->step > 0 ? ticks->step : value;
  double size = get_size (ticks, index);

  if (value != 0 && measure.unit != NULL && needs_exponents (ticks, measure.unit))
    return tare_format_with_exponent (value, step, tare_display_unit_choose (size, measure.unit));
  return tare_format_tick (value, step, size, measure.unit);
}
