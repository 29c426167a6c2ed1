/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Closes the popovers of @window and takes the focus from them. Call it before the window's content goes.
 *
 * GTK 4.8 never frees a popover that is removed while it holds the grab or the focus. A tooltip that was due
 * on it then looks for the pointer on a surface that is gone. */
void tare_popovers_release (GtkWindow *window);
