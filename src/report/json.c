/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>
#include <string.h>

#include "base/json-output.h"
#include "profile/recorded.h"
#include "report/explanation-report.h"
#include "report/renderers.h"
#include "report/sections.h"
#include "wording/headline.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "wording/privacy.h"
#include "wording/reason.h"
#include "wording/set.h"

/* Raised only when a key goes or changes its meaning. */
#define FORMAT_VERSION 1

typedef struct
{
  const TareComparison *comparison;
  const TareReportOptions *options;
} Report;

static const char *const slot_status_ids[] = {
  [TARE_SLOT_NO_BASELINE] = "no-baseline",
  [TARE_SLOT_NO_CANDIDATE] = "no-candidate",
  [TARE_SLOT_DUPLICATE] = "duplicate",
  [TARE_SLOT_NO_RATIO] = "no-ratio",
};

static const char *const kinship_ids[] = {
  [TARE_KINSHIP_SAME_BRANCH] = "same-branch",
  [TARE_KINSHIP_ANCESTOR] = "ancestor",
  [TARE_KINSHIP_NONE] = "none",
};

/* Adds an object for figures, or else null, and returns that. */
static JsonObject *
open_figures (JsonObject *parent, const char *key, gboolean is_defined)
{
  if (is_defined)
    return tare_json_set_object (parent, key);
  json_object_set_null_member (parent, key);
  return NULL;
}

static void
write_count_if_any (JsonObject *json, const char *key, gsize count)
{
  tare_json_set_number (json, key, count > 0 ? (double) count : NAN);
}

static JsonNode *
filter (const Report *report, const char *text)
{
  g_autofree char *filtered =
      text != NULL ? tare_privacy_filter (text, report->options->private_facts) : NULL;

  return tare_json_new_string (filtered);
}

static void
write_notes (JsonObject *json, const Report *report, const GArray *notes, const TareRow *row)
{
  JsonArray *sentences = tare_json_set_array (json, "notes");

  for (guint i = 0; i < tare_notes_count (notes); i++)
    {
      g_autofree char *sentence =
          tare_note_describe (&g_array_index (notes, TareNote, i), report->comparison, row);

      json_array_add_element (sentences, filter (report, sentence));
    }
}

static void
write_environment (JsonObject *json, const Report *report, const TareEnvironment *environment)
{
  for (guint i = 0; i < environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (environment->facts, TareFact, i);
      g_autofree char *value = tare_privacy_filter (fact->value, report->options->private_facts);

      if (report->options->private_facts || !tare_fact_is_private (fact->key))
        tare_json_set_string (json, fact->key, value);
    }
}

static void
write_origin (JsonObject *parent, const Report *report, const TareBaselineOrigin *origin)
{
  if (origin == NULL)
    return;

  JsonObject *json = tare_json_set_object (parent, "stored");

  tare_json_set_string (json, "reference", origin->reference);
  json_object_set_member (json, "label", filter (report, origin->label));
  tare_json_set_time (json, "date", origin->date);
  tare_json_set_string (json, "branch", origin->branch);
  tare_json_set_string (json, "commit", origin->commit);
  tare_json_set_string (json, "kinship", kinship_ids[origin->kinship]);
  json_object_set_boolean_member (json, "other_machine", origin->is_other_machine);
  json_object_set_boolean_member (json, "uncommitted", origin->has_edits);
  json_object_set_boolean_member (json, "same_code", origin->has_same_code);
}

static void
write_set (JsonObject *parent, const Report *report, TareSide side)
{
  const TareResultSet *set = report->comparison->sets[side];
  JsonObject *json = open_figures (parent, tare_side_to_id (side), set != NULL);

  if (json == NULL)
    return;

  g_autofree char *date = tare_result_set_format_date (set, "%Y-%m-%dT%H:%M:%SZ");

  json_object_set_member (json, "label", filter (report, set->label != NULL ? set->label : ""));
  json_object_set_member (json, "build", filter (report, set->build));
  tare_json_set_string (json, "date", date);
  tare_json_set_string (json, "source_format", set->format);
  json_object_set_boolean_member (json, "synthetic", tare_result_set_is_synthetic (set));
  write_environment (tare_json_set_object (json, "environment"), report, set->environment);
  write_origin (json, report, set->baseline_origin);
}

static void
write_certainties (JsonObject *json, const guint counts[TARE_N_CERTAINTIES])
{
  for (TareCertainty certainty = TARE_CERTAINTY_CONFIRMED; certainty < TARE_N_CERTAINTIES; certainty++)
    tare_json_set_number (json, tare_certainty_to_id (certainty), counts[certainty]);
}

