/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Whether two times in ns differ by just one tick of a timer that could have produced them both. No file
 * states its timer, so this tries the resolutions in common use. */
gboolean tare_times_are_one_tick_apart (double first, double second);
