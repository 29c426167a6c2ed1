/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/measure-watch.h"

#include <glib/gi18n.h>

#include "cli/console.h"
#include "cli/watch.h"

static void
draw_progress (const TareProgress *progress)
{
  g_autofree char *stage = tare_progress_describe (progress);
  g_autofree char *time_left = tare_progress_describe_time_left (progress, g_get_monotonic_time ());
  g_autofree char *text = g_strjoin ("  ", stage, time_left, NULL);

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
        tare_experiment_cancel (experiment);
      draw_progress (&progress);
    }
}

TareExperiment *
tare_measure_watch (const TareWorkspace *workspace, TarePlan *plan, const char *name)
{
  tare_watch_begin ();

  TareExperiment *experiment = tare_experiment_start (workspace, plan, name);

  await_end (experiment);
  tare_watch_end ();
  if (tare_watch_is_interrupted ())
    {
      tare_console_tell ("%s", tare_experiment_wait (experiment, 0, NULL)->error != NULL
                                   ? _ ("Interrupted. Nothing was stored.")
                                   : _ ("Interrupted after both sides were stored."));
      tare_watch_obey_signal ();
    }
  return experiment;
}
