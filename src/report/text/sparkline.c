/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/text/sparkline.h"

#include <math.h>

#include "history/findings.h"

#define TREND_WIDTH 30

/* The axis ends this many spreads from the median, so that one spike does not flatten the rest. */
#define REACH 3
#define MADS_PER_SPREAD 2.5

/* The axis spans at least this share of the values, so that a trifling change does not look large. */
#define LEAST_SPAN 0.05

/* The first is for an empty bin. */
static const char *const blocks[] = { " ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };

typedef struct
{
  double low;
  double high;
} Axis;

static gboolean
has_samples (const TareRow *row, TareSide side)
{
  return row->series[side] != NULL && !row->summary[side].is_summary_only && row->summary[side].n_samples > 0
         && row->series[side]->failure == NULL;
}

static Axis
choose_axis (const TareRow *row)
{
  Axis axis = { INFINITY, -INFINITY };

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSummary *summary = &row->summary[side];

      if (!has_samples (row, side))
        continue;

      double spread = MADS_PER_SPREAD * summary->mad;

      if (spread == 0)
        spread = summary->deviation;
      axis.low = fmin (axis.low, fmax (summary->min, summary->median - REACH * spread));
      axis.high = fmax (axis.high, fmin (summary->max, summary->median + REACH * spread));
    }

  double middle = (axis.low + axis.high) / 2;
  double span = fmax (axis.high - axis.low, LEAST_SPAN * fabs (middle));

  return span > 0 ? (Axis){ middle - span / 2, middle + span / 2 } : (Axis){ 0, 1 };
}

static char *
draw (const TareSeries *series, Axis axis)
{
  const double last_bin = TARE_SPARKLINE_WIDTH - 1;
  const double scale = fmin (TARE_SPARKLINE_WIDTH / (axis.high - axis.low), G_MAXDOUBLE);
  gsize counts[TARE_SPARKLINE_WIDTH] = { 0 };
  gsize most = 1;

  for (guint r = 0; r < series->runs->len; r++)
    {
      const TareRun *run = tare_series_get_run (series, r);

      for (gsize i = 0; i < run->n_samples; i++)
        {
          double position = MIN ((run->samples[i] - axis.low) * scale, last_bin);

          counts[(int) MAX (position, 0)]++;
        }
    }

  GString *line = g_string_sized_new (TARE_SPARKLINE_WIDTH * sizeof "█");

  for (guint i = 0; i < TARE_SPARKLINE_WIDTH; i++)
    most = MAX (most, counts[i]);
  for (guint i = 0; i < TARE_SPARKLINE_WIDTH; i++)
    g_string_append (line, blocks[(counts[i] * (G_N_ELEMENTS (blocks) - 1) + most - 1) / most]);
  return g_string_free (line, FALSE);
}

void
tare_sparklines_draw (const TareRow *row, char *lines[TARE_N_SIDES])
{
  gboolean has_shape = FALSE;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    has_shape |= has_samples (row, side) && row->summary[side].min < row->summary[side].max;
  has_shape &= row->verdict != TARE_VERDICT_INCOMPARABLE && row->verdict != TARE_VERDICT_FAILED;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    lines[side] = has_shape && has_samples (row, side) ? draw (row->series[side], choose_axis (row)) : NULL;
}

char *
tare_sparkline_draw_trend (const TareTrend *trend)
{
  g_autoptr (GArray) outline = tare_trend_outline (trend, TREND_WIDTH);
  const double *values = (double *) outline->data;
  GString *line = g_string_new (NULL);
  Axis axis = { INFINITY, -INFINITY };

  for (guint i = 0; i < outline->len; i++)
    axis = (Axis){ MIN (axis.low, values[i]), MAX (axis.high, values[i]) };

  double span = MAX (axis.high - axis.low, G_MINDOUBLE);

  for (guint i = 0; i < outline->len; i++)
    g_string_append (line, blocks[1 + lround ((values[i] - axis.low) / span * (G_N_ELEMENTS (blocks) - 2))]);
  return g_string_free (line, FALSE);
}
