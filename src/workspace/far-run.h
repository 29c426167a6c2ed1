/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Looks among the last few of @runs, a TareResultSet each, for one that hardly measured the same thing as
 * those before it: most of its timings are a quarter away, or any is 2.5-fold away, and that is also three
 * times their spread. Returns the position of the first, counted from 1, or 0. */
guint tare_find_far_run (const GPtrArray *runs);
