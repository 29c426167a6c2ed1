/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/method.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/join.h"
#include "base/terminal.h"
#include "config.h"
#include "wording/numbers.h"
#include "wording/second-interval.h"

static gboolean
decides_any_row (const TareComparison *comparison, TareMethod method)
{
  for (guint i = 0; i < comparison->n_rows; i++)
    if (comparison->rows[i].decided_by == method)
      return TRUE;
  return FALSE;
}

static char *
describe_welch (const TareSettings *settings)
{
  g_autofree char *trim = tare_format_share (settings->trim);
  g_autofree char *regression = tare_format_share (settings->welch_regression);
  g_autofree char *far_end = tare_format_share (settings->welch_far_end);
  g_autofree char *improvement = tare_format_share (settings->welch_improvement);

  if (isinf (settings->welch_far_end))
    return g_strdup_printf (
        _ ("The Welch t-test drops the worst %s, and calls a significant change a regression if "
           "it is surely %s worse, and an improvement if it is surely %s better."),
        trim, regression, improvement);
  return g_strdup_printf (
      _ ("The Welch t-test drops the worst %s, and calls a significant change a regression if "
         "it is surely %s or possibly %s worse, and an improvement if it is surely %s better."),
      trim, regression, far_end, improvement);
}

static char *
describe_one_method (TareMethod method, const TareSettings *settings)
{
  g_autofree char *threshold = tare_format_share (settings->threshold);
  g_autofree char *spread = tare_format_share (settings->max_spread);
  g_autofree char *find = tare_format_share (settings->find);
  g_autofree char *exact_change = tare_format_share (settings->exact_change);

  switch (method)
    {
    case TARE_METHOD_WELCH:
      return describe_welch (settings);
    case TARE_METHOD_PAIRED:
      return g_strdup_printf (
          _ ("The paired bootstrap resamples pairs of runs, and calls a change when its whole "
             "interval lies beyond %s."),
          threshold);
    case TARE_METHOD_CALIBRATED:
      return g_strdup_printf (
          _ ("Calibrated evidence resamples balanced batches, and decides only if each side's "
             "spread is within %s."),
          spread);
    case TARE_METHOD_SEQUENTIAL:
      return g_strdup_printf (
          _ ("The sequential rule takes pairs of runs until a row is worse, better or within "
             "%s. It raises a false alarm in at most one experiment in a hundred."),
          find);
    default:
      return g_strdup_printf (_ ("Values free of noise count as changed from %s."), exact_change);
    }
}

char *
tare_comparison_describe_method (const TareComparison *comparison)
{
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_with_free_func (g_free);

  for (TareMethod method = TARE_METHOD_WELCH; method <= TARE_METHOD_EXACT; method++)
    if (decides_any_row (comparison, method))
      g_ptr_array_add (sentences, describe_one_method (method, tare_policy_get_general (comparison->policy)));
  return tare_join_array (" ", (const char **) sentences->pdata, sentences->len);
}

static void
add_once (GPtrArray *sentences, const char *sentence)
{
  if (sentence != NULL && !g_ptr_array_find (sentences, sentence, NULL))
    g_ptr_array_add (sentences, (gpointer) sentence);
}

char *
tare_comparison_summarize_method (const TareComparison *comparison, const char *basis)
{
  gboolean by_welch = decides_any_row (comparison, TARE_METHOD_WELCH);
  gboolean by_pairs = decides_any_row (comparison, TARE_METHOD_PAIRED);
  gboolean by_batches = decides_any_row (comparison, TARE_METHOD_CALIBRATED);
  gboolean by_rule = decides_any_row (comparison, TARE_METHOD_SEQUENTIAL);
  g_autoptr (GPtrArray) sentences = g_ptr_array_new ();

  if (by_welch + by_pairs + by_batches + by_rule > 1)
    add_once (sentences, _ ("The first interval of a row decides, and the second only informs."));
  else if (by_welch || by_pairs || by_batches || by_rule)
    {
      add_once (sentences, by_welch   ? _ ("The Welch t-test decides.")
                           : by_pairs ? _ ("The paired bootstrap decides.")
                           : by_rule  ? _ ("The sequential rule decides.")
                                      : _ ("Calibrated evidence decides."));
      for (guint i = 0; i < comparison->n_rows; i++)
        if (i == 0 || !tare_rows_share_second_method (&comparison->rows[i - 1], &comparison->rows[i]))
          add_once (sentences, tare_row_get_second_interval (&comparison->rows[i]).summary);
    }
  if (decides_any_row (comparison, TARE_METHOD_EXACT))
    add_once (sentences, _ ("Exact values need no interval."));

  g_autofree char *joined = tare_join_array (" ", (const char **) sentences->pdata, sentences->len);

  return tare_join (TARE_PART_SEPARATOR, basis, joined);
}

char *
tare_comparison_describe_columns (const TareComparison *comparison)
{
  g_autofree char *confidence = tare_format_share (tare_policy_get_general (comparison->policy)->confidence);

  if (comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return g_strdup_printf (
        _ ("Figures and shapes cover all samples; a budget limits the median run. Made by "
           "Tare %s."),
        TARE_VERSION);
  return g_strdup_printf (_ ("Before and after are trimmed means, or the median run of pairs. Intervals are "
                             "at %s confidence, and the first of a row decides. "
                             "Shapes show the baseline above the candidate on one axis. Made by Tare %s."),
                          confidence, TARE_VERSION);
}
