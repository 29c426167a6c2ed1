/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/history/history-report.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "report/markdown/markdown-escape.h"
#include "report/text/sparkline.h"
#include "report/text/text-style.h"
#include "wording/gate.h"
#include "wording/history.h"

/* Of the results that have too few points, unless all are asked for. */
#define MOST_SHORT_LISTED 20

typedef struct
{
  const TareHistory *history;
  const TareReportOptions *options;
  TareHistoryCounts counts;
  TareTone tone;
  const char *gate_title; /* NULL without a gate */
  char *headline;
  char *scope;
  char *steady;
  char *too_few;
} Report;

/* One that has no findings gets a line of its own if it has too few points, or if all are asked for. */
static gboolean
is_listed (const Report *report, const TareTrend *trend, gboolean is_short)
{
  return trend->findings->len == 0 && tare_trend_is_short (trend) == is_short
         && (is_short || report->options->verbose);
}

static char *
choose_search (const TareTrend *trend, const TareTrendFinding *finding, const TareReportOptions *options)
{
  const char *whole =
      options->search_commands != NULL ? g_hash_table_lookup (options->search_commands, finding) : NULL;

  return tare_report_can_show_command (whole, options) ? g_strdup (whole)
                                                       : tare_finding_suggest_bisection (trend, finding);
}

static void
append_text_trend (GString *out, const Report *report, const TareTrend *trend)
{
  const TareReportOptions *options = report->options;
  g_autofree char *title = tare_trend_format_title (trend, options->private_facts);
  g_autofree char *shape = tare_sparkline_draw_trend (trend);
  g_autofree char *heading = tare_join ("  ", title, shape);

  tare_text_append_paragraph (g_string_append_c (out, '\n'), "", heading, TARE_STYLE_STRONG, options);
  for (guint i = 0; i < trend->findings->len; i++)
    {
      const TareTrendFinding *finding = tare_trend_get_finding (trend, i);
      g_autofree char *sentence = tare_finding_describe (trend, finding);
      g_autofree char *command = choose_search (trend, finding, options);
      g_autofree char *verdict = g_strdup_printf (
          "  %s %s  ",
          tare_change_get_symbol (finding->is_regression ? TARE_VERDICT_REGRESSION : TARE_VERDICT_IMPROVEMENT,
                                  TARE_CERTAINTY_CONFIRMED),
          tare_finding_get_title (finding));

      tare_text_append_titled (out, verdict, sentence,
                               tare_text_style_for_tone (tare_finding_get_tone (finding)), options);
      if (command != NULL && !finding->is_accepted)
        tare_text_append_command (out, "    ", command);
    }
}

static void
append_text_rest (GString *out, const Report *report, const char *sentence, gboolean is_short)
{
  const TareReportOptions *options = report->options;
  guint n_listed = 0;

  if (sentence != NULL)
    tare_text_append_paragraph (g_string_append_c (out, '\n'), "", sentence, TARE_STYLE_PLAIN, options);
  for (guint i = 0; i < report->history->trends->len; i++)
    {
      const TareTrend *trend = tare_history_get_trend (report->history, i);

      if (!is_listed (report, trend, is_short) || (n_listed++ >= MOST_SHORT_LISTED && !options->verbose))
        continue;

      g_autofree char *title = tare_trend_format_title (trend, options->private_facts);
      g_autofree char *overall = tare_trend_describe_overall (trend);
      g_autofree char *line = tare_join ("  ", title, overall);

      tare_text_append_paragraph (out, "  ", line, TARE_STYLE_PLAIN, options);
    }
  if (n_listed > MOST_SHORT_LISTED && !options->verbose)
    tare_text_append_paragraph (out, "  ", _ ("--verbose lists the others."), TARE_STYLE_DIM, options);
}

static void
render_text (GString *out, const Report *report)
{
  const TareReportOptions *options = report->options;
  g_autofree char *headline = tare_join (TARE_PART_SEPARATOR, report->gate_title, report->headline);

  tare_text_append_paragraph (out, "", headline, tare_text_style_for_tone (report->tone), options);
  tare_text_append_paragraph (out, "", report->scope, TARE_STYLE_DIM, options);
  for (guint i = 0; i < report->counts.n_changed; i++)
    append_text_trend (out, report, tare_history_get_trend (report->history, i));
  append_text_rest (out, report, report->steady, FALSE);
  append_text_rest (out, report, report->too_few, TRUE);

  const char *gap = "\n";

  for (TareHistoryRemark remark = 0; remark < TARE_N_HISTORY_REMARKS; remark++)
    if (report->history->remarks[remark] > 0)
      {
        g_autofree char *sentence = tare_history_describe_remark (report->history, remark);

        tare_text_append_paragraph (g_string_append (out, gap), "", sentence, TARE_STYLE_DIM, options);
        gap = "";
      }
}

static void
append_name (GString *document, const Report *report, const TareTrend *trend)
{
  g_autofree char *title = tare_trend_format_title (trend, report->options->private_facts);

  tare_markdown_append_code (document, title);
}

