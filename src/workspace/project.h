/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

#define TARE_CONFIG_NAME "tare.ini"

/* Returns the nearest folder upward from @start that holds tare.ini or .git, else the folder of @start, with
 * links resolved. @start is a file or a folder, or NULL for the working folder. */
char *tare_project_find_root (const char *start);
