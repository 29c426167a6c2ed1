/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/columns.h"

#include <math.h>

#include "gui/widgets/font-size.h"

/* In multiples of the font size. */
#define MIN_WIDTH 20.0
#define NARROW_BELOW 42.0
#define ROW_HEIGHT 4.0
#define MARGIN 0.8
#define GAP 0.6
#define SYMBOL 1.7
#define NOTES 1.2
#define LINE 1.5
#define FIGURE 8.2
#define NARROW_FIGURE 7.6

int
tare_columns_get_min_width (GtkWidget *widget)
{
  return (int) ceil (MIN_WIDTH * tare_get_font_size (widget));
}

int
tare_columns_get_row_height (GtkWidget *widget)
{
  return (int) ceil (ROW_HEIGHT * tare_get_font_size (widget));
}

static GdkRectangle
place (double em, double x, double y, double width, double height)
{
  return (GdkRectangle){ (int) round (x * em), (int) round (y * em), (int) round (MAX (width, 0) * em),
                         (int) round (height * em) };
}

static void
mirror (TareListColumns *columns, int width)
{
  for (guint i = 0; i < TARE_N_CELLS; i++)
    columns->cells[i].x = width - columns->cells[i].x - columns->cells[i].width;
}

TareListColumns
tare_columns_lay_out (GtkWidget *widget, int width, gboolean has_baseline)
{
  double em = tare_get_font_size (widget);
  double total = width / em;
  gboolean is_narrow = total < NARROW_BELOW;
  double top = ROW_HEIGHT / 2 - LINE;
  double middle = ROW_HEIGHT / 2;

  double name_x = has_baseline ? SYMBOL + 2 * GAP : MARGIN;
  double figure_width = is_narrow ? NARROW_FIGURE : FIGURE;
  double figure_x = total - MARGIN - figure_width;

  /* In a narrow row the range is left to the tooltip and the detail pane, and the charts take its place. */
  double charts_width = is_narrow ? (total - name_x) * 0.48 : MIN ((total - name_x - FIGURE) * 0.5, 44);
  double charts_x = (is_narrow ? total - MARGIN : figure_x) - charts_width;
  double chart_width = has_baseline ? (charts_width - GAP) / 2 : charts_width;
  double chart_y = is_narrow ? middle - 0.1 : 0.45;
  double chart_height = ROW_HEIGHT - chart_y - (is_narrow ? 0.3 : 0.45);

  double name_end = is_narrow ? figure_x + 2 : charts_x - GAP;
  double notes_x = is_narrow ? name_end - NOTES : charts_x - GAP - NOTES;
  TareListColumns columns = { .is_narrow = is_narrow };

  columns.cells[TARE_CELL_SYMBOL] = place (em, GAP, middle - SYMBOL / 2, SYMBOL, SYMBOL);
  columns.cells[TARE_CELL_NAME] = place (em, name_x, top, name_end - name_x, LINE);
  columns.cells[TARE_CELL_LEVELS] = place (em, name_x, middle, charts_x - GAP - name_x, LINE);
  columns.cells[TARE_CELL_NOTES] = place (em, notes_x, top, NOTES, LINE);
  columns.cells[TARE_CELL_SAMPLES] = place (em, charts_x, chart_y, chart_width, chart_height);
  columns.cells[TARE_CELL_INTERVAL] =
      place (em, charts_x + chart_width + GAP, chart_y, chart_width, chart_height);
  columns.cells[TARE_CELL_FIGURE] =
      place (em, MAX (figure_x, name_end), top, total - MARGIN - MAX (figure_x, name_end), LINE);
  columns.cells[TARE_CELL_RANGE] = place (em, figure_x, middle, is_narrow ? 0 : figure_width, LINE);

  if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
    mirror (&columns, width);
  return columns;
}

void
tare_columns_allocate (GtkWidget *child, GdkRectangle cell)
{
  GdkRectangle area;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &area.width, NULL, NULL, NULL);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, -1, &area.height, NULL, NULL, NULL);
  area.width = MAX (area.width, cell.width);
  area.height = MAX (area.height, cell.height);
  area.x = cell.x - (area.width - cell.width) / 2;
  area.y = cell.y - (area.height - cell.height) / 2;
  gtk_widget_size_allocate (child, &area, -1);
}
