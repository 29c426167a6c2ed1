/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* The size of @widget's font in pixels, text scaling included: the unit for lengths that follow large text.
 */
double tare_get_font_size (GtkWidget *widget);
