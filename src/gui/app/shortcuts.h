/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Binds keys to the actions. The shortcuts window lists them for users. */
void tare_shortcuts_install (GtkApplication *application);
