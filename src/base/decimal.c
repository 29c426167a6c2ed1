/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/decimal.h"

#include <math.h>

/* printf() and strtod() would take most of the time of a report, so usual magnitudes are scaled to whole
 * numbers instead. That is exact as long as the power of ten is. */
static const double powers_of_ten[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

#define SMALLEST_SCALED 1e-5
#define LARGEST_SCALED 1e15

static void
append_scaled (GString *out, guint64 digits, int n_decimals)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  char *end = buffer + sizeof buffer;
  char *start = end;

  for (; n_decimals > 0 && digits % 10 == 0; n_decimals--)
    digits /= 10;
  for (int place = -n_decimals; place <= 0 || digits > 0; place++, digits /= 10)
    {
      if (place == 0 && n_decimals > 0)
        *--start = '.';
      *--start = '0' + digits % 10;
    }
  g_string_append_len (out, start, end - start);
}

static void
append_usual (GString *out, double magnitude)
{
  int n_decimals = 0;

  while (magnitude * powers_of_ten[n_decimals] < 1e14)
    n_decimals++;

  /* Fifteen digits suffice for most values, and seventeen for all. */
  for (;; n_decimals++)
    {
      double scale = powers_of_ten[n_decimals];
      double product = magnitude * scale;

      if (product >= TARE_LARGEST_EXACT_INTEGER)
        {
          double rounding_error = fma (magnitude, scale, -product);

          append_scaled (out, (gint64) product + llround (rounding_error), n_decimals);
          return;
        }

      gint64 digits = llround (product);

      if ((double) digits / scale == magnitude)
        {
          append_scaled (out, digits, n_decimals);
          return;
        }
    }
}

static void
append_extreme (GString *out, double magnitude)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (buffer, sizeof buffer, "%.15g", magnitude);
  if (g_ascii_strtod (buffer, NULL) != magnitude)
    g_ascii_dtostr (buffer, sizeof buffer, magnitude);
  g_string_append (out, buffer);
}

void
tare_decimal_append (GString *out, double value)
{
  double magnitude = fabs (value);

  if (value < 0)
    g_string_append_c (out, '-');
  if (magnitude < LARGEST_SCALED && magnitude == floor (magnitude))
    append_scaled (out, magnitude, 0);
  else if (magnitude >= SMALLEST_SCALED && magnitude < LARGEST_SCALED)
    append_usual (out, magnitude);
  else
    append_extreme (out, magnitude);
}
