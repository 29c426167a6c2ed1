/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/hash-index.h"

#include "base/hash.h"

#define FIRST_SIZE 64

static TareHashSlot *
find_slot (const TareHashIndex *index, guint64 key)
{
  gsize at = tare_hash_word (key >> 32, key);

  while (index->slots[at &= index->n_slots - 1].is_used && index->slots[at].key != key)
    at++;
  return &index->slots[at];
}

static void
grow (TareHashIndex *index)
{
  g_auto (TareHashIndex) old = *index;

  index->n_slots = MAX (2 * old.n_slots, FIRST_SIZE);
  index->slots = g_new0 (TareHashSlot, index->n_slots);
  for (gsize i = 0; i < old.n_slots; i++)
    if (old.slots[i].is_used)
      *find_slot (index, old.slots[i].key) = old.slots[i];
}

guint32 *
tare_hash_index_claim (TareHashIndex *index, guint64 key)
{
  if (index->n_used * 3 >= index->n_slots * 2)
    grow (index);

  TareHashSlot *slot = find_slot (index, key);

  if (!slot->is_used)
    {
      *slot = (TareHashSlot){ key, TARE_NO_INDEX, TRUE };
      index->n_used++;
    }
  return &slot->value;
}

guint32
tare_hash_index_find (const TareHashIndex *index, guint64 key)
{
  const TareHashSlot *slot = index->n_slots > 0 ? find_slot (index, key) : NULL;

  return slot != NULL && slot->is_used ? slot->value : TARE_NO_INDEX;
}

void
tare_hash_index_clear (TareHashIndex *index)
{
  g_free (index->slots);
  *index = (TareHashIndex){ 0 };
}
