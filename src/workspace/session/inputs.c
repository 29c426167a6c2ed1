/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/inputs.h"

#include "base/error.h"
#include "workspace/session/queue.h"

static GError *
copy_error (const GError *error)
{
  return error != NULL ? g_error_copy (error) : NULL;
}

static void
load_config (TareInputs *inputs, const TareRequest *request, const TareEarlierInputs *earlier)
{
  g_autoptr (TareConfig) loaded = tare_config_load (tare_request_get_config_path (request),
                                                    request->config_path != NULL, &inputs->config_error);
  const TareConfig *config = loaded;

  if (config == NULL && earlier->inputs != NULL)
    config = &earlier->inputs->config;
  inputs->config.policy = config != NULL ? tare_policy_ref (config->policy) : tare_policy_new ();
  inputs->config.read_options = tare_read_options_copy (config != NULL ? config->read_options : NULL);
}

static gboolean
is_unchanged (const TareRequest *request, const TareEarlierInputs *earlier, TareSide side)
{
  return earlier->request != NULL && g_strcmp0 (earlier->request->texts[side], request->texts[side]) == 0;
}

/* A stored set is cheap to load and may have been renamed; standard input cannot be read twice. */
static gboolean
needs_reading (const char *text, const TareEarlierInputs *earlier)
{
  return text[0] == '@' || (earlier->is_stale && tare_source_is_path (text));
}

static void
keep_earlier_source (TareInputs *inputs, const TareEarlierInputs *earlier, TareSide side)
{
  if (earlier->inputs->sources[side] != NULL)
    inputs->sources[side] = tare_source_ref (earlier->inputs->sources[side]);
}

static gboolean
load_side (TareInputs *inputs, TareRequest *request, TareSide side, const TareEarlierInputs *earlier,
           const TareReadContext *context, GError **error)
{
  const char *text = request->texts[side];
  gboolean is_known = is_unchanged (request, earlier, side);
  g_autoptr (GError) failure = NULL;

  if (text == NULL)
    return TRUE;
  if (is_known && !needs_reading (text, earlier))
    {
      keep_earlier_source (inputs, earlier, side);
      inputs->errors[side] = copy_error (earlier->inputs->errors[side]);
      return TRUE;
    }

  if (text[0] == '@')
    tare_queue_enter ();
  inputs->sources[side] = tare_source_load (request->workspace, text, context, &failure);
  tare_queue_leave ();
  if (inputs->sources[side] != NULL)
    {
      inputs->is_candidate_new = side == TARE_SIDE_CANDIDATE && inputs->sources[side]->stored_id == 0;
      return TRUE;
    }

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED) || !(is_known || request->is_tolerant))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (is_known && text[0] == '@' && g_error_matches (failure, TARE_ERROR, TARE_ERROR_NOT_FOUND))
    {
      tare_request_set_source (request, side, side == TARE_SIDE_CANDIDATE ? request->watched_path : NULL);
      request->is_tolerant = TRUE;
      return load_side (inputs, request, side, earlier, context, error);
    }

  if (is_known)
    keep_earlier_source (inputs, earlier, side);
  inputs->errors[side] = g_steal_pointer (&failure);
  return TRUE;
}

gboolean
tare_inputs_load (TareInputs *inputs, TareRequest *request, const TareEarlierInputs *earlier,
                  const TareReadContext *context, GError **error)
{
  TareReadContext configured = *context;

  load_config (inputs, request, earlier);
  configured.options = inputs->config.read_options;
  configured.records = TRUE;
  return load_side (inputs, request, TARE_SIDE_BASELINE, earlier, &configured, error)
         && load_side (inputs, request, TARE_SIDE_CANDIDATE, earlier, &configured, error);
}

void
tare_inputs_clear (TareInputs *inputs)
{
  g_clear_pointer (&inputs->config.policy, tare_policy_unref);
  g_clear_pointer (&inputs->config.read_options, tare_read_options_free);
  g_clear_error (&inputs->config_error);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      g_clear_pointer (&inputs->sources[side], tare_source_unref);
      g_clear_error (&inputs->errors[side]);
    }
}
