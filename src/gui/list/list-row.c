/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/list-row.h"

#include "gui/charts/row-chart.h"
#include "gui/list/cell-texts.h"
#include "gui/list/columns.h"
#include "gui/list/name-label.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/tone.h"

/* A list keeps some 200 rows. It maps every new one, but allocates only those in view, so until it is
 * allocated a row has its spoken text and nothing else. Its texts are inscriptions, whose size does not
 * depend on what they say. */
struct _TareListRow
{
  GtkWidget parent_instance;

  TareRowModel *model;
  guint position;
  TareLine line; /* at that position; without a row if there is none */
  gboolean is_filled;
  GtkWidget *cells[TARE_N_CELLS]; /* NULL until it is first allocated */
};

G_DEFINE_FINAL_TYPE (TareListRow, tare_list_row, GTK_TYPE_WIDGET)

static GtkWidget *
new_text (const char *style, float alignment, GtkInscriptionOverflow overflow)
{
  GtkWidget *text = g_object_new (GTK_TYPE_INSCRIPTION, "xalign", alignment, "min-chars", 0, "min-lines", 0,
                                  "text-overflow", overflow, NULL);

  gtk_widget_add_css_class (text, style);
  return text;
}

static GtkWidget *
new_icon (const char *style, const char *name)
{
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", name, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (icon, style);
  return icon;
}

static void on_released (TareListRow *self, int n_presses, double x, double y);

