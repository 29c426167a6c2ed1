/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  TARE_EXIT_DONE = 0,
  TARE_EXIT_GATE = 1,  /* a --fail-on condition holds */
  TARE_EXIT_ERROR = 2, /* bad usage or input */
} TareExit;

/* Prints @error on standard error, safe for a terminal, and returns TARE_EXIT_ERROR. */
int tare_console_fail (const GError *error);

/* Prints one line of progress or advice on standard error, safe for a terminal. */
void tare_console_tell (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Writes @text as it is to the file at @path, atomically, or to standard output if @path is NULL or "-".
 * A reader that has closed the pipe is no error, so that the exit status still tells the outcome. */
gboolean tare_console_write (const char *path, const char *text, GError **error);
gboolean tare_console_write_bytes (const char *path, const char *contents, gsize length, GError **error);

/* Writes @text to standard output, prints any error, and returns the exit status. */
int tare_console_print (const char *text);

/* Whether @path stands for standard output. */
gboolean tare_console_is_output (const char *path);

/* Whether an environment variable is set and not empty. */
gboolean tare_console_has_variable (const char *name);

/* The columns of the terminal on standard output, or of COLUMNS; 0 if there is no limit. */
guint tare_console_get_width (void);

/* Whether standard output is a terminal that wants colour. */
gboolean tare_console_wants_color (void);

/* Replaces this process with @program, passing the NULL-terminated @arguments. It returns, with the exit
 * status, only after saying why it could not. */
int tare_console_become (const char *program, const char *const *arguments);
