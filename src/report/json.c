/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "report/json-writer.h"
#include "report/renderers.h"
#include "report/sections.h"
#include "wording/headline.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "wording/privacy.h"
#include "wording/provenance.h"
#include "wording/reason.h"

/* Raised only when a key goes or changes its meaning. */
#define FORMAT_VERSION 1

typedef struct
{
  TareJsonWriter writer;
  const TareComparison *comparison;
  const TareReportOptions *options;
} Report;

static const char *const slot_status_ids[] = {
  [TARE_SLOT_NO_BASELINE] = "no-baseline",
  [TARE_SLOT_NO_CANDIDATE] = "no-candidate",
  [TARE_SLOT_DUPLICATE] = "duplicate",
  [TARE_SLOT_NO_RATIO] = "no-ratio",
};

/* Opens an object of figures, or writes null in its place and returns FALSE. */
static gboolean
open_figures (TareJsonWriter *writer, const char *key, gboolean is_defined)
{
  if (is_defined)
    tare_json_write_open (writer, key, '{', TARE_JSON_INLINE);
  else
    tare_json_write_null (writer, key);
  return is_defined;
}

static void
write_count_if_any (TareJsonWriter *writer, const char *key, gsize count)
{
  tare_json_write_number (writer, key, count > 0 ? (double) count : NAN);
}

static void
write_filtered (Report *report, const char *key, const char *text)
{
  g_autofree char *filtered =
      text != NULL ? tare_privacy_filter (text, report->options->private_facts) : NULL;

  tare_json_write_string (&report->writer, key, filtered);
}

static void
write_notes (Report *report, const GArray *notes, const TareRow *row)
{
  tare_json_write_open (&report->writer, "notes", '[', TARE_JSON_LINES);
  for (guint i = 0; i < tare_notes_count (notes); i++)
    {
      g_autofree char *sentence =
          tare_note_describe (&g_array_index (notes, TareNote, i), report->comparison, row);

      write_filtered (report, NULL, sentence);
    }
  tare_json_write_close (&report->writer, ']');
}

static void
write_environment (Report *report, const TareEnvironment *environment)
{
  tare_json_write_open (&report->writer, "environment", '{', TARE_JSON_LINES);
  for (guint i = 0; i < environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (environment->facts, TareFact, i);
      g_autofree char *value = tare_privacy_filter (fact->value, report->options->private_facts);

      if (report->options->private_facts || !tare_fact_is_private (fact->key))
        tare_json_write_pair (&report->writer, fact->key, value);
    }
  tare_json_write_close (&report->writer, '}');
}

static void
write_set (Report *report, TareSide side)
{
  TareJsonWriter *writer = &report->writer;
  const TareResultSet *set = report->comparison->sets[side];

  if (set == NULL)
    {
      tare_json_write_null (writer, tare_side_to_id (side));
      return;
    }

  g_autofree char *date = tare_result_set_format_date (set, "%Y-%m-%dT%H:%M:%SZ");

  tare_json_write_open (writer, tare_side_to_id (side), '{', TARE_JSON_LINES);
  write_filtered (report, "label", set->label != NULL ? set->label : "");
  write_filtered (report, "build", set->build);
  tare_json_write_string (writer, "date", date);
  tare_json_write_string (writer, "source_format", set->format);
  tare_json_write_boolean (writer, "synthetic", tare_result_set_is_synthetic (set));
  write_environment (report, set->environment);
  tare_json_write_close (writer, '}');
}

