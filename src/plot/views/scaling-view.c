/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "compare/scaling.h"
#include "plot/views/parts.h"
#include "plot/views/sweep.h"
#include "plot/views/views.h"
#include "wording/row.h"

static const GArray *
get_steps (const TarePlot *plot)
{
  return plot->samples->row->scaling->steps;
}

static const char *
explain_absence (const TarePlot *plot)
{
  return plot->samples->row->scaling == NULL
             ? _ ("This view needs a benchmark that ran with several values of a numeric parameter.")
             : NULL;
}

static TareSweepPoint
find_point (const TareRow *row, TareSide side)
{
  const TareSideSummary *summary = &row->summary[side];
  gboolean is_shown = row->series[side] != NULL && g_str_equal (row->series[side]->unit, row->unit);

  return (TareSweepPoint){ is_shown ? row->level[side] : NAN, is_shown ? summary->min : NAN,
                           is_shown ? summary->p95 : NAN };
}

static char *
describe_step (gconstpointer subject, const TareMark *mark, double value)
{
  const TarePlot *plot = subject;
  guint n_sides = plot->samples->row->verdict == TARE_VERDICT_NONE ? 1 : TARE_N_SIDES;
  const TareScalingStep *step = &g_array_index (get_steps (plot), TareScalingStep, mark->index / n_sides);
  g_autofree char *speech = tare_row_speak (step->row);

  return g_strdup_printf ("%s %s\n%s", plot->samples->row->scaling->key, step->label, speech);
}

static void
lay_out (TareScene *scene, const TarePlot *plot)
{
  const TareRow *own = plot->samples->row;
  const GArray *steps = get_steps (plot);
  guint n_sides = own->verdict == TARE_VERDICT_NONE ? 1 : TARE_N_SIDES;
  /* A set that is shown alone is the candidate of its rows, but the plot's own row may have moved it. */
  TareSide first =
      n_sides == 1 && own->series[TARE_SIDE_CANDIDATE] != NULL ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;
  g_autofree const char **labels = g_new (const char *, steps->len);
  g_autofree double *sizes = g_new (double, steps->len);
  g_autofree TareSweepPoint *points = g_new (TareSweepPoint, (gsize) steps->len * n_sides);
  TarePen pens[TARE_N_SIDES];
  TareLegend legend = { 0 };

  for (guint line = 0; line < n_sides; line++)
    {
      pens[line] = tare_side_get_line_pen (scene, first + line);
      pens[line].glyph = tare_side_get_dot_pen (scene, first + line, 0).glyph;
      tare_legend_add (&legend, scene, tare_side_get_dot_pen (scene, first + line, scene->line / 2),
                       tare_side_get_title (first + line),
                       g_strdup_printf (_ ("%s\nEach upright line spans the samples from the least to the "
                                           "95th percentile. The rings mark this row."),
                                        tare_side_get_title (first + line)));
    }
  for (guint i = 0; i < steps->len; i++)
    {
      const TareScalingStep *step = &g_array_index (steps, TareScalingStep, i);

      labels[i] = step->label;
      sizes[i] = step->size;
      for (guint line = 0; line < n_sides; line++)
        {
          TareSweepPoint *point = &points[(gsize) i * n_sides + line];

          *point = find_point (step->row, n_sides == 1 ? TARE_SIDE_CANDIDATE : line);
          point->is_ringed = step->row->name == own->name;
        }
    }
  tare_add_sweep (scene,
                  &(TareSweep){ own->scaling->key, own->unit, labels, sizes, steps->len, pens, n_sides,
                                points, describe_step },
                  legend.bottom + 4);
}

static char *
summarize (const TarePlot *plot)
{
  const GArray *steps = get_steps (plot);
  const TareScalingStep *first = &g_array_index (steps, TareScalingStep, 0), *last = first + steps->len - 1;
  g_autofree char *start = tare_row_summarize (first->row);
  g_autofree char *end = tare_row_summarize (last->row);

  return g_strdup_printf (_ ("This benchmark over %s. At %s: %s. At %s: %s."),
                          plot->samples->row->scaling->key, first->label, start, last->label, end);
}

/* It chooses its own axes, so it offers no log scale and hides no outliers. */
static void
find_ranges (const TarePlot *plot, TareRange *whole, TareRange *bulk)
{
  *whole = *bulk = TARE_RANGE_EMPTY;
}

const TareViewFuncs tare_scaling_view = { explain_absence, lay_out, summarize, find_ranges };
