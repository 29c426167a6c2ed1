/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* One run summary, as a collector keeps it. It owns its strings. */
typedef struct
{
  char *id;
  char *digest; /* of its content, whatever its layout */
  char *build;
  char *body; /* the record as one line of JSON, which reads back with the same digest */
} TareEvent;

TareEvent *tare_event_new (const char *id, const char *digest, const char *build, const char *body);

/* Returns an empty array that owns each TareEvent added. */
GPtrArray *tare_event_array_new (void);

/* An uploaded batch, taken apart. Its ids and digests are those that importing it would give. */
typedef struct
{
  char *id;
  char *digest;
  GPtrArray *events; /* TareEvent, in the batch's order and each once */
} TareBatch;

/* Reads one batch of run summaries in JSON, which has a batch_id and an event_id for each run. @name stands
 * for it in errors, which are those of tare_read_data(). Compressed data is refused. */
TareBatch *tare_batch_read (const void *data, gsize size, const char *name, GError **error);
void tare_batch_free (TareBatch *batch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareBatch, tare_batch_free)