static void
write_totals (TareJsonWriter *writer, const TareComparison *comparison)
{
  tare_json_write_open (writer, "counts", '{', TARE_JSON_INLINE);
  for (TareVerdict verdict = 0; verdict < TARE_VERDICT_NONE; verdict++)
    tare_json_write_number (writer, tare_verdict_to_id (verdict), comparison->counts[verdict]);
  tare_json_write_close (writer, '}');

  tare_json_write_number (writer, "skipped_rows", comparison->n_skipped);
  tare_json_write_number (writer, "worse_tails", comparison->n_worse_tails);

  tare_json_write_open (writer, "budgets", '{', TARE_JSON_INLINE);
  tare_json_write_number (writer, "passed", comparison->n_budgets - comparison->n_budgets_failed);
  tare_json_write_number (writer, "failed", comparison->n_budgets_failed);
  tare_json_write_close (writer, '}');

  tare_json_write_open (writer, "overall", '{', TARE_JSON_INLINE);
  tare_json_write_number (writer, "change", comparison->overall_change);
  tare_json_write_number (writer, "rows", comparison->n_overall_rows);
  tare_json_write_close (writer, '}');

  tare_json_write_string (writer, "evidence", tare_evidence_to_id (comparison->shared_evidence));
  tare_json_write_number (writer, "hidden_extra_rows", comparison->n_hidden_extra);

  if (!tare_comparison_is_self_check (comparison))
    return;
  tare_json_write_open (writer, "self_check", '{', TARE_JSON_INLINE);
  tare_json_write_number (writer, "suggested_threshold", tare_noise_suggest_threshold (comparison));
  tare_json_write_close (writer, '}');
}

static void
write_ending (Report *report, const TareRow *row, TareSide side)
{
  const TareSeries *series = row->series[side];

  if (tare_row_has_failed_on (row, side))
    write_filtered (report, "failure", series->failure != NULL ? series->failure : "non-zero exit status");
  if (series->skip_reason != NULL)
    write_filtered (report, "skip_reason", series->skip_reason);
  if (series->exit_status != 0)
    tare_json_write_number (&report->writer, "exit_status", (double) series->exit_status);
}

static void
write_summary (Report *report, const TareRow *row, TareSide side)
{
  TareJsonWriter *writer = &report->writer;
  const TareSideSummary *summary = &row->summary[side];
  const TareSeries *series = row->series[side];

  if (!open_figures (writer, tare_side_to_id (side), series != NULL))
    return;
  tare_json_write_number (writer, "runs", summary->n_runs);
  tare_json_write_number (writer, "samples", summary->n_samples);
  tare_json_write_number (writer, "min", summary->min);
  tare_json_write_number (writer, "median", summary->median);
  tare_json_write_number (writer, "mean", summary->mean);
  tare_json_write_number (writer, "p95", summary->p95);
  tare_json_write_number (writer, "p99", summary->p99);
  tare_json_write_number (writer, "max", summary->max);
  tare_json_write_number (writer, "mad", summary->mad);
  tare_json_write_number (writer, "deviation", summary->deviation);
  if (summary->is_summary_only)
    tare_json_write_boolean (writer, "summary_only", TRUE);
  if (!g_str_equal (series->unit, row->unit))
    tare_json_write_string (writer, "unit", series->unit);
  if (!isnan (summary->one_percent_low))
    tare_json_write_number (writer, "one_percent_low", summary->one_percent_low);
  if (!isnan (series->work))
    {
      tare_json_write_number (writer, "work", series->work);
      tare_json_write_string (writer, "work_unit", series->work_unit);
    }
  write_ending (report, row, side);
  tare_json_write_close (writer, '}');
}

static void
write_interval (TareJsonWriter *writer, TareInterval interval)
{
  tare_json_write_number (writer, "change", interval.change);
  tare_json_write_number (writer, "low", interval.low);
  tare_json_write_number (writer, "high", interval.high);
}

static void
write_welch (TareJsonWriter *writer, const TareWelchResult *welch)
{
  if (!open_figures (writer, "welch", welch->verdict != TARE_VERDICT_NONE || isfinite (welch->absolute.low)))
    return;
  tare_json_write_string (writer, "over", welch->over_runs ? "runs" : "samples");
  if (welch->on_logarithms)
    tare_json_write_boolean (writer, "logarithms", TRUE);
  tare_json_write_number (writer, "p", welch->p);
  tare_json_write_number (writer, "df", welch->df);
  write_interval (writer, welch->relative);
  tare_json_write_string (writer, "verdict", tare_verdict_to_id (welch->verdict));
  tare_json_write_open (writer, "absolute", '{', TARE_JSON_INLINE);
  write_interval (writer, welch->absolute);
  tare_json_write_close (writer, '}');
  tare_json_write_close (writer, '}');
}

