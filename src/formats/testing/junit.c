/* SPDX-License-Identifier: GPL-3.0-or-later */

/* JUnit XML has no one specification. This reads what Surefire, Gradle, pytest, gotestsum, jest-junit and
 * CTest write: a duration in seconds for each test case. The times of suites only restate those. */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/decode/xml.h"
#include "formats/describe.h"
#include "formats/format.h"
#include "formats/testing/failures.h"

#define MILLISECOND 1e6
#define GO_RESOLUTION (10 * MILLISECOND)
#define MAX_MESSAGE_LENGTH 1000

static const TareMetric time_metric = { TARE_METRIC_TIME, TARE_UNIT_TIME, TARE_BETTER_LOWER };

typedef struct
{
  TareRun *run;  /* the attempts that passed */
  char *failure; /* of the first that did not */
  char *skip_reason;
  gboolean is_go;
} Test;

typedef struct
{
  const TareInput *input;
  TareResultSet *set;
  GPtrArray *roster;
  GPtrArray *tests; /* Test, in step with the roster */
  gsize name_bytes;
  gboolean has_finer_times; /* than whole milliseconds */

  /* Of the suite being read. */
  GHashTable *repeatable; /* TareIdentity to the Test that a namesake would be another attempt at */
  gboolean is_go;

  /* Of the test case being read. */
  char *failure;
  char *skip_reason;
  gboolean is_flaky;
} Reader;

static void
free_test (gpointer data)
{
  Test *test = data;

  tare_run_free (test->run);
  g_free (test->failure);
  g_free (test->skip_reason);
  g_free (test);
}

static gboolean
recognise (const TareInput *input)
{
  return tare_xml_has_root (input->text, "testsuites") || tare_xml_has_root (input->text, "testsuite");
}

static char *
dup_attribute (const TareXmlElement *element, const char *attribute)
{
  const char *value = tare_xml_element_get (element, attribute);

  return g_strstrip (g_strdup (value != NULL ? value : ""));
}

static void
keep_first_message (char **message, const TareXmlElement *element)
{
  if (*message != NULL)
    return;

  g_autofree char *stated = dup_attribute (element, "message");

  /* gotestsum states "Failed" for every failure. */
  const char *text = *stated != '\0' && !g_str_equal (stated, "Failed") ? stated : element->text->str;

  /* It then gives the test's output, which opens with a line of progress. */
  if (g_str_has_prefix (text, "=== RUN ") && strchr (text, '\n') != NULL)
    text = strchr (text, '\n') + 1;
  *message = g_strstrip (g_utf8_make_valid (text, (gssize) strnlen (text, MAX_MESSAGE_LENGTH)));
}

/* PHPUnit names its outermost suite after the absolute path of its configuration. */
static void
set_suite (TareIdentity *identity, const TareXmlElement *element)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (element = element->parent; element != NULL; element = element->parent)
    {
      const char *name = tare_xml_element_get (element, "name");

      if (!tare_xml_element_is (element, "testsuite") || name == NULL || g_path_is_absolute (name))
        continue;
      if (path->len > 0)
        g_string_prepend_c (path, '/');
      g_string_prepend (path, name);
    }
  if (path->len > 0)
    tare_identity_set (identity, "suite", path->str);
}

/* The cases of pytest and of JUnit itself end in brackets: "test_sort[10]". */
static TareIdentity *
identify (const TareXmlElement *element, const char *class_name, const char *name)
{
  gsize class_length = strlen (class_name);
  gboolean names_class =
      g_str_has_prefix (name, class_name) && (class_length == 0 || strchr (". ", name[class_length]) != NULL);
  g_autofree char *plain = names_class ? g_strdup (name) : g_strconcat (class_name, ".", name, NULL);
  const char *bracket = g_str_has_suffix (name, "]") && *name != '[' ? strchr (name, '[') : NULL;
  TareIdentity *identity = tare_identify (plain, strlen (plain) - (bracket != NULL ? strlen (bracket) : 0));

  if (bracket != NULL)
    {
      g_autofree char *argument = g_strndup (bracket + 1, strlen (bracket) - 2);

      tare_identity_set_argument (identity, 1, argument);
    }
  set_suite (identity, element);
  return identity;
}

