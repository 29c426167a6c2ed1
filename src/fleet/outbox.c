/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/outbox.h"

#include "fleet/inbox.h"
#include "fleet/log.h"

#define MAX_EVENTS 5000
#define MAX_SIZE (2 * 1024 * 1024)
#define FIRST_BACKOFF (100 * G_TIME_SPAN_MILLISECOND)
#define LAST_BACKOFF (30 * G_TIME_SPAN_SECOND)

/* Lets events gather, since a database would rather have few large inserts than many small ones. */
#define GATHERING_TIME (200 * G_TIME_SPAN_MILLISECOND)

struct TareOutbox
{
  TareSink *sink;
  TareInbox *inbox;
  GThread *thread;
  GCancellable *stop;

  GMutex lock;
  GCond changed;
  gboolean is_idle;
  gboolean has_news;
  TareOutboxStatus status; /* only the thread changes it */
};

/* Waits for @duration, and then until there may be events to send. Returns FALSE once it is time to stop. */
static gboolean
wait_for_turn (TareOutbox *outbox, GTimeSpan duration)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outbox->lock);
  gint64 end = g_get_monotonic_time () + duration;

  while (!g_cancellable_is_cancelled (outbox->stop) && g_get_monotonic_time () < end)
    g_cond_wait_until (&outbox->changed, &outbox->lock, end);
  outbox->is_idle = TRUE;
  while (!g_cancellable_is_cancelled (outbox->stop) && !outbox->has_news)
    g_cond_wait (&outbox->changed, &outbox->lock);
  outbox->is_idle = outbox->has_news = FALSE;
  return !g_cancellable_is_cancelled (outbox->stop);
}

/* Sends one portion. Returns whether more is waiting, as it is after a failure. */
static gboolean
forward (TareOutbox *outbox, gint64 *cursor, GError **error)
{
  gint64 end = *cursor, n_batches, n_runs;
  g_autoptr (GPtrArray) events = tare_inbox_read (outbox->inbox, NULL, &end, MAX_EVENTS, MAX_SIZE, error);

  if (events == NULL || !tare_inbox_count (outbox->inbox, &n_batches, &n_runs, error))
    return TRUE;

  guint n_sent = events->len > 0 ? outbox->sink->send (outbox->sink, events, outbox->stop, error) : 0;

  if (n_sent > 0)
    {
      g_autoptr (GError) failure = NULL;

      /* A cursor that cannot be saved only means repeats after a restart, so a full disk holds nothing up. */
      *cursor += n_sent;
      tare_inbox_set_cursor (outbox->inbox, outbox->sink->destination, *cursor, &failure);
      tare_log ("forwarded", "sink", outbox->sink->name, "runs", TARE_LOG_NUMBER (n_sent), "warning",
                failure != NULL ? failure->message : NULL, NULL);
    }
  return *cursor < n_runs;
}

static gpointer
feed_sink (gpointer data)
{
  TareOutbox *outbox = data;
  gint64 cursor = outbox->status.cursor;
  GTimeSpan pause = 0, backoff = FIRST_BACKOFF;

  while (wait_for_turn (outbox, pause))
    {
      g_autoptr (GError) error = NULL;
      gboolean has_more = forward (outbox, &cursor, &error);

      if (error == NULL)
        {
          pause = has_more ? 0 : GATHERING_TIME;
          backoff = FIRST_BACKOFF;
        }
      else if (!g_cancellable_is_cancelled (outbox->stop))
        {
          pause = (GTimeSpan) (backoff * g_random_double_range (0.5, 1));
          backoff = MIN (2 * backoff, LAST_BACKOFF);
          tare_log ("forwarding-failed", "sink", outbox->sink->name, "retry_ms",
                    TARE_LOG_NUMBER ((gint64) (pause / G_TIME_SPAN_MILLISECOND)), "reason", error->message,
                    NULL);
        }

      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outbox->lock);

      outbox->has_news |= has_more;
      outbox->status.cursor = cursor;
      outbox->status.is_failing = error != NULL;
    }
  outbox->sink->free (outbox->sink);
  return NULL;
}

TareOutbox *
tare_outbox_new (const char *inbox_path, TareSink *sink, GError **error)
{
  g_autoptr (TareInbox) inbox = tare_inbox_open (inbox_path, error);
  gint64 cursor = inbox != NULL ? tare_inbox_get_cursor (inbox, sink->destination, error) : -1;

  if (cursor < 0)
    {
      sink->free (sink);
      return NULL;
    }

  TareOutbox *outbox = g_new0 (TareOutbox, 1);

  outbox->sink = sink;
  outbox->inbox = g_steal_pointer (&inbox);
  outbox->stop = g_cancellable_new ();
  outbox->has_news = TRUE;
  outbox->status = (TareOutboxStatus){ sink->name, cursor };
  g_mutex_init (&outbox->lock);
  g_cond_init (&outbox->changed);
  outbox->thread = g_thread_new (sink->name, feed_sink, outbox);
  return outbox;
}

void
tare_outbox_wake (TareOutbox *outbox)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outbox->lock);

  outbox->has_news = TRUE;
  if (outbox->is_idle)
    g_cond_signal (&outbox->changed);
}

TareOutboxStatus
tare_outbox_get_status (TareOutbox *outbox)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outbox->lock);

  return outbox->status;
}

void
tare_outbox_free (TareOutbox *outbox)
{
  g_cancellable_cancel (outbox->stop);
  g_mutex_lock (&outbox->lock);
  g_cond_signal (&outbox->changed);
  g_mutex_unlock (&outbox->lock);
  g_thread_join (outbox->thread);

  g_cond_clear (&outbox->changed);
  g_mutex_clear (&outbox->lock);
  g_object_unref (outbox->stop);
  tare_inbox_close (outbox->inbox);
  g_free (outbox);
}
