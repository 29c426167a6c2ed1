/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/matching.h"

#include <string.h>

#include "base/huge-pages.h"
#include "compare/harness-ways.h"
#include "compare/overlap.h"
#include "model/counterparts.h"
#include "model/stand-ins.h"

#define MAX_NAMES 5

typedef struct
{
  TareComparison *comparison;
  GArray *rows;
  GHashTable *counterparts[TARE_N_SIDES]; /* benchmark name to a series of that benchmark on the other side */
  GHashTable *any_spelling; /* the baseline's series, however their metric is spelled; made when needed */
  GHashTable *matched;      /* the series of the baseline that have a row */
  GHashTable *bare[TARE_N_SIDES];  /* benchmark name to its bare series */
  GHashTable *names[TARE_N_SIDES]; /* any other benchmark's name to its main series; NULL if it has several */
  GHashTable *stand_ins[TARE_N_SIDES]; /* benchmark name to the bare series of its group on the other side */
  GHashTable *standing_in;             /* those bare series */
  gboolean is_incidental;              /* each side has one benchmark, whose name means nothing */
  guint n_shared;
} Matcher;

/* It failed or was skipped before it measured anything. */
static gboolean
is_bare (const TareSeries *series)
{
  return (series->failure != NULL || series->skip_reason != NULL) && !tare_series_has_values (series);
}

static void
find_counterparts (Matcher *matcher)
{
  const TareResultSet *baseline = matcher->comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = matcher->comparison->sets[TARE_SIDE_CANDIDATE];
  GHashTable *of_candidate = baseline != NULL ? tare_result_set_find_counterparts (candidate, baseline)
                                              : g_hash_table_new (g_str_hash, g_str_equal);

  matcher->is_incidental = baseline != NULL && tare_result_set_get_incidental_name (baseline) != NULL
                           && tare_result_set_get_incidental_name (candidate) != NULL;
  if (matcher->is_incidental)
    g_hash_table_insert (of_candidate, tare_result_set_get_series (candidate, 0)->name,
                         baseline->series->pdata[0]);

  matcher->counterparts[TARE_SIDE_CANDIDATE] = of_candidate;
  matcher->counterparts[TARE_SIDE_BASELINE] = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < candidate->series->len; i++)
    {
      const TareSeries *other =
          g_hash_table_lookup (of_candidate, tare_result_set_get_series (candidate, i)->name);

      if (other != NULL)
        g_hash_table_insert (matcher->counterparts[TARE_SIDE_BASELINE], other->name,
                             candidate->series->pdata[i]);
    }
}

static void
find_stand_ins (Matcher *matcher, TareSide side)
{
  const TareComparison *comparison = matcher->comparison;
  GHashTableIter iter;
  gpointer stand_in;

  matcher->stand_ins[side] =
      tare_result_set_find_stand_ins (comparison->sets[side], matcher->counterparts[side],
                                      comparison->sets[!side], matcher->counterparts[!side]);
  for (g_hash_table_iter_init (&iter, matcher->stand_ins[side]);
       g_hash_table_iter_next (&iter, NULL, &stand_in);)
    g_hash_table_add (matcher->standing_in, stand_in);
}

static void
matcher_init (Matcher *matcher, TareComparison *comparison)
{
  guint size = comparison->sets[TARE_SIDE_CANDIDATE]->series->len;

  *matcher =
      (Matcher){ comparison, g_array_sized_new (FALSE, FALSE, sizeof (TareRow), size),
                 .matched = g_hash_table_new (NULL, NULL), .standing_in = g_hash_table_new (NULL, NULL) };
  tare_ask_for_huge_pages (matcher->rows->data, size * sizeof (TareRow));
  find_counterparts (matcher);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    find_stand_ins (matcher, side);
}

