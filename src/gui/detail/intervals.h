/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "compare/row.h"

/* Each method's interval against its own thresholds, on one scale. It hides itself where no method applies.
 */

#define TARE_TYPE_INTERVALS (tare_intervals_get_type ())
G_DECLARE_FINAL_TYPE (TareIntervals, tare_intervals, TARE, INTERVALS, GtkBox)

/* @row, which may be NULL, must last until the next call. */
void tare_intervals_set_row (TareIntervals *self, const TareRow *row);

/* A narrow one leaves what each method rests on to the tooltips. */
void tare_intervals_set_narrow (TareIntervals *self, gboolean is_narrow);
