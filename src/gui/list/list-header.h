/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* The titles above the rows. Those that sort are buttons, which name the action win.sort. */
#define TARE_TYPE_LIST_HEADER (tare_list_header_get_type ())
G_DECLARE_FINAL_TYPE (TareListHeader, tare_list_header, TARE, LIST_HEADER, GtkWidget)

void tare_list_header_set_has_baseline (TareListHeader *self, gboolean has_baseline);
