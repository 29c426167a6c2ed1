/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "formats/captures/frames.h"
#include "formats/format.h"

#define SENSOR (TARE_SERIES_INCIDENTAL_NAME | TARE_SERIES_EXTRA)
#define STAMP "_YYYY-MM-DD_HH-MM-SS"

/* Rows further apart than this many frames are snapshots. */
#define SNAPSHOT_FRAMES 1.5

static const char *const early_header[] = { "fps", "cpu_load", "gpu_load", "gpu_core_clock", NULL };
static const char *const timing_header[] = { "fps", "frametime", "elapsed", NULL };
static const char *const system_header[] = { "os", "cpu", "gpu", "ram", "kernel", "driver", NULL };
static const char *const summary_header[] = { "0.1% Min FPS", NULL };

/* The columns that are read. The sensors are named after theirs. */
enum
{
  FPS,
  FRAME_TIME,
  ELAPSED,
  N_TIMINGS,
};
static const TareMetric sensors[] = {
  { "cpu_load", "%", TARE_BETTER_UNKNOWN, SENSOR },
  { "gpu_load", "%", TARE_BETTER_UNKNOWN, SENSOR },
  { "gpu_vram_used", "GiB", TARE_BETTER_LOWER, SENSOR },
  { "process_rss", "GiB", TARE_BETTER_LOWER, SENSOR },
};
#define N_COLUMNS (N_TIMINGS + G_N_ELEMENTS (sensors))

typedef struct
{
  TareRun *frames;
  TareRun *products; /* of the rate and the frame time, which reveals the unit */
  TareRun *steps;    /* between rows */
  TareRun *readings[G_N_ELEMENTS (sensors)];
} Log;

static gboolean
recognise (const TareInput *input)
{
  return tare_input_has_header (input, system_header) || tare_input_has_header (input, timing_header)
         || tare_input_has_header (input, summary_header) || tare_input_has_header (input, early_header);
}

/* The values are not quoted, and the name of a GPU often holds commas. The memory size shows where it ends.
 */
static void
read_system (TareResultSet *set, const TareInput *input)
{
  g_autoptr (TareTable) table = tare_input_open_table (input, system_header);

  if (table == NULL || !tare_table_next_row (table))
    return;

  g_autoptr (GString) gpu = g_string_new (tare_table_get_cell (table, 2));
  int n_surplus = tare_table_count_cells (table) - tare_table_count_columns (table);
  int ram = 3;

  for (; n_surplus > 0 && isnan (tare_number_parse (tare_table_get_cell (table, ram))); n_surplus--)
    g_string_append_printf (gpu, ", %s", tare_table_get_cell (table, ram++));

  tare_environment_set (set->environment, TARE_FACT_OS, tare_table_get_cell (table, 0));
  tare_environment_set (set->environment, TARE_FACT_CPU, tare_table_get_cell (table, 1));
  tare_environment_set (set->environment, TARE_FACT_GPU, gpu->str);
  tare_environment_set (set->environment, "kernel", tare_table_get_cell (table, ram + 1));
  tare_environment_set (set->environment, "gpu-driver", tare_table_get_cell (table, ram + 2));
}

/* Only the file's name, "program_2025-01-31_20-15-00", says what was captured and when. */
static char *
parse_stem (const char *stem, gint64 *date)
{
  gsize length = strlen (stem);

  if (length <= strlen (STAMP) || stem[length - strlen (STAMP)] != '_')
    return g_strdup (stem);

  g_autofree char *stamp = g_strdup (stem + length - strlen (STAMP) + 1);
  char *clock = stamp + strlen ("YYYY-MM-DD");

  g_strdelimit (clock, "-", ':');
  g_strdelimit (clock, "_", 'T');
  *date = g_str_is_ascii (stamp) ? tare_text_parse_date (stamp) : 0;
  return g_strndup (stem, *date != 0 ? length - strlen (STAMP) : length);
}

