/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/captures/frames.h"
#include "formats/format.h"

#define COMPOSITOR "dwm.exe"

static const char *const header[] = { "Application", "ProcessID", "SwapChainAddress", NULL };

/* OCAT has these as columns of the first row, and older CapFrameX as "//Key=Value" lines. */
static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "Processor" },
  { TARE_FACT_GPU, "GPU" },
  { TARE_FACT_OS, "OS" },
  { "motherboard", "Motherboard" },
  { "memory", "System RAM" },
  { "comment", "Comment" },
  { TARE_FACT_BACKEND, "Runtime" },
  { TARE_FACT_BACKEND, "PresentRuntime" },
  { NULL },
};

/* Each is -1 where the release or its options leave it out. */
typedef struct
{
  int identity[G_N_ELEMENTS (header) - 1];
  int frame_time;
  int cpu_wait; /* set where frame_time is only the busy part */
  int gpu_time;
  int frame_type;
  int sync_interval;
} Columns;

/* The frames of one swap chain. */
typedef struct
{
  char *application;
  TareRun *frames;
  TareRun *gpu_times;
  gsize n_synchronised;
} Stream;

static gboolean
recognise (const TareInput *input)
{
  g_autoptr (TareTable) table = tare_input_open_table (input, header);

  return table != NULL;
}

static int
find_any_column (const TareTable *table, const char *const *names)
{
  int column = -1;

  for (; column < 0 && *names != NULL; names++)
    column = tare_table_find_column (table, *names);
  return column;
}

static Columns
find_columns (const TareTable *table)
{
  Columns columns = {
    .frame_time = find_any_column (
        table, (const char *const[]){ "MsBetweenPresents", "FrameTime", "MsBetweenAppStart", NULL }),
    .cpu_wait = -1,
    .gpu_time = find_any_column (table, (const char *const[]){ "MsGPUBusy", "GPUBusy", "MsGPUActive", NULL }),
    .frame_type = tare_table_find_column (table, "FrameType"),
    .sync_interval = tare_table_find_column (table, "SyncInterval"),
  };

  for (guint i = 0; header[i] != NULL; i++)
    columns.identity[i] = tare_table_find_column (table, header[i]);
  if (columns.frame_time < 0)
    {
      columns.cpu_wait = tare_table_find_column (table, "CPUWait");
      columns.frame_time = columns.cpu_wait >= 0 ? tare_table_find_column (table, "CPUBusy") : -1;
    }
  return columns;
}

static void
free_stream (gpointer data)
{
  Stream *stream = data;

  g_free (stream->application);
  tare_run_free (stream->frames);
  tare_run_free (stream->gpu_times);
  g_free (stream);
}

static Stream *
ensure_stream (const TareTable *table, const Columns *columns, GPtrArray *streams, GHashTable *index)
{
  const char *application = tare_table_get_cell (table, columns->identity[0]);
  g_autofree char *key = g_strjoin ("\n", application, tare_table_get_cell (table, columns->identity[1]),
                                    tare_table_get_cell (table, columns->identity[2]), NULL);
  Stream *stream = g_hash_table_lookup (index, key);

  if (stream == NULL)
    {
      stream = g_new (Stream, 1);
      *stream = (Stream){ g_strdup (application), tare_run_new (), tare_run_new () };
      g_ptr_array_add (streams, stream);
      g_hash_table_insert (index, g_steal_pointer (&key), stream);
    }
  return stream;
}

static gboolean
is_generated (const TareTable *table, const Columns *columns)
{
  static const char *const rendered[] = { "Application", "", "NA", "NotSet", "Unspecified", "Unknown", NULL };

  return !tare_text_is_one_of (tare_table_get_cell (table, columns->frame_type), rendered);
}

static gboolean
read_frame (TareTable *table, const Columns *columns, Stream *stream, GError **error)
{
  double frame_time, wait = 0, gpu_time;

  if (!tare_table_read_number (table, columns->frame_time, &frame_time, error)
      || (columns->cpu_wait >= 0 && !tare_table_read_number (table, columns->cpu_wait, &wait, error))
      || !tare_table_read_number (table, columns->gpu_time, &gpu_time, error))
    return FALSE;

  tare_frames_add_duration (stream->frames, frame_time + wait);
  tare_run_add_sample (stream->gpu_times, gpu_time);
  stream->n_synchronised += tare_number_parse (tare_table_get_cell (table, columns->sync_interval)) > 0;
  return TRUE;
}

