/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/intervals.h"

#include <glib/gi18n.h>

#include "gui/charts/canvas.h"
#include "gui/detail/labels.h"
#include "plot/views/gauges.h"
#include "wording/assessment.h"
#include "wording/numbers.h"

#define LABEL_CHARACTERS 19

typedef struct
{
  TareIntervals *owner;
  TareAssessment assessment;
  GtkWidget *box;
  GtkLabel *title;
  GtkLabel *badge;
  GtkLabel *figures;
  GtkLabel *basis;
  GtkWidget *chart;
} Line;

struct _TareIntervals
{
  GtkBox parent_instance;

  Line lines[TARE_MAX_ASSESSMENTS]; /* those with an interval; created as they are first needed */
  guint n_lines;
  TareRange range;

  GtkLabel *heading;
  GtkBox *list;
  GtkSizeGroup *label_sizes;
  GtkWidget *axis_line;
  TareCanvas *axis;
  GtkLabel *welch_absence;
  GtkLabel *paired_absence;
  GtkWidget *pairing;
  GtkWidget *pair_button;
};

G_DEFINE_FINAL_TYPE (TareIntervals, tare_intervals, GTK_TYPE_BOX)

static TareScene *
lay_out_line (gpointer data, const TarePlotStyle *style, double width, double height)
{
  Line *line = data;

  return tare_assessment_lay_out (&line->assessment, line->owner->range, style, width, height);
}

static TareScene *
lay_out_axis (gpointer data, const TarePlotStyle *style, double width, double height)
{
  return tare_change_axis_lay_out (TARE_INTERVALS (data)->range, style, width, height);
}

static void
create_line (TareIntervals *self, Line *line)
{
  GtkWidget *labels = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *figures = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  *line = (Line){
    .owner = self,
    .box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
    .title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.f, NULL),
    .badge = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL),
    .figures = g_object_new (GTK_TYPE_LABEL, "xalign", 0.f, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
    .basis = tare_label_new_wrapping ("dim-label"),
    .chart = tare_canvas_new (lay_out_line, line),
  };
  gtk_label_set_max_width_chars (line->basis, LABEL_CHARACTERS);
  gtk_widget_add_css_class (GTK_WIDGET (line->badge), "badge");
  gtk_widget_add_css_class (GTK_WIDGET (line->figures), "caption");
  gtk_widget_add_css_class (GTK_WIDGET (line->basis), "caption");
  gtk_widget_add_css_class (line->chart, "assessment");
  gtk_widget_set_hexpand (line->chart, TRUE);
  gtk_widget_set_valign (line->chart, GTK_ALIGN_CENTER);
  gtk_size_group_add_widget (self->label_sizes, labels);

  gtk_box_append (GTK_BOX (figures), GTK_WIDGET (line->title));
  gtk_box_append (GTK_BOX (figures), GTK_WIDGET (line->badge));
  gtk_box_append (GTK_BOX (labels), figures);
  gtk_box_append (GTK_BOX (labels), GTK_WIDGET (line->figures));
  gtk_box_append (GTK_BOX (labels), GTK_WIDGET (line->basis));
  gtk_box_append (GTK_BOX (line->box), labels);
  gtk_box_append (GTK_BOX (line->box), line->chart);
  gtk_box_append (self->list, line->box);
}

static void
show_line (TareIntervals *self, Line *line, const TareAssessment *assessment)
{
  g_autofree char *figures = tare_assessment_format_figures (assessment);
  g_autofree char *basis = tare_assessment_format_basis (assessment);
  g_autofree char *description = tare_assessment_describe (assessment);
  /* Translators: a method, such as "Welch t-test". */
  g_autofree char *name = g_strdup_printf (_ ("%s interval"), tare_assessment_get_title (assessment));

  if (line->box == NULL)
    create_line (self, line);
  line->assessment = *assessment;
  tare_label_show (line->title, tare_assessment_get_title (assessment),
                   tare_assessment_get_explanation (assessment));
  tare_label_show (line->badge, assessment->decides ? _ ("decides") : NULL,
                   _ ("This method gives the verdict. The others are second opinions."));
  tare_label_show (line->figures, figures, description);
  tare_label_show (line->basis, basis, tare_assessment_get_explanation (assessment));
  tare_widget_set_verdict (GTK_WIDGET (line->figures), assessment->verdict);
  tare_canvas_set_spoken (TARE_CANVAS (line->chart), name, description);
  tare_canvas_invalidate (TARE_CANVAS (line->chart));
  gtk_widget_set_visible (line->box, TRUE);
}

