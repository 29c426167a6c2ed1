/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/intervals.h"

#include <glib/gi18n.h>

#include "gui/charts/canvas.h"
#include "gui/widgets/labels.h"
#include "plot/views/gauges.h"
#include "wording/assessment.h"

#define CAPTION_CHARACTERS 36

typedef struct
{
  TareIntervals *owner;
  TareAssessment assessment;
  GtkWidget *box;
  GtkLabel *title;
  GtkLabel *figures;
  GtkLabel *caption;
  GtkWidget *chart;
} Line;

struct _TareIntervals
{
  GtkBox parent_instance;

  Line lines[TARE_MAX_ASSESSMENTS]; /* created as they are first needed */
  guint n_lines;
  TareRange range;
  gboolean is_narrow;

  GtkSizeGroup *label_sizes;
  GtkWidget *axis_line;
  TareCanvas *axis;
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
  GtkWidget *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *labels = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", FALSE,
                                    "valign", GTK_ALIGN_CENTER, NULL);

  *line = (Line){
    .owner = self,
    .box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0),
    .title =
        g_object_new (GTK_TYPE_LABEL, "xalign", 0.f, "hexpand", TRUE, "valign", GTK_ALIGN_BASELINE, NULL),
    .figures = g_object_new (GTK_TYPE_LABEL, "xalign", 0.f, "ellipsize", PANGO_ELLIPSIZE_END, "valign",
                             GTK_ALIGN_BASELINE, NULL),
    .caption = tare_label_new_wrapping ("dim-label"),
    .chart = tare_canvas_new (lay_out_line, line),
  };
  gtk_widget_add_css_class (GTK_WIDGET (line->title), "method");
  gtk_widget_add_css_class (GTK_WIDGET (line->figures), "figures");
  gtk_widget_add_css_class (GTK_WIDGET (line->caption), "caption");
  gtk_widget_add_css_class (line->chart, "assessment");
  gtk_widget_set_hexpand (line->chart, TRUE);
  gtk_widget_set_valign (line->chart, GTK_ALIGN_CENTER);

  gtk_box_append (GTK_BOX (heading), GTK_WIDGET (line->title));
  gtk_box_append (GTK_BOX (heading), GTK_WIDGET (line->figures));
  gtk_box_append (GTK_BOX (labels), heading);
  gtk_box_append (GTK_BOX (labels), GTK_WIDGET (line->caption));
  gtk_box_append (GTK_BOX (line->box), labels);
  gtk_box_append (GTK_BOX (line->box), line->chart);
  gtk_box_append (GTK_BOX (self), line->box);
}

/* The labels stand in a column beside the charts. Without a chart they take the whole width. */
static void
arrange_line (TareIntervals *self, Line *line)
{
  const TareAssessment *assessment = &line->assessment;
  GtkWidget *labels = gtk_widget_get_first_child (line->box);
  gboolean is_in_column = !tare_assessment_is_empty (assessment);
  gboolean was_in_column = g_slist_find (gtk_size_group_get_widgets (self->label_sizes), labels) != NULL;
  gboolean is_brief = is_in_column && self->is_narrow;
  g_autofree char *caption = tare_assessment_format_caption (assessment);

  if (is_in_column && !was_in_column)
    gtk_size_group_add_widget (self->label_sizes, labels);
  else if (was_in_column && !is_in_column)
    gtk_size_group_remove_widget (self->label_sizes, labels);
  tare_label_show (line->caption, is_brief ? tare_assessment_get_role (assessment) : caption,
                   tare_assessment_get_explanation (assessment));
  gtk_label_set_max_width_chars (line->caption, is_in_column ? CAPTION_CHARACTERS : -1);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (gtk_widget_get_first_child (labels)),
                                  is_brief ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
}

static void
show_line (TareIntervals *self, Line *line, const TareAssessment *assessment)
{
  gboolean is_empty = tare_assessment_is_empty (assessment);
  g_autofree char *figures = is_empty ? NULL : tare_assessment_format_figures (assessment);
  g_autofree char *description = tare_assessment_describe (assessment);
  const char *title = tare_assessment_get_title (assessment);
  /* Translators: a method, such as "Welch t-test". */
  g_autofree char *name = g_strdup_printf (_ ("%s interval"), title);

  if (line->box == NULL)
    create_line (self, line);
  line->assessment = *assessment;
  tare_label_show (line->title, title, tare_assessment_get_explanation (assessment));
  tare_label_show (line->figures, figures, description);
  tare_widget_set_class (line->box, "decides", assessment->decides);
  tare_canvas_set_spoken (TARE_CANVAS (line->chart), name, description);
  tare_canvas_invalidate (TARE_CANVAS (line->chart));
  gtk_widget_set_visible (line->chart, !is_empty);
  gtk_widget_set_visible (line->box, TRUE);
  arrange_line (self, line);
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
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, label_sizes);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, axis_line);
  gtk_widget_class_bind_template_child (widget_class, TareIntervals, axis);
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
  gboolean has_axis = FALSE;
  guint n_lines = 0;

  /* The methods that found nothing go last, so that the charts stand together. */
  self->range = tare_assessments_find_range (assessments, n_assessments);
  for (gboolean is_empty = FALSE; is_empty <= TRUE; is_empty++)
    for (guint i = 0; i < n_assessments; i++)
      if (tare_assessment_is_empty (&assessments[i]) == is_empty)
        {
          show_line (self, &self->lines[n_lines++], &assessments[i]);
          if (!is_empty)
            gtk_box_reorder_child_after (GTK_BOX (self), self->axis_line, self->lines[n_lines - 1].box);
          has_axis |= !is_empty && !assessments[i].is_absolute;
        }

  for (guint i = n_lines; i < self->n_lines; i++)
    gtk_widget_set_visible (self->lines[i].box, FALSE);
  self->n_lines = n_lines;
  tare_canvas_invalidate (self->axis);
  gtk_widget_set_visible (self->axis_line, has_axis);
  gtk_widget_set_visible (GTK_WIDGET (self), n_assessments > 0);
}

void
tare_intervals_set_narrow (TareIntervals *self, gboolean is_narrow)
{
  self->is_narrow = is_narrow;
  for (guint i = 0; i < self->n_lines; i++)
    arrange_line (self, &self->lines[i]);
}
