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

/* These convert to sizes, but are held as written: the bits of a key or of entropy are no cost in bytes. */
static const KnownUnit bit_units[] = {
  { { "bit", "bits" }, TARE_UNIT_SIZE, 1 / 8.0 },
  { { "kbit", "kbits", "kilobit", "kilobits" }, TARE_UNIT_SIZE, 1e3 / 8 },
  { { "Mbit", "Mbits", "megabit", "megabits" }, TARE_UNIT_SIZE, 1e6 / 8 },
  { { "Gbit", "Gbits", "gigabit", "gigabits" }, TARE_UNIT_SIZE, 1e9 / 8 },
  { { "Tbit", "Tbits", "terabit", "terabits" }, TARE_UNIT_SIZE, 1e12 / 8 },
};

static const char *const operations[] = { "op", "iter", "iteration", "call", NULL };

static gboolean
is_one_of (const char *text, gsize length, const char *const *words)
{
  /* Readers ask for each value, so most words are ruled out by their first letter, in either case. */
  for (; *words != NULL; words++)
    if ((*text | 0x20) == (**words | 0x20) && g_ascii_strncasecmp (text, *words, length) == 0
        && strlen (*words) == length)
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

/* Whether the symbol of a size stands for bits, as "Mb" does. One without any capital, as in "memory_mb", has
 * lost its case and means bytes, except in the proper spellings "b/s" and "kb/s". */
static gboolean
is_in_bits (const char *symbol, gsize length, gboolean is_rate)
{
  return symbol[length - 1] == 'b'
         && (g_ascii_isupper (*symbol) || (is_rate && length <= 2 && strchr ("bk", *symbol) != NULL));
}

/* Returns the base unit of a time or size and sets @factor; else NULL. */
static const char *
find_base (const char *text, gsize length, gboolean is_rate, double *factor)
{
  const KnownUnit *known = find_known (text, length);

  *factor = known == NULL ? 1 : is_in_bits (text, length, is_rate) ? known->factor / 8 : known->factor;
  return known != NULL ? known->base : NULL;
}

/* A cost per operation is that cost: "ms/op" is a time. */
static const char *
find_cost (const char *text, double *factor)
{
  const char *slash = strchr (text, '/');
  gboolean is_per_operation = slash != NULL && is_one_of (slash + 1, strlen (slash + 1), operations);

  return find_base (text, is_per_operation ? (gsize) (slash - text) : strlen (text), FALSE, factor);
}

/* Returns the time unit after the last slash of a rate such as "ops/ms", or NULL if @text is no rate. */
static const KnownUnit *
find_period (const char *text)
{
  const char *slash = strrchr (text, '/');
  const KnownUnit *period = slash != NULL ? find_known (slash + 1, strlen (slash + 1)) : NULL;

  return period != NULL && g_strcmp0 (period->base, TARE_UNIT_TIME) == 0 ? period : NULL;
}

/* Finds the factor that takes a data rate such as "Mbps" or "MBps" to bytes a second. */
static gboolean
find_data_rate (const char *text, double *factor)
{
  gsize length = strlen (text);
  const KnownUnit *amount =
      length > 2 && g_ascii_strcasecmp (text + length - 3, "bps") == 0 ? find_known (text, length - 2) : NULL;

  if (amount != NULL)
    *factor = text[length - 3] == 'b' ? amount->factor / 8 : amount->factor;
  return amount != NULL;
}

/* Takes the letter case out of an unknown unit, but keeps the milli of "mW" apart from the mega of "MW". */
static char *
fold_case (const char *text, gsize length)
{
  if (length > 1 && text[0] == 'm' && g_ascii_isupper (text[1]))
    return g_strndup (text, length);
  return g_ascii_strdown (text, (gssize) length);
}

/* A time or size for each of something else, as in "ms/frame", is still taken to its base. */
static char *
spell_other_unit (const char *text, gsize length, double *factor)
{
  const char *slash = memchr (text, '/', length);
  const char *base = slash != NULL ? find_base (text, slash - text, FALSE, factor) : NULL;
  g_autofree char *rest = base != NULL ? g_ascii_strdown (slash, text + length - slash) : NULL;

  return base != NULL ? g_strconcat (base, rest, NULL) : fold_case (text, length);
}

/* Spells @text in base units, so that two units of one kind come out equal. */
static char *
spell_in_base_units (const char *text, double *factor)
{
  const KnownUnit *period = find_period (text);

  if (find_data_rate (text, factor))
    return g_strdup (TARE_UNIT_SIZE "/s");

  gsize length = period != NULL ? (gsize) (strrchr (text, '/') - text) : strlen (text);
  const char *base = period != NULL ? find_base (text, length, TRUE, factor) : find_cost (text, factor);

  for (gsize i = 0; i < G_N_ELEMENTS (bit_units); i++)
    if (is_one_of (text, length, bit_units[i].spellings))
      {
        base = bit_units[i].base;
        *factor = bit_units[i].factor;
      }

  g_autofree char *amount = base != NULL ? g_strdup (base) : spell_other_unit (text, length, factor);

  if (period == NULL)
    return g_steal_pointer (&amount);
  *factor *= 1e9 / period->factor;
  return g_strconcat (amount, "/s", NULL);
}

const char *
tare_unit_normalize (const char *text, double *factor)
{
  const char *base = find_cost (text, factor);

  return base != NULL ? base : text;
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
  double factor;

  if (find_cost (text, &factor) != NULL || is_one_of (text, strlen (text), costs))
    return TARE_BETTER_LOWER;
  if (find_period (text) != NULL || find_data_rate (text, &factor) || is_one_of (text, strlen (text), rates))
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
