/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/unit.h"

#include <string.h>

typedef struct
{
  const char *spellings[10];
  const char *base;
  double factor;
} KnownUnit;

static const KnownUnit known_units[] = {
  { { "ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds" }, TARE_UNIT_TIME, 1 },
  /* The micro sign and the Greek letter mu look alike, and both occur. */
  { { "us", "\u00b5s", "\u03bcs", "usec", "usecs", "\u00b5sec", "micros", "microsecond", "microseconds" },
    TARE_UNIT_TIME,
    1e3 },
  { { "ms", "msec", "msecs", "millis", "millisecond", "milliseconds" }, TARE_UNIT_TIME, 1e6 },
  { { "s", "sec", "secs", "second", "seconds" }, TARE_UNIT_TIME, 1e9 },
  { { "ps", "picosecond", "picoseconds" }, TARE_UNIT_TIME, 1e-3 },
  { { "min", "mins", "minute", "minutes" }, TARE_UNIT_TIME, 60e9 },
  { { "h", "hr", "hrs", "hour", "hours" }, TARE_UNIT_TIME, 3600e9 },
  { { "day", "days" }, TARE_UNIT_TIME, 86400e9 },
  { { "B", "byte", "bytes" }, TARE_UNIT_SIZE, 1 },
  { { "kB", "kilobyte", "kilobytes" }, TARE_UNIT_SIZE, 1e3 },
  { { "MB", "megabyte", "megabytes" }, TARE_UNIT_SIZE, 1e6 },
  { { "GB", "gigabyte", "gigabytes" }, TARE_UNIT_SIZE, 1e9 },
  { { "TB", "terabyte", "terabytes" }, TARE_UNIT_SIZE, 1e12 },
  { { "KiB" }, TARE_UNIT_SIZE, 1024.0 },
  { { "MiB" }, TARE_UNIT_SIZE, 1024.0 * 1024 },
  { { "GiB" }, TARE_UNIT_SIZE, 1024.0 * 1024 * 1024 },
  { { "TiB" }, TARE_UNIT_SIZE, 1024.0 * 1024 * 1024 * 1024 },
};

static const char *const operations[] = { "op", "iter", "iteration", "call", NULL };

static gboolean
is_one_of (const char *text, gsize length, const char *const *words)
{
  for (; *words != NULL; words++)
    if (g_ascii_strncasecmp (text, *words, length) == 0 && strlen (*words) == length)
      return TRUE;
  return FALSE;
}

static const KnownUnit *
find_known (const char *text, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (known_units); i++)
    if (is_one_of (text, length, known_units[i].spellings))
      return &known_units[i];
  return NULL;
}

/* A cost per operation is that cost: "ms/op" is a time. */
static const KnownUnit *
find_cost (const char *text)
{
  const char *slash = strchr (text, '/');

  if (slash != NULL && is_one_of (slash + 1, strlen (slash + 1), operations))
    return find_known (text, slash - text);
  return find_known (text, strlen (text));
}

/* Returns the time unit after the last slash of a rate such as "ops/ms", or NULL if @text is no rate. */
static const KnownUnit *
find_period (const char *text)
{
  const char *slash = strrchr (text, '/');
  const KnownUnit *period = slash != NULL ? find_known (slash + 1, strlen (slash + 1)) : NULL;

  return period != NULL && tare_unit_is_time (period->base) ? period : NULL;
}

/* Spells @text in base units, so that two units of one kind come out equal. */
static char *
spell_in_base_units (const char *text, double *factor)
{
  const KnownUnit *period = find_period (text);

  if (period == NULL)
    return g_ascii_strdown (tare_unit_normalize (text, factor), -1);

  g_autofree char *amount = g_ascii_strdown (text, strrchr (text, '/') - text);
  const char *base = tare_unit_normalize (amount, factor);

  *factor *= 1e9 / period->factor;
  return g_strconcat (base, "/s", NULL);
}

const char *
tare_unit_normalize (const char *text, double *factor)
{
  const KnownUnit *known = find_cost (text);

  *factor = known != NULL ? known->factor : 1;
  return known != NULL ? known->base : text;
}

gboolean
tare_unit_find_factor (const char *from, const char *to, double *factor)
{
  *factor = 1;
  if (g_str_equal (from, to))
    return TRUE;

  double from_factor, to_factor;
  g_autofree char *from_base = spell_in_base_units (from, &from_factor);
  g_autofree char *to_base = spell_in_base_units (to, &to_factor);

  if (!g_str_equal (from_base, to_base))
    return FALSE;
  *factor = from_factor / to_factor;
  return TRUE;
}

TareBetter
tare_unit_get_better (const char *text)
{
  static const char *const costs[] = { "allocs", "allocs/op", "allocations", NULL };
  static const char *const rates[] = { "fps", "hz", "rps", "qps", "tps", "iops", NULL };

  if (find_cost (text) != NULL || is_one_of (text, strlen (text), costs))
    return TARE_BETTER_LOWER;
  if (find_period (text) != NULL || is_one_of (text, strlen (text), rates))
    return TARE_BETTER_HIGHER;
  return TARE_BETTER_UNKNOWN;
}

gboolean
tare_unit_is_time (const char *unit)
{
  return g_str_equal (unit, TARE_UNIT_TIME);
}

gboolean
tare_unit_is_size (const char *unit)
{
  return g_str_equal (unit, TARE_UNIT_SIZE);
}

const char *
tare_better_to_id (TareBetter better)
{
  if (better == TARE_BETTER_UNKNOWN)
    return NULL;
  return better == TARE_BETTER_LOWER ? "lower" : "higher";
}

TareBetter
tare_better_from_id (const char *id)
{
  if (id != NULL && g_ascii_strcasecmp (id, "lower") == 0)
    return TARE_BETTER_LOWER;
  if (id != NULL && g_ascii_strcasecmp (id, "higher") == 0)
    return TARE_BETTER_HIGHER;
  return TARE_BETTER_UNKNOWN;
}
