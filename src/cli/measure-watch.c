/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/measure-watch.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "cli/console.h"
#include "cli/watch.h"
#include "wording/names.h"
#include "wording/row.h"

/* The row that is most worth watching, with its running interval; or NULL. */
static char *
describe_open_row (const TareComparison *standing)
{
  const TareRow *chosen = NULL;

  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    if (tare_row_is_open (row)
        && (chosen == NULL || row->sequential.looks_worse > chosen->sequential.looks_worse))
      chosen = row;
  if (chosen == NULL)
    return NULL;

  g_autofree char *interval = tare_row_format_interval (chosen);
  g_autofree char *change = tare_row_format_change (chosen);

  return tare_join ("  ", interval != NULL ? interval : change, chosen->name);
}

static void
draw_progress (const TareComparison *standing, const TareProgress *progress)
{
  g_autofree char *stage = tare_progress_describe (progress);
  g_autofree char *time_left = tare_progress_describe_time_left (progress, g_get_monotonic_time ());
  g_autofree char *row =
      standing != NULL && progress->stage == TARE_STAGE_MEASURING ? describe_open_row (standing) : NULL;
  g_autofree char *text = tare_join ("  ", stage, time_left, row);

  tare_watch_show (tare_progress_get_fraction (progress), text);
}

/* Clearing the other rows can take many times as long. @told holds the titles of those announced before. */
static void
announce_regressions (const TareComparison *standing, GHashTable *told)
{
  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    if (tare_row_is_confirmed_regression (row) && g_hash_table_add (told, tare_row_format_title (row)))
      {
        g_autofree char *title = tare_row_format_title (row);
        g_autofree char *change = tare_row_format_change (row);

        tare_watch_erase ();
        /* Translators: a benchmark, and a change such as “+10.2%”. */
        tare_console_tell (
            _ ("“%s” is a confirmed regression (%s). Others are still open; Ctrl-C reports now."), title,
            change);
      }
}

static void
await_end (TareExperiment *experiment, gboolean announces)
{
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TareProgress progress;

  for (GTimeSpan patience = 0; tare_experiment_wait (experiment, patience, &progress) == NULL;
       patience = TARE_WATCH_INTERVAL)
    {
      g_autoptr (TareComparison) standing = tare_experiment_ref_standing (experiment);

      if (tare_watch_is_interrupted ())
        tare_experiment_stop (experiment);
      else if (announces && standing != NULL && progress.stage == TARE_STAGE_MEASURING
               && tare_comparison_has_open_rows (standing))
        announce_regressions (standing, told);
      draw_progress (standing, &progress);
    }
}

TareExperiment *
tare_measure_watch (const TareWorkspace *workspace, TarePlan *plan, const char *name,
                    const TareFinding *finding)
{
  tare_watch_begin ();

  TareExperiment *experiment = tare_experiment_start_finding (workspace, plan, name, finding);

  await_end (experiment, !finding->fails_fast);
  tare_watch_end ();

  const TareExperimentEnd *end = tare_experiment_wait (experiment, 0, NULL);

  if (tare_watch_is_interrupted () && (finding->policy == NULL || end->sets[TARE_ARM_BASELINE] == NULL))
    {
      tare_console_tell ("%s", end->error != NULL ? _ ("Interrupted. Nothing was stored.")
                                                  : _ ("Interrupted after both sides were stored."));
      tare_watch_obey_signal ();
    }
  else if (tare_watch_is_interrupted ())
    tare_console_tell ("%s", _ ("Interrupted. The report is on the pairs so far."));
  return experiment;
}
