/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/bisect/bisect-dialog.h"

#include <glib/gi18n.h>

#include "gui/bisect/search-view.h"
#include "gui/export/save.h"
#include "gui/measure/run-dialog.h"
#include "gui/widgets/labels.h"
#include "gui/window/pages.h"
#include "model/commit.h"
#include "report/bisection-report.h"
#include "wording/bisection.h"
#include "workspace/confirmation.h"
#include "workspace/experiment.h"
#include "workspace/session/searching.h"

#define TARE_TYPE_BISECT_DIALOG (tare_bisect_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareBisectDialog, tare_bisect_dialog, TARE, BISECT_DIALOG, TareRunDialog)

typedef enum
{
  TASK_SEARCH,
  TASK_COMPARE, /* the two sides of the answer */
} Task;

struct _TareBisectDialog
{
  TareRunDialog parent_instance;

  Task task;
  TareJob *search; /* at most one of these two runs */
  TareExperiment *experiment;

  /* From the template */
  AdwPreferencesGroup *ends;
  GtkEditable *good;
  GtkEditable *bad;
  TareSearchView *view;
};

G_DEFINE_FINAL_TYPE (TareBisectDialog, tare_bisect_dialog, TARE_TYPE_RUN_DIALOG)

static char *
name_commit (const TareBisectLine *line, guint place)
{
  return tare_format_commit (tare_bisect_line_get_commit (line, place)->id);
}

static gboolean
tare_bisect_dialog_is_complete (TareRunDialog *dialog)
{
  g_autofree char *good = tare_field_copy_text (TARE_BISECT_DIALOG (dialog)->good);
  g_autofree char *bad = tare_field_copy_text (TARE_BISECT_DIALOG (dialog)->bad);

  return *good != '\0' && *bad != '\0';
}

static void
start_search (TareBisectDialog *self, TarePlan *plan, gboolean continues)
{
  const TareBisectLine *left =
      continues ? tare_bisection_get_line (tare_search_view_get (self->view), 0) : NULL;
  g_autofree char *good = continues ? name_commit (left, left->good) : tare_field_copy_text (self->good);
  g_autofree char *bad = continues ? name_commit (left, left->bad) : tare_field_copy_text (self->bad);

  tare_search_view_take (self->view, NULL);
  self->search =
      tare_search_start (good, bad, plan, tare_state_get_policy (tare_dialog_get_state (TARE_DIALOG (self))));
}

static void
start_experiment (TareBisectDialog *self, TarePlan *plan)
{
  const TareBisection *bisection = tare_search_view_get (self->view);
  const TareBisectLine *line = tare_bisection_get_line (bisection, bisection->answer);
  const TareFinding finding = { tare_state_get_policy (tare_dialog_get_state (TARE_DIALOG (self))) };
  char *bad = name_commit (line, line->bad);
  gboolean is_parent = g_str_has_prefix (tare_bisect_line_get_commit (line, line->bad)->parents,
                                         tare_bisect_line_get_commit (line, line->good)->id);

  plan->arms[TARE_ARM_BASELINE].revision =
      is_parent ? g_strconcat (bad, "^", NULL) : name_commit (line, line->good);
  plan->arms[TARE_ARM_CANDIDATE].revision = bad;
  g_clear_pointer (&plan->wanted, tare_result_set_unref); /* the commit may have changed more than this row */
  self->experiment = tare_experiment_start_finding (tare_run_dialog_get_workspace (TARE_RUN_DIALOG (self)),
                                                    plan, NULL, &finding);
}

static void
tare_bisect_dialog_start (TareRunDialog *dialog, TarePlan *plan, gboolean continues)
{
  TareBisectDialog *self = TARE_BISECT_DIALOG (dialog);

  if (self->task == TASK_SEARCH)
    start_search (self, plan, continues);
  else
    start_experiment (self, plan);
}

static void
show_answer (TareBisectDialog *self)
{
  g_autofree char *title = tare_bisection_format_title (tare_search_view_get (self->view));
  g_autofree char *cost = tare_bisection_describe_cost (tare_search_view_get (self->view));

  tare_run_dialog_show_progress (TARE_RUN_DIALOG (self), title, 1, cost);
  tare_search_view_show_answer (self->view);
}

static void
show_search (TareBisectDialog *self, gboolean is_stopped)
{
  const TareBisection *bisection = tare_search_view_get (self->view);
  double fraction;
  g_autofree char *activity = tare_bisection_describe_progress (bisection, &fraction);
  g_autofree char *stop = is_stopped ? tare_bisection_describe_stop (bisection) : NULL;
  g_autofree char *cost = tare_bisection_describe_cost (bisection);

  tare_run_dialog_show_progress (TARE_RUN_DIALOG (self), is_stopped ? stop : activity, fraction, cost);
}

static void
conclude_search (TareBisectDialog *self, const TareJobEnd *end)
{
  TareRunDialog *dialog = TARE_RUN_DIALOG (self);
  const TareBisection *so_far = tare_search_view_get (self->view);
  gboolean keeps = g_error_matches (end->error, G_IO_ERROR, G_IO_ERROR_CANCELLED) && so_far != NULL
                   && tare_bisect_line_has_suspects (tare_bisection_get_line (so_far, 0));

  if (end->result != NULL)
    {
      tare_search_view_take (self->view, tare_bisection_copy (end->result));
      show_answer (self);
    }
  else if (keeps)
    {
      show_search (self, TRUE);
      tare_search_view_show_stop (self->view);
      tare_run_dialog_offer_to_continue (dialog);
    }
  tare_run_dialog_end (dialog, keeps ? NULL : end->error, end->last_output);
}

