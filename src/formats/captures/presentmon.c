/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/captures/frames.h"
#include "formats/format.h"

#define COMPOSITOR "dwm.exe"

static const char *const header[] = { "Application", "ProcessID", "SwapChainAddress", NULL };

/* OCAT logs what a headset's compositor gets to a file of its own, beside that of the window. */
static const char *const headset_header[] = { "Application", "ProcessID", "MsBetweenAppPresents", NULL };

/* What the PresentMon application and OCAT write beside their captures. */
static const char *const stats_header[] = { "Duration", "Total Frames", "Average FPS", NULL };
static const char *const ocat_summary_header[] = { "Application Name", "Average FPS (Application)", NULL };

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
  int present_time; /* since the frame before, whoever made that */
  int app_time;     /* since the application started its frame before */
  int cpu_wait;     /* set where app_time is only the busy part */
  int gpu_time;
  int display_time;
  int frame_type;
  int sync_interval;
} Columns;

/* The frames of one swap chain. */
typedef struct
{
  char *application;
  TareRun *present_times; /* these three hold only the application's own frames */
  TareRun *app_times;
  TareRun *gpu_times;
  TareRun *display_times;
  double generated_time; /* from the application's last frame to the last generated one */
  gboolean has_generated;
  gsize n_synchronised;
} Stream;

static gboolean
is_summary (const TareInput *input)
{
  return tare_input_has_header (input, stats_header) || tare_input_has_header (input, ocat_summary_header);
}

static gboolean
recognise (const TareInput *input)
{
  if (tare_input_has_header (input, header))
    return TRUE;
  return !tare_input_has_chosen_column (input)
         && (tare_input_has_header (input, headset_header) || is_summary (input));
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
    .present_time =
        find_any_column (table, (const char *const[]){ "MsBetweenPresents", "MsBetweenAppPresents", NULL }),
    .app_time = find_any_column (table, (const char *const[]){ "FrameTime", "MsBetweenAppStart", NULL }),
    .cpu_wait = -1,
    .gpu_time = find_any_column (table, (const char *const[]){ "MsGPUBusy", "GPUBusy", "MsGPUActive", NULL }),
    .display_time =
        find_any_column (table, (const char *const[]){ "MsBetweenDisplayChange", "DisplayedTime", NULL }),
    .frame_type = tare_table_find_column (table, "FrameType"),
    .sync_interval = tare_table_find_column (table, "SyncInterval"),
  };

  for (guint i = 0; header[i] != NULL; i++)
    columns.identity[i] = tare_table_find_column (table, header[i]);
  if (columns.app_time < 0)
    {
      int wait = find_any_column (table, (const char *const[]){ "CPUWait", "MsCPUWait", NULL });
      int busy = find_any_column (table, (const char *const[]){ "CPUBusy", "MsCPUBusy", NULL });

      if (wait >= 0 && busy >= 0)
        {
          columns.cpu_wait = wait;
          columns.app_time = busy;
        }
    }
  return columns;
}

