/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "base/json-output.h"

/* Takes @item. */
static void
assert_item (JsonObject *item, const char *expected_item)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *expected = g_strdup_printf ("{\"list\":[\n%s\n]}\n", expected_item);
  TareJsonOutput document = { out };

  tare_json_output_begin (&document, json_object_new (), "list");
  tare_json_output_add (&document, item);
  tare_json_output_end (&document);
  g_assert_cmpstr (out->str, ==, expected);
}

static void
test_numbers_are_short_and_valid (void)
{
  static const struct
  {
    double number;
    const char *item;
  } cases[] = {
    { 48, "{\"n\":48}" },
    { -0.3, "{\"n\":-0.3}" },
    { 1e20, "{\"n\":1e+20}" },
    { -1e-300, "{\"n\":-1e-300}" },
    { 0x1p53, "{\"n\":9007199254740992}" },
    { 0.1 + 0.2, "{\"n\":0.30000000000000004}" },
    { INFINITY, "{\"n\":null}" },
    { NAN, "{\"n\":null}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      JsonObject *item = json_object_new ();

      tare_json_set_number (item, "n", cases[i].number);
      assert_item (item, cases[i].item);
    }
}

static void
test_long_integers_keep_their_digits (void)
{
  JsonObject *item = json_object_new ();

  json_object_set_int_member (item, "n", G_MININT64 + 1);
  assert_item (item, "{\"n\":-9223372036854775807}");
}

static void
test_text_is_safe_and_otherwise_unchanged (void)
{
  JsonObject *item = json_object_new ();

  tare_json_set_string (item, "k\xff\x1f", "\x1b\x1f\x7f\xc2\x9b\u2028 µs");
  tare_json_set_string (item, "\\", "\" : 1e+20.0 {  } [\n\\");
  assert_item (item, "{\"k\ufffd\\u001f\":\"\\u001b\\u001f\\u007f\\u009b\\u2028 µs\","
                     "\"\\\\\":\"\\\" : 1e+20.0 {  } [\\n\\\\\"}");
}

static void
test_an_empty_list_is_closed (void)
{
  g_autoptr (GString) out = g_string_new (NULL);
  TareJsonOutput document = { out, .is_indented = TRUE };
  JsonObject *head = json_object_new ();

  tare_json_set_object (head, "facts");
  tare_json_output_begin (&document, head, "list");
  tare_json_output_end (&document);
  g_assert_cmpstr (out->str, ==, "{\n  \"facts\": {},\n  \"list\": []\n}\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json-output/numbers-are-short-and-valid", test_numbers_are_short_and_valid);
  g_test_add_func ("/json-output/long-integers-keep-their-digits", test_long_integers_keep_their_digits);
  g_test_add_func ("/json-output/text-is-safe-and-otherwise-unchanged",
                   test_text_is_safe_and_otherwise_unchanged);
  g_test_add_func ("/json-output/an-empty-list-is-closed", test_an_empty_list_is_closed);
  return g_test_run ();
}
