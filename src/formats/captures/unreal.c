/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/captures/frames.h"
#include "formats/format.h"

static const char *const header[] = { "EVENTS", "FrameTime", NULL };
static const char *const timings[] = { "FrameTime", "GameThreadTime", "RenderThreadTime", "RHIThreadTime",
                                       "GPUTime" };

/* The footer also holds the command line and a login, which are private. */
static const TareFactSource facts[] = {
  { TARE_FACT_PLATFORM, "[platform]" },
  { TARE_FACT_BUILD_TYPE, "[config]" },
  { TARE_FACT_RUNTIME, "[engineversion]" },
  { TARE_FACT_OS, "[os]" },
  { TARE_FACT_CPU, "[cpu]" },
  { TARE_FACT_GPU, "[gpu]" },
  { TARE_FACT_DEVICE, "[deviceprofile]" },
  { "build-version", "[buildversion]" },
  { NULL },
};

typedef struct
{
  int columns[G_N_ELEMENTS (timings)];
  gboolean is_present;
  double frame_rate;
  gboolean has_vsync;
  guint last_frame_line; /* an event may be called "Total" too, but frames follow it */
} Footer;

static gboolean
recognise (const TareInput *input)
{
  return tare_input_has_header (input, header);
}

static gboolean
is_header (const TareTable *table)
{
  return tare_text_is_same_word (tare_table_get_cell (table, tare_table_find_column (table, header[0])),
                                 header[0]);
}

static gboolean
is_key (const char *cell)
{
  return cell[0] == '[' && g_str_has_suffix (cell, "]");
}

/* A frame's event text may be in brackets too, but its third cell is a number. */
static gboolean
is_metadata (const TareTable *table)
{
  return is_key (tare_table_get_cell (table, 0))
         && (is_key (tare_table_get_cell (table, 2))
             || tare_text_is_same_word (tare_table_get_cell (table, 0), "[HasHeaderRowAtEnd]"));
}

static const char *
get_metadata (const TareTable *table, const char *key)
{
  /* The command line holds commas, so the keys need not be in even columns. */
  for (int i = 0; i < tare_table_count_cells (table); i++)
    if (g_ascii_strcasecmp (tare_table_get_cell (table, i), key) == 0)
      return tare_table_get_cell (table, i + 1);
  return NULL;
}

/* Statistics first seen during the capture add columns, so only the last header is complete. */
static Footer
read_footer (TareResultSet *set, TareTable *table)
{
  Footer footer = { .frame_rate = NAN };

  while (!footer.is_present && tare_table_next_row (table))
    if (is_header (table))
      tare_table_take_header (table);
    else if (is_metadata (table))
      footer.is_present = TRUE;
    else if (!tare_frames_is_summary_row (table))
      footer.last_frame_line = tare_table_get_line (table);

  for (guint i = 0; i < G_N_ELEMENTS (timings); i++)
    footer.columns[i] = tare_table_find_column (table, timings[i]);
  if (!footer.is_present)
    return footer;

  for (const TareFactSource *fact = facts; fact->key != NULL; fact++)
    tare_environment_set (set->environment, fact->key, get_metadata (table, fact->paths));
  set->date = (gint64) tare_number_to_count (tare_number_parse (get_metadata (table, "[starttimestamp]")));
  footer.frame_rate = tare_number_parse (get_metadata (table, "[targetframerate]"));
  footer.has_vsync = tare_number_parse (get_metadata (table, "[vsyncenabled]")) > 0;
  return footer;
}

/* Fills one run of @frames for each timing. */
static gboolean
read_frames (TareTable *table, const Footer *footer, TareSeries *frames, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (timings); i++)
    tare_series_add_run (frames);

  for (int n_cells = 0; tare_table_next_row (table) && tare_table_get_line (table) <= footer->last_frame_line;
       n_cells = tare_table_count_cells (table))
    {
      if (is_header (table) || tare_frames_is_row_cut (table, n_cells))
        continue;
      for (guint i = 0; i < G_N_ELEMENTS (timings); i++)
        {
          double value;

          if (!tare_table_read_number (table, footer->columns[i], &value, error))
            return FALSE;

          /* The profiler writes 0 for a frame in which a statistic was not set. */
          tare_frames_add_duration (g_ptr_array_index (frames->runs, i), value);
        }
    }
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autoptr (TareTable) table = tare_require_table (input, header, error);
  g_autoptr (TareSeries) frames = tare_series_new (NULL, NULL, NULL, TARE_BETTER_UNKNOWN);

  if (table == NULL)
    return FALSE;

  Footer footer = read_footer (set, table);

  tare_table_rewind (table);
  tare_table_seek_header (table, header);
  if (!read_frames (table, &footer, frames, error))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (timings); i++)
    {
      TareMetric metric = tare_frame_time;

      metric.name = timings[i];

      TareSeries *series = tare_frames_add_run (set, input->stem, &metric, tare_series_get_run (frames, i));

      if (series != NULL && footer.frame_rate >= 1)
        series->frame_budget = 1e9 / footer.frame_rate;
    }

  tare_describe_harness (set, "Unreal CSV profiler", NULL, NULL);
  tare_frames_check_vsync (set, footer.has_vsync, 1);
  if (!footer.is_present)
    tare_result_set_add_caveat (set, N_ ("The capture has no footer, so it was probably interrupted."), NULL);
  return TRUE;
}

const TareFormat tare_format_unreal = {
  "unreal", N_ ("Unreal CSV profiler"), TARE_SYNTAX_TEXT, recognise, read_results,
};
