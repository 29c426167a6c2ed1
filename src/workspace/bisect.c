/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/bisect.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "compare/costs.h"
#include "measure/bisect/builds.h"
#include "measure/bisect/commits.h"
#include "measure/bisect/search.h"
#include "model/commit.h"
#include "workspace/experiment.h"

/* A branch with less than this part of its merge's change does not explain it. */
#define LEAST_PART_OF_MERGE 0.25

typedef struct
{
  const TareBisectRequest *request;
  TareBisection *bisection;
  TareCommitLister lister;
  TareCommitRunner runner;
  TareBuilds *builds;
  double longest_warm_up; /* of one execution, in ns */
  guint n_repeats;
  TareComparison *first_pair;
  GPtrArray *rows;  /* TareRow of that pair: those that are followed */
  GPtrArray *known; /* for each merge that is looked into, the id of the commit before it; NULL-terminated */
} Bisector;

static void
report (gpointer data)
{
  const Bisector *bisector = data;

  if (bisector->request->report_progress != NULL)
    bisector->request->report_progress (bisector->bisection, bisector->request->user_data);
}

static gboolean
blame (const TareListedCommit *commit, GError **error)
{
  g_autofree char *id = tare_format_commit (commit->id);

  g_prefix_error (error, "%s: ", id);
  return FALSE;
}

static gboolean
prepare (TareListedCommit *commit, gpointer data, GError **error)
{
  Bisector *bisector = data;
  TareCommitState state = commit->state;

  if (tare_builds_has (bisector->builds, commit->id))
    return tare_builds_prepare (bisector->builds, commit->id, error);

  commit->state = TARE_COMMIT_BUILDING;
  bisector->bisection->n_builds++;
  report (bisector);

  double duration = tare_builds_prepare (bisector->builds, commit->id, error)
                        ? tare_builds_warm_up (bisector->builds, commit->id, error)
                        : NAN;

  commit->state = state;
  bisector->longest_warm_up = fmax (bisector->longest_warm_up, duration);
  return !isnan (duration) || blame (commit, error);
}

static gboolean
run (const TareListedCommit *commit, double *costs, gpointer data, GError **error)
{
  const Bisector *bisector = data;
  g_autoptr (TareResultSet) slot = tare_builds_run (bisector->builds, commit->id, bisector->n_repeats, error);

  if (slot == NULL)
    return blame (commit, error);
  tare_comparison_read_costs (bisector->first_pair, bisector->rows, slot, costs);
  if (bisector->rows->len > 1 || !isnan (*costs))
    return TRUE;
  g_set_error (error, TARE_ERROR, TARE_ERROR_NO_RESULTS, _ ("The results hold no value for “%s”."),
               ((const TareRow *) bisector->rows->pdata[0])->name);
  return blame (commit, error);
}

static gboolean
is_asked_for (const TareBisectRequest *request, const TareRow *row)
{
  /* A timed command is its own name, which changes with any edit to it. */
  return (request->name == NULL || g_str_equal (request->name, row->name)
          || tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME))
         && (request->metric == NULL || g_ascii_strcasecmp (request->metric, row->metric) == 0);
}

static gboolean
list_rows (Bisector *bisector, const TareResultSet *good, const TareResultSet *bad, GError **error)
{
  const TareBisectRequest *request = bisector->request;
  g_autoptr (TarePolicy) policy = tare_policy_copy (request->policy);

  if (request->metric != NULL)
    tare_policy_set_all_metrics (policy, TRUE);
  bisector->first_pair = tare_comparison_new (good, bad, policy, bisector->lister.cancellable, error);
  if (bisector->first_pair == NULL)
    return FALSE;

  for (guint i = 0; i < bisector->first_pair->n_rows; i++)
    {
      TareRow *row = &bisector->first_pair->rows[i];

      if (is_asked_for (request, row) && tare_row_can_be_followed (row))
        g_ptr_array_add (bisector->rows, row);
    }
  if (bisector->rows->len == 0 && request->metric != NULL)
    g_set_error (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                 _ ("None of the chosen benchmarks has the metric “%s” at both ends."), request->metric);
  else if (bisector->rows->len == 0)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
                         _ ("None of the chosen benchmarks can be compared between the ends. “tare measure” "
                            "says why."));
  return bisector->rows->len > 0;
}

/* A benchmark that was renamed on the way is asked for by both names. */
static void
run_only_followed (const Bisector *bisector)
{
  g_autoptr (GPtrArray) benchmarks = g_ptr_array_new ();

  for (guint i = 0; i < bisector->rows->len; i++)
    {
      const TareSeries *const *series = ((const TareRow *) bisector->rows->pdata[i])->series;

      g_ptr_array_add (benchmarks, (gpointer) series[TARE_SIDE_CANDIDATE]);
      if (!g_str_equal (series[TARE_SIDE_BASELINE]->name, series[TARE_SIDE_CANDIDATE]->name))
        g_ptr_array_add (benchmarks, (gpointer) series[TARE_SIDE_BASELINE]);
    }
  tare_builds_select (bisector->builds, bisector->first_pair->sets[TARE_SIDE_CANDIDATE], benchmarks);
}

