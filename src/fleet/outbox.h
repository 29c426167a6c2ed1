/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "fleet/sink.h"

/* A thread that feeds one sink the events after its cursor, and moves the cursor over those that were
 * acknowledged. After a failure it waits, longer each time, and tries again for ever. */
typedef struct TareOutbox TareOutbox;

/* Takes @sink, even on failure. */
TareOutbox *tare_outbox_new (const char *inbox_path, TareSink *sink, GError **error);

/* Interrupts the sending. What was not acknowledged is sent again by the next server. */
void tare_outbox_free (TareOutbox *outbox);

/* Says that events were stored. */
void tare_outbox_wake (TareOutbox *outbox);

typedef struct
{
  const char *name;
  gint64 cursor; /* the number of events acknowledged */
  gboolean is_failing;
} TareOutboxStatus;

TareOutboxStatus tare_outbox_get_status (TareOutbox *outbox);
