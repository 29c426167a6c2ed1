/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/cause/profiling-dialog.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/join.h"
#include "gui/measure/run-dialog.h"
#include "gui/widgets/labels.h"
#include "measure/go-profiling.h"
#include "measure/process/words.h"
#include "model/commit.h"
#include "wording/confirming.h"
#include "workspace/confirmation.h"
#include "workspace/experiment.h"
#include "workspace/session/searching.h"

/* These follow the order of the choices in the template. */
enum
{
  PROFILER_PERF,
  PROFILER_CALLGRIND,
  PROFILER_FILE,
};

#define TARE_TYPE_PROFILING_DIALOG (tare_profiling_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareProfilingDialog, tare_profiling_dialog, TARE, PROFILING_DIALOG, TareRunDialog)

struct _TareProfilingDialog
{
  TareRunDialog parent_instance;

  const TareRow *row; /* borrowed while the dialog is filled in */
  char *candidate;    /* its revision; NULL for the working tree */
  TareExperiment *experiment;

  /* From the template */
  AdwPreferencesGroup *options;
  GtkEditable *revision; /* shown only when it follows a row */
  AdwComboRow *profiler;
  GtkEditable *file;
};

G_DEFINE_FINAL_TYPE (TareProfilingDialog, tare_profiling_dialog, TARE_TYPE_RUN_DIALOG)

/* Returns NULL for a field that is hidden. */
static char *
read_field (GtkEditable *field)
{
  return gtk_widget_get_visible (GTK_WIDGET (field)) ? tare_field_copy_text (field) : NULL;
}

static void
show_profiler (TareProfilingDialog *self)
{
  static const char *const descriptions[] = {
    [PROFILER_PERF] = N_ ("Samples the time of native code"),
    [PROFILER_CALLGRIND] = N_ ("Counts instructions, slowly but exactly"),
    [PROFILER_FILE] = N_ ("As with Go’s -cpuprofile, Node or py-spy"),
  };
  guint choice = MIN (adw_combo_row_get_selected (self->profiler), PROFILER_FILE);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->profiler), _ (descriptions[choice]));
  gtk_widget_set_visible (GTK_WIDGET (self->file), choice == PROFILER_FILE);
  tare_run_dialog_options_changed (TARE_RUN_DIALOG (self));
}

static void
tare_profiling_dialog_adapt (TareRunDialog *dialog, TarePlan *plan)
{
  TareProfilingDialog *self = TARE_PROFILING_DIALOG (dialog);
  char **command = &plan->arms[TARE_ARM_CANDIDATE].command;
  g_auto (GStrv) words = *command != NULL ? tare_words_split (*command, FALSE, NULL) : NULL;
  g_auto (GStrv) for_go = words != NULL ? tare_go_words_for_profiling ((const char *const *) words,
                                                                       tare_row_get_series (self->row),
                                                                       self->row->level[TARE_SIDE_CANDIDATE])
                                        : NULL;

  if (for_go == NULL)
    return;
  g_free (*command);
  *command = tare_words_join ((const char *const *) for_go);
  adw_combo_row_set_selected (self->profiler, PROFILER_FILE);
  gtk_editable_set_text (self->file, TARE_GO_PROFILE);
}

static gboolean
tare_profiling_dialog_is_complete (TareRunDialog *dialog)
{
  g_autofree char *revision = read_field (TARE_PROFILING_DIALOG (dialog)->revision);
  g_autofree char *file = read_field (TARE_PROFILING_DIALOG (dialog)->file);

  return g_strcmp0 (revision, "") != 0 && g_strcmp0 (file, "") != 0;
}

static void
tare_profiling_dialog_start (TareRunDialog *dialog, TarePlan *plan, gboolean continues)
{
  TareProfilingDialog *self = TARE_PROFILING_DIALOG (dialog);
  guint choice = adw_combo_row_get_selected (self->profiler);
  TareFinding finding = { 0 };

  plan->profiler = choice == PROFILER_FILE
                       ? read_field (self->file)
                       : g_strdup (choice == PROFILER_PERF ? TARE_PROFILER_PERF : TARE_PROFILER_CALLGRIND);

  /* A regression that is confirmed already settles within a few pairs. */
  if (plan->wanted != NULL)
    {
      plan->arms[TARE_ARM_BASELINE].revision = read_field (self->revision);
      plan->arms[TARE_ARM_CANDIDATE].revision = g_strdup (self->candidate);
      finding.policy = tare_state_get_policy (tare_dialog_get_state (TARE_DIALOG (self)));
    }
  self->experiment =
      tare_experiment_start_finding (tare_run_dialog_get_workspace (dialog), plan, NULL, &finding);
}