static void
write_moved_controls (JsonObject *parent, const TareComparison *comparison)
{
  const TareNote *note = tare_notes_find (comparison->notes, TARE_NOTE_CONTROL_MOVED);
  JsonObject *json = open_figures (parent, "moved_controls", note != NULL);

  if (json == NULL)
    return;
  tare_json_set_number (json, "rows", comparison->n_moved_controls);
  tare_json_set_string (json, "name", note->words[0]);
  tare_json_set_string (json, "metric", note->words[1]);
  tare_json_set_number (json, "change", note->figures[0]);
}

static void
write_totals (JsonObject *json, const TareComparison *comparison)
{
  JsonObject *counts = tare_json_set_object (json, "counts");

  for (TareVerdict verdict = 0; verdict < TARE_VERDICT_NONE; verdict++)
    tare_json_set_number (counts, tare_verdict_to_id (verdict), comparison->counts[verdict]);

  JsonObject *certainties = tare_json_set_object (json, "certainties");

  write_certainties (tare_json_set_object (certainties, "regression"), comparison->regressions);
  write_certainties (tare_json_set_object (certainties, "improvement"), comparison->improvements);
  write_moved_controls (json, comparison);
  tare_json_set_number (json, "skipped_rows", comparison->n_skipped);
  tare_json_set_number (json, "worse_tails", comparison->n_worse_tails);

  JsonObject *budgets = tare_json_set_object (json, "budgets");
  JsonObject *overall = tare_json_set_object (json, "overall");

  tare_json_set_number (budgets, "passed", comparison->n_budgets - comparison->n_budgets_failed);
  tare_json_set_number (budgets, "failed", comparison->n_budgets_failed);
  tare_json_set_number (overall, "change", comparison->overall_change);
  tare_json_set_number (overall, "rows", comparison->n_overall_rows);
  tare_json_set_string (json, "evidence", tare_evidence_to_id (comparison->shared_evidence));
  tare_json_set_number (json, "hidden_extra_rows", comparison->n_hidden_extra);
  if (tare_comparison_is_self_check (comparison))
    tare_json_set_number (tare_json_set_object (json, "self_check"), "suggested_threshold",
                          tare_noise_suggest_threshold (comparison));
}

static void
write_ending (JsonObject *json, const Report *report, const TareRow *row, TareSide side)
{
  const TareSeries *series = row->series[side];

  if (tare_row_has_failed_on (row, side))
    json_object_set_member (
        json, "failure", filter (report, series->failure != NULL ? series->failure : "non-zero exit status"));
  if (series->skip_reason != NULL)
    json_object_set_member (json, "skip_reason", filter (report, series->skip_reason));
  if (series->exit_status != 0)
    tare_json_set_number (json, "exit_status", (double) series->exit_status);
}

static void
write_summary (JsonObject *parent, const Report *report, const TareRow *row, TareSide side)
{
  const TareSideSummary *summary = &row->summary[side];
  const TareSeries *series = row->series[side];
  JsonObject *json = open_figures (parent, tare_side_to_id (side), series != NULL);

  if (json == NULL)
    return;
  tare_json_set_number (json, "runs", summary->n_runs);
  tare_json_set_number (json, "samples", summary->n_samples);
  tare_json_set_number (json, "min", summary->min);
  tare_json_set_number (json, "median", summary->median);
  tare_json_set_number (json, "mean", summary->mean);
  tare_json_set_number (json, "p95", summary->p95);
  tare_json_set_number (json, "p99", summary->p99);
  tare_json_set_number (json, "max", summary->max);
  tare_json_set_number (json, "mad", summary->mad);
  tare_json_set_number (json, "deviation", summary->deviation);
  if (summary->is_summary_only)
    json_object_set_boolean_member (json, "summary_only", TRUE);
  if (!g_str_equal (series->unit, row->unit))
    tare_json_set_string (json, "unit", series->unit);
  if (!isnan (summary->one_percent_low))
    tare_json_set_number (json, "one_percent_low", summary->one_percent_low);
  if (!isnan (series->work))
    {
      tare_json_set_number (json, "work", series->work);
      tare_json_set_string (json, "work_unit", series->work_unit);
    }
  write_ending (json, report, row, side);
  write_origin (json, report, series->baseline_origin);
}

static void
write_interval (JsonObject *json, TareInterval interval)
{
  tare_json_set_number (json, "change", interval.change);
  tare_json_set_number (json, "low", interval.low);
  tare_json_set_number (json, "high", interval.high);
}

static void
write_welch (JsonObject *parent, const TareWelchResult *welch)
{
  JsonObject *json =
      open_figures (parent, "welch", welch->verdict != TARE_VERDICT_NONE || isfinite (welch->absolute.low));

  if (json == NULL)
    return;
  tare_json_set_string (json, "over", welch->over_runs ? "runs" : "samples");
  if (welch->on_logarithms)
    json_object_set_boolean_member (json, "logarithms", TRUE);
  tare_json_set_number (json, "p", welch->p);
  tare_json_set_number (json, "df", welch->df);
  write_interval (json, welch->relative);
  tare_json_set_string (json, "verdict", tare_verdict_to_id (welch->verdict));
  write_interval (tare_json_set_object (json, "absolute"), welch->absolute);
}

