/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "store/entry.h"

/* Asks for the name of a stored set, and says at once what is wrong with it.
 *
 * Signals:
 *   "renamed" (gint64 id, const char *name)   an empty name takes the name away
 */
#define TARE_TYPE_RENAME_POPOVER (tare_rename_popover_get_type ())
G_DECLARE_FINAL_TYPE (TareRenamePopover, tare_rename_popover, TARE, RENAME_POPOVER, GtkPopover)

/* Starts on @entry. @entries holds every TareEntry of the project, whose names are taken. */
void tare_rename_popover_begin (TareRenamePopover *self, const TareEntry *entry, GPtrArray *entries);
