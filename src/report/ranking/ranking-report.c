/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/ranking/ranking-report.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "report/markdown/markdown-escape.h"
#include "report/ranking/ranking-table.h"
#include "report/text/text-style.h"
#include "wording/gate.h"
#include "wording/privacy.h"
#include "wording/ranking.h"
#include "wording/set.h"
#include "wording/winners.h"

/* What Markdown keeps free to say that tables are omitted. */
#define OMISSION_ROOM 200

typedef struct
{
  const char *title;
  char *text;
} Fact;

typedef struct
{
  const TareRanking *ranking;
  const TareReportOptions *options;
  char *gate; /* NULL without one */
  gboolean passes;
  char *headline;
  GArray *facts;
} Report;

char *
tare_ranking_filter_text (const TareRanking *ranking, const char *text, const TareReportOptions *options)
{
  return tare_privacy_filter (text, options->private_facts || !tare_privacy_covers_ranking (ranking));
}

/* These take @text, which may be NULL. */
static char *
filter (const Report *report, char *text)
{
  g_autofree char *taken = text;

  return taken != NULL ? tare_ranking_filter_text (report->ranking, taken, report->options) : NULL;
}

static void
add_fact (Report *report, const char *title, char *text)
{
  if (text != NULL)
    g_array_append_vals (report->facts, &(Fact){ title, text }, 1);
}

static char *
describe_keys (const TareRanking *ranking)
{
  g_autofree char *keys = tare_ranking_describe_keys (ranking);

  return tare_join (TARE_PART_SEPARATOR, keys,
                    ranking->has_chosen_keys ? _ ("picked by Tare; --by and --over choose others") : NULL);
}

static void
add_sources (Report *report)
{
  const GPtrArray *sets = report->ranking->sets;
  gboolean is_synthetic = FALSE;

  for (guint i = 0; i < sets->len; i++)
    {
      const TareResultSet *set = sets->pdata[i];
      g_autofree char *description = tare_result_set_describe_after (set, i > 0 ? sets->pdata[i - 1] : NULL);

      add_fact (report, _ ("Source"), tare_privacy_filter (description, report->options->private_facts));
      for (guint k = 0; k < set->caveats->len; k++)
        {
          const TareCaveat *caveat = set->caveats->pdata[k];
          g_autofree char *text = tare_caveat_to_text (caveat);

          if (i == 0 || !tare_result_set_has_caveat (sets->pdata[0], caveat->sentence, caveat->detail))
            add_fact (report, _ ("Note"), tare_privacy_filter (text, report->options->private_facts));
        }
      is_synthetic |= tare_result_set_is_synthetic (set);
    }
  if (is_synthetic)
    add_fact (report, _ ("Note"), g_strdup (_ ("Synthetic data, not measured.")));
}

static void
clear_fact (gpointer fact)
{
  g_free (((Fact *) fact)->text);
}

static Report
report_begin (const TareRanking *ranking, const TareReportOptions *options)
{
  Report report = { ranking, options, .facts = g_array_new (FALSE, FALSE, sizeof (Fact)) };
  g_auto (GStrv) failures = tare_gate_list_ranking_failures (options->gate, ranking);

  g_array_set_clear_func (report.facts, clear_fact);
  report.passes = *failures == NULL;
  if (options->gate != 0)
    {
      g_autofree char *reason = tare_gate_describe_outcome (options->gate, failures);

      report.gate = tare_join (TARE_PART_SEPARATOR, tare_gate_get_title (report.passes), reason);
    }
  report.headline = filter (&report, tare_ranking_describe_headline (ranking));
  add_sources (&report);
  add_fact (&report, _ ("Ranked"), describe_keys (ranking));
  add_fact (&report, _ ("Method"), tare_ranking_describe_method (ranking));
  add_fact (&report, _ ("Note"), tare_ranking_describe_left_out (ranking));
  add_fact (&report, _ ("Note"), g_strdup (tare_ranking_get_caution (ranking)));
  return report;
}

