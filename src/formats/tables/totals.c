/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/totals.h"

#include <math.h>
#include <string.h>

/* Of the totals and the averages. They spare most names a closer look. */
#define INITIALS "tgsam"

static const char *const totals[] = { "total", "totals", "total:", "grand total", "sum", NULL };

/* pandas' describe() labels its quartiles so. */
static gboolean
is_quartile (const char *text)
{
  return strchr (text, '%') != NULL
         && tare_text_is_one_of (text, (const char *const[]){ "25%", "50%", "75%", NULL });
}

static gboolean
is_total (const char *text)
{
  if (is_quartile (text))
    return TRUE;

  /* This is asked for every row. Most cells are figures or empty, and "p95" may be the name of a pair. */
  return g_ascii_isalpha (text[0]) && g_ascii_isalpha (text[1])
         && (tare_text_is_one_of (text, totals) || tare_text_is_same_word (text, "count")
             || tare_text_get_statistic (text) != TARE_STATISTIC_NONE);
}

static gboolean
holds_figure (const TareTable *table, int column, double figure)
{
  TareCell cell;

  for (const char *mark = ".,"; *mark != '\0'; mark++)
    {
      tare_cell_parse (tare_table_get_cell (table, column), *mark, &cell);
      if (fabs (cell.value - figure) <= 1e-6 * fabs (figure))
        return TRUE;
    }
  return FALSE;
}

/* A benchmark may be called "Total" too, so under such a name only the figure that it promises is left out.
 * In lower case, "sum" and "mean" are more likely functions that were measured. */
static gboolean
restates_rows (const TareTable *table, const char *label, int column, const TareRunningTotal *above)
{
  if (above->count < 2 || strchr (INITIALS, g_ascii_tolower (*label)) == NULL || g_str_equal (label, "sum")
      || g_str_equal (label, "mean"))
    return FALSE;
  if (tare_text_is_one_of (label, totals))
    return holds_figure (table, column, above->sum);
  return tare_text_is_one_of (label, (const char *[]){ "average", "mean", NULL })
         && holds_figure (table, column, above->sum / (double) above->count);
}

const char *
tare_row_find_total (const TareTable *table, const TareColumns *columns, const TareRunningTotal *above)
{
  static const TareRole counters[] = { TARE_ROLE_RUN, TARE_ROLE_PAIR, TARE_ROLE_BATCH, TARE_ROLE_INDEX };
  const char *first = tare_table_get_cell (table, 0);
  const char *name = tare_table_get_cell (table, columns->roles[TARE_ROLE_NAME]);
  int value_column = g_array_index (columns->values, TareValueColumn, 0).index;

  if (tare_table_is_literal (table))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (counters); i++)
    if (is_total (tare_table_get_cell (table, columns->roles[counters[i]])))
      return tare_table_get_cell (table, columns->roles[counters[i]]);
  if (restates_rows (table, first, value_column, above))
    return first;
  return columns->roles[TARE_ROLE_NAME] > 0 && restates_rows (table, name, value_column, above) ? name : NULL;
}
