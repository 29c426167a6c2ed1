/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/measure/measure-dialog.h"

#include <glib/gi18n.h>

#include "gui/measure/run-dialog.h"
#include "workspace/experiment.h"

#define TARE_TYPE_MEASURE_DIALOG (tare_measure_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareMeasureDialog, tare_measure_dialog, TARE, MEASURE_DIALOG, TareRunDialog)

struct _TareMeasureDialog
{
  TareRunDialog parent_instance;

  TareExperiment *experiment;
};

G_DEFINE_FINAL_TYPE (TareMeasureDialog, tare_measure_dialog, TARE_TYPE_RUN_DIALOG)

static void
tare_measure_dialog_start (TareRunDialog *dialog, TarePlan *plan, gboolean continues)
{
  TARE_MEASURE_DIALOG (dialog)->experiment =
      tare_experiment_start (tare_run_dialog_get_workspace (dialog), plan, NULL);
}

static void
tare_measure_dialog_look_in (TareRunDialog *dialog)
{
  TareProgress progress;
  const TareExperimentEnd *end =
      tare_experiment_wait (TARE_MEASURE_DIALOG (dialog)->experiment, 0, &progress);

  tare_run_dialog_show_stage (dialog, &progress);
  if (end == NULL)
    return;
  if (end->error == NULL)
    tare_state_compare_stored (tare_dialog_get_state (TARE_DIALOG (dialog)), end->ids[TARE_ARM_BASELINE],
                               end->ids[TARE_ARM_CANDIDATE]);
  tare_run_dialog_end (dialog, end->error, end->last_output);
}

static void
tare_measure_dialog_stop (TareRunDialog *dialog)
{
  tare_experiment_cancel (TARE_MEASURE_DIALOG (dialog)->experiment);
}

static void
tare_measure_dialog_drop (TareRunDialog *dialog)
{
  g_clear_pointer (&TARE_MEASURE_DIALOG (dialog)->experiment, tare_experiment_free);
}

static void
tare_measure_dialog_class_init (TareMeasureDialogClass *klass)
{
  TareRunDialogClass *run_class = TARE_RUN_DIALOG_CLASS (klass);

  run_class->start = tare_measure_dialog_start;
  run_class->look_in = tare_measure_dialog_look_in;
  run_class->stop = tare_measure_dialog_stop;
  run_class->drop = tare_measure_dialog_drop;
}

static void
tare_measure_dialog_init (TareMeasureDialog *self)
{
  gtk_window_set_title (GTK_WINDOW (self), _ ("Measure"));
}

void
tare_measure_dialog_present (GtkWindow *parent, TareState *state)
{
  gtk_window_present (tare_run_dialog_new (TARE_TYPE_MEASURE_DIALOG, parent, state));
}
