/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/addition.h"
#include "store/store.h"

/* Storing without promoting. Doing any of it twice is the same as doing it once. */

typedef enum
{
  TARE_IMPORT_UNCHANGED, /* all of it was stored already */
  TARE_IMPORT_CREATED,
  TARE_IMPORT_EXTENDED, /* runs were added to a stored set */
} TareImportEffect;

typedef struct
{
  gint64 set_id;
  TareImportEffect effect;
  TareAddition addition;
} TareImportOutcome;

/* Stores @set, under @name unless that is NULL. If other results have that name, it adds its recordings to
 * them where @may_append, and is otherwise TARE_ERROR_CONFLICT. */
gboolean tare_store_import (TareStore *store, const TareResultSet *set, const char *name, gboolean may_append,
                            TareImportOutcome *outcome, GError **error);

/* Runs that arrived together, and may arrive again. */
typedef struct
{
  const GPtrArray *sets;    /* TareResultSet, each with a build */
  const char *batch_id;     /* or NULL */
  const char *batch_digest; /* of the batch's content */
  const char *name;         /* to use in place of the build's; or NULL */
} TareDelivery;

/* Adds the new runs of each build to the set of its name, and appends a TareImportOutcome for each to
 * @outcomes. A known batch or event with other content is TARE_ERROR_CONFLICT, and nothing is stored. */
gboolean tare_store_deliver (TareStore *store, const TareDelivery *delivery, GArray *outcomes,
                             GError **error);
