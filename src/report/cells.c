/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/cells.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/join.h"
#include "report/text/sparkline.h"
#include "wording/evidence.h"
#include "wording/names.h"
#include "wording/numbers.h"
#include "wording/privacy.h"
#include "wording/reason.h"
#include "wording/remarks.h"
#include "wording/row.h"
#include "wording/second-interval.h"

#define MEDIAN_COLUMN 1

const char *
tare_table_get_heading (TareTableKind table, guint column)
{
  static const char *const headings[][TARE_MAX_FIGURES] = {
    [TARE_TABLE_COMPARED] = { N_ ("Before"), N_ ("After"), N_ ("Diff"), N_ ("Change") },
    [TARE_TABLE_BUDGETS] = { N_ ("Measured"), N_ ("Budget"), N_ ("Used"), N_ ("Result") },
    [TARE_TABLE_ALONE] = { N_ ("Min"), N_ ("Median"), N_ ("p95"), N_ ("Max") },
  };

  return headings[table][column] != NULL ? _ (headings[table][column]) : NULL;
}

gboolean
tare_section_stresses_figure (const TareSection *section, guint column)
{
  return !section->is_minor && section->table != TARE_TABLE_ALONE && column == TARE_MAX_FIGURES - 1;
}

static char *
format_value (double value, const char *unit)
{
  return isfinite (value) ? tare_format_value (value, unit) : NULL;
}

static char *
name_rule (const TareRow *row)
{
  /* Translators: the name of a section of tare.ini. */
  return row->rule != NULL ? g_strdup_printf (_ ("rule “%s”"), row->rule) : NULL;
}

static char *
describe_evidence (const TareSynopsis *synopsis, const TareRow *row)
{
  gboolean has_own_basis =
      synopsis->basis == NULL && row->evidence != TARE_EVIDENCE_NONE && row->evidence != TARE_EVIDENCE_EXACT;
  g_autofree char *basis = has_own_basis ? tare_row_describe_evidence (row) : NULL;
  g_autofree char *rule = name_rule (row);

  return tare_join (", ", basis, row->calibrated.margin == TARE_MARGIN_MEETS ? _ ("meets the margin") : NULL,
                    row->calibrated.margin == TARE_MARGIN_BELOW ? _ ("below the margin") : NULL, rule);
}

static void
fill_compared (TareCells *cells, const TareSynopsis *synopsis, const TareRow *row)
{
  g_autofree char *deciding = tare_row_format_interval (row);
  TareSecondInterval second = tare_row_get_second_interval (row);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    cells->figures[side] = tare_row_format_level (row, side);
  if (isfinite (row->shown.change))
    cells->figures[TARE_DIFFERENCE_FIGURE] = tare_row_format_difference (row);
  cells->figures[TARE_CHANGE_FIGURE] = tare_row_format_change (row);
  cells->evidence = describe_evidence (synopsis, row);
  if (deciding == NULL)
    return;
  cells->intervals[0] = tare_join (" ", tare_method_get_label (row->decided_by), deciding);
  if (second.label != NULL)
    {
      g_autofree char *figures = tare_format_interval (second.interval.low, second.interval.high);

      cells->intervals[1] = tare_join (" ", second.label, figures);
    }
}

static void
fill_alone (TareCells *cells, const TareRow *row)
{
  const TareSideSummary *summary = &row->summary[TARE_SIDE_CANDIDATE];
  const double figures[] = { summary->min, summary->typical, summary->p95, summary->max };
  g_autofree char *samples = tare_format_samples (summary->n_samples);
  g_autofree char *runs = tare_format_runs (summary->n_runs);
  g_autofree char *rule = name_rule (row);

  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    if (summary->n_samples != 1 || i == MEDIAN_COLUMN)
      cells->figures[i] = format_value (figures[i], row->unit);
  cells->evidence = tare_join (
      ", ", summary->n_runs > 1 ? runs : NULL, summary->n_samples > 1 ? samples : NULL,
      isnan (summary->median) && !isnan (summary->mean) ? _ ("mean in place of median") : NULL, rule);
}

static void
fill_budget (TareCells *cells, const TareRow *row)
{
  cells->figures[0] = format_value (row->budget.value, row->unit);
  cells->figures[1] = format_value (row->budget.limit, row->unit);
  cells->figures[2] = isfinite (row->budget.used) ? tare_format_share (row->budget.used) : NULL;
  cells->figures[3] = g_strdup (row->budget.passes ? _ ("Pass") : _ ("Fail"));
  cells->evidence = name_rule (row);
}

TareCells *
tare_cells_new (const TareSynopsis *synopsis, const TareRow *row, TareTableKind table)
{
  const TareReportOptions *options = synopsis->options;
  const char *end = tare_short_names_get (synopsis->short_names, row);
  TareCells *cells = g_new0 (TareCells, 1);

  cells->row = row;
  cells->name = tare_privacy_name_row (row, options->private_facts);
  cells->rest = cells->name + (synopsis->prefix != NULL ? strlen (synopsis->prefix) : 0);
  cells->end = end != NULL && strlen (end) < strlen (cells->rest) ? end : NULL;
  cells->metric = tare_row_get_telling_metric (row);

  if (table == TARE_TABLE_BUDGETS)
    {
      fill_budget (cells, row);
      cells->remarks = g_ptr_array_new ();
      return cells;
    }

  if (table == TARE_TABLE_ALONE)
    fill_alone (cells, row);
  else
    fill_compared (cells, synopsis, row);
  if (row->evidence != TARE_EVIDENCE_EXACT)
    tare_sparklines_draw (row, cells->shapes);
  cells->remarks = tare_row_list_remarks (row, synopsis->comparison, options->verbose);
  for (guint i = 0; i < cells->remarks->len; i++)
    {
      g_autofree char *remark = cells->remarks->pdata[i];

      cells->remarks->pdata[i] = tare_privacy_filter (remark, options->private_facts);
    }
  return cells;
}

void
tare_cells_free (TareCells *cells)
{
  g_free (cells->name);
  for (guint i = 0; i < TARE_MAX_FIGURES; i++)
    g_free (cells->figures[i]);
  for (guint i = 0; i < G_N_ELEMENTS (cells->intervals); i++)
    g_free (cells->intervals[i]);
  g_free (cells->evidence);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    g_free (cells->shapes[side]);
  g_ptr_array_unref (cells->remarks);
  g_free (cells);
}

GHashTable *
tare_cells_index_remarks (const GPtrArray *lines, guint n_lines)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < n_lines; i++)
    {
      TareCells *cells = g_ptr_array_index (lines, i);

      for (guint r = 0; r < cells->remarks->len; r++)
        {
          char *remark = g_ptr_array_index (cells->remarks, r);
          GPtrArray *makers = g_hash_table_lookup (index, remark);

          if (makers == NULL)
            {
              makers = g_ptr_array_new ();
              g_hash_table_insert (index, remark, makers);
            }
          g_ptr_array_add (makers, cells);
        }
    }
  return index;
}
