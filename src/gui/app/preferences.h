/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* What the desktop remembers for the user, or NULL where Tare's schema is not to be found. Unref it. */
GSettings *tare_preferences_open (void);
