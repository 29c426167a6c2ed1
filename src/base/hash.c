/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/hash.h"

#include <string.h>

#define WORD_SIZE sizeof (guint64)
#define N_LANES 4

static inline guint64
hash_word_at (guint64 hash, const guchar *bytes)
{
  guint64 word;

  memcpy (&word, bytes, WORD_SIZE);
  return tare_hash_word (hash, GUINT64_FROM_LE (word));
}

/* Several words are mixed side by side, since each step has to wait for the one before. The lanes are spelled
 * out so that they stay in registers. */
guint64
tare_hash_bytes (guint64 hash, const void *data, gsize size)
{
  const guchar *bytes = data;
  guint64 a = 1, b = 2, c = 3, d = 4;

  hash = tare_hash_word (hash, size + 1);
  for (; size >= N_LANES * WORD_SIZE; bytes += N_LANES * WORD_SIZE, size -= N_LANES * WORD_SIZE)
    {
      a = hash_word_at (a, bytes);
      b = hash_word_at (b, bytes + WORD_SIZE);
      c = hash_word_at (c, bytes + 2 * WORD_SIZE);
      d = hash_word_at (d, bytes + 3 * WORD_SIZE);
    }
  hash = tare_hash_word (tare_hash_word (tare_hash_word (tare_hash_word (hash, a), b), c), d);
  for (gsize i = 0; i < size; i++)
    hash = tare_hash_word (hash, bytes[i]);
  return hash;
}

guint64
tare_hash_text (guint64 hash, const char *text)
{
  return text != NULL ? tare_hash_bytes (hash, text, strlen (text)) : tare_hash_word (hash, 0);
}