static void
read_comments (TareResultSet *set, const TareInput *input)
{
  g_autoptr (GHashTable) values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (TareLines lines = tare_lines_begin (input->text, input->length);
       tare_lines_next (&lines) && tare_lines_has_prefix (&lines, "//");)
    {
      char *key = g_strndup (lines.start + 2, lines.end - lines.start - 2);
      char *value = key + strcspn (key, "=");

      if (*value != '\0')
        *value++ = '\0';
      g_hash_table_replace (values, key, value);
    }

  for (const TareFactSource *fact = facts; fact->key != NULL; fact++)
    tare_environment_set (set->environment, fact->key, g_hash_table_lookup (values, fact->paths));

  g_autofree char *date = g_strjoin ("T", g_hash_table_lookup (values, "CreationDate"),
                                     g_hash_table_lookup (values, "CreationTime"), NULL);

  set->date = tare_text_parse_date (date);
}

static gboolean
is_compositor (const Stream *stream)
{
  return g_ascii_strcasecmp (stream->application, COMPOSITOR) == 0;
}

static int
compare_streams (gconstpointer first, gconstpointer second)
{
  const Stream *a = *(Stream *const *) first, *b = *(Stream *const *) second;

  if (is_compositor (a) != is_compositor (b))
    return is_compositor (a) ? 1 : -1;
  return (a->frames->n_samples < b->frames->n_samples) - (a->frames->n_samples > b->frames->n_samples);
}

/* Process ids and addresses change between captures, so an application's streams are numbered by their
 * length. */
static void
add_streams (TareResultSet *set, GPtrArray *streams)
{
  g_autoptr (GHashTable) names = tare_tally_new ();

  g_ptr_array_sort (streams, compare_streams);
  for (guint i = 0; i < streams->len; i++)
    {
      const Stream *stream = g_ptr_array_index (streams, i);
      g_autofree char *name = tare_tally_number (names, stream->application);
      TareMetric frame_time = tare_frame_time, gpu_time = tare_frame_gpu_time;

      /* Several streams are no alternatives to each other, as several incidental names would be. */
      if (streams->len > 1)
        {
          frame_time.flags &= ~TARE_SERIES_INCIDENTAL_NAME;
          gpu_time.flags &= ~TARE_SERIES_INCIDENTAL_NAME;
        }
      if (is_compositor (stream) && !is_compositor (g_ptr_array_index (streams, 0)))
        frame_time.flags |= TARE_SERIES_EXTRA;

      if (tare_frames_add_run (set, name, &frame_time, stream->frames) != NULL)
        tare_frames_add_run (set, name, &gpu_time, stream->gpu_times);
      if (i == 0)
        tare_frames_check_vsync (set, stream->n_synchronised, stream->frames->n_samples);
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autoptr (TareTable) table = tare_require_table (input, header, error);
  g_autoptr (GPtrArray) streams = g_ptr_array_new_with_free_func (free_stream);
  g_autoptr (GHashTable) index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (table == NULL)
    return FALSE;

  Columns columns = find_columns (table);

  if (columns.frame_time < 0)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, tare_table_get_line (table),
                            _ ("This PresentMon file has no column of frame times. Capture again with "
                               "MsBetweenPresents or FrameTime."));

  /* OCAT's hardware columns are filled on the first row only. */
  int first_hardware = tare_table_find_column (table, "Motherboard");
  int n_frame_cells = first_hardware >= 0 ? first_hardware : G_MAXINT;

  read_comments (set, input);
  for (int n_cells = 0; tare_table_next_row (table); n_cells = tare_table_count_cells (table))
    {
      if (tare_frames_is_row_cut (table, MIN (n_cells, n_frame_cells)))
        break;
      for (const TareFactSource *fact = facts; n_cells == 0 && fact->key != NULL; fact++)
        tare_environment_set (set->environment, fact->key,
                              tare_table_get_cell (table, tare_table_find_column (table, fact->paths)));

      if (is_generated (table, &columns))
        tare_result_set_add_caveat (
            set, N_ ("Frames that the application did not render itself are left out."), NULL);
      else if (!read_frame (table, &columns, ensure_stream (table, &columns, streams, index), error))
        return FALSE;
      if (!tare_input_check_counts (input, streams->len, 0, 0, error))
        return FALSE;
    }

  add_streams (set, streams);
  tare_describe_harness (set, "PresentMon", NULL, NULL);
  tare_environment_set (set->environment, "frame-time-column",
                        tare_table_get_header (table, columns.frame_time));
  return TRUE;
}

const TareFormat tare_format_presentmon = {
  "presentmon", N_ ("PresentMon CSV"), TARE_SYNTAX_TEXT, recognise, read_results,
};
