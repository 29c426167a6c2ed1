/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/confirming.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "model/unit.h"
#include "wording/headline.h"
#include "wording/numbers.h"
#include "wording/reason.h"

char *
tare_describe_confirmation (const GPtrArray *rows)
{
  const TareRow *first = g_ptr_array_index (rows, 0);
  guint n = tare_rows_count_benchmarks (rows);

  if (n == 1)
    return g_strdup_printf (_ ("“%s” is measured in your working tree and at the baseline’s commit by turns, "
                               "until it is settled."),
                            first->name);
  return g_strdup_printf (ngettext ("%'u benchmark is measured in your working tree and at the baseline’s "
                                    "commit by turns, until it is settled.",
                                    "%'u benchmarks are measured in your working tree and at the baseline’s "
                                    "commit by turns, until each is settled.",
                                    n),
                          n);
}

static char *
describe_cost (const TareSequentialResult *result)
{
  guint n = result->n_pairs;
  g_autofree char *time = tare_format_value (result->duration, TARE_UNIT_TIME);

  if (n == 0)
    return NULL;
  if (isnan (result->duration))
    return g_strdup_printf (ngettext ("%'u pair", "%'u pairs", n), n);
  /* Translators: %s is a time, such as "4.20 s". */
  return g_strdup_printf (ngettext ("%'u pair in %s", "%'u pairs in %s", n), n, time);
}

char *
tare_row_describe_standing (const TareRow *row, gboolean is_running)
{
  g_autofree char *verdict = tare_join (" ", tare_row_get_symbol (row), tare_row_get_verdict_title (row));
  g_autofree char *cost = describe_cost (&row->sequential);
  const char *open = is_running ? _ ("Measuring") : _ ("Not settled");

  return tare_join (TARE_PART_SEPARATOR, tare_row_is_open (row) ? open : verdict, cost);
}

char *
tare_describe_confirmation_end (const TareComparison *standing, guint n_open)
{
  if (n_open > 0)
    return g_strdup_printf (
        ngettext ("%'u result is not settled yet.", "%'u results are not settled yet.", n_open), n_open);
  if (standing == NULL)
    return g_strdup (_ ("Both sides are measured."));

  g_auto (GStrv) sentences = tare_comparison_list_headline (standing, g_strdup);

  return g_strdup (sentences[0]);
}

char *
tare_describe_confirmation_cost (const TareComparison *standing)
{
  TareSequentialResult longest = { 0 };

  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    if (!row->is_extra && row->sequential.n_pairs > longest.n_pairs)
      longest = row->sequential;
  return describe_cost (&longest);
}
