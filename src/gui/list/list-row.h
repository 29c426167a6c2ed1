/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "gui/list/row-model.h"

/* Shows whichever line a model holds at one position. A click on its fold activates list.toggle-fold. */
#define TARE_TYPE_LIST_ROW (tare_list_row_get_type ())
G_DECLARE_FINAL_TYPE (TareListRow, tare_list_row, TARE, LIST_ROW, GtkWidget)

GtkWidget *tare_list_row_new (TareRowModel *model);
void tare_list_row_set_position (TareListRow *self, guint position);
