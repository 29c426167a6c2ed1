/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* The window's size from one start to the next. Without the settings schema these do nothing. */
void tare_window_size_restore (GtkWindow *window);
void tare_window_size_save (GtkWindow *window);
