/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/list-header.h"

#include "gui/list/columns.h"

struct _TareListHeader
{
  GtkWidget parent_instance;

  gboolean has_baseline;
  GtkWidget *verdict;
  GtkWidget *name;
  GtkWidget *samples;
  GtkWidget *interval;
  GtkWidget *change;
  GtkWidget *median;
};

G_DEFINE_FINAL_TYPE (TareListHeader, tare_list_header, GTK_TYPE_WIDGET)

/* A button's padding lies outside its column, so that the text lines up with the rows. */
#define BUTTON_PADDING 6

void
tare_list_header_set_has_baseline (TareListHeader *self, gboolean has_baseline)
{
  self->has_baseline = has_baseline;
  gtk_widget_set_visible (self->verdict, has_baseline);
  gtk_widget_set_visible (self->interval, has_baseline);
  gtk_widget_set_visible (self->change, has_baseline);
  gtk_widget_set_visible (self->median, !has_baseline);
}

static void
place (GtkWidget *child, GdkRectangle cell, int height, int outset)
{
  if (gtk_widget_should_layout (child))
    tare_columns_allocate (child, (GdkRectangle){ cell.x - outset, 0, cell.width + 2 * outset, height });
}

static void
tare_list_header_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TareListHeader *self = TARE_LIST_HEADER (widget);
  TareListColumns columns = tare_columns_lay_out (widget, width, TARE_LINE_METRIC, self->has_baseline);
  gboolean is_wide = columns.cells[TARE_CELL_SAMPLES].width > 0;

  /* A narrow list has no samples, and too little room above its intervals for a title. */
  gtk_widget_set_child_visible (self->samples, is_wide);
  gtk_widget_set_child_visible (self->interval, is_wide);

  place (self->verdict, columns.cells[TARE_CELL_SYMBOL], height, 0);
  place (self->name, columns.cells[TARE_CELL_LEVELS], height, BUTTON_PADDING);
  place (self->samples, columns.cells[TARE_CELL_SAMPLES], height, 0);
  place (self->interval, columns.cells[TARE_CELL_INTERVAL], height, 2 * BUTTON_PADDING);
  place (self->change, columns.cells[TARE_CELL_FIGURE], height, BUTTON_PADDING);
  place (self->median, columns.cells[TARE_CELL_FIGURE], height, 0);
}

static void
tare_list_header_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = tare_columns_get_min_width (widget);
  else
    gtk_widget_measure (TARE_LIST_HEADER (widget)->name, orientation, -1, minimum, natural, NULL, NULL);
}

static void
tare_list_header_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TARE_TYPE_LIST_HEADER);

  G_OBJECT_CLASS (tare_list_header_parent_class)->dispose (object);
}

static void
tare_list_header_class_init (TareListHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_list_header_dispose;
  widget_class->measure = tare_list_header_measure;
  widget_class->size_allocate = tare_list_header_size_allocate;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/list/list-header.ui");
  gtk_widget_class_bind_template_child (widget_class, TareListHeader, verdict);
  gtk_widget_class_bind_template_child (widget_class, TareListHeader, name);
  gtk_widget_class_bind_template_child (widget_class, TareListHeader, samples);
  gtk_widget_class_bind_template_child (widget_class, TareListHeader, interval);
  gtk_widget_class_bind_template_child (widget_class, TareListHeader, change);
  gtk_widget_class_bind_template_child (widget_class, TareListHeader, median);
}

static void
tare_list_header_init (TareListHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
