/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/inputs.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "model/recording.h"
#include "workspace/remote.h"
#include "workspace/session/queue.h"
#include "workspace/sides.h"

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

/* A server gives only the builds that it was asked for. */
static gboolean
is_unchanged (const TareRequest *request, const TareEarlierInputs *earlier, TareSide side)
{
  if (earlier->request == NULL || g_strcmp0 (earlier->request->texts[side], request->texts[side]) != 0)
    return FALSE;
  for (TareSide asked = 0; tare_request_get_address (request, side) != NULL && asked < TARE_N_SIDES; asked++)
    if (g_strcmp0 (earlier->request->builds[asked], request->builds[asked]) != 0)
      return FALSE;
  return TRUE;
}

/* A stored set is cheap to load and may have been renamed; standard input cannot be read twice. */
static gboolean
needs_reading (const char *text, const TareEarlierInputs *earlier)
{
  return text[0] == '@'
         || (earlier->is_stale && (tare_source_is_path (text) || tare_remote_is_address (text)));
}

static void
keep_earlier_source (TareInputs *inputs, const TareEarlierInputs *earlier, TareSide side)
{
  if (earlier->inputs->sources[side] != NULL)
    inputs->sources[side] = tare_source_ref (earlier->inputs->sources[side]);
}

/* Nobody may ever write to a pipe that has taken the place of a watched file. */
static gboolean
check_can_be_read_again (const char *text, GError **error)
{
  if (!tare_source_is_path (text) || !g_file_test (text, G_FILE_TEST_EXISTS)
      || g_file_test (text, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return TRUE;

  g_autofree char *name = g_filename_display_name (text);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
               _ ("%s is not a file or a folder, so it was not read again."), name);
  return FALSE;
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

  TareReadContext narrowed = *context;

  tare_sides_narrow_builds ((const char *const *) request->texts, side, narrowed.builds);
  if (text[0] == '@')
    tare_queue_enter ();
  if (!is_known || check_can_be_read_again (text, &failure))
    inputs->sources[side] = tare_source_load (request->workspace, text, &narrowed, &failure);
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

/* Maps the path of each file that @source has results from to one of its recordings. */
static GHashTable *
index_recordings (const TareSource *source)
{
  GHashTable *recordings = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; source != NULL && i < source->reading->sets->len; i++)
    {
      const TareResultSet *set = tare_reading_get_set (source->reading, i);

      for (guint j = 0; j < tare_result_set_count_recordings (set); j++)
        if (tare_result_set_get_recording (set, j)->path != NULL)
          g_hash_table_insert (recordings, tare_result_set_get_recording (set, j)->path,
                               set->recordings->pdata[j]);
    }
  return recordings;
}

/* The last snapshot of a file is what has just been read from it, unless it is being written again. In a
 * folder, only the files that reading it has taken as results count. */
static void
read_snapshots (TareInputs *inputs, const char *path, const TareCatch *catch, GHashTable *results,
                const TareReadContext *context)
{
  g_autoptr (GHashTable) later = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = catch->snapshots->len; i-- > 0;)
    {
      const TareSnapshot *snapshot = catch->snapshots->pdata[i];
      gboolean is_read = g_hash_table_add (later, snapshot->path) && inputs->is_candidate_new
                         && !g_hash_table_contains (catch->unfinished, snapshot->path);
      TareSource *source = NULL;

      if (!g_str_equal (snapshot->path, path) && !g_hash_table_contains (results, snapshot->path))
        continue;
      inputs->n_missed += snapshot->n_missed + (!is_read && snapshot->bytes == NULL);
      if (!is_read && snapshot->bytes != NULL)
        source = tare_source_load_copy (snapshot->path, snapshot->bytes, &snapshot->status, context);
      if (source != NULL)
        g_ptr_array_insert (inputs->caught, 0, source);
    }
}

/* A file that is still being written is not at fault for being empty or cut short. */
static void
note_unfinished (TareInputs *inputs, const char *path, GHashTable *results)
{
  GError **error = &inputs->errors[TARE_SIDE_CANDIDATE];
  GHashTableIter iter;
  const char *file;

  g_hash_table_iter_init (&iter, inputs->unfinished);
  while (g_hash_table_iter_next (&iter, (gpointer *) &file, NULL))
    {
      gboolean is_blamed = *error != NULL && strstr ((*error)->message, file) != NULL;

      inputs->is_being_written |=
          is_blamed || g_str_equal (file, path) || g_hash_table_contains (results, file);
      if (is_blamed)
        g_clear_error (error);
    }
}

static gboolean
load_candidate (TareInputs *inputs, TareRequest *request, const TareEarlierInputs *earlier,
                const TareReadContext *context, GError **error)
{
  gboolean is_kept = is_unchanged (request, earlier, TARE_SIDE_CANDIDATE) && !earlier->is_stale;
  guint64 moment = tare_catcher_get_moment (earlier->catcher);

  if (!load_side (inputs, request, TARE_SIDE_CANDIDATE, earlier, context, error))
    return FALSE;
  if (is_kept)
    inputs->is_being_written = earlier->inputs->is_being_written;
  if (is_kept || earlier->catcher == NULL)
    return TRUE;

  TareSource **source = &inputs->sources[TARE_SIDE_CANDIDATE];
  g_autofree char *path = g_canonicalize_filename (request->texts[TARE_SIDE_CANDIDATE], NULL);
  g_auto (TareCatch) catch = tare_catcher_take (earlier->catcher, moment);
  g_autoptr (GHashTable) results = index_recordings (*source);

  read_snapshots (inputs, path, &catch, results, context);
  inputs->saw_closing = catch.snapshots->len > 0;
  inputs->unfinished = g_steal_pointer (&catch.unfinished);
  note_unfinished (inputs, path, results);

  const TareSource *last = inputs->caught->len > 0 ? inputs->caught->pdata[inputs->caught->len - 1] : NULL;

  if (!inputs->is_candidate_new && last != NULL && g_str_equal (last->text, path))
    {
      g_clear_pointer (source, tare_source_unref);
      *source = tare_source_ref (last);
    }
  return TRUE;
}

gboolean
tare_inputs_load (TareInputs *inputs, TareRequest *request, const TareEarlierInputs *earlier,
                  const TareReadContext *context, GError **error)
{
  TareReadContext configured = *context;

  inputs->caught = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_source_unref);
  load_config (inputs, request, earlier);
  configured.options = inputs->config.read_options;
  configured.records = TRUE;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    configured.builds[side] = request->builds[side];
  return load_side (inputs, request, TARE_SIDE_BASELINE, earlier, &configured, error)
         && load_candidate (inputs, request, earlier, &configured, error);
}

void
tare_inputs_clear (TareInputs *inputs)
{
  g_clear_pointer (&inputs->config.policy, tare_policy_unref);
  g_clear_pointer (&inputs->config.read_options, tare_read_options_free);
  g_clear_error (&inputs->config_error);
  g_clear_pointer (&inputs->caught, g_ptr_array_unref);
  g_clear_pointer (&inputs->unfinished, g_hash_table_unref);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      g_clear_pointer (&inputs->sources[side], tare_source_unref);
      g_clear_error (&inputs->errors[side]);
    }
}
