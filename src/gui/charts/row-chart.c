/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/charts/row-chart.h"

#include <glib/gi18n.h>

#include "gui/charts/subject.h"
#include "plot/views/gauges.h"
#include "plot/views/parts.h"
#include "plot/views/strip.h"
#include "wording/assessment.h"

#define LEAST_WIDTH 64
#define LEAST_HEIGHT 24

struct _TareRowChart
{
  TareCanvas parent_instance;

  gboolean shows_interval;
  TareSide lone_side;
  TareSubject *subject;
  TareAssessment assessment;
};

enum
{
  PROP_SHOWS_INTERVAL = 1,
};

G_DEFINE_FINAL_TYPE (TareRowChart, tare_row_chart, TARE_TYPE_CANVAS)

static TareScene *
lay_out (gpointer data, const TarePlotStyle *style, double width, double height)
{
  TareRowChart *self = data;
  TarePlotStyle plain = { style->palette };

  if (self->subject == NULL)
    return NULL;
  if (self->shows_interval)
    return tare_strip_lay_out (&self->assessment, &plain, width, height);
  if (self->subject->samples == NULL)
    self->subject->samples = tare_samples_new_sketch (&self->subject->row);
  return tare_thumbnail_lay_out (self->subject->samples, &plain, width, height);
}

static void
tare_row_chart_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : LEAST_HEIGHT;
}

static void
tare_row_chart_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TARE_ROW_CHART (object)->shows_interval = g_value_get_boolean (value);
}

static void
tare_row_chart_dispose (GObject *object)
{
  tare_row_chart_set_row (TARE_ROW_CHART (object), NULL, NULL);
  G_OBJECT_CLASS (tare_row_chart_parent_class)->dispose (object);
}

static void
tare_row_chart_class_init (TareRowChartClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = tare_row_chart_set_property;
  object_class->dispose = tare_row_chart_dispose;
  GTK_WIDGET_CLASS (klass)->measure = tare_row_chart_measure;
  g_object_class_install_property (
      object_class, PROP_SHOWS_INTERVAL,
      g_param_spec_boolean ("shows-interval", NULL, NULL, FALSE,
                            G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
tare_row_chart_init (TareRowChart *self)
{
  self->lone_side = TARE_SIDE_CANDIDATE;
  tare_canvas_set_source (TARE_CANVAS (self), lay_out, self);
}

GtkWidget *
tare_row_chart_new (TareRowChartKind kind)
{
  return g_object_new (TARE_TYPE_ROW_CHART, "shows-interval", kind == TARE_ROW_CHART_INTERVAL, NULL);
}

void
tare_row_chart_set_row (TareRowChart *self, const TareComparison *comparison, const TareRow *row)
{
  g_autoptr (TareSubject) previous = g_steal_pointer (&self->subject);

  tare_canvas_invalidate (TARE_CANVAS (self));
  if (row == NULL)
    return;

  self->subject = tare_subject_new (comparison, row, self->lone_side);
  self->assessment = tare_assessment_get_shown (row);

  g_autofree char *summary = self->shows_interval ? tare_assessment_describe (&self->assessment)
                                                  : tare_summarize_sides (&self->subject->row);

  tare_canvas_set_spoken (TARE_CANVAS (self),
                          self->shows_interval ? _ ("Change against threshold") : _ ("Samples"), summary);
}

void
tare_row_chart_set_lone_side (TareRowChart *self, TareSide side)
{
  self->lone_side = side;
}
