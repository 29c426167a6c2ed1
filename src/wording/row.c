/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/row.h"

#include <math.h>
#include <string.h>

#include "wording/numbers.h"

char *
tare_row_format_change (const TareRow *row)
{
  if (isfinite (row->shown.change))
    return tare_format_change (row->shown.change);
  return isfinite (row->difference) ? tare_format_difference (row->difference, row->unit) : NULL;
}

const char *
tare_row_get_telling_metric (const TareRow *row)
{
  if (*row->metric == '\0'
      || (!row->has_siblings && (*row->unit != '\0' || g_str_equal (row->metric, "value"))))
    return NULL;

  /* Unity's sample groups often repeat their test: "Suite.Sort" has "Sort:Time". */
  const char *dot = strrchr (row->name, '.');
  const char *test = dot != NULL ? dot + 1 : row->name;
  const char *rest = g_str_has_prefix (row->metric, test) ? row->metric + strlen (test) : "";

  return *rest == ':' && rest[1] != '\0' ? rest + 1 : row->metric;
}
