/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/cause/cause-table.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/tone.h"
#include "wording/explanation.h"
#include "wording/functions.h"

#define MOST_ROWS 50 /* of each shift */
#define MOST_STEADY_ROWS 5
#define LONGEST_NAME 400
#define FUNCTION_KEY "tare-function"

/* The interval stands under the growth, and the caller under the function. */
static const TareCauseColumn figure_columns[] = { TARE_CAUSE_COLUMN_BEFORE, TARE_CAUSE_COLUMN_AFTER,
                                                  TARE_CAUSE_COLUMN_ADDED, TARE_CAUSE_COLUMN_CHANGE,
                                                  TARE_CAUSE_COLUMN_SHARE };

typedef struct
{
  const TareExplanation *explanation;
  GtkBox *box;
  GtkSizeGroup *widths[TARE_N_CAUSE_COLUMNS];
  TareFunctionChosenFunc chosen;
  GtkWidget *owner;
} CauseSheet;

static GtkWidget *
append_label (GtkBox *box, const char *text, const char *tooltip, const char *style, gboolean is_name)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "tooltip-text", tooltip, "xalign", is_name ? 0.0F : 1.0F,
                    "ellipsize", is_name ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  gtk_box_append (box, label);
  return label;
}

static GtkBox *
append_cell (const CauseSheet *sheet, GtkBox *line, TareCauseColumn column)
{
  GtkWidget *cell = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, "hexpand", column == TARE_CAUSE_COLUMN_FUNCTION, NULL);

  if (column != TARE_CAUSE_COLUMN_FUNCTION)
    gtk_size_group_add_widget (sheet->widths[column], cell);
  gtk_box_append (line, cell);
  return GTK_BOX (cell);
}

static GtkBox *
line_new (void)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);

  gtk_widget_add_css_class (line, "cause-line");
  return GTK_BOX (line);
}

static void
append_headings (const CauseSheet *sheet, const char *title)
{
  GtkBox *line = line_new ();

  gtk_widget_add_css_class (GTK_WIDGET (line), "headings");
  append_label (append_cell (sheet, line, TARE_CAUSE_COLUMN_FUNCTION), title, NULL, NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (figure_columns); i++)
    append_label (append_cell (sheet, line, figure_columns[i]),
                  tare_cause_column_get_title (figure_columns[i]),
                  tare_cause_column_get_meaning (figure_columns[i]), NULL, FALSE);
  gtk_box_append (sheet->box, GTK_WIDGET (line));
}

static void
append_figure (const CauseSheet *sheet, GtkBox *line, const TareFunctionChange *change,
               TareCauseColumn column)
{
  GtkBox *cell = append_cell (sheet, line, column);
  g_autofree char *text = tare_explanation_format_cell (sheet->explanation, change, column);
  gboolean leads = column == TARE_CAUSE_COLUMN_ADDED && change->shift != TARE_FUNCTION_STEADY;

  if (text == NULL)
    return;

  GtkWidget *label =
      append_label (cell, text, tare_cause_column_get_meaning (column), leads ? "heading" : NULL, FALSE);
  g_autofree char *interval =
      leads ? tare_explanation_format_cell (sheet->explanation, change, TARE_CAUSE_COLUMN_INTERVAL) : NULL;

  /* These are the colours of the flame graph. */
  if (leads && change->shift == TARE_FUNCTION_SLOWER)
    tare_widget_set_tone (label, tare_explanation_get_tone (sheet->explanation));
  else if (leads)
    gtk_widget_add_css_class (label, "accent");
  if (interval != NULL)
    append_label (cell, interval, tare_cause_column_get_meaning (TARE_CAUSE_COLUMN_INTERVAL), "aside", FALSE);
}

static char *
format_name (const TareFunction *function)
{
  g_autofree char *name = tare_function_format_name (function);

  return tare_terminal_shorten (name, LONGEST_NAME);
}

