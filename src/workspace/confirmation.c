/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/confirmation.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "measure/filter.h"
#include "measure/process/words.h"
#include "measure/record.h"
#include "model/commit.h"
#include "model/recording.h"

GPtrArray *
tare_confirmation_list_rows (const TareComparison *comparison)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_row_is_flagged (&comparison->rows[i]))
      g_ptr_array_add (rows, &comparison->rows[i]);
  return rows;
}

const char *
tare_confirmation_get_commit (const TareComparison *comparison, const TareRow *row)
{
  const TareSeries *series = row->series[TARE_SIDE_BASELINE];

  if (series == NULL)
    return NULL;
  if (series->baseline_origin != NULL)
    return series->baseline_origin->commit;
  return tare_environment_get (comparison->sets[TARE_SIDE_BASELINE]->environment, TARE_FACT_COMMIT);
}

/* The command by which Tare measured @set, or NULL. */
static const char *
get_command (const TareResultSet *set)
{
  return tare_environment_get (set->environment, TARE_FACT_SEED) != NULL
                 || tare_environment_get (set->environment, TARE_FACT_BACKFILL) != NULL
             ? tare_environment_get (set->environment, TARE_FACT_COMMAND_LINE)
             : NULL;
}

gboolean
tare_confirmation_is_of_commits (const TareComparison *comparison)
{
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];
  const char *before = get_command (comparison->sets[TARE_SIDE_BASELINE]), *after = get_command (candidate);

  return (before == NULL || after == NULL || g_str_equal (before, after))
         && tare_environment_get (candidate->environment, "self-check") == NULL;
}

const char *
tare_confirmation_get_revision (const TareResultSet *candidate)
{
  if (g_strcmp0 (candidate->label, TARE_WORKING_TREE_LABEL) == 0
      || g_strcmp0 (tare_environment_get (candidate->environment, TARE_FACT_UNCOMMITTED), "yes") == 0)
    return NULL;
  return tare_environment_get (candidate->environment, TARE_FACT_COMMIT);
}

gboolean
tare_confirmation_suits (const TareComparison *comparison, const TareRow *row)
{
  return tare_row_is_flagged (row) && tare_confirmation_is_of_commits (comparison)
         && (tare_confirmation_get_commit (comparison, row) != NULL
             || tare_harness_identify (comparison->sets[TARE_SIDE_CANDIDATE]) != TARE_HARNESS_OTHER);
}

gboolean
tare_confirmation_suits_any (const TareComparison *comparison)
{
  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_confirmation_suits (comparison, &comparison->rows[i]))
      return TRUE;
  return FALSE;
}

gboolean
tare_confirmation_can_continue (const TareComparison *comparison)
{
  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (tare_row_is_open (row) && tare_confirmation_suits (comparison, row))
      return tare_environment_get (comparison->sets[TARE_SIDE_BASELINE]->environment, TARE_FACT_PAIRS) != NULL
             && tare_environment_get (comparison->sets[TARE_SIDE_CANDIDATE]->environment, TARE_FACT_PAIRS)
                    != NULL;
  return FALSE;
}

char *
tare_confirmation_describe_caveat (const TareComparison *comparison, const GPtrArray *rows)
{
  const TareRow *first = g_ptr_array_index (rows, 0);
  const char *commit = tare_confirmation_get_commit (comparison, first);

  if (commit == NULL)
    return g_strdup (_ ("The baseline does not say which commit it is from."));

  const TareBaselineOrigin *origin = first->series[TARE_SIDE_BASELINE]->baseline_origin;
  g_autofree char *shown = tare_format_commit (commit);
  g_autofree char *edits = NULL;
  g_autofree char *others = NULL;

  if (origin != NULL && origin->has_edits)
    edits = g_strdup_printf (
        _ ("The baseline had uncommitted changes. Its commit, %s, is measured without them."), shown);
  for (guint i = 1; i < rows->len && others == NULL; i++)
    if (g_strcmp0 (commit, tare_confirmation_get_commit (comparison, g_ptr_array_index (rows, i))) != 0)
      others = g_strdup_printf (_ ("The baselines come from several commits. All benchmarks are measured "
                                   "against %s, that of “%s”."),
                                shown, first->name);
  return edits != NULL || others != NULL ? tare_join (" ", others, edits) : NULL;
}