static gboolean
read_rows (TareTable *table, Log *log, GError **error)
{
  int columns[N_COLUMNS];
  double last_elapsed = NAN;

  for (guint i = 0; i < N_COLUMNS; i++)
    columns[i] =
        tare_table_find_column (table, i < N_TIMINGS ? timing_header[i] : sensors[i - N_TIMINGS].name);

  while (tare_table_next_row (table) && !tare_frames_is_row_cut (table, tare_table_count_columns (table)))
    {
      double values[N_COLUMNS];

      if (tare_frames_is_summary_row (table))
        continue;
      for (guint i = 0; i < N_COLUMNS; i++)
        if (!tare_table_read_number (table, columns[i], &values[i], error))
          return FALSE;

      tare_frames_add_duration (log->frames,
                                columns[FRAME_TIME] >= 0 ? values[FRAME_TIME] : 1e3 / values[FPS]);
      tare_frames_add_duration (log->products, values[FPS] * values[FRAME_TIME]);
      tare_frames_add_duration (log->steps, values[ELAPSED] - last_elapsed);
      last_elapsed = values[ELAPSED];
      for (guint i = N_TIMINGS; i < N_COLUMNS; i++)
        tare_run_add_sample (log->readings[i - N_TIMINGS], values[i]);
    }
  return TRUE;
}

static double
get_median (const TareRun *run)
{
  g_autofree double *copy = g_memdup2 (run->samples, run->n_samples * sizeof (double));

  return run->n_samples > 0 ? gsl_stats_median (copy, 1, run->n_samples) : NAN;
}

/* Releases 0.6.0 to 0.6.8 write microseconds, and no file says which release wrote it. */
static gboolean
is_in_microseconds (const Log *log)
{
  return log->products->n_samples > 0 ? get_median (log->products) > 3e4 : get_median (log->frames) > 1e3;
}

static void
add_log (TareResultSet *set, const char *name, const Log *log, gboolean has_frame_times)
{
  TareMetric metric = tare_frame_time;

  if (has_frame_times && is_in_microseconds (log))
    metric.unit = "us";

  const TareSeries *series = tare_frames_add_run (set, name, &metric, log->frames);

  if (series == NULL)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (sensors); i++)
    tare_frames_add_run (set, name, &sensors[i], log->readings[i]);

  if (!has_frame_times)
    tare_result_set_add_caveat (
        set,
        N_ ("Frame times are derived from a smoothed frame rate, which hides hitches. Use a newer MangoHud."),
        NULL);
  else if (get_median (log->steps) > SNAPSHOT_FRAMES * get_median (tare_series_get_run (series, 0)))
    tare_result_set_add_caveat (
        set, N_ ("The rows are periodic snapshots, so most frames and hitches are missing. Log with “%s”."),
        "log_interval=0");
}

static gboolean
read_results (TareInput *input, GError **error)
{
  if (tare_input_has_header (input, summary_header))
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        _ ("This is a MangoHud summary, which has no frame times. Open the log beside it, whose "
           "name lacks “_summary”."));

  g_autoptr (TareTable) table = tare_require_table (input, (const char *const[]){ "fps", NULL }, error);

  if (table == NULL)
    return FALSE;

  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autofree char *name = parse_stem (input->stem, &set->date);
  g_autoptr (TareSeries) scratch = tare_series_new (NULL, NULL, NULL, TARE_BETTER_UNKNOWN);
  Log log = { tare_series_add_run (scratch), tare_series_add_run (scratch), tare_series_add_run (scratch) };

  for (guint i = 0; i < G_N_ELEMENTS (sensors); i++)
    log.readings[i] = tare_series_add_run (scratch);
  if (!read_rows (table, &log, error))
    return FALSE;

  add_log (set, name, &log, tare_table_find_column (table, timing_header[FRAME_TIME]) >= 0);
  read_system (set, input);
  tare_describe_harness (set, "MangoHud", NULL, NULL);
  return TRUE;
}

const TareFormat tare_format_mangohud = { "mangohud", N_ ("MangoHud CSV"), TARE_SYNTAX_TEXT, recognise,
                                          read_results };
