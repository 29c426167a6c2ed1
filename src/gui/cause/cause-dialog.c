/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/cause/cause-dialog.h"

#include <glib/gi18n.h>

#include "gui/cause/cause-table.h"
#include "gui/cause/flame-view.h"
#include "gui/cause/profile-chooser.h"
#include "gui/cause/profiling-dialog.h"
#include "gui/export/save.h"
#include "gui/widgets/dialog.h"
#include "gui/widgets/file-chooser.h"
#include "gui/widgets/tone.h"
#include "plot/export/sheet.h"
#include "profile/recorded.h"
#include "report/explanation-report.h"
#include "wording/advice.h"
#include "wording/explanation.h"
#include "workspace/session/explaining.h"

#define TARE_TYPE_CAUSE_DIALOG (tare_cause_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareCauseDialog, tare_cause_dialog, TARE, CAUSE_DIALOG, TareDialog)

struct _TareCauseDialog
{
  TareDialog parent_instance;

  /* Owned */
  TareComparison *comparison; /* these two are NULL unless it is about one benchmark */
  const TareRow *row;
  TareWork *reading;
  TareCallTree *tree;
  gboolean awaits_recording;

  /* From the template */
  GtkWidget *back_button;
  GtkWidget *title;
  GtkWidget *switcher;
  GtkToggleButton *functions_button;
  GtkToggleButton *flame_button;
  GtkWidget *exports;
  GtkWidget *start_page;
  GtkWidget *record_button;
  TareProfileChooser *before;
  TareProfileChooser *after;
  GtkLabel *problem;
  GtkWidget *busy_page;
  GtkWidget *result_page;
  GtkLabel *headline;
  GtkLabel *basis;
  AdwBin *table;
  TareFlameView *flame;
};

G_DEFINE_FINAL_TYPE (TareCauseDialog, tare_cause_dialog, TARE_TYPE_DIALOG)

static TareState *
get_state (TareCauseDialog *self)
{
  return tare_dialog_get_state (TARE_DIALOG (self));
}

/* Unlike a stack's, the other pages are hidden from screen readers too. */
static void
show_page (TareCauseDialog *self, GtkWidget *page)
{
  static const char *const actions[] = { "cause.copy-markdown", "cause.save-flame", "cause.search",
                                         "cause.view" };
  GtkWidget *pages[] = { self->start_page, self->busy_page, self->result_page };
  gboolean has_result = page == self->result_page;

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    gtk_widget_set_visible (pages[i], pages[i] == page);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i], has_result);
  gtk_widget_set_visible (self->back_button, page != self->start_page);
  gtk_widget_set_visible (self->title, !has_result);
  gtk_widget_set_visible (self->switcher, has_result);
  gtk_widget_set_visible (self->exports, has_result);
  gtk_spinner_set_spinning (GTK_SPINNER (self->busy_page), page == self->busy_page);
}

static void
drop_result (TareCauseDialog *self)
{
  tare_work_cancel (&self->reading);
  adw_bin_set_child (self->table, NULL);
  tare_flame_view_set_tree (self->flame, NULL);
  g_clear_pointer (&self->tree, tare_call_tree_free);
}

static void
show_start (TareCauseDialog *self, const GError *problem)
{
  g_autofree char *message = g_utf8_make_valid (problem != NULL ? problem->message : "", -1);

  gtk_label_set_text (self->problem, message);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
  show_page (self, self->start_page);
  gtk_widget_grab_focus (self->record_button);
  drop_result (self);
}

static void
show_function (GtkWidget *widget, const TareFunction *function)
{
  TareCauseDialog *self = TARE_CAUSE_DIALOG (widget);

  gtk_toggle_button_set_active (self->flame_button, TRUE);
  tare_flame_view_show_function (self->flame, function);
}