static void
append_markdown_trend (GString *document, const Report *report, const TareTrend *trend)
{
  g_string_append_printf (
      document, "%c%s", TARE_BLOCK_HEADING,
      tare_markdown_get_light (tare_finding_get_tone (tare_trend_get_main_finding (trend))));
  append_name (document, report, trend);
  g_string_append_c (document, TARE_BLOCK_LIST);
  for (guint i = 0; i < trend->findings->len; i++)
    {
      const TareTrendFinding *finding = tare_trend_get_finding (trend, i);
      g_autofree char *sentence = tare_finding_describe (trend, finding);
      g_autofree char *command = tare_finding_suggest_bisection (trend, finding);

      tare_document_start_item (document, tare_finding_get_title (finding));
      tare_markdown_append_prose (document, sentence);
      if (command != NULL && !finding->is_accepted)
        tare_markdown_append_code (g_string_append_c (document, TARE_MARK_BREAK), command);
    }
}

/* Counts down @n_rows for each result that it lists, and counts those that find no room. */
static void
append_markdown_rest (GString *document, const Report *report, const char *sentence, gboolean is_short,
                      guint *n_rows, guint *n_omitted)
{
  gboolean has_list = FALSE;

  tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, sentence);
  for (guint i = 0; i < report->history->trends->len; i++)
    {
      const TareTrend *trend = tare_history_get_trend (report->history, i);

      if (!is_listed (report, trend, is_short))
        continue;
      if (*n_rows == 0)
        {
          ++*n_omitted;
          continue;
        }

      g_autofree char *overall = tare_trend_describe_overall (trend);

      if (!has_list)
        g_string_append_printf (document, "%c%s%c", TARE_BLOCK_FOLD, _ ("From first to last"),
                                TARE_BLOCK_LIST);
      has_list = TRUE;
      append_name (g_string_append_c (document, TARE_MARK_ITEM), report, trend);
      tare_markdown_append_prose (g_string_append_c (document, ' '), overall);
      --*n_rows;
    }
  if (has_list)
    g_string_append_c (document, TARE_BLOCK_FOLD_END);
}

/* Replaces what @out holds with a report of at most @n_rows results. */
static void
compose_markdown (GString *out, const Report *report, guint n_rows)
{
  g_autoptr (GString) document = g_string_new (NULL);
  guint n_shown = MIN (n_rows, report->counts.n_changed), n_omitted = report->counts.n_changed - n_shown;

  g_string_append_printf (document, "%c%s%s", TARE_BLOCK_TITLE, tare_markdown_get_light (report->tone),
                          report->gate_title != NULL ? report->gate_title : report->headline);
  tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH,
                              report->gate_title != NULL ? report->headline : NULL);
  tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, report->scope);
  for (guint i = 0; i < n_shown; i++, n_rows--)
    append_markdown_trend (document, report, tare_history_get_trend (report->history, i));
  append_markdown_rest (document, report, report->steady, FALSE, &n_rows, &n_omitted);
  append_markdown_rest (document, report, report->too_few, TRUE, &n_rows, &n_omitted);
  if (n_omitted > 0)
    {
      g_autofree char *sentence =
          g_strdup_printf (ngettext ("%'u result is omitted to fit the size limit.",
                                     "%'u results are omitted to fit the size limit.", n_omitted),
                           n_omitted);

      tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, sentence);
    }
  for (TareHistoryRemark remark = 0; remark < TARE_N_HISTORY_REMARKS; remark++)
    if (report->history->remarks[remark] > 0)
      {
        g_autofree char *sentence = tare_history_describe_remark (report->history, remark);

        tare_markdown_append_block (document, TARE_BLOCK_QUOTE, sentence);
      }
  tare_document_write_tagged (out, document->str, "trend", report->options->tag);
}

/* The limit counts UTF-16 units, which are never more than the bytes. */
static void
render_markdown (GString *out, const Report *report)
{
  gsize limit = report->options->max_size;
  guint n_rows = report->history->trends->len;

  for (compose_markdown (out, report, n_rows); limit > 0 && out->len > limit && n_rows > 0;
       compose_markdown (out, report, n_rows))
    n_rows = n_rows * 3 / 4;
}

void
tare_render_history (GString *out, gconstpointer subject, const TareReportOptions *options)
{
  if (options->format == TARE_REPORT_JSON)
    {
      tare_render_history_json (out, subject, options);
      return;
    }

  TareHistoryCounts counts = tare_history_count (subject);
  g_autofree char *headline = tare_history_describe_headline (&counts);
  g_autofree char *scope = tare_history_describe_scope (subject, &counts);
  g_autofree char *steady = tare_history_describe_steady (&counts);
  g_autofree char *too_few = tare_history_describe_short (&counts);
  Report report = { subject, options, counts, tare_history_get_tone (&counts), NULL, headline,
                    scope,   steady,  too_few };

  if (options->gate != 0)
    {
      report.gate_title = tare_gate_get_title (counts.n_regressed == 0);
      report.tone = counts.n_regressed == 0 ? TARE_TONE_GREEN : TARE_TONE_RED;
    }
  (options->format == TARE_REPORT_MARKDOWN ? render_markdown : render_text) (out, &report);
}
