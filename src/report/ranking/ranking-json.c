/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/json-output.h"
#include "report/ranking/ranking-report.h"
#include "wording/winners.h"

/* Raised only when a key goes or changes its meaning. */
#define FORMAT_VERSION 1

typedef struct
{
  const TareRanking *ranking;
  const TareReportOptions *options;
} Report;

static JsonNode *
filter (const Report *report, const char *text)
{
  g_autofree char *filtered = tare_ranking_filter_text (report->ranking, text, report->options);

  return tare_json_new_string (filtered);
}

static JsonObject *
describe_contender (const Report *report, const char *variant, const TareContender *contender)
{
  JsonObject *json = json_object_new ();

  json_object_set_member (json, "variant", filter (report, variant));
  tare_json_set_string (json, "status", tare_placing_to_id (contender->placing));
  tare_json_set_number (json, "place", contender->place > 0 ? contender->place : NAN);
  tare_json_set_number (json, "value", contender->value);
  tare_json_set_number (json, "ratio", contender->ratio);
  tare_json_set_number (json, "low", contender->low);
  tare_json_set_number (json, "high", contender->high);
  tare_json_set_number (json, "p", contender->p);
  json_object_set_boolean_member (json, "may_be_luck", contender->may_be_luck);
  return json;
}

static JsonObject *
describe_case (const Report *report, const TareContest *contest, const TareCase *subject)
{
  const GArray *parameters = subject->identity->parameters;
  JsonObject *json = json_object_new ();
  guint order[TARE_MAX_VARIANTS];

  json_object_set_member (json, "name", filter (report, subject->identity->plain_name));
  tare_json_set_string (json, "metric", contest->metric);
  tare_json_set_string (json, "unit", contest->unit);
  tare_json_set_string (json, "better", tare_better_to_id (contest->better));
  tare_json_set_string (json, "by", contest->by);
  tare_json_set_string (json, "over", contest->over);

  JsonObject *values = tare_json_set_object (json, "parameters");

  for (guint i = 0; i < parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (parameters, TareParameter, i);
      g_autofree char *value = tare_ranking_filter_text (report->ranking, parameter->value, report->options);

      tare_json_set_string (values, parameter->key, value);
    }
  tare_json_set_string (json, "evidence", tare_evidence_to_id (subject->evidence));

  JsonArray *best = tare_json_set_array (json, "best"), *variants = tare_json_set_array (json, "variants");

  tare_case_order_variants (contest, subject, order);
  for (const guint *variant = order; variant < order + contest->n_variants; variant++)
    {
      if (subject->contenders[*variant].placing == TARE_PLACING_FIRST)
        json_array_add_element (best, filter (report, contest->variants[*variant]));
      json_array_add_object_element (
          variants, describe_contender (report, contest->variants[*variant], &subject->contenders[*variant]));
    }
  return json;
}

static void
list_caveats (const Report *report, JsonArray *notes)
{
  const GPtrArray *sets = report->ranking->sets;
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sets->len; i++)
    {
      const GPtrArray *caveats = ((const TareResultSet *) sets->pdata[i])->caveats;

      for (guint k = 0; k < caveats->len; k++)
        {
          char *text = tare_caveat_to_text (caveats->pdata[k]);

          if (g_hash_table_add (listed, text))
            json_array_add_element (notes, filter (report, text));
        }
    }
}

void
tare_render_ranking_json (GString *out, const TareRanking *ranking, const TareReportOptions *options)
{
  const Report report = { ranking, options };
  TareJsonOutput document = { out, .is_indented = TRUE };
  JsonObject *json = json_object_new ();
  g_autofree char *headline = tare_ranking_describe_headline (ranking);

  tare_json_set_number (json, "format", FORMAT_VERSION);
  json_object_set_member (json, "headline", filter (&report, headline));
  tare_json_set_string (json, "evidence", tare_evidence_to_id (ranking->evidence));
  json_object_set_boolean_member (json, "provisional", ranking->evidence == TARE_EVIDENCE_SINGLE_RUN);
  tare_json_set_number (json, "left_out", ranking->n_left_out);
  list_caveats (&report, tare_json_set_array (json, "notes"));
  tare_json_output_begin (&document, json, "cases");
  for (const TareContest *contest = ranking->contests; contest < ranking->contests + ranking->n_contests;
       contest++)
    for (guint i = 0; i < contest->n_cases; i++)
      tare_json_output_add (&document, describe_case (&report, contest, &contest->cases[i]));
  tare_json_output_end (&document);
}
