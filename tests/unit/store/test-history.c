/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>

#include "base/error.h"
#include "store/history.h"
#include "store/state.h"
#include "store/trend.h"
#include "support/stores.h"

#define N_THREADS 4
#define SETS_PER_THREAD 10

static gint64
remember (TareStore *store, const char *names, double level)
{
  g_autoptr (TareResultSet) set = test_make_set (names, level);
  g_autoptr (GError) error = NULL;
  gint64 id = tare_store_remember (store, set, &error);

  g_assert_no_error (error);
  return id;
}

static gboolean
exists (TareStore *store, gint64 id)
{
  g_autoptr (TareEntry) entry = tare_store_get_entry (store, id, NULL);

  return entry != NULL;
}

static void
test_reading_creates_nothing (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (GHashTable) state = tare_store_load_state (store, NULL);
  g_autofree char *folder = g_path_get_dirname (tare_store_get_path (store));
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (test_count_sets (store), ==, 0);
  g_assert_cmpuint (g_hash_table_size (state), ==, 0);
  g_assert_cmpint (test_find_baseline (store, "a"), ==, 0);
  g_assert_null (tare_store_load (store, 1, &error));
  g_assert_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND);
  g_assert_false (tare_store_poll_changed (store));
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
}

static void
test_projects_are_apart (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareStore) other = tare_store_new (NULL, "/other");
  gint64 id = test_promote (store, "a", 1);

  g_assert_cmpuint (test_count_sets (other), ==, 0);
  g_assert_cmpint (test_find_baseline (other, "a"), ==, 0);
  g_assert_false (tare_store_erase (other, &id, 1, NULL));
  g_assert_cmpint (remember (other, "a", 1), !=, id);
}

static void
test_watched_results_are_dropped (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 named = remember (store, "a", -1), promoted = remember (store, "a", -2),
         oldest = remember (store, "a", -3);

  g_assert_true (tare_store_rename (store, named, "keep", NULL));
  g_assert_cmpint (test_promote (store, "a", -2), ==, promoted);
  test_promote (store, "a", -4);
  for (int i = 1; i < TARE_WATCHED_LIMIT; i++)
    remember (store, "a", i);
  g_assert_cmpint (remember (store, "a", -3), ==, oldest);

  remember (store, "a", TARE_WATCHED_LIMIT);
  g_assert_false (exists (store, oldest));
  g_assert_true (exists (store, named) && exists (store, promoted));
  g_assert_cmpuint (test_count_sets (store), ==, TARE_WATCHED_LIMIT + 3);
}

static void
test_names (void)
{
  static const char *const refused[] = { " ", "@a", "#1", "baseline", "two\nlines", "\xff" };
  g_autoptr (TareStore) store = test_open_store ();
  gint64 first = remember (store, "a", 1), second = remember (store, "a", 2);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (tare_store_rename (store, first, refused[i], NULL));
  g_assert_true (tare_store_rename (store, first, "2", NULL));
  g_assert_false (tare_store_rename (store, second, "2", &error));
  g_assert_error (error, TARE_ERROR, TARE_ERROR_CONFLICT);

  g_autoptr (TareEntry) by_name = tare_store_find (store, "@2", NULL);
  g_autoptr (TareEntry) by_id = tare_store_find (store, "@#2", NULL);
  g_autoptr (TareResultSet) set = tare_store_load (store, first, NULL);

  g_assert_cmpint (by_name->id, ==, first);
  g_assert_cmpint (by_id->id, ==, second);
  g_assert_cmpstr (by_id->reference, ==, "@#2");
  g_assert_cmpstr (set->label, ==, "2");

  g_assert_true (tare_store_rename (store, first, "", NULL));
  g_assert_null (tare_store_find (store, "@2", NULL));
}

static void
test_restore (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 first = remember (store, "a", 1), second = remember (store, "a", 2);

  g_assert_true (tare_store_rename (store, first, "name", NULL) && tare_store_delete (store, first, NULL));
  g_assert_false (exists (store, first));
  g_assert_true (tare_store_restore (store, first, NULL));

  g_autoptr (TareEntry) named = test_get_entry (store, first);

  g_assert_true (tare_store_delete (store, first, NULL) && tare_store_rename (store, second, "name", NULL));
  g_assert_true (tare_store_restore (store, first, NULL));

  g_autoptr (TareEntry) unnamed = test_get_entry (store, first);

  g_assert_cmpstr (named->name, ==, "name");
  g_assert_null (unnamed->name);

  g_assert_true (tare_store_delete (store, first, NULL));
  test_run_sql (store, "UPDATE sets SET deleted_at = deleted_at - 90000");
  remember (store, "a", 3);
  g_assert_false (tare_store_restore (store, first, NULL));
}

