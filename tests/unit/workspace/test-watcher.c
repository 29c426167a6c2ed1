/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <stdio.h>

#include "workspace/session/fingerprint.h"
#include "workspace/session/watcher.h"

typedef struct
{
  char *folder;
  char *file;
  const TareWatcherPace *pace;
  TareWatcher *watcher;
  GPtrArray *seen; /* what the file held at each call */
} Fixture;

#define MISSING "(missing)"

#define QUIET_MS 10
#define POLL_MS 50
#define NEVER_MS (3600 * 1000)

/* Each wait is either short or never over, so a busy machine makes a test slower but changes nothing. */
static const TareWatcherPace by_events = { QUIET_MS, NEVER_MS, NEVER_MS, NEVER_MS };
static const TareWatcherPace by_polling = { QUIET_MS, POLL_MS, POLL_MS, POLL_MS };
static const TareWatcherPace sandboxed = { QUIET_MS, NEVER_MS, POLL_MS, NEVER_MS };

static void
write_in_place (const char *path, const char *mode, const char *text)
{
  g_autofree char *folder = g_path_get_dirname (path);
  FILE *stream;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  stream = fopen (path, mode);
  g_assert_nonnull (stream);
  g_assert_no_errno (fputs (text, stream));
  g_assert_no_errno (fclose (stream));
}

static void
on_changed (gpointer data)
{
  Fixture *fixture = data;
  char *text = NULL;

  g_file_get_contents (fixture->file, &text, NULL, NULL);
  g_ptr_array_add (fixture->seen, text != NULL ? text : g_strdup (MISSING));
}

static void
watch (Fixture *fixture, const char *path)
{
  fixture->watcher = tare_watcher_new (path, fixture->pace, on_changed, fixture);
}

/* Checks what the next call finds, and so also that no other came before it. */
static void
expect (Fixture *fixture, const char *text)
{
  while (fixture->seen->len == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (g_ptr_array_index (fixture->seen, 0), ==, text);
  g_ptr_array_remove_index (fixture->seen, 0);
}

static void
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* Plays a writer that takes its time. */
static void
dawdle (guint milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add_once (milliseconds, raise_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

static void
set_up (Fixture *fixture, gconstpointer pace)
{
  fixture->pace = pace;
  if (pace == &sandboxed)
    g_setenv ("FLATPAK_ID", "app.tare.Tare", TRUE);
  else
    g_unsetenv ("FLATPAK_ID");

  fixture->folder = g_build_filename (g_get_user_data_dir (), "results", NULL);
  fixture->file = g_build_filename (fixture->folder, "run.json", NULL);
  fixture->seen = g_ptr_array_new_with_free_func (g_free);
  write_in_place (fixture->file, "w", "first");
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_assert_cmpuint (fixture->seen->len, ==, 0);
  g_clear_pointer (&fixture->watcher, tare_watcher_free);
  g_ptr_array_unref (fixture->seen);
  g_free (fixture->file);
  g_free (fixture->folder);
}

static void
test_rewritten_and_renamed_over (Fixture *fixture, gconstpointer data)
{
  watch (fixture, fixture->file);
  write_in_place (fixture->file, "w", "rewritten");
  expect (fixture, "rewritten");
  g_assert_true (g_file_set_contents (fixture->file, "renamed", -1, NULL));
  expect (fixture, "renamed");
  write_in_place (fixture->file, "a", " and grown");
  expect (fixture, "renamed and grown");
}

static void
test_briefly_missing (Fixture *fixture, gconstpointer data)
{
  watch (fixture, fixture->file);
  g_assert_no_errno (g_unlink (fixture->file));
  dawdle (10 * QUIET_MS);
  write_in_place (fixture->file, "w", "back");
  expect (fixture, "back");
}

static void
test_gone_for_long (Fixture *fixture, gconstpointer data)
{
  watch (fixture, fixture->folder);
  g_assert_no_errno (g_unlink (fixture->file));
  g_assert_no_errno (g_rmdir (fixture->folder));
  expect (fixture, MISSING);
  write_in_place (fixture->file, "w", "back");
  expect (fixture, "back");
}

static void
test_half_written (Fixture *fixture, gconstpointer data)
{
  FILE *stream;

  watch (fixture, fixture->file);
  dawdle (POLL_MS / 2);
  stream = fopen (fixture->file, "w");
  g_assert_nonnull (stream);
  g_assert_no_errno (fputs ("half", stream));
  g_assert_no_errno (fflush (stream));
  /* A poll may fall within this pause, but never two. */
  dawdle (POLL_MS - QUIET_MS);
  g_assert_no_errno (fputs (" and whole", stream));
  g_assert_no_errno (fclose (stream));
  expect (fixture, "half and whole");
}

static void
test_event_without_change (Fixture *fixture, gconstpointer data)
{
  g_autofree char *passing = g_build_filename (fixture->folder, "passing.tmp", NULL);
  g_autofree char *hidden = g_build_filename (fixture->folder, ".run.json.swp", NULL);

  watch (fixture, fixture->folder);
  write_in_place (hidden, "w", "noise");
  write_in_place (passing, "w", "noise");
  g_assert_no_errno (g_unlink (passing));
  dawdle (10 * QUIET_MS);
  write_in_place (fixture->file, "w", "second");
  expect (fixture, "second");
}

static void
test_tree (Fixture *fixture, gconstpointer data)
{
  g_free (fixture->file);
  fixture->file = g_build_filename (fixture->folder, "group", "sort", "1024", "new", "sample.json", NULL);
  write_in_place (fixture->file, "w", "first");

  watch (fixture, fixture->folder);
  write_in_place (fixture->file, "w", "deep down");
  expect (fixture, "deep down");
}

static void
test_link (Fixture *fixture, gconstpointer data)
{
  g_autofree char *link = g_build_filename (g_get_user_data_dir (), "latest.json", NULL);

  g_assert_no_errno (symlink (fixture->file, link));
  watch (fixture, link);
  write_in_place (fixture->file, "w", "behind a link");
  expect (fixture, "behind a link");
}

static void
test_link_loop (Fixture *fixture, gconstpointer data)
{
  g_autofree char *link = g_build_filename (fixture->folder, "loop", NULL);
  TareFingerprint before;

  g_assert_no_errno (symlink (fixture->folder, link));
  before = tare_fingerprint_take (fixture->folder);
  g_assert_cmpuint (tare_fingerprint_take (fixture->folder).hash, ==, before.hash);
  write_in_place (fixture->file, "a", "!");
  g_assert_cmpuint (tare_fingerprint_take (fixture->folder).hash, !=, before.hash);
}

static void
add (const char *path, const TareWatcherPace *pace, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, pace, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  add ("/watcher/rewritten-and-renamed-over", &by_events, test_rewritten_and_renamed_over);
  add ("/watcher/briefly-missing", &by_events, test_briefly_missing);
  add ("/watcher/gone-for-long", &by_polling, test_gone_for_long);
  add ("/watcher/half-written", &by_events, test_half_written);
  add ("/watcher/event-without-change", &by_events, test_event_without_change);
  add ("/watcher/tree", &by_polling, test_tree);
  add ("/watcher/link", &by_polling, test_link);
  add ("/watcher/link-loop", &by_events, test_link_loop);
  add ("/watcher/polling/rewritten-and-renamed-over", &sandboxed, test_rewritten_and_renamed_over);
  add ("/watcher/polling/half-written", &sandboxed, test_half_written);
  return g_test_run ();
}
