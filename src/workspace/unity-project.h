/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Unity writes results to unity3d/COMPANY/PRODUCT in the user's configuration folder, far from the project.
 */

/* Whether the absolute @path is such a folder, or lies in one. */
gboolean tare_unity_is_data_path (const char *path);

/* Returns the folder of the Unity project whose ProjectSettings name the company and product of @path, or
 * NULL. It looks at the editor's last project, at those that Unity Hub lists, the newest first, and then in
 * and just below @folders. */
char *tare_unity_find_project (const char *path, const char *const *folders);

/* Returns where to keep the tare.ini of a data @folder that belongs to no project. */
char *tare_unity_get_config_path (const char *folder);

/* Returns the paths of the results in Unity's data folder, newest first. */
GStrv tare_unity_find_results (void);
