/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/methods/timer.h"

#include <math.h>

/* Whole nanoseconds, Apple's 24 MHz counter, Windows' performance counter, whole microseconds and
 * milliseconds, and Windows' 64 Hz system clock. */
static const double ticks[] = { 1, 1e9 / 24e6, 100, 1e3, 1e6, 1e9 / 64 };

/* Files round their figures. */
#define TOLERANCE 0.02

gboolean
tare_times_are_one_tick_apart (double first, double second)
{
  for (gsize i = 0; i < G_N_ELEMENTS (ticks); i++)
    {
      double count = first / ticks[i];

      if (fabs (fabs (second - first) / ticks[i] - 1) < TOLERANCE && fabs (count - round (count)) < TOLERANCE)
        return TRUE;
    }
  return FALSE;
}
