/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/parallel.h"

#include <pthread.h>

#define MAX_THREADS 16

typedef struct
{
  TareParallelFunc func;
  gpointer data;
  guint n;
  guint next;
} Work;

static void *
take_work (void *data)
{
  Work *work = data;

  for (guint i = g_atomic_int_add (&work->next, 1); i < work->n; i = g_atomic_int_add (&work->next, 1))
    work->func (i, work->data);
  return NULL;
}

static guint
count_threads (void)
{
  const char *setting = g_getenv ("TARE_THREADS");
  guint64 count = setting != NULL ? g_ascii_strtoull (setting, NULL, 10) : 0;

  return MIN (count > 0 ? count : g_get_num_processors (), MAX_THREADS);
}

/* Plain POSIX threads, because ThreadSanitizer cannot see the locks inside GThread. */
void
tare_parallel_for (guint n, guint least_per_thread, TareParallelFunc func, gpointer data)
{
  Work work = { func, data, n };
  guint n_threads = MIN (count_threads (), n / least_per_thread);
  pthread_t helpers[MAX_THREADS];
  guint n_helpers = 0;

  /* GLib makes its C locale on first use. A thread that has to wait for that is left with errno set, and
   * g_ascii_string_to_unsigned() then refuses a good number. */
  g_ascii_strtoull ("0", NULL, 10);

  /* If a thread cannot be started, the others do its share. */
  while (n_helpers + 1 < n_threads && pthread_create (&helpers[n_helpers], NULL, take_work, &work) == 0)
    n_helpers++;
  take_work (&work);
  for (guint i = 0; i < n_helpers; i++)
    pthread_join (helpers[i], NULL);
}
