/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/xml.h"
#include "formats/describe.h"
#include "formats/format.h"
#include "formats/unity/markers.h"

#define CATEGORY "Performance"

typedef struct
{
  const TareInput *input;
  TareUnityMarkers *markers;
  gint64 date;
  guint n_cases;
  guint n_skipped;

  /* The attribute [Performance] gives a case, or the suite of its method, that category. Early releases,
   * which write the unnumbered marker, do not. */
  gboolean has_categories;
  const TareXmlElement *categorised; /* the outermost open element that has it */

  /* Of the test case being read. */
  GString *output;
  guint output_line;
  GString *message;
  GString *reason;
} Reader;

static gboolean
recognise (const TareInput *input)
{
  return tare_xml_has_root (input->text, "test-run");
}

/* An ordinary test that is ignored is no benchmark that went missing. */
static gboolean
is_skipped_benchmark (const Reader *reader, const char *result)
{
  return (g_str_has_prefix (result, "Skipped") || g_str_has_prefix (result, "Inconclusive"))
         && (!reader->has_categories || reader->categorised != NULL);
}

/* A skipped or inconclusive case keeps its results: a test that finds its timings unstable ignores itself. */
static gboolean
read_case (Reader *reader, const TareXmlElement *element, GError **error)
{
  const char *result = tare_xml_element_get (element, "result");
  const char *name = tare_xml_element_get (element, "fullname");
  const char *failure =
      result != NULL && g_str_has_prefix (result, "Failed") ? g_strstrip (reader->message->str) : NULL;
  gboolean is_skipped = result != NULL && is_skipped_benchmark (reader, result);

  if (!tare_unity_markers_read (reader->markers, reader->output->str, reader->output_line, failure, error))
    return FALSE;

  if (name == NULL)
    name = tare_xml_element_get (element, "name");
  if ((failure != NULL || is_skipped) && name != NULL && !tare_unity_markers_has_measured (reader->markers))
    {
      TareSeries *series = tare_unity_markers_add_unmeasured (reader->markers, name, error);

      if (series == NULL)
        return FALSE;
      if (is_skipped)
        tare_series_mark_skipped (series, g_strstrip (reader->reason->str));
      else
        tare_series_mark_failed (series, failure);
    }

  reader->n_cases++;
  reader->n_skipped += is_skipped;
  g_string_truncate (reader->output, 0);
  g_string_truncate (reader->message, 0);
  g_string_truncate (reader->reason, 0);
  return tare_input_check (reader->input, tare_unity_markers_get_set (reader->markers), error);
}

static void
follow_category (Reader *reader, const TareXmlElement *element)
{
  if (reader->categorised != NULL)
    {
      if (reader->categorised == element)
        reader->categorised = NULL;
    }
  else if (tare_xml_element_is (element, "properties/property")
           && g_strcmp0 (tare_xml_element_get (element, "value"), CATEGORY) == 0)
    reader->categorised = element->parent->parent;
}

/* Suites repeat the output of their cases, so only that of a case counts. */
static gboolean
visit (const TareXmlElement *element, gpointer data, GError **error)
{
  Reader *reader = data;

  if (tare_xml_element_is (element, "test-case") && !read_case (reader, element, error))
    return FALSE;

  follow_category (reader, element);

  if (tare_xml_element_is (element, "test-case/output"))
    {
      g_string_append (reader->output, element->text->str);
      reader->output_line = element->line;
    }
  else if (tare_xml_element_is (element, "test-case/failure/message"))
    g_string_assign (reader->message, element->text->str);
  else if (tare_xml_element_is (element, "test-case/reason/message"))
    g_string_assign (reader->reason, element->text->str);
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
  g_autoptr (GString) reason = g_string_new (NULL);
  Reader reader = {
    .input = input,
    .markers = markers,
    .has_categories = strstr (input->text, "value=\"" CATEGORY "\"") != NULL
                      && strstr (input->text, "##performancetestresult:") == NULL,
    .output = output,
    .message = message,
    .reason = reason,
  };

  if (!tare_xml_read (input->text, input->length, input->path, visit, &reader, error))
    return FALSE;

  gboolean has_skipped_benchmarks =
      reader.n_skipped > 0 && (reader.has_categories || reader.n_skipped == reader.n_cases);

  if (tare_unity_markers_count (markers) == 0 && !has_skipped_benchmarks)
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        ngettext ("This is an NUnit report of %u test without performance results. Open the "
                  "results of a run of [Performance] tests, or its PerformanceTestResults.json.",
                  "This is an NUnit report of %u tests without performance results. Open the "
                  "results of a run of [Performance] tests, or its PerformanceTestResults.json.",
                  reader.n_cases),
        reader.n_cases);

  TareResultSet *set = tare_unity_markers_get_set (markers);

  tare_unity_markers_finish (markers);
  if (set->date == 0)
    set->date = reader.date;
  return TRUE;
}

const TareFormat tare_format_unity_xml = {
  "unity-xml", N_ ("Unity NUnit XML"), TARE_SYNTAX_TEXT, recognise, read_results,
};
