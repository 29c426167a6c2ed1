/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/run-notices.h"

#include <glib/gi18n.h>

#include "workspace/session/promoter.h"
#include "workspace/unity-project.h"

struct _TareRunNotices
{
  GtkBox parent_instance;

  GtkWidget *variants;
  GtkWidget *same_code;
  GtkWidget *far_run;
  GtkLabel *far_run_label;
  GtkWidget *missed;
  GtkLabel *missed_label;
  GtkWidget *no_project;
};

G_DEFINE_FINAL_TYPE (TareRunNotices, tare_run_notices, GTK_TYPE_BOX)

void
tare_run_notices_show (TareRunNotices *self, const TareOutcome *outcome)
{
  const TareRuns *runs = &outcome->runs;
  gboolean is_same_code = outcome->has_same_code && tare_deed_applies (TARE_DEED_ADD_TO_BASELINE, outcome);
  gboolean has_variants = outcome->request->variants_key != NULL;
  gboolean lacks_project = tare_unity_is_data_path (outcome->request->workspace->root);
  g_autofree char *far_run = g_strdup_printf (
      runs->is_code_known
          ? _ ("Run %u stands far from the others. The code may have changed in a way that git cannot see.")
          : _ ("Run %u stands far from the others. The code may have changed in between."),
      runs->far_run);
  g_autofree char *missed =
      g_strdup_printf (ngettext ("%u run was overwritten before it could be read. Pause between runs, or "
                                 "give each its own file in a folder.",
                                 "%u runs were overwritten before they could be read. Pause between runs, or "
                                 "give each its own file in a folder.",
                                 runs->n_missed),
                       runs->n_missed);

  gtk_label_set_text (self->far_run_label, far_run);
  gtk_label_set_text (self->missed_label, missed);
  gtk_widget_set_visible (self->variants, has_variants);
  gtk_widget_set_visible (self->same_code, is_same_code);
  gtk_widget_set_visible (self->far_run, runs->far_run > 0);
  gtk_widget_set_visible (self->missed, runs->n_missed > 0);
  gtk_widget_set_visible (self->no_project, lacks_project);
  gtk_widget_set_visible (GTK_WIDGET (self), has_variants || is_same_code || runs->far_run > 0
                                                 || runs->n_missed > 0 || lacks_project);
}

static void
tare_run_notices_class_init (TareRunNoticesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/run-notices.ui");
  gtk_widget_class_bind_template_child (widget_class, TareRunNotices, variants);
  gtk_widget_class_bind_template_child (widget_class, TareRunNotices, same_code);
  gtk_widget_class_bind_template_child (widget_class, TareRunNotices, far_run);
  gtk_widget_class_bind_template_child (widget_class, TareRunNotices, far_run_label);
  gtk_widget_class_bind_template_child (widget_class, TareRunNotices, missed);
  gtk_widget_class_bind_template_child (widget_class, TareRunNotices, missed_label);
  gtk_widget_class_bind_template_child (widget_class, TareRunNotices, no_project);
}

static void
tare_run_notices_init (TareRunNotices *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
