/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/xml.h"

#include <string.h>

#include "base/error.h"
#include "formats/decode/limits.h"

static gboolean
record (const TareXmlElement *element, gpointer data, GError **error)
{
  const char *id = tare_xml_element_get (element, "id");

  g_string_append_printf (data, "%s:%u:%s:%s:%d;", element->name, element->line, id != NULL ? id : "-",
                          g_strstrip (element->text->str), tare_xml_element_is (element, "case/out"));
  return TRUE;
}

static void
assert_refused (const char *text, TareError code, const char *message)
{
  g_autoptr (GString) seen = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (tare_xml_read (text, strlen (text), "a.xml", record, seen, &error));
  g_assert_error (error, TARE_ERROR, (int) code);
  g_assert_true (g_pattern_match_simple (message, error->message));
}

static void
test_elements (void)
{
  const char *text =
      "<?xml version='1.0'?>\n<run><out>suite</out>\n"
      "<case id='a&amp;b'><out>x &lt; <![CDATA[<y>]]><!-- no --><![CDATA[&z]]></out></case></run>";
  g_autoptr (GString) seen = g_string_new (NULL);

  g_assert_true (tare_xml_read (text, strlen (text), "a.xml", record, seen, NULL));
  g_assert_cmpstr (seen->str, ==, "out:2:-:suite:0;out:3:-:x < <y>&z:1;case:3:a&b::0;run:2:-::0;");
}

static void
test_root (void)
{
  g_assert_true (tare_xml_has_root ("<run/>", "run"));
  g_assert_true (tare_xml_has_root ("\n<?xml?><!-- <a> --><!DOCTYPE run [<!ENTITY a 'b'>]>\n<run\n", "run"));
  g_assert_false (tare_xml_has_root ("<runs>", "run"));
  g_assert_false (tare_xml_has_root ("<a><run>", "run"));
  g_assert_false (tare_xml_has_root ("log <run>", "run"));
  g_assert_false (tare_xml_has_root ("<!-- <run>", "run"));
}

static void
test_damage (void)
{
  assert_refused ("<a>\n<b>\n</a>", TARE_ERROR_DAMAGED, "a.xml:3: *malformed*");
  assert_refused ("<a>\n<b>text", TARE_ERROR_DAMAGED, "a.xml:2: *ends too early*");
  assert_refused ("<a>&other;</a>", TARE_ERROR_DAMAGED, "a.xml:1: *other*");
}

static void
test_entities (void)
{
  assert_refused ("<!DOCTYPE a [<!ENTITY x 'xx'><!ENTITY y '&x;&x;'>]><a>&y;</a>", TARE_ERROR_LIMIT,
                  "*entities*");
  assert_refused ("<!DOCTYPE a [<!ENTITY x SYSTEM 'other.xml'>]><a>&x;</a>", TARE_ERROR_LIMIT, "*entities*");
}

static void
test_depth (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i <= TARE_MAX_DEPTH; i++)
    g_string_append (text, "<a>");
  assert_refused (text->str, TARE_ERROR_LIMIT, "a.xml:1: *nested*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/xml/elements", test_elements);
  g_test_add_func ("/xml/root", test_root);
  g_test_add_func ("/xml/damage", test_damage);
  g_test_add_func ("/xml/entities", test_entities);
  g_test_add_func ("/xml/depth", test_depth);
  return g_test_run ();
}