static void
create_cells (TareListRow *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));

  self->cells[TARE_CELL_NAME] = g_object_new (TARE_TYPE_NAME_LABEL, NULL);
  self->cells[TARE_CELL_FOLD] = new_text ("aside", 1, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  self->cells[TARE_CELL_ARROW] = new_icon ("arrow", NULL);
  self->cells[TARE_CELL_SYMBOL] = new_text ("symbol", 0.5F, GTK_INSCRIPTION_OVERFLOW_CLIP);
  self->cells[TARE_CELL_LEVELS] = new_text ("levels", 0, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  self->cells[TARE_CELL_NOTES] = new_icon ("note", "dialog-information-symbolic");
  self->cells[TARE_CELL_SAMPLES] = tare_row_chart_new (TARE_ROW_CHART_SAMPLES);
  self->cells[TARE_CELL_EXACT] = new_text ("aside", 0.5F, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  self->cells[TARE_CELL_INTERVAL] = tare_row_chart_new (TARE_ROW_CHART_INTERVAL);
  self->cells[TARE_CELL_FIGURE] = new_text ("figure", 1, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  self->cells[TARE_CELL_DIFFERENCE] = new_text ("aside", 1, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  for (guint i = 0; i < TARE_N_CELLS; i++)
    gtk_widget_set_parent (self->cells[i], GTK_WIDGET (self));
}

static void
take_text (TareListRow *self, TareListCell cell, char *text)
{
  gtk_inscription_set_text (GTK_INSCRIPTION (self->cells[cell]), text);
  g_free (text);
}

static void
fill_metric (TareListRow *self, const TareRow *row)
{
  static const TareListCell texts[] = { TARE_CELL_SYMBOL, TARE_CELL_LEVELS, TARE_CELL_EXACT, TARE_CELL_FIGURE,
                                        TARE_CELL_DIFFERENCE };
  const TareComparison *comparison = tare_row_model_get_comparison (self->model);

  tare_row_chart_set_lone_side (TARE_ROW_CHART (self->cells[TARE_CELL_SAMPLES]),
                                tare_row_model_get_lone_side (self->model));
  tare_row_chart_set_row (TARE_ROW_CHART (self->cells[TARE_CELL_SAMPLES]), comparison, row);
  tare_row_chart_set_row (TARE_ROW_CHART (self->cells[TARE_CELL_INTERVAL]), comparison, row);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    take_text (self, texts[i], tare_list_cell_format (texts[i], row));
  tare_widget_set_tone (self->cells[TARE_CELL_SYMBOL], tare_row_get_tone (row));
  tare_widget_set_tone (self->cells[TARE_CELL_FIGURE], tare_row_get_tone (row));
  tare_widget_set_class (self->cells[TARE_CELL_FIGURE], "steady",
                         row->verdict == TARE_VERDICT_NO_CHANGE || row->verdict == TARE_VERDICT_INCONCLUSIVE);
}

/* What is out of view must not keep an old comparison alive, nor be read out. */
static void
empty (TareListRow *self)
{
  self->is_filled = FALSE;
  tare_name_label_set (TARE_NAME_LABEL (self->cells[TARE_CELL_NAME]), NULL, NULL);
  for (guint i = 0; i < TARE_N_CELLS; i++)
    if (TARE_IS_ROW_CHART (self->cells[i]))
      tare_row_chart_set_row (TARE_ROW_CHART (self->cells[i]), NULL, NULL);
    else if (GTK_IS_INSCRIPTION (self->cells[i]))
      take_text (self, i, NULL);
}

static void
fill (TareListRow *self)
{
  const TareLine *line = &self->line;

  if (self->cells[0] == NULL)
    create_cells (self);
  if (line->kind == TARE_LINE_SECTION)
    {
      empty (self);
      take_text (self, TARE_CELL_LEVELS, tare_line_describe_fold (line));
    }
  else
    {
      fill_metric (self, line->row);
      take_text (self, TARE_CELL_FOLD, line->n_folded > 0 ? tare_line_describe_fold (line) : NULL);
      tare_name_label_set (TARE_NAME_LABEL (self->cells[TARE_CELL_NAME]),
                           tare_row_model_get_headings (self->model),
                           line->kind == TARE_LINE_HEAD ? line->group : NULL);
    }
  if (line->n_folded > 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->cells[TARE_CELL_ARROW]),
                                  line->is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  tare_widget_set_class (GTK_WIDGET (self), "section", line->kind == TARE_LINE_SECTION);
  tare_widget_set_class (GTK_WIDGET (self), "divided", line->kind != TARE_LINE_METRIC && self->position > 0);
  self->is_filled = TRUE;
}

/* The list item is what takes the focus, and so what a screen reader speaks. */
static void
speak (const TareLine *line, GtkAccessible *item)
{
  g_autofree char *spoken = tare_line_speak (line);

  gtk_accessible_update_property (item, GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
  if (line->n_folded > 0)
    gtk_accessible_update_state (item, GTK_ACCESSIBLE_STATE_EXPANDED, line->is_open, -1);
  else
    gtk_accessible_reset_state (item, GTK_ACCESSIBLE_STATE_EXPANDED);
}

static gboolean
is_same_line (const TareLine *a, const TareLine *b)
{
  return a->row == b->row && a->group == b->group && a->kind == b->kind && a->n_folded == b->n_folded
         && a->is_open == b->is_open;
}

static void
update (TareListRow *self)
{
  const TareLine *found = tare_lineup_get_line (tare_row_model_get_lineup (self->model), self->position);
  TareLine line = found != NULL ? *found : (TareLine){ self->line.kind };
  GtkWidget *item = gtk_widget_get_parent (GTK_WIDGET (self));

  if (line.kind != self->line.kind)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  else if (is_same_line (&line, &self->line))
    return;
  self->line = line;
  if (self->is_filled && found != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    fill (self);
  else if (self->is_filled)
    empty (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  if (found != NULL && item != NULL)
    speak (found, GTK_ACCESSIBLE (item));
}

void
tare_list_row_set_position (TareListRow *self, guint position)
{
  self->position = position;
  update (self);
}

static void
centre_if_alone (TareListRow *self, GdkRectangle *cells, TareListCell cell, TareListCell neighbour)
{
  if (gtk_inscription_get_text (GTK_INSCRIPTION (self->cells[neighbour])) != NULL || cells[cell].width == 0
      || cells[neighbour].width == 0)
    return;
  gdk_rectangle_union (&cells[cell], &cells[neighbour], &cells[cell]);
  cells[neighbour].width = 0;
}

static TareListColumns
lay_out (TareListRow *self, int width)
{
  const TareRow *row = self->line.row;
  TareListColumns columns =
      tare_columns_lay_out (GTK_WIDGET (self), width, self->line.kind, row->verdict != TARE_VERDICT_NONE);
  GdkRectangle *cells = columns.cells;
  int fold_width = cells[TARE_CELL_FOLD].width + cells[TARE_CELL_ARROW].width;

  cells[row->evidence == TARE_EVIDENCE_EXACT ? TARE_CELL_SAMPLES : TARE_CELL_EXACT].width = 0;
  if (tare_notes_count (row->notes) == 0 && cells[TARE_CELL_NOTES].width > 0)
    {
      gdk_rectangle_union (&cells[TARE_CELL_LEVELS], &cells[TARE_CELL_NOTES], &cells[TARE_CELL_LEVELS]);
      cells[TARE_CELL_NOTES].width = 0;
    }

  centre_if_alone (self, cells, TARE_CELL_FIGURE, TARE_CELL_DIFFERENCE);
  centre_if_alone (self, cells, TARE_CELL_DIFFERENCE, TARE_CELL_FIGURE);
  if (self->line.n_folded == 0)
    cells[TARE_CELL_FOLD].width = cells[TARE_CELL_ARROW].width = 0;
  else if (self->line.kind == TARE_LINE_HEAD)
    {
      cells[TARE_CELL_NAME].width -= fold_width;
      if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
        cells[TARE_CELL_NAME].x += fold_width;
    }
  return columns;
}

/* Returns the cell at a point and its @area, or TARE_N_CELLS. A section's line is all fold. */
static TareListCell
find_cell (TareListRow *self, int x, int y, GdkRectangle *area)
{
  GtkWidget *widget = GTK_WIDGET (self);
  TareListColumns columns;

  if (!self->is_filled)
    return TARE_N_CELLS;
  *area = (GdkRectangle){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  if (self->line.kind == TARE_LINE_SECTION)
    return TARE_CELL_FOLD;

  columns = lay_out (self, area->width);
  gdk_rectangle_union (&columns.cells[TARE_CELL_FOLD], &columns.cells[TARE_CELL_ARROW],
                       &columns.cells[TARE_CELL_FOLD]);
  for (TareListCell cell = 0; cell < TARE_N_CELLS; cell++)
    if (gdk_rectangle_contains_point (&columns.cells[cell], x, y)
        && (cell != TARE_CELL_FOLD || self->line.n_folded > 0))
      {
        *area = columns.cells[cell];
        return cell;
      }
  return TARE_N_CELLS;
}

static void
on_released (TareListRow *self, int n_presses, double x, double y)
{
  GdkRectangle area;

  if (find_cell (self, (int) x, (int) y, &area) == TARE_CELL_FOLD)
    gtk_widget_activate_action (GTK_WIDGET (self), "list.toggle-fold", "u", self->position);
}

static void
tare_list_row_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TareListRow *self = TARE_LIST_ROW (widget);
  TareListColumns columns = { 0 };

  if (self->line.row != NULL)
    {
      if (!self->is_filled)
        fill (self);
      columns = lay_out (self, width);
    }
  if (self->cells[0] == NULL)
    return;
  for (guint i = 0; i < TARE_N_CELLS; i++)
    {
      gtk_widget_set_child_visible (self->cells[i], columns.cells[i].width > 0);
      if (columns.cells[i].width > 0)
        tare_columns_allocate (self->cells[i], columns.cells[i]);
    }
}

static void
tare_list_row_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                            ? tare_columns_get_min_width (widget)
                            : tare_columns_get_row_height (widget, TARE_LIST_ROW (widget)->line.kind);
}

static gboolean
tare_list_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  TareListRow *self = TARE_LIST_ROW (widget);
  GdkRectangle area;
  TareListCell cell = find_cell (self, x, y, &area);
  g_autofree char *text =
      tare_list_cell_explain (cell, &self->line, tare_row_model_get_comparison (self->model));

  if (text == NULL)
    return FALSE;
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &area);
  return TRUE;
}

static void
tare_list_row_dispose (GObject *object)
{
  TareListRow *self = TARE_LIST_ROW (object);

  for (guint i = 0; i < TARE_N_CELLS; i++)
    g_clear_pointer (&self->cells[i], gtk_widget_unparent);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (tare_list_row_parent_class)->dispose (object);
}

static void
tare_list_row_class_init (TareListRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_list_row_dispose;
  widget_class->measure = tare_list_row_measure;
  widget_class->size_allocate = tare_list_row_size_allocate;
  widget_class->query_tooltip = tare_list_row_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tare_list_row_init (TareListRow *self)
{
  self->position = GTK_INVALID_LIST_POSITION;
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
tare_list_row_new (TareRowModel *model)
{
  TareListRow *self = g_object_new (TARE_TYPE_LIST_ROW, NULL);

  self->model = g_object_ref (model);
  g_signal_connect_object (model, "rows-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
