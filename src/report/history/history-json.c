/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/json-output.h"
#include "report/history/history-report.h"
#include "wording/history.h"
#include "wording/privacy.h"

#define FORMAT_VERSION 1

static void
set_machine (JsonObject *json, const TareTrend *trend, gsize index)
{
  tare_json_set_string (
      json, "machine",
      tare_timeline_get_machine (trend->timeline, tare_trend_get_moment (trend, index)->machine)->id);
}

static void
set_point (JsonObject *json, const TareTrend *trend, gsize index)
{
  const TareMoment *moment = tare_trend_get_moment (trend, index);

  tare_json_set_number (json, "index", index);
  tare_json_set_string (json, "label", moment->label);
  tare_json_set_string (json, "commit", moment->commit);
  tare_json_set_time (json, "date", moment->date);
}

static JsonObject *
describe_finding (const TareTrend *trend, const TareTrendFinding *finding)
{
  JsonObject *json = json_object_new ();
  g_autoptr (GPtrArray) suspects = tare_trend_list_suspects (trend, finding);
  g_autofree char *bisection = tare_finding_suggest_bisection (trend, finding);

  set_point (json, trend, finding->index);

  JsonArray *list = tare_json_set_array (json, "suspects");

  /* No single commit is suspected of a creep. */
  for (guint i = 0; i < suspects->len && !finding->is_gradual; i++)
    json_array_add_element (list, tare_json_new_string (suspects->pdata[i]));
  tare_json_set_number (json, "change", finding->change);
  json_object_set_boolean_member (json, "gradual", finding->is_gradual);
  tare_json_set_string (json, "verdict", finding->is_regression ? "regression" : "improvement");
  json_object_set_boolean_member (json, "accepted", finding->is_accepted);
  tare_json_set_number (json, "before", finding->before);
  tare_json_set_number (json, "after", finding->after);
  set_point (tare_json_set_object (json, "good"), trend, finding->good);
  set_point (tare_json_set_object (json, "bad"), trend, finding->bad);
  set_machine (json, trend, finding->index);
  tare_json_set_string (json, "bisect", bisection);
  return json;
}

static JsonObject *
describe_trend (const TareTrend *trend, const TareReportOptions *options)
{
  JsonObject *json = json_object_new ();
  g_autofree char *name =
      tare_privacy_filter (trend->name, options->private_facts || !trend->has_incidental_name);

  tare_json_set_string (json, "name", name);
  tare_json_set_string (json, "metric", trend->metric);
  tare_json_set_string (json, "unit", trend->unit);
  tare_json_set_number (json, "points", trend->points->len);
  json_object_set_boolean_member (json, "exact", trend->is_exact);
  json_object_set_boolean_member (json, "too_few_points", tare_trend_is_short (trend));
  tare_json_set_number (json, "first_to_last", tare_trend_get_overall_change (trend));

  JsonArray *lines = tare_json_set_array (json, "lines");
  JsonArray *changes = tare_json_set_array (json, "changes");

  for (guint i = 0; i < trend->lines->len; i++)
    {
      JsonObject *line = json_object_new ();

      set_machine (line, trend, tare_trend_get_line (trend, i)->first);
      tare_json_set_number (line, "points", tare_trend_get_line (trend, i)->n_points);
      json_array_add_object_element (lines, line);
    }
  for (guint i = 0; i < trend->findings->len; i++)
    json_array_add_object_element (changes, describe_finding (trend, tare_trend_get_finding (trend, i)));
  return json;
}

void
tare_render_history_json (GString *out, const TareHistory *history, const TareReportOptions *options)
{
  TareJsonOutput document = { out, .is_indented = TRUE };
  TareHistoryCounts counts = tare_history_count (history);
  g_autofree char *headline = tare_history_describe_headline (&counts);
  JsonObject *json = json_object_new ();

  tare_json_set_number (json, "format", FORMAT_VERSION);
  tare_json_set_string (json, "headline", headline);
  tare_json_set_string (json, "branch", history->branch);
  tare_json_set_number (json, "points_needed", TARE_LEAST_HISTORY);

  JsonObject *left_out = tare_json_set_object (json, "left_out");
  JsonObject *by_date = tare_json_set_object (json, "placed_by_date");

  for (TareHistoryRemark remark = 0; remark < TARE_N_HISTORY_REMARKS; remark++)
    tare_json_set_number (remark < TARE_HISTORY_WITHOUT_COMMIT ? left_out : by_date,
                          tare_history_remark_to_id (remark), history->remarks[remark]);
  tare_json_output_begin (&document, json, "rows");
  for (guint i = 0; i < history->trends->len; i++)
    tare_json_output_add (&document, describe_trend (tare_history_get_trend (history, i), options));
  tare_json_output_end (&document);
}
