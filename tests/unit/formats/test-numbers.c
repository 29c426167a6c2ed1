/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "formats/decode/number.h"

static void
assert_same_as_glib (const char *text)
{
  char *expected_end;
  double expected = g_ascii_strtod (text, &expected_end);
  double value;
  const char *end = tare_number_scan (text, &value);

  if (end != expected_end || value != expected || signbit (value) != signbit (expected))
    g_error ("“%s” gave %a rather than %a", text, value, expected);
}

static void
test_edges (void)
{
  static const char *const texts[] = {
    "0",
    "-0",
    "-0.0e5",
    "+1",
    "1.",
    ".5",
    "1e",
    "1e+",
    "1.5e3x",
    "0.1",
    "1e22",
    "1e23",
    "1e27",
    "1e-27",
    "1e28",
    "9007199254740992",
    "9007199254740993",
    "9007199254740995",
    "9999999999999999999",
    "18446744073709551616",
    "184467440737095516160",
    "0.000000000000000000000000000001",
    "1e308",
    "1.8e308",
    "5e-324",
    "2e-324",
    "2.2250738585072011e-308",
    "1e99999999999999999999",
    "1e-99999999999999999999",
    "0e999",
    "inf",
    "-Infinity",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_same_as_glib (texts[i]);
}

static void
test_random_digits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 300000; i++)
    {
      int n_digits = g_rand_int_range (random, 1, 22);

      g_string_truncate (text, 0);
      for (int digit = 0; digit < n_digits; digit++)
        g_string_append_c (text, '0' + g_rand_int_range (random, 0, 10));
      g_string_insert_c (text, g_rand_int_range (random, 1, n_digits + 1), '.');
      if (g_rand_boolean (random))
        g_string_append_printf (text, "e%d", g_rand_int_range (random, -32, 33));
      assert_same_as_glib (text->str);
    }
}

/* An odd 54-bit integer over a power of two lies exactly between two doubles, where rounding twice shows. */
static void
test_ties (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int i = 0; i < 20000; i++)
    {
      guint64 digits = (guint64) (g_rand_int (random) >> 11 | 1U << 21) << 32 | g_rand_int (random) | 1;

      for (int places = 0; places < 4; places++, digits *= 5)
        for (int offset = -1; offset <= 1; offset++)
          {
            char text[40];

            g_snprintf (text, sizeof text, "%" G_GUINT64_FORMAT "e-%d", digits + offset, places);
            assert_same_as_glib (text);
          }
    }
}

static void
test_whole_text (void)
{
  static const char *const refused[] = { "", "-", ".", " 1", "1 ", "0x10", "1,5", "1e", NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_true (isnan (tare_number_parse (refused[i])));
  g_assert_cmpfloat (tare_number_parse ("+INF"), ==, INFINITY);
  g_assert_cmpuint (tare_number_to_count (NAN), ==, 0);
  g_assert_cmpuint (tare_number_to_count (1e300), ==, G_MAXINT32);
}

static void
test_cells (void)
{
  static const struct
  {
    const char *text;
    char mark;
    double value;
    const char *unit;
  } numbers[] = {
    { "1,234.5", 0, 1234.5, "" },
    { "1.234,5", 0, 1234.5, "" },
    { "1,234,567", 0, 1234567, "" },
    { "12,34,567", 0, 1234567, "" },
    { "0,123", 0, 0.123, "" },
    { "1234,567", 0, 1234.567, "" },
    { "1,234", ',', 1.234, "" },
    { "1,234", '.', 1234, "" },
    { "1.234", ',', 1234, "" },
    { "1,234E+03", 0, 1234, "" },
    { "1\u202f234,5 ms", 0, 1234.5, "ms" },
    { "−2", 0, -2, "" },
    { "１２", 0, 12, "" },
    { "13.5%", 0, 13.5, "%" },
    { "1h2m3s", 0, 3723, "s" },
    { "1:02:03.500", 0, 3723.5, "s" },
    { "3 ops/s", 0, 3, "ops/s" },
  };
  static const char *const texts[] = { "1.4.0",      "1,23,4", "12 34", "1,2.3", "12 ms ± 3",
                                       "2024-05-01", "1m2ms",  "<1",    "e5" };
  TareCell cell;

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      tare_cell_parse (numbers[i].text, numbers[i].mark, &cell);
      g_assert_cmpint (cell.kind, ==, TARE_CELL_NUMBER);
      g_assert_cmpfloat (cell.value, ==, numbers[i].value);
      g_assert_cmpstr (cell.unit, ==, numbers[i].unit);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      tare_cell_parse (texts[i], '\0', &cell);
      g_assert_cmpint (cell.kind, ==, TARE_CELL_TEXT);
    }
  tare_cell_parse ("1,234", '\0', &cell);
  g_assert_cmpint (cell.kind, ==, TARE_CELL_AMBIGUOUS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/numbers/edges", test_edges);
  g_test_add_func ("/numbers/random-digits", test_random_digits);
  g_test_add_func ("/numbers/ties", test_ties);
  g_test_add_func ("/numbers/whole-text", test_whole_text);
  g_test_add_func ("/numbers/cells", test_cells);
  return g_test_run ();
}
