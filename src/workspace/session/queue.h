/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* The one queue in which all of this process's sessions take turns at their stores. */

/* Runs @func on a thread once all that joined the queue earlier has left it. Never waits. Takes @task. */
void tare_queue_push (GTask *task, GTaskThreadFunc func);

/* Joins the queue and waits for this thread's turn, so never call it on the main thread. */
void tare_queue_enter (void);

/* Ends this thread's turn, if it has one. Leave before anything slow that needs no store. */
void tare_queue_leave (void);
