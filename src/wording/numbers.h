/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Figures for people, in the current locale, with a true minus sign. NAN gives a dash. Free the results. */

/* The multiple of a row's unit that suits values of about some size: ms for 2e6 ns. */
typedef struct
{
  double factor;      /* divide values by this */
  const char *symbol; /* static, or the unit that was passed; may be empty */
} TareDisplayUnit;

TareDisplayUnit tare_display_unit_choose (double magnitude, const char *unit);

/* Three significant digits in a fitting unit: "2.56 ms", "1.20 MB", "12,400 ops/s". Whole counts stay whole.
 */
char *tare_format_value (double value, const char *unit);

/* The same with a sign: "+460 µs". */
char *tare_format_difference (double difference, const char *unit);

/* A change, with a sign and one decimal: "+22.0%". */
char *tare_format_change (double fraction);

/* A share or a threshold, without a sign or needless decimals: "5%", "13.5%". */
char *tare_format_share (double fraction);

/* A part of a whole, in whole percent unless it is below 1%: "91%". */
char *tare_format_whole_share (double fraction);

/* One end of a band: "+5%". */
char *tare_format_threshold (double fraction);

/* Joins two figures, which it takes: "1.40× to 1.66×". */
char *tare_format_span (char *low, char *high);

/* "+19.0% to +25.0%" */
char *tare_format_interval (double low, double high);

/* "12 runs", "100 samples" */
char *tare_format_runs (guint count);
char *tare_format_samples (gsize count);

/* "p = 0.032", "p < 0.001" */
char *tare_format_p (double p);

/* @value in a fitting unit, with the decimals needed to show differences of @step. */
char *tare_format_to_step (double value, double step, const char *unit);

/* Likewise in the unit that suits an axis which reaches @size. Without a unit, it is an axis of changes. */
char *tare_format_tick (double value, double step, double size, const char *axis_unit);

/* Likewise in @unit, and always with an exponent. @value is not 0. */
char *tare_format_with_exponent (double value, double step, TareDisplayUnit unit);
