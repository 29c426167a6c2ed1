/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "compare/comparison.h"

/* A button for each filter that has rows, with their number. They name the action win.filter, whose state is
 * a filter of compare/row-filter.h. */
#define TARE_TYPE_CHIPS (tare_chips_get_type ())
G_DECLARE_FINAL_TYPE (TareChips, tare_chips, TARE, CHIPS, GtkWidget)

void tare_chips_show (TareChips *self, const TareComparison *comparison);
