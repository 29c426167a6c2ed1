/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "profile/profile.h"

/* Reading profiles. The format is recognised from the content, which may be gzipped. What is no profile is
 * TARE_ERROR_UNRECOGNISED, and a profile of something else than time TARE_ERROR_NO_RESULTS. Any thread may
 * call these. */

TareProfile *tare_profile_read_file (const char *path, GCancellable *cancellable, GError **error);

/* @name stands for the file in errors. */
TareProfile *tare_profile_read_data (const void *data, gsize size, const char *name, GError **error);
