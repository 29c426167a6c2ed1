/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/cells.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "report/text/sparkline.h"
#include "stats/order.h"
#include "wording/evidence.h"
#include "wording/numbers.h"
#include "wording/privacy.h"
#include "wording/reason.h"
#include "wording/remarks.h"
#include "wording/row.h"

#define MEDIAN_COLUMN 1

const char *
tare_table_get_heading (TareTableKind table, guint column)
{
  static const char *const headings[][TARE_MAX_FIGURES] = {
    [TARE_TABLE_COMPARED] = { N_ ("Before"), N_ ("After"), N_ ("Change") },
    [TARE_TABLE_BUDGETS] = { N_ ("Measured"), N_ ("Budget"), N_ ("Used"), N_ ("Result") },
    [TARE_TABLE_ALONE] = { N_ ("Min"), N_ ("Median"), N_ ("p95"), N_ ("Max") },
  };

  return headings[table][column] != NULL ? _ (headings[table][column]) : NULL;
}

gboolean
tare_section_stresses_figure (const TareSection *section, guint column)
{
  return !section->is_minor && section->table != TARE_TABLE_ALONE && column >= TARE_CHANGE_FIGURE;
}

static char *
format_value (double value, const char *unit)
{
  return isfinite (value) ? tare_format_value (value, unit) : NULL;
}

static double
get_typical_value (const TareSideSummary *summary)
{
  return isnan (summary->median) ? summary->mean : summary->median;
}

static double
find_median_run_value (const TareBootstrapResult *bootstrap, TareSide side)
{
  g_autofree double *values = g_new (double, bootstrap->slots->len);
  gsize n_values = 0;

  for (guint i = 0; i < bootstrap->slots->len; i++)
    if (g_array_index (bootstrap->slots, TareSlot, i).status == TARE_SLOT_USED)
      values[n_values++] = g_array_index (bootstrap->slots, TareSlot, i).value[side];
  return n_values > 0 ? tare_select_quantile (values, n_values, 0.5) : NAN;
}

/* The figure that the change is taken from, so that before, after and change agree with each other. */
static double
find_level (const TareRow *row, TareSide side)
{
  const TareWelchResult *welch = &row->welch;
  double tested_mean = welch->absolute.change / welch->relative.change;

  if (row->decided_by == TARE_METHOD_PAIRED || row->decided_by == TARE_METHOD_CALIBRATED)
    return row->bootstrap.slots != NULL ? find_median_run_value (&row->bootstrap, side) : NAN;
  if (!isfinite (row->difference))
    return NAN;
  if ((welch->over_runs || welch->on_logarithms) && isfinite (tested_mean))
    return tested_mean + (side == TARE_SIDE_CANDIDATE ? welch->absolute.change : 0);
  return row->summary[side].is_summary_only ? row->summary[side].mean : row->summary[side].trimmed_mean;
}

static char *
format_side (const TareRow *row, TareSide side)
{
  if (row->series[side] == NULL || row->series[side]->failure != NULL)
    return NULL;

  double level = find_level (row, side);

  return format_value (isnan (level) ? get_typical_value (&row->summary[side]) : level,
                       row->series[side]->unit);
}

static void
append_part (GString *line, const char *part)
{
  if (part == NULL || *part == '\0')
    return;
  if (line->len > 0)
    g_string_append (line, ", ");
  g_string_append (line, part);
}

/* Ends a row's evidence with the rule that applied to it, and returns the text, or NULL if it is empty. */
static char *
finish_evidence (GString *line, const TareRow *row)
{
  /* Translators: the name of a section of tare.ini. */
  g_autofree char *rule = row->rule != NULL ? g_strdup_printf (_ ("rule “%s”"), row->rule) : NULL;

  append_part (line, rule);
  return g_string_free (line, line->len == 0);
}

