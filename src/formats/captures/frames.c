/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/captures/frames.h"

#include <glib/gi18n.h>
#include <math.h>

const TareMetric tare_frame_time = {
  "Frame time",
  "ms",
  TARE_BETTER_LOWER,
  TARE_SERIES_FRAMES | TARE_SERIES_INCIDENTAL_NAME,
};
const TareMetric tare_frame_gpu_time = {
  "GPU busy",
  "ms",
  TARE_BETTER_LOWER,
  TARE_SERIES_FRAMES | TARE_SERIES_INCIDENTAL_NAME | TARE_SERIES_EXTRA,
};
const TareMetric tare_frame_display_time = {
  "Display change",
  "ms",
  TARE_BETTER_LOWER,
  TARE_SERIES_FRAMES | TARE_SERIES_INCIDENTAL_NAME | TARE_SERIES_EXTRA,
};

static gboolean
was_measured (const TareRun *frames)
{
  for (gsize i = 0; i < frames->n_samples; i++)
    if (frames->samples[i] > 0)
      return TRUE;
  return FALSE;
}

TareSeries *
tare_frames_add_run (TareResultSet *set, const char *name, const TareMetric *metric, const TareRun *frames)
{
  if (!was_measured (frames))
    return NULL;

  double factor;
  TareSeries *series = tare_metric_ensure_series (metric, set, name, &factor);

  g_ptr_array_add (series->runs, tare_run_copy (frames, factor));
  return series;
}

void
tare_frames_add_duration (TareRun *frames, double duration)
{
  tare_run_add_sample (frames, duration > 0 ? duration : NAN);
}

void
tare_frames_add_display_time (TareRun *intervals, double duration)
{
  if (duration > 0)
    tare_run_add_sample (intervals, duration);
}

void
tare_frames_check_vsync (TareResultSet *set, gsize n_synchronised, gsize n_frames)
{
  if (n_synchronised > n_frames / 2)
    tare_result_set_add_caveat (
        set, N_ ("Vertical sync was on, which ties frame times to the display and can hide a change."), NULL);
}

gboolean
tare_frames_is_row_cut (const TareTable *table, int n_cells)
{
  return tare_table_is_unterminated (table) && tare_table_count_cells (table) < n_cells;
}

gboolean
tare_frames_is_summary_row (const TareTable *table)
{
  static const char *const labels[] = {
    "total",  "totals", "total:", "grand total", "sum",     "sum:",   "average", "average:", "avg", "mean",
    "median", "min",    "max",    "minimum",     "maximum", "stddev", "stdev",   "count",    NULL,
  };
  int column = 0;

  while (column < tare_table_count_cells (table) && *tare_table_get_cell (table, column) == '\0')
    column++;

  const char *text = tare_table_get_cell (table, column);

  return g_ascii_isalpha (*text) && tare_text_is_one_of (text, labels);
}
