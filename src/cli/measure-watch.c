/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/measure-watch.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "cli/console.h"
#include "cli/watch.h"
#include "wording/row.h"

/* The first row that is still being measured, with its running interval; or NULL. */
static char *
describe_open_row (TareExperiment *experiment)
{
  g_autoptr (TareComparison) standing = tare_experiment_ref_standing (experiment);

  for (guint i = 0; standing != NULL && i < standing->n_rows; i++)
    if (tare_row_is_open (&standing->rows[i]))
      {
        const TareRow *row = &standing->rows[i];
        g_autofree char *interval = tare_row_format_interval (row);
        g_autofree char *change = tare_row_format_change (row);

        return tare_join ("  ", interval != NULL ? interval : change, row->name);
      }
  return NULL;
}

static void
draw_progress (TareExperiment *experiment, const TareProgress *progress)
{
  g_autofree char *stage = tare_progress_describe (progress);
  g_autofree char *time_left = tare_progress_describe_time_left (progress, g_get_monotonic_time ());
  g_autofree char *row = progress->stage == TARE_STAGE_MEASURING ? describe_open_row (experiment) : NULL;
  g_autofree char *text = tare_join ("  ", stage, time_left, row);

  tare_watch_show (tare_progress_get_fraction (progress), text);
}

static void
await_end (TareExperiment *experiment)
{
  TareProgress progress;

  for (GTimeSpan patience = 0; tare_experiment_wait (experiment, patience, &progress) == NULL;
       patience = TARE_WATCH_INTERVAL)
    {
      if (tare_watch_is_interrupted ())
        tare_experiment_stop (experiment);
      draw_progress (experiment, &progress);
    }
}

TareExperiment *
tare_measure_watch (const TareWorkspace *workspace, TarePlan *plan, const char *name,
                    const TareFinding *finding)
{
  tare_watch_begin ();

  TareExperiment *experiment = tare_experiment_start_finding (workspace, plan, name, finding);

  await_end (experiment);
  tare_watch_end ();

  const TareExperimentEnd *end = tare_experiment_wait (experiment, 0, NULL);

  if (tare_watch_is_interrupted () && (finding->policy == NULL || end->sets[TARE_ARM_BASELINE] == NULL))
    {
      tare_console_tell ("%s", end->error != NULL ? _ ("Interrupted. Nothing was stored.")
                                                  : _ ("Interrupted after both sides were stored."));
      tare_watch_obey_signal ();
    }
  return experiment;
}