static void
tare_profiling_dialog_look_in (TareRunDialog *dialog)
{
  TareProfilingDialog *self = TARE_PROFILING_DIALOG (dialog);
  TareProgress progress;
  const TareExperimentEnd *end = tare_experiment_wait (self->experiment, 0, &progress);

  tare_run_dialog_show_stage (dialog, &progress);
  if (end == NULL)
    return;
  if (end->error == NULL)
    tare_state_compare_stored (tare_dialog_get_state (TARE_DIALOG (self)), end->ids[TARE_ARM_BASELINE],
                               end->ids[TARE_ARM_CANDIDATE]);
  else if (g_error_matches (end->error, TARE_ERROR, TARE_ERROR_NO_PROFILER))
    adw_combo_row_set_selected (self->profiler, PROFILER_CALLGRIND);
  tare_run_dialog_end (dialog, end->error != NULL ? end->error : end->profiling_error, end->last_output);
}

static void
tare_profiling_dialog_stop (TareRunDialog *dialog)
{
  tare_experiment_cancel (TARE_PROFILING_DIALOG (dialog)->experiment);
}

static void
tare_profiling_dialog_drop (TareRunDialog *dialog)
{
  g_clear_pointer (&TARE_PROFILING_DIALOG (dialog)->experiment, tare_experiment_free);
}

static void
tare_profiling_dialog_finalize (GObject *object)
{
  g_free (TARE_PROFILING_DIALOG (object)->candidate);
  G_OBJECT_CLASS (tare_profiling_dialog_parent_class)->finalize (object);
}

static void
tare_profiling_dialog_class_init (TareProfilingDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TareRunDialogClass *run_class = TARE_RUN_DIALOG_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_profiling_dialog_finalize;
  run_class->adapt = tare_profiling_dialog_adapt;
  run_class->is_complete = tare_profiling_dialog_is_complete;
  run_class->start = tare_profiling_dialog_start;
  run_class->look_in = tare_profiling_dialog_look_in;
  run_class->stop = tare_profiling_dialog_stop;
  run_class->drop = tare_profiling_dialog_drop;

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/cause/profiling-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareProfilingDialog, options);
  gtk_widget_class_bind_template_child (widget_class, TareProfilingDialog, revision);
  gtk_widget_class_bind_template_child (widget_class, TareProfilingDialog, profiler);
  gtk_widget_class_bind_template_child (widget_class, TareProfilingDialog, file);
  gtk_widget_class_bind_template_callback (widget_class, show_profiler);
  gtk_widget_class_bind_template_callback (widget_class, tare_run_dialog_options_changed);
}

static void
tare_profiling_dialog_init (TareProfilingDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  show_profiler (self);
}

/* Two commands that were measured against each other have a commit too, but it does not part them. */
static const char *
find_baseline_commit (const TareComparison *comparison, const TareRow *row)
{
  const char *commands[TARE_N_SIDES];

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    commands[side] = tare_environment_get (comparison->sets[side]->environment, TARE_FACT_COMMAND_LINE);
  return g_strcmp0 (commands[0], commands[1]) == 0 ? tare_confirmation_get_commit (comparison, row) : NULL;
}

static void
follow_row (TareProfilingDialog *self, const TareComparison *comparison, const TareRow *row,
            const char *commit)
{
  const TareOutcome *outcome = tare_state_get_outcome (tare_dialog_get_state (TARE_DIALOG (self)));
  g_autofree char *revision = tare_format_commit (commit);

  self->row = row;
  self->candidate = tare_format_commit (tare_outcome_get_candidate_revision (outcome, comparison));
  tare_run_dialog_follow_row (TARE_RUN_DIALOG (self), comparison, row);

  g_autofree char *side = tare_describe_candidate_code (self->candidate);
  g_autofree char *markup = g_markup_escape_text (side, -1);
  g_autofree char *description =
      tare_join (" ", adw_preferences_group_get_description (self->options), markup);

  adw_preferences_group_set_description (self->options, description);
  gtk_editable_set_text (self->revision, revision);
  gtk_widget_set_visible (GTK_WIDGET (self->revision), TRUE);
}

void
tare_profiling_dialog_present (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                               const TareRow *row)
{
  TareProfilingDialog *self = tare_run_dialog_new (TARE_TYPE_PROFILING_DIALOG, parent, state);
  const char *commit = row != NULL ? find_baseline_commit (comparison, row) : NULL;

  if (commit != NULL)
    follow_row (self, comparison, row, commit);
  gtk_window_present (GTK_WINDOW (self));
}
