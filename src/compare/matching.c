/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/matching.h"

#include <glib/gi18n.h>

#include "base/error.h"

typedef struct
{
  TareComparison *comparison;
  GArray *rows;
  GHashTable *matched;                /* the series of the baseline that have a row */
  GHashTable *failures[TARE_N_SIDES]; /* benchmark name to a series that failed without measuring anything */
  GHashTable *names[TARE_N_SIDES]; /* any other benchmark's name to its main series; NULL if it has several */
  const char *incidental_name;
  guint n_shared;
} Matcher;

static void
count_name (GHashTable *counts, const char *name)
{
  g_hash_table_insert (counts, (gpointer) name,
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, name)) + 1));
}

static gboolean
is_bare_failure (const TareSeries *series)
{
  return series->failure != NULL && !tare_series_has_values (series);
}

static void
matcher_init (Matcher *matcher, TareComparison *comparison)
{
  guint size = comparison->sets[TARE_SIDE_CANDIDATE]->series->len;

  *matcher = (Matcher){ comparison, g_array_sized_new (FALSE, FALSE, sizeof (TareRow), size),
                        g_hash_table_new (NULL, NULL) };
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareResultSet *set = comparison->sets[side];

      matcher->failures[side] = g_hash_table_new (g_str_hash, g_str_equal);
      matcher->names[side] = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint i = 0; set != NULL && i < set->series->len; i++)
        {
          const TareSeries *series = tare_result_set_get_series (set, i);

          if (is_bare_failure (series))
            g_hash_table_insert (matcher->failures[side], series->name, (gpointer) series);
          else if (!(series->flags & TARE_SERIES_EXTRA))
            g_hash_table_insert (
                matcher->names[side], series->name,
                g_hash_table_contains (matcher->names[side], series->name) ? NULL : (gpointer) series);
        }
    }
}

static void
matcher_clear (Matcher *matcher)
{
  g_array_unref (matcher->rows);
  g_hash_table_unref (matcher->matched);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      g_hash_table_unref (matcher->failures[side]);
      g_hash_table_unref (matcher->names[side]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Matcher, matcher_clear)

/* Returns the baseline's name for the only benchmark of each side, if both names are incidental. */
static const char *
find_incidental_name (const Matcher *matcher)
{
  TareResultSet *const *sets = matcher->comparison->sets;

  if (sets[TARE_SIDE_BASELINE] == NULL
      || tare_result_set_get_incidental_name (sets[TARE_SIDE_CANDIDATE]) == NULL)
    return NULL;
  return tare_result_set_get_incidental_name (sets[TARE_SIDE_BASELINE]);
}

/* Where a benchmark has one metric on each side, under different names, the two still share a row if the
 * names are incidental, or to say that they are different kinds of thing. */
static const TareSeries *
find_other_metric (const Matcher *matcher, const TareSeries *series, const char *baseline_name)
{
  const TareSeries *other = g_hash_table_lookup (matcher->names[TARE_SIDE_BASELINE], baseline_name);
  double factor;

  if (other == NULL || g_hash_table_lookup (matcher->names[TARE_SIDE_CANDIDATE], series->name) != series)
    return NULL;
  return matcher->incidental_name != NULL || !tare_unit_find_factor (other->unit, series->unit, &factor)
             ? other
             : NULL;
}

static const TareSeries *
find_in_baseline (const Matcher *matcher, const TareSeries *series, const TareSettings *settings)
{
  const TareResultSet *baseline = matcher->comparison->sets[TARE_SIDE_BASELINE];
  const char *name = matcher->incidental_name != NULL ? matcher->incidental_name : series->name;

  if (baseline == NULL)
    return NULL;

  const TareSeries *found = tare_result_set_find_series (baseline, name, series->metric);

  if (found == NULL && settings->was != NULL)
    found = tare_result_set_find_series (baseline, settings->was, series->metric);
  return found != NULL ? found : find_other_metric (matcher, series, name);
}

static const TareSeries *
convert_to_unit (TareComparison *comparison, const TareSeries *series, const char *unit)
{
  double factor;

  if (series == NULL || g_str_equal (series->unit, unit)
      || !tare_unit_find_factor (series->unit, unit, &factor))
    return series;

  TareSeries *converted = tare_series_copy (series, unit, factor);

  g_ptr_array_add (comparison->converted_series, converted);
  return converted;
}

static void
describe_row (TareComparison *comparison, TareRow *row, const TareSeries *named, const TareSettings *settings)
{
  const TareResultSet *baseline_set = comparison->sets[TARE_SIDE_BASELINE];
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];

  row->settings = tare_policy_get_general (comparison->policy);
  if (row->rule != NULL)
    {
      row->settings = g_memdup2 (settings, sizeof *settings);
      g_ptr_array_add (comparison->rule_settings, (gpointer) row->settings);
    }

  row->name = named->name;
  row->metric = named->metric;
  row->unit = is_bare_failure (named) && baseline != NULL ? baseline->unit : named->unit;
  row->series[TARE_SIDE_BASELINE] = convert_to_unit (comparison, baseline, row->unit);

  row->better = settings->better != TARE_BETTER_UNKNOWN ? settings->better : named->better;
  if (row->better == TARE_BETTER_UNKNOWN && baseline != NULL)
    row->better = baseline->better;

  row->samples_flag = comparison->sets[TARE_SIDE_CANDIDATE]->samples_flag;
  if (row->samples_flag == NULL && baseline_set != NULL)
    row->samples_flag = baseline_set->samples_flag;
}