static void
show_absence (GtkLabel *label, const TareAssessment *assessment)
{
  g_autofree char *basis = tare_assessment_format_basis (assessment);
  g_autofree char *markup = g_markup_printf_escaped ("%s\n<span size='smaller' alpha='70%%'>%s</span>",
                                                     tare_assessment_get_title (assessment), basis);

  gtk_label_set_markup (label, markup);
  tare_label_set_tooltip (label, tare_assessment_get_explanation (assessment));
}

static void
show_heading (TareIntervals *self, const TareRow *row)
{
  g_autofree char *confidence = tare_format_share (row->settings->confidence);
  g_autofree char *heading = g_strdup_printf (_ ("%s Intervals"), confidence);
  g_autofree char *tooltip = g_strdup_printf (
      _ ("Measurements are noisy, so each method gives a range that holds the true change with %s "
         "confidence. A change counts when its range clears the shaded band."),
      confidence);

  tare_label_show (self->heading, heading, tooltip);
}

static void
tare_intervals_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TARE_TYPE_INTERVALS);
  G_OBJECT_CLASS (tare_intervals_parent_class)->dispose (object);
}

static void
tare_intervals_class_init (TareIntervalsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_intervals_dispose;
  g_type_ensure (TARE_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/detail/intervals.ui");
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, heading);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, list);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, label_sizes);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, axis_line);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, axis);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, welch_absence);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, paired_absence);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, pairing);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, pair_button);
}

static void
tare_intervals_init (TareIntervals *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tare_canvas_set_source (self->axis, lay_out_axis, self);
  tare_canvas_set_spoken (self->axis, _ ("Axis"), _ ("The change from baseline to candidate"));
}

void
tare_intervals_set_row (TareIntervals *self, const TareRow *row)
{
  TareAssessment assessments[TARE_MAX_ASSESSMENTS] = { 0 };
  guint n_assessments = row != NULL ? tare_assessments_list (row, assessments) : 0;
  gboolean lacks_welch = FALSE;
  gboolean lacks_paired = FALSE;
  gboolean has_axis = FALSE;
  guint n_lines = 0;

  self->range = tare_assessments_find_range (assessments, n_assessments);
  for (guint i = 0; i < n_assessments; i++)
    if (!tare_assessment_is_empty (&assessments[i]))
      {
        show_line (self, &self->lines[n_lines++], &assessments[i]);
        has_axis |= !assessments[i].is_absolute;
      }
    else if (assessments[i].method == TARE_METHOD_WELCH)
      {
        show_absence (self->welch_absence, &assessments[i]);
        lacks_welch = TRUE;
      }
    else if (assessments[i].method == TARE_METHOD_PAIRED)
      {
        show_absence (self->paired_absence, &assessments[i]);
        lacks_paired = TRUE;
      }

  for (guint i = n_lines; i < self->n_lines; i++)
    gtk_widget_set_visible (self->lines[i].box, FALSE);
  self->n_lines = n_lines;
  if (n_assessments > 0)
    show_heading (self, row);
  tare_canvas_invalidate (self->axis);
  gtk_widget_set_visible (self->axis_line, has_axis);
  gtk_widget_set_visible (GTK_WIDGET (self->welch_absence), lacks_welch);
  gtk_widget_set_visible (GTK_WIDGET (self->paired_absence), lacks_paired);
  gtk_widget_set_visible (self->pairing, lacks_paired && !row->bootstrap.is_paired);

  /* A provisional verdict has this button beside it already. */
  gtk_widget_set_visible (self->pair_button, lacks_paired && row->evidence != TARE_EVIDENCE_SINGLE_RUN);
  gtk_widget_set_visible (GTK_WIDGET (self), n_assessments > 0);
}
