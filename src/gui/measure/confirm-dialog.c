/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/measure/confirm-dialog.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/join.h"
#include "gui/measure/run-dialog.h"
#include "gui/measure/standing-list.h"
#include "gui/widgets/labels.h"
#include "model/commit.h"
#include "wording/confirming.h"
#include "workspace/confirmation.h"
#include "workspace/experiment.h"
#include "workspace/session/searching.h"

#define TARE_TYPE_CONFIRM_DIALOG (tare_confirm_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareConfirmDialog, tare_confirm_dialog, TARE, CONFIRM_DIALOG, TareRunDialog)

struct _TareConfirmDialog
{
  TareRunDialog parent_instance;

  /* Owned */
  TareComparison *comparison;
  GPtrArray *rows; /* of that comparison */
  char *candidate; /* its revision; NULL for the working tree */
  TareExperiment *experiment;
  gint64 unsettled_id; /* a stored set of the experiment that can be continued, or 0 */

  /* From the template */
  AdwPreferencesGroup *options;
  GtkEditable *revision;
  GtkSpinButton *find;
  TareStandingList *list;
};

G_DEFINE_FINAL_TYPE (TareConfirmDialog, tare_confirm_dialog, TARE_TYPE_RUN_DIALOG)

static gboolean
tare_confirm_dialog_is_complete (TareRunDialog *dialog)
{
  g_autofree char *revision = tare_field_copy_text (TARE_CONFIRM_DIALOG (dialog)->revision);

  return *revision != '\0';
}

static void
tare_confirm_dialog_start (TareRunDialog *dialog, TarePlan *plan, gboolean continues)
{
  TareConfirmDialog *self = TARE_CONFIRM_DIALOG (dialog);
  g_autoptr (TarePolicy) policy =
      tare_policy_copy (tare_state_get_policy (tare_dialog_get_state (TARE_DIALOG (self))));
  char find[G_ASCII_DTOSTR_BUF_SIZE];

  plan->arms[TARE_ARM_BASELINE].revision = tare_field_copy_text (self->revision);
  plan->arms[TARE_ARM_CANDIDATE].revision = g_strdup (self->candidate);
  if (continues)
    g_clear_pointer (&plan->wanted, tare_result_set_unref); /* it goes on with all that it had */
  else
    {
      /* A number that is still being typed has not reached the button's value. */
      gtk_spin_button_update (self->find);
      g_ascii_formatd (find, sizeof find, "%g", gtk_spin_button_get_value (self->find));
      tare_policy_override (policy, "find", find, NULL);
      tare_standing_list_await (self->list, self->comparison, self->rows);
      self->unsettled_id = 0;
    }
  self->experiment = tare_experiment_start_finding (tare_run_dialog_get_workspace (dialog), plan, NULL,
                                                    &(TareFinding){ policy, self->unsettled_id });
}

static void
conclude (TareConfirmDialog *self, const TareExperimentEnd *end, const TareComparison *standing,
          const TareProgress *progress)
{
  TareRunDialog *dialog = TARE_RUN_DIALOG (self);

  if (end->error == NULL)
    {
      gboolean is_settled = progress->n_settled == progress->n_rows;
      g_autofree char *title =
          tare_describe_confirmation_end (standing, progress->n_rows - progress->n_settled);
      g_autofree char *cost = standing != NULL ? tare_describe_confirmation_cost (standing) : NULL;

      tare_run_dialog_show_progress (dialog, title, is_settled ? 1 : tare_progress_get_fraction (progress),
                                     cost);
      self->unsettled_id = is_settled ? 0 : end->ids[TARE_ARM_CANDIDATE];
      tare_state_compare_stored (tare_dialog_get_state (TARE_DIALOG (self)), end->ids[TARE_ARM_BASELINE],
                                 end->ids[TARE_ARM_CANDIDATE]);
    }

  /* A conflict would only come up again. */
  if (self->unsettled_id != 0 && !g_error_matches (end->error, TARE_ERROR, TARE_ERROR_CONFLICT))
    tare_run_dialog_offer_to_continue (dialog);
  tare_run_dialog_end (dialog, end->error, end->last_output);
}

static void
tare_confirm_dialog_look_in (TareRunDialog *dialog)
{
  TareConfirmDialog *self = TARE_CONFIRM_DIALOG (dialog);
  TareProgress progress;
  const TareExperimentEnd *end = tare_experiment_wait (self->experiment, 0, &progress);
  g_autoptr (TareComparison) standing = tare_experiment_ref_standing (self->experiment);

  if (standing != NULL)
    tare_standing_list_show (self->list, standing, end == NULL);
  if (end != NULL)
    conclude (self, end, standing, &progress);
  else
    tare_run_dialog_show_stage (dialog, &progress);
}

