/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Numbers by 64-bit keys, for the millions of frames that a GHashTable would need a copy and two calls for. A
 * key is an id, or a hash that stands for its value. Start one as { 0 }. */

#define TARE_NO_INDEX G_MAXUINT32

typedef struct
{
  guint64 key;
  guint32 value;
  guint32 is_used;
} TareHashSlot;

typedef struct
{
  TareHashSlot *slots;
  gsize n_slots; /* a power of two */
  gsize n_used;
} TareHashIndex;

/* Returns where the value of @key is kept until the next call. A new key's is TARE_NO_INDEX. */
guint32 *tare_hash_index_claim (TareHashIndex *index, guint64 key);

/* Returns TARE_NO_INDEX for a key that was never claimed. */
guint32 tare_hash_index_find (const TareHashIndex *index, guint64 key);

void tare_hash_index_clear (TareHashIndex *index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareHashIndex, tare_hash_index_clear)