static void
on_explained (gpointer owner, TareWork *work)
{
  TareCauseDialog *self = owner;

  if (work->error != NULL)
    {
      show_start (self, work->error);
      return;
    }
  self->tree = g_steal_pointer (&work->result);

  const TareExplanation *explanation = tare_call_tree_get_explanation (self->tree);
  g_autofree char *headline = tare_explanation_describe_headline (explanation);
  g_autofree char *basis = tare_explanation_describe_basis (explanation);

  gtk_label_set_text (self->headline, headline);
  tare_widget_set_tone (GTK_WIDGET (self->headline), tare_explanation_get_tone (explanation));
  gtk_label_set_text (self->basis, basis);
  adw_bin_set_child (self->table, tare_cause_table_new (explanation, show_function, GTK_WIDGET (self)));
  tare_flame_view_set_tree (self->flame, self->tree);
  gtk_toggle_button_set_active (self->functions_button, TRUE);
  show_page (self, self->result_page);
  gtk_widget_grab_focus (GTK_WIDGET (self->functions_button));
}

/* Takes @paths, which are NULL for the profiles of what is on show. */
static void
explain (TareCauseDialog *self, GStrv paths)
{
  self->awaits_recording = FALSE;
  show_page (self, self->busy_page);
  drop_result (self);
  tare_state_run (get_state (self),
                  (TareWork){ paths != NULL ? tare_explain_paths : tare_explain_outcome, on_explained,
                              TARE_WORK_ENDLESS, .slot = &self->reading, .owner = self, .data = paths,
                              .free_data = (GDestroyNotify) g_strfreev });
}

static void
explain_chosen (TareCauseDialog *self)
{
  const char *paths[] = { tare_profile_chooser_get_path (self->before),
                          tare_profile_chooser_get_path (self->after), NULL };

  if (paths[0] != NULL && paths[1] != NULL)
    explain (self, g_strdupv ((GStrv) paths));
}

static void
on_profiles_chosen (TareCauseDialog *self, TareProfileChooser *chooser)
{
  g_autofree char *folder = g_path_get_dirname (tare_profile_chooser_get_path (chooser));

  tare_profile_chooser_set_folder (self->before, folder);
  tare_profile_chooser_set_folder (self->after, folder);
  explain_chosen (self);
}

static void
record (TareCauseDialog *self)
{
  self->awaits_recording = TRUE;
  tare_profiling_dialog_present (GTK_WINDOW (self), get_state (self), self->comparison, self->row);
}

static void
go_back (TareCauseDialog *self)
{
  show_start (self, NULL);
}

static void
choose_view (GtkWidget *widget, const char *action, GVariant *is_flame)
{
  TareCauseDialog *self = TARE_CAUSE_DIALOG (widget);

  gtk_toggle_button_set_active (
      g_variant_get_boolean (is_flame) ? self->flame_button : self->functions_button, TRUE);
  gtk_widget_grab_focus (g_variant_get_boolean (is_flame) ? GTK_WIDGET (self->flame)
                                                          : GTK_WIDGET (self->functions_button));
}

static void
search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_toggle_button_set_active (TARE_CAUSE_DIALOG (widget)->flame_button, TRUE);
  tare_flame_view_focus_search (TARE_CAUSE_DIALOG (widget)->flame);
}

static void
copy_markdown (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tare_export_copy_markdown (TARE_DIALOG (widget), tare_render_explanation,
                             tare_call_tree_get_explanation (TARE_CAUSE_DIALOG (widget)->tree));
}

static void
on_flame_path_chosen (GtkWidget *widget, const char *path)
{
  TareCauseDialog *self = TARE_CAUSE_DIALOG (widget);
  TareImageFormat format = TARE_IMAGE_SVG;
  g_autoptr (GError) error = NULL;

  if (self->tree == NULL)
    return;
  if (tare_image_format_from_path (path, &format, &error))
    tare_image_write (path, tare_sheet_render_flame (tare_flame_view_get_flame (self->flame), format, &error),
                      &error);
  tare_save_announce (GTK_WINDOW (self), get_state (self), path, error);
}

static void
save_flame (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tare_file_chooser_save (widget, _ ("Save Flame Graph as SVG or PNG"), "flame.svg",
                          g_cclosure_new (G_CALLBACK (on_flame_path_chosen), NULL, NULL));
}