/* Some writers format the time for people, as "1,234.5" or "0,5". */
static gboolean
read_time (Reader *reader, const TareXmlElement *element, TareRun *run, GError **error)
{
  g_autofree char *text = dup_attribute (element, "time");
  TareCell cell = { .value = tare_number_parse (text) };

  if (isnan (cell.value))
    tare_cell_parse (text, reader->input->options->decimal_mark, &cell);
  if (cell.kind == TARE_CELL_AMBIGUOUS)
    return tare_input_fail (
        reader->input, error, TARE_ERROR_AMBIGUOUS, element->line,
        _ ("“%s” is ambiguous: its separator could mark decimals or thousands. Give --decimal-mark point or "
           "--decimal-mark comma, or set decimal-mark in the [input] section of tare.ini."),
        text);
  if (cell.kind == TARE_CELL_TEXT || (*cell.unit != '\0' && !g_str_equal (cell.unit, "s")))
    return tare_input_damaged (
        reader->input, error, element->line,
        _ ("The time of this test is not a number of seconds. Use the file as the test runner wrote it."));

  double time = cell.value >= 0 ? round (cell.value * 1e9) : NAN;

  reader->has_finer_times = reader->has_finer_times || fmod (time, MILLISECOND) > 0;
  tare_run_add_sample (run, time);
  return TRUE;
}

/* CTest and GoogleTest state some outcomes only as a status. CTest also lists as skipped the tests that it
 * could not start, which it counts as failed; the deliberate skips name their SKIP_ property. */
static void
apply_status (Reader *reader, const TareXmlElement *element, gboolean has_class)
{
  const char *status = tare_xml_element_get (element, "status");

  if (status == NULL || reader->failure != NULL)
    return;
  if (g_str_equal (status, "notrun") && !has_class && reader->skip_reason != NULL
      && !g_str_has_prefix (reader->skip_reason, "SKIP_"))
    reader->failure = g_steal_pointer (&reader->skip_reason);
  else if (tare_text_is_one_of (status, (const char *const[]){ "fail", "failed", NULL }))
    reader->failure = g_strdup ("");
  else if (tare_text_is_one_of (status, (const char *const[]){ "disabled", "notrun", "skipped", NULL })
           && reader->skip_reason == NULL)
    reader->skip_reason = g_strdup ("");
}

static Test *
ensure_test (Reader *reader, TareIdentity *identity, GError **error)
{
  Test *test = g_hash_table_lookup (reader->repeatable, identity);

  if (!tare_name_budget_spend (&reader->name_bytes, identity, reader->input, error))
    return NULL;
  if (test != NULL)
    return test;

  test = g_new0 (Test, 1);
  test->run = tare_run_new ();
  test->is_go = reader->is_go;
  g_ptr_array_add (reader->tests, test);
  return tare_roster_add (reader->roster, tare_identity_ref (identity), reader->input, error) ? test : NULL;
}

static gboolean
read_case (Reader *reader, const TareXmlElement *element, GError **error)
{
  g_autofree char *class_name = dup_attribute (element, "classname");
  g_autofree char *name = dup_attribute (element, "name");

  if (*name == '\0' && *class_name == '\0')
    return tare_refuse_missing_key (reader->input, element->line, "name", error);

  /* Jest and CTest repeat the name as the class. */
  gboolean has_class = !g_str_equal (class_name, name);
  g_autoptr (TareIdentity) identity = identify (element, class_name, *name != '\0' ? name : class_name);
  Test *test = ensure_test (reader, identity, error);

  if (test == NULL)
    return FALSE;
  apply_status (reader, element, has_class);

  /* Go makes names unique, so its namesakes are repeats. Elsewhere only a failure is tried again. */
  if (reader->is_go || (reader->failure != NULL && has_class))
    g_hash_table_insert (reader->repeatable, tare_identity_ref (identity), test);
  else
    g_hash_table_remove (reader->repeatable, identity);

  g_autofree char *failure = g_steal_pointer (&reader->failure);
  g_autofree char *skip_reason = g_steal_pointer (&reader->skip_reason);
  gboolean has_passed = failure == NULL && skip_reason == NULL;

  if (test->failure == NULL && (failure != NULL || reader->is_flaky))
    test->failure = g_strdup (failure != NULL ? failure : "");
  if (test->skip_reason == NULL)
    test->skip_reason = g_steal_pointer (&skip_reason);
  reader->is_flaky = FALSE;
  return !has_passed || read_time (reader, element, test->run, error);
}

