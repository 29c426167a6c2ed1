/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/values.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* What is known about one series while its rows are read. */
typedef struct
{
  TareResultSet *set;
  TareSeries *series;
  GHashTable *runs; /* the ids of a run to its TareRun; NULL until there are ids */
  TareRun *unnamed_run;
  char *unit; /* as last written, with the factor that takes it to that of the series */
  double factor;
  gboolean has_stated_direction;
} Target;

struct TareTableValues
{
  TareInput *input;
  GHashTable *targets; /* TareSeries to Target */
  Target *last_target; /* rows of one series tend to come together */
  gboolean has_parameters;
  GHashTable *variants;   /* all that a row says of its series, to Target: for tables with parameters */
  GHashTable *directions; /* metric, header and unit to TareBetter */
  GString *key;
  gsize n_runs;
  gsize n_samples;
};

static void
free_target (gpointer data)
{
  Target *target = data;

  g_clear_pointer (&target->runs, g_hash_table_unref);
  g_free (target->unit);
  g_free (target);
}

TareTableValues *
tare_table_values_new (TareInput *input)
{
  TareTableValues *values = g_new0 (TareTableValues, 1);

  values->input = input;
  values->targets = g_hash_table_new_full (NULL, NULL, NULL, free_target);
  values->key = g_string_new (NULL);
  values->variants = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  values->directions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return values;
}

void
tare_table_values_free (TareTableValues *values)
{
  g_hash_table_unref (values->targets);
  g_string_free (values->key, TRUE);
  g_hash_table_unref (values->variants);
  g_hash_table_unref (values->directions);
  g_free (values);
}

/* Decoded text holds no carriage return, so the parts cannot run together. */
static const char *
join_key (TareTableValues *values, const char *a, const char *b, const char *c)
{
  g_string_assign (values->key, a);
  g_string_append (g_string_append_c (values->key, '\r'), b);
  return g_string_append (g_string_append_c (values->key, '\r'), c)->str;
}

static const char *
get_variant (const TareTableValue *value)
{
  return value->spares != NULL ? tare_spares_get_variant (value->spares) : NULL;
}

/* A later section of a page may bring parameters. Its benchmarks must not take the names of earlier ones. */
static void
claim_earlier_names (TareTableValues *values)
{
  GHashTableIter iter;
  gpointer data;

  for (g_hash_table_iter_init (&iter, values->targets); g_hash_table_iter_next (&iter, NULL, &data);)
    {
      const Target *target = data;

      target->series->identity = tare_identity_new (target->series->name);
      tare_identity_set (target->series->identity, TARE_PARAMETER_NAME, target->series->name);
      tare_result_set_name_benchmark (target->set, target->series->identity, NULL, NULL);
    }
  values->has_parameters = TRUE;
}

static TareSeries *
ensure_series (TareTableValues *values, TareResultSet *set, const TareTableValue *value)
{
  if (get_variant (value) != NULL && !values->has_parameters)
    claim_earlier_names (values);

  TareSeries *series =
      values->has_parameters ? NULL : tare_result_set_find_series (set, value->name, value->metric);

  if (series != NULL)
    return series;

  g_autofree char *name = value->is_exact ? g_strdup (value->name) : tare_text_compose (value->name);
  g_autofree char *metric = value->is_exact ? g_strdup (value->metric) : tare_text_compose (value->metric);
  double factor;

  return tare_result_set_ensure_series (
      set, values->has_parameters ? tare_spares_name_benchmark (value->spares, set, name) : name, metric,
      TARE_UNIT_NONE, TARE_BETTER_LOWER, &factor);
}

static Target *
look_up_target (TareTableValues *values, const TareTableValue *value)
{
  TareResultSet *set = tare_input_get_set (values->input, value->build);
  TareSeries *series = ensure_series (values, set, value);
  Target *target = g_hash_table_lookup (values->targets, series);

  if (target == NULL)
    {
      target = g_new0 (Target, 1);
      target->set = set;
      target->series = series;
      if (value->statistic != NULL && tare_text_get_statistic (value->statistic) == TARE_STATISTIC_SPREAD)
        series->flags |= TARE_SERIES_EXTRA;
      g_hash_table_insert (values->targets, series, target);
    }
  return target;
}

/* The variants of a benchmark often take turns, and building an identity for each row would be slow. */
static Target *
look_up_variant (TareTableValues *values, const TareTableValue *value)
{
  join_key (values, value->name, value->metric, value->build != NULL ? value->build : "");
  g_string_append (g_string_append_c (values->key, '\r'), get_variant (value));

  Target *target = g_hash_table_lookup (values->variants, values->key->str);

  if (target == NULL)
    {
      target = look_up_target (values, value);
      g_hash_table_insert (values->variants, g_strdup (values->key->str), target);
    }
  return target;
}

void
tare_table_values_start_section (TareTableValues *values)
{
  values->last_target = NULL;
  g_hash_table_remove_all (values->variants);
}

static Target *
find_target (TareTableValues *values, const TareTableValue *value)
{
  const Target *last = values->last_target;

  if (get_variant (value) != NULL)
    values->last_target = look_up_variant (values, value);
  else if (last == NULL || strcmp (last->series->name, value->name) != 0
           || strcmp (last->series->metric, value->metric) != 0
           || g_strcmp0 (last->set->build, value->build) != 0)
    values->last_target = look_up_target (values, value);
  values->last_target->series->flags |= value->flags;
  return values->last_target;
}

