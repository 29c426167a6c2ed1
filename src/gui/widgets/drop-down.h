/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* For a drop-down whose model is a GtkStringList. */

/* Replaces what it offers with @texts, which may be NULL, and returns its model. */
GtkStringList *tare_drop_down_fill (GtkDropDown *menu, GStrv texts);

/* NULL if nothing is chosen. */
const char *tare_drop_down_get_text (GtkDropDown *menu);

/* Chooses the first entry with @text, or else the first of all. */
void tare_drop_down_choose_text (GtkDropDown *menu, const char *text);
