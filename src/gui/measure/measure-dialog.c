/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/measure/measure-dialog.h"

#include <glib/gi18n.h>

#include "gui/measure/measure-form.h"
#include "gui/widgets/dialog.h"
#include "workspace/config/config.h"
#include "workspace/experiment.h"
#include "workspace/session/errands.h"

/* In ms. Drawing takes processor time from the commands, so the progress page has no animation either. */
#define REFRESH_INTERVAL 250

#define TARE_TYPE_MEASURE_DIALOG (tare_measure_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareMeasureDialog, tare_measure_dialog, TARE, MEASURE_DIALOG, TareDialog)

struct _TareMeasureDialog
{
  TareDialog parent_instance;

  /* Owned */
  TareWorkspace *workspace;
  char *saved_setup; /* NULL until it is loaded */
  TareExperiment *experiment;
  guint refresh_source;
  gboolean closes_when_stopped;

  /* From the template */
  GtkWidget *start_button;
  GtkWidget *back_button;
  GtkWidget *pages;
  TareMeasureForm *form;
  AdwStatusPage *progress_page;
  GtkProgressBar *progress_bar;
  GtkWidget *failure_page;
  GtkLabel *failure_label;
  GtkWidget *output_box;
  GtkLabel *output_label;
  AdwStatusPage *obstacle_page;
};

G_DEFINE_FINAL_TYPE (TareMeasureDialog, tare_measure_dialog, TARE_TYPE_DIALOG)

static void
update_start (TareMeasureDialog *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "measure.start",
                                 gtk_widget_get_visible (GTK_WIDGET (self->form))
                                     && tare_measure_form_is_complete (self->form));
}

/* Unlike a stack's, the other pages are hidden from screen readers too. */
static void
show_page (TareMeasureDialog *self, gpointer page)
{
  for (GtkWidget *child = gtk_widget_get_first_child (self->pages); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, child == page);
  gtk_widget_set_visible (self->start_button, page == self->form);
  gtk_widget_set_visible (self->back_button, page == self->failure_page);
  update_start (self);
}

static void
show_failure (TareMeasureDialog *self, const GError *error, const char *output)
{
  g_autofree char *message = g_utf8_make_valid (error->message, -1);

  gtk_label_set_text (self->failure_label, message);
  gtk_label_set_text (self->output_label, output != NULL ? output : "");
  gtk_widget_set_visible (self->output_box, output != NULL);
  show_page (self, self->failure_page);
  gtk_widget_grab_focus (self->back_button);
}

static void
show_progress (TareMeasureDialog *self, const TareProgress *progress)
{
  g_autofree char *stage = tare_progress_describe (progress);
  g_autofree char *time_left = tare_progress_describe_time_left (progress, g_get_monotonic_time ());

  adw_status_page_set_title (self->progress_page, stage);
  gtk_progress_bar_set_fraction (self->progress_bar, tare_progress_get_fraction (progress));
  gtk_progress_bar_set_text (self->progress_bar, time_left != NULL ? time_left : " ");
}

/* A store that fails here is reported when there are results to keep. */
static void
save_setup (TareMeasureDialog *self)
{
  g_autofree char *setup = tare_measure_form_save (self->form);

  if (self->saved_setup == NULL || g_str_equal (setup, self->saved_setup))
    return;
  tare_work_start ((TareWork){ tare_errand_save_setup, .workspace = self->workspace, .text = setup });
  g_free (self->saved_setup);
  self->saved_setup = g_steal_pointer (&setup);
}

static void
on_setup_loaded (gpointer owner, TareWork *work)
{
  TareMeasureDialog *self = owner;
  const char *setup = work->result;

  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;
  if (setup != NULL)
    tare_measure_form_restore (self->form, setup);
  self->saved_setup = tare_measure_form_save (self->form);
  show_page (self, self->form);
  tare_measure_form_focus_command (self->form);
}

/* Waits for the clean-up, so that quitting leaves no process or worktree behind. */
static void
drop_experiment (TareMeasureDialog *self)
{
  if (self->experiment == NULL)
    return;
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_pointer (&self->experiment, tare_experiment_free);
  tare_state_hold_watching (tare_dialog_get_state (TARE_DIALOG (self)), FALSE);
}

