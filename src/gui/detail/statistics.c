/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/statistics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/numbers.h"
#include "wording/row.h"
#include "wording/set.h"

enum
{
  COLUMN_TITLE,
  COLUMN_BASELINE,
  COLUMN_CANDIDATE,
  COLUMN_CHANGE,
  N_COLUMNS,
};

typedef struct
{
  glong offset; /* in TareSideSummary */
  const char *title;
  const char *meaning;
  const char *unit; /* NULL for the row's own */
} Figure;

#define FIGURE(field) G_STRUCT_OFFSET (TareSideSummary, field)

static const Figure figures[] = {
  { FIGURE (median), N_ ("Median"), N_ ("The typical sample: half of them lie below it, and half above.") },
  { FIGURE (trimmed_mean), N_ ("Mean, trimmed"),
    N_ ("The average without the worst few samples, so that a stray spike cannot move it.") },
  { FIGURE (mean), N_ ("Mean"), N_ ("The average of all samples, spikes included.") },
  { FIGURE (p95), N_ ("p95"), N_ ("95 samples in 100 lie at or below this.") },
  { FIGURE (p99), N_ ("p99"), N_ ("99 samples in 100 lie at or below this.") },
  /* xgettext:no-c-format */
  { FIGURE (one_percent_low), N_ ("1% low"), N_ ("The frame rate over the slowest frames, one in 100."),
    "fps" },
  { FIGURE (min), N_ ("Lowest"), N_ ("The lowest sample.") },
  { FIGURE (max), N_ ("Highest"), N_ ("The highest sample.") },
  { FIGURE (deviation), N_ ("Deviation"),
    N_ ("The standard deviation: how far samples typically stray from the average. Spikes weigh heavily in "
        "it.") },
  { FIGURE (mad), N_ ("MAD"),
    N_ ("The median absolute deviation: half of the samples lie within this distance of the median. Spikes "
        "hardly move it.") },
};

/* The heading, the figures, and the counts of runs and of samples. */
#define N_LINES (G_N_ELEMENTS (figures) + 3)

struct _TareStatistics
{
  GtkGrid parent_instance;

  GtkLabel *cells[N_LINES][N_COLUMNS];
};

G_DEFINE_FINAL_TYPE (TareStatistics, tare_statistics, GTK_TYPE_GRID)

/* An empty cell keeps its place, and so its part of the rule between lines. */
static void
show_line (GtkLabel **cells, const TareRow *row, const char *const texts[N_COLUMNS])
{
  gboolean has_sides[TARE_N_SIDES] = { row->series[0] != NULL, row->series[1] != NULL };
  gboolean shows[N_COLUMNS] = { TRUE, has_sides[0], has_sides[1], has_sides[0] && has_sides[1] };

  for (int column = 0; column < N_COLUMNS; column++)
    {
      gboolean is_shown = texts != NULL && shows[column];

      if (is_shown && !g_str_equal (gtk_label_get_text (cells[column]), texts[column]))
        gtk_label_set_text (cells[column], texts[column]);
      gtk_widget_set_visible (GTK_WIDGET (cells[column]), is_shown);
    }
}

static void
show_figure (GtkLabel **cells, const TareRow *row, const Figure *figure)
{
  double values[TARE_N_SIDES];
  const char *units[TARE_N_SIDES];

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      values[side] =
          row->series[side] != NULL ? G_STRUCT_MEMBER (double, &row->summary[side], figure->offset) : NAN;
      units[side] = row->series[side] != NULL ? row->series[side]->unit : row->unit;
      if (figure->unit != NULL)
        units[side] = figure->unit;
    }

  g_autofree char *before = tare_format_value (values[0], units[0]);
  g_autofree char *after = tare_format_value (values[1], units[1]);
  g_autofree char *change = tare_format_figure_change (row, values[0], values[1]);
  const char *texts[] = { _ (figure->title), before, after, change };

  /* With one sample a side, every figure would repeat the first. */
  gboolean is_telling =
      !(isnan (values[0]) && isnan (values[1]))
      && (figure == figures || row->summary[0].is_summary_only || row->summary[1].is_summary_only
          || MAX (row->summary[0].n_samples, row->summary[1].n_samples) > 1);

  show_line (cells, row, is_telling ? texts : NULL);
}

