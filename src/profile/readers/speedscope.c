/* SPDX-License-Identifier: GPL-3.0-or-later */

/* speedscope's own format: shared frames, and for each thread either samples with weights, or the events that
 * open and close frames. Threads are added up. */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/decode/json.h"
#include "profile/readers/readers.h"
#include "stats/order.h"

/* Spans of differing lengths are sums of samples or were never sampled, and count as at least so many. */
#define LEAST_SAMPLES_IN_SPANS 200

typedef struct
{
  TareProfileBuilder *builder;
  GArray *functions; /* guint32: the builder's, for each frame */
  GArray *weights;   /* double: all that are above 0 */
  double factor;     /* of the thread in hand */
} Speedscope;

static gboolean
find_function (const Speedscope *file, double frame, guint32 *function)
{
  if (!(frame >= 0 && frame < file->functions->len))
    return FALSE;
  *function = g_array_index (file->functions, guint32, (guint) frame);
  return TRUE;
}

static gboolean
add_weight (Speedscope *file, double weight, const TareJson *source, GError **error)
{
  weight *= file->factor;
  if (weight > 0)
    g_array_append_val (file->weights, weight);
  return tare_profile_builder_add (file->builder, weight, tare_json_get_line (source), error);
}

static gboolean
refuse (const Speedscope *file, const TareJson *source, GError **error)
{
  return tare_profile_damaged (
      file->builder, error, tare_json_get_line (source),
      _ ("Its samples or events do not fit its frames, weights or times. Write the profile "
         "again."));
}

static gboolean
read_samples (Speedscope *file, const TareJson *thread, GError **error)
{
  const TareJson *samples = tare_json_get_array (thread, "samples");
  const TareJson *weights = tare_json_get_array (thread, "weights");
  guint n = 0;
  guint32 function;

  TARE_JSON_FOREACH (sample, samples)
    {
      file->builder->depth = 0;
      for (guint i = 0; i < tare_json_get_length (sample); i++)
        if (find_function (file, tare_json_number_at (sample, i), &function))
          tare_profile_builder_push (file->builder, function);
        else
          return refuse (file, sample, error);
      if (n == tare_json_get_length (weights))
        return refuse (file, thread, error);
      if (!add_weight (file, tare_json_number_at (weights, n++), sample, error))
        return FALSE;
    }
  return (samples != NULL && n == tare_json_get_length (weights)) || refuse (file, thread, error);
}

static gboolean
read_events (Speedscope *file, const TareJson *thread, GError **error)
{
  TareProfileBuilder *builder = file->builder;
  double last = -INFINITY;

  builder->depth = 0;
  TARE_JSON_FOREACH (event, tare_json_get_array (thread, "events"))
    {
      const char *type = tare_json_get_string (event, "type");
      double at = tare_json_get_number (event, "at");
      guint32 function;

      if (!(at >= last) || !find_function (file, tare_json_get_number (event, "frame"), &function))
        return refuse (file, event, error);
      if (builder->depth > 0 && !add_weight (file, at - last, event, error))
        return FALSE;
      if (g_strcmp0 (type, "O") == 0)
        tare_profile_builder_push (builder, function);
      else if (g_strcmp0 (type, "C") == 0 && builder->depth > 0
               && builder->stack[builder->depth - 1] == function)
        builder->depth--;
      else
        return refuse (file, event, error);
      last = at;
    }
  return builder->depth == 0 || refuse (file, thread, error);
}

static double
find_period (const Speedscope *file, gboolean has_events)
{
  double *weights = (double *) (gpointer) file->weights->data;
  guint n = file->weights->len;

  if (n == 0)
    return TARE_USUAL_PERIOD;
  tare_sort (weights, n);
  if (!has_events && weights[0] == weights[n - 1])
    return weights[0];
  return fmin (weights[n / 2], file->builder->profile->total / LEAST_SAMPLES_IN_SPANS);
}

static gboolean
read_threads (Speedscope *file, const TareJson *threads, GError **error)
{
  gboolean is_time =
      tare_profile_find_nanoseconds (tare_json_get_string (tare_json_at (threads, 0), "unit")) > 0;
  gboolean has_events = FALSE;

  TARE_JSON_FOREACH (thread, threads)
    {
      const char *unit = tare_json_get_string (thread, "unit");
      gboolean is_evented = tare_json_has_string (thread, "type", "evented");

      file->factor = is_time ? tare_profile_find_nanoseconds (unit) : g_strcmp0 (unit, "none") == 0;
      if (file->factor == 0)
        return tare_fail_at (error, TARE_ERROR_NO_RESULTS, file->builder->file, tare_json_get_line (thread),
                             _ ("This profile measures “%s”, not time. Give a CPU profile."),
                             unit != NULL ? unit : "");
      if (!(is_evented ? read_events (file, thread, error) : read_samples (file, thread, error)))
        return FALSE;
      has_events = has_events || is_evented;
    }
  if (is_time)
    tare_profile_builder_divide (file->builder, find_period (file, has_events), "ns");
  return threads != NULL || refuse (file, NULL, error);
}

gboolean
tare_profile_read_speedscope (TareProfileBuilder *builder, const char *text, gsize length, GError **error)
{
  g_autoptr (TareJsonDocument) document = tare_json_parse (text, builder->file, 1, NULL, error);
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (double));

  if (document == NULL)
    return FALSE;

  const TareJson *root = tare_json_document_get_root (document);

  TARE_JSON_FOREACH (frame, tare_json_find (root, "shared.frames"))
    {
      guint32 function =
          tare_profile_builder_name (builder, tare_spelling_of (tare_json_get_string (frame, "name")),
                                     tare_spelling_of (tare_json_get_string (frame, "file")));

      g_array_append_val (functions, function);
    }
  return read_threads (&(Speedscope){ builder, functions, weights }, tare_json_get_array (root, "profiles"),
                       error);
}
