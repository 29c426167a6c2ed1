/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Removes a file, or a folder with all that it holds, read-only folders included. Links are never followed.
 * Returns whether nothing is left at @path, and otherwise sets errno. */
gboolean tare_remove_tree (const char *path);
