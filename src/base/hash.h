/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A 64-bit hash that guards against accidents only. GLib's checksums would take longer than all the rest of
 * reading and storing a file. Its values are stored, so it never changes. Each function returns @hash with
 * something more mixed in. */

static inline guint64
tare_hash_word (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ (hash >> 29);
}

guint64 tare_hash_bytes (guint64 hash, const void *data, gsize size);

/* @text may be NULL. */
guint64 tare_hash_text (guint64 hash, const char *text);