static void
write_left_out (JsonArray *list, const GArray *slots)
{
  for (guint i = 0; slots != NULL && i < slots->len; i++)
    {
      const TareSlot *slot = &g_array_index (slots, TareSlot, i);

      if (slot->status == TARE_SLOT_USED)
        continue;

      JsonObject *json = json_object_new ();

      tare_json_set_string (json, "pair", slot->pair);
      tare_json_set_string (json, "why", slot_status_ids[slot->status]);
      json_array_add_object_element (list, json);
    }
}

static void
write_bootstrap (JsonObject *parent, const TareRow *row)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;
  JsonObject *json =
      open_figures (parent, "bootstrap",
                    row->series[TARE_SIDE_BASELINE] != NULL && row->series[TARE_SIDE_CANDIDATE] != NULL);

  if (json == NULL)
    return;
  json_object_set_boolean_member (json, "paired", bootstrap->is_paired);
  tare_json_set_number (json, "pairs", bootstrap->n_pairs);
  tare_json_set_number (json, "excluded", bootstrap->n_excluded);
  write_interval (json, bootstrap->relative);
  tare_json_set_string (json, "verdict", tare_verdict_to_id (bootstrap->verdict));
  if (bootstrap->is_paired)
    {
      tare_json_set_string (json, "run_value", tare_run_value_to_id (bootstrap->run_value));
      tare_json_set_string (json, "estimate", tare_estimate_to_id (bootstrap->estimate));
      write_count_if_any (json, "batches", bootstrap->n_batches);
      tare_json_set_number (json, "coverage", bootstrap->coverage);
      write_count_if_any (json, "pairs_needed", bootstrap->n_pairs_needed);
      write_left_out (tare_json_set_array (json, "left_out"), bootstrap->slots);
    }
  else
    tare_json_set_string (json, "over", bootstrap->over_runs ? "runs" : "samples");
}

static void
write_in_order (JsonObject *parent, const TareInOrderResult *in_order)
{
  JsonObject *json = open_figures (parent, "in_order", in_order->n_pairs > 0);

  if (json == NULL)
    return;
  tare_json_set_string (json, "over", in_order->over_runs ? "runs" : "samples");
  tare_json_set_number (json, "pairs", (double) in_order->n_pairs);
  write_interval (json, in_order->relative);
}

static void
write_sequential (JsonObject *parent, const TareRow *row)
{
  JsonObject *json = open_figures (parent, "sequential", row->sequential.n_pairs > 0);

  if (json == NULL)
    return;
  tare_json_set_number (json, "pairs", row->sequential.n_pairs);
  write_interval (json, row->sequential.relative);
  tare_json_set_number (json, "find", row->settings->find);
}

static void
write_screen (JsonObject *parent, const TareScreenResult *screen)
{
  JsonObject *json = open_figures (parent, "screen", !isnan (screen->change));

  if (json == NULL)
    return;
  tare_json_set_number (json, "change", screen->change);
  tare_json_set_number (json, "lower_limit", screen->limits.low);
  tare_json_set_number (json, "upper_limit", screen->limits.high);
  tare_json_set_string (json, "passed", tare_screen_test_to_id (screen->passed));
  tare_json_set_number (json, "earlier_runs", screen->n_earlier_runs);
}

static void
write_calibrated (JsonObject *parent, const TareCalibratedResult *calibrated)
{
  JsonObject *json = open_figures (parent, "calibrated", calibrated->verdict != TARE_VERDICT_NONE);

  if (json == NULL)
    return;
  tare_json_set_number (json, "ratio", calibrated->ratio);
  tare_json_set_number (json, "low", calibrated->low);
  tare_json_set_number (json, "high", calibrated->high);
  json_object_set_boolean_member (json, "stable", calibrated->is_stable);
  tare_json_set_string (json, "verdict", tare_verdict_to_id (calibrated->verdict));
  tare_json_set_string (json, "margin", tare_margin_to_id (calibrated->margin));
  tare_json_set_number (json, "slots", calibrated->n_slots);
  tare_json_set_number (json, "shortest_slot", calibrated->shortest_slot);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      JsonObject *figures = tare_json_set_object (json, tare_side_to_id (side));

      tare_json_set_number (figures, "median", calibrated->side[side].median);
      tare_json_set_number (figures, "p95", calibrated->side[side].p95);
      tare_json_set_number (figures, "mad", calibrated->side[side].mad);
      tare_json_set_number (figures, "spread", calibrated->side[side].spread);
    }
}

