/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Times are held in ns and sizes in bytes. Every other unit stays as its source wrote it. */
#define TARE_UNIT_TIME "ns"
#define TARE_UNIT_SIZE "B"
#define TARE_UNIT_NONE ""

typedef enum
{
  TARE_BETTER_UNKNOWN,
  TARE_BETTER_LOWER,
  TARE_BETTER_HIGHER,
} TareBetter;

/* Returns the unit in which values written in @text are held, and the factor that takes them there:
 * "ms", "Milliseconds" and "ms/op" give "ns" and 1e6; "KiB" gives "B" and 1024. Anything that is no time or
 * size is returned as it is, with a factor of 1. The result is static or @text itself.
 *
 * Letter case counts only where it changes the meaning: "Mb" is megabits, and "MB" and "mb" are megabytes. */
const char *tare_unit_normalize (const char *text, double *factor);

/* Finds the factor that takes values in @from to @to, rates included ("ops/ms" to "ops/s", "MB/s" to "B/s").
 * Returns FALSE if the units differ in kind. */
gboolean tare_unit_find_factor (const char *from, const char *to, double *factor);

/* The direction that @text implies: lower for times, sizes and allocations, higher for rates. */
TareBetter tare_unit_get_better (const char *text);

gboolean tare_unit_is_time (const char *unit);
gboolean tare_unit_is_size (const char *unit);

/* "lower" or "higher", as machine formats write it; NULL if unknown. */
const char *tare_better_to_id (TareBetter better);

/* The reverse, in any letter case. Anything else, NULL included, is unknown. */
TareBetter tare_better_from_id (const char *id);
