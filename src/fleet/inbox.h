/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/native/batch.h"

/* The SQLite file in which the server keeps each event once, numbered from 1 in the order of arrival. Nothing
 * is ever changed or removed, so the events after a number are also the outbox.
 *
 * A TareInbox is one connection, for one thread at a time. Failures are TARE_ERROR_STORE and name the file.
 */
typedef struct TareInbox TareInbox;

/* Creates the file, and its folder, if need be. */
TareInbox *tare_inbox_open (const char *path, GError **error);
void tare_inbox_close (TareInbox *inbox);

/* Random text that the file was given when it was created. */
const char *tare_inbox_get_secret (const TareInbox *inbox);

/* What became of a batch. */
typedef struct
{
  const TareBatch *batch;
  GError *error;      /* TARE_ERROR_CONFLICT or STORE, and then nothing of the batch was kept. Free it. */
  gboolean is_repeat; /* the batch was stored before */
  guint n_new_runs;   /* that it brought when it was first stored */
} TareReceipt;

/* Stores the batches of @receipts in one transaction, and fills in the rest of each. It returns only once
 * they are on the disk. */
void tare_inbox_store (TareInbox *inbox, TareReceipt *const *receipts, guint n_receipts);

/* @n_runs is also the number of the last event. */
gboolean tare_inbox_count (TareInbox *inbox, gint64 *n_batches, gint64 *n_runs, GError **error);

/* Returns 0 for an unknown build, and -1 on failure. */
gint64 tare_inbox_count_build (TareInbox *inbox, const char *build, GError **error);

/* Calls @visit for the @limit builds that first appeared last, the latest first. */
typedef void (*TareBuildVisitor) (const char *build, gint64 n_runs, gpointer user_data);
gboolean tare_inbox_list_builds (TareInbox *inbox, guint limit, TareBuildVisitor visit, gpointer user_data,
                                 GError **error);

/* Returns up to @limit TareEvent of @build, or of any for NULL, that come after @position, and moves that to
 * the last of them. It stops early once their bodies exceed @max_size bytes. */
GPtrArray *tare_inbox_read (TareInbox *inbox, const char *build, gint64 *position, guint limit,
                            gsize max_size, GError **error);

/* The number of the last event that a @destination has acknowledged: 0 at first, and -1 on failure. */
gint64 tare_inbox_get_cursor (TareInbox *inbox, const char *destination, GError **error);
gboolean tare_inbox_set_cursor (TareInbox *inbox, const char *destination, gint64 position, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareInbox, tare_inbox_close)