static GtkWidget *
row_new (const CauseSheet *sheet, const TareFunctionChange *change)
{
  GtkBox *line = line_new ();
  GtkBox *names = append_cell (sheet, line, TARE_CAUSE_COLUMN_FUNCTION);
  g_autofree char *name = format_name (change->function);
  g_autofree char *tooltip = tare_join ("\n", name, _ ("Show it in the flame graph"));
  g_autofree char *added = tare_explanation_format_cell (sheet->explanation, change, TARE_CAUSE_COLUMN_ADDED);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "tooltip-text", tooltip, NULL);

  append_label (names, name, NULL, change->shift != TARE_FUNCTION_STEADY ? "heading" : NULL, TRUE);
  if (change->caller.function != NULL)
    {
      g_autofree char *caller = format_name (change->caller.function);
      /* Translators: %s is a function. */
      g_autofree char *text = g_strdup_printf (_ ("called from %s"), caller);
      g_autofree char *meaning =
          tare_join ("\n", caller, tare_cause_column_get_meaning (TARE_CAUSE_COLUMN_CALLER));

      append_label (names, text, meaning, "aside", TRUE);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (figure_columns); i++)
    append_figure (sheet, line, change, figure_columns[i]);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, added, -1);
  g_object_set_data (G_OBJECT (row), FUNCTION_KEY, (gpointer) change->function);
  return row;
}

static void
on_row_activated (GtkListBox *list, GtkListBoxRow *row, const CauseSheet *sheet)
{
  sheet->chosen (sheet->owner, g_object_get_data (G_OBJECT (row), FUNCTION_KEY));
}

static void
append_note (const CauseSheet *sheet, const char *text)
{
  GtkWidget *label = GTK_WIDGET (tare_label_new_wrapping ("cause-note"));

  gtk_label_set_text (GTK_LABEL (label), text);
  /* Where no function is named, the notes are the answer. */
  tare_widget_set_class (label, "aside", sheet->explanation->cause == TARE_CAUSE_FUNCTION);
  gtk_box_append (sheet->box, label);
}

static void
append_section (CauseSheet *sheet, TareFunctionShift shift)
{
  guint n_all = shift == TARE_FUNCTION_SLOWER   ? sheet->explanation->n_named
                : shift == TARE_FUNCTION_FASTER ? sheet->explanation->n_faster
                                                : 0;
  g_autoptr (GPtrArray) changes = tare_explanation_list_changes (
      sheet->explanation, shift, shift == TARE_FUNCTION_STEADY ? MOST_STEADY_ROWS : MOST_ROWS);
  g_autofree char *title = tare_explanation_format_section (sheet->explanation, shift);

  if (changes->len == 0)
    return;

  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                                  (const char *[]){ "boxed-list", NULL }, NULL);

  append_headings (sheet, title);
  for (guint i = 0; i < changes->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (list), row_new (sheet, g_ptr_array_index (changes, i)));
  tare_widget_set_class (list, "muted", shift == TARE_FUNCTION_STEADY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  g_signal_connect (list, "row-activated", G_CALLBACK (on_row_activated), sheet);
  gtk_box_append (sheet->box, list);
  if (n_all > changes->len)
    {
      g_autofree char *omission = tare_describe_omitted_functions (n_all - changes->len);

      append_note (sheet, omission);
    }
}

GtkWidget *
tare_cause_table_new (const TareExplanation *explanation, TareFunctionChosenFunc chosen, GtkWidget *owner)
{
  CauseSheet *sheet = g_new (CauseSheet, 1);
  g_autoptr (GPtrArray) notes = tare_explanation_list_notes (explanation);

  *sheet = (CauseSheet){ explanation, GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0)), .chosen = chosen,
                         .owner = owner };
  g_object_set_data_full (G_OBJECT (sheet->box), "tare-sheet", sheet, g_free);
  gtk_widget_add_css_class (GTK_WIDGET (sheet->box), "cause-table");
  for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
    sheet->widths[column] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  append_section (sheet, TARE_FUNCTION_SLOWER);
  for (guint i = 0; i < notes->len; i++)
    append_note (sheet, g_ptr_array_index (notes, i));
  append_section (sheet, TARE_FUNCTION_FASTER);
  append_section (sheet, TARE_FUNCTION_STEADY);

  /* Their widgets keep them. */
  for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
    g_clear_object (&sheet->widths[column]);
  return GTK_WIDGET (sheet->box);
}
