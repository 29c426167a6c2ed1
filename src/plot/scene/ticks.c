/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/ticks.h"

#include <glib/gi18n.h>

#include "wording/numbers.h"

#define TOLERANCE 1e-9
#define LEAST_RATIO_FOR_LOG_TICKS 8
#define MOST_DECIMALS 13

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

static char *
format_digits (double value, double step)
{
  int decimals = MAX (0, (int) -floor (log10 (step) + TOLERANCE));
  const char *sign = value < 0 ? "−" : "";

  value = fabs (value);
  if (value == 0)
    return g_strdup ("0");
  if (value < 1e15 && (value >= 1e-5 || decimals < 6) && decimals <= MOST_DECIMALS)
    return g_strdup_printf ("%s%'.*f", sign, decimals, value);

  int digits = (int) (floor (log10 (value) + TOLERANCE) - floor (log10 (step) + TOLERANCE));

  return g_strdup_printf ("%s%.*e", sign, CLAMP (digits, 0, MOST_DECIMALS), value);
}

static char *
format_in_unit (double value, double step, TareDisplayUnit unit, const char *multiplier)
{
  g_autofree char *digits = format_digits (value / unit.factor, step / unit.factor);

  return g_strconcat (digits, value != 0 ? multiplier : "", *unit.symbol != '\0' ? " " : "", unit.symbol,
                      NULL);
}

char *
tare_format_to_step (double value, double step, const char *unit)
{
  return format_in_unit (value, step, tare_display_unit_choose (value, unit), "");
}

static char *
format_change_tick (double value, double step)
{
  g_autofree char *digits = format_digits (value * 100, step * 100);
  g_autofree char *number = g_strconcat (value > 0 ? "+" : "", digits, NULL);

  return g_strdup_printf (_ ("%s%%"), number);
}

char *
tare_ticks_format (const TareTicks *ticks, guint index, TareMeasure measure)
{
  static const TareDisplayUnit multipliers[] = { { 1e9, "G" }, { 1e6, "M" }, { 1e3, "k" } };
  double value = ticks->values[index];
  double step = ticks->step > 0 ? ticks->step : value;
  double size =
      ticks->step > 0 ? fmax (fabs (ticks->values[0]), fabs (ticks->values[ticks->n_values - 1])) : value;

  if (measure.unit == NULL)
    return format_change_tick (value, step);

  TareDisplayUnit unit = tare_display_unit_choose (size, measure.unit);

  /* Rates and counts have no larger unit to turn to, and rows of zeros are hard to tell apart. */
  if (unit.factor == 1 && size >= 1e5 && size < 1e15)
    for (gsize i = 0; i < G_N_ELEMENTS (multipliers); i++)
      if (size >= multipliers[i].factor && step >= multipliers[i].factor / 100)
        return format_in_unit (value, step, (TareDisplayUnit){ multipliers[i].factor, unit.symbol },
                               multipliers[i].symbol);
  return format_in_unit (value, step, unit, "");
}
