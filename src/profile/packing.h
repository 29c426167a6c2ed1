/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/profile.h"

/* A profile as compact bytes, for the store and for exports. They hold no path, and are the same on every
 * machine. What is written here is stored, so a change needs a new version. */

GBytes *tare_profile_pack (const TareProfile *profile);

/* @bytes need not be trusted. Fails with TARE_ERROR_DAMAGED or TARE_ERROR_LIMIT, naming @source. */
TareProfile *tare_profile_unpack (GBytes *bytes, const char *source, GError **error);