static void
write_budget (JsonObject *parent, const TareBudgetResult *budget)
{
  JsonObject *json = open_figures (parent, "budget", !isnan (budget->limit));

  if (json == NULL)
    return;
  tare_json_set_number (json, "limit", budget->limit);
  tare_json_set_number (json, "value", budget->value);
  tare_json_set_number (json, "used", budget->used);
  json_object_set_boolean_member (json, "pass", budget->passes);
}

static void
write_acceptance (JsonObject *parent, const TareRow *row)
{
  JsonObject *json = open_figures (parent, "accepted", row->is_accepted);

  if (json == NULL)
    return;
  tare_json_set_number (json, "limit", row->settings->accept);
  tare_json_set_string (json, "reason", row->settings->accept_reason);
}

static void
write_noise (JsonObject *json, const TareRow *row)
{
  tare_json_set_number (json, "resolution", tare_noise_get_resolution (row));
  tare_json_set_number (json, "suggested_threshold", tare_noise_suggest_row_threshold (row));
}

static void
write_parameters (JsonObject *json, const Report *report, const TareRow *row)
{
  const TareIdentity *identity = tare_row_get_series (row)->identity;

  for (guint i = 0; identity != NULL && i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (identity->parameters, TareParameter, i);

      /* What the name spells is no secret, and may only look like a path. */
      if (strstr (row->name, parameter->value) != NULL
          && !tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME))
        tare_json_set_string (json, parameter->key, parameter->value);
      else
        json_object_set_member (json, parameter->key, filter (report, parameter->value));
    }
}

static JsonObject *
describe_row (const Report *report, const TareRow *row)
{
  JsonObject *json = json_object_new ();
  g_autofree char *reason = tare_row_describe_reason (row);

  tare_json_set_string (json, "name", row->name);
  write_parameters (tare_json_set_object (json, "parameters"), report, row);
  tare_json_set_string (json, "metric", row->metric);
  tare_json_set_string (json, "unit", row->unit);
  tare_json_set_string (json, "better", tare_better_to_id (row->better));
  json_object_set_boolean_member (json, "extra", row->is_extra);
  tare_json_set_string (json, "verdict", tare_verdict_to_id (row->verdict));
  tare_json_set_string (json, "certainty", tare_certainty_to_id (row->certainty));
  tare_json_set_string (json, "doubt", tare_doubt_to_id (row->doubt));
  tare_json_set_string (json, "decided_by", tare_method_to_id (row->decided_by));
  tare_json_set_string (json, "evidence", tare_evidence_to_id (row->evidence));
  json_object_set_member (json, "reason", filter (report, reason));
  json_object_set_member (
      json, "skip_reason",
      filter (report, tare_row_is_skipped (row) ? row->series[TARE_SIDE_CANDIDATE]->skip_reason : NULL));
  write_notes (json, report, row->notes, row);
  json_object_set_boolean_member (json, "worse_tail", tare_row_has_worse_tail (row));
  tare_json_set_string (json, "rule", row->rule);
  json_object_set_boolean_member (json, "control", row->settings->control);
  write_acceptance (json, row);
  write_interval (json, row->shown);
  tare_json_set_number (json, "difference", row->difference);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    write_summary (json, report, row, side);
  write_welch (json, &row->welch);
  write_bootstrap (json, row);
  write_in_order (json, &row->in_order);
  write_sequential (json, row);
  write_screen (json, &row->screen);
  write_calibrated (json, &row->calibrated);
  write_budget (json, &row->budget);
  if (tare_comparison_is_self_check (report->comparison))
    write_noise (tare_json_set_object (json, "noise"), row);
  return json;
}

/* It is null if the profiles are damaged. */
static void
write_explanation (JsonObject *json, const TareComparison *comparison)
{
  if (!tare_comparison_has_profiles (comparison))
    return;

  g_autoptr (TareExplanation) explanation = tare_comparison_explain (comparison, NULL);

  json_object_set_object_member (json, "explanation",
                                 explanation != NULL ? tare_explanation_to_json (explanation) : NULL);
}

void
tare_render_json (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  const Report report = { comparison, options };
  TareJsonOutput document = { out, .is_indented = TRUE };
  JsonObject *json = json_object_new ();
  g_autofree char *headline = tare_comparison_describe_headline (comparison);

  tare_json_set_number (json, "format", FORMAT_VERSION);
  tare_json_set_string (json, "headline", headline);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    write_set (json, &report, side);
  write_totals (json, comparison);
  write_notes (json, &report, comparison->notes, NULL);
  write_explanation (json, comparison);
  tare_json_output_begin (&document, json, "rows");
  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_report_includes_row (options, &comparison->rows[i]))
      tare_json_output_add (&document, describe_row (&report, &comparison->rows[i]));
  tare_json_output_end (&document);
}
