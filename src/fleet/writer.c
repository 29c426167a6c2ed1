/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/writer.h"

struct TareWriter
{
  TareInbox *inbox;
  guint max_group;
  GThread *thread;
  GAsyncQueue *waiting; /* Submission, and at the end the writer itself */
  guint n_unanswered;
};

typedef struct
{
  TareReceipt receipt; /* first, so that a submission can stand for it */
  TareWriter *writer;
  TareReceiptFunc done;
  gpointer user_data;
} Submission;

static gboolean
hand_out_receipts (gpointer data)
{
  g_autoptr (GPtrArray) group = data;

  for (guint i = 0; i < group->len; i++)
    {
      g_autofree Submission *submission = g_ptr_array_index (group, i);

      submission->done (&submission->receipt, submission->user_data);
      submission->writer->n_unanswered--;
      tare_batch_free ((TareBatch *) submission->receipt.batch);
      g_clear_error (&submission->receipt.error);
    }
  return G_SOURCE_REMOVE;
}

static gpointer
write_groups (gpointer data)
{
  TareWriter *writer = data;

  for (gpointer next; (next = g_async_queue_pop (writer->waiting)) != writer;)
    {
      GPtrArray *group = g_ptr_array_new ();

      do
        g_ptr_array_add (group, next);
      while (group->len < writer->max_group && (next = g_async_queue_try_pop (writer->waiting)) != NULL);
      tare_inbox_store (writer->inbox, (TareReceipt *const *) group->pdata, group->len);
      g_idle_add_full (G_PRIORITY_DEFAULT, hand_out_receipts, group, NULL);
    }
  return NULL;
}

TareWriter *
tare_writer_new (TareInbox *inbox, guint max_group)
{
  TareWriter *writer = g_new0 (TareWriter, 1);

  writer->inbox = inbox;
  writer->max_group = max_group;
  writer->waiting = g_async_queue_new ();
  writer->thread = g_thread_new ("writer", write_groups, writer);
  return writer;
}

void
tare_writer_submit (TareWriter *writer, TareBatch *batch, TareReceiptFunc done, gpointer user_data)
{
  Submission submission = { { batch }, writer, done, user_data };

  writer->n_unanswered++;
  g_async_queue_push (writer->waiting, g_memdup2 (&submission, sizeof submission));
}

void
tare_writer_free (TareWriter *writer)
{
  while (writer->n_unanswered > 0)
    g_main_context_iteration (NULL, TRUE);
  g_async_queue_push (writer->waiting, writer);
  g_thread_join (writer->thread);
  g_async_queue_unref (writer->waiting);
  tare_inbox_close (writer->inbox);
  g_free (writer);
}