/* Only series without a plain counterpart need these. */
static void
ensure_names (Matcher *matcher)
{
  for (TareSide side = 0; side < TARE_N_SIDES && matcher->names[side] == NULL; side++)
    {
      const TareResultSet *set = matcher->comparison->sets[side];

      matcher->bare[side] = g_hash_table_new (g_str_hash, g_str_equal);
      matcher->names[side] = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint i = 0; set != NULL && i < set->series->len; i++)
        {
          const TareSeries *series = tare_result_set_get_series (set, i);

          if (is_bare (series))
            g_hash_table_insert (matcher->bare[side], series->name, (gpointer) series);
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
  g_hash_table_unref (matcher->standing_in);
  g_clear_pointer (&matcher->any_spelling, g_hash_table_unref);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      g_hash_table_unref (matcher->counterparts[side]);
      g_clear_pointer (&matcher->bare[side], g_hash_table_unref);
      g_hash_table_unref (matcher->stand_ins[side]);
      g_clear_pointer (&matcher->names[side], g_hash_table_unref);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Matcher, matcher_clear)

/* A metric that is named after its unit is the same in any multiple: "sec/frame" is "ns/frame". */
static char *
fold_key (const char *name, const char *metric)
{
  const char *denominator = strchrnul (metric, '/');
  g_autofree char *numerator = g_strndup (metric, denominator - metric);
  double factor;
  g_autofree char *whole = g_strconcat (
      *denominator != '\0' ? tare_unit_normalize (numerator, &factor) : numerator, denominator, NULL);
  g_autofree char *folded = g_utf8_casefold (whole, -1);

  return g_strconcat (name, "\n", folded, NULL);
}

/* Finds the baseline's series of @name with the metric of @series, in another spelling if need be. */
static const TareSeries *
find_metric (Matcher *matcher, const char *name, const TareSeries *series)
{
  const TareResultSet *baseline = matcher->comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = matcher->comparison->sets[TARE_SIDE_CANDIDATE];
  const TareSeries *found = tare_result_set_find_series (baseline, name, series->metric);

  if (found == NULL)
    found = tare_comparison_find_in_mode (matcher->comparison, name, series);
  if (found != NULL)
    return found;
  if (matcher->any_spelling == NULL)
    {
      matcher->any_spelling = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      for (guint i = 0; i < baseline->series->len; i++)
        {
          TareSeries *other = g_ptr_array_index (baseline->series, i);

          g_hash_table_insert (matcher->any_spelling, fold_key (other->name, other->metric), other);
        }
    }

  g_autofree char *key = fold_key (name, series->metric);

  found = g_hash_table_lookup (matcher->any_spelling, key);
  if (found == NULL || g_hash_table_contains (matcher->matched, found)
      || tare_result_set_find_series (candidate, series->name, found->metric) != NULL)
    return NULL;
  return found;
}

/* Where a benchmark has one metric on each side, under different names, the two still share a row if the
 * names are incidental, or to say that they are different kinds of thing. */
static const TareSeries *
find_other_metric (Matcher *matcher, const TareSeries *series, const char *baseline_name)
{
  ensure_names (matcher);

  const TareSeries *other = g_hash_table_lookup (matcher->names[TARE_SIDE_BASELINE], baseline_name);
  double factor;

  if (other == NULL || g_hash_table_lookup (matcher->names[TARE_SIDE_CANDIDATE], series->name) != series)
    return NULL;
  return matcher->is_incidental || !tare_unit_find_factor (other->unit, series->unit, &factor) ? other : NULL;
}

/* @name is the baseline's for the benchmark, or NULL if it has none. */
static const TareSeries *
find_in_baseline (Matcher *matcher, const TareSeries *series, const char *name, const TareSettings *settings)
{
  if (matcher->comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return NULL;

  const TareSeries *found = name != NULL ? find_metric (matcher, name, series) : NULL;

  if (found == NULL && settings->was != NULL)
    found = find_metric (matcher, settings->was, series);
  return found != NULL || name == NULL ? found : find_other_metric (matcher, series, name);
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

  row->metric = named->metric;
  row->unit = is_bare (named) && baseline != NULL ? baseline->unit : named->unit;
  row->series[TARE_SIDE_BASELINE] = tare_series_convert (baseline, row->unit, comparison->converted_series);
  tare_comparison_state_implied (comparison, row);

  row->better = settings->better != TARE_BETTER_UNKNOWN ? settings->better : named->better;
  if (row->better == TARE_BETTER_UNKNOWN && baseline != NULL)
    row->better = baseline->better;

  row->samples_flag = comparison->sets[TARE_SIDE_CANDIDATE]->samples_flag;
  if (row->samples_flag == NULL && baseline_set != NULL)
    row->samples_flag = baseline_set->samples_flag;
}

/* A name without its brackets stands for all the rows that it was split into, unless those have names of
 * their own that start with it, such as "parse" and "parse (2)". */
static gboolean
answers_to_plain_name (const TareSeries *series)
{
  const TareIdentity *identity = series->identity;

  return identity != NULL && g_str_has_prefix (series->name, identity->plain_name)
         && g_str_has_prefix (series->name + strlen (identity->plain_name), " [")
         && (identity->other_name == NULL || !g_str_has_prefix (identity->other_name, identity->plain_name));
}

/* Lists what a benchmark answers to in rules and filters, with the name to show first. Of its names on the
 * two sides that is the longer, which is the one that tells it from any namesake. */
static void
list_names (const Matcher *matcher, const TareSeries *series, const TareSeries *other,
            const char *names[MAX_NAMES])
{
  guint n = 0;

  if (other == NULL || matcher->is_incidental || g_str_equal (other->name, series->name))
    names[n++] = series->name;
  else
    {
      gboolean is_longer = strlen (series->name) >= strlen (other->name);

      names[n++] = is_longer ? series->name : other->name;
      names[n++] = is_longer ? other->name : series->name;
    }
  if (answers_to_plain_name (series))
    names[n++] = series->identity->plain_name;
  names[n++] = series->identity != NULL ? series->identity->other_name : NULL;
  names[n] = NULL;
}

static void
add_row (Matcher *matcher, const TareSeries *series, TareSide side)
{
  TareComparison *comparison = matcher->comparison;
  const TareSeries *other = g_hash_table_lookup (matcher->counterparts[side], series->name);
  const TareSeries *counterpart = NULL;
  const char *names[MAX_NAMES];
  TareSettings settings;
  TareRow row;

  tare_row_init (&row);
  list_names (matcher, series, other, names);
  tare_policy_resolve (comparison->policy, names, series->metric, &settings, &row.rule);
  if (side == TARE_SIDE_CANDIDATE)
    counterpart = find_in_baseline (matcher, series, other != NULL ? other->name : NULL, &settings);
  if (counterpart != NULL)
    g_hash_table_add (matcher->matched, (gpointer) counterpart);
  else if (other != NULL)
    {
      ensure_names (matcher);

      /* A harness that stops early does not say which metrics it would have measured. Its one entry then
       * stands against each metric of the other side, and needs no row of its own. */
      if (is_bare (series) && g_hash_table_contains (matcher->names[!side], other->name))
        return;
      counterpart = g_hash_table_lookup (matcher->bare[!side], other->name);
    }
  else if (g_hash_table_contains (matcher->standing_in, series))
    return;
  else
    counterpart = g_hash_table_lookup (matcher->stand_ins[side], series->name);

  row.name = names[0];
  row.series[side] = series;
  row.series[!side] = counterpart;
  row.is_extra =
      (series->flags & TARE_SERIES_EXTRA)
      && (counterpart == NULL || is_bare (counterpart) || (counterpart->flags & TARE_SERIES_EXTRA));
  matcher->n_shared += counterpart != NULL;

  if (settings.ignore)
    return;
  if (!tare_policy_selects (comparison->policy, names, series->metric, FALSE))
    {
      if (counterpart != NULL && !row.is_extra)
        {
          describe_row (comparison, &row, series, &settings);
          g_array_append_val (comparison->unlisted_rows, row);
        }
      return;
    }
  if (!tare_policy_selects (comparison->policy, names, series->metric, row.is_extra))
    {
      comparison->n_hidden_extra++;
      return;
    }
  describe_row (comparison, &row, series, &settings);
  g_array_append_val (matcher->rows, row);
}

/* Two benchmarks, one from each side, may each go by the plain name in their own set. */
static void
part_namesakes (TareComparison *comparison, TareRow *row, const TareRow *first)
{
  const TareIdentity *identity = tare_row_get_series (row)->identity,
                     *other = tare_row_get_series (first)->identity;
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  if (identity != NULL && other != NULL)
    tare_identity_add_differences (identity, other, keys);

  g_autofree char *spelled = identity != NULL ? tare_identity_spell (identity, keys) : NULL;

  /* Names reach machine formats, so this one is not translated. */
  if (spelled == NULL || g_str_equal (spelled, row->name))
    {
      g_free (spelled);
      spelled = g_strconcat (row->name,
                             row->series[TARE_SIDE_CANDIDATE] != NULL ? " [candidate]" : " [baseline]", NULL);
    }
  row->name = g_string_chunk_insert_const (comparison->names, spelled);
}

/* Returns the name of the row's benchmark in the candidate or, if it is not there, in the baseline. */
static const char *
get_benchmark (const Matcher *matcher, const TareRow *row, TareSide *side)
{
  const TareSeries *series = tare_row_get_series (row);
  const TareSeries *in_candidate =
      row->series[TARE_SIDE_CANDIDATE] != NULL
          ? series
          : g_hash_table_lookup (matcher->counterparts[TARE_SIDE_BASELINE], series->name);

  *side = in_candidate != NULL ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;
  return (in_candidate != NULL ? in_candidate : series)->name;
}

static gboolean
is_same_benchmark (const Matcher *matcher, const TareRow *row, const TareRow *other)
{
  TareSide side, other_side;

  return g_str_equal (get_benchmark (matcher, row, &side), get_benchmark (matcher, other, &other_side))
         && side == other_side;
}

/* Makes sure that rows share a name only if they share a benchmark, and marks those that do. */
static void
settle_names (const Matcher *matcher)
{
  TareComparison *comparison = matcher->comparison;
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);

  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      TareRow *first = g_hash_table_lookup (firsts, row->name);

      if (first != NULL && !is_same_benchmark (matcher, row, first))
        {
          part_namesakes (comparison, row, first);
          first = g_hash_table_lookup (firsts, row->name);
        }
      if (first != NULL)
        row->has_siblings = first->has_siblings = TRUE;
      else
        g_hash_table_insert (firsts, (gpointer) row->name, row);
    }
}

gboolean
tare_comparison_match (TareComparison *comparison, GError **error)
{
  const TareResultSet *baseline = comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];
  g_auto (Matcher) matcher;
  gsize n_rows;

  matcher_init (&matcher, comparison);
  for (guint i = 0; i < candidate->series->len; i++)
    add_row (&matcher, tare_result_set_get_series (candidate, i), TARE_SIDE_CANDIDATE);
  for (guint i = 0; baseline != NULL && i < baseline->series->len; i++)
    if (!g_hash_table_contains (matcher.matched, tare_result_set_get_series (baseline, i)))
      add_row (&matcher, tare_result_set_get_series (baseline, i), TARE_SIDE_BASELINE);
  if (!tare_comparison_check_overlap (comparison, matcher.n_shared, matcher.rows->len, error))
    return FALSE;

  comparison->rows = g_array_steal (matcher.rows, &n_rows);
  comparison->n_rows = n_rows;
  settle_names (&matcher);
  return TRUE;
}