static void
look_at_search (TareBisectDialog *self)
{
  const TareJobEnd *end = tare_job_get_end (self->search);
  TareBisection *news = tare_job_take_report (self->search);

  if (news != NULL)
    {
      tare_search_view_take (self->view, news);
      show_search (self, FALSE);
    }
  if (end != NULL)
    conclude_search (self, end);
}

/* The answer took long to find, so it stays in sight if the experiment comes to nothing. */
static void
look_at_experiment (TareBisectDialog *self)
{
  TareProgress progress;
  const TareExperimentEnd *end = tare_experiment_wait (self->experiment, 0, &progress);
  GtkWindow *window = GTK_WINDOW (self);

  if (end == NULL)
    {
      tare_run_dialog_show_stage (TARE_RUN_DIALOG (self), &progress);
      return;
    }

  gboolean is_stored = end->error == NULL;

  if (is_stored)
    {
      tare_state_compare_stored (tare_dialog_get_state (TARE_DIALOG (self)), end->ids[TARE_ARM_BASELINE],
                                 end->ids[TARE_ARM_CANDIDATE]);
      tare_pages_show (GTK_WIDGET (gtk_window_get_transient_for (window)), "compare");
    }
  else if (!g_error_matches (end->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    tare_dialog_show_error (window, _ ("Could Not Compare the Commits"), end->error);
  self->task = TASK_SEARCH;
  show_answer (self);

  g_autoptr (GtkWindow) held = g_object_ref (window);

  tare_run_dialog_end (TARE_RUN_DIALOG (self), NULL, NULL);
  if (is_stored)
    gtk_window_close (held);
}

static void
tare_bisect_dialog_look_in (TareRunDialog *dialog)
{
  TareBisectDialog *self = TARE_BISECT_DIALOG (dialog);

  if (self->search != NULL)
    look_at_search (self);
  else
    look_at_experiment (self);
}

static void
tare_bisect_dialog_stop (TareRunDialog *dialog)
{
  TareBisectDialog *self = TARE_BISECT_DIALOG (dialog);

  if (self->search != NULL)
    tare_job_stop (self->search);
  else
    tare_experiment_stop (self->experiment);
}

static void
tare_bisect_dialog_drop (TareRunDialog *dialog)
{
  g_clear_pointer (&TARE_BISECT_DIALOG (dialog)->search, tare_job_free);
  g_clear_pointer (&TARE_BISECT_DIALOG (dialog)->experiment, tare_experiment_free);
}

static void
compare (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareBisectDialog *self = TARE_BISECT_DIALOG (widget);

  self->task = TASK_COMPARE;
  if (tare_run_dialog_start (TARE_RUN_DIALOG (self)))
    tare_search_view_hide_offers (self->view);
  else
    self->task = TASK_SEARCH;
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const TareBisectionReport report = { tare_search_view_get (TARE_BISECT_DIALOG (widget)->view) };

  tare_export_copy_markdown (TARE_DIALOG (widget), tare_render_bisection, &report);
}

static void
tare_bisect_dialog_class_init (TareBisectDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TareRunDialogClass *run_class = TARE_RUN_DIALOG_CLASS (klass);

  run_class->is_complete = tare_bisect_dialog_is_complete;
  run_class->start = tare_bisect_dialog_start;
  run_class->look_in = tare_bisect_dialog_look_in;
  run_class->stop = tare_bisect_dialog_stop;
  run_class->drop = tare_bisect_dialog_drop;
  run_class->stop_keeps = TRUE;

  g_type_ensure (TARE_TYPE_SEARCH_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/bisect/bisect-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareBisectDialog, ends);
  gtk_widget_class_bind_template_child (widget_class, TareBisectDialog, good);
  gtk_widget_class_bind_template_child (widget_class, TareBisectDialog, bad);
  gtk_widget_class_bind_template_child (widget_class, TareBisectDialog, view);
  gtk_widget_class_bind_template_callback (widget_class, tare_run_dialog_options_changed);
  gtk_widget_class_install_action (widget_class, "bisect.compare", NULL, compare);
  gtk_widget_class_install_action (widget_class, "bisect.copy", NULL, copy);
}

static void
tare_bisect_dialog_init (TareBisectDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_revision (GtkEditable *field, const char *commit)
{
  g_autofree char *text = tare_format_commit (commit);

  gtk_editable_set_text (field, text);
}

static void
present (TareBisectDialog *self, const char *name, const char *good, const char *bad)
{
  g_autofree char *description = g_markup_printf_escaped (
      _ ("“%s” is measured at commits between these two. Each is built in a temporary folder, without your "
         "uncommitted changes."),
      name);

  adw_preferences_group_set_description (self->ends, description);
  show_revision (self->good, good);
  show_revision (self->bad, bad);
  gtk_window_present (GTK_WINDOW (self));
}

void
tare_bisect_dialog_present_row (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                                const TareRow *row)
{
  TareBisectDialog *self = tare_run_dialog_new (TARE_TYPE_BISECT_DIALOG, parent, state);

  tare_run_dialog_follow_row (TARE_RUN_DIALOG (self), comparison, row);
  present (self, row->name, tare_confirmation_get_commit (comparison, row),
           tare_search_get_bad_commit (comparison));
}

void
tare_bisect_dialog_present (GtkWindow *parent, TareState *state, const TareResultSet *wanted,
                            const char *good, const char *bad)
{
  TareBisectDialog *self = tare_run_dialog_new (TARE_TYPE_BISECT_DIALOG, parent, state);

  tare_run_dialog_follow_set (TARE_RUN_DIALOG (self), wanted);
  present (self, tare_result_set_get_series (wanted, 0)->name, good, bad);
}
