/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/columns.h"

#include <math.h>

#include "gui/widgets/font-size.h"

/* In multiples of the font size. */
#define MIN_WIDTH 20.0
#define BOTH_CHARTS_FROM 38.0
#define NAME_HEIGHT 1.8
#define METRIC_HEIGHT 2.7
#define SECTION_HEIGHT 2.9
#define MARGIN 0.8
#define GAP 0.6
#define SYMBOL 1.1
#define ICON 1.2
#define LINE 1.3
#define FOLD 5.5
#define FIGURE 6.4
#define LEAST_CHART 4.6
#define MOST_CHART 22.0

int
tare_columns_get_min_width (GtkWidget *widget)
{
  return (int) ceil (MIN_WIDTH * tare_get_font_size (widget));
}

int
tare_columns_get_row_height (GtkWidget *widget, TareLineKind kind)
{
  static const double heights[] = { [TARE_LINE_SECTION] = SECTION_HEIGHT,
                                    [TARE_LINE_HEAD] = NAME_HEIGHT + METRIC_HEIGHT,
                                    [TARE_LINE_METRIC] = METRIC_HEIGHT };

  return (int) ceil (heights[kind] * tare_get_font_size (widget));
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

static void
place_section (GdkRectangle *cells, double em, double total)
{
  double text_x = MARGIN + SYMBOL + GAP;

  cells[TARE_CELL_ARROW] = place (em, MARGIN, 0, SYMBOL, SECTION_HEIGHT);
  cells[TARE_CELL_LEVELS] = place (em, text_x, 0, total - MARGIN - text_x, SECTION_HEIGHT);
}

static void
place_name (GdkRectangle *cells, double em, double total)
{
  double arrow_x = total - MARGIN - SYMBOL;
  double y = NAME_HEIGHT - LINE;

  cells[TARE_CELL_NAME] = place (em, MARGIN, y, total - 2 * MARGIN, LINE);
  cells[TARE_CELL_FOLD] = place (em, arrow_x - 0.2 - FOLD, y, FOLD, LINE);
  cells[TARE_CELL_ARROW] = place (em, arrow_x, y, SYMBOL, LINE);
}

/* A narrow row has room for one chart, and the detail pane shows the samples. */
static void
place_metric (GdkRectangle *cells, double em, double total, double top, gboolean has_baseline)
{
  gboolean has_samples = !has_baseline || total >= BOTH_CHARTS_FROM;
  double chart = CLAMP ((total - 17) * (has_baseline && has_samples ? 0.27 : 0.42), LEAST_CHART, MOST_CHART);
  double middle = top + METRIC_HEIGHT / 2;
  double text_x = has_baseline ? MARGIN + SYMBOL + GAP : MARGIN;
  double x = total - MARGIN - FIGURE;

  cells[TARE_CELL_FIGURE] = place (em, x, middle - LINE + 0.1, FIGURE, LINE);
  cells[TARE_CELL_DIFFERENCE] = place (em, x, middle - 0.05, FIGURE, LINE);
  if (has_baseline)
    {
      x -= chart;
      cells[TARE_CELL_INTERVAL] = place (em, x, middle - 0.9, chart, 1.8);
      cells[TARE_CELL_SYMBOL] = place (em, MARGIN - 0.2, top, SYMBOL + 0.4, METRIC_HEIGHT);
    }
  if (has_samples)
    {
      x -= chart + GAP;
      cells[TARE_CELL_SAMPLES] = cells[TARE_CELL_EXACT] = place (em, x, middle - 1.1, chart, 2.1);
    }
  x -= ICON + GAP / 2;
  cells[TARE_CELL_NOTES] = place (em, x, middle - ICON / 2, ICON, ICON);
  cells[TARE_CELL_LEVELS] = place (em, text_x, top, x - text_x, METRIC_HEIGHT);
}

TareListColumns
tare_columns_lay_out (GtkWidget *widget, int width, TareLineKind kind, gboolean has_baseline)
{
  double em = tare_get_font_size (widget);
  TareListColumns columns = { 0 };

  if (kind == TARE_LINE_HEAD)
    place_name (columns.cells, em, width / em);
  if (kind == TARE_LINE_SECTION)
    place_section (columns.cells, em, width / em);
  else
    place_metric (columns.cells, em, width / em, kind == TARE_LINE_HEAD ? NAME_HEIGHT : 0, has_baseline);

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
