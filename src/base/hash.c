/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/hash.h"

#include <string.h>

/* Several words are mixed side by side, since each step has to wait for the one before. */
#define N_LANES 4

guint64
tare_hash_bytes (guint64 hash, const void *data, gsize size)
{
  const guchar *bytes = data;
  guint64 lanes[N_LANES] = { 1, 2, 3, 4 }, words[N_LANES];

  hash = tare_hash_word (hash, size + 1);
  for (; size >= sizeof words; bytes += sizeof words, size -= sizeof words)
    {
      memcpy (words, bytes, sizeof words);
      for (int i = 0; i < N_LANES; i++)
        lanes[i] = tare_hash_word (lanes[i], GUINT64_FROM_LE (words[i]));
    }
  for (int i = 0; i < N_LANES; i++)
    hash = tare_hash_word (hash, lanes[i]);
  for (gsize i = 0; i < size; i++)
    hash = tare_hash_word (hash, bytes[i]);
  return hash;
}

guint64
tare_hash_text (guint64 hash, const char *text)
{
  return text != NULL ? tare_hash_bytes (hash, text, strlen (text)) : tare_hash_word (hash, 0);
}