static void
free_stream (gpointer data)
{
  Stream *stream = data;

  g_free (stream->application);
  tare_run_free (stream->present_times);
  tare_run_free (stream->app_times);
  tare_run_free (stream->display_times);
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
      *stream = (Stream){ g_strdup (application), tare_run_new (), tare_run_new (), tare_run_new (),
                          tare_run_new () };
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

/* A spreadsheet's totals and averages belong to no swap chain, in whatever language they are labelled. */
static gboolean
is_summary_row (const TareTable *table, const Columns *columns, gboolean has_addresses)
{
  const char *address = tare_table_get_cell (table, columns->identity[2]);

  if (g_ascii_strncasecmp (address, "0x", 2) == 0)
    return FALSE;
  return (has_addresses && *address == '\0') || tare_frames_is_summary_row (table);
}

static gboolean
read_frame (TareTable *table, const Columns *columns, Stream *stream, GError **error)
{
  double present_time, app_time, wait = 0, gpu_time, display_time;

  if (!tare_table_read_number (table, columns->present_time, &present_time, error)
      || !tare_table_read_number (table, columns->app_time, &app_time, error)
      || (columns->cpu_wait >= 0 && !tare_table_read_number (table, columns->cpu_wait, &wait, error))
      || !tare_table_read_number (table, columns->gpu_time, &gpu_time, error)
      || !tare_table_read_number (table, columns->display_time, &display_time, error))
    return FALSE;

  tare_frames_add_display_time (stream->display_times, display_time);
  if (is_generated (table, columns))
    {
      stream->has_generated = TRUE;
      stream->generated_time += fmax (present_time, 0);
      return TRUE;
    }

  tare_frames_add_duration (stream->present_times, stream->generated_time + present_time);
  stream->generated_time = 0;
  tare_frames_add_duration (stream->app_times, app_time + wait);
  tare_run_add_sample (stream->gpu_times, gpu_time);
  stream->n_synchronised += tare_number_parse (tare_table_get_cell (table, columns->sync_interval)) > 0;
  return TRUE;
}

/* Generated frames are presented between the application's, so then only its own clock tells its pace. */
static gboolean
goes_by_app_time (const Stream *stream)
{
  return stream->app_times->n_samples > 0 && (stream->has_generated || stream->present_times->n_samples == 0);
}

static const TareRun *
get_frames (const Stream *stream)
{
  return goes_by_app_time (stream) ? stream->app_times : stream->present_times;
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

  gsize n_first = get_frames (a)->n_samples, n_second = get_frames (b)->n_samples;

  return (n_first < n_second) - (n_first > n_second);
}

/* Process ids and addresses change between captures, so an application's swap chains go by their length. The
 * longest is the same whatever comes and goes beside it. The others match only among equally many. */
static const char *
name_stream (TareResultSet *set, const Stream *stream, guint position, guint count)
{
  g_autoptr (TareIdentity) identity = tare_identify (stream->application, strlen (stream->application));
  g_autofree char *rank = g_strdup_printf ("%u of %u", position, count);
  g_autofree char *numbered = g_strdup_printf ("%s (%u)", stream->application, position);

  tare_identity_set (identity, "application", stream->application);
  tare_identity_set (identity, "swap_chain", position > 1 ? rank : "longest");
  return tare_result_set_name_benchmark (set, identity, position > 1 ? numbered : NULL, NULL);
}

static void
add_stream (TareResultSet *set, const char *name, const Stream *stream, const TareMetric *frame_time,
            gboolean is_alone)
{
  TareMetric metrics[] = { *frame_time, tare_frame_gpu_time, tare_frame_display_time };
  const TareRun *runs[] = { get_frames (stream), stream->gpu_times, stream->display_times };

  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    {
      /* Several streams are no alternatives to each other, as several incidental names would be. */
      if (!is_alone)
        metrics[i].flags &= ~TARE_SERIES_INCIDENTAL_NAME;
      if (tare_frames_add_run (set, name, &metrics[i], runs[i]) == NULL && i == 0)
        break;
    }
  if (stream->has_generated)
    tare_result_set_add_caveat (set, N_ ("Frames that the application did not render itself are left out."),
                                NULL);
}

/* Adds @streams, which are sorted. */
static void
add_streams (TareResultSet *set, const GPtrArray *streams, gboolean is_headset)
{
  g_autoptr (GHashTable) counts = tare_tally_new ();
  g_autoptr (GHashTable) positions = tare_tally_new ();
  g_autoptr (GHashTable) longest = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < streams->len; i++)
    tare_tally_add (counts, ((const Stream *) g_ptr_array_index (streams, i))->application);
  for (guint i = 0; i < streams->len; i++)
    {
      Stream *stream = g_ptr_array_index (streams, i);
      const Stream *rival = g_hash_table_lookup (longest, stream->application);
      guint position = tare_tally_add (positions, stream->application);
      TareMetric frame_time = tare_frame_time;

      if (is_headset)
        frame_time.name = "Headset frame time";
      if (is_compositor (stream) && !is_compositor (g_ptr_array_index (streams, 0)))
        frame_time.flags |= TARE_SERIES_EXTRA;
      add_stream (set, name_stream (set, stream, position, tare_tally_get (counts, stream->application)),
                  stream, &frame_time, streams->len == 1);

      if (rival == NULL)
        g_hash_table_insert (longest, stream->application, stream);
      else if (position == 2 && !is_compositor (stream)
               && 2 * get_frames (stream)->n_samples > get_frames (rival)->n_samples)
        tare_result_set_add_caveat (
            set,
            N_ ("“%s” has swap chains of similar length. They are told apart by their "
                "number of frames, so they may have changed places."),
            stream->application);
    }
}

static gboolean
read_rows (TareInput *input, TareTable *table, const Columns *columns, GPtrArray *streams, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autoptr (GHashTable) index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_addresses = FALSE;

  /* OCAT's hardware columns are filled on the first row only. */
  int first_hardware = tare_table_find_column (table, "Motherboard");
  int n_frame_cells = first_hardware >= 0 ? first_hardware : G_MAXINT;

  for (int n_cells = 0; tare_table_next_row (table);)
    {
      if (tare_frames_is_row_cut (table, MIN (n_cells, n_frame_cells)))
        break;
      if (is_summary_row (table, columns, has_addresses))
        continue;
      for (const TareFactSource *fact = facts; n_cells == 0 && fact->key != NULL; fact++)
        tare_environment_set (set->environment, fact->key,
                              tare_table_get_cell (table, tare_table_find_column (table, fact->paths)));

      n_cells = tare_table_count_cells (table);
      has_addresses = *tare_table_get_cell (table, columns->identity[2]) != '\0';
      if (!read_frame (table, columns, ensure_stream (table, columns, streams, index), error)
          || !tare_input_check_counts (input, streams->len, 0, 0, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  gboolean has_swap_chains = tare_input_has_header (input, header);
  gboolean is_headset = !has_swap_chains && tare_input_has_header (input, headset_header);

  if (!has_swap_chains && is_summary (input))
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        _ ("This is a summary from PresentMon or OCAT, which has no frame times. Open the "
           "capture beside it."));

  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autoptr (TareTable) table = tare_require_table (input, is_headset ? headset_header : header, error);
  g_autoptr (GPtrArray) streams = g_ptr_array_new_with_free_func (free_stream);

  if (table == NULL)
    return FALSE;

  Columns columns = find_columns (table);

  if (columns.present_time < 0 && columns.app_time < 0)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, tare_table_get_line (table),
                            _ ("This PresentMon file has no column of frame times. Capture again with "
                               "MsBetweenPresents or FrameTime."));

  read_comments (set, input);
  if (!read_rows (input, table, &columns, streams, error))
    return FALSE;
  if (streams->len == 0)
    return TRUE;

  g_ptr_array_sort (streams, compare_streams);
  add_streams (set, streams, is_headset);

  const Stream *first = g_ptr_array_index (streams, 0);

  tare_frames_check_vsync (set, first->n_synchronised, get_frames (first)->n_samples);
  tare_describe_harness (set, "PresentMon", NULL, NULL);
  tare_environment_set (
      set->environment, "frame-time-column",
      tare_table_get_header (table, goes_by_app_time (first) ? columns.app_time : columns.present_time));
  return TRUE;
}

const TareFormat tare_format_presentmon = {
  "presentmon", N_ ("PresentMon CSV"), TARE_SYNTAX_TEXT, recognise, read_results,
};