static void
write_left_out (TareJsonWriter *writer, const GArray *slots)
{
  tare_json_write_open (writer, "left_out", '[', TARE_JSON_INLINE);
  for (guint i = 0; slots != NULL && i < slots->len; i++)
    {
      const TareSlot *slot = &g_array_index (slots, TareSlot, i);

      if (slot->status == TARE_SLOT_USED)
        continue;
      tare_json_write_open (writer, NULL, '{', TARE_JSON_INLINE);
      tare_json_write_string (writer, "pair", slot->pair);
      tare_json_write_string (writer, "why", slot_status_ids[slot->status]);
      tare_json_write_close (writer, '}');
    }
  tare_json_write_close (writer, ']');
}

static void
write_bootstrap (TareJsonWriter *writer, const TareRow *row)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;

  if (!open_figures (writer, "bootstrap",
                     row->series[TARE_SIDE_BASELINE] != NULL && row->series[TARE_SIDE_CANDIDATE] != NULL))
    return;
  tare_json_write_boolean (writer, "paired", bootstrap->is_paired);
  tare_json_write_number (writer, "pairs", bootstrap->n_pairs);
  tare_json_write_number (writer, "excluded", bootstrap->n_excluded);
  write_interval (writer, bootstrap->relative);
  tare_json_write_string (writer, "verdict", tare_verdict_to_id (bootstrap->verdict));
  if (bootstrap->is_paired)
    {
      tare_json_write_string (writer, "run_value", tare_run_value_to_id (bootstrap->run_value));
      tare_json_write_string (writer, "estimate", tare_estimate_to_id (bootstrap->estimate));
      write_count_if_any (writer, "batches", bootstrap->n_batches);
      tare_json_write_number (writer, "coverage", bootstrap->coverage);
      write_count_if_any (writer, "pairs_needed", bootstrap->n_pairs_needed);
      write_left_out (writer, bootstrap->slots);
    }
  else
    tare_json_write_string (writer, "over", bootstrap->over_runs ? "runs" : "samples");
  tare_json_write_close (writer, '}');
}

static void
write_calibrated (TareJsonWriter *writer, const TareCalibratedResult *calibrated)
{
  if (!open_figures (writer, "calibrated", calibrated->verdict != TARE_VERDICT_NONE))
    return;
  tare_json_write_number (writer, "ratio", calibrated->ratio);
  tare_json_write_number (writer, "low", calibrated->low);
  tare_json_write_number (writer, "high", calibrated->high);
  tare_json_write_boolean (writer, "stable", calibrated->is_stable);
  tare_json_write_string (writer, "verdict", tare_verdict_to_id (calibrated->verdict));
  tare_json_write_string (writer, "margin", tare_margin_to_id (calibrated->margin));
  tare_json_write_number (writer, "slots", calibrated->n_slots);
  tare_json_write_number (writer, "shortest_slot", calibrated->shortest_slot);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      tare_json_write_open (writer, tare_side_to_id (side), '{', TARE_JSON_INLINE);
      tare_json_write_number (writer, "median", calibrated->side[side].median);
      tare_json_write_number (writer, "p95", calibrated->side[side].p95);
      tare_json_write_number (writer, "mad", calibrated->side[side].mad);
      tare_json_write_number (writer, "spread", calibrated->side[side].spread);
      tare_json_write_close (writer, '}');
    }
  tare_json_write_close (writer, '}');
}

static void
write_budget (TareJsonWriter *writer, const TareBudgetResult *budget)
{
  if (!open_figures (writer, "budget", !isnan (budget->limit)))
    return;
  tare_json_write_number (writer, "limit", budget->limit);
  tare_json_write_number (writer, "value", budget->value);
  tare_json_write_number (writer, "used", budget->used);
  tare_json_write_boolean (writer, "pass", budget->passes);
  tare_json_write_close (writer, '}');
}

