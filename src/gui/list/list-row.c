/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/list-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/join.h"
#include "gui/charts/row-chart.h"
#include "gui/list/columns.h"
#include "gui/list/name-label.h"
#include "wording/evidence.h"
#include "wording/names.h"
#include "wording/notes.h"
#include "wording/numbers.h"
#include "wording/reason.h"
#include "wording/row.h"

/* A list keeps some 200 rows and maps only those in view. Until it is mapped, a row has its spoken text and
 * nothing else. Its texts are inscriptions, whose size does not depend on what they say. */
struct _TareListRow
{
  GtkWidget parent_instance;

  TareRowModel *model;
  guint position;
  const TareRow *row; /* at that position, or NULL */
  gboolean is_filled;
  GtkWidget *cells[TARE_N_CELLS]; /* NULL until it is first mapped */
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

static void
create_cells (TareListRow *self)
{
  self->cells[TARE_CELL_SYMBOL] = new_text ("symbol", 0.5F, GTK_INSCRIPTION_OVERFLOW_CLIP);
  self->cells[TARE_CELL_NAME] = g_object_new (TARE_TYPE_NAME_LABEL, NULL);
  self->cells[TARE_CELL_LEVELS] = new_text ("aside", 0, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  self->cells[TARE_CELL_NOTES] = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-information-symbolic",
                                               "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  self->cells[TARE_CELL_SAMPLES] = tare_row_chart_new (TARE_ROW_CHART_SAMPLES);
  self->cells[TARE_CELL_INTERVAL] = tare_row_chart_new (TARE_ROW_CHART_INTERVAL);
  self->cells[TARE_CELL_FIGURE] = new_text ("figure", 1, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  self->cells[TARE_CELL_RANGE] = new_text ("aside", 1, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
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
set_style (GtkWidget *widget, const char *name, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

static void
style_verdict (GtkWidget *widget, const TareRow *row)
{
  gboolean is_bad = row->verdict == TARE_VERDICT_REGRESSION || row->verdict == TARE_VERDICT_FAILED;

  set_style (widget, "error", is_bad && !row->is_accepted);
  set_style (widget, "warning", row->is_accepted);
  set_style (widget, "success", row->verdict == TARE_VERDICT_IMPROVEMENT);
}

/* The smaller line below the change. */
static char *
format_range (const TareRow *row)
{
  char *interval = tare_row_format_interval (row);

  if (interval != NULL || tare_row_has_verdict_title (row))
    return interval != NULL ? interval : g_strdup (tare_row_get_verdict_title (row));

  g_autofree char *share = tare_format_share (row->budget.used);

  /* Translators: %s is a percentage. */
  return isnan (row->budget.used) ? NULL : g_strdup_printf (_ ("%s of budget"), share);
}

static void
fill (TareListRow *self)
{
  const TareRow *row = self->row;
  const TareComparison *comparison = tare_row_model_get_comparison (self->model);

  if (self->cells[0] == NULL)
    create_cells (self);
  self->is_filled = TRUE;

  tare_row_chart_set_lone_side (TARE_ROW_CHART (self->cells[TARE_CELL_SAMPLES]),
                                tare_row_model_get_lone_side (self->model));
  tare_row_chart_set_row (TARE_ROW_CHART (self->cells[TARE_CELL_SAMPLES]), comparison, row);
  tare_row_chart_set_row (TARE_ROW_CHART (self->cells[TARE_CELL_INTERVAL]), comparison, row);
  gtk_inscription_set_text (GTK_INSCRIPTION (self->cells[TARE_CELL_SYMBOL]), tare_row_get_symbol (row));
  tare_name_label_set (TARE_NAME_LABEL (self->cells[TARE_CELL_NAME]), row->name,
                       tare_row_model_get_shared_length (self->model), tare_row_get_telling_metric (row));
  take_text (self, TARE_CELL_LEVELS, tare_row_summarize (row));
  take_text (self, TARE_CELL_FIGURE,
             row->verdict != TARE_VERDICT_NONE
                 ? tare_row_format_change (row)
                 : tare_format_value (row->level[TARE_SIDE_CANDIDATE], row->unit));
  take_text (self, TARE_CELL_RANGE, format_range (row));
  style_verdict (self->cells[TARE_CELL_SYMBOL], row);
  style_verdict (self->cells[TARE_CELL_FIGURE], row);
  if (tare_row_is_led_by_tail (row))
    gtk_widget_add_css_class (self->cells[TARE_CELL_SYMBOL], "warning");
  set_style (self->cells[TARE_CELL_SYMBOL], "provisional", row->evidence == TARE_EVIDENCE_SINGLE_RUN);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* What is out of view must not keep an old comparison alive, nor be read out. */
static void
empty (TareListRow *self)
{
  self->is_filled = FALSE;
  tare_name_label_set (TARE_NAME_LABEL (self->cells[TARE_CELL_NAME]), NULL, 0, NULL);
  for (guint i = 0; i < TARE_N_CELLS; i++)
    if (TARE_IS_ROW_CHART (self->cells[i]))
      tare_row_chart_set_row (TARE_ROW_CHART (self->cells[i]), NULL, NULL);
    else if (GTK_IS_INSCRIPTION (self->cells[i]))
      take_text (self, i, NULL);
}

static void
update (TareListRow *self)
{
  const TareRow *row = tare_row_model_get_row (self->model, self->position);
  GtkWidget *item = gtk_widget_get_parent (GTK_WIDGET (self));

  if (row == self->row)
    return;
  self->row = row;
  if (row != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    fill (self);
  else if (self->is_filled)
    empty (self);

  /* The list item is what takes the focus, and so what a screen reader speaks. */
  if (row != NULL && item != NULL)
    {
      g_autofree char *spoken = tare_row_speak (row);

      gtk_accessible_update_property (GTK_ACCESSIBLE (item), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
    }
}

void
tare_list_row_set_position (TareListRow *self, guint position)
{
  self->position = position;
  update (self);
}

static void
tare_list_row_map (GtkWidget *widget)
{
  TareListRow *self = TARE_LIST_ROW (widget);

  if (self->row != NULL && !self->is_filled)
    fill (self);
  GTK_WIDGET_CLASS (tare_list_row_parent_class)->map (widget);
}

static TareListColumns
lay_out (TareListRow *self, const TareRow *row, int width)
{
  gboolean has_baseline = row->verdict != TARE_VERDICT_NONE;
  TareListColumns columns = tare_columns_lay_out (GTK_WIDGET (self), width, has_baseline);
  GdkRectangle *name = &columns.cells[TARE_CELL_NAME];
  GdkRectangle *notes = &columns.cells[TARE_CELL_NOTES];

  if (!has_baseline)
    columns.cells[TARE_CELL_SYMBOL].width = columns.cells[TARE_CELL_INTERVAL].width = 0;
  if (tare_notes_count (row->notes) == 0)
    notes->width = 0;
  name->width -= notes->width;
  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    name->x += notes->width;
  return columns;
}

static void
tare_list_row_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TareListRow *self = TARE_LIST_ROW (widget);
  TareListColumns columns = { 0 };

  if (self->cells[0] == NULL)
    return;
  if (self->is_filled)
    columns = lay_out (self, self->row, width);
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
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? tare_columns_get_min_width (widget)
                                                                  : tare_columns_get_row_height (widget);
}

static char *
explain_verdict (const TareRow *row)
{
  g_autofree char *reason = tare_row_describe_reason (row);

  return tare_join ("\n", tare_row_has_verdict_title (row) ? tare_row_get_verdict_title (row) : NULL, reason,
                    row->evidence == TARE_EVIDENCE_SINGLE_RUN ? tare_evidence_get_explanation (row->evidence)
                                                              : NULL);
}

static char *
explain_notes (const TareRow *row, const TareComparison *comparison)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < tare_notes_count (row->notes); i++)
    g_ptr_array_add (notes, tare_note_describe (&g_array_index (row->notes, TareNote, i), comparison, row));
  return tare_join_array ("\n", (const char **) notes->pdata, notes->len);
}

static char *
explain (TareListRow *self, const TareRow *row, TareListCell cell)
{
  switch (cell)
    {
    case TARE_CELL_SYMBOL:
      return explain_verdict (row);
    case TARE_CELL_NAME:
      return g_strjoin ("\n", row->name, row->metric, NULL);
    case TARE_CELL_LEVELS:
      return tare_row_explain_levels (row);
    case TARE_CELL_NOTES:
      return explain_notes (row, tare_row_model_get_comparison (self->model));
    case TARE_CELL_FIGURE:
    case TARE_CELL_RANGE:
      return tare_row_explain_change (row);
    default:
      return NULL;
    }
}

static gboolean
tare_list_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  TareListRow *self = TARE_LIST_ROW (widget);
  const TareRow *row = self->row;
  TareListColumns columns;

  if (row == NULL)
    return FALSE;

  columns = lay_out (self, row, gtk_widget_get_width (widget));
  for (guint i = 0; i < TARE_N_CELLS; i++)
    if (gdk_rectangle_contains_point (&columns.cells[i], x, y))
      {
        g_autofree char *text = explain (self, row, i);

        gtk_tooltip_set_text (tooltip, text);
        gtk_tooltip_set_tip_area (tooltip, &columns.cells[i]);
        return text != NULL;
      }
  return FALSE;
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
  widget_class->map = tare_list_row_map;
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
