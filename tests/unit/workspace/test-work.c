/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/queue.h"
#include "workspace/session/work.h"

static GString *run_log;  /* written only by the thread whose turn it is */
static GString *done_log; /* and only by the main thread */
static GAsyncQueue *gate;

static void
note_run (TareWork *work)
{
  g_string_append (run_log, work->text);
}

static void
note_done (gpointer owner, TareWork *work)
{
  g_string_append (done_log, work->text);
}

static void
wait_at_gate (TareWork *work)
{
  g_async_queue_pop (gate);
}

static void
open_gate (void)
{
  g_async_queue_push (gate, gate);
}

static void
start (TareWorkFunc run, TareWorkKind kind, const char *text)
{
  tare_work_start ((TareWork){ run, note_done, kind, .text = text });
}

static void
wait_for_done (gsize count)
{
  while (done_log->len < count)
    g_main_context_iteration (NULL, TRUE);
}

static void
set_up (gpointer fixture, gconstpointer data)
{
  run_log = g_string_new (NULL);
  done_log = g_string_new (NULL);
  gate = g_async_queue_new ();
}

static void
tear_down (gpointer fixture, gconstpointer data)
{
  g_string_free (run_log, TRUE);
  g_string_free (done_log, TRUE);
  g_async_queue_unref (gate);
}

/* All of it lines up behind work that cannot end yet. */
static void
test_order (gpointer fixture, gconstpointer data)
{
  const char *letters = "abcdefghijklmnopqrstuvwxyz";

  start (wait_at_gate, TARE_WORK_QUEUED, "");
  for (const char *letter = letters; *letter != '\0'; letter++)
    start (note_run, TARE_WORK_QUEUED, (char[]){ *letter, '\0' });
  open_gate ();
  wait_for_done (strlen (letters));
  g_assert_cmpstr (run_log->str, ==, letters);
  g_assert_cmpstr (done_log->str, ==, letters);
}

static void
leave_and_wait (TareWork *work)
{
  tare_queue_leave ();
  wait_at_gate (work);
}

static void
test_slow_work_lets_the_queue_go_on (gpointer fixture, gconstpointer data)
{
  start (wait_at_gate, TARE_WORK_ASIDE, "s");
  start (leave_and_wait, TARE_WORK_QUEUED, "s");
  start (note_run, TARE_WORK_QUEUED, "q");
  wait_for_done (1);
  open_gate ();
  open_gate ();
  wait_for_done (3);
  g_assert_cmpstr (done_log->str, ==, "qss");
}

static void
enter_and_note (TareWork *work)
{
  open_gate ();
  tare_queue_enter ();
  note_run (work);
  tare_queue_leave ();
}

static void
test_entering_waits_for_earlier_work (gpointer fixture, gconstpointer data)
{
  start (wait_at_gate, TARE_WORK_QUEUED, "");
  start (note_run, TARE_WORK_QUEUED, "a");
  start (note_run, TARE_WORK_QUEUED, "b");
  start (enter_and_note, TARE_WORK_ASIDE, "c");
  wait_for_done (3);
  g_assert_cmpstr (run_log->str, ==, "abc");
}

static void
test_cancelled_work_is_skipped (gpointer fixture, gconstpointer data)
{
  TareWork *replaced = NULL;
  TareWork *cancelled = NULL;

  start (wait_at_gate, TARE_WORK_QUEUED, "");
  tare_work_start ((TareWork){ note_run, note_done, .slot = &cancelled, .text = "a" });
  tare_work_start ((TareWork){ note_run, note_done, .slot = &replaced, .text = "b" });
  tare_work_start ((TareWork){ note_run, note_done, .slot = &replaced, .text = "c" });
  tare_work_cancel (&cancelled);
  open_gate ();
  wait_for_done (1);
  g_assert_cmpstr (run_log->str, ==, "c");
  g_assert_cmpstr (done_log->str, ==, "c");
  g_assert_null (replaced);
}

static void
ask_and_leave (GApplication *application)
{
  start (wait_at_gate, TARE_WORK_ENDLESS, "e");
  start (note_run, TARE_WORK_QUEUED, "a");
  start (note_run, TARE_WORK_QUEUED, "b");
}

static void
test_the_application_waits (gpointer fixture, gconstpointer data)
{
  g_autoptr (GApplication) application = g_application_new (NULL, G_APPLICATION_NON_UNIQUE);

  g_signal_connect (application, "activate", G_CALLBACK (ask_and_leave), NULL);
  g_assert_cmpint (g_application_run (application, 0, NULL), ==, 0);
  g_assert_cmpstr (done_log->str, ==, "ab");
  open_gate ();
  wait_for_done (3);
}

static void
add (const char *path, GTestFixtureFunc test)
{
  g_test_add_vtable (path, 0, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_test_init (&argc, &argv, NULL);

  add ("/work/order", test_order);
  add ("/work/slow-work-lets-the-queue-go-on", test_slow_work_lets_the_queue_go_on);
  add ("/work/entering-waits-for-earlier-work", test_entering_waits_for_earlier_work);
  add ("/work/cancelled-work-is-skipped", test_cancelled_work_is_skipped);
  add ("/work/the-application-waits", test_the_application_waits);
  return g_test_run ();
}
