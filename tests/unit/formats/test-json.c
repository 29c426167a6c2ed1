/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "formats/decode/json.h"
#include "formats/decode/limits.h"

static TareJsonDocument *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  TareJsonDocument *document = tare_json_parse (text, "f", 1, NULL, &error);

  g_assert_no_error (error);
  return document;
}

static void
assert_refused (const char *text, TareError code, const char *start)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tare_json_parse (text, "f", 1, NULL, &error));
  g_assert_error (error, TARE_ERROR, (int) code);
  g_assert_true (g_str_has_prefix (error->message, start));
}

static JsonNode *
make_node (GRand *random, int depth)
{
  static const char *const strings[] = { "", "plain", "q\"b\\s/", "\t\n\r\b\f\x01", "é€😀" };
  JsonNode *node = json_node_alloc ();
  int length = g_rand_int_range (random, 0, 5);
  g_autoptr (JsonArray) array = json_array_new ();
  g_autoptr (JsonObject) object = json_object_new ();

  switch (g_rand_int_range (random, 0, depth < 4 ? 7 : 4))
    {
    case 0:
      return json_node_init_null (node);
    case 1:
      return json_node_init_boolean (node, length % 2);
    case 2:
      return json_node_init_double (node, g_rand_double_range (random, -1e6, 1e6));
    case 3:
      return json_node_init_string (node, strings[length]);
    case 4:
      for (int i = 0; i < length; i++)
        json_object_set_member (object, strings[i], make_node (random, depth + 1));
      return json_node_init_object (node, object);
    default:
      for (int i = 0; i < length; i++)
        json_array_add_element (array, make_node (random, depth + 1));
      return json_node_init_array (node, array);
    }
}

static void
assert_same (const TareJson *value, JsonNode *node)
{
  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      g_assert_cmpuint (tare_json_get_length (value), ==, json_object_get_size (json_node_get_object (node)));
      TARE_JSON_FOREACH (member, value)
        assert_same (tare_json_get (value, tare_json_get_key (member)),
                     json_object_get_member (json_node_get_object (node), tare_json_get_key (member)));
    }
  else if (JSON_NODE_HOLDS_ARRAY (node))
    {
      g_assert_cmpuint (tare_json_get_length (value), ==, json_array_get_length (json_node_get_array (node)));
      for (guint i = 0; i < tare_json_get_length (value); i++)
        {
          JsonNode *element = json_array_get_element (json_node_get_array (node), i);

          if (json_node_get_value_type (element) == G_TYPE_DOUBLE)
            g_assert_cmpfloat (tare_json_number_at (value, i), ==, json_node_get_double (element));
          else
            assert_same (tare_json_at (value, i), element);
        }
    }
  else if (JSON_NODE_HOLDS_NULL (node))
    g_assert_cmpint (tare_json_get_type (value), ==, TARE_JSON_NULL);
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    g_assert_cmpstr (tare_json_to_string (value), ==, json_node_get_string (node));
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    g_assert_cmpint (tare_json_to_boolean (value), ==, json_node_get_boolean (node));
  else
    g_assert_cmpfloat (tare_json_to_number (value), ==, json_node_get_double (node));
}

static void
test_agrees_with_json_glib (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 3000; i++)
    {
      g_autoptr (JsonNode) node = make_node (random, 0);
      g_autofree char *text = json_to_string (node, i % 2);
      g_autoptr (TareJsonDocument) document = parse (text);

      assert_same (tare_json_document_get_root (document), node);
    }
}

static void
test_leniency (void)
{
  g_autoptr (TareJsonDocument) document =
      parse ("// by hand\n{\"a\": [NaN, -Infinity, null, 18446744073709551616,], /* two\nlines */\n"
             "\"b\": {\"c\": 1.50, \"d\": \"\\ud83d\\ude00 \\ud83d \\u0000 C:\\x\"}, \"e\": [1, \"+INF\"],}");
  const TareJson *root = tare_json_document_get_root (document);
  g_autoptr (TareRun) run = tare_run_new ();

  tare_json_add_samples (tare_json_get (root, "a"), run, 1);
  tare_json_add_samples (tare_json_get (root, "e"), run, 2);
  g_assert_cmpmem (run->samples, run->n_samples * sizeof (double), ((double[]){ 0x1p64, 2 }),
                   2 * sizeof (double));
  g_assert_cmpuint (run->n_dropped, ==, 4);
  g_assert_cmpstr (tare_json_to_text (tare_json_find (root, "b.c")), ==, "1.50");
  g_assert_cmpuint (tare_json_get_line (tare_json_find (root, "b.c")), ==, 4);
  g_assert_cmpstr (tare_json_to_string (tare_json_find (root, "b.d")), ==, "😀 \ufffd \ufffd C:\\x");
  g_assert_true (isnan (tare_json_get_number (tare_json_find (root, "a.b.c"), "d")));
}

