/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/parameters.h"

#include <math.h>
#include <string.h>

/* No size is written with more characters. */
#define LONGEST_NUMBER 32

const char *
tare_series_get_parameter (const TareSeries *series, const char *key)
{
  const char *value = series->identity != NULL ? tare_identity_get (series->identity, key) : NULL;

  if (value != NULL || !g_str_equal (key, TARE_PARAMETER_NAME))
    return value;
  return tare_series_get_plain_name (series);
}

static double
find_factor (const char *suffix)
{
  static const char multiples[] = "KMG";
  const char *multiple = strchr (multiples, g_ascii_toupper (*suffix));
  double factor;

  if (*suffix == '\0')
    return 1;
  if (multiple != NULL && (suffix[1] == '\0' || g_str_equal (suffix + 1, "i")))
    return pow (suffix[1] == 'i' ? 1024 : 1000, (double) (multiple - multiples + 1));

  const char *unit = tare_unit_normalize (suffix, &factor);

  return tare_unit_is_size (unit) || tare_unit_is_time (unit) ? factor : NAN;
}

double
tare_parameter_to_number (const char *value)
{
  char text[LONGEST_NUMBER + 1], *end = text;

  if (value == NULL || !g_ascii_isdigit (value[*value == '-']) || strlen (value) > LONGEST_NUMBER)
    return NAN;
  for (; *value != '\0'; value++)
    if (*value != '_' && *value != ' ')
      *end++ = *value;
  *end = '\0';

  double number = g_ascii_strtod (text, &end);

  number *= find_factor (end);
  return tare_sample_is_usable (number) ? number : NAN;
}

gboolean
tare_parameter_is_unnamed (const char *key)
{
  return (g_str_has_prefix (key, "arg") && g_ascii_isdigit (key[strlen ("arg")]))
         || g_str_equal (key, "value");
}

gboolean
tare_parameter_is_size (const char *key)
{
  g_autofree char *folded = g_ascii_strdown (key, -1);
  static const char *const words[] = {
    "n", "len", "bytes", "items", "elements", "rows", "complexityn", NULL
  };

  return g_strv_contains (words, folded) || g_str_has_suffix (folded, "size")
         || g_str_has_suffix (folded, "length") || g_str_has_suffix (folded, "count");
}

const char *
tare_series_get_shared_metric (const TareSeries *series)
{
  const char *colon = strrchr (series->metric, ':');

  return colon != NULL && memmem (series->name, strlen (series->name), series->metric, colon - series->metric)
             ? colon + 1
             : series->metric;
}
