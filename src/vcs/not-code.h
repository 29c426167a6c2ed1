/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The files of a checkout that have no bearing on what is measured. */
typedef struct TareNotCode TareNotCode;

/* Relative paths and globs start at the project's @folder. */
TareNotCode *tare_not_code_new (const char *folder);
void tare_not_code_free (TareNotCode *not_code);

/* Leaves out a file, or a folder with all that it holds, unless that is the whole project. */
void tare_not_code_add_path (TareNotCode *not_code, const char *path);

/* Leaves out the files and folders that match. As in .gitignore, a glob with no slash before its end matches
 * at any depth, also outside the project's folder. A star matches slashes too. */
void tare_not_code_add_glob (TareNotCode *not_code, const char *glob);

/* @path lies in the checkout at @root. Both are absolute, with links resolved. */
gboolean tare_not_code_holds (const TareNotCode *not_code, const char *root, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareNotCode, tare_not_code_free)