static void
test_experiment (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareResultSet) set = test_make_set ("a", 1);
  gint64 baseline, candidate;

  g_assert_true (tare_store_add_experiment (store, set, set, "trial", NULL, NULL, NULL));
  g_assert_true (tare_store_add_experiment (store, set, set, "trial", &baseline, &candidate, NULL));

  g_autoptr (TareEntry) entry = tare_store_find (store, "@trial-candidate", NULL);

  g_assert_cmpint (entry->measured_baseline_id, ==, baseline);
  g_assert_cmpint (entry->measured_candidate_id, ==, candidate);
  g_assert_cmpuint (test_count_sets (store), ==, 4);
  g_assert_cmpint (test_find_baseline (store, "a"), ==, 0);

  g_assert_true (tare_store_delete (store, baseline, NULL));

  g_autoptr (TareEntry) alone = test_get_entry (store, candidate);

  g_assert_cmpint (alone->measured_candidate_id, ==, 0);
}

static void
append_level (const TareEntry *entry, const TareSeriesPoint *point, gpointer text)
{
  g_string_append_printf (text, "%g%s ", point->median, entry->was_baseline ? "*" : "");
}

static void
test_trend (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareResultSet) like = test_make_set ("b", 0);
  g_autoptr (GString) text = g_string_new (NULL);

  remember (store, "a b", 1);
  remember (store, "a", 2);
  test_promote (store, "b", 3);
  g_assert_true (tare_store_delete (store, remember (store, "b", 4), NULL));
  remember (store, "b c", 5);
  g_assert_true (
      tare_store_visit_trend (store, like, tare_result_set_get_series (like, 0), append_level, text, NULL));
  g_assert_cmpstr (text->str, ==, "1.25 3.25* 5.25 ");
}

static void
test_state (void)
{
  g_autoptr (TareStore) home = tare_store_new (NULL, g_get_tmp_dir ());
  g_autoptr (TareStore) root = tare_store_new (NULL, "/");
  g_autoptr (TareStore) gone = tare_store_new (NULL, "/no such project");

  g_assert_true (tare_store_set_state (root, "key", "other", NULL)
                 && tare_store_set_state (gone, "key", "", NULL));
  g_assert_true (tare_store_set_state (home, "key", "old", NULL)
                 && tare_store_set_state (home, "key", "new", NULL));
  g_assert_true (tare_store_set_state (home, "spent", "x", NULL)
                 && tare_store_set_state (home, "spent", NULL, NULL));

  g_autoptr (GHashTable) state = tare_store_load_state (home, NULL);
  g_auto (GStrv) recent = tare_store_list_recent_projects (root, 5, NULL);

  g_assert_cmpuint (g_hash_table_size (state), ==, 1);
  g_assert_cmpstr (g_hash_table_lookup (state, "key"), ==, "new");
  g_assert_cmpstrv (recent, ((const char *[]){ g_get_tmp_dir (), "/", NULL }));
}

static void
test_own_first_write_is_no_change (void)
{
  g_autoptr (TareStore) store = test_open_store ();

  g_assert_false (tare_store_poll_changed (store));
  remember (store, "a", 0);
  g_assert_false (tare_store_poll_changed (store));
}

static void
test_changes_by_others (void)
{
  g_autoptr (TareStore) window = test_open_store ();
  g_autoptr (TareStore) command = test_open_store ();

  g_assert_false (tare_store_poll_changed (window));
  for (int i = 0; i < 2; i++)
    {
      remember (command, "a", i);
      g_assert_cmpuint (test_count_sets (window), ==, 2 * i + 1);
      g_assert_true (tare_store_poll_changed (window));
      remember (window, "b", i);
      g_assert_false (tare_store_poll_changed (window));
    }

  g_assert_cmpint (g_remove (tare_store_get_path (window)), ==, 0);
  g_assert_true (tare_store_poll_changed (window));
  g_assert_false (tare_store_poll_changed (window));
  g_assert_cmpuint (test_count_sets (window), ==, 0);
}

static gpointer
store_many (gpointer store)
{
  g_autofree char *name = g_strdup_printf ("%p", (void *) g_thread_self ());

  for (int i = 0; i < SETS_PER_THREAD; i++)
    {
      g_autoptr (TareResultSet) set = tare_store_load (store, test_promote (store, name, i), NULL);

      g_assert_cmpstr (tare_result_set_get_series (set, 0)->name, ==, name);
      tare_store_poll_changed (store);
    }
  return NULL;
}

static void
test_threads (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  GThread *threads[N_THREADS];

  for (int i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new ("writer", store_many, store);
  for (int i = 0; i < N_THREADS; i++)
    g_thread_join (threads[i]);
  g_assert_cmpuint (test_count_sets (store), ==, N_THREADS * SETS_PER_THREAD);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store/history/reading-creates-nothing", test_reading_creates_nothing);
  g_test_add_func ("/store/history/projects-are-apart", test_projects_are_apart);
  g_test_add_func ("/store/history/watched-results-are-dropped", test_watched_results_are_dropped);
  g_test_add_func ("/store/history/names", test_names);
  g_test_add_func ("/store/history/restore", test_restore);
  g_test_add_func ("/store/history/experiment", test_experiment);
  g_test_add_func ("/store/history/trend", test_trend);
  g_test_add_func ("/store/history/state", test_state);
  g_test_add_func ("/store/history/own-first-write-is-no-change", test_own_first_write_is_no_change);
  g_test_add_func ("/store/history/changes-by-others", test_changes_by_others);
  g_test_add_func ("/store/history/threads", test_threads);
  return g_test_run ();
}
