/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/lookout.h"

#include "workspace/remote.h"
#include "workspace/session/errands.h"

#define STORE_POLL_MS 500
#define SERVER_POLL_SECONDS 2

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

  TareRequest *remote; /* the request, if its candidate is an address */
  TareWork *listing;
  guint server_source;
  gint64 n_arrived; /* of its builds at the last look; 0 before the first, and -1 after a failure */
};

static gint64
count_arrived (const TareRemoteBuilds *builds, const TareRequest *request)
{
  gint64 n_runs = 0;

  for (guint i = 0; builds->names[i] != NULL; i++)
    for (TareSide side = 0; side < TARE_N_SIDES; side++)
      if (g_strcmp0 (builds->names[i], request->builds[side]) == 0)
        n_runs += (gint64) builds->n_runs[i];
  return n_runs;
}

/* When the server goes away, reading it again is what tells the user. */
static void
on_listed (gpointer owner, TareWork *work)
{
  TareLookout *lookout = owner;
  gint64 n_before = lookout->n_arrived;

  lookout->n_arrived = work->result != NULL ? count_arrived (work->result, lookout->remote) : -1;
  if (lookout->n_arrived != n_before)
    lookout->files_changed (lookout->user_data);
}

static gboolean
poll_server (gpointer data)
{
  TareLookout *lookout = data;

  if (lookout->listing == NULL)
    tare_work_start ((TareWork){ tare_errand_list_builds, on_listed, TARE_WORK_ENDLESS, &lookout->listing,
                                 lookout, .text = lookout->remote->texts[TARE_SIDE_CANDIDATE] });
  return G_SOURCE_CONTINUE;
}

/* @request may be NULL. */
static void
follow_server (TareLookout *lookout, const TareRequest *request)
{
  const char *address = request != NULL ? tare_request_get_address (request, TARE_SIDE_CANDIDATE) : NULL;
  g_autoptr (TareRequest) earlier = lookout->remote;

  lookout->remote = address != NULL ? tare_request_copy (request) : NULL;
  if (earlier != NULL && g_strcmp0 (address, earlier->texts[TARE_SIDE_CANDIDATE]) == 0)
    return;
  tare_work_cancel (&lookout->listing);
  g_clear_handle_id (&lookout->server_source, g_source_remove);
  lookout->n_arrived = 0;
  if (address != NULL)
    lookout->server_source = g_timeout_add_seconds (SERVER_POLL_SECONDS, poll_server, lookout);
}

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
  follow_server (lookout, NULL);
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
  follow_server (lookout, request);
  if (fallback != NULL)
    watch_request (lookout, earlier, fallback);
}
