/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/units.h"

#include <string.h>

static const TareKeyedMetric metrics[] = {
  { "ns/op", { "ns/op", "ns", TARE_BETTER_LOWER } },
  { "sec/op", { "ns/op", "s", TARE_BETTER_LOWER } },
  { "B/op", { "B/op", "B", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "allocs/op", { "allocs/op", "allocs/op", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "MB/s", { "MB/s", "MB/s", TARE_BETTER_HIGHER, TARE_SERIES_EXTRA } },
  { "B/s", { "B/s", "B/s", TARE_BETTER_HIGHER, TARE_SERIES_EXTRA } },
  { NULL },
};
const TareMetric *const tare_go_time_metric = &metrics[0].metric;

typedef struct
{
  TareMetric metric;
  double factor;
} Spelling;

struct TareGoUnits
{
  GHashTable *properties; /* "base key" to value */
  GHashTable *firsts;     /* base to its first spelling */
  GHashTable *spellings;  /* by address, to Spelling */
};

TareGoUnits *
tare_go_units_new (void)
{
  TareGoUnits *units = g_new (TareGoUnits, 1);

  units->properties = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  units->firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  units->spellings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return units;
}

void
tare_go_units_free (TareGoUnits *units)
{
  g_hash_table_unref (units->properties);
  g_hash_table_unref (units->firsts);
  g_hash_table_unref (units->spellings);
  g_free (units);
}

/* Spells the numerator of @unit in "ns" and "B". @factor receives what takes values there. */
static char *
get_base (const char *unit, double *factor)
{
  GString *base = g_string_new (NULL);
  gboolean is_numerator = TRUE;

  *factor = 1;
  while (*unit != '\0')
    {
      gsize length = MAX (strcspn (unit, "*/-"), 1);

      if (*unit == '*' || *unit == '/')
        is_numerator = *unit == '*';
      if (is_numerator && length == strlen ("sec") && strncmp (unit, "sec", length) == 0)
        {
          g_string_append (base, "ns");
          *factor *= 1e9;
        }
      else if (is_numerator && length == strlen ("MB") && strncmp (unit, "MB", length) == 0)
        {
          g_string_append (base, "B");
          *factor *= 1e6;
        }
      else
        g_string_append_len (base, unit, length);
      unit += length;
    }
  return g_string_free (base, FALSE);
}

static char *
name_property (const char *unit, const char *key)
{
  double factor;
  g_autofree char *base = get_base (unit, &factor);

  return g_strjoin (" ", base, key, NULL);
}

static const char *
get_property (const TareGoUnits *units, const char *unit, const char *key)
{
  g_autofree char *property = name_property (unit, key);

  return g_hash_table_lookup (units->properties, property);
}

gboolean
tare_go_units_describe (TareGoUnits *units, const char *unit, const char *key, const char *value)
{
  const char *known = get_property (units, unit, key);

  if (known != NULL)
    return g_str_equal (known, value);
  g_hash_table_insert (units->properties, name_property (unit, key), g_strdup (value));
  return TRUE;
}

static const char *
find_first_spelling (TareGoUnits *units, const char *unit, double *factor)
{
  g_autofree char *base = get_base (unit, factor);

  if (!g_hash_table_contains (units->firsts, base))
    g_hash_table_insert (units->firsts, g_strdup (base), (gpointer) unit);

  const char *first = g_hash_table_lookup (units->firsts, base);
  double first_factor;

  g_free (get_base (first, &first_factor));
  *factor /= first_factor;
  return first;
}

static Spelling
describe_spelling (TareGoUnits *units, const char *unit)
{
  const TareMetric *known = tare_metric_find (metrics, unit);
  TareBetter declared = tare_better_from_id (get_property (units, unit, "better"));
  Spelling spelling = { .factor = 1 };

  if (known != NULL)
    spelling.metric = *known;
  else
    {
      const char *first = find_first_spelling (units, unit, &spelling.factor);
      gboolean is_time = g_str_has_suffix (first, "-ns") || g_str_has_suffix (first, "-ns/op");

      spelling.metric = (TareMetric){ first, is_time ? TARE_UNIT_TIME : first, TARE_BETTER_UNKNOWN,
                                      declared != TARE_BETTER_UNKNOWN ? 0 : TARE_SERIES_EXTRA };
    }
  if (declared != TARE_BETTER_UNKNOWN)
    spelling.metric.better = declared;
  if (g_strcmp0 (get_property (units, unit, "assume"), "exact") == 0)
    spelling.metric.flags |= TARE_SERIES_EXACT;
  return spelling;
}

TareMetric
tare_go_units_get_metric (TareGoUnits *units, const char *unit, double *factor)
{
  Spelling *spelling = g_hash_table_lookup (units->spellings, unit);

  if (spelling == NULL)
    {
      spelling = g_new (Spelling, 1);
      *spelling = describe_spelling (units, unit);
      g_hash_table_insert (units->spellings, (gpointer) unit, spelling);
    }
  *factor = spelling->factor;
  return spelling->metric;
}
