/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/request.h"

#include "store/entry.h"
#include "store/state.h"
#include "workspace/remote.h"
#include "workspace/source.h"

#define COLLECT_RUNS_KEY "collect-runs"
#define ALL_METRICS_KEY "all-metrics"

static void
replace (char **text, const char *value)
{
  char *copy = g_strdup (value);

  g_free (*text);
  *text = copy;
}

TareRequest *
tare_request_new (const TareWorkspace *workspace, const char *config_path)
{
  TareRequest *request = g_new0 (TareRequest, 1);

  request->workspace = tare_workspace_ref (workspace);
  request->config_path = g_strdup (config_path);
  request->overrides = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return request;
}

TareRequest *
tare_request_copy (const TareRequest *request)
{
  TareRequest *copy = tare_request_new (request->workspace, request->config_path);
  GHashTableIter iter;
  gpointer key;
  gpointer value;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      copy->texts[side] = g_strdup (request->texts[side]);
      copy->builds[side] = g_strdup (request->builds[side]);
    }
  if (request->variants_key != NULL)
    tare_request_set_variants (copy, request->variants_key, (const char *const *) request->variants,
                               request->variants_row, request->variants_metric);
  copy->watched_path = g_strdup (request->watched_path);
  copy->is_swapped = request->is_swapped;
  copy->collects_runs = request->collects_runs;
  copy->all_metrics = request->all_metrics;
  copy->is_tolerant = request->is_tolerant;

  g_hash_table_iter_init (&iter, request->overrides);
  while (g_hash_table_iter_next (&iter, &key, &value))
    g_hash_table_insert (copy->overrides, g_strdup (key), g_strdup (value));
  return copy;
}

void
tare_request_free (TareRequest *request)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      g_free (request->texts[side]);
      g_free (request->builds[side]);
    }
  tare_request_set_variants (request, NULL, NULL, NULL, NULL);
  tare_workspace_unref (request->workspace);
  g_hash_table_unref (request->overrides);
  g_free (request->config_path);
  g_free (request->watched_path);
  g_free (request);
}

TareSide
tare_request_get_origin (const TareRequest *request, TareSide side)
{
  if (!request->is_swapped)
    return side;
  return side == TARE_SIDE_BASELINE ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;
}

void
tare_request_set_source (TareRequest *request, TareSide side, const char *text)
{
  tare_request_set_variants (request, NULL, NULL, NULL, NULL);
  replace (&request->texts[side], text);
  replace (&request->builds[side], NULL);

  /* Without a source of its own, the baseline's build is one of the candidate's. */
  if (request->texts[TARE_SIDE_BASELINE] == NULL)
    replace (&request->builds[TARE_SIDE_BASELINE], NULL);
  if (side == TARE_SIDE_CANDIDATE && tare_request_get_path (request, side) != NULL)
    replace (&request->watched_path, request->texts[side]);
}

void
tare_request_set_variants (TareRequest *request, const char *key, const char *const *variants,
                           const char *row, const char *metric)
{
  gboolean are_builds = key == NULL && variants != NULL;

  request->is_swapped = FALSE;
  replace (&request->variants_key, key);
  replace (&request->variants_row, row);
  replace (&request->variants_metric, metric);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      replace (&request->variants[side], key != NULL ? variants[side] : NULL);
      if (are_builds)
        replace (&request->builds[side], variants[side]);
    }
  if (are_builds)
    replace (&request->texts[TARE_SIDE_BASELINE], NULL);
}

void
tare_request_set_stored (TareRequest *request, TareSide side, gint64 id)
{
  g_autofree char *text = g_strdup_printf (TARE_ID_REFERENCE_FORMAT, id);
  gboolean is_swapped = request->is_swapped;

  tare_request_set_source (request, tare_request_get_origin (request, side), text);
  request->is_swapped = is_swapped;
}

void
tare_request_set_build (TareRequest *request, TareSide side, const char *build)
{
  replace (&request->builds[tare_request_get_origin (request, side)], build);
}

const char *
tare_request_get_path (const TareRequest *request, TareSide side)
{
  const char *text = request->texts[side];

  return text != NULL && tare_source_is_path (text) ? text : NULL;
}

const char *
tare_request_get_address (const TareRequest *request, TareSide side)
{
  const char *text = request->texts[side];

  return text != NULL && tare_remote_is_address (text) ? text : NULL;
}

const char *
tare_request_get_config_path (const TareRequest *request)
{
  return request->config_path != NULL ? request->config_path : request->workspace->config_path;
}

gboolean
tare_request_has_same_sources (const TareRequest *request, const TareRequest *other)
{
  return request->workspace == other->workspace && g_strcmp0 (request->variants_key, other->variants_key) == 0
         && g_strcmp0 (request->texts[TARE_SIDE_BASELINE], other->texts[TARE_SIDE_BASELINE]) == 0
         && g_strcmp0 (request->texts[TARE_SIDE_CANDIDATE], other->texts[TARE_SIDE_CANDIDATE]) == 0;
}

gboolean
tare_request_restore (TareRequest *request, GError **error)
{
  g_autoptr (GHashTable) saved = tare_store_load_state (request->workspace->store, error);
  const char *pair_by;

  if (saved == NULL)
    return FALSE;

  tare_request_set_source (request, TARE_SIDE_CANDIDATE,
                           g_hash_table_lookup (saved, TARE_STATE_WATCHED_PATH));
  request->collects_runs = g_hash_table_contains (saved, COLLECT_RUNS_KEY);
  request->all_metrics = g_hash_table_contains (saved, ALL_METRICS_KEY);
  pair_by = g_hash_table_lookup (saved, TARE_PAIR_BY_KEY);
  if (pair_by != NULL)
    g_hash_table_insert (request->overrides, g_strdup (TARE_PAIR_BY_KEY), g_strdup (pair_by));
  return TRUE;
}

gboolean
tare_request_save (const TareRequest *request, GError **error)
{
  const char *const values[][2] = {
    { TARE_STATE_WATCHED_PATH, request->watched_path },
    { COLLECT_RUNS_KEY, request->collects_runs ? "true" : NULL },
    { ALL_METRICS_KEY, request->all_metrics ? "true" : NULL },
    { TARE_PAIR_BY_KEY, g_hash_table_lookup (request->overrides, TARE_PAIR_BY_KEY) },
  };
  TareStore *store = request->workspace->store;
  g_autoptr (GHashTable) saved = tare_store_load_state (store, error);

  if (saved == NULL)
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    if (g_strcmp0 (g_hash_table_lookup (saved, values[i][0]), values[i][1]) != 0
        && !tare_store_set_state (store, values[i][0], values[i][1], error))
      return FALSE;
  return TRUE;
}

gboolean
tare_request_saves_the_same (const TareRequest *request, const TareRequest *other)
{
  return g_strcmp0 (request->watched_path, other->watched_path) == 0
         && request->collects_runs == other->collects_runs && request->all_metrics == other->all_metrics
         && g_strcmp0 (g_hash_table_lookup (request->overrides, TARE_PAIR_BY_KEY),
                       g_hash_table_lookup (other->overrides, TARE_PAIR_BY_KEY))
                == 0;
}
