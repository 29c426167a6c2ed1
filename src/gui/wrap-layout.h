/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Lays children out in a row at their natural widths, going on in a new line where the row is full. */
#define TARE_TYPE_WRAP_LAYOUT (tare_wrap_layout_get_type ())
G_DECLARE_FINAL_TYPE (TareWrapLayout, tare_wrap_layout, TARE, WRAP_LAYOUT, GtkLayoutManager)
