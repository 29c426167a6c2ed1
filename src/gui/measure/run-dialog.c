/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/measure/run-dialog.h"

#include <glib/gi18n.h>

#include "gui/measure/measure-form.h"
#include "workspace/config/config.h"
#include "workspace/confirmation.h"
#include "workspace/experiment.h"
#include "workspace/recipes.h"
#include "workspace/session/errands.h"

/* In ms. Drawing takes processor time from the commands, so the progress page has no animation either. */
#define REFRESH_INTERVAL 250

typedef struct
{
  /* Owned */
  TareWorkspace *workspace;
  TareResultSet *wanted; /* NULL unless it follows rows */
  char *saved_setup;     /* NULL until it is loaded */
  gboolean repeats;      /* the commands are those of the experiment on show */
  guint refresh_source;  /* 0 unless the work runs */
  gint64 started_at;     /* as if work that is continued had never paused */
  GTimeSpan time_spent;
  gboolean can_continue;
  gboolean closes_when_stopped;

  /* From the template */
  GtkButton *cancel_button;
  GtkButton *start_button;
  GtkWidget *back_button;
  GtkWidget *pages;
  TareMeasureForm *form;
  GtkWidget *progress_page;
  GtkWidget *icon;
  GtkLabel *stage;
  GtkWidget *hint;
  GtkProgressBar *progress_bar;
  AdwBin *view;
  GtkWidget *failure_page;
  GtkLabel *failure_label;
  GtkWidget *output_box;
  GtkLabel *output_label;
  AdwStatusPage *obstacle_page;
} TareRunDialogPrivate;

enum
{
  PROP_OPTIONS = 1,
  PROP_VIEW,
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TareRunDialog, tare_run_dialog, TARE_TYPE_DIALOG)

static void
label_button (GtkButton *button, const char *label, const char *tooltip)
{
  gtk_button_set_label (button, label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), tooltip);
}

static void
update_buttons (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  const TareRunDialogClass *klass = TARE_RUN_DIALOG_GET_CLASS (self);
  gboolean is_running = priv->refresh_source != 0;
  gboolean has_ended = !is_running && gtk_widget_get_visible (priv->progress_page);
  gboolean can_start = gtk_widget_get_visible (GTK_WIDGET (priv->form)) || (has_ended && priv->can_continue);

  if (has_ended)
    label_button (priv->cancel_button, _ ("_Close"), _ ("Go back to the results"));
  else if (is_running && klass->stop_keeps)
    label_button (priv->cancel_button, _ ("S_top"), _ ("Stop, and keep what has been measured"));
  else
    label_button (priv->cancel_button, _ ("_Cancel"), _ ("Stop without storing anything"));
  if (priv->can_continue)
    label_button (priv->start_button, _ ("C_ontinue"), _ ("Go on from what has been measured"));
  else
    label_button (priv->start_button, _ ("_Start"), _ ("Run these commands and compare the results"));

  gtk_widget_set_visible (GTK_WIDGET (priv->start_button), can_start);
  gtk_widget_set_visible (priv->back_button, has_ended || gtk_widget_get_visible (priv->failure_page));
  gtk_widget_set_visible (priv->hint, is_running);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "run.start",
                                 can_start && tare_measure_form_is_complete (priv->form)
                                     && (klass->is_complete == NULL || klass->is_complete (self)));
}

/* Unlike a stack's, the other pages are hidden from screen readers too. */
static void
show_page (TareRunDialog *self, gpointer page)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  for (GtkWidget *child = gtk_widget_get_first_child (priv->pages); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, child == page);
  update_buttons (self);
}

static void
show_form (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  show_page (self, priv->form);
  tare_measure_form_focus_command (priv->form);
}

static void
show_failure (TareRunDialog *self, const GError *error, const char *output)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  g_autofree char *message = g_utf8_make_valid (error->message, -1);

  gtk_label_set_text (priv->failure_label, message);
  gtk_label_set_text (priv->output_label, output != NULL ? output : "");
  gtk_widget_set_visible (priv->output_box, output != NULL);
  show_page (self, priv->failure_page);
  gtk_widget_grab_focus (priv->back_button);
}

/* Each harness of a project has a set-up of its own. */
static const char *
get_setup_name (const TareRunDialogPrivate *priv)
{
  if (priv->wanted == NULL)
    return NULL;
  return priv->wanted->format != NULL ? priv->wanted->format : "";
}

/* An untouched proposal is not kept, since the next rows may need another. A store that fails here is
 * reported when there are results to keep. */
static void
save_setup (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  g_autofree char *setup = tare_measure_form_save (priv->form);
  gboolean is_proposal = !priv->repeats && tare_measure_form_holds_proposal (priv->form);

  if (priv->saved_setup == NULL || g_str_equal (setup, priv->saved_setup))
    return;
  tare_work_start ((TareWork){ tare_errand_save_setup, .workspace = priv->workspace,
                               .text = is_proposal ? NULL : setup, .data = g_strdup (get_setup_name (priv)),
                               .free_data = g_free });
  g_free (priv->saved_setup);
  priv->saved_setup = g_steal_pointer (&setup);
}

