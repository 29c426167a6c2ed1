/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Reads @stream to its end as text: gzip is inflated; UTF-16, UTF-32 and Windows-1252 become UTF-8; byte
 * order marks, terminal escape codes and the timestamps of a CI log are removed; every line ends in "\n". The
 * result is valid UTF-8 that ends in a NUL and holds no other, and @length receives its size.
 *
 * @size is that of the stream, or 0 if unknown. Binary data is TARE_ERROR_UNRECOGNISED, however large. */
char *tare_read_text (GInputStream *stream, gsize size, const char *file, gsize *length,
                      GCancellable *cancellable, GError **error);

/* The second half of that, for what tare_stream_read() gave. Takes @bytes, which is NULL if @error is set. */
char *tare_text_from_bytes (char *bytes, gsize *length, const char *file, GError **error);
