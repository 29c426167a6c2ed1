/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "base/decimal.h"

static char *
write_decimal (double value)
{
  GString *out = g_string_new (NULL);

  tare_decimal_append (out, value);
  return g_string_free (out, FALSE);
}

static void
assert_reads_back (double value)
{
  g_autofree char *text = write_decimal (value);

  g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, value);
}

static void
test_has_no_needless_digits (void)
{
  static const char *const texts[] = { "0",
                                       "1",
                                       "-12",
                                       "1000000",
                                       "0.05",
                                       "-0.3",
                                       "0.00001",
                                       "2560000.5",
                                       "0.30000000000000004",
                                       "999999999999999",
                                       "1e+15",
                                       "1.5e-07",
                                       "1e+100" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *text = write_decimal (g_ascii_strtod (texts[i], NULL));

      g_assert_cmpstr (text, ==, texts[i]);
    }
}

static void
test_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 200000; i++)
    assert_reads_back (ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -24, 60)));
}

static void
test_reads_back_beside_powers (void)
{
  for (int exponent = -300; exponent <= 300; exponent++)
    {
      const double powers[] = { ldexp (1, exponent), pow (10, exponent), 0x1p53 / pow (10, exponent % 23) };

      for (guint i = 0; i < G_N_ELEMENTS (powers); i++)
        {
          assert_reads_back (nextafter (powers[i], 0));
          assert_reads_back (powers[i]);
          assert_reads_back (nextafter (powers[i], INFINITY));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decimal/has-no-needless-digits", test_has_no_needless_digits);
  g_test_add_func ("/decimal/reads-back", test_reads_back);
  g_test_add_func ("/decimal/reads-back-beside-powers", test_reads_back_beside_powers);
  return g_test_run ();
}
