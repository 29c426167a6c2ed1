/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "formats/native/batch.h"

/* A place to which the outbox forwards every event, at least once. An implementation puts this first in a
 * struct of its own. */
typedef struct TareSink TareSink;

struct TareSink
{
  const char *name; /* for the log and /healthz: "clickhouse" */

  /* The key of its cursor, without any password. A destination that is new receives all events. */
  char *destination;

  /* Delivers @events, which are TareEvent, and waits for the answer. Returns how many from the first on were
   * acknowledged, and sets @error unless that is all. It is always called on the same thread, and should give
   * up soon once @cancellable is cancelled. */
  guint (*send) (TareSink *sink, const GPtrArray *events, GCancellable *cancellable, GError **error);

  /* Frees all of it, the destination too, on the thread that sent. */
  void (*free) (TareSink *sink);
};
