/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "fleet/inbox.h"

/* The thread that stores batches. It commits all that are waiting together, and needs no timer: more gather
 * while the disk syncs. Use it from the thread of the default main context. */
typedef struct TareWriter TareWriter;

/* Called in the main context once the batch is on the disk, or has been refused. */
typedef void (*TareReceiptFunc) (const TareReceipt *receipt, gpointer user_data);

/* Takes @inbox. A transaction holds at most @max_group batches. */
TareWriter *tare_writer_new (TareInbox *inbox, guint max_group);

/* Takes @batch. */
void tare_writer_submit (TareWriter *writer, TareBatch *batch, TareReceiptFunc done, gpointer user_data);

/* Stores what is waiting and hands out its receipts first. */
void tare_writer_free (TareWriter *writer);
