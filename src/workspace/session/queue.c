/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/queue.h"

/* A function that gets a thread when its turn comes, or else, without one, a thread that waits. */
typedef struct
{
  GThreadFunc func;
  gpointer data;
} Place;

static GMutex lock;
static GCond moved;
static GQueue places; /* the first has its turn */
static _Thread_local gboolean has_turn;

static gpointer
take_turn (gpointer data)
{
  const Place *place = data;

  has_turn = TRUE;
  place->func (place->data);
  tare_queue_leave ();
  return NULL;
}

static void
call_first (void)
{
  Place *first = g_queue_peek_head (&places);

  if (first != NULL && first->func != NULL)
    g_thread_unref (g_thread_new ("store", take_turn, first));
  else
    g_cond_broadcast (&moved);
}

void
tare_queue_push (GThreadFunc func, gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  g_queue_push_tail (&places, g_memdup2 (&(Place){ func, data }, sizeof (Place)));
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
