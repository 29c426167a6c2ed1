/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/measure/standing-list.h"

#include <glib/gi18n.h>

#include "gui/charts/row-chart.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/tone.h"
#include "wording/confirming.h"
#include "wording/names.h"
#include "wording/row.h"

/* Redrawing more would take processor time from the commands. */
#define MOST_LINES 50
#define CHART_WIDTH 200
#define FIGURE_CHARS 16

typedef struct
{
  GtkWidget *box;
  GtkLabel *name;
  GtkLabel *state;
  TareRowChart *chart;
  GtkLabel *change;
  GtkLabel *interval;
} Line;

struct _TareStandingList
{
  AdwBin parent_instance;

  TareComparison *shown;
  gboolean is_running;
  Line lines[MOST_LINES];
  guint n_lines;

  GtkBox *card;
  GtkLabel *rest;
};

G_DEFINE_FINAL_TYPE (TareStandingList, tare_standing_list, ADW_TYPE_BIN)

static GtkLabel *
add_label (GtkWidget *column, float xalign, const char *const *classes)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "xalign", xalign, "css-classes", classes, NULL);

  gtk_box_append (GTK_BOX (column), GTK_WIDGET (label));
  return label;
}

static void
add_line (TareStandingList *self)
{
  Line *line = &self->lines[self->n_lines++];
  GtkWidget *words = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *figures = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  line->box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  line->name = add_label (words, 0, NULL);
  line->state = add_label (words, 0, (const char *[]){ "caption", "numeric", NULL });
  line->chart = TARE_ROW_CHART (tare_row_chart_new (TARE_ROW_CHART_INTERVAL));
  line->change = add_label (figures, 1, (const char *[]){ "heading", "numeric", NULL });
  line->interval = add_label (figures, 1, (const char *[]){ "caption", "dim-label", "numeric", NULL });

  gtk_label_set_ellipsize (line->name, PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_single_line_mode (line->name, TRUE);
  gtk_label_set_ellipsize (line->state, PANGO_ELLIPSIZE_END);
  gtk_label_set_width_chars (line->interval, FIGURE_CHARS);
  gtk_widget_set_hexpand (words, TRUE);
  gtk_widget_set_size_request (GTK_WIDGET (line->chart), CHART_WIDTH, -1);
  gtk_widget_set_valign (GTK_WIDGET (line->chart), GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (line->box), words);
  gtk_box_append (GTK_BOX (line->box), GTK_WIDGET (line->chart));
  gtk_box_append (GTK_BOX (line->box), figures);
  gtk_box_append (self->card, line->box);
}

/* @standing is NULL before the first pair. */
static void
show_figures (Line *line, const TareComparison *standing, const TareRow *row, gboolean is_running)
{
  g_autofree char *state = standing != NULL ? tare_row_describe_standing (row, is_running) : NULL;
  g_autofree char *change = standing != NULL ? tare_row_format_change (row) : NULL;
  g_autofree char *interval = standing != NULL ? tare_row_format_interval (row) : NULL;
  g_autofree char *explanation = standing != NULL ? tare_row_explain_change (row) : NULL;
  TareTone tone = standing != NULL && !tare_row_is_open (row) ? tare_row_get_tone (row) : TARE_TONE_PLAIN;

  tare_label_show (line->state, state != NULL ? state : _ ("Waiting for the first pair"),
                   _ ("Whether it is settled, and the pairs and the time that it has taken"));
  tare_label_show (line->change, change != NULL ? change : " ", explanation);
  tare_label_show (line->interval, interval != NULL ? interval : " ",
                   _ ("Where the true change lies. It narrows as pairs come in."));
  tare_widget_set_tone (GTK_WIDGET (line->state), tone);
  tare_widget_set_tone (GTK_WIDGET (line->change), tone);
  tare_row_chart_set_row (line->chart, standing, standing != NULL ? row : NULL);
}

/* Regressions lead, then those that are measured first. The rest keep their places as they settle. */
static int
get_rank (const TareRow *row)
{
  return row->verdict == TARE_VERDICT_REGRESSION ? 0 : row->sequential.looks_worse ? 1 : 2;
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const TareRow *a = *(const TareRow *const *) first, *b = *(const TareRow *const *) second;
  int order = get_rank (a) - get_rank (b);

  /* A comparison has its worst rows first. */
  if (order == 0)
    order = get_rank (a) == 0 ? (a > b) - (a < b) : strcmp (a->name, b->name);
  return order != 0 ? order : g_strcmp0 (a->metric, b->metric);
}

static void
show_rows (TareStandingList *self, const TareComparison *comparison, GPtrArray *rows)
{
  g_autoptr (TareShortNames) short_names = tare_short_names_new (comparison);
  guint n_shown = MIN (rows->len, MOST_LINES), n_more = rows->len - n_shown;
  g_autofree char *more = g_strdup_printf (ngettext ("and %'u more", "and %'u more", n_more), n_more);

  g_ptr_array_sort (rows, compare_rows);
  while (self->n_lines < n_shown)
    add_line (self);
  for (guint i = 0; i < self->n_lines; i++)
    gtk_widget_set_visible (self->lines[i].box, i < n_shown);
  for (guint i = 0; i < n_shown; i++)
    {
      const TareRow *row = g_ptr_array_index (rows, i);
      const char *short_name = tare_short_names_get (short_names, row);
      g_autofree char *title = tare_row_format_title (row);

      tare_label_show (self->lines[i].name, title + (short_name != NULL ? short_name - row->name : 0), title);
      show_figures (&self->lines[i], self->shown, row, self->is_running);
    }
  tare_label_show (self->rest, n_more > 0 ? more : NULL,
                   _ ("They are measured too, and the results list them all"));
}

static void
tare_standing_list_finalize (GObject *object)
{
  g_clear_pointer (&TARE_STANDING_LIST (object)->shown, tare_comparison_unref);
  G_OBJECT_CLASS (tare_standing_list_parent_class)->finalize (object);
}

static void
tare_standing_list_class_init (TareStandingListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_standing_list_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/measure/standing-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TareStandingList, card);
  gtk_widget_class_bind_template_child (widget_class, TareStandingList, rest);
}

static void
tare_standing_list_init (TareStandingList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tare_standing_list_await (TareStandingList *self, const TareComparison *comparison, const GPtrArray *rows)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_copy ((GPtrArray *) rows, NULL, NULL);

  g_clear_pointer (&self->shown, tare_comparison_unref);
  show_rows (self, comparison, sorted);
}

void
tare_standing_list_show (TareStandingList *self, const TareComparison *standing, gboolean is_running)
{
  if (standing == self->shown && is_running == self->is_running)
    return;

  g_autoptr (TareComparison) previous = self->shown;
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  self->shown = tare_comparison_ref (standing);
  self->is_running = is_running;

  /* Counts that are exactly as before would only bury the timings. */
  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    if (!row->is_extra && (row->evidence != TARE_EVIDENCE_EXACT || row->verdict != TARE_VERDICT_NO_CHANGE))
      g_ptr_array_add (rows, (gpointer) row);
  show_rows (self, standing, rows);
}
