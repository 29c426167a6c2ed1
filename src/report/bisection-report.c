/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/bisection-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/json-output.h"
#include "report/markdown/markdown-escape.h"
#include "report/text/text-style.h"
#include "wording/bisection.h"
#include "wording/privacy.h"

#define FORMAT_VERSION 1

static const TareBisectLine *
get_answer (const TareBisection *bisection)
{
  return tare_bisection_get_line (bisection, bisection->answer);
}

static GStrv
list_findings (const TareBisection *bisection)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) findings = tare_bisection_list_findings (bisection);
  g_autofree char *advice = tare_bisection_advise_options (bisection);

  g_strv_builder_addv (builder, (const char **) findings);
  g_strv_builder_add_many (builder, advice, NULL);
  return g_strv_builder_end (builder);
}

static const char *
introduce_next_command (const TareBisection *bisection)
{
  return tare_bisection_get_culprit (bisection) != NULL ? _ ("To see which function is to blame:")
                                                        : _ ("To compare these two in full:");
}

static void
render_text (GString *out, const TareBisectionReport *report, const TareReportOptions *options)
{
  const TareBisection *bisection = report->bisection;
  g_autofree char *title = tare_bisection_format_title (bisection);
  g_auto (GStrv) findings = list_findings (bisection);
  g_autoptr (GPtrArray) suspects = tare_bisect_line_list_suspects (get_answer (bisection));

  tare_text_append_paragraph (
      out, "", title, tare_bisection_get_culprit (bisection) != NULL ? TARE_STYLE_BAD : TARE_STYLE_STRONG,
      options);
  for (guint i = 0; i < suspects->len; i++)
    tare_text_append_paragraph (out, "  ", suspects->pdata[i], TARE_STYLE_PLAIN, options);
  g_string_append_c (out, '\n');
  for (GStrv finding = findings; *finding != NULL; finding++)
    tare_text_append_paragraph (out, "", *finding, TARE_STYLE_PLAIN, options);
  if (report->next_command == NULL)
    return;

  g_string_append_printf (out, "\n%s\n", introduce_next_command (bisection));
  tare_text_append_command (out, "  ", report->next_command);
}

static void
append_prose (GString *document, TareDocumentMark mark, const char *text, const TareReportOptions *options)
{
  g_autofree char *filtered = tare_privacy_filter (text, options->private_facts);

  tare_markdown_append_block (document, mark, filtered);
}

static void
append_steps (GString *document, const TareBisection *bisection, const TareBisectLine *line,
              const TareReportOptions *options)
{
  for (guint i = 0; i < line->steps->len; i++)
    {
      const TareBisectStep *step = &g_array_index (line->steps, TareBisectStep, i);
      g_autofree char *text = tare_bisect_step_describe (bisection, line, step);

      append_prose (document, TARE_MARK_ITEM, text, options);
    }
}

static void
render_markdown (GString *out, const TareBisectionReport *report, const TareReportOptions *options)
{
  const TareBisection *bisection = report->bisection;
  g_autoptr (GString) document = g_string_new (NULL);
  g_autofree char *title = tare_bisection_format_title (bisection);
  g_auto (GStrv) findings = list_findings (bisection);
  g_autoptr (GPtrArray) suspects = tare_bisect_line_list_suspects (get_answer (bisection));

  append_prose (document, TARE_BLOCK_TITLE, title, options);
  if (suspects->len > 0)
    g_string_append_c (document, TARE_BLOCK_LIST);
  for (guint i = 0; i < suspects->len; i++)
    append_prose (document, TARE_MARK_ITEM, suspects->pdata[i], options);
  for (GStrv finding = findings; *finding != NULL; finding++)
    append_prose (document, TARE_BLOCK_PARAGRAPH, *finding, options);
  if (report->next_command != NULL)
    {
      g_autofree char *command = tare_privacy_filter (report->next_command, options->private_facts);

      g_string_append_printf (document, "%c%s ", TARE_BLOCK_PARAGRAPH, introduce_next_command (bisection));
      tare_markdown_append_code (document, command);
    }

  g_string_append_printf (document, "%c%s%c", TARE_BLOCK_FOLD, _ ("The steps of the search"),
                          TARE_BLOCK_LIST);
  for (guint i = 0; i < bisection->lines->len; i++)
    append_steps (document, bisection, tare_bisection_get_line (bisection, i), options);
  g_string_append_c (document, TARE_BLOCK_FOLD_END);
  tare_document_write_markdown (out, document->str);
}