/* A suite that cannot be loaded has no test case to fail. */
static gboolean
read_suite_failure (Reader *reader, const TareXmlElement *element, GError **error)
{
  g_autofree char *suite = dup_attribute (element->parent, "name");
  g_autoptr (TareIdentity) identity = identify (element, "", *suite != '\0' ? suite : reader->input->stem);
  Test *test = ensure_test (reader, identity, error);

  if (test != NULL)
    keep_first_message (&test->failure, element);
  return test != NULL;
}

static gboolean
visit (const TareXmlElement *element, gpointer data, GError **error)
{
  Reader *reader = data;

  if (tare_xml_element_is (element, "testcase"))
    return read_case (reader, element, error);

  if (tare_xml_element_is (element, "testcase/failure") || tare_xml_element_is (element, "testcase/error"))
    keep_first_message (&reader->failure, element);
  else if (tare_xml_element_is (element, "testcase/skipped"))
    keep_first_message (&reader->skip_reason, element);
  else if (tare_xml_element_is (element, "testcase/flakyFailure")
           || tare_xml_element_is (element, "testcase/flakyError"))
    reader->is_flaky = TRUE;
  else if (tare_xml_element_is (element, "testsuite/failure")
           || tare_xml_element_is (element, "testsuite/error"))
    return read_suite_failure (reader, element, error);
  else if (tare_xml_element_is (element, "testsuite/properties/property")
           && g_strcmp0 (tare_xml_element_get (element, "name"), "go.version") == 0)
    {
      reader->is_go = TRUE;
      tare_environment_set (reader->set->environment, TARE_FACT_RUNTIME,
                            tare_xml_element_get (element, "value"));
    }
  else if (tare_xml_element_is (element, "testsuite"))
    {
      gint64 date = tare_text_parse_date (tare_xml_element_get (element, "timestamp"));

      reader->set->date = MAX (reader->set->date, date);
      reader->is_go = FALSE;
      g_hash_table_remove_all (reader->repeatable);
    }
  return TRUE;
}

static void
add_test (const Reader *reader, const Test *test, const char *name)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (&time_metric, reader->set, name, &factor);

  if (test->run->n_samples + test->run->n_dropped > 0)
    g_ptr_array_add (series->runs, tare_run_copy (test->run, factor));
  if (test->failure != NULL)
    tare_report_failed_attempts (reader->set, series, test->failure);
  else if (series->runs->len == 0)
    tare_series_mark_skipped (series, test->skip_reason);

  if (test->is_go)
    series->resolution = GO_RESOLUTION;
  else if (!reader->has_finer_times)
    series->resolution = MILLISECOND;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GPtrArray) roster = tare_roster_new ();
  g_autoptr (GPtrArray) tests = g_ptr_array_new_with_free_func (free_test);
  g_autoptr (GHashTable) repeatable = g_hash_table_new_full (tare_identity_hash, tare_identity_equal,
                                                             (GDestroyNotify) tare_identity_unref, NULL);
  Reader reader = { input, tare_input_get_set (input, NULL), roster, tests, .repeatable = repeatable };
  gboolean is_read = tare_xml_read (input->text, input->length, input->path, visit, &reader, error);

  g_free (reader.failure);
  g_free (reader.skip_reason);
  if (!is_read)
    return FALSE;

  g_autoptr (GPtrArray) names = tare_roster_name (roster, reader.set);

  for (guint i = 0; i < tests->len; i++)
    add_test (&reader, g_ptr_array_index (tests, i), g_ptr_array_index (names, i));
  return TRUE;
}

const TareFormat tare_format_junit = { "junit", N_ ("JUnit XML"), TARE_SYNTAX_TEXT, recognise, read_results };
