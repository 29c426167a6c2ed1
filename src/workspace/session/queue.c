/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/queue.h"

/* A task that has no thread until its turn comes, or else, without a task, a thread that waits. */
typedef struct
{
  GTask *task;
  GTaskThreadFunc func;
} Place;

static GMutex lock;
static GCond moved;
static GQueue places; /* the first has its turn */
static _Thread_local gboolean has_turn;

static void
take_turn (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GTaskThreadFunc func;

  g_mutex_lock (&lock);
  func = ((Place *) g_queue_peek_head (&places))->func;
  g_mutex_unlock (&lock);

  has_turn = TRUE;
  func (task, source, data, cancellable);
  tare_queue_leave ();
}

static void
call_first (void)
{
  Place *first = g_queue_peek_head (&places);
  g_autoptr (GTask) task = first != NULL ? g_steal_pointer (&first->task) : NULL;

  if (task != NULL)
    g_task_run_in_thread (task, take_turn);
  else
    g_cond_broadcast (&moved);
}

void
tare_queue_push (GTask *task, GTaskThreadFunc func)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  g_queue_push_tail (&places, g_memdup2 (&(Place){ task, func }, sizeof (Place)));
  if (places.length == 1)
    call_first ();
}

void
tare_queue_enter (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Place *place = g_new0 (Place, 1);

  g_assert (!has_turn);
  g_queue_push_tail (&places, place);
  while (g_queue_peek_head (&places) != place)
    g_cond_wait (&moved, &lock);
  has_turn = TRUE;
}

void
tare_queue_leave (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!has_turn)
    return;
  has_turn = FALSE;
  g_free (g_queue_pop_head (&places));
  call_first ();
}