static void
write_change (JsonObject *json, const TareBisection *bisection, const TareCostChange *change)
{
  gboolean is_known = change->n_pairs > 0, is_turned = bisection->better == TARE_BETTER_HIGHER;
  const struct
  {
    const char *key;
    double figure;
  } members[] = {
    { "change", tare_bisection_to_change (bisection, change->median) },
    { "low", tare_bisection_to_change (bisection, is_turned ? change->high : change->low) },
    { "high", tare_bisection_to_change (bisection, is_turned ? change->low : change->high) },
    { "before", tare_bisection_to_value (bisection, change->before) },
    { "after", tare_bisection_to_value (bisection, change->after) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    tare_json_set_number (json, members[i].key, is_known ? members[i].figure : NAN);
  json_object_set_int_member (json, "pairs", change->n_pairs);
}

static JsonObject *
write_step (const TareBisection *bisection, const TareBisectLine *line, const TareBisectStep *step,
            const TareReportOptions *options)
{
  static const char *const kinds[] = {
    [TARE_BISECT_STEP_ENDS] = "ends",
    [TARE_BISECT_STEP_QUICK] = "quick",
    [TARE_BISECT_STEP_CAREFUL] = "careful",
    [TARE_BISECT_STEP_CONFIRM] = "confirm",
  };
  static const char *const verdicts[] = {
    [TARE_COMMIT_GOOD] = "good",
    [TARE_COMMIT_BAD] = "bad",
    [TARE_COMMIT_SKIPPED] = "skipped",
  };
  const TareListedCommit *commit = tare_bisect_line_get_commit (line, step->commit);
  g_autofree char *problem = step->verdict == TARE_COMMIT_SKIPPED
                                 ? tare_privacy_filter (commit->problem, options->private_facts)
                                 : NULL;
  JsonObject *json = json_object_new ();

  tare_json_set_string (json, "kind", kinds[step->kind]);
  tare_json_set_string (json, "commit", commit->id);
  tare_json_set_string (json, "against", tare_bisect_line_get_commit (line, step->against)->id);
  tare_json_set_string (json, "verdict", verdicts[step->verdict]);
  tare_json_set_number (json, "change", tare_bisection_to_change (bisection, step->median));
  json_object_set_int_member (json, "pairs", step->n_pairs);
  tare_json_set_string (json, "problem", problem);
  return json;
}

static JsonObject *
write_answer (const TareBisection *bisection, const TareReportOptions *options)
{
  static const char *const outcomes[] = {
    [TARE_BISECT_ENDS_ALIKE] = "ends-alike",
    [TARE_BISECT_ENDS_BETTER] = "ends-better",
    [TARE_BISECT_ENDS_UNSETTLED] = "ends-unsettled",
    [TARE_BISECT_CONFIRMED] = "confirmed",
    [TARE_BISECT_BLOCKED] = "blocked",
    [TARE_BISECT_UNCONFIRMED] = "unconfirmed",
  };
  const TareBisectLine *line = get_answer (bisection);
  const TareListedCommit *culprit = tare_bisection_get_culprit (bisection);
  g_autofree char *name =
      tare_privacy_filter (bisection->name, options->private_facts || !bisection->is_named_by_command);
  JsonObject *json = json_object_new ();

  json_object_set_int_member (json, "format", FORMAT_VERSION);
  tare_json_set_string (json, "commit", culprit != NULL ? culprit->id : NULL);
  tare_json_set_string (json, "subject", culprit != NULL ? culprit->subject : NULL);
  json_object_set_boolean_member (json, "confirmed", culprit != NULL);
  tare_json_set_string (json, "outcome", outcomes[line->outcome]);

  JsonArray *suspects = tare_json_set_array (json, "suspects");

  for (guint i = line->good + 1; i <= line->bad && tare_bisect_line_has_suspects (line); i++)
    json_array_add_string_element (suspects, tare_bisect_line_get_commit (line, i)->id);
  tare_json_set_string (json, "merge", line->merge);
  tare_json_set_string (json, "name", name);
  tare_json_set_string (json, "metric", bisection->metric);
  tare_json_set_string (json, "unit", bisection->unit);
  write_change (json, bisection, &line->found);
  write_change (tare_json_set_object (json, "ends"), bisection,
                &tare_bisection_get_line (bisection, 0)->ends);
  json_object_set_int_member (json, "runs", bisection->n_runs);
  json_object_set_int_member (json, "builds", bisection->n_builds);
  return json;
}

static void
render_json (GString *out, const TareBisection *bisection, const TareReportOptions *options)
{
  TareJsonOutput document = { out, TRUE };

  tare_json_output_begin (&document, write_answer (bisection, options), "steps");
  for (guint i = 0; i < bisection->lines->len; i++)
    {
      const TareBisectLine *line = tare_bisection_get_line (bisection, i);

      for (guint j = 0; j < line->steps->len; j++)
        tare_json_output_add (
            &document,
            write_step (bisection, line, &g_array_index (line->steps, TareBisectStep, j), options));
    }
  tare_json_output_end (&document);
}

void
tare_render_bisection (GString *out, gconstpointer report, const TareReportOptions *options)
{
  if (options->format == TARE_REPORT_JSON)
    render_json (out, ((const TareBisectionReport *) report)->bisection, options);
  else if (options->format == TARE_REPORT_MARKDOWN)
    render_markdown (out, report, options);
  else
    render_text (out, report, options);
}
