/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/stores.h"

#include <sqlite3.h>

#include "store/baselines.h"
#include "store/history.h"
#include "support/sets.h"

TareStore *
test_open_store (void)
{
  return tare_store_new (NULL, "/project");
}

TareResultSet *
test_make_set (const char *names, double level)
{
  TareResultSet *set = tare_result_set_new ();
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  tare_result_set_set_label (set, "results");
  for (char **name = list; *name != NULL; name++)
    test_add_run (set, *name, (double[]){ level, level + 0.5, level + 0.25 }, 3);
  return set;
}

gint64
test_promote (TareStore *store, const char *names, double level)
{
  g_autoptr (TareResultSet) set = test_make_set (names, level);
  g_autoptr (GError) error = NULL;
  TarePromotion promotion;

  tare_store_promote (store, set, NULL, &promotion, &error);
  g_assert_no_error (error);
  return promotion.set_id;
}

gint64
test_find_baseline (TareStore *store, const char *names)
{
  g_autoptr (TareResultSet) set = test_make_set (names, 0);
  gint64 id;

  g_assert_true (tare_store_find_baseline (store, set, &id, NULL));
  return id;
}

guint
test_count_sets (TareStore *store)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) entries = tare_store_list (store, &error);

  g_assert_no_error (error);
  return entries->len;
}

TareEntry *
test_get_entry (TareStore *store, gint64 id)
{
  g_autoptr (GError) error = NULL;
  TareEntry *entry = tare_store_get_entry (store, id, &error);

  g_assert_no_error (error);
  return entry;
}

void
test_run_sql (TareStore *store, const char *sql)
{
  sqlite3 *database;

  g_assert_cmpint (sqlite3_open (tare_store_get_path (store), &database), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (database);
}

char *
test_write_file (const char *name, const char *content)
{
  char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents_full (path, content, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return path;
}