static void
test_every_truncation (void)
{
  const char *text = "{\"a\": [1, 2.5e3], \"b\\n\": [{\"c\": true}, null, \"\\u00e9\"]}";

  for (gsize length = 0; length < strlen (text); length++)
    {
      g_autofree char *start = g_strndup (text, length);

      assert_refused (start, TARE_ERROR_DAMAGED, "f:1: ");
    }
}

static void
test_errors (void)
{
  g_autofree char *deep = g_strnfill (1000000, '[');

  assert_refused ("[1,\n2\n3]", TARE_ERROR_DAMAGED, "f:3: The JSON is malformed or truncated at “3]”");
  assert_refused ("{\"a\": [1,\n2,", TARE_ERROR_DAMAGED, "f:2: The JSON ends early");
  assert_refused ("{}\nx", TARE_ERROR_DAMAGED, "f:2: ");
  assert_refused ("[,]", TARE_ERROR_DAMAGED, "f:1: ");
  assert_refused (deep, TARE_ERROR_LIMIT, "f:1: The JSON is nested deeper");

  memset (deep + TARE_MAX_DEPTH, ']', TARE_MAX_DEPTH);
  deep[2 * TARE_MAX_DEPTH] = '\0';
  tare_json_document_free (parse (deep));
}

/* Numbers of every length and spelling, so that each way through a list is taken beside each other. */
static void
test_lists_agree_with_strtod (void)
{
  static const char *const ends[] = { ",", ",", ",", ",", ", ", " ,\n", "e3,", "E-40," };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (TareRun) run = tare_run_new ();
  double expected[5000];
  gboolean is_all;

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      gsize start = text->len;
      int n_digits = g_rand_int_range (random, 1, 25), point = g_rand_int_range (random, 1, 12);

      g_string_append (text, i % 7 == 6 ? "-" : "");
      for (int k = 0; k < n_digits; k++)
        g_string_append_printf (text, "%s%d", k == point ? "." : "", g_rand_int_range (random, 0, 10));
      g_string_append (text, i + 1 < G_N_ELEMENTS (expected)
                                 ? ends[g_rand_int_range (random, 0, G_N_ELEMENTS (ends))]
                                 : "]");
      expected[i] = g_ascii_strtod (text->str + start, NULL);
    }

  /* Of just this size, so that a sanitizer sees any look past its end. */
  g_autofree char *exact = g_strdup (text->str);
  g_autoptr (TareJsonDocument) document = tare_json_parse_all (exact, text->len, "f", &is_all, NULL);

  g_assert_true (is_all);
  TARE_JSON_FOREACH (list, tare_json_document_get_root (document))
    tare_json_add_samples (list, run, 1);
  g_assert_cmpmem (run->samples, run->n_samples * sizeof (double), expected, sizeof expected);
}

static void
test_amid_output (void)
{
  g_autoptr (GError) damage = NULL;
  gboolean is_all;
  const char *text = "[12:00] rm /tmp/*\n/* not a comment\n{'a': 1}\n  {\"a\":\n1} [{}]\ndone";
  g_autoptr (TareJsonDocument) document = tare_json_parse_all (text, strlen (text), "f", &is_all, &damage);
  const TareJson *root = tare_json_document_get_root (document);

  g_assert_no_error (damage);
  g_assert_false (is_all);
  g_assert_cmpuint (tare_json_get_length (root), ==, 2);
  g_assert_cmpuint (tare_json_get_line (tare_json_at (root, 1)), ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/lists-agree-with-strtod", test_lists_agree_with_strtod);
  g_test_add_func ("/json/agrees-with-json-glib", test_agrees_with_json_glib);
  g_test_add_func ("/json/leniency", test_leniency);
  g_test_add_func ("/json/every-truncation", test_every_truncation);
  g_test_add_func ("/json/errors", test_errors);
  g_test_add_func ("/json/amid-output", test_amid_output);
  return g_test_run ();
}
