/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Attending to long work that runs the user's commands: Ctrl-C, and a line of progress. */

#define TARE_WATCH_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

/* Between these two, a signal such as Ctrl-C's is only noted, so that the work can clean up. */
void tare_watch_begin (void);
void tare_watch_end (void);

gboolean tare_watch_is_interrupted (void);

/* Ends the program by the signal that was noted. Unlike any exit status, that also stops a shell's loop. */
void tare_watch_obey_signal (void);

/* Replaces the line of progress, if standard error is a terminal. It starts with a bar that is filled to
 * @fraction. Erase it before anything else is printed. */
void tare_watch_show (double fraction, const char *text);
void tare_watch_erase (void);

typedef void (*TareWatchedFunc) (gpointer data, GCancellable *cancellable);

/* Calls @work between tare_watch_begin() and tare_watch_end(), and cancels it on a signal. */
void tare_watch_run (TareWatchedFunc work, gpointer data);

/* Prints the last lines of a command that failed, unless they are NULL. */
void tare_watch_tell_output (const char *last_output);
