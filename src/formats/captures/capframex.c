/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/captures/frames.h"
#include "formats/format.h"

static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "Processor" },
  { TARE_FACT_GPU, "GPU" },
  { TARE_FACT_OS, "OS" },
  { TARE_FACT_BACKEND, "ApiInfo" },
  { "gpu-driver", "GPUDriverVersion" },
  { "motherboard", "Motherboard" },
  { "memory", "SystemRam" },
  { "resolution", "ResolutionInfo" },
  { "presentation-mode", "PresentationMode" },
  { "comment", "Comment" },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  return tare_json_has (tare_json_at (tare_json_get_array (input->json, "Runs"), 0), "CaptureData");
}

/* An aggregate repeats the runs of the single captures beside it. A trimmed run may keep its hash, so its
 * frames are what it is known by. */
static char *
identify_run (const TareJson *run, const TareRun *frames)
{
  const char *hash = tare_json_get_string (run, "Hash");

  if (hash == NULL || *hash == '\0' || frames->n_samples == 0)
    return NULL;
  return g_compute_checksum_for_data (G_CHECKSUM_SHA1, (const guchar *) frames->samples,
                                      frames->n_samples * sizeof *frames->samples);
}

static void
add_run (TareResultSet *set, const char *name, const TareMetric *metric, TareRun *frames, const char *id)
{
  frames->event_id = g_strdup (id);
  frames->event_digest = g_strdup (id);
  tare_frames_add_run (set, name, metric, frames);
}

static void
read_capture (TareResultSet *set, const char *name, const TareJson *run)
{
  const TareJson *capture = tare_json_get (run, "CaptureData");
  const TareJson *times = tare_json_get_array (capture, "MsBetweenPresents");
  const TareJson *sync_intervals = tare_json_get_array (capture, "SyncInterval");
  const TareJson *display_changes = tare_json_get_array (capture, "MsBetweenDisplayChange");
  g_autoptr (TareRun) frames = tare_run_new ();
  g_autoptr (TareRun) gpu_times = tare_run_new ();
  g_autoptr (TareRun) display_times = tare_run_new ();
  gsize n_synchronised = 0;

  for (guint i = 0; i < tare_json_get_length (times); i++)
    {
      tare_frames_add_duration (frames, tare_json_number_at (times, i));
      tare_frames_add_display_time (display_times, tare_json_number_at (display_changes, i));
      n_synchronised += tare_json_number_at (sync_intervals, i) > 0;
    }
  tare_json_add_samples (tare_json_get_array (capture, "GpuActive"), gpu_times, 1);

  g_autofree char *id = identify_run (run, frames);

  add_run (set, name, &tare_frame_time, frames, id);
  add_run (set, name, &tare_frame_gpu_time, gpu_times, id);
  add_run (set, name, &tare_frame_display_time, display_times, id);
  tare_frames_check_vsync (set, n_synchronised, frames->n_samples);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *info = tare_json_get (input->json, "Info");
  const char *name = tare_json_get_string (info, "ProcessName");

  TARE_JSON_FOREACH (run, tare_json_get_array (input->json, "Runs"))
    read_capture (set, name != NULL && *name != '\0' ? name : input->stem, run);

  tare_describe_harness (set, "CapFrameX", tare_json_get_string (info, "AppVersion"), NULL);
  tare_describe_facts (set, info, facts);
  set->date = tare_text_parse_date (tare_json_get_string (info, "CreationDate"));
  return TRUE;
}

const TareFormat tare_format_capframex = {
  "capframex", N_ ("CapFrameX JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
