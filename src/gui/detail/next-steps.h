/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "compare/comparison.h"

/* Buttons for what can be done about a row next. It hides while there is none. Its root must be a TareWindow.
 */
#define TARE_TYPE_NEXT_STEPS (tare_next_steps_get_type ())
G_DECLARE_FINAL_TYPE (TareNextSteps, tare_next_steps, TARE, NEXT_STEPS, GtkBox)

/* Keeps a reference to @comparison, which owns @row. Both are NULL to offer nothing. */
void tare_next_steps_set_row (TareNextSteps *self, const TareComparison *comparison, const TareRow *row);
