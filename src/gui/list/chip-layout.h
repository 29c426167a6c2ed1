/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Puts children in a line. Where that is too long, they shrink to their least width, the last one first; only
 * if that does not help do they wrap. */
#define TARE_TYPE_CHIP_LAYOUT (tare_chip_layout_get_type ())
G_DECLARE_FINAL_TYPE (TareChipLayout, tare_chip_layout, TARE, CHIP_LAYOUT, GtkLayoutManager)
