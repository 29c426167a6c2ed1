/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/spreadsheet-text.h"
#include "base/terminal.h"
#include "report/renderers.h"
#include "report/sections.h"
#include "wording/notes.h"
#include "wording/privacy.h"
#include "wording/reason.h"
#include "wording/set.h"

#define ROWS_HEADER                                                                                          \
  "name,metric,unit,better,verdict,decided_by,evidence,change,low,high,difference,"                          \
  "baseline_runs,baseline_samples,baseline_min,baseline_median,baseline_mean,baseline_p95,baseline_max,"     \
  "baseline_mad,"                                                                                            \
  "candidate_runs,candidate_samples,candidate_min,candidate_median,candidate_mean,candidate_p95,candidate_"  \
  "max,"                                                                                                     \
  "candidate_mad,welch_p,pairs,budget,budget_used,budget_pass,rule,accepted,reason,notes,"                   \
  "certainty,in_order_change,in_order_low,in_order_high\n"

/* Each cell is followed by a comma, and end_line() replaces the last. */
static void
append_cell (GString *out, GString *cell)
{
  /* Some spreadsheets also split at semicolons and tabs, and would run what follows one. */
  if (strpbrk (cell->str, ",\"\n\t;") != NULL)
    {
      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_prepend_c (cell, '"');
      g_string_append_c (cell, '"');
    }
  g_string_append_len (out, cell->str, cell->len);
  g_string_append_c (out, ',');
}

static void
append_text (GString *out, const char *text)
{
  g_autoptr (GString) cell = g_string_new (text != NULL && tare_spreadsheet_is_formula (text) ? "'" : "");

  if (text != NULL)
    tare_terminal_append_escaped (cell, text, "\n\t");
  append_cell (out, cell);
}

/* The samples are a long table, which Tare reads back. */
static void
append_exact_text (GString *out, const char *text)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  if (text != NULL)
    tare_spreadsheet_append_protected (cell, text);
  append_cell (out, cell);
}

static void
append_number (GString *out, double value)
{
  if (isfinite (value))
    tare_decimal_append (out, value);
  g_string_append_c (out, ',');
}

static void
append_boolean (GString *out, gboolean value)
{
  g_string_append (out, value ? "true," : "false,");
}

static void
end_line (GString *out)
{
  out->str[out->len - 1] = '\n';
}

static void
append_summary (GString *out, const TareRow *row, TareSide side)
{
  const TareSideSummary *summary = &row->summary[side];
  const double figures[] = { summary->n_runs, summary->n_samples, summary->min, summary->median,
                             summary->mean,   summary->p95,       summary->max, summary->mad };

  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    append_number (out, row->series[side] != NULL ? figures[i] : NAN);
}

static void
append_sentences (GString *out, const TareComparison *comparison, const TareRow *row, gboolean keep_private)
{
  g_autofree char *reason = tare_row_describe_reason (row);
  g_autoptr (GString) notes = g_string_new (NULL);

  for (guint i = 0; i < tare_notes_count (row->notes); i++)
    {
      g_autofree char *note = tare_note_describe (&g_array_index (row->notes, TareNote, i), comparison, row);

      g_string_append_printf (notes, "%s%s", i > 0 ? " " : "", note);
    }

  g_autofree char *public_reason = tare_privacy_filter (reason, keep_private);
  g_autofree char *public_notes = tare_privacy_filter (notes->str, keep_private);

  append_text (out, public_reason);
  append_text (out, public_notes);
}

static void
append_row (GString *out, const TareComparison *comparison, const TareRow *row, gboolean keep_private)
{
  append_text (out, row->name);
  append_text (out, row->metric);
  append_text (out, row->unit);
  append_text (out, tare_better_to_id (row->better));
  append_text (out, tare_verdict_to_id (row->verdict));
  append_text (out, tare_method_to_id (row->decided_by));
  append_text (out, tare_evidence_to_id (row->evidence));
  append_number (out, row->shown.change);
  append_number (out, row->shown.low);
  append_number (out, row->shown.high);
  append_number (out, row->difference);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    append_summary (out, row, side);
  append_number (out, row->welch.p);
  append_number (out, row->bootstrap.is_paired ? (double) row->bootstrap.n_pairs : NAN);
  append_number (out, row->budget.limit);
  append_number (out, row->budget.used);
  if (isnan (row->budget.limit))
    append_text (out, NULL);
  else
    append_boolean (out, row->budget.passes);
  append_text (out, row->rule);
  append_boolean (out, row->is_accepted);
  append_sentences (out, comparison, row, keep_private);
  append_text (out, tare_certainty_to_id (row->certainty));
  append_number (out, row->in_order.relative.change);
  append_number (out, row->in_order.relative.low);
  append_number (out, row->in_order.relative.high);
  end_line (out);
}

void
tare_render_csv (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  g_string_append (out, ROWS_HEADER);
  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_report_includes_row (options, &comparison->rows[i]))
      append_row (out, comparison, &comparison->rows[i], options->private_facts);
}

static void
append_run (GString *out, const TareRow *row, TareSide side, guint index)
{
  const TareRun *run = tare_series_get_run (row->series[side], index);
  g_autoptr (GString) start = g_string_new (NULL);

  append_exact_text (start, row->name);
  append_exact_text (start, row->metric);
  append_exact_text (start, row->series[side]->unit);
  append_text (start, tare_better_to_id (row->better));
  append_text (start, tare_side_to_id (side));
  append_number (start, index + 1);
  append_exact_text (start, run->pair);
  append_exact_text (start, run->batch);

  for (gsize i = 0; i < run->n_samples; i++)
    {
      g_string_append_len (out, start->str, start->len);
      append_number (out, run->samples[i]);
      end_line (out);
    }
}

static void
append_samples (GString *out, const TareRow *row)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    for (guint i = 0; row->series[side] != NULL && i < row->series[side]->runs->len; i++)
      append_run (out, row, side, i);
}

void
tare_render_samples (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  g_string_append (out, TARE_SAMPLES_HEADER "\n");
  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_report_includes_row (options, &comparison->rows[i]))
      append_samples (out, &comparison->rows[i]);
}

void
tare_render_row_samples (GString *out, const TareRow *row)
{
  g_string_append (out, TARE_SAMPLES_HEADER "\n");
  append_samples (out, row);
}
