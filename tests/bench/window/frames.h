/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Measurements are printed as lines of a name, a tab and a number. */
void bench_print (const char *name, double value);

/* Prints the monotonic clock in ms. */
void bench_print_clock (const char *name);

/* Runs the main loop until the window of @widget has painted its next frame. */
void bench_wait_for_frame (GtkWidget *widget);

/* Calls @step @n_steps times, each followed by a frame. For each it prints how many ms the main thread was
 * busy from the call until the frame was painted, that is, all but the wait for the display's next refresh.
 */
void bench_time_frames (const char *name, GtkWidget *widget, void (*step) (GtkWidget *widget, guint index),
                        guint n_steps);

/* Runs @application, calls @scenario once its window has painted for the first time, and quits. It prints
 * the clock at that frame as "first-frame". @scenario may be NULL. */
int bench_run (GtkApplication *application, void (*scenario) (GtkWidget *window), int argc, char **argv);