static void
report_clear (Report *report)
{
  g_free (report->gate);
  g_free (report->headline);
  g_array_unref (report->facts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Report, report_clear)

static char *
format_title (const Report *report, const TareContest *contest)
{
  g_autofree char *title = tare_contest_format_title (contest);
  g_autofree char *only_case =
      contest->n_cases == 1 ? tare_case_format_title (contest, contest->cases) : NULL;

  return filter (report, tare_join (TARE_PART_SEPARATOR, title, only_case));
}

/* NULL where the headline has said it. */
static char *
describe_own_answer (const Report *report, const TareContest *contest)
{
  g_autofree char *answer = filter (report, tare_contest_describe_answer (contest));

  return contest == report->ranking->contests && g_str_equal (answer, report->headline)
             ? NULL
             : g_steal_pointer (&answer);
}

static const char *
get_legend (void)
{
  return _ (
      "★ marks first place, which all share that cannot be told from the best. Ratios are to the best.");
}

static void
render_text (GString *out, const Report *report)
{
  const TareRanking *ranking = report->ranking;
  const TareReportOptions *options = report->options;
  guint title_width = 0;

  if (report->gate != NULL)
    tare_text_append_paragraph (out, "", report->gate, report->passes ? TARE_STYLE_GOOD : TARE_STYLE_BAD,
                                options);
  tare_text_append_paragraph (out, "", report->headline, TARE_STYLE_STRONG, options);
  g_string_append_c (out, '\n');
  for (guint i = 0; i < report->facts->len; i++)
    title_width = MAX (title_width, tare_terminal_measure (g_array_index (report->facts, Fact, i).title));
  for (guint i = 0; i < report->facts->len; i++)
    {
      const Fact *fact = &g_array_index (report->facts, Fact, i);
      g_autoptr (GString) title = g_string_new (NULL);

      tare_terminal_append_padded (title, fact->title, title_width + 2, FALSE);
      tare_text_append_titled (out, title->str, fact->text, TARE_STYLE_DIM, options);
    }

  for (const TareContest *contest = ranking->contests; contest < ranking->contests + ranking->n_contests;
       contest++)
    {
      g_autofree char *title = format_title (report, contest);
      g_autofree char *answer = describe_own_answer (report, contest);

      tare_text_append_paragraph (g_string_append_c (out, '\n'), "", title, TARE_STYLE_STRONG, options);
      if (answer != NULL)
        tare_text_append_paragraph (out, "", answer, TARE_STYLE_PLAIN, options);
      tare_text_append_contest (out, ranking, contest, options);
    }
  tare_text_append_paragraph (g_string_append_c (out, '\n'), "", get_legend (), TARE_STYLE_DIM, options);
}

static void
append_markdown_head (GString *out, const Report *report)
{
  g_autoptr (GString) document = g_string_new (NULL);

  tare_markdown_append_block (document, TARE_BLOCK_TITLE, report->gate);
  tare_markdown_append_block (document, report->gate != NULL ? TARE_BLOCK_PARAGRAPH : TARE_BLOCK_TITLE,
                              report->headline);
  g_string_append_c (document, TARE_BLOCK_LIST);
  for (guint i = 0; i < report->facts->len; i++)
    {
      const Fact *fact = &g_array_index (report->facts, Fact, i);

      tare_document_start_item (document, fact->title);
      tare_markdown_append_prose (document, fact->text);
    }
  tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, get_legend ());
  tare_document_write_tagged (out, document->str, "report", report->options->tag);
}

/* The size limit is held in bytes, which are never fewer than what hosts count. */
static void
render_markdown (GString *out, const Report *report)
{
  const TareRanking *ranking = report->ranking;
  guint n_left = ranking->n_contests;

  append_markdown_head (out, report);
  for (const TareContest *contest = ranking->contests; n_left > 0; contest++, n_left--)
    {
      g_autoptr (GString) document = g_string_new (NULL);
      g_autofree char *title = format_title (report, contest);
      g_autofree char *answer = describe_own_answer (report, contest);
      gsize start = out->len;

      tare_markdown_append_block (document, TARE_BLOCK_HEADING, title);
      tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, answer);
      tare_markdown_append_contest (document, ranking, contest, report->options);
      tare_document_write_markdown (out, document->str);
      if (report->options->max_size > 0 && out->len + OMISSION_ROOM > report->options->max_size)
        {
          g_string_append_c (g_string_truncate (out, start), '\n');
          g_string_append_printf (out,
                                  ngettext ("**%u table is omitted** to fit the size limit.",
                                            "**%u tables are omitted** to fit the size limit.", n_left),
                                  n_left);
          g_string_append_c (out, '\n');
          break;
        }
    }
}

void
tare_render_ranking (GString *out, gconstpointer ranking, const TareReportOptions *options)
{
  if (options->format == TARE_REPORT_JSON)
    {
      tare_render_ranking_json (out, ranking, options);
      return;
    }

  g_auto (Report) report = report_begin (ranking, options);

  (options->format == TARE_REPORT_MARKDOWN ? render_markdown : render_text) (out, &report);
}
