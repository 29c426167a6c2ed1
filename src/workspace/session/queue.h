/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The one queue in which all of this process's sessions take turns at their stores. */

/* Runs @func on a new thread, once all that joined the queue earlier has left it. Its turn ends when it
 * returns, if not before. Never waits. */
void tare_queue_push (GThreadFunc func, gpointer data);

/* Joins the queue and waits for this thread's turn, so never call it on the main thread. */
void tare_queue_enter (void);

/* Ends this thread's turn, if it has one. Leave before anything slow that needs no store. */
void tare_queue_leave (void);