/* One pair of the ends, which is not judged, tells which rows there are. */
static gboolean
meet_rows (Bisector *bisector, const TareBisectLine *line, GError **error)
{
  const TarePlan *plan = bisector->request->plan;
  TareListedCommit *good = tare_bisect_line_get_commit (line, line->good);
  TareListedCommit *bad = tare_bisect_line_get_commit (line, line->bad);

  if (!prepare (good, bisector, error) || !prepare (bad, bisector, error))
    return FALSE;
  bisector->bisection->caveat = tare_builds_settle_clock (bisector->builds, good->id, bad->id);
  bisector->bisection->may_time_cpu = plan->results == NULL && plan->clock == TARE_CLOCK_WALL;
  if (plan->results == NULL && plan->clock != TARE_CLOCK_INSTRUCTIONS)
    bisector->n_repeats =
        (guint) fmin (ceil (plan->slot_time / bisector->longest_warm_up), plan->max_repeats);

  g_autoptr (TareResultSet) before = tare_builds_run (bisector->builds, good->id, 1, error);
  g_autoptr (TareResultSet) after =
      before != NULL ? tare_builds_run (bisector->builds, bad->id, 1, error) : NULL;

  bisector->bisection->n_runs += 2;
  if (after == NULL)
    return blame (before == NULL ? good : bad, error);
  if (!list_rows (bisector, before, after, error))
    return FALSE;
  run_only_followed (bisector);
  return TRUE;
}

static void
follow (Bisector *bisector, guint index)
{
  TareBisection *bisection = bisector->bisection;
  const TareRow *row = bisector->rows->pdata[index];

  bisection->name = g_string_chunk_insert (*bisection->strings, row->name);
  bisection->metric = g_string_chunk_insert (*bisection->strings, row->metric);
  bisection->unit = g_string_chunk_insert (*bisection->strings, row->unit);
  bisection->better = row->better;
  bisection->is_named_by_command = tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME);
  bisection->has_siblings = row->has_siblings;
  bisection->n_rows = bisector->rows->len;
  g_ptr_array_set_size (bisector->rows, 0);
  g_ptr_array_add (bisector->rows, (gpointer) row);
  run_only_followed (bisector);
  report (bisector);
}

/* Notes why a branch could not be measured at @place. */
static void
skip (Bisector *bisector, TareBisectLine *line, guint place, const GError *problem)
{
  TareListedCommit *commit = tare_bisect_line_get_commit (line, place);
  TareBisectStep step = { TARE_BISECT_STEP_ENDS, place, line->good, TARE_COMMIT_SKIPPED, .median = NAN };

  commit->state = TARE_COMMIT_SKIPPED;
  commit->problem = g_string_chunk_insert_const (bisector->lister.strings, problem->message);
  g_array_append_val (line->steps, step);
}

/* Moves the @end of a branch by @step, past commits that do not build or are older than the benchmark.
 * Returns whether two are left. */
static gboolean
move_end (Bisector *bisector, TareBisectLine *line, guint *end, int step)
{
  for (guint i = 0; i < TARE_BISECT_MAX_SKIPS && line->good < line->bad; i++, *end += step)
    {
      TareListedCommit *commit = tare_bisect_line_get_commit (line, *end);
      g_autoptr (GError) problem = NULL;
      double cost;

      if (prepare (commit, bisector, &problem) && run (commit, &cost, bisector, &problem))
        return TRUE;
      if (g_cancellable_is_cancelled (bisector->lister.cancellable))
        break;
      skip (bisector, line, *end, problem);
    }
  return FALSE;
}

static GArray *
list_branch (Bisector *bisector, const char *tip, GError **error)
{
  return tare_commits_list_branch (&bisector->lister, tip, (const char *const *) bisector->known->pdata,
                                   error);
}

/* A branch may have caught up with the line that it was later merged into, and with a change that was there
 * all along. Such a merge brings nothing new. */
static gboolean
only_catches_up (Bisector *bisector, const TareListedCommit *commit)
{
  g_auto (GStrv) parents = g_strsplit (commit->parents, " ", -1);
  g_autoptr (GArray) brought = g_strv_length (parents) == 2 ? list_branch (bisector, parents[1], NULL) : NULL;

  return brought != NULL && brought->len == 0;
}

