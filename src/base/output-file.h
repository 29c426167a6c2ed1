/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Replaces the file at @path with @length bytes (-1 for a string), all or nothing. An existing file keeps its
 * permissions and a symbolic link is followed. What cannot be replaced, such as a pipe or /dev/stdout, is
 * written to. Errors are in G_FILE_ERROR and name the file. */
gboolean tare_output_file_write (const char *path, const char *contents, gssize length, GError **error);

/* Writes all @length bytes to @descriptor. On failure it returns FALSE and leaves the cause in errno. */
gboolean tare_output_descriptor_write (int descriptor, const char *contents, gsize length);

/* Makes a write past the limit on file sizes fail, where it would end the process. Programs that the process
 * starts are unaffected. Call it once, at the start. */
void tare_output_file_survive_size_limit (void);