/* A harness that fails early does not say which metrics it would have measured. Its one entry for the
 * benchmark then stands against each metric of the other side, and needs no row of its own. */
static gboolean
stands_for_other_metrics (const Matcher *matcher, const TareSeries *series, TareSide side)
{
  return is_bare_failure (series) && g_hash_table_contains (matcher->names[!side], series->name);
}

static void
add_row (Matcher *matcher, const TareSeries *series, TareSide side)
{
  TareComparison *comparison = matcher->comparison;
  const TareSeries *counterpart = NULL;
  TareSettings settings;
  TareRow row;

  tare_row_init (&row);
  tare_policy_resolve (comparison->policy, series->name, series->metric, &settings, &row.rule);
  if (side == TARE_SIDE_CANDIDATE)
    counterpart = find_in_baseline (matcher, series, &settings);
  if (counterpart != NULL)
    g_hash_table_add (matcher->matched, (gpointer) counterpart);
  else if (stands_for_other_metrics (matcher, series, side))
    return;
  else
    counterpart = g_hash_table_lookup (matcher->failures[!side], series->name);

  row.series[side] = series;
  row.series[!side] = counterpart;
  row.is_extra =
      (series->flags & TARE_SERIES_EXTRA)
      && (counterpart == NULL || is_bare_failure (counterpart) || (counterpart->flags & TARE_SERIES_EXTRA));
  matcher->n_shared += counterpart != NULL;

  if (settings.ignore || !tare_policy_selects (comparison->policy, series->name, series->metric, FALSE))
    return;
  if (!tare_policy_selects (comparison->policy, series->name, series->metric, row.is_extra))
    {
      comparison->n_hidden_extra++;
      return;
    }
  describe_row (comparison, &row, series, &settings);
  g_array_append_val (matcher->rows, row);
}

static void
mark_siblings (TareComparison *comparison)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < comparison->n_rows; i++)
    count_name (counts, comparison->rows[i].name);
  for (guint i = 0; i < comparison->n_rows; i++)
    comparison->rows[i].has_siblings =
        GPOINTER_TO_UINT (g_hash_table_lookup (counts, comparison->rows[i].name)) > 1;
}

static char *
describe_first_series (const TareResultSet *set)
{
  const TareSeries *series = tare_result_set_get_series (set, 0);

  return g_strdup_printf ("%s (%s)", series->name, series->metric);
}

static gboolean
check_overlap (const Matcher *matcher, GError **error)
{
  const TareResultSet *baseline = matcher->comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = matcher->comparison->sets[TARE_SIDE_CANDIDATE];

  if (candidate->series->len == 0 || (baseline != NULL && baseline->series->len == 0))
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                         _ ("There are no results to compare. Check that the benchmarks ran."));
  else if (baseline != NULL && matcher->n_shared == 0)
    {
      g_autofree char *old_name = describe_first_series (baseline);
      g_autofree char *new_name = describe_first_series (candidate);

      g_set_error (
          error, TARE_ERROR, TARE_ERROR_DISJOINT,
          _ ("“%s” and “%s” have no benchmark in common: the first starts with “%s” and the second with "
             "“%s”. Compare results of one suite, or follow a rename with “was” in tare.ini."),
          baseline->label != NULL ? baseline->label : "", candidate->label != NULL ? candidate->label : "",
          old_name, new_name);
    }
  else if (matcher->rows->len == 0 && matcher->comparison->n_hidden_extra > 0)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                         _ ("These results hold only extra metrics. Show them with --all-metrics."));
  else if (matcher->rows->len == 0)
    g_set_error_literal (
        error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
        _ ("No benchmark is left to show. Widen --filter, which matches whole names and takes * "
           "and ?, or check the “ignore” rules of tare.ini."));
  else
    return TRUE;
  return FALSE;
}

gboolean
tare_comparison_match (TareComparison *comparison, GError **error)
{
  const TareResultSet *baseline = comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];
  g_auto (Matcher) matcher;
  gsize n_rows;

  matcher_init (&matcher, comparison);
  matcher.incidental_name = find_incidental_name (&matcher);
  for (guint i = 0; i < candidate->series->len; i++)
    add_row (&matcher, tare_result_set_get_series (candidate, i), TARE_SIDE_CANDIDATE);
  for (guint i = 0; baseline != NULL && i < baseline->series->len; i++)
    if (!g_hash_table_contains (matcher.matched, tare_result_set_get_series (baseline, i)))
      add_row (&matcher, tare_result_set_get_series (baseline, i), TARE_SIDE_BASELINE);
  if (!check_overlap (&matcher, error))
    return FALSE;

  comparison->rows = g_array_steal (matcher.rows, &n_rows);
  comparison->n_rows = n_rows;
  mark_siblings (comparison);
  return TRUE;
}