static char *
format_count (gsize count)
{
  return count > 0 ? g_strdup_printf ("%'zu", count) : tare_format_value (NAN, TARE_UNIT_NONE);
}

static void
show_counts (GtkLabel **cells, const TareRow *row, const char *title, gsize n_baseline, gsize n_candidate)
{
  g_autofree char *before = format_count (n_baseline);
  g_autofree char *after = format_count (n_candidate);

  show_line (cells, row, (const char *[]){ title, before, after, "" });
}

static const char *
get_meaning (gsize line)
{
  if (line == 0)
    return _ (
        "These figures describe all the samples of each side. They do not say whether a change is more than "
        "noise: the intervals do.");
  if (line <= G_N_ELEMENTS (figures))
    return _ (figures[line - 1].meaning);
  if (line == N_LINES - 2)
    return _ (
        "How often the benchmark was started afresh. Samples of one run share its luck, so more runs make a "
        "verdict safer than more samples do.");
  return _ ("How many values were measured, in all runs together.");
}

static gboolean
on_query_tooltip (GtkWidget *cell, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip,
                  TareStatistics *self)
{
  int line;

  gtk_grid_query_child (GTK_GRID (self), cell, NULL, &line, NULL, NULL);

  GtkLabel **cells = self->cells[line];
  g_autoptr (GString) values = g_string_new (NULL);

  for (int column = COLUMN_BASELINE; line > 0 && column <= COLUMN_CANDIDATE; column++)
    if (gtk_widget_get_visible (GTK_WIDGET (cells[column])))
      g_string_append_printf (values, "%s%s", values->len > 0 ? " → " : ": ",
                              gtk_label_get_text (cells[column]));

  g_autofree char *markup = g_markup_printf_escaped (
      "<b>%s%s</b>\n%s", gtk_label_get_text (cells[COLUMN_TITLE]), values->str, get_meaning (line));

  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static void
tare_statistics_class_init (TareStatisticsClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "statistics");
}

static void
tare_statistics_init (TareStatistics *self)
{
  static const char *const heading_classes[N_COLUMNS] = { "heading", "baseline", "candidate", "dim-label" };

  for (gsize line = 0; line < N_LINES; line++)
    for (int column = 0; column < N_COLUMNS; column++)
      {
        GtkWidget *cell =
            g_object_new (GTK_TYPE_LABEL, "xalign", column == COLUMN_TITLE ? 0.f : 1.f, "hexpand", TRUE,
                          "ellipsize", PANGO_ELLIPSIZE_END, "has-tooltip", TRUE, NULL);

        gtk_widget_add_css_class (cell, line == 0 ? heading_classes[column] : "figure");
        g_signal_connect (cell, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
        gtk_grid_attach (GTK_GRID (self), cell, column, (int) line, 1, 1);
        self->cells[line][column] = GTK_LABEL (cell);
      }
}

void
tare_statistics_set_row (TareStatistics *self, const TareRow *row)
{
  const TareSideSummary *summary = row->summary;

  show_line (self->cells[0], row,
             (const char *[]){ _ ("Statistics"), tare_side_get_title (TARE_SIDE_BASELINE),
                               tare_side_get_title (TARE_SIDE_CANDIDATE), _ ("Change") });
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    show_figure (self->cells[i + 1], row, &figures[i]);
  show_counts (self->cells[N_LINES - 2], row, _ ("Runs"), summary[0].n_runs, summary[1].n_runs);
  show_counts (self->cells[N_LINES - 1], row, _ ("Samples"), summary[0].n_samples, summary[1].n_samples);
}
