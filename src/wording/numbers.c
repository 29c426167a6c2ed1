/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/unit.h"

#define UNDEFINED "–"
#define MINUS "−"
#define SMALLEST_RATE 1
#define TOLERANCE 1e-9
#define MOST_DECIMALS 13

static const TareDisplayUnit time_units[] = { { 1e9, "s" }, { 1e6, "ms" }, { 1e3, "µs" }, { 1, "ns" } };
static const TareDisplayUnit size_units[] = { { 1e9, "GB" }, { 1e6, "MB" }, { 1e3, "kB" }, { 1, "B" } };

/* "0.000143 ops/ms" reads better as "0.143 ops/s". */
static TareDisplayUnit
choose_other_unit (double magnitude, const char *unit)
{
  double factor;

  if (magnitude != 0 && fabs (magnitude) < SMALLEST_RATE && tare_unit_find_factor ("ops/s", unit, &factor)
      && factor < 1)
    return (TareDisplayUnit){ factor, "ops/s" };
  return (TareDisplayUnit){ 1, unit };
}

TareDisplayUnit
tare_display_unit_choose (double magnitude, const char *unit)
{
  if (!tare_unit_is_time (unit) && !tare_unit_is_size (unit))
    return choose_other_unit (magnitude, unit);

  const TareDisplayUnit *choice = tare_unit_is_time (unit) ? time_units : size_units;

  /* 999.7 ns rounds to 1.00 µs, not to 1000 ns. */
  while (choice->factor > 1 && !(fabs (magnitude) >= choice->factor * 0.9995))
    choice++;
  return *choice;
}

static char *
format_magnitude (double magnitude, gboolean keep_whole)
{
  if (magnitude >= 1e15 || (magnitude < 1e-4 && magnitude > 0))
    return g_strdup_printf ("%.2e", magnitude);
  if (magnitude == 0 || magnitude >= 99.95 || (keep_whole && magnitude == floor (magnitude)))
    return g_strdup_printf ("%'.0f", magnitude);
  return g_strdup_printf ("%.*f", 2 - (int) floor (log10 (magnitude / 0.9995)), magnitude);
}

static char *
format_with_sign (double value, const char *unit, const char *plus)
{
  if (!isfinite (value))
    return g_strdup (UNDEFINED);

  TareDisplayUnit shown = tare_display_unit_choose (value, unit);
  g_autofree char *digits =
      format_magnitude (fabs (value) / shown.factor, shown.factor == 1 && !tare_unit_is_time (unit));
  const char *sign = value > 0 ? plus : "";

  return g_strconcat (value < 0 ? MINUS : sign, digits, *shown.symbol != '\0' ? " " : "", shown.symbol, NULL);
}

char *
tare_format_value (double value, const char *unit)
{
  return format_with_sign (value, unit, "");
}

char *
tare_format_difference (double difference, const char *unit)
{
  return format_with_sign (difference, unit, "+");
}

static char *
add_percent_sign (char *digits)
{
  g_autofree char *owned = digits;

  /* Translators: a percentage, such as "+22.0%". */
  return g_strdup_printf (_ ("%s%%"), owned);
}

static char *
format_percent (const char *sign, double percent, int decimals)
{
  return add_percent_sign (percent < 1e9 ? g_strdup_printf ("%s%.*f", sign, decimals, percent)
                                         : g_strdup_printf ("%s%.2e", sign, percent));
}

char *
tare_format_change (double fraction)
{
  double percent = fabs (fraction) * 100;

  if (!isfinite (percent))
    return g_strdup (UNDEFINED);
  if (percent < 0.05)
    return format_percent ("", 0, 1);
  return format_percent (fraction < 0 ? MINUS : "+", percent, 1);
}

