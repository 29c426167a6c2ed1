/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/describe.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* Adding one takes linear time. Benchmarks that differ only in later ones are told apart by their order. */
#define MAX_PARAMETERS 100

const TareMetric *
tare_metric_find (const TareKeyedMetric *table, const char *key)
{
  for (; table->key != NULL; table++)
    if (*table->key == *key && g_str_equal (table->key, key))
      return &table->metric;
  return NULL;
}

TareSeries *
tare_metric_ensure_series (const TareMetric *metric, TareResultSet *set, const char *name, double *factor)
{
  TareSeries *series =
      tare_result_set_ensure_series (set, name, metric->name, metric->unit, metric->better, factor);

  series->flags |= metric->flags;
  return series;
}

TareSeries *
tare_metric_add_value (const TareMetric *metric, TareResultSet *set, const char *name, double value)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (metric, set, name, &factor);

  tare_run_add_sample (tare_series_add_run (series), value * factor);
  return series;
}

TareSeries *
tare_metric_add_samples (const TareMetric *metric, TareResultSet *set, const char *name,
                         const TareJson *array)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (metric, set, name, &factor);

  tare_json_add_samples (array, tare_series_add_run (series), factor);
  return series;
}

static double
get_figure (const TareJson *object, const char *key, double factor)
{
  double value = key != NULL ? tare_json_to_number (tare_json_find (object, key)) * factor : NAN;

  return fabs (value) <= TARE_LARGEST_SAMPLE ? value : NAN;
}

TareSeries *
tare_metric_add_summary (const TareMetric *metric, TareResultSet *set, const char *name,
                         const TareJson *object, const TareSummaryKeys *keys)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (metric, set, name, &factor);

  *tare_run_add_summary (tare_series_add_run (series)) = (TareRecordedSummary){
    .count = tare_number_to_count (get_figure (object, keys->count, 1)),
    .mean = get_figure (object, keys->mean, factor),
    .deviation = get_figure (object, keys->deviation, factor),
    .median = get_figure (object, keys->median, factor),
    .min = get_figure (object, keys->min, factor),
    .max = get_figure (object, keys->max, factor),
  };
  return series;
}

void
tare_metric_add_failure (const TareMetric *metric, TareResultSet *set, const char *name, const char *message)
{
  double factor;

  tare_series_mark_failed (tare_metric_ensure_series (metric, set, name, &factor), message);
}

void
tare_metric_add_skip (const TareMetric *metric, TareResultSet *set, const char *name, const char *reason)
{
  double factor;

  tare_series_mark_skipped (tare_metric_ensure_series (metric, set, name, &factor), reason);
}

void
tare_describe_facts (TareResultSet *set, const TareJson *object, const TareFactSource *sources)
{
  for (; sources->key != NULL; sources++)
    {
      g_auto (GStrv) paths = g_strsplit (sources->paths, " ", -1);
      g_autoptr (GString) value = g_string_new (NULL);

      for (guint i = 0; paths[i] != NULL; i++)
        {
          const char *part = tare_json_to_text (tare_json_find (object, paths[i]));

          if (part != NULL)
            g_string_append_printf (value, " %s", part);
        }
      if (sources->prefix != NULL && value->len > 0 && !g_str_equal (value->str, " unknown"))
        g_string_prepend (value, sources->prefix);
      tare_environment_set (set->environment, sources->key, value->str);
    }
}

void
tare_describe_harness (TareResultSet *set, const char *name, const char *version, const char *samples_flag)
{
  g_autofree char *harness = g_strjoin (" ", name, version, NULL);

  tare_environment_set (set->environment, TARE_FACT_HARNESS, harness);
  g_free (set->samples_flag);
  set->samples_flag = g_strdup (samples_flag);
}

const char *
tare_require_name (TareInput *input, const TareJson *object, const char *key, GError **error)
{
  const char *name = tare_json_get_text (object, key);

  if (name == NULL)
    tare_input_damaged (input, error, tare_json_get_line (object),
                        _ ("This result has no “%s”. Use the file as the harness wrote it."), key);
  else if (!tare_input_check (input, tare_input_get_set (input, NULL), error))
    return NULL;
  return name;
}

TareTable *
tare_require_table (const TareInput *input, const char *const *columns, GError **error)
{
  TareTable *table = tare_input_open_table (input, columns);

  if (table == NULL)
    {
      g_autofree char *list = g_strjoinv (", ", (GStrv) columns);

      tare_input_damaged (
          input, error, 0,
          _ ("No header has the columns of this format (%s). Use the file as the tool wrote it."), list);
    }
  return table;
}

GHashTable *
tare_tally_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

guint
tare_tally_add (GHashTable *tally, const char *name)
{
  guint count = tare_tally_get (tally, name) + 1;

  g_hash_table_insert (tally, g_strdup (name), GUINT_TO_POINTER (count));
  return count;
}

guint
tare_tally_get (GHashTable *tally, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (tally, name));
}