static void
tare_cause_dialog_state_changed (TareDialog *dialog)
{
  TareCauseDialog *self = TARE_CAUSE_DIALOG (dialog);

  if (self->awaits_recording && tare_outcome_has_profiles (tare_state_get_outcome (get_state (self))))
    explain (self, NULL);
}

static void
tare_cause_dialog_unrealize (GtkWidget *widget)
{
  drop_result (TARE_CAUSE_DIALOG (widget));
  GTK_WIDGET_CLASS (tare_cause_dialog_parent_class)->unrealize (widget);
}

static void
tare_cause_dialog_finalize (GObject *object)
{
  g_clear_pointer (&TARE_CAUSE_DIALOG (object)->comparison, tare_comparison_unref);
  G_OBJECT_CLASS (tare_cause_dialog_parent_class)->finalize (object);
}

static void
bind_template (GtkWidgetClass *widget_class)
{
  g_type_ensure (TARE_TYPE_FLAME_VIEW);
  g_type_ensure (TARE_TYPE_PROFILE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/cause/cause-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, back_button);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, title);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, switcher);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, functions_button);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, flame_button);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, exports);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, start_page);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, record_button);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, before);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, after);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, busy_page);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, result_page);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, headline);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, basis);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, table);
  gtk_widget_class_bind_template_child (widget_class, TareCauseDialog, flame);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
  gtk_widget_class_bind_template_callback (widget_class, record);
  gtk_widget_class_bind_template_callback (widget_class, on_profiles_chosen);
}

static void
tare_cause_dialog_class_init (TareCauseDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_cause_dialog_finalize;
  TARE_DIALOG_CLASS (klass)->state_changed = tare_cause_dialog_state_changed;
  widget_class->unrealize = tare_cause_dialog_unrealize;
  bind_template (widget_class);

  gtk_widget_class_install_action (widget_class, "cause.view", "b", choose_view);
  gtk_widget_class_install_action (widget_class, "cause.search", NULL, search);
  gtk_widget_class_install_action (widget_class, "cause.copy-markdown", NULL, copy_markdown);
  gtk_widget_class_install_action (widget_class, "cause.save-flame", NULL, save_flame);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_1, GDK_ALT_MASK, "cause.view", "b", FALSE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_2, GDK_ALT_MASK, "cause.view", "b", TRUE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "cause.search", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "cause.save-flame", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "cause.copy-markdown", NULL);
}

static void
tare_cause_dialog_init (TareCauseDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static TareCauseDialog *
present (GtkWindow *parent, TareState *state)
{
  TareCauseDialog *self = TARE_CAUSE_DIALOG (tare_dialog_new (TARE_TYPE_CAUSE_DIALOG, parent, state));

  tare_profile_chooser_set_folder (self->before, tare_state_get_workspace (state)->root);
  tare_profile_chooser_set_folder (self->after, tare_state_get_workspace (state)->root);
  show_start (self, NULL);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

gboolean
tare_cause_dialog_suits (const TareComparison *comparison, const TareRow *row)
{
  return tare_row_calls_for_profiles (row) || tare_comparison_has_profiles (comparison);
}

void
tare_cause_dialog_present (GtkWindow *parent, TareState *state)
{
  const TareComparison *comparison = tare_state_get_comparison (state);
  const TareRow *row = comparison != NULL ? tare_comparison_find_pressing_row (comparison) : NULL;

  tare_cause_dialog_present_row (parent, state, comparison,
                                 row != NULL && row->verdict == TARE_VERDICT_REGRESSION ? row : NULL);
}

void
tare_cause_dialog_present_row (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                               const TareRow *row)
{
  TareCauseDialog *self = present (parent, state);

  self->comparison = row != NULL ? tare_comparison_ref (comparison) : NULL;
  self->row = row;
  if (tare_outcome_has_profiles (tare_state_get_outcome (state)))
    explain (self, NULL);
}

void
tare_cause_dialog_present_files (GtkWindow *parent, TareState *state, const char *before, const char *after)
{
  explain (present (parent, state), g_strdupv ((char *[]){ (char *) before, (char *) after, NULL }));
}