static void
on_setup_loaded (gpointer self, TareWork *work)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  if (!gtk_widget_get_realized (self))
    return;
  if (work->result != NULL && !priv->repeats)
    tare_measure_form_restore (priv->form, work->result);
  priv->saved_setup = tare_measure_form_save (priv->form);
  show_form (self);
}

/* Waits for the clean-up, so that quitting leaves no process or worktree behind. */
static void
drop_work (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  if (priv->refresh_source == 0)
    return;
  g_clear_handle_id (&priv->refresh_source, g_source_remove);
  TARE_RUN_DIALOG_GET_CLASS (self)->drop (self);
  tare_state_hold_watching (tare_dialog_get_state (TARE_DIALOG (self)), FALSE);
}

static gboolean
refresh (gpointer self)
{
  TARE_RUN_DIALOG_GET_CLASS (self)->look_in (self);
  return G_SOURCE_CONTINUE;
}

gboolean
tare_run_dialog_start (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (TareConfig) config = tare_config_load (priv->workspace->config_path, FALSE, &error);

  if (config == NULL)
    {
      show_failure (self, error, NULL);
      return FALSE;
    }

  TarePlan *plan = tare_plan_new (priv->workspace->root);

  plan->read_options = tare_read_options_copy (config->read_options);
  plan->wanted = priv->wanted != NULL ? tare_result_set_ref (priv->wanted) : NULL;
  tare_measure_form_fill_plan (priv->form, plan);
  if (plan->wanted != NULL)
    tare_confirmation_recall_clock (plan, plan->wanted);
  save_setup (self);

  /* The commands may rewrite the watched file with every execution. */
  tare_state_hold_watching (tare_dialog_get_state (TARE_DIALOG (self)), TRUE);
  priv->started_at = g_get_monotonic_time () - (priv->can_continue ? priv->time_spent : 0);
  priv->refresh_source = g_timeout_add (REFRESH_INTERVAL, refresh, self);
  tare_run_dialog_show_stage (self, &(TareProgress){ TARE_STAGE_PREPARING });
  TARE_RUN_DIALOG_GET_CLASS (self)->start (self, plan, priv->can_continue);
  priv->can_continue = FALSE;
  show_page (self, priv->progress_page);
  gtk_widget_grab_focus (GTK_WIDGET (priv->cancel_button));
  return TRUE;
}

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tare_run_dialog_start (TARE_RUN_DIALOG (widget));
}

static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareRunDialog *self = TARE_RUN_DIALOG (widget);
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  if (priv->refresh_source != 0)
    TARE_RUN_DIALOG_GET_CLASS (self)->stop (self);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  show_form (TARE_RUN_DIALOG (widget));
}

static gboolean
tare_run_dialog_close_request (GtkWindow *window)
{
  TareRunDialog *self = TARE_RUN_DIALOG (window);
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  if (priv->refresh_source != 0)
    {
      priv->closes_when_stopped = TRUE;
      TARE_RUN_DIALOG_GET_CLASS (self)->stop (self);
      return GDK_EVENT_STOP;
    }
  save_setup (self);
  return GTK_WINDOW_CLASS (tare_run_dialog_parent_class)->close_request (window);
}

static void
tare_run_dialog_realize (GtkWidget *widget)
{
  TareRunDialog *self = TARE_RUN_DIALOG (widget);
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  const char *obstacle = tare_experiment_find_obstacle ();

  g_signal_connect_object (g_application_get_default (), "shutdown", G_CALLBACK (drop_work), self,
                           G_CONNECT_SWAPPED);
  tare_measure_form_show_folder (priv->form, priv->workspace->root);
  adw_status_page_set_description (priv->obstacle_page, obstacle);
  show_page (self, obstacle != NULL ? priv->obstacle_page : NULL);
  if (obstacle == NULL)
    tare_work_start ((TareWork){ tare_errand_load_setup, on_setup_loaded, .owner = self,
                                 .workspace = priv->workspace, .data = g_strdup (get_setup_name (priv)),
                                 .free_data = g_free });
  GTK_WIDGET_CLASS (tare_run_dialog_parent_class)->realize (widget);
}

/* A destroyed window lives on while the store is busy for it, so it lets go here rather than in dispose. */
static void
tare_run_dialog_unrealize (GtkWidget *widget)
{
  drop_work (TARE_RUN_DIALOG (widget));
  GTK_WIDGET_CLASS (tare_run_dialog_parent_class)->unrealize (widget);
}

static void
tare_run_dialog_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (TARE_RUN_DIALOG (object));

  if (id == PROP_OPTIONS)
    {
      tare_measure_form_add_options (priv->form, g_value_get_object (value));
      return;
    }
  adw_bin_set_child (priv->view, g_value_get_object (value));
  gtk_widget_set_visible (GTK_WIDGET (priv->view), TRUE);
  gtk_widget_set_visible (priv->icon, FALSE);
  gtk_widget_set_valign (priv->progress_page, GTK_ALIGN_FILL);
}

