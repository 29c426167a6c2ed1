/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What `phpbench run --dump-file` writes: suites of benchmark classes, their subjects, and a variant of each
 * subject for each set of parameters. */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/xml.h"
#include "formats/describe.h"
#include "formats/format.h"

/* A longer value is test data, which the name of its set stands for. */
#define MAX_VALUE_LENGTH 100

static const TareKeyedMetric metrics[] = {
  { "time-net", { TARE_METRIC_TIME, "us", TARE_BETTER_LOWER } },
  { "mem-peak", { "Peak memory", "B", TARE_BETTER_LOWER } },
  { "mem-final", { "Final memory", "B", TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { "mem-real", { "Real memory", "B", TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
};

static const struct
{
  const char *path;
  const char *name;
  const char *key;
} facts[] = {
  { "env/uname/value", "os", TARE_FACT_OS },        { "env/uname/value", "machine", TARE_FACT_ARCHITECTURE },
  { "env/uname/value", "host", TARE_FACT_HOST },    { "env/php/value", "version", TARE_FACT_RUNTIME },
  { "env/vcs/value", "version", TARE_FACT_COMMIT }, { "env/vcs/value", "branch", TARE_FACT_BRANCH },
};

typedef struct
{
  double values[G_N_ELEMENTS (metrics)];
} Iteration;

typedef struct
{
  guint end; /* the index after its last iteration */
  double revolutions;
  gboolean is_one_process;
  char *failure;
} Variant;

typedef struct
{
  TareInput *input;
  gsize name_bytes;
  gsize n_runs;

  /* Of the suite being read. */
  GPtrArray *roster;
  GArray *variants; /* in step with the roster */
  GArray *iterations;

  /* Of the variant being read. */
  gboolean is_local;
  GPtrArray *parameters; /* keys and values in turn */
  gboolean has_parameters;
  char *set_name;
  char *failure;
} Reader;

static void
clear_variant (gpointer data)
{
  g_free (((Variant *) data)->failure);
}

static gboolean
recognise (const TareInput *input)
{
  return tare_xml_has_root (input->text, "phpbench");
}

static const char *
get_text (const TareXmlElement *element, const char *attribute)
{
  const char *value = tare_xml_element_get (element, attribute);

  return value != NULL ? value : "";
}

/* A tag names the build that a suite measured. */
static TareResultSet *
get_set (const Reader *reader, const TareXmlElement *element)
{
  while (element->parent != NULL && !tare_xml_element_is (element, "suite"))
    element = element->parent;
  return tare_input_get_set (reader->input, tare_xml_element_get (element, "tag"));
}

static void
read_parameter (Reader *reader, const TareXmlElement *element)
{
  const char *key = get_text (element, "name");
  const char *value = tare_xml_element_get (element, "value");

  reader->has_parameters = TRUE;
  if (value == NULL || strlen (value) > MAX_VALUE_LENGTH || g_path_is_absolute (value))
    return;
  if (g_str_equal (get_text (element, "type"), "boolean"))
    value = *value != '\0' ? "true" : "false";
  g_ptr_array_add (reader->parameters,
                   g_ascii_isdigit (*key) ? g_strdup_printf (
                       "arg%" G_GSIZE_FORMAT, tare_number_to_count (tare_number_parse (key)) + 1)
                                          : g_strdup (key));
  g_ptr_array_add (reader->parameters, g_strdup (value));
}

static TareIdentity *
identify (const Reader *reader, const TareXmlElement *variant)
{
  const char *path = get_text (variant->parent->parent, "class");
  const char *last_separator = strrchr (path, '\\');
  const char *first = path + strspn (path, "\\");
  g_autofree char *space =
      last_separator != NULL && last_separator > first ? g_strndup (first, last_separator - first) : NULL;
  g_autoptr (GString) name = g_string_new (last_separator != NULL ? last_separator + 1 : path);
  const char *set_name = reader->set_name != NULL ? reader->set_name : "";

  g_string_append_printf (name, "::%s", get_text (variant->parent, "name"));

  gsize own_length = name->len;

  /* A subject without parameters has one empty set, called "0". */
  if (*set_name != '\0' && (reader->has_parameters || !g_str_equal (set_name, "0")))
    g_string_append_printf (name, " (%s)", set_name);

  TareIdentity *identity = tare_identify (name->str, own_length);

  tare_identity_set (identity, "namespace", space);
  tare_identity_set (identity, "revs", tare_xml_element_get (variant, "revs"));
  if (name->len > own_length && reader->parameters->len == 0)
    tare_identity_set_argument (identity, 1, set_name);
  for (guint i = 0; i < reader->parameters->len; i += 2)
    tare_add_parameter (identity, reader->parameters->pdata[i], reader->parameters->pdata[i + 1]);
  return identity;
}

static gboolean
read_iteration (Reader *reader, const TareXmlElement *element, GError **error)
{
  Iteration iteration;

  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    iteration.values[i] = tare_number_parse (tare_xml_element_get (element, metrics[i].key));
  if (!(iteration.values[0] >= 0))
    return tare_refuse_missing_key (reader->input, element->line, metrics[0].key, error);
  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    reader->n_runs += iteration.values[i] >= 0;
  g_array_append_val (reader->iterations, iteration);
  return tare_input_check_counts (reader->input, 0, reader->n_runs, 0, error);
}

static gboolean
read_variant (Reader *reader, const TareXmlElement *element, GError **error)
{
  TareIdentity *identity = identify (reader, element);
  Variant variant = { reader->iterations->len, tare_number_parse (tare_xml_element_get (element, "revs")),
                      reader->is_local, g_steal_pointer (&reader->failure) };

  g_array_append_val (reader->variants, variant);
  g_ptr_array_set_size (reader->parameters, 0);
  g_clear_pointer (&reader->set_name, g_free);
  reader->has_parameters = FALSE;
  return tare_roster_add (reader->roster, identity, reader->input, error)
         && tare_name_budget_spend (&reader->name_bytes, identity, reader->input, error)
         && (variant.revolutions >= 1
             || tare_refuse_missing_key (reader->input, element->line, "revs", error));
}

/* The time is that of all revolutions, in whole microseconds. An executor that cannot measure memory gives 0.
 */
static void
add_iteration (TareResultSet *set, const char *name, const Variant *variant, const Iteration *iteration,
               gboolean starts_run)
{
  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    if (i == 0 || iteration->values[i] > 0)
      {
        double factor;
        TareSeries *series = tare_metric_ensure_series (&metrics[i].metric, set, name, &factor);

        if (i == 0)
          {
            factor /= variant->revolutions;
            series->resolution = factor;
          }
        tare_run_add_sample (starts_run ? tare_series_add_run (series) : tare_series_ensure_run (series),
                             iteration->values[i] * factor);
      }
}

static gboolean
read_suite (Reader *reader, const TareXmlElement *element, GError **error)
{
  TareResultSet *set = get_set (reader, element);
  g_autoptr (GPtrArray) names = tare_roster_name (reader->roster, set);
  gint64 date = tare_text_parse_date (tare_xml_element_get (element, "date"));
  guint start = 0;

  for (guint i = 0; i < reader->variants->len; i++)
    {
      const Variant *variant = &g_array_index (reader->variants, Variant, i);

      if (variant->failure != NULL || variant->end == start)
        tare_metric_add_failure (&metrics[0].metric, set, names->pdata[i], variant->failure);
      for (guint j = start; j < variant->end; j++)
        add_iteration (set, names->pdata[i], variant, &g_array_index (reader->iterations, Iteration, j),
                       j == start || !variant->is_one_process);
      start = variant->end;
    }
  set->date = MAX (set->date, date);
  tare_describe_harness (set, "PHPBench", tare_xml_element_get (element->parent, "version"),
                         "--iterations=10");
  g_ptr_array_set_size (reader->roster, 0);
  g_array_set_size (reader->variants, 0);
  g_array_set_size (reader->iterations, 0);
  return tare_input_check (reader->input, set, error);
}

static void
read_fact (const Reader *reader, const TareXmlElement *element)
{
  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    if (tare_xml_element_is (element, facts[i].path)
        && g_str_equal (get_text (element, "name"), facts[i].name))
      {
        g_autofree char *value = g_strconcat (g_str_equal (facts[i].key, TARE_FACT_RUNTIME) ? "PHP " : "",
                                              element->text->str, NULL);

        tare_environment_set (get_set (reader, element)->environment, facts[i].key, value);
      }
}

static gboolean
visit (const TareXmlElement *element, gpointer data, GError **error)
{
  Reader *reader = data;

  if (tare_xml_element_is (element, "variant/iteration"))
    return read_iteration (reader, element, error);
  if (tare_xml_element_is (element, "benchmark/subject/variant"))
    return read_variant (reader, element, error);
  if (tare_xml_element_is (element, "phpbench/suite"))
    return read_suite (reader, element, error);

  if (tare_xml_element_is (element, "parameter-set/parameter")
      || tare_xml_element_is (element, "variant/parameter"))
    read_parameter (reader, element);
  else if (tare_xml_element_is (element, "parameter-set") && reader->set_name == NULL)
    reader->set_name = g_strdup (get_text (element, "name"));
  else if (tare_xml_element_is (element, "variant/errors/error") && reader->failure == NULL)
    reader->failure = g_strstrip (g_strdup (element->text->str));
  else if (tare_xml_element_is (element, "subject/variant/failures"))
    tare_result_set_add_caveat (get_set (reader, element), N_ ("PHPBench’s own assertion on “%s” failed."),
                                get_text (element->parent->parent, "name"));
  else if (tare_xml_element_is (element, "subject/executor") || tare_xml_element_is (element, "subject"))
    reader->is_local =
        tare_xml_element_is (element, "executor") && g_str_equal (get_text (element, "name"), "local");
  else
    read_fact (reader, element);
  return tare_input_check_counts (reader->input, 0, 0, 0, error);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GPtrArray) roster = tare_roster_new ();
  g_autoptr (GArray) variants = g_array_new (FALSE, FALSE, sizeof (Variant));
  g_autoptr (GArray) iterations = g_array_new (FALSE, FALSE, sizeof (Iteration));
  g_autoptr (GPtrArray) parameters = g_ptr_array_new_with_free_func (g_free);
  Reader reader = { input, .roster = roster, .variants = variants, .iterations = iterations,
                    .parameters = parameters };

  g_array_set_clear_func (variants, clear_variant);

  gboolean is_read = tare_xml_read (input->text, input->length, input->path, visit, &reader, error);

  g_free (reader.set_name);
  g_free (reader.failure);
  return is_read;
}

const TareFormat tare_format_phpbench = { "phpbench", N_ ("PHPBench XML"), TARE_SYNTAX_TEXT, recognise,
                                          read_results };