static void
write_acceptance (TareJsonWriter *writer, const TareRow *row)
{
  if (!open_figures (writer, "accepted", row->is_accepted))
    return;
  tare_json_write_number (writer, "limit", row->settings->accept);
  tare_json_write_string (writer, "reason", row->settings->accept_reason);
  tare_json_write_close (writer, '}');
}

static void
write_noise (TareJsonWriter *writer, const TareRow *row)
{
  tare_json_write_open (writer, "noise", '{', TARE_JSON_INLINE);
  tare_json_write_number (writer, "resolution", tare_noise_get_resolution (row));
  tare_json_write_number (writer, "suggested_threshold", tare_noise_suggest_row_threshold (row));
  tare_json_write_close (writer, '}');
}

static void
write_parameters (TareJsonWriter *writer, const TareRow *row)
{
  const TareIdentity *identity = tare_row_get_series (row)->identity;

  tare_json_write_open (writer, "parameters", '{', TARE_JSON_INLINE);
  for (guint i = 0; identity != NULL && i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (identity->parameters, TareParameter, i);

      tare_json_write_pair (writer, parameter->key, parameter->value);
    }
  tare_json_write_close (writer, '}');
}

static void
write_row (Report *report, const TareRow *row)
{
  TareJsonWriter *writer = &report->writer;
  g_autofree char *reason = tare_row_describe_reason (row);

  tare_json_write_open (writer, NULL, '{', TARE_JSON_LINES);
  tare_json_write_string (writer, "name", row->name);
  write_parameters (writer, row);
  tare_json_write_string (writer, "metric", row->metric);
  tare_json_write_string (writer, "unit", row->unit);
  tare_json_write_string (writer, "better", tare_better_to_id (row->better));
  tare_json_write_boolean (writer, "extra", row->is_extra);
  tare_json_write_string (writer, "verdict", tare_verdict_to_id (row->verdict));
  tare_json_write_string (writer, "decided_by", tare_method_to_id (row->decided_by));
  tare_json_write_string (writer, "evidence", tare_evidence_to_id (row->evidence));
  write_filtered (report, "reason", reason);
  write_filtered (report, "skip_reason",
                  tare_row_is_skipped (row) ? row->series[TARE_SIDE_CANDIDATE]->skip_reason : NULL);
  write_notes (report, row->notes, row);
  tare_json_write_boolean (writer, "worse_tail", tare_row_has_worse_tail (row));
  tare_json_write_string (writer, "rule", row->rule);
  write_acceptance (writer, row);
  write_interval (writer, row->shown);
  tare_json_write_number (writer, "difference", row->difference);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    write_summary (report, row, side);
  write_welch (writer, &row->welch);
  write_bootstrap (writer, row);
  write_calibrated (writer, &row->calibrated);
  write_budget (writer, &row->budget);
  if (tare_comparison_is_self_check (report->comparison))
    write_noise (writer, row);
  tare_json_write_close (writer, '}');
}

void
tare_render_json (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  Report report = { { .out = out }, comparison, options };
  TareJsonWriter *writer = &report.writer;
  g_autofree char *headline = tare_comparison_describe_headline (comparison);

  tare_json_write_open (writer, NULL, '{', TARE_JSON_LINES);
  tare_json_write_number (writer, "format", FORMAT_VERSION);
  tare_json_write_string (writer, "headline", headline);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    write_set (&report, side);
  write_totals (writer, comparison);
  write_notes (&report, comparison->notes, NULL);
  tare_json_write_open (writer, "rows", '[', TARE_JSON_LINES);
  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_report_includes_row (options, &comparison->rows[i]))
      write_row (&report, &comparison->rows[i]);
  tare_json_write_close (writer, ']');
  tare_json_write_close (writer, '}');
  g_string_append_c (out, '\n');
}
