/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/members.h"

/* The parameters of some benchmarks, and which of them look like variants or sizes. */

typedef struct
{
  const char *name;
  GHashTable *values;
  gboolean is_numeric;
} TareKey;

/* Returns the TareKey that vary among @members (TareMember), sorted by name. One that differs only between
 * sets, such as the number of processors, is a circumstance and not among them. */
GArray *tare_keys_find_varying (const GArray *members);

/* These return NULL if no key is likely. They pass over @taken, which may be NULL. */
const TareKey *tare_keys_pick_variant (const GArray *keys, const char *taken);
const TareKey *tare_keys_pick_size (const GArray *keys, const char *taken);

const TareKey *tare_keys_find (const GArray *keys, const char *name);

/* Whether @key only says in other words what @by does, as the settings of a job do. */
gboolean tare_key_restates (const TareKey *key, const TareKey *by, const GArray *members);

/* Fails with TARE_ERROR_NOT_FOUND, listing the keys that exist, unless one of @members has @key. */
gboolean tare_keys_check (const GArray *members, const char *key, GError **error);
