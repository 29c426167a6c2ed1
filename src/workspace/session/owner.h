/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/workspace.h"

/* Which project a watched file belongs to, when it lies outside them all. These read the disk and the store.
 */

/* Like tare_workspace_new(), but Unity's data folder gets its tare.ini elsewhere. */
TareWorkspace *tare_owner_open (const char *start, const char *store_path);

/* Returns the project that the absolute @path was last watched in. For Unity's results it is otherwise the
 * one whose settings match, of which @hint may be a folder. Failing that, it is the one around @path. */
TareWorkspace *tare_owner_find (const char *path, const char *hint, const char *store_path);