static void
tare_run_dialog_finalize (GObject *object)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (TARE_RUN_DIALOG (object));

  g_clear_pointer (&priv->workspace, tare_workspace_unref);
  g_clear_pointer (&priv->wanted, tare_result_set_unref);
  g_free (priv->saved_setup);
  G_OBJECT_CLASS (tare_run_dialog_parent_class)->finalize (object);
}

static void
tare_run_dialog_class_init (TareRunDialogClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = tare_run_dialog_set_property;
  object_class->finalize = tare_run_dialog_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = tare_run_dialog_close_request;
  widget_class->realize = tare_run_dialog_realize;
  widget_class->unrealize = tare_run_dialog_unrealize;
  g_object_class_install_property (object_class, PROP_OPTIONS,
                                   g_param_spec_object ("options", NULL, NULL, GTK_TYPE_WIDGET, flags));
  g_object_class_install_property (object_class, PROP_VIEW,
                                   g_param_spec_object ("view", NULL, NULL, GTK_TYPE_WIDGET, flags));

  g_type_ensure (TARE_TYPE_MEASURE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/measure/run-dialog.ui");
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, cancel_button);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, start_button);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, back_button);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, pages);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, form);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, progress_page);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, icon);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, stage);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, hint);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, progress_bar);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, view);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, failure_page);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, failure_label);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, output_box);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, output_label);
  gtk_widget_class_bind_template_child_private (widget_class, TareRunDialog, obstacle_page);

  gtk_widget_class_install_action (widget_class, "run.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "run.cancel", NULL, cancel);
  gtk_widget_class_install_action (widget_class, "run.back", NULL, go_back);
}

static void
tare_run_dialog_init (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (priv->form, "changed", G_CALLBACK (tare_run_dialog_options_changed), self,
                           G_CONNECT_SWAPPED);
}

gpointer
tare_run_dialog_new (GType type, GtkWindow *parent, TareState *state)
{
  TareRunDialog *self = TARE_RUN_DIALOG (tare_dialog_new (type, parent, state));
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  priv->workspace = tare_workspace_ref (tare_state_get_workspace (state));
  return self;
}

void
tare_run_dialog_follow_set (TareRunDialog *self, const TareResultSet *wanted)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  g_autoptr (TarePlan) plan = tare_plan_new (priv->workspace->root);

  priv->wanted = tare_result_set_ref (wanted);
  priv->repeats = tare_confirmation_recall (plan, wanted);
  if (!priv->repeats && !tare_recipe_propose (plan, wanted))
    tare_confirmation_guess (plan, wanted);
  if (TARE_RUN_DIALOG_GET_CLASS (self)->adapt != NULL)
    TARE_RUN_DIALOG_GET_CLASS (self)->adapt (self, plan);
  tare_measure_form_propose (priv->form, plan);
}

void
tare_run_dialog_follow_rows (TareRunDialog *self, const TareComparison *comparison, const GPtrArray *rows)
{
  g_autoptr (TarePlan) plan = tare_plan_new (".");

  tare_confirmation_choose_rows (plan, comparison, rows);
  tare_run_dialog_follow_set (self, plan->wanted);
}

void
tare_run_dialog_follow_row (TareRunDialog *self, const TareComparison *comparison, const TareRow *row)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  g_ptr_array_add (rows, (gpointer) row);
  tare_run_dialog_follow_rows (self, comparison, rows);
}

TareWorkspace *
tare_run_dialog_get_workspace (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  return priv->workspace;
}

void
tare_run_dialog_options_changed (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;
  priv->can_continue = FALSE;
  update_buttons (self);
}

void
tare_run_dialog_offer_to_continue (TareRunDialog *self)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  priv->can_continue = TRUE;
  update_buttons (self);
}

void
tare_run_dialog_show_progress (TareRunDialog *self, const char *stage, double fraction, const char *detail)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);

  gtk_label_set_text (priv->stage, stage);
  gtk_progress_bar_set_fraction (priv->progress_bar, fraction);
  gtk_progress_bar_set_text (priv->progress_bar, detail != NULL ? detail : " ");
}

void
tare_run_dialog_show_stage (TareRunDialog *self, const TareProgress *progress)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  gint64 now = g_get_monotonic_time ();
  g_autofree char *stage = tare_progress_describe (progress);
  g_autofree char *time_left = tare_progress_describe_time_left (progress, now);
  g_autofree char *time_spent = tare_progress_describe_time_spent (now - priv->started_at);

  priv->time_spent = now - priv->started_at;
  tare_run_dialog_show_progress (self, stage, tare_progress_get_fraction (progress),
                                 time_left != NULL ? time_left : time_spent);
}

void
tare_run_dialog_end (TareRunDialog *self, const GError *error, const char *last_output)
{
  TareRunDialogPrivate *priv = tare_run_dialog_get_instance_private (self);
  gboolean has_succeeded = error == NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_form (self);
  else if (!has_succeeded)
    show_failure (self, error, last_output);
  drop_work (self);
  update_buttons (self);
  if (priv->closes_when_stopped || (has_succeeded && adw_bin_get_child (priv->view) == NULL))
    gtk_window_close (GTK_WINDOW (self));
}
