/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* @parent may be NULL. */
void tare_about_dialog_present (GtkWindow *parent);
