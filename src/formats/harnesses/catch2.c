/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/decode/xml.h"
#include "formats/describe.h"
#include "formats/format.h"

static const TareMetric time_metric = { TARE_METRIC_TIME, "ns", TARE_BETTER_LOWER };

typedef struct
{
  const TareInput *input;
  TareResultSet *set;
  GHashTable *names;

  /* Of the benchmark being read. */
  double mean;
  double deviation;
  char *failure;
} Reader;

static gboolean
recognise (const TareInput *input)
{
  return tare_xml_has_root (input->text, "Catch2TestRun") || tare_xml_has_root (input->text, "Catch");
}

/* A benchmark's own name is unique only within its test case and sections. */
static char *
make_name (const TareXmlElement *benchmark)
{
  GString *path = g_string_new (NULL);

  for (const TareXmlElement *element = benchmark; element != NULL; element = element->parent)
    {
      const char *name = tare_xml_element_get (element, "name");

      if (name == NULL
          || (element != benchmark && !tare_xml_element_is (element, "TestCase")
              && !tare_xml_element_is (element, "Section")))
        continue;
      if (path->len > 0)
        g_string_prepend_c (path, '/');
      g_string_prepend (path, name);
    }
  return g_string_free (path, FALSE);
}

static double
get_figure (const TareXmlElement *element, const char *attribute)
{
  double value = tare_number_parse (tare_xml_element_get (element, attribute));

  return fabs (value) <= TARE_LARGEST_SAMPLE ? value : NAN;
}

static void
read_benchmark (Reader *reader, const TareXmlElement *element)
{
  g_autofree char *path = make_name (element);
  g_autofree char *name = tare_tally_number (reader->names, path);
  g_autofree char *failure = g_steal_pointer (&reader->failure);
  double factor;
  TareSeries *series = tare_metric_ensure_series (&time_metric, reader->set, name, &factor);

  if (failure != NULL || isnan (reader->mean))
    tare_series_mark_failed (series, failure);
  else
    {
      TareRecordedSummary *summary = tare_run_add_summary (tare_series_add_run (series));
      gsize count = tare_number_to_count (get_figure (element, "samples"));

      summary->count = count;
      summary->mean = reader->mean;

      /* Catch2 divides by n. */
      if (count > 1)
        summary->deviation = reader->deviation * sqrt ((double) count / (double) (count - 1));
    }
  reader->mean = reader->deviation = NAN;
}

static gboolean
visit (const TareXmlElement *element, gpointer data, GError **error)
{
  Reader *reader = data;

  if (tare_xml_element_is (element, "BenchmarkResults"))
    read_benchmark (reader, element);
  else if (tare_xml_element_is (element, "BenchmarkResults/mean"))
    reader->mean = get_figure (element, "value");
  else if (tare_xml_element_is (element, "BenchmarkResults/standardDeviation"))
    reader->deviation = get_figure (element, "value");
  else if (tare_xml_element_is (element, "BenchmarkResults/failed") && reader->failure == NULL)
    reader->failure = g_strdup (tare_xml_element_get (element, "message"));
  else if (element->parent == NULL)
    tare_describe_harness (reader->set, "Catch2", tare_xml_element_get (element, "catch2-version"), NULL);
  return tare_input_check (reader->input, reader->set, error);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GHashTable) names = tare_tally_new ();
  Reader reader = { input, tare_input_get_set (input, NULL), names, NAN, NAN };
  gboolean is_read = tare_xml_read (input->text, input->length, input->path, visit, &reader, error);

  g_free (reader.failure);
  if (is_read && reader.set->series->len == 0)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This is a Catch2 report without benchmarks. Open the report of a run that "
                               "includes them, such as one of “[!benchmark]”."));
  return is_read;
}

const TareFormat tare_format_catch2 = { "catch2", N_ ("Catch2 XML"), TARE_SYNTAX_TEXT, recognise,
                                        read_results };
