/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/lookout.h"

#define STORE_POLL_MS 500

struct TareLookout
{
  TareChangedFunc files_changed;
  TareChangedFunc store_changed;
  gpointer user_data;

  GHashTable *watchers; /* paths to TareWatcher */
  char *caught_path;
  TareCatcher *catcher;
  TareWorkspace *workspace;
  guint poll_source;
};

static gboolean
poll_store (gpointer data)
{
  TareLookout *lookout = data;

  if (lookout->workspace != NULL && tare_store_poll_changed (lookout->workspace->store))
    lookout->store_changed (lookout->user_data);
  return G_SOURCE_CONTINUE;
}

static GHashTable *
new_watcher_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) tare_watcher_free);
}

TareLookout *
tare_lookout_new (TareChangedFunc files_changed, TareChangedFunc store_changed, gpointer user_data)
{
  TareLookout *lookout = g_new (TareLookout, 1);

  *lookout = (TareLookout){ files_changed, store_changed, user_data, new_watcher_table () };
  lookout->poll_source = g_timeout_add (STORE_POLL_MS, poll_store, lookout);
  return lookout;
}

void
tare_lookout_free (TareLookout *lookout)
{
  g_source_remove (lookout->poll_source);
  g_clear_pointer (&lookout->catcher, tare_catcher_stop);
  g_free (lookout->caught_path);
  g_hash_table_unref (lookout->watchers);
  g_clear_pointer (&lookout->workspace, tare_workspace_unref);
  g_free (lookout);
}

static void
watch (TareLookout *lookout, GHashTable *earlier, const char *path)
{
  gpointer key;
  gpointer watcher;

  if (path == NULL || g_hash_table_contains (lookout->watchers, path))
    return;

  if (g_hash_table_steal_extended (earlier, path, &key, &watcher))
    g_hash_table_insert (lookout->watchers, key, watcher);
  else
    g_hash_table_insert (lookout->watchers, g_strdup (path),
                         tare_watcher_new (path, NULL, lookout->files_changed, lookout->user_data));
}

static void
watch_request (TareLookout *lookout, GHashTable *earlier, const TareRequest *request)
{
  watch (lookout, earlier, tare_request_get_config_path (request));
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    watch (lookout, earlier, tare_request_get_path (request, side));
}

/* Reading waits for the quiet, so as not to disturb the runs that follow. */
static void
on_caught (gpointer data)
{
  TareLookout *lookout = data;

  tare_watcher_nudge (g_hash_table_lookup (lookout->watchers, lookout->caught_path));
}

static void
catch_runs (TareLookout *lookout, const char *path)
{
  if (g_strcmp0 (path, lookout->caught_path) == 0)
    return;
  g_clear_pointer (&lookout->catcher, tare_catcher_stop);
  g_free (lookout->caught_path);
  lookout->caught_path = g_strdup (path);
  if (path != NULL)
    lookout->catcher = tare_catcher_new (path, on_caught, lookout);
}

TareCatcher *
tare_lookout_get_catcher (TareLookout *lookout)
{
  return lookout->catcher;
}

void
tare_lookout_follow (TareLookout *lookout, const TareRequest *request, const TareRequest *fallback)
{
  g_autoptr (GHashTable) earlier = lookout->watchers;
  g_autoptr (TareWorkspace) earlier_workspace = lookout->workspace;

  lookout->workspace = tare_workspace_ref (request->workspace);
  lookout->watchers = new_watcher_table ();
  watch_request (lookout, earlier, request);
  catch_runs (lookout, tare_request_get_path (request, TARE_SIDE_CANDIDATE));
  if (fallback != NULL)
    watch_request (lookout, earlier, fallback);
}