static char *
describe_evidence (const TareComparison *comparison, const TareRow *row)
{
  GString *line = g_string_new (tare_method_get_title (row->decided_by));
  g_autofree char *basis = row->evidence != TARE_EVIDENCE_NONE ? tare_row_describe_evidence (row) : NULL;

  /* The method's name may already say the level. */
  gboolean level_is_implied = (row->decided_by == TARE_METHOD_PAIRED && row->evidence == TARE_EVIDENCE_PAIRED)
                              || row->evidence == TARE_EVIDENCE_EXACT;

  append_part (line, basis);
  if (comparison->shared_evidence == TARE_EVIDENCE_NONE && !level_is_implied)
    append_part (line, tare_evidence_get_title (row->evidence));
  if (row->calibrated.margin != TARE_MARGIN_NONE)
    append_part (line, row->calibrated.margin == TARE_MARGIN_MEETS ? _ ("meets the margin")
                                                                   : _ ("below the margin"));
  if (row->is_accepted)
    append_part (line, _ ("accepted"));
  return finish_evidence (line, row);
}

static void
fill_compared (TareCells *cells, const TareComparison *comparison, const TareRow *row)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    cells->figures[side] = format_side (row, side);
  cells->figures[TARE_CHANGE_FIGURE] = tare_row_format_change (row);
  if (isfinite (row->shown.low) && isfinite (row->shown.high) && row->shown.low != row->shown.high)
    cells->interval = tare_format_interval (row->shown.low, row->shown.high);
  cells->evidence = describe_evidence (comparison, row);
}

static void
fill_alone (TareCells *cells, const TareRow *row)
{
  const TareSideSummary *summary = &row->summary[TARE_SIDE_CANDIDATE];
  const double figures[] = { summary->min, get_typical_value (summary), summary->p95, summary->max };
  g_autofree char *samples =
      g_strdup_printf (ngettext ("%'zu sample", "%'zu samples", summary->n_samples), summary->n_samples);
  g_autofree char *runs =
      g_strdup_printf (ngettext ("%'u run", "%'u runs", summary->n_runs), summary->n_runs);
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    if (summary->n_samples != 1 || i == MEDIAN_COLUMN)
      cells->figures[i] = format_value (figures[i], row->unit);
  append_part (line, summary->n_runs > 1 ? runs : NULL);
  append_part (line, summary->n_samples > 1 ? samples : NULL);
  append_part (line,
               isnan (summary->median) && !isnan (summary->mean) ? _ ("mean in place of median") : NULL);
  cells->evidence = finish_evidence (line, row);
}

static void
fill_budget (TareCells *cells, const TareRow *row)
{
  cells->figures[0] = format_value (row->budget.value, row->unit);
  cells->figures[1] = format_value (row->budget.limit, row->unit);
  cells->figures[2] = isfinite (row->budget.used) ? tare_format_share (row->budget.used) : NULL;
  cells->figures[3] = g_strdup (row->budget.passes ? _ ("Pass") : _ ("Fail"));
  cells->evidence = finish_evidence (g_string_new (NULL), row);
}

TareCells *
tare_cells_new (const TareComparison *comparison, const TareRow *row, TareTableKind table,
                const TareReportOptions *options)
{
  TareCells *cells = g_new0 (TareCells, 1);

  cells->row = row;
  cells->name = tare_privacy_name_row (row, options->private_facts);
  cells->metric = tare_row_get_telling_metric (row);
  cells->remarks = g_ptr_array_new_with_free_func (g_free);

  if (table == TARE_TABLE_BUDGETS)
    {
      fill_budget (cells, row);
      return cells;
    }

  if (table == TARE_TABLE_ALONE)
    fill_alone (cells, row);
  else
    fill_compared (cells, comparison, row);
  tare_sparklines_draw (row, cells->shapes);
  tare_row_collect_remarks (row, comparison, options->private_facts, cells->remarks);
  return cells;
}

void
tare_cells_free (TareCells *cells)
{
  g_free (cells->name);
  g_free (cells->short_name);
  for (guint i = 0; i < TARE_MAX_FIGURES; i++)
    g_free (cells->figures[i]);
  g_free (cells->interval);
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
