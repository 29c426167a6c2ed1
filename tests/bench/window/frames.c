/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "frames.h"

#include <stdio.h>

static gint64 idle_us;
static void (*chosen_scenario) (GtkWidget *window);

void
bench_print (const char *name, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  printf ("%s\t%s\n", name, g_ascii_dtostr (number, sizeof number, value));
}

void
bench_print_clock (const char *name)
{
  bench_print (name, g_get_monotonic_time () / 1e3);
}

static void
raise_flag (gboolean *flag)
{
  *flag = TRUE;
}

void
bench_wait_for_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gboolean is_painted = FALSE;
  gulong handler = g_signal_connect_data (clock, "after-paint", G_CALLBACK (raise_flag), &is_painted, NULL,
                                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!is_painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

static int
timed_poll (GPollFD *fds, guint n_fds, int timeout)
{
  gint64 start = g_get_monotonic_time ();
  int result = g_poll (fds, n_fds, timeout);

  idle_us += g_get_monotonic_time () - start;
  return result;
}

void
bench_time_frames (const char *name, GtkWidget *widget, void (*step) (GtkWidget *widget, guint index),
                   guint n_steps)
{
  g_main_context_set_poll_func (NULL, timed_poll);
  for (guint i = 0; i < n_steps; i++)
    {
      gint64 start = g_get_monotonic_time () - idle_us;

      step (widget, i);
      bench_wait_for_frame (widget);
      bench_print (name, (g_get_monotonic_time () - idle_us - start) / 1e3);
    }
}

static void
play (gpointer window)
{
  if (chosen_scenario != NULL)
    chosen_scenario (window);
  gtk_window_close (window);
}

static void
on_first_frame (GdkFrameClock *clock, GtkWidget *window)
{
  bench_print_clock ("first-frame");
  g_signal_handlers_disconnect_by_func (clock, on_first_frame, window);
  g_idle_add_once (play, window);
}

static void
on_realize (GtkWidget *window)
{
  g_signal_connect_after (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (on_first_frame),
                          window);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect_after (window, "realize", G_CALLBACK (on_realize), NULL);
}

int
bench_run (GtkApplication *application, void (*scenario) (GtkWidget *window), int argc, char **argv)
{
  chosen_scenario = scenario;
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
