/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/chip-layout.h"

#define SPACING 6

struct _TareChipLayout
{
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE (TareChipLayout, tare_chip_layout, GTK_TYPE_LAYOUT_MANAGER)

typedef struct
{
  int widest_child;
  int width;
  int height;
} Extent;

static GtkWidget *
skip_hidden (GtkWidget *child)
{
  while (child != NULL && !gtk_widget_should_layout (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static int
measure_shortest_line (GtkWidget *widget)
{
  int length = -SPACING;

  for (GtkWidget *child = skip_hidden (gtk_widget_get_first_child (widget)); child != NULL;
       child = skip_hidden (gtk_widget_get_next_sibling (child)))
    {
      GtkRequisition least;

      gtk_widget_get_preferred_size (child, &least, NULL);
      length += least.width + SPACING;
    }
  return MAX (length, 0);
}

static Extent
flow (GtkWidget *widget, int width, gboolean allocates)
{
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int spare = width - measure_shortest_line (widget);
  Extent extent = { 0 };
  int x = 0;
  int y = 0;

  for (GtkWidget *child = skip_hidden (gtk_widget_get_first_child (widget)); child != NULL;
       child = skip_hidden (gtk_widget_get_next_sibling (child)))
    {
      GtkRequisition least;
      GtkRequisition size;

      gtk_widget_get_preferred_size (child, &least, &size);
      spare -= size.width - least.width;
      if (spare < 0)
        size.width = least.width;
      if (x > 0 && size.width > width - x)
        {
          x = 0;
          y = extent.height + SPACING;
        }
      if (allocates)
        gtk_widget_size_allocate (
            child, &(GtkAllocation){ is_mirrored ? width - x - size.width : x, y, size.width, size.height },
            -1);

      extent.widest_child = MAX (extent.widest_child, least.width);
      extent.width = MAX (extent.width, x + size.width);
      extent.height = MAX (extent.height, y + size.height);
      x += size.width + SPACING;
    }
  return extent;
}

static void
tare_chip_layout_measure (GtkLayoutManager *layout, GtkWidget *widget, GtkOrientation orientation,
                          int for_size, int *minimum, int *natural, int *minimum_baseline,
                          int *natural_baseline)
{
  gboolean is_horizontal = orientation == GTK_ORIENTATION_HORIZONTAL;
  Extent extent = flow (widget, is_horizontal || for_size < 0 ? G_MAXINT : for_size, FALSE);

  *minimum = is_horizontal ? extent.widest_child : extent.height;
  *natural = is_horizontal ? extent.width : extent.height;
}

static void
tare_chip_layout_allocate (GtkLayoutManager *layout, GtkWidget *widget, int width, int height, int baseline)
{
  flow (widget, width, TRUE);
}

static GtkSizeRequestMode
tare_chip_layout_get_request_mode (GtkLayoutManager *layout, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
tare_chip_layout_class_init (TareChipLayoutClass *klass)
{
  GtkLayoutManagerClass *layout_class = GTK_LAYOUT_MANAGER_CLASS (klass);

  layout_class->measure = tare_chip_layout_measure;
  layout_class->allocate = tare_chip_layout_allocate;
  layout_class->get_request_mode = tare_chip_layout_get_request_mode;
}

static void
tare_chip_layout_init (TareChipLayout *self)
{
}
