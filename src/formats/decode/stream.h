/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Opens a file, pipe or device. @size receives the size of a regular file, else 0. The error is a G_IO_ERROR
 * whose message is the bare cause. */
GInputStream *tare_stream_open (const char *path, gsize *size, GError **error);

/* Reads @stream to its end, inflating gzip. A NUL follows the result, and @length receives its size. @size is
 * that of the stream, or 0 if unknown.
 *
 * More than @limit bytes is TARE_ERROR_LIMIT. Binary data is TARE_ERROR_UNRECOGNISED, however large. */
char *tare_stream_read (GInputStream *stream, gsize size, gsize limit, const char *file, gsize *length,
                        GCancellable *cancellable, GError **error);

gboolean tare_stream_is_gzip (const char *data, gsize length);

/* The same, but it lets pprof's binary data through. */
char *tare_stream_read_profile (GInputStream *stream, gsize size, gsize limit, const char *file,
                                gsize *length, GCancellable *cancellable, GError **error);

/* Fails as tare_stream_read() does if @length is above @limit. */
gboolean tare_stream_check_size (gsize length, gsize limit, const char *file, GError **error);