static char *
format_share (double fraction, const char *plus)
{
  double percent = fabs (fraction) * 100;

  if (!isfinite (percent))
    return g_strdup (UNDEFINED);

  int decimals = percent < 0.995 ? 2 : 1;

  while (decimals > 0 && fmod (round (percent * pow (10, decimals)), 10) == 0)
    decimals--;
  return format_percent (fraction < 0 ? MINUS : plus, percent, decimals);
}

char *
tare_format_share (double fraction)
{
  return format_share (fraction, "");
}

char *
tare_format_whole_share (double fraction)
{
  return tare_format_share (fraction < 0.01 ? fraction : round (fmin (fraction, 1) * 100) / 100);
}

char *
tare_format_threshold (double fraction)
{
  return format_share (fraction, fraction > 0 ? "+" : "");
}

char *
tare_format_span (char *low, char *high)
{
  g_autofree char *from = low;
  g_autofree char *to = high;

  /* Translators: the two ends of an interval, such as "+19.0% to +25.0%". */
  return g_strdup_printf (_ ("%s to %s"), from, to);
}

char *
tare_format_interval (double low, double high)
{
  if (!isfinite (low) || !isfinite (high))
    return g_strdup (UNDEFINED);
  return tare_format_span (tare_format_change (low), tare_format_change (high));
}

char *
tare_format_runs (guint count)
{
  return g_strdup_printf (ngettext ("%'u run", "%'u runs", count), count);
}

char *
tare_format_samples (gsize count)
{
  return g_strdup_printf (ngettext ("%'zu sample", "%'zu samples", count), count);
}

char *
tare_format_p (double p)
{
  if (isnan (p))
    return g_strdup (UNDEFINED);
  return p < 0.001 ? g_strdup_printf ("p < %.3f", 0.001) : g_strdup_printf ("p = %.3f", p);
}

static int
count_decimals_before_exponent (double value, double step)
{
  int decimals = (int) (floor (log10 (fabs (value)) + TOLERANCE) - floor (log10 (step) + TOLERANCE));

  return CLAMP (decimals, 0, MOST_DECIMALS);
}

static char *
format_digits (double value, double step)
{
  int decimals = MAX (0, (int) -floor (log10 (step) + TOLERANCE));
  const char *sign = value < 0 ? MINUS : "";

  value = fabs (value);
  if (value == 0)
    return g_strdup ("0");
  if (value < 1e15 && (value >= 1e-5 || decimals < 6) && decimals <= MOST_DECIMALS)
    return g_strdup_printf ("%s%'.*f", sign, decimals, value);

  return g_strdup_printf ("%s%.*e", sign, count_decimals_before_exponent (value, step), value);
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

char *
tare_format_with_exponent (double value, double step, TareDisplayUnit unit)
{
  return g_strdup_printf ("%s%.*e%s%s", value < 0 ? MINUS : "", count_decimals_before_exponent (value, step),
                          fabs (value) / unit.factor, *unit.symbol != '\0' ? " " : "", unit.symbol);
}

char *
tare_format_tick (double value, double step, double size, const char *axis_unit)
{
  static const TareDisplayUnit multipliers[] = { { 1e9, "G" }, { 1e6, "M" }, { 1e3, "k" } };

  if (axis_unit == NULL)
    {
      g_autofree char *digits = format_digits (value * 100, step * 100);

      return add_percent_sign (g_strconcat (value > 0 ? "+" : "", digits, NULL));
    }

  TareDisplayUnit unit = tare_display_unit_choose (size, axis_unit);

  /* Rates and counts have no larger unit to turn to, and rows of zeros are hard to tell apart. */
  if (unit.factor == 1 && size >= 1e5 && size < 1e15)
    for (gsize i = 0; i < G_N_ELEMENTS (multipliers); i++)
      if (size >= multipliers[i].factor && step >= multipliers[i].factor / 100)
        return format_in_unit (value, step, (TareDisplayUnit){ multipliers[i].factor, unit.symbol },
                               multipliers[i].symbol);
  return format_in_unit (value, step, unit, "");
}