static void
conclude (TareMeasureDialog *self, const TareExperimentEnd *end)
{
  gboolean closes = end->error == NULL || self->closes_when_stopped;

  if (end->error == NULL)
    tare_state_compare_stored (tare_dialog_get_state (TARE_DIALOG (self)), end->ids[TARE_ARM_BASELINE],
                               end->ids[TARE_ARM_CANDIDATE]);
  else if (g_error_matches (end->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_page (self, self->form);
  else
    show_failure (self, end->error, end->last_output);
  drop_experiment (self);
  if (closes)
    gtk_window_close (GTK_WINDOW (self));
}

static gboolean
refresh (gpointer data)
{
  TareMeasureDialog *self = data;
  TareProgress progress;
  const TareExperimentEnd *end = tare_experiment_wait (self->experiment, 0, &progress);

  if (end != NULL)
    conclude (self, end);
  else
    show_progress (self, &progress);
  return G_SOURCE_CONTINUE;
}

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareMeasureDialog *self = TARE_MEASURE_DIALOG (widget);
  g_autoptr (GError) error = NULL;
  g_autoptr (TareConfig) config = tare_config_load (self->workspace->config_path, FALSE, &error);

  if (config == NULL)
    {
      show_failure (self, error, NULL);
      return;
    }

  TarePlan *plan = tare_plan_new (self->workspace->root);

  plan->read_options = tare_read_options_copy (config->read_options);
  tare_measure_form_fill_plan (self->form, plan);
  save_setup (self);

  /* The commands may rewrite the watched file with every execution. */
  tare_state_hold_watching (tare_dialog_get_state (TARE_DIALOG (self)), TRUE);
  self->experiment = tare_experiment_start (self->workspace, plan, NULL);
  self->refresh_source = g_timeout_add (REFRESH_INTERVAL, refresh, self);
  show_progress (self, &(TareProgress){ TARE_STAGE_PREPARING });
  show_page (self, self->progress_page);
}

static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareMeasureDialog *self = TARE_MEASURE_DIALOG (widget);

  if (self->experiment != NULL)
    tare_experiment_cancel (self->experiment);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareMeasureDialog *self = TARE_MEASURE_DIALOG (widget);

  show_page (self, self->form);
  tare_measure_form_focus_command (self->form);
}

static gboolean
tare_measure_dialog_close_request (GtkWindow *window)
{
  TareMeasureDialog *self = TARE_MEASURE_DIALOG (window);

  if (self->experiment != NULL)
    {
      self->closes_when_stopped = TRUE;
      tare_experiment_cancel (self->experiment);
      return GDK_EVENT_STOP;
    }
  save_setup (self);
  return GTK_WINDOW_CLASS (tare_measure_dialog_parent_class)->close_request (window);
}

static void
tare_measure_dialog_realize (GtkWidget *widget)
{
  TareMeasureDialog *self = TARE_MEASURE_DIALOG (widget);
  const char *obstacle = tare_experiment_find_obstacle ();

  self->workspace =
      tare_workspace_ref (tare_state_get_workspace (tare_dialog_get_state (TARE_DIALOG (self))));
  g_signal_connect_object (g_application_get_default (), "shutdown", G_CALLBACK (drop_experiment), self,
                           G_CONNECT_SWAPPED);

  tare_measure_form_show_folder (self->form, self->workspace->root);
  adw_status_page_set_description (self->obstacle_page, obstacle);
  show_page (self, obstacle != NULL ? self->obstacle_page : NULL);
  if (obstacle == NULL)
    tare_work_start (
        (TareWork){ tare_errand_load_setup, on_setup_loaded, .owner = self, .workspace = self->workspace });
  GTK_WIDGET_CLASS (tare_measure_dialog_parent_class)->realize (widget);
}

/* A destroyed window lives on while the store is busy for it, so it lets go here rather than in dispose. */
static void
tare_measure_dialog_unrealize (GtkWidget *widget)
{
  TareMeasureDialog *self = TARE_MEASURE_DIALOG (widget);

  drop_experiment (self);
  GTK_WIDGET_CLASS (tare_measure_dialog_parent_class)->unrealize (widget);
}

static void
tare_measure_dialog_finalize (GObject *object)
{
  TareMeasureDialog *self = TARE_MEASURE_DIALOG (object);

  g_clear_pointer (&self->workspace, tare_workspace_unref);
  g_free (self->saved_setup);
  G_OBJECT_CLASS (tare_measure_dialog_parent_class)->finalize (object);
}

static void
tare_measure_dialog_class_init (TareMeasureDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_measure_dialog_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = tare_measure_dialog_close_request;
  widget_class->realize = tare_measure_dialog_realize;
  widget_class->unrealize = tare_measure_dialog_unrealize;

  g_type_ensure (TARE_TYPE_MEASURE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/measure/measure-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, start_button);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, back_button);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, form);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, progress_page);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, failure_page);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, failure_label);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, output_box);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, output_label);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureDialog, obstacle_page);

  gtk_widget_class_install_action (widget_class, "measure.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "measure.cancel", NULL, cancel);
  gtk_widget_class_install_action (widget_class, "measure.back", NULL, go_back);
}

static void
tare_measure_dialog_init (TareMeasureDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->form, "changed", G_CALLBACK (update_start), self, G_CONNECT_SWAPPED);
}

void
tare_measure_dialog_present (GtkWindow *parent, TareState *state)
{
  tare_dialog_present (TARE_TYPE_MEASURE_DIALOG, parent, state);
}