static gboolean
refuse_unit (const TareInput *input, const Target *target, const TareTableValue *value, const char *unit,
             GError **error)
{
  g_autofree char *name = tare_excerpt (value->name);

  if (*unit == '\0' || *target->unit == '\0')
    return tare_input_fail (input, error, TARE_ERROR_AMBIGUOUS, value->line,
                            _ ("“%s” has figures in “%.30s” and figures without a unit. Write the unit on "
                               "every row, or give --unit."),
                            name, *unit != '\0' ? unit : target->unit);
  return tare_input_damaged (input, error, value->line,
                             _ ("“%s” is in “%.30s” here but in “%.30s” above. Mend the unit, or tell the "
                                "figures apart with a metric column."),
                             name, unit, target->unit);
}

/* Many series share their words, which are slow to interpret. */
static TareBetter
get_implied_direction (TareTableValues *values, const TareTableValue *value)
{
  const char *key = join_key (values, value->metric, value->header, value->unit);
  gpointer known;

  if (g_hash_table_lookup_extended (values->directions, key, NULL, &known))
    return GPOINTER_TO_UINT (known);

  TareBetter better = tare_header_get_better (value->metric, value->unit);

  if (better == TARE_BETTER_UNKNOWN)
    better = tare_header_get_better (value->header, value->unit);
  g_hash_table_insert (values->directions, g_strdup (key), GUINT_TO_POINTER (better));
  return better;
}

static void
set_implied_direction (TareSeries *series, TareBetter better)
{
  if (better == TARE_BETTER_UNKNOWN)
    series->flags |= TARE_SERIES_ASSUMED_DIRECTION;
  else
    series->better = better;
}

/* The first figure of a series decides its unit, and its direction unless a row states that. */
static gboolean
settle_unit (TareTableValues *values, Target *target, const TareTableValue *value, GError **error)
{
  TareSeries *series = target->series;

  if (g_strcmp0 (target->unit, value->unit) == 0)
    return TRUE;
  if (target->unit == NULL)
    {
      g_free (series->unit);
      series->unit = g_strdup (tare_unit_normalize (value->unit, &target->factor));
      if (!target->has_stated_direction)
        set_implied_direction (series, get_implied_direction (values, value));
    }
  else if (!tare_unit_find_factor (value->unit, series->unit, &target->factor))
    return refuse_unit (values->input, target, value, value->unit, error);
  g_free (target->unit);
  target->unit = g_strdup (value->unit);
  return TRUE;
}

static gboolean
settle_direction (const TareInput *input, Target *target, const TareTableValue *value, GError **error)
{
  if (value->better == TARE_BETTER_UNKNOWN)
    return TRUE;
  if (target->has_stated_direction && target->series->better != value->better)
    return tare_input_damaged (
        input, error, value->line,
        _ ("The rows of “%.60s” disagree on whether lower is better. Give them one direction."), value->name);
  target->has_stated_direction = TRUE;
  target->series->better = value->better;
  target->series->flags &= ~TARE_SERIES_ASSUMED_DIRECTION;
  return TRUE;
}

static gboolean
settle_budget (const TareInput *input, Target *target, const TareTableValue *value, GError **error)
{
  TareSeries *series = target->series;
  double factor;

  if (!tare_sample_is_usable (value->budget))
    return TRUE;
  if (!tare_unit_find_factor (value->budget_unit, series->unit, &factor))
    return refuse_unit (input, target, value, value->budget_unit, error);

  double budget = value->budget * factor;

  if (fabs (budget - series->budget) > 1e-9 * fabs (budget))
    return tare_input_damaged (input, error, value->line,
                               _ ("The rows of “%.60s” give different budgets. Give them one."), value->name);
  series->budget = budget;
  return TRUE;
}

static TareRun *
add_run (TareTableValues *values, Target *target, const TareTableValue *value)
{
  TareRun *run = tare_series_add_run (target->series);

  run->pair = *value->pair != '\0' ? g_strdup (value->pair) : NULL;
  run->batch = *value->batch != '\0' ? g_strdup (value->batch) : NULL;
  run->order = value->order;
  values->n_runs++;
  return run;
}

static TareRun *
find_run (TareTableValues *values, Target *target, const TareTableValue *value)
{
  if (*value->run == '\0' && *value->pair == '\0')
    {
      if (target->unnamed_run == NULL)
        target->unnamed_run = add_run (values, target, value);
      return target->unnamed_run;
    }

  join_key (values, value->run, value->pair, value->batch);
  if (target->runs == NULL)
    target->runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  TareRun *run = g_hash_table_lookup (target->runs, values->key->str);

  if (run == NULL)
    {
      run = add_run (values, target, value);
      g_hash_table_insert (target->runs, g_strdup (values->key->str), run);
    }
  return run;
}

gboolean
tare_table_values_add (TareTableValues *values, const TareTableValue *value, GError **error)
{
  const TareInput *input = values->input;
  Target *target = find_target (values, value);

  /* An absent figure has no unit of its own to write. */
  if ((!isnan (value->value) || *value->unit != '\0')
      && !(settle_unit (values, target, value, error) && settle_budget (input, target, value, error)))
    return FALSE;
  if (!settle_direction (input, target, value, error))
    return FALSE;
  tare_run_add_sample (find_run (values, target, value), value->value * target->factor);
  return tare_input_check_counts (input, g_hash_table_size (values->targets), values->n_runs,
                                  ++values->n_samples, error);
}