/* Searches the @line of a branch, unless it has too little of its merge's @change. */
static gboolean
narrow_branch (Bisector *bisector, TareBisectLine *line, double change, GError **error)
{
  guint row;

  if (!move_end (bisector, line, &line->good, 1) || !move_end (bisector, line, &line->bad, -1))
    return TRUE;
  if (!tare_bisect_check_ends (bisector->bisection, line, &bisector->runner, 1, &row, error))
    return FALSE;
  return line->outcome != TARE_BISECT_OPEN || line->ends.median < LEAST_PART_OF_MERGE * change
         || tare_bisect_narrow (bisector->bisection, line, &bisector->runner, error);
}

/* Searches what @merge brought in by its parent @tip, and makes that the answer if it explains the merge's
 * @change. */
static gboolean
search_branch (Bisector *bisector, const char *merge, const char *tip, double change, GError **error)
{
  TareBisection *bisection = bisector->bisection;
  g_autoptr (GArray) commits = list_branch (bisector, tip, error);
  g_autoptr (GError) problem = NULL;

  if (commits == NULL || commits->len < 2)
    return commits != NULL;

  TareBisectLine *line = tare_bisection_add_line (bisection, g_steal_pointer (&commits), merge);
  gboolean has_ended = narrow_branch (bisector, line, change, &problem);

  if (g_cancellable_set_error_if_cancelled (bisector->lister.cancellable, error))
    return FALSE;

  /* The merge is confirmed, and stays the answer whatever goes wrong within it. */
  if (!has_ended)
    {
      guint place = g_array_index (line->steps, TareBisectStep, line->steps->len - 1).commit;

      g_array_set_size (line->steps, line->steps->len - 1);
      skip (bisector, line, place, problem);
    }
  if ((line->outcome == TARE_BISECT_CONFIRMED || line->outcome == TARE_BISECT_BLOCKED)
      && !only_catches_up (bisector, tare_bisect_line_get_commit (line, line->bad)))
    bisection->answer = bisection->lines->len - 1;
  return TRUE;
}

/* For as long as the answer is a merge, tries to replace it with what one of its branches gives. */
static gboolean
look_into_merges (Bisector *bisector, GError **error)
{
  TareBisection *bisection = bisector->bisection;

  for (guint seen = G_MAXUINT; seen != bisection->answer && tare_bisection_get_culprit (bisection) != NULL;)
    {
      seen = bisection->answer;

      const TareBisectLine *line = tare_bisection_get_line (bisection, seen);
      const TareListedCommit *merge = tare_bisection_get_culprit (bisection);
      const char *before = tare_bisect_line_get_commit (line, line->good)->id;
      g_auto (GStrv) parents = g_strsplit (merge->parents, " ", -1);

      g_ptr_array_add (bisector->known, (gpointer) before);
      for (GStrv parent = parents; *parent != NULL && seen == bisection->answer; parent++)
        if (!g_str_equal (*parent, before)
            && !search_branch (bisector, merge->id, *parent, line->found.median, error))
          return FALSE;
    }
  return TRUE;
}

static gboolean
search (Bisector *bisector, GError **error)
{
  const TareBisectRequest *request = bisector->request;
  TareBisection *bisection = bisector->bisection;
  GArray *commits = tare_commits_list_between (&bisector->lister, request->good, request->bad, error);
  guint row;

  if (commits == NULL)
    return FALSE;

  TareBisectLine *line = tare_bisection_add_line (bisection, commits, NULL);

  if (!meet_rows (bisector, line, error)
      || !tare_bisect_check_ends (bisection, line, &bisector->runner, bisector->rows->len, &row, error))
    return FALSE;
  follow (bisector, row);
  return line->outcome != TARE_BISECT_OPEN
         || (tare_bisect_narrow (bisection, line, &bisector->runner, error)
             && look_into_merges (bisector, error));
}

TareBisection *
tare_bisect (const TareBisectRequest *request, GCancellable *cancellable, char **last_output, GError **error)
{
  if (!tare_experiment_check_possible (error))
    return NULL;

  g_autoptr (TareBisection) bisection =
      tare_bisection_new (log1p (tare_policy_get_general (request->policy)->find));
  g_autoptr (TareProcess) process = tare_process_new ();
  g_autoptr (TareBuilds) builds =
      tare_builds_new (request->plan, request->max_kept, process, cancellable, error);
  g_autoptr (GRand) random = g_rand_new ();
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  Bisector bisector = {
    .request = request,
    .bisection = bisection,
    .lister = { request->plan->folder, *bisection->strings, process, cancellable },
    .runner = { prepare, run, report, &bisector, random },
    .builds = builds,
    .n_repeats = 1,
    .rows = rows,
    .known = known,
  };
  gboolean has_ended = builds != NULL && search (&bisector, error);

  g_clear_pointer (&bisector.first_pair, tare_comparison_unref);
  if (!has_ended && last_output != NULL)
    *last_output = tare_process_copy_last_lines (process);
  return has_ended ? g_steal_pointer (&bisection) : NULL;
}
