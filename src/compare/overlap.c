/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/overlap.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/counterparts.h"

static char *
describe_first_series (const TareResultSet *set)
{
  const TareSeries *series = tare_result_set_get_series (set, 0);

  return g_strdup_printf ("%s (%s)", series->name, series->metric);
}

/* Returns whether the sides share a name whose benchmarks cannot be matched, and then says why. */
static gboolean
explain_namesakes (const TareResultSet *baseline, const TareResultSet *candidate, GError **error)
{
  const char *first = baseline->label != NULL ? baseline->label : "";
  const char *second = candidate->label != NULL ? candidate->label : "";
  const char *name;
  TareObstacle obstacle = tare_result_set_find_obstacle (candidate, baseline, &name);

  if (obstacle == TARE_OBSTACLE_NUMBER)
    g_set_error (error, TARE_ERROR, TARE_ERROR_DISJOINT,
                 _ ("“%s” and “%s” have no benchmark in common: they hold different numbers of benchmarks "
                    "named “%s”, which only their order tells apart. Give each a name of its own."),
                 first, second, name);
  else if (obstacle == TARE_OBSTACLE_UNIDENTIFIED)
    g_set_error (
        error, TARE_ERROR, TARE_ERROR_DISJOINT,
        _ ("“%s” and “%s” have no benchmark in common: only one of them records what tells the "
           "benchmarks named “%s” apart. If an earlier release stored the other, store it again from "
           "its result file."),
        first, second, name);
  return obstacle != TARE_OBSTACLE_NONE;
}

gboolean
tare_comparison_check_overlap (const TareComparison *comparison, guint n_shared, guint n_rows, GError **error)
{
  const TareResultSet *baseline = comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];

  if (candidate->series->len == 0 || (baseline != NULL && baseline->series->len == 0))
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                         _ ("There are no results to compare. Check that the benchmarks ran."));
  else if (baseline != NULL && n_shared == 0)
    {
      if (explain_namesakes (baseline, candidate, error))
        return FALSE;

      g_autofree char *old_name = describe_first_series (baseline);
      g_autofree char *new_name = describe_first_series (candidate);

      g_set_error (
          error, TARE_ERROR, TARE_ERROR_DISJOINT,
          _ ("“%s” and “%s” have no benchmark in common: the first starts with “%s” and the second with "
             "“%s”. Compare results of one suite, or follow a rename with “was” in tare.ini."),
          baseline->label != NULL ? baseline->label : "", candidate->label != NULL ? candidate->label : "",
          old_name, new_name);
    }
  else if (n_rows == 0 && comparison->n_hidden_extra > 0)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                         _ ("These results hold only extra metrics. Show them with --all-metrics."));
  else if (n_rows == 0)
    g_set_error_literal (
        error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
        _ ("No benchmark is left to show. Widen --filter, which matches whole names and takes * "
           "and ?, or check the “ignore” rules of tare.ini."));
  else
    return TRUE;
  return FALSE;
}
