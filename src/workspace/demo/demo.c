/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/demo/demo.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "formats/decode/problem.h"
#include "store/baselines.h"
#include "store/history.h"
#include "store/imports.h"
#include "workspace/demo/demo-data.h"
#include "workspace/demo/demo-profiles.h"
#include "workspace/project.h"
#include "workspace/source.h"

#define VERSIONS_PER_BASELINE 4

static const char settings[] = "# Settings for Tare's demo. All of its results are synthetic.\n"
                               "\n"
                               "[defaults]\n"
                               "threshold = 5%\n"
                               "\n"
                               "[rule pathfinding]\n"
                               "match = Navigation.*\n"
                               "budget = 2.5 ms\n"
                               "\n"
                               "[rule physics step]\n"
                               "match = Physics.Step*\n"
                               "budget = 4 ms\n"
                               "\n"
                               "[rule stable sort]\n"
                               "match = Inventory.SortByRarity\n"
                               "metric = Time\n"
                               "accept = 20% traded for a stable order\n";

/* Maps the path of each file to its content. */
static GHashTable *
files_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
add_version (GHashTable *files, const char *folder, const char *name, guint version)
{
  g_hash_table_insert (files, g_build_filename (folder, name, "benchmarks.json", NULL),
                       tare_demo_make_benchmarks (version));
  g_hash_table_insert (files, g_build_filename (folder, name, "device-runs.json", NULL),
                       tare_demo_make_device_runs (version));
}

static char *
get_night_path (const char *folder, guint night)
{
  g_autofree char *name = g_strdup_printf ("night-%02u.json", night);

  return g_build_filename (folder, "nightly", name, NULL);
}

static void
add_profiles (GHashTable *files, const char *folder, gboolean is_candidate)
{
  g_autofree char *side = tare_demo_locate_profiles (folder, is_candidate);

  for (guint pair = 1; pair <= TARE_DEMO_PROFILE_PAIRS; pair++)
    g_hash_table_insert (files, g_strdup_printf ("%s/run-%u.folded", side, pair),
                         tare_demo_make_profile (pair, is_candidate));
}

static gboolean
check_is_free (const char *path, const char *content, GError **error)
{
  g_autofree char *existing = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS)
      || (g_file_test (path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents (path, &existing, NULL, NULL)
          && g_str_equal (existing, content)))
    return TRUE;
  return tare_fail_at (
      error, TARE_ERROR_CONFLICT, path, 0, "%s",
      _ ("The demo would replace this file, so nothing was written. Choose an empty folder."));
}

static gboolean
write_file (const char *path, const char *content, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return tare_fail_at (error, TARE_ERROR_USAGE, folder, 0,
                         _ ("This folder cannot be created: %s. Choose another."), g_strerror (errno));
  return g_file_set_contents (path, content, -1, error);
}

static gboolean
for_each_file (GHashTable *files, gboolean (*act) (const char *, const char *, GError **), GError **error)
{
  GHashTableIter iter;
  gpointer path, content;

  g_hash_table_iter_init (&iter, files);
  while (g_hash_table_iter_next (&iter, &path, &content))
    if (!act (path, content, error))
      return FALSE;
  return TRUE;
}

gboolean
tare_demo_write (const char *folder, GError **error)
{
  g_autoptr (GHashTable) files = files_new ();

  g_hash_table_insert (files, g_build_filename (folder, TARE_CONFIG_NAME, NULL), g_strdup (settings));
  g_hash_table_insert (files, g_build_filename (folder, "pairs.json", NULL), tare_demo_make_pairs ());
  add_version (files, folder, "baseline", TARE_DEMO_BASELINE);
  add_version (files, folder, "candidate", TARE_DEMO_CANDIDATE);
  for (guint night = 1; night <= TARE_DEMO_N_NIGHTS; night++)
    g_hash_table_insert (files, get_night_path (folder, night), tare_demo_make_night (night));
  add_profiles (files, folder, FALSE);
  add_profiles (files, folder, TRUE);
  return for_each_file (files, check_is_free, error) && for_each_file (files, write_file, error);
}

static gboolean
store_version (const TareWorkspace *workspace, guint version, GError **error)
{
  const char *build = tare_demo_get_build (version);
  g_autofree char *folder = g_build_filename (workspace->root, build, NULL);
  g_autoptr (GHashTable) files = files_new ();

  add_version (files, workspace->root, build, version);

  g_autoptr (TareSource) source =
      for_each_file (files, write_file, error) ? tare_source_load (workspace, folder, NULL, error) : NULL;
  gint64 id = source != NULL
                  ? tare_store_remember (workspace->store, tare_reading_get_set (source->reading, 0), error)
                  : 0;
  TarePromotion promotion;

  G_STATIC_ASSERT (TARE_DEMO_BASELINE % VERSIONS_PER_BASELINE == 0);
  if (id != 0 && version % VERSIONS_PER_BASELINE == 0)
    return tare_store_promote_stored (workspace->store, id, build, &promotion, error);
  return id != 0 && tare_store_rename (workspace->store, id, build, error);
}

static gboolean
store_night (const TareWorkspace *workspace, guint night, GError **error)
{
  g_autofree char *path = get_night_path (workspace->root, night);
  g_autoptr (TareSource) source = tare_source_load (workspace, path, NULL, error);
  TareImportOutcome outcome;

  return source != NULL
         && tare_store_import (workspace->store, tare_reading_get_set (source->reading, 0), NULL, FALSE,
                               &outcome, error);
}

TareWorkspace *
tare_demo_open (char **candidate_path, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("tare-demo-XXXXXX", error);
  g_autofree char *config_path = folder != NULL ? g_build_filename (folder, TARE_CONFIG_NAME, NULL) : NULL;

  /* With its tare.ini the folder is the project's root, which is what will be removed. */
  if (folder == NULL || !write_file (config_path, settings, error))
    return NULL;

  g_autofree char *store_path = g_build_filename (folder, "tare.db", NULL);
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (folder, store_path);

  g_free (workspace->name);
  workspace->name = g_strdup (_ ("Demo (Synthetic Data)"));
  workspace->is_demo = TRUE;
  if (!tare_demo_write (workspace->root, error))
    return NULL;
  for (guint night = 1; night <= TARE_DEMO_N_NIGHTS; night++)
    if (!store_night (workspace, night, error))
      return NULL;
  for (guint version = 0; version <= TARE_DEMO_BASELINE; version++)
    if (!store_version (workspace, version, error))
      return NULL;

  *candidate_path = g_build_filename (workspace->root, "candidate", NULL);
  return g_steal_pointer (&workspace);
}