char *
tare_tally_number (GHashTable *tally, const char *name)
{
  char *numbered = g_strdup (name);

  /* A benchmark may itself be called "name (2)". */
  while (tare_tally_add (tally, numbered) > 1)
    {
      guint number =
          g_str_equal (numbered, name) ? tare_tally_get (tally, name) : tare_tally_add (tally, name);

      g_free (numbered);
      numbered = g_strdup_printf ("%s (%u)", name, number);
    }
  return numbered;
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (tare_json_get_key (*(const TareJson **) a), tare_json_get_key (*(const TareJson **) b));
}

static const char *
spell_value (const TareJson *member)
{
  const char *value =
      tare_json_has (member, "value") ? tare_json_get_text (member, "value") : tare_json_to_text (member);

  return value != NULL ? value : "";
}

GString *
tare_format_parameters (const TareJson *object)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  GString *text = g_string_new (NULL);

  if (tare_json_get_type (object) != TARE_JSON_OBJECT)
    return text;

  TARE_JSON_FOREACH (member, object)
    g_ptr_array_add (members, (gpointer) member);
  g_ptr_array_sort (members, compare_keys);

  for (guint i = 0; i < members->len; i++)
    {
      const TareJson *member = g_ptr_array_index (members, i);

      g_string_append_printf (text, "%s%s=%s", i > 0 ? ", " : "", tare_json_get_key (member),
                              spell_value (member));
    }
  return text;
}

TareIdentity *
tare_identify (const char *plain_name, gsize name_length)
{
  TareIdentity *identity = tare_identity_new (plain_name);
  g_autofree char *name = g_strndup (plain_name, name_length);

  tare_identity_set (identity, TARE_PARAMETER_NAME, name);
  return identity;
}

void
tare_add_parameter (TareIdentity *identity, const char *key, const char *value)
{
  if (identity->parameters->len >= MAX_PARAMETERS)
    return;

  g_autofree char *longer_key = NULL;

  while (tare_identity_get (identity, key) != NULL)
    {
      g_autofree char *taken_key = longer_key;

      key = longer_key = g_strconcat (key, "_", NULL);
    }
  tare_identity_set (identity, key, value);
}

void
tare_add_parameters (TareIdentity *identity, const TareJson *object)
{
  if (tare_json_get_type (object) == TARE_JSON_OBJECT)
    TARE_JSON_FOREACH (member, object)
      tare_add_parameter (identity, tare_json_get_key (member), spell_value (member));
}

GPtrArray *
tare_roster_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) tare_identity_unref);
}

gboolean
tare_roster_add (GPtrArray *roster, TareIdentity *identity, const TareInput *input, GError **error)
{
  g_ptr_array_add (roster, identity);
  return tare_input_check_counts (input, roster->len, 0, 0, error)
         && tare_input_check_names (input, &(TareSeries){ .name = identity->plain_name }, error);
}

typedef struct
{
  guint first; /* the index of the first equal identity */
  guint number;
  guint total; /* kept by the first */
} Occurrence;

/* Returns, for each identity, how many equal it. Free with g_free(). */
static guint *
number_occurrences (GPtrArray *roster)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (tare_identity_hash, tare_identity_equal);
  g_autofree Occurrence *occurrences = g_new0 (Occurrence, roster->len);
  guint *totals = g_new (guint, roster->len);

  for (guint i = 0; i < roster->len; i++)
    {
      Occurrence *first = g_hash_table_lookup (firsts, roster->pdata[i]);

      if (first == NULL)
        g_hash_table_insert (firsts, roster->pdata[i], first = &occurrences[i]);
      occurrences[i].first = (guint) (first - occurrences);
      occurrences[i].number = ++first->total;
    }
  for (guint i = 0; i < roster->len; i++)
    {
      totals[i] = occurrences[occurrences[i].first].total;
      if (totals[i] > 1)
        {
          g_autofree char *text = g_strdup_printf ("%u of %u", occurrences[i].number, totals[i]);

          tare_identity_set (roster->pdata[i], TARE_PARAMETER_OCCURRENCE, text);
        }
    }
  return totals;
}

void
tare_roster_number (GPtrArray *roster)
{
  g_free (number_occurrences (roster));
}

GPtrArray *
tare_roster_name (GPtrArray *roster, TareResultSet *set)
{
  g_autofree guint *n_equal = number_occurrences (roster);
  g_autoptr (GHashTable) namesakes = tare_tally_new ();
  g_autoptr (GHashTable) numbers = tare_tally_new ();
  GPtrArray *names = g_ptr_array_sized_new (roster->len);

  for (guint i = 0; i < roster->len; i++)
    tare_tally_add (namesakes, ((TareIdentity *) roster->pdata[i])->plain_name);
  for (guint i = 0; i < roster->len; i++)
    {
      TareIdentity *identity = roster->pdata[i];
      g_autofree char *numbered = tare_tally_number (numbers, identity->plain_name);

      if (tare_tally_get (namesakes, identity->plain_name) > n_equal[i])
        {
          if (identity->other_name == NULL)
            identity->other_name = g_strdup (numbered);
          g_clear_pointer (&numbered, g_free);
        }
      g_ptr_array_add (names, (gpointer) tare_result_set_name_benchmark (set, identity, numbered, NULL));
    }
  return names;
}
