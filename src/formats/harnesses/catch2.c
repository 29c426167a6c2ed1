/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/decode/xml.h"
#include "formats/describe.h"
#include "formats/format.h"

static const TareMetric time_metric = { TARE_METRIC_TIME, "ns", TARE_BETTER_LOWER };

/* A benchmark, or a test case or section that stopped before any further benchmarks in it could run. */
typedef struct
{
  gsize count;
  double mean;
  double deviation;
  char *failure;
  char *skip_reason;
  gboolean is_extra; /* nothing says that it has benchmarks */
} Entry;

typedef struct
{
  const TareInput *input;
  TareResultSet *set;
  GPtrArray *roster;
  GArray *entries;
  Entry next; /* the benchmark being read */
  gsize n_name_bytes;
} Reader;

static const Entry empty_entry = { .mean = NAN, .deviation = NAN };

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->failure);
  g_free (((Entry *) data)->skip_reason);
}

static gboolean
recognise (const TareInput *input)
{
  return tare_xml_has_root (input->text, "Catch2TestRun") || tare_xml_has_root (input->text, "Catch");
}

/* A benchmark's own name is unique only within its test case and sections. */
static char *
make_name (const TareXmlElement *innermost)
{
  GString *path = g_string_new (NULL);

  for (const TareXmlElement *element = innermost; element != NULL; element = element->parent)
    {
      const char *name = tare_xml_element_get (element, "name");

      if (name == NULL
          || (!tare_xml_element_is (element, "BenchmarkResults") && !tare_xml_element_is (element, "TestCase")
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

  return tare_sample_is_usable (value) ? value : NAN;
}

/* Takes what @entry points to. */
static gboolean
add_entry (Reader *reader, const TareXmlElement *element, Entry entry, GError **error)
{
  g_autofree char *name = make_name (element);
  TareIdentity *identity = tare_identify (name, strlen (name));

  g_array_append_val (reader->entries, entry);
  return tare_roster_add (reader->roster, identity, reader->input, error)
         && tare_name_budget_spend (&reader->n_name_bytes, identity, reader->input, error);
}

static gboolean
end_benchmark (Reader *reader, const TareXmlElement *element, GError **error)
{
  Entry entry = reader->next;

  reader->next = empty_entry;
  entry.count = tare_number_to_count (get_figure (element, "samples"));
  return add_entry (reader, element, entry, error);
}

/* These elements end their test case. A failed CHECK does not. */
static gboolean
is_stop (const TareXmlElement *element)
{
  static const char *const stops[] = { "Skip", "Failure", "Exception", "FatalErrorCondition", NULL };
  const TareXmlElement *expression =
      tare_xml_element_is (element, "Expression/Original") ? element->parent : NULL;
  const char *macro = expression != NULL ? tare_xml_element_get (expression, "type") : NULL;

  if (macro != NULL)
    return g_str_has_prefix (macro, "REQUIRE")
           && g_strcmp0 (tare_xml_element_get (expression, "success"), "false") == 0;
  return element->parent != NULL && !tare_xml_element_is (element->parent, "Expression")
         && g_strv_contains (stops, element->name);
}

static gboolean
add_stop (Reader *reader, const TareXmlElement *element, GError **error)
{
  const TareXmlElement *test = element;
  Entry entry = empty_entry;

  while (test != NULL && !tare_xml_element_is (test, "TestCase"))
    test = test->parent;
  if (test == NULL)
    return TRUE;

  const char *tags = tare_xml_element_get (test, "tags");

  entry.is_extra = tags == NULL || strstr (tags, "benchmark") == NULL;
  *(tare_xml_element_is (element, "Skip") ? &entry.skip_reason : &entry.failure) =
      g_strstrip (g_strdup (element->text->str));
  return add_entry (reader, element, entry, error);
}

static gboolean
visit (const TareXmlElement *element, gpointer data, GError **error)
{
  Reader *reader = data;

  if (tare_xml_element_is (element, "BenchmarkResults"))
    return end_benchmark (reader, element, error);
  if (is_stop (element))
    return add_stop (reader, element, error);

  if (tare_xml_element_is (element, "BenchmarkResults/mean"))
    reader->next.mean = get_figure (element, "value");
  /* With --benchmark-no-analysis the deviation is not computed, and it and its confidence level read 0. */
  else if (tare_xml_element_is (element, "BenchmarkResults/standardDeviation"))
    reader->next.deviation = get_figure (element, "ci") == 0 ? NAN : get_figure (element, "value");
  else if (tare_xml_element_is (element, "BenchmarkResults/failed") && reader->next.failure == NULL)
    reader->next.failure = g_strdup (tare_xml_element_get (element, "message"));
  else if (element->parent == NULL)
    tare_describe_harness (reader->set, "Catch2", tare_xml_element_get (element, "catch2-version"), NULL);
  return tare_input_check (reader->input, reader->set, error);
}

static void
add_series (TareResultSet *set, const char *name, const Entry *entry)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (&time_metric, set, name, &factor);

  if (entry->is_extra)
    series->flags |= TARE_SERIES_EXTRA;
  if (entry->skip_reason != NULL)
    tare_series_mark_skipped (series, entry->skip_reason);
  else if (entry->failure != NULL || isnan (entry->mean))
    tare_series_mark_failed (series, entry->failure);
  else
    {
      TareRecordedSummary *summary = tare_run_add_summary (tare_series_add_run (series));

      summary->count = entry->count;
      summary->mean = entry->mean;

      /* Catch2 divides by n. */
      if (entry->count > 1)
        summary->deviation = entry->deviation * sqrt ((double) entry->count / (double) (entry->count - 1));
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GPtrArray) roster = tare_roster_new ();
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  Reader reader = { input, tare_input_get_set (input, NULL), roster, entries, empty_entry };
  gboolean has_benchmarks = FALSE;

  g_array_set_clear_func (entries, clear_entry);

  gboolean is_read = tare_xml_read (input->text, input->length, input->path, visit, &reader, error);

  clear_entry (&reader.next);
  if (!is_read)
    return FALSE;

  g_autoptr (GPtrArray) names = tare_roster_name (roster, reader.set);

  for (guint i = 0; i < names->len; i++)
    {
      add_series (reader.set, g_ptr_array_index (names, i), &g_array_index (entries, Entry, i));
      has_benchmarks |= !g_array_index (entries, Entry, i).is_extra;
    }
  return has_benchmarks
         || tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                             _ ("This is a Catch2 report without benchmarks. Open the report of a run that "
                                "includes them, such as one of “[!benchmark]”."));
}

const TareFormat tare_format_catch2 = { "catch2", N_ ("Catch2 XML"), TARE_SYNTAX_TEXT, recognise,
                                        read_results };