void
tare_confirmation_choose_rows (TarePlan *plan, const TareComparison *comparison, const GPtrArray *rows)
{
  g_clear_pointer (&plan->wanted, tare_result_set_unref);
  plan->wanted = tare_result_set_copy_description (comparison->sets[TARE_SIDE_CANDIDATE]);
  for (guint i = 0; i < rows->len; i++)
    {
      const TareRow *row = g_ptr_array_index (rows, i);
      const TareSeries *before = row->series[TARE_SIDE_BASELINE], *series = tare_row_get_series (row);
      gboolean is_renamed = before != NULL && g_strcmp0 (row->settings->was, before->name) == 0;

      g_assert (series != NULL);
      if (tare_result_set_find_series (plan->wanted, series->name, series->metric) == NULL)
        tare_result_set_take_series (plan->wanted, tare_series_copy_description (series));
      if (is_renamed && tare_result_set_find_series (plan->wanted, before->name, before->metric) == NULL)
        tare_result_set_take_series (plan->wanted, tare_series_copy_description (before));
    }
}

gboolean
tare_confirmation_recall (TarePlan *plan, const TareResultSet *set)
{
  if (get_command (set) == NULL)
    return FALSE;
  for (int i = 0; i < TARE_N_ARMS; i++)
    plan->arms[i].command = g_strdup (get_command (set));
  plan->build = g_strdup (tare_environment_get (set->environment, TARE_FACT_BUILD_COMMAND));
  plan->results = g_strdup (tare_environment_get (set->environment, TARE_FACT_RESULTS));
  plan->use_shell = tare_environment_get (set->environment, TARE_FACT_SHELL) != NULL;
  tare_confirmation_recall_clock (plan, set);
  return TRUE;
}

void
tare_confirmation_recall_clock (TarePlan *plan, const TareResultSet *set)
{
  for (TareClock clock = 0; plan->results == NULL && clock < TARE_N_CLOCKS; clock++)
    if (g_strcmp0 (tare_environment_get (set->environment, TARE_FACT_CLOCK), tare_clock_to_id (clock)) == 0)
      plan->clock = clock;
}

void
tare_confirmation_guess (TarePlan *plan, const TareResultSet *set)
{
  if (g_strcmp0 (set->format, "hyperfine") != 0 || set->build == NULL)
    {
      plan->results = g_strdup ("-");
      return;
    }

  /* hyperfine names a build by its command, which it gave to a shell. */
  g_auto (GStrv) words = tare_words_split (set->build, FALSE, NULL);

  for (int i = 0; i < TARE_N_ARMS; i++)
    plan->arms[i].command = g_strdup (set->build);
  plan->use_shell = words == NULL;
}

const char *
tare_search_get_bad_commit (const TareComparison *comparison)
{
  return tare_environment_get (comparison->sets[TARE_SIDE_CANDIDATE]->environment, TARE_FACT_COMMIT);
}

/* The sides of an experiment are labelled with their revisions, and git spells a parent "REV^". */
static gboolean
is_against_parent (const TareComparison *comparison)
{
  g_autofree char *parent = g_strconcat (comparison->sets[TARE_SIDE_CANDIDATE]->label, "^", NULL);

  return parent != NULL && g_strcmp0 (comparison->sets[TARE_SIDE_BASELINE]->label, parent) == 0;
}

gboolean
tare_search_suits (const TareComparison *comparison, const TareRow *row)
{
  if (row->verdict != TARE_VERDICT_REGRESSION || !tare_row_is_confirmed (row))
    return FALSE;

  return tare_commits_differ (tare_confirmation_get_commit (comparison, row),
                              tare_search_get_bad_commit (comparison))
         && !is_against_parent (comparison);
}
