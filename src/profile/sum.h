/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/profile.h"

/* Returns one profile of all that @profiles hold, such as the processes of one run. There must be at least
 * one, and all of one format and worth. Fails with TARE_ERROR_LIMIT, naming @source. */
TareProfile *tare_profiles_sum (const GPtrArray *profiles, const char *source, GError **error);