static void
tare_confirm_dialog_stop (TareRunDialog *dialog)
{
  tare_experiment_stop (TARE_CONFIRM_DIALOG (dialog)->experiment);
}

/* Even quitting keeps the pairs. */
static void
tare_confirm_dialog_drop (TareRunDialog *dialog)
{
  TareConfirmDialog *self = TARE_CONFIRM_DIALOG (dialog);

  tare_experiment_stop (self->experiment);
  while (tare_experiment_wait (self->experiment, G_TIME_SPAN_SECOND, NULL) == NULL)
    continue;
  g_clear_pointer (&self->experiment, tare_experiment_free);
}

static void
tare_confirm_dialog_finalize (GObject *object)
{
  TareConfirmDialog *self = TARE_CONFIRM_DIALOG (object);

  g_free (self->candidate);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_pointer (&self->comparison, tare_comparison_unref);
  G_OBJECT_CLASS (tare_confirm_dialog_parent_class)->finalize (object);
}

static void
tare_confirm_dialog_class_init (TareConfirmDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TareRunDialogClass *run_class = TARE_RUN_DIALOG_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_confirm_dialog_finalize;
  run_class->is_complete = tare_confirm_dialog_is_complete;
  run_class->start = tare_confirm_dialog_start;
  run_class->look_in = tare_confirm_dialog_look_in;
  run_class->stop = tare_confirm_dialog_stop;
  run_class->drop = tare_confirm_dialog_drop;
  run_class->stop_keeps = TRUE;

  g_type_ensure (TARE_TYPE_STANDING_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/measure/confirm-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareConfirmDialog, options);
  gtk_widget_class_bind_template_child (widget_class, TareConfirmDialog, revision);
  gtk_widget_class_bind_template_child (widget_class, TareConfirmDialog, find);
  gtk_widget_class_bind_template_child (widget_class, TareConfirmDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, tare_run_dialog_options_changed);
}

static void
tare_confirm_dialog_init (TareConfirmDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_options (TareConfirmDialog *self)
{
  const TareRow *first = g_ptr_array_index (self->rows, 0);
  const char *commit = tare_confirmation_get_commit (self->comparison, first);
  g_autofree char *revision = tare_format_commit (commit != NULL ? commit : "");
  g_autofree char *subject = tare_describe_confirmation (self->rows, self->candidate);
  g_autofree char *caveat = tare_confirmation_describe_caveat (self->comparison, self->rows);
  g_autofree char *text = tare_join (" ", subject, caveat);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_preferences_group_set_description (self->options, markup);
  gtk_editable_set_text (self->revision, revision);
  gtk_spin_button_set_value (self->find, 100 * first->settings->find);
}

/* Takes @rows. */
static void
present (GtkWindow *parent, TareState *state, const TareComparison *comparison, GPtrArray *rows)
{
  TareConfirmDialog *self = tare_run_dialog_new (TARE_TYPE_CONFIRM_DIALOG, parent, state);

  if (tare_confirmation_can_continue (comparison))
    self->unsettled_id = tare_state_get_stored_id (state, TARE_SIDE_CANDIDATE);
  self->comparison = tare_comparison_ref (comparison);
  self->rows = rows;
  self->candidate =
      tare_format_commit (tare_outcome_get_candidate_revision (tare_state_get_outcome (state), comparison));
  tare_run_dialog_follow_rows (TARE_RUN_DIALOG (self), comparison, rows);
  show_options (self);
  if (self->unsettled_id != 0)
    {
      tare_standing_list_show (self->list, comparison, TRUE);
      tare_run_dialog_offer_to_continue (TARE_RUN_DIALOG (self));
    }
  gtk_window_present (GTK_WINDOW (self));
}

void
tare_confirm_dialog_present (GtkWindow *parent, TareState *state)
{
  const TareComparison *comparison = tare_state_get_comparison (state);

  present (parent, state, comparison, tare_confirmation_list_rows (comparison));
}

void
tare_confirm_dialog_present_row (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                                 const TareRow *row)
{
  if (tare_confirmation_can_continue (comparison))
    {
      present (parent, state, comparison, tare_confirmation_list_rows (comparison));
      return;
    }

  GPtrArray *rows = g_ptr_array_new ();

  g_ptr_array_add (rows, (gpointer) row);
  present (parent, state, comparison, rows);
}
