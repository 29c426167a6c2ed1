/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "profile/explanation.h"

/* Is given the function whose row was activated. */
typedef void (*TareFunctionChosenFunc) (GtkWidget *owner, const TareFunction *function);

/* Returns a widget with the functions that changed, the notes, and the largest changes within noise. It must
 * not outlive @explanation or @owner. */
GtkWidget *tare_cause_table_new (const TareExplanation *explanation, TareFunctionChosenFunc chosen,
                                 GtkWidget *owner);
