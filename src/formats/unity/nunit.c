/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/decode/xml.h"
#include "formats/describe.h"
#include "formats/format.h"
#include "formats/unity/markers.h"

typedef struct
{
  const TareInput *input;
  TareUnityMarkers *markers;
  gint64 date;
  guint n_cases;

  /* Of the test case being read. */
  GString *output;
  guint output_line;
  GString *message;
} Reader;

static gboolean
recognise (const TareInput *input)
{
  return tare_xml_has_root (input->text, "test-run");
}

/* A skipped or inconclusive case keeps its results: a test that finds its timings unstable ignores itself. */
static gboolean
read_case (Reader *reader, const TareXmlElement *element, GError **error)
{
  static const TareMetric time = { TARE_METRIC_TIME, TARE_UNIT_TIME, TARE_BETTER_LOWER };
  const char *result = tare_xml_element_get (element, "result");
  const char *name = tare_xml_element_get (element, "fullname");
  const char *failure =
      result != NULL && g_str_has_prefix (result, "Failed") ? g_strstrip (reader->message->str) : NULL;

  if (!tare_unity_markers_read (reader->markers, reader->output->str, reader->output_line, failure, error))
    return FALSE;

  if (name == NULL)
    name = tare_xml_element_get (element, "name");
  if (failure != NULL && name != NULL && !tare_unity_markers_has_measured (reader->markers))
    tare_metric_add_failure (&time, tare_unity_markers_get_set (reader->markers), name, failure);

  reader->n_cases++;
  g_string_truncate (reader->output, 0);
  g_string_truncate (reader->message, 0);
  return tare_input_check (reader->input, tare_unity_markers_get_set (reader->markers), error);
}

/* Suites repeat the output of their cases, so only that of a case counts. */
static gboolean
visit (const TareXmlElement *element, gpointer data, GError **error)
{
  Reader *reader = data;

  if (tare_xml_element_is (element, "test-case"))
    return read_case (reader, element, error);

  if (tare_xml_element_is (element, "test-case/output"))
    {
      g_string_append (reader->output, element->text->str);
      reader->output_line = element->line;
    }
  else if (tare_xml_element_is (element, "test-case/failure/message"))
    g_string_assign (reader->message, element->text->str);
  else if (element->parent == NULL)
    reader->date = tare_text_parse_date (tare_xml_element_get (element, "start-time"));
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (TareUnityMarkers) markers = tare_unity_markers_new (input, FALSE);
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GString) message = g_string_new (NULL);
  Reader reader = { .input = input, .markers = markers, .output = output, .message = message };

  if (!tare_xml_read (input->text, input->length, input->path, visit, &reader, error))
    return FALSE;

  if (tare_unity_markers_count (markers) == 0)
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        ngettext ("This is an NUnit report of %u test without performance results. Open the "
                  "results of a run of [Performance] tests, or its PerformanceTestResults.json.",
                  "This is an NUnit report of %u tests without performance results. Open the "
                  "results of a run of [Performance] tests, or its PerformanceTestResults.json.",
                  reader.n_cases),
        reader.n_cases);

  TareResultSet *set = tare_unity_markers_get_set (markers);

  if (set->date == 0)
    set->date = MAX (reader.date, 0);
  return TRUE;
}

const TareFormat tare_format_unity_xml = {
  "unity-xml", N_ ("Unity NUnit XML"), TARE_SYNTAX_TEXT, recognise, read_results,
};
